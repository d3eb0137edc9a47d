//! The attack roll.

use super::event::Attack;
use super::{Action, Attempt, Battle, Event, Id, Log};
use crate::rules::{Consequence, Edge, Strike};
use crate::syntax::Modified;

const CLOSE_FEET: i32 = 5;

impl<'a, L: Log> Battle<'a, L> {
    /// The strike is `None` if there is no AC to decide it.
    pub(super) fn attack(
        &mut self,
        attempt: &Attempt,
        action: &Action<'a>,
        bonus: i32,
        target: Option<Id>,
    ) -> (Option<Strike>, Edge) {
        let actor = attempt.actor;
        let distance = target.and_then(|target| self.distance(actor, target));
        // With no positions, a weapon that can be used in melee is taken to be.
        let is_close =
            distance.map_or(action.reach.is_some() || action.range.is_none(), |feet| feet <= CLOSE_FEET);
        let (helped, hindered) = self.attack_edge(actor, target, is_close);
        let is_shot = |feet| action.reach.is_none_or(|reach| feet > reach);
        let is_awkward = distance.zip(action.range).is_some_and(|(feet, (normal, _))| {
            is_shot(feet)
                && (feet > normal
                    || (is_close && target.is_some_and(|target| self.fighters[target].can_act())))
        });
        let edge = Edge::of(helped || attempt.helped, hindered || is_awkward || attempt.hindered);
        let modifier = bonus - self.fighters[actor].status.d20_penalty
            + self.roll_modifiers(actor, Modified::Attack, None, 1);
        let roll = self.d20(edge, modifier);
        let ac = target.and_then(|target| self.fighters[target].status.ac);
        let is_helpless =
            is_close && target.is_some_and(|target| self.fighters[target].has(Consequence::CriticalUpClose));
        let strike = match Strike::of(roll.natural, ac.map(|ac| roll.total - ac), Strike::CRITICAL_FACE) {
            Some(Strike::Hit) if is_helpless => Some(Strike::Critical),
            strike => strike,
        };
        self.tell(|fighters| {
            let (actor, target) = (fighters[actor].name, target.map(|target| fighters[target].name));
            let attack = Attack {
                actor,
                action: action.name,
                target,
                roll,
                ac,
                critical: strike == Some(Strike::Critical),
            };
            match strike {
                Some(Strike::Miss) => Event::Miss(attack),
                Some(_) if target.is_some() => Event::Hit(attack),
                _ => Event::Attack(attack),
            }
        });
        (strike, edge)
    }

    /// Whether the two sides' conditions give advantage, and whether they give disadvantage.
    #[inline]
    fn attack_edge(&self, actor: Id, target: Option<Id>, is_close: bool) -> (bool, bool) {
        let attacker = &self.fighters[actor];
        let (helped, hindered) =
            (attacker.has(Consequence::AttacksHelped), attacker.has(Consequence::AttacksHindered));
        let Some(target) = target else { return (helped, hindered) };
        let defender = &self.fighters[target];
        let is_held_by_another = attacker.has(Consequence::AttacksOnOthersHindered)
            && !attacker.owes(Consequence::AttacksOnOthersHindered, target, self.edition);
        (
            helped
                || defender.has(Consequence::EasyToHit)
                || (is_close && defender.has(Consequence::LiesLow)),
            hindered
                || is_held_by_another
                || defender.has(Consequence::HardToHit)
                || (!is_close && defender.has(Consequence::LiesLow)),
        )
    }
}
