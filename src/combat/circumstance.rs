//! Whether what follows an `if` is so.

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use crate::content::{Circumstance, State};
use crate::rules::RollMode;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// The answer is `None` if only the DM can know, and has not said.
    #[inline]
    pub(super) fn applies(&self, circumstance: Option<&Circumstance>, moment: &Moment) -> Option<bool> {
        circumstance.map_or(Some(true), |circumstance| self.holds(circumstance, moment))
    }

    pub(super) fn holds(&self, circumstance: &Circumstance, moment: &Moment) -> Option<bool> {
        if self.decider.declares(circumstance) {
            return Some(true);
        }
        match circumstance {
            Circumstance::Own(state) => Some(self.is_in(moment.owner, *state)),
            Circumstance::Target(state) => Some(self.is_in(moment.other?, *state)),
            Circumstance::Ability(ability) => Some(moment.ability? == *ability),
            Circumstance::DamageType(_) if moment.damage == 0 => None,
            Circumstance::DamageType(damage_type) => Some(moment.damage_types.contains(*damage_type)),
            Circumstance::Advantage => Some(moment.mode == RollMode::Advantage),
            Circumstance::AllyAdjacent => self.decider.has_ally_adjacent(moment.owner),
            Circumstance::Critical => Some(moment.is_critical),
            Circumstance::Hit => moment.is_hit.then_some(true),
            Circumstance::Magical => moment.is_magical,
            Circumstance::Melee => moment.is_melee,
            Circumstance::SneakAttack => match moment.mode {
                RollMode::Advantage => Some(true),
                RollMode::Disadvantage => Some(false),
                RollMode::Straight => self.holds(&Circumstance::AllyAdjacent, moment),
            },
            _ => None,
        }
    }

    fn is_in(&self, id: Id, state: State) -> bool {
        let combatant = &self.combatants[id];
        match state {
            State::Condition(condition) => combatant.is(condition),
            State::Bloodied => combatant.is_bloodied(),
            State::Dropped => combatant.hp == 0,
            State::Hurt => combatant.hp < combatant.status.max_hp,
        }
    }
}
