//! Whom an action can affect.

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id};
use super::decider::{Decider, Moment};
use super::sheet::Action;
use crate::rules::Consequence;
use crate::text::is_same_name;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Whether an action leaves someone alone: they are done with it, or are not the kind that it is for.
    #[inline]
    pub fn passes_over(&self, action: &Action, actor: Id, target: Id) -> bool {
        let is_unfit = |only_if| {
            let fits =
                self.holds(only_if, &Moment { owner: actor, other: Some(target), ..Moment::default() });
            // The DM has chosen the target, and knows more than the rows do. The simulator does not.
            !fits.unwrap_or(D::LISTENS)
        };
        self.is_done_with(action, actor, target)
            || (action.spares_its_owner && actor == target)
            || action.only_if.is_some_and(is_unfit)
            || self.is_taken_up(action, actor, target)
            || self.is_out_of_reach(action, actor, target)
    }

    /// A feature that picks out its owner's victims reaches them inside it.
    #[inline]
    pub(super) fn is_out_of_reach(&self, action: &Action, actor: Id, target: Id) -> bool {
        let is_for_a_victim =
            || action.trigger.is_some() && action.only_if.is_some() && self.inside(target) == Some(actor);
        self.are_apart(actor, target) && !is_for_a_victim()
    }

    /// Someone who is swallowed can reach their swallower, which cannot reach them.
    #[inline]
    pub fn are_apart(&self, actor: Id, target: Id) -> bool {
        let (one, other) = (self[actor].status.consequences, self[target].status.consequences);
        !(one | other).is_disjoint(Consequence::Away | Consequence::InsideSource)
            && self.is_one_elsewhere(actor, target)
    }

    #[cold]
    fn is_one_elsewhere(&self, actor: Id, target: Id) -> bool {
        let around = self.inside(actor);
        self[actor].has(Consequence::Away) != self[target].has(Consequence::Away)
            || (around != self.inside(target) && around != Some(target))
    }

    fn inside(&self, id: Id) -> Option<Id> {
        let holds = |own: &&ActiveEffect| own.brings(Consequence::InsideSource, self.edition);
        if self[id].has(Consequence::InsideSource) {
            self[id].effects.iter().find(holds)?.source
        } else {
            None
        }
    }

    /// An attack can still hit someone who is immune to its save.
    pub(super) fn is_done_with(&self, action: &Action, actor: Id, target: Id) -> bool {
        action.attack.is_none() && self.is_marked_immune(action, actor, target)
    }

    #[inline]
    pub(super) fn is_marked_immune(&self, action: &Action, actor: Id, target: Id) -> bool {
        let Some((marker, _)) = &action.immunity else { return false };
        let is_it = |own: &ActiveEffect| {
            own.source.is_none_or(|own| own == actor) && is_same_name(&own.effect.name, &marker.name)
        };
        self[target].effects.iter().any(is_it)
    }

    /// Whether the action holds all that it can, and so cannot be used on this target.
    #[inline]
    pub(super) fn is_taken_up(&self, action: &Action, actor: Id, target: Id) -> bool {
        action.capacity.is_some_and(|capacity| capacity.is_exclusive) && !self.has_room(action, actor, target)
    }

    /// Whether the action could hold this target beside the others that it holds.
    #[inline]
    pub(super) fn has_room(&self, action: &Action, actor: Id, target: Id) -> bool {
        let Some(capacity) = action.capacity else { return true };
        let Some(hold) = action.effects().next() else {
            return true;
        };
        let is_held = |&other: &Id| {
            let is_it =
                |own: &ActiveEffect| own.source == Some(actor) && is_same_name(&own.effect.name, &hold.name);
            other != target && !self[other].is_out() && self[other].effects.iter().any(is_it)
        };
        (0..self.combatants.len()).filter(is_held).count() < capacity.most as usize
    }
}
