//! What follows from the effects that someone bears. The rows and the engine both take their figures from here.

use enumset::EnumSet;

use super::{Effect, Modified, Modifier, Occasion};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION, Edition, Exhaustion};
use crate::text::is_same_name;

/// It is always worked out afresh from the base figures, so that effects end cleanly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub conditions: EnumSet<Condition>,
    pub consequences: EnumSet<Consequence>,
    pub exhaustion: i32,
    pub d20_penalty: i32,
    pub ac: Option<i32>,
    pub max_hp: i32,
    /// These four say what the effects have in them, so that most rolls need not look.
    pub bonuses: EnumSet<Modified>,
    pub has_defences: bool,
    pub has_saves_to_repeat: bool,
    pub has_rules_for_saves: bool,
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
        let (mut given, mut exhaustion) = (EnumSet::empty(), 0);
        for (effect, level) in effects.clone() {
            given.extend(effect.condition);
            self.has_saves_to_repeat |= effect.save_ends.is_some();
            self.has_defences |= effect.defence.is_some();
            for modifier in &effect.modifiers {
                match *modifier {
                    Modifier::Condition(condition) if !immune.contains(condition) => given |= condition,
                    Modifier::Consequence(consequence) => self.consequences |= consequence,
                    Modifier::EndsOn(occasion) => self.ends_on |= occasion,
                    Modifier::Bonus { to, .. } => self.bonuses |= to,
                    Modifier::Defence(_) => self.has_defences = true,
                    Modifier::Saves { .. } | Modifier::SaveOnDamage { .. } => self.has_rules_for_saves = true,
                    _ => {}
                }
            }
            if given.remove(Condition::Exhaustion) {
                exhaustion += level;
            }
        }
        given.extend((exhaustion > 0).then_some(Condition::Exhaustion));
        if self.has_defences {
            given -= effects.clone().flat_map(|(effect, _)| effect.immunities()).collect::<EnumSet<_>>();
        }
        self.conditions |= given;
        self.exhaustion += if given.contains(Condition::Exhaustion) { exhaustion } else { 0 };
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
        if self.bonuses.contains(Modified::Ac) {
            self.ac = self.ac.map(|ac| ac + Effect::bonus(effects.clone(), Modified::Ac));
        }
        if self.bonuses.contains(Modified::Hp) {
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
        let mut sum = 0_i64;
        Self::each_in_force(
            effects,
            |own| own.bonus(figure) != 0,
            |own, times| sum = sum.saturating_add(own.bonus(figure).saturating_mul(times.into())),
        );
        clamped(sum)
    }

    /// Visits the `wanted` modifiers of several effects on one bearer, each with the number of times that it counts.
    /// Each effect comes with its level. Effects of one name do not add up: the last one counts.
    #[inline]
    pub fn each_in_force<'a>(
        mut effects: impl Iterator<Item = (&'a Self, i32)> + Clone,
        wanted: impl Fn(&Modifier) -> bool,
        mut visit: impl FnMut(&'a Modifier, i32),
    ) {
        while let Some((effect, level)) = effects.next() {
            for modifier in effect.modifiers.iter().filter(|own| wanted(own)) {
                let replaces = |(later, _): (&Self, i32)| {
                    !later.modifiers.is_empty() && is_same_name(&later.name, &effect.name)
                };
                if !effects.clone().any(replaces) {
                    visit(modifier, if effect.condition == Some(Condition::Exhaustion) { 1 } else { level });
                }
            }
        }
    }
}

/// Dice can come to far more than any figure in a file can be. Within this bound, no sum of them overflows.
pub fn clamped(number: i64) -> i32 {
    number.clamp(-1_000_000, 1_000_000) as i32
}
