//! What holds for a feature as a whole, once its sentences have been read.

use super::{Reader, apply};
use crate::import::prose::clause::Damage;
use crate::import::prose::{Clause, Result, Tag, area, circumstance, half, pattern, regeneration};

impl Reader<'_> {
    pub(super) fn finish(mut self, text: &str) -> Result<Vec<Clause>> {
        self.demand(&circumstance::of_feature(&self.lead))?;
        half::add(text, &mut self.clauses)?;
        let is_idle =
            matches!(self.clauses[..], [.., Clause::Damage(_) | Clause::Condition(_), Clause::Save(_)]);
        if is_idle && pattern!(r"successful dc \d+ <ability> saving throw").is_match(text) {
            return Err("cannot tell what a successful save prevents".to_owned());
        }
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
}
