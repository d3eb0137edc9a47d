//! Reads a feature sentence by sentence, since later ones qualify what earlier ones gave.

mod endings;
mod finish;
mod state;

use super::action::{self, Action};
use super::text::{Result, number, optional_number, plain, sentences};
use super::{asides, circumstance, conditions, damage, guard, remarks, saves};
use crate::content::{Circumstance, Clause, Damage, FeatureKind, Rider, RiderKind};
use crate::pattern;
use crate::rules::Condition;
use state::{Outcome, Reader};

/// Gives the figures of one feature, and whether one was left out. `actions` are those that it may refer to.
pub fn figures(kind: FeatureKind, name: &str, text: &str, actions: &[Action]) -> Result<(Vec<Clause>, bool)> {
    let text = plain(text);
    let opens_a_rule = pattern!(r"(^|\. )(when [^.:]*|[^.:]*(as an? \w* ?(re)?action|while it lasts)):");
    if opens_a_rule.find_iter(&text).any(|opening| !opening.as_str().ends_with(" dies:")) {
        return Err("it has a trigger or a kind of action of its own".to_owned());
    }
    let mut reader = Reader {
        name,
        is_a_trait: kind == FeatureKind::Trait,
        actions: (kind != FeatureKind::Trait).then_some(actions),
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
        self.clauses.push(Clause::Attack(number::<i32>(&found[1])?.into()));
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
        if self.repeats && pattern!(r"^(on (a|each) fail|if [\w ]+ fails\b)").is_match(sentence) {
            self.begin(Outcome::Worse(Circumstance::SecondFailure));
        }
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
        if let (Some(actions), None) = (self.actions, self.save) {
            self.clauses.extend(action::used(sentence, actions)?);
        }
        if self.save.is_some() || matches!(self.clauses.first(), Some(Clause::Attack(_))) {
            conditions::account_for(sentence, &self.clauses)?;
        }
        self.account_for(sentence, first)
    }

    /// Follows a label such as `Second Failure:`, and gives the sentence without it.
    fn label<'t>(&mut self, sentence: &'t str) -> &'t str {
        let Some((label, rest)) = sentence.split_once(": ") else { return sentence };
        match label {
            "failure" | "first failure" | "response" => {}
            "second failure" => self.begin(Outcome::Worse(Circumstance::SecondFailure)),
            "failure by 5 or more" => self.begin(Outcome::Worse(Circumstance::FailedBadly)),
            "success" | "miss" | "failure or success" | "hit or miss" | "subsequent failures" => {
                self.begin(Outcome::Other)
            }
            _ => return sentence,
        }
        rest
    }

    /// Gives the damage, healing, conditions and effects of a sentence, with its circumstance.
    fn outcomes(&self, sentence: &str) -> Result<Vec<(usize, Clause)>> {
        let (mut found, rest) = damage::read(sentence)?;
        for (offset, clause) in &mut found {
            // Outside a trait, a plain `heal` would be for the target, or would come whatever is rolled.
            if let Clause::Heal(dice, terms) = clause
                && !self.is_a_trait
                && guard::is_the_targets(&sentence[..*offset]).is_err()
            {
                guard::is_the_owners(&sentence[..*offset])?;
                *clause = Clause::Rider(Box::new(Rider::new(RiderKind::Heal(dice.clone(), *terms), true)));
            }
        }
        if self.gives_conditions {
            guard::has_no_other_damage(&rest)?;
            found.extend(conditions::read(sentence)?);
        }
        found.extend(conditions::effects(self.name, sentence)?);
        if found.is_empty() {
            return Ok(found);
        }
        let mut only_if = circumstance::of_sentence(sentence);
        let is_harm = |clause: &Clause| {
            matches!(clause, Clause::Damage(_)) || clause.effect().is_some_and(|own| own.condition.is_some())
        };
        if only_if.is_none() {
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
                only_if = circumstance::of_sentence(rider);
                if only_if.is_none() {
                    guard::opens_unconditionally(rider)?;
                }
            }
        }
        if let (None, Outcome::Worse(worse)) = (&only_if, &self.outcome) {
            only_if = Some(worse.clone());
        }
        let size = self.size_limit(sentence);
        for (offset, clause) in &mut found {
            if only_if.is_some() && matches!(clause, Clause::Heal(..) | Clause::Rider(_)) {
                return Err(format!("healing that only sometimes happens in `{sentence}`"));
            }
            // In `7 damage, and it is grappled if it is Large or smaller`, the damage has no limit.
            let is_limited = match clause {
                Clause::Damage(_) => self.size_limit(&sentence[..*offset]).is_some(),
                _ => true,
            };
            if let Some(own) = circumstance::of_clause(clause) {
                let size = if is_limited { size.clone() } else { None };
                *own = Circumstance::all_of(own.take().or(only_if.clone()).into_iter().chain(size));
            }
        }
        Ok(found)
    }

    /// A limit in the words that pick the target holds for the whole feature, and is not read here.
    fn size_limit(&self, words: &str) -> Option<Circumstance> {
        let after_if = |text: &str| circumstance::size_limit(&text[text.find("if ")?..]);
        after_if(words).or_else(|| after_if(self.rider.as_ref()?))
    }

    /// Adds a clause. `first` is the index of the first one from this sentence.
    fn push(&mut self, mut clause: Clause, sentence: &str, first: usize) -> Result<()> {
        match &mut clause {
            Clause::Save(save, _) => {
                if self.save.replace(*save).is_some() {
                    return Err(format!("a second saving throw in `{sentence}`"));
                }
                self.begin(Outcome::HitOrFailure);
            }
            Clause::Effect { effect, .. } if effect.condition.is_some() => self.tie(effect, sentence, first),
            _ => {}
        }
        self.clauses.push(clause);
        Ok(())
    }

    /// Fails unless each DC and each roll of the sentence became a figure.
    fn account_for(&self, sentence: &str, first: usize) -> Result<()> {
        let (mut dcs, mut rolls) = (pattern!(r"spell save dc \d").find_iter(sentence).count(), 0);
        for clause in &self.clauses[first..] {
            match clause {
                Clause::Save(..) => dcs += 1,
                Clause::Effect { effect, .. } if effect.escape_dc.is_some() => {
                    let mut stated = pattern!(r"<condition>( condition)? \(escape").find_iter(sentence);
                    let is_stated = stated.any(|found| found.as_str().starts_with(&effect.name));
                    dcs += usize::from(is_stated || effect.condition == Some(Condition::Grappled));
                }
                Clause::Damage(Damage { dice, .. }) | Clause::Heal(dice, _) => {
                    rolls += dice.to_string().matches('d').count()
                }
                Clause::Rider(rider) => {
                    rolls += usize::from(matches!(&rider.kind, RiderKind::Heal(dice, _) if !dice.is_fixed()))
                }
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
