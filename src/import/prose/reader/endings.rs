//! How the conditions that a feature gives come to an end.

use super::state::{Outcome, Reader};
use crate::content::{Circumstance, Clause, Duration, Effect, Modifier, Whose};
use crate::import::prose::text::{Result, number};
use crate::import::prose::{conditions, exported, saves};
use crate::pattern;
use crate::rules::Condition;

impl Reader<'_> {
    /// Finds the earlier condition that those of this sentence last as long as.
    pub(super) fn anchor(&self, sentence: &str, first: usize) -> Option<&Effect> {
        let named = pattern!(
            r"until th(?:is|e) (grapple|poison) ends|while (?:it has the |it is )?(grappled|poisoned|charmed|frightened)",
            r"|^a (frightened) creature is"
        );
        let given = self.clauses.iter().filter_map(Clause::effect);
        if sentence.contains("same duration") {
            return self.clauses[..first]
                .iter()
                .filter_map(Clause::effect)
                .rfind(|own| own.condition.is_some());
        }
        let word = named.captures(sentence)?.iter().skip(1).flatten().next()?.as_str();
        given.rev().find(|own| own.condition.is_some() && own.name.starts_with(word))
    }

    /// Makes a condition with no ending of its own end with the one that the sentence ties it to.
    pub(super) fn tie(&self, effect: &mut Effect, sentence: &str, first: usize) {
        let Some(anchor) = self.anchor(sentence, first) else { return };
        if effect.duration.is_some() || effect.escape_dc.is_some() || anchor.condition == effect.condition {
            return;
        }
        if sentence.contains("same duration") {
            (effect.duration, effect.save_ends) = (anchor.duration.clone(), anchor.save_ends);
        } else if anchor.condition == Some(Condition::Grappled) && anchor.escape_dc.is_some() {
            effect.escape_dc = anchor.escape_dc;
        } else {
            effect.modifiers.extend(anchor.condition.map(Modifier::While));
        }
        if effect.circumstance.is_none() {
            effect.circumstance.clone_from(&anchor.circumstance);
        }
    }

    /// Reads an ability check, as the way out of a condition if it is one.
    pub(super) fn check(&mut self, sentence: &str) -> Result<()> {
        for found in
            pattern!(r"dc (\d+) <ability> (?:\([\w ]+\) )?(?:check|and succeeding)").captures_iter(sentence)
        {
            let dc: i32 = number(&found[1])?;
            let frees = pattern!(r"escap|bursting|detach|to free").is_match(sentence);
            if frees && self.lasting().next().is_some() {
                self.lasting().for_each(|effect| effect.escape_dc = Some(dc.into()));
            } else {
                self.clauses.push(Clause::Dc(dc));
            }
        }
        Ok(())
    }

    /// Applies what a sentence says about the end of the conditions given so far.
    pub(super) fn endings(&mut self, sentence: &str) -> Result<()> {
        let repeats = pattern!(r"repeats? the sav").is_match(sentence);
        let each_turn = pattern!(r"(end of|on) each of (its|their) turns|end of (its|their) turns");
        if (repeats && each_turn.is_match(sentence)) || sentence.contains("(save ends at end of turn)") {
            self.repeats = true;
            let save = self.save;
            self.lasting().for_each(|effect| effect.save_ends = save);
        } else if repeats && sentence.contains("at the end of its next turn") {
            // That one save either ends the condition or trades it for a worse one.
            let until = Duration::NextTurn { through: true, turn_of: Whose::Bearer };
            self.lasting().for_each(|effect| effect.duration = Some(until.clone()));
            self.begin(Outcome::Worse(Circumstance::SecondFailure));
        } else if pattern!(r"^after \d+ \w+, it succeeds automatically|\beffects? lasts? ").is_match(sentence)
        {
            let duration = conditions::duration(sentence)?;
            for effect in self.lasting().filter(|effect| effect.duration.is_none()) {
                effect.duration.clone_from(&duration);
            }
        }
        Ok(())
    }

    /// Reads a sentence that `enc export` writes for a way in which the last effect ends.
    pub(super) fn way_out(&mut self, sentence: &str) -> Result<bool> {
        let Some(effect) = self.clauses.last_mut().and_then(Clause::effect_mut) else { return Ok(false) };
        if let Some(occasions) = exported::occasions(sentence) {
            effect.modifiers.extend(occasions.into_iter().map(Modifier::EndsOn));
            return Ok(true);
        }
        let words = pattern!(
            r"^it (?:repeats the save|makes an? (?P<with><ability>) save \(dc (?P<dc>\d+)\)) ",
            r"(?:as each of its turns ends(?P<also> and when it takes damage)?, and a success ends this",
            r"|(?P<only>each time that it takes damage), and a success ends this",
            r"|as its next turn ends: a success ends this, and a failure leaves it (?P<then><condition>)( for \d+ \w+)? instead)$"
        );
        let Some(found) = words.captures(sentence) else { return Ok(false) };
        let save = match found.name("dc") {
            Some(dc) => Some(saves::named(&found["with"], dc.as_str())?),
            None => self.save,
        };
        effect.save_ends = save;
        if found.name("also").or(found.name("only")).is_some() {
            effect.modifiers.push(Modifier::SaveOnDamage { only: found.name("only").is_some() });
        }
        if let Some(then) = found.name("then").and_then(|then| then.as_str().parse().ok()) {
            effect.modifiers.push(Modifier::Then(then));
            effect.duration = conditions::duration(sentence)?;
            *effect = std::mem::take(effect).with_its_next_stage();
        } else {
            // In `is Paralyzed and Poisoned`, the save ends both.
            let duration = effect.duration.clone();
            for other in
                self.lasting().filter(|other| other.duration == duration && other.save_ends.is_none())
            {
                other.save_ends = save;
            }
        }
        Ok(true)
    }

    /// The conditions of the present outcome, except those that have their own way of ending.
    fn lasting(&mut self) -> impl Iterator<Item = &mut Effect> {
        self.clauses[self.outcome_start..].iter_mut().filter_map(Clause::effect_mut).filter(|effect| {
            !matches!(effect.condition, None | Some(Condition::Prone | Condition::Grappled))
                && effect.lasts_while().is_none()
        })
    }
}
