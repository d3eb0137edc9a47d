//! Whether what follows an `if` is so.

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use crate::content::{Circumstance, State};
use crate::rules::{Condition, MEDIUM, RollMode};
use crate::text::is_same_key;

const BAD_FAILURE: i32 = 5;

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
            Circumstance::All(parts) => self.any_is(false, parts, moment).map(|one_fails| !one_fails),
            Circumstance::Any(parts) => self.any_is(true, parts, moment),
            Circumstance::Not(inner) => self.holds(inner, moment).map(|holds| !holds),
            Circumstance::Own(state) => self.is_in(moment.owner, state, moment.owner),
            Circumstance::Target(State::HitPoints(bound)) if let Some(hp) = moment.other_hp => {
                Some(bound.allows(hp))
            }
            Circumstance::TargetFelled => Some(moment.other_hp? > 0 && self[moment.other?].hp == 0),
            // Damage that the DM enters is taken to come from whoever has the turn.
            Circumstance::Target(state) if moment.other.is_none() && moment.damage > 0 => {
                self.is_in(self.actor()?, state, moment.owner)
            }
            Circumstance::Target(state) => self.is_in(moment.other?, state, moment.owner),
            Circumstance::FelledBy(damage_type) => Some(moment.felled_by.contains(*damage_type)),
            Circumstance::Ability(ability) => Some(moment.ability? == *ability),
            Circumstance::Against(condition) => Some(moment.conditions_at_stake.contains(*condition)),
            Circumstance::DamageType(_) if moment.damage == 0 && moment.damage_types.is_empty() => None,
            Circumstance::DamageType(damage_type) => Some(moment.damage_types.contains(*damage_type)),
            Circumstance::Damage(bound) => Some(bound.allows(moment.damage)),
            Circumstance::Using(name) => {
                Some(is_same_key(self[moment.owner].sheet[moment.using?].name, name))
            }
            Circumstance::Advantage => Some(moment.mode == RollMode::Advantage),
            Circumstance::AllyAdjacent => self.decider.has_ally_adjacent(moment.owner),
            Circumstance::Close => moment.is_close,
            Circumstance::Critical => Some(moment.is_critical),
            Circumstance::FailedBadly => moment.failed_by.map(|margin| margin >= BAD_FAILURE),
            Circumstance::FirstRound => Some(self.round == 1),
            Circumstance::Hit => moment.is_hit.then_some(true),
            Circumstance::Magical => moment.is_magical,
            Circumstance::Melee => moment.is_melee,
            Circumstance::Ranged if moment.is_melee == Some(false) => Some(true),
            Circumstance::Spell => moment.is_magical.map(|_| moment.spell_level.is_some()),
            Circumstance::SneakAttack => match moment.mode {
                RollMode::Advantage => Some(true),
                RollMode::Disadvantage => Some(false),
                RollMode::Straight => self.holds(&Circumstance::AllyAdjacent, moment),
            },
            Circumstance::TargetSurprised => self.is_noted(moment.other?, "surprised"),
            _ if self[moment.owner].effects.is_empty() => None,
            Circumstance::Other(word) => self.is_noted(moment.owner, word),
            word => self.is_noted(moment.owner, &word.to_string()),
        }
    }

    /// Whether one of several circumstances has the `wanted` answer.
    fn any_is(&self, wanted: bool, parts: &[Circumstance], moment: &Moment) -> Option<bool> {
        let mut answer = Some(false);
        for part in parts {
            match self.holds(part, moment) {
                Some(holds) if holds == wanted => return Some(true),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// The DM can say that a word holds by putting it on a row. Its absence says nothing.
    fn is_noted(&self, id: Id, word: &str) -> Option<bool> {
        self[id].effects.iter().any(|active| is_same_key(&active.effect.name, word)).then_some(true)
    }

    /// `owner` is whoever's feature asks.
    fn is_in(&self, id: Id, state: &State, owner: Id) -> Option<bool> {
        let combatant = &self.combatants[id];
        let mut from_the_owner = combatant
            .effects
            .iter()
            .filter(|own| id == owner || own.source.is_none_or(|source| source == owner));
        Some(match state {
            State::Condition(condition) => combatant.is(*condition),
            State::Bloodied => combatant.is_bloodied(),
            State::Dropped => combatant.hp == 0,
            State::Hurt => combatant.hp < combatant.status.max_hp,
            State::Held => from_the_owner.any(|own| own.effect.conditions().contains(Condition::Grappled)),
            State::Holding => self[owner]
                .effects
                .iter()
                .any(|own| own.source == Some(id) && own.effect.conditions().contains(Condition::Grappled)),
            State::YetToAct => self.round == 1 && self.acts_later(id),
            State::HitPoints(bound) => combatant.base_max_hp.map(|_| bound.allows(combatant.hp))?,
            State::Bearing(name) => from_the_owner.any(|own| is_same_key(&own.effect.name, name)),
            // A stat block that leaves these out is taken for an ordinary one.
            State::NoLargerThan(size) => match combatant.sheet.size {
                Some(own) => own <= *size,
                None if *size >= MEDIUM => true,
                // A character may well be Small.
                None => return None,
            },
            State::Type(wanted) => combatant.sheet.creature_type.unwrap_or("humanoid").contains(wanted),
        })
    }
}
