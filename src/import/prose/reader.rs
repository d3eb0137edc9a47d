//! Reads a feature sentence by sentence, since later ones qualify what earlier ones gave.

use super::clause::{Condition, Damage, Duration, Save};
use super::text::{plain, sentences};
use super::{
    Action, Clause, Kind, Result, Tag, action, area, asides, circumstance, conditions, damage, guard, half,
    number, optional_number, pattern, regeneration, remarks, saves,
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
                Some(last) => guard::is_unconditional(&rest, last)?,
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

    /// Finds the earlier condition that those of this sentence last as long as.
    fn anchor(&self, sentence: &str, first: usize) -> Option<Condition> {
        let grapple = pattern!(r"until th(is|e) grapple ends|while grappled").is_match(sentence);
        let other = pattern!(
            r"while (it has the )?(poisoned|charmed)|until this poison ends|same duration|^a frightened creature is"
        );
        let candidates =
            if sentence.contains("same duration") { &self.clauses[..first] } else { &self.clauses };
        candidates.iter().rev().find_map(|clause| match clause {
            Clause::Condition(condition) if grapple => (condition.name == "grappled").then_some(*condition),
            Clause::Condition(condition) if other.is_match(sentence) => Some(*condition),
            _ => None,
        })
    }

    /// Reads an ability check, as the way out of a condition if it is one.
    fn check(&mut self, sentence: &str) -> Result<()> {
        for found in
            pattern!(r"dc (\d+) <ability> (?:\([\w ]+\) )?(?:check|and succeeding)").captures_iter(sentence)
        {
            let dc = number(&found[1])?;
            let frees = pattern!(r"escap|bursting|detach|to free").is_match(sentence);
            let mut used = false;
            for condition in self.lasting().filter(|_| frees) {
                condition.ending.escape = Some(dc);
                used = true;
            }
            if !used {
                self.clauses.push(Clause::Dc(dc));
            }
        }
        Ok(())
    }

    /// Applies what a sentence says about the end of the conditions given so far.
    fn endings(&mut self, sentence: &str) -> Result<()> {
        let repeats = pattern!(r"repeats? the sav").is_match(sentence);
        if repeats && pattern!(r"(end of|on) each of its turns").is_match(sentence) {
            let save = self.save;
            self.lasting().for_each(|condition| condition.ending.save = save);
        } else if repeats && sentence.contains("at the end of its next turn") {
            // That one save either ends the condition or trades it for a worse one.
            self.lasting().for_each(|condition| condition.ending.duration = Some(Duration::ROUND));
            self.begin(Outcome::Worse(Tag::SecondFailure));
        } else if pattern!(r"^after \d+ \w+, it succeeds automatically|\beffects? lasts? ").is_match(sentence)
        {
            let duration = conditions::duration(sentence)?;
            self.lasting()
                .for_each(|condition| condition.ending.duration = condition.ending.duration.or(duration));
        }
        Ok(())
    }

    /// Reads a save that ends the last condition, and is not the one that gave it.
    fn way_out(&mut self, sentence: &str) -> Result<bool> {
        let words =
            pattern!(r"^it makes an? (<ability>) save \(dc (\d+)\) at the end of each of its turns, ending");
        let (Some(found), Some(Clause::Condition(condition))) =
            (words.captures(sentence), self.clauses.last_mut())
        else {
            return Ok(false);
        };
        condition.ending.save = Some(saves::named(&found[1], &found[2])?);
        Ok(true)
    }

    /// The conditions of the present outcome, except those that have their own way of ending.
    fn lasting(&mut self) -> impl Iterator<Item = &mut Condition> {
        self.clauses[self.outcome_start..].iter_mut().filter_map(|clause| match clause {
            Clause::Condition(condition) if !matches!(condition.name, "prone" | "grappled") => {
                Some(condition)
            }
            _ => None,
        })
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

    /// Tags every figure with what the feature demands, which may be any one of several things.
    fn demand(&mut self, tags: &[Tag]) -> Result<()> {
        let Some((&first, others)) = tags.split_first() else { return Ok(()) };
        self.clauses.iter_mut().for_each(|clause| apply(Some(first), clause));
        let mut rolls = self.clauses.iter().enumerate().filter_map(|(at, clause)| match clause {
            Clause::Damage(damage) => Some((at, damage.clone())),
            _ => None,
        });
        // `or` replaces only the first damage, so it cannot give several rolls an alternative.
        if let (Some((at, damage)), None) = (rolls.next(), rolls.next()) {
            let instead =
                |&tag| Clause::Damage(Damage { replaces: true, only_if: Some(tag), ..damage.clone() });
            self.clauses.splice(at + 1..at + 1, others.iter().map(instead));
        } else if !others.is_empty() && first != Tag::Target("grappled") {
            return Err("it has a choice of targets that one `if` cannot say".to_owned());
        }
        Ok(())
    }

    fn finish(mut self, text: &str) -> Result<Vec<Clause>> {
        self.demand(&circumstance::of_feature(&self.lead))?;
        half::add(text, &mut self.clauses)?;
        match self.clauses.first() {
            Some(Clause::Save(_)) => drop(self.clauses.splice(1..1, area::read(&self.lead)?)),
            Some(Clause::Damage(damage)) if damage.only_if.is_none() => {
                self.clauses.splice(0..0, area::read(&self.lead)?);
            }
            Some(Clause::Effect(effect)) if !effect.on_self => {
                drop(self.clauses.splice(0..0, area::read(&self.lead)?))
            }
            _ => {}
        }
        if matches!(self.clauses[..], [Clause::Heal(_)]) {
            self.clauses.extend(regeneration::limits(text));
        }
        let concentrates =
            pattern!(r"maintains concentration|concentration (on it )?(ends|is broken|isn't broken)");
        if concentrates.is_match(text) || text.contains("invisibility on itself") {
            self.clauses.push(Clause::Concentration);
        }
        let (costs, reach): (Vec<_>, Vec<_>) =
            self.remarks.into_iter().partition(|clause| matches!(clause, Clause::Cost(..) | Clause::Dc(_)));
        let heading =
            |clause: &&Clause| matches!(clause, Clause::Attack(_) | Clause::Reach(_) | Clause::Range { .. });
        let at = self.clauses.iter().take_while(heading).count();
        self.clauses.splice(at..at, reach);
        self.clauses.extend(costs);
        Ok(self.clauses)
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
