//! How the conditions that a feature gives come to an end.

use super::{Outcome, Reader};
use crate::import::prose::clause::{Condition, Duration};
use crate::import::prose::{Clause, Result, Tag, conditions, number, pattern, saves};

impl Reader<'_> {
    /// Finds the earlier condition that those of this sentence last as long as.
    pub(super) fn anchor(&self, sentence: &str, first: usize) -> Option<Condition> {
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
    pub(super) fn check(&mut self, sentence: &str) -> Result<()> {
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
    pub(super) fn endings(&mut self, sentence: &str) -> Result<()> {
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
    pub(super) fn way_out(&mut self, sentence: &str) -> Result<bool> {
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
}
