//! Reads a feature sentence by sentence, since later ones qualify what earlier ones gave.

mod endings;
mod finish;

use super::clause::{Condition, Save};
use super::text::{plain, sentences};
use super::{
    Action, Clause, Kind, Result, Tag, action, asides, circumstance, conditions, damage, guard, number,
    optional_number, pattern, remarks, saves,
};

/// Gives the figures of one feature. `actions` are those that it may refer to.
pub fn figures(kind: Kind, name: &str, text: &str, actions: &[Action]) -> Result<Vec<Clause>> {
    let text = plain(text);
    let mut reader = Reader {
        name,
        actions: (kind != Kind::Trait).then_some(actions),
        // Without a roll, a text that names conditions is describing its owner.
        gives_conditions: pattern!(
            r"\bdc \d|hit: |\(<dice>\) <type> damage|(^|\. )(if [^.]+, )?the target has the <condition>"
        )
        .is_match(&text),
        ..Reader::default()
    };
    let body = reader.attack(&text)?;
    for sentence in sentences(body) {
        reader.sentence(&asides::without(sentence))?;
    }
    reader.finish(&text)
}

#[derive(Default)]
struct Reader<'a> {
    name: &'a str,
    /// `None` where a mention of an action is not a use of it.
    actions: Option<&'a [Action]>,
    gives_conditions: bool,
    clauses: Vec<Clause>,
    /// The words that pick the target: an attack's heading, or the sentences up to the first figure.
    lead: String,
    save: Option<Save>,
    /// The sentence that calls for the save, if it may say that only some targets make it.
    rider: Option<String>,
    /// What is given apart from the rolls and their outcomes.
    remarks: Vec<Clause>,
    /// The outcome being described, and the index of its first clause.
    outcome: Outcome,
    outcome_start: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Outcome {
    #[default]
    HitOrFailure,
    Worse(Tag),
    /// A success, or something that happens either way.
    Other,
}

impl Reader<'_> {
    /// Reads the heading of an attack, if there is one, and gives the rest of the text.
    fn attack<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let heading = pattern!(
            r"^(?:melee|ranged|melee or ranged) (?:weapon attack|spell attack|attack roll|attack): ([+-]\d+)(?: to hit)?",
            r"(?: \([^)]*\))?(?:, )?(?:reach (\d+) feet)?(?: or )?(?:range (\d+)(?:/(\d+))? feet)?(, one [^.]*)?\.(?: hit: |$| (?P<save><ability> saving throw: |it affects ))"
        );
        let Some(found) = heading.captures(text) else {
            let broken = pattern!(r"attack( roll)?: |\bhit: ").is_match(text);
            return if broken { Err(format!("cannot read the attack `{text}`")) } else { Ok(text) };
        };
        self.clauses.push(Clause::Attack(number(&found[1])?));
        self.clauses.extend(optional_number(found.get(2))?.map(Clause::Reach));
        if let Some(normal) = optional_number(found.get(3))? {
            self.clauses.push(Clause::Range { normal, long: optional_number(found.get(4))? });
        }
        self.lead = found.get(5).map_or("", |target| target.as_str()).to_owned();
        self.actions = None;
        let body = &text[found.name("save").map_or(found[0].len(), |save| save.start())..];
        if pattern!(r"attack( roll)?: |\bhit: |\d to hit, ").is_match(body) {
            return Err(format!("a second attack in `{body}`"));
        }
        Ok(body)
    }

    fn sentence(&mut self, sentence: &str) -> Result<()> {
        if let Some(clauses) = remarks::read(sentence)? {
            self.remarks.extend(clauses);
            return Ok(());
        }
        if self.way_out(sentence)? {
            return Ok(());
        }
        if self.clauses.is_empty() {
            self.lead += sentence;
            self.lead += ". ";
        }
        let sentence = self.label(sentence);
        let mut found = saves::read(sentence)?;
        // A 2024 save is a sentence of its own, which goes on only to say who must make it.
        if !sentence.contains("saving throw: dc") && !sentence.starts_with("trigger:") {
            let outcomes = self.outcomes(sentence)?;
            if self.outcome == Outcome::Other && !outcomes.is_empty() {
                return Err(format!("a figure that needs no failed save in `{sentence}`"));
            }
            if !found.is_empty()
                && outcomes.is_empty()
                && (!self.clauses.is_empty() || sentence.starts_with("if the target"))
            {
                self.rider = Some(sentence.to_owned());
            }
            found.extend(outcomes);
        }
        found.sort_by_key(|(offset, _)| *offset);
        let first = self.clauses.len();
        for (_, clause) in found {
            self.push(clause, sentence, first)?;
        }
        self.check(sentence)?;
        self.endings(sentence)?;
        if let Some(actions) = self.actions.filter(|_| self.save.is_none()) {
            self.clauses.extend(action::used(sentence, actions)?);
        }
        let dcs = self.spellcasting(sentence)?;
        if self.save.is_some() || matches!(self.clauses.first(), Some(Clause::Attack(_))) {
            conditions::account_for(sentence, &self.clauses)?;
        }
        self.account_for(sentence, first, dcs)
    }

    /// Follows a label such as `Second Failure:`, and gives the sentence without it.
    fn label<'t>(&mut self, sentence: &'t str) -> &'t str {
        let Some((label, rest)) = sentence.split_once(": ") else { return sentence };
        match label {
            "failure" | "first failure" | "response" => {}
            "second failure" => self.begin(Outcome::Worse(Tag::SecondFailure)),
            "failure by 5 or more" => self.begin(Outcome::Worse(Tag::FailedBadly)),
            "success" | "miss" | "failure or success" | "hit or miss" | "subsequent failures" => {
                self.begin(Outcome::Other)
            }
            _ => return sentence,
        }
        rest
    }

    fn begin(&mut self, outcome: Outcome) {
        self.outcome = outcome;
        self.outcome_start = self.clauses.len();
    }

    /// Gives the damage, healing, conditions and effects of a sentence, tagged with its circumstance.
    fn outcomes(&self, sentence: &str) -> Result<Vec<(usize, Clause)>> {
        let (mut found, rest) = damage::read(sentence)?;
        if self.gives_conditions {
            guard::has_no_other_damage(&rest)?;
        }
        if self.gives_conditions {
            found.extend(conditions::read(sentence)?);
        }
        found.extend(conditions::effects(self.name, sentence)?);
        if found.is_empty() {
            return Ok(found);
        }
        let mut tag = circumstance::of_sentence(sentence);
        let is_harm = |clause: &Clause| matches!(clause, Clause::Damage(_) | Clause::Condition(_));
        if tag.is_none() {
            let last = found.iter().filter(|(_, clause)| is_harm(clause)).map(|(offset, _)| *offset).max();
            match last {
                Some(last) => {
                    guard::is_unconditional(&rest, last)?;
                    if !self.clauses.is_empty() && self.anchor(sentence, self.clauses.len()).is_none() {
                        guard::is_the_same_target(&rest[..last])?;
                    }
                }
                None => guard::opens_unconditionally(sentence)?,
            }
            if let Some(rider) = &self.rider {
                tag = circumstance::of_sentence(rider);
                if tag.is_none() {
                    guard::opens_unconditionally(rider)?;
                }
            }
        }
        let tag = tag.or(match self.outcome {
            Outcome::Worse(tag) => Some(tag),
            _ => None,
        });
        for (_, clause) in &mut found {
            if tag.is_some() && matches!(clause, Clause::Heal(_)) {
                return Err(format!("healing that only sometimes happens in `{sentence}`"));
            }
            apply(tag, clause);
        }
        Ok(found)
    }

    /// Adds a clause. `first` is the index of the first one from this sentence.
    fn push(&mut self, mut clause: Clause, sentence: &str, first: usize) -> Result<()> {
        match &mut clause {
            Clause::Save(save) => {
                if self.save.replace(*save).is_some() {
                    return Err(format!("a second saving throw in `{sentence}`"));
                }
                self.begin(Outcome::HitOrFailure);
            }
            Clause::Condition(condition) if condition.ending == Default::default() => {
                if let Some(anchor) = self.anchor(sentence, first) {
                    condition.ending = anchor.ending;
                    condition.only_if = condition.only_if.or(anchor.only_if);
                }
            }
            _ => {}
        }
        self.clauses.push(clause);
        Ok(())
    }

    /// Reads a spell's DC and attack bonus, and gives the number of DCs read.
    fn spellcasting(&mut self, sentence: &str) -> Result<usize> {
        let dc = pattern!(r"spell save dc (\d+)").captures(sentence);
        if let Some(found) = &dc {
            self.clauses.push(Clause::SpellDc(number(&found[1])?));
        }
        if let Some(found) = pattern!(r"([+-]\d+) to hit with spell attacks").captures(sentence) {
            self.clauses.push(Clause::SpellAttack(number(&found[1])?));
        }
        Ok(usize::from(dc.is_some()))
    }

    /// Fails unless each DC and each roll of the sentence became a figure.
    fn account_for(&self, sentence: &str, first: usize, spell_dcs: usize) -> Result<()> {
        let (mut dcs, mut rolls) = (spell_dcs, 0);
        for clause in &self.clauses[first..] {
            match clause {
                Clause::Save(_) => dcs += 1,
                Clause::Condition(Condition { name, ending, .. })
                    if ending.escape.is_some()
                        && (*name == "grappled"
                            || pattern!(r"<condition>( condition)? \(escape")
                                .find_iter(sentence)
                                .any(|found| found.as_str().starts_with(name))) =>
                {
                    dcs += 1
                }
                Clause::Damage(damage) if damage.dice.count > 0 => rolls += 1 + damage.more_dice.len(),
                Clause::Heal(dice) if dice.count > 0 => rolls += 1,
                _ => {}
            }
        }
        dcs += pattern!(r"dc \d+ <ability> (\([\w ]+\) )?(check|and succeeding)").find_iter(sentence).count();
        if pattern!(r"\bdc \d").find_iter(sentence).count() != dcs {
            return Err(format!("a DC is not accounted for in `{sentence}`"));
        }
        if pattern!(r"\d+d\d+").find_iter(sentence).count() != rolls {
            return Err(format!("dice are not accounted for in `{sentence}`"));
        }
        Ok(())
    }
}

/// Tags a clause, unless it has a narrower tag already.
fn apply(tag: Option<Tag>, clause: &mut Clause) {
    let only_if = match clause {
        Clause::Damage(damage) => &mut damage.only_if,
        Clause::Condition(condition) => &mut condition.only_if,
        Clause::Effect(effect) => &mut effect.only_if,
        _ => return,
    };
    *only_if = only_if.or(tag);
}
