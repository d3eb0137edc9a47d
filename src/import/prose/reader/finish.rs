//! What holds for a feature as a whole, once its sentences have been read.

use super::state::Reader;
use crate::content::{Circumstance, Clause, Damage, Stage, Trigger};
use crate::import::prose::text::Result;
use crate::import::prose::{area, circumstance, dice, half, regeneration};
use crate::pattern;

impl Reader<'_> {
    /// Gives the figures, and whether one was left out.
    pub(super) fn finish(mut self, text: &str) -> Result<(Vec<Clause>, bool)> {
        half::add(text, &mut self.clauses)?;
        let is_idle =
            matches!(self.clauses[..], [.., Clause::Damage(_) | Clause::Effect { .. }, Clause::Save(..)]);
        if is_idle && pattern!(r"successful dc \d+ <ability> saving throw").is_match(text) {
            return Err("cannot tell what a successful save prevents".to_owned());
        }
        self.waive_damage()?;
        let lacks_a_figure = self.drop_later_moments();
        let place = match self.clauses.first() {
            Some(Clause::Save(..)) => Some(1),
            Some(Clause::Damage(damage)) if damage.circumstance.is_none() => Some(0),
            Some(Clause::Effect { on_self: false, effect }) if effect.condition.is_none() => Some(0),
            _ => None,
        };
        if let Some(place) = place {
            self.clauses.splice(place..place, area::read(&self.lead)?);
        }
        self.demand(circumstance::of_feature(&self.lead));
        if matches!(self.clauses[..], [Clause::Heal(..)]) {
            self.clauses.extend(regeneration::limits(text));
        }
        let concentrates =
            pattern!(r"maintains concentration|concentration (on it )?(ends|is broken|isn't broken)");
        if concentrates.is_match(text) || text.contains("invisibility on itself") {
            self.clauses.push(Clause::Concentration);
        }
        let (limits, reach): (Vec<_>, Vec<_>) = self.remarks.into_iter().partition(|clause| {
            !matches!(clause, Clause::Area(..) | Clause::Range { .. } | Clause::Reach(_) | Clause::Targets(_))
        });
        let heading =
            |clause: &&Clause| matches!(clause, Clause::Attack(_) | Clause::Reach(_) | Clause::Range { .. });
        let at = self.clauses.iter().take_while(heading).count();
        self.clauses.splice(at..at, reach);
        self.clauses.extend(limits);
        Ok((self.clauses, lacks_a_figure))
    }

    /// What comes instead of the damage must also take that damage away.
    fn waive_damage(&mut self) -> Result<()> {
        let circumstance = Some(Circumstance::InsteadOfDamage);
        let first = self.clauses.iter().position(|clause| matches!(clause, Clause::Damage(_)));
        if self.clauses.iter().filter_map(Clause::effect).any(|effect| effect.circumstance == circumstance)
            && let Some(place) = first
            && let Clause::Damage(damage) = &self.clauses[place]
        {
            let none = Damage { dice: dice::read("0")?, instead: true, circumstance, ..damage.clone() };
            self.clauses.insert(place + 1, Clause::Damage(none));
        }
        Ok(())
    }

    /// A figure for a later moment would never be played, though it would look as if it were.
    fn drop_later_moments(&mut self) -> bool {
        let is_for_later = |clause: &Clause| {
            let words = clause.circumstance().map(Circumstance::words).unwrap_or_default();
            words.into_iter().any(|word| {
                word.stands_for_a_moment()
                    || matches!(
                        word,
                        Circumstance::Thrown | Circumstance::TargetHighHp | Circumstance::TargetLowHp
                    )
            })
        };
        let count = self.clauses.len();
        self.clauses.retain(|clause| !is_for_later(clause));
        if !self.clauses.iter().any(|clause| matches!(clause, Clause::Damage(_))) {
            self.clauses.retain(|clause| *clause != Clause::Half);
        }
        self.clauses.len() < count
    }

    /// Adds what the whole feature demands, which may be any one of several things.
    fn demand(&mut self, any: Vec<Circumstance>) {
        if !self.clauses.iter().any(Clause::is_played) {
            return;
        }
        let mut demands = Vec::new();
        match Circumstance::any_of(any) {
            Some(Circumstance::Dies) => self
                .clauses
                .insert(0, Clause::When(Trigger { stages: Stage::Slain.into(), circumstance: None })),
            Some(own @ (Circumstance::Charging | Circumstance::Underwater)) => {
                for only_if in self.clauses.iter_mut().filter_map(circumstance::of_clause) {
                    *only_if = Circumstance::all_of([own.clone()].into_iter().chain(only_if.take()));
                }
            }
            other => demands.extend(other),
        }
        let picked = pattern!(r"\b(?:one|each) \w+ or smaller").find(&self.lead);
        demands.extend(picked.and_then(|words| circumstance::size_limit(words.as_str())));
        self.clauses.extend(Circumstance::all_of(demands).map(Clause::OnlyIf));
    }
}
