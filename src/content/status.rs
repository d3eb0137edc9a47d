//! What follows from the effects that someone bears. The rows and the engine both take their figures from here.

use enumset::EnumSet;

use super::{Effect, Modified, Modifier, Occasion};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION, Edition, Exhaustion};

/// It is always worked out afresh from the base figures, so that effects end cleanly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub conditions: EnumSet<Condition>,
    pub consequences: EnumSet<Consequence>,
    pub exhaustion: i32,
    pub d20_penalty: i32,
    pub ac: Option<i32>,
    pub max_hp: i32,
    /// Some effect has a modifier that a roll must look for.
    pub is_modified: bool,
    /// What would end one of the effects.
    pub ends_on: EnumSet<Occasion>,
}

impl Status {
    /// The status of someone with no effects.
    pub fn base(ac: Option<i32>, max_hp: i32) -> Self {
        Self { ac, max_hp, ..Self::default() }
    }

    /// Each effect comes with its level. A condition in an effect's brackets does nothing to someone who is `immune` to it.
    #[inline]
    pub fn with<'a>(
        mut self,
        effects: impl Iterator<Item = (&'a Effect, i32)> + Clone,
        immune: EnumSet<Condition>,
        edition: Edition,
    ) -> Self {
        let suspended: EnumSet<Condition> =
            effects.clone().flat_map(|(effect, _)| effect.immunities()).collect();
        for (effect, level) in effects.clone() {
            let mut conditions = effect.conditions() - immune;
            conditions.extend(effect.condition);
            conditions -= suspended;
            self.conditions |= conditions;
            for modifier in &effect.modifiers {
                match *modifier {
                    Modifier::Consequence(consequence) => self.consequences |= consequence,
                    Modifier::EndsOn(occasion) => self.ends_on |= occasion,
                    _ => {}
                }
            }
            self.exhaustion += if conditions.contains(Condition::Exhaustion) { level } else { 0 };
            self.is_modified |= !effect.modifiers.is_empty() || effect.defence.is_some();
        }
        for condition in self.conditions {
            self.conditions |= condition.implies();
        }
        for condition in self.conditions {
            self.consequences |= condition.consequences(edition);
        }
        if self.exhaustion > 0 {
            let exhaustion = Exhaustion::at(self.exhaustion.min(DEADLY_EXHAUSTION), edition);
            self.consequences |= exhaustion.consequences;
            self.d20_penalty = exhaustion.penalty;
        }
        if self.is_modified {
            self.ac = self.ac.map(|ac| ac + Effect::bonus(effects.clone(), Modified::Ac));
            self.max_hp = (self.max_hp + Effect::bonus(effects, Modified::Hp)).max(0);
        }
        if self.consequences.contains(Consequence::HalfHitPoints) {
            self.max_hp = (self.max_hp / 2).max(self.max_hp.min(1));
        }
        self
    }
}

impl Effect {
    /// The sum of some effects' fixed modifiers to one figure.
    pub fn bonus<'a>(effects: impl Iterator<Item = (&'a Self, i32)> + Clone, figure: Modified) -> i32 {
        clamped(
            Self::in_force(effects)
                .map(|(modifier, times)| modifier.bonus(figure).saturating_mul(times.into()))
                .fold(0, i64::saturating_add),
        )
    }
}

/// Dice can come to far more than any figure in a file can be. Within this bound, no sum of them overflows.
pub fn clamped(number: i64) -> i32 {
    number.clamp(-1_000_000, 1_000_000) as i32
}
