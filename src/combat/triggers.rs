//! Lets features answer at a stage. No trait is known here by name: each is a stage, some conditions, and what follows.

use enumset::EnumSet;

use super::battle::Battle;
use super::combatant::{Id, Life};
use super::decider::{Attempt, Decider, Moment, Targets};
use super::event::Event;
use super::sheet::Action;
use crate::content::{ActionId, Response, Stage};
use crate::rules::DamageType;

/// Two features that answer each other stop after this many exchanges.
const DEEPEST_TRIGGER: u8 = 8;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    #[inline]
    pub(super) fn listens(&self, id: Id, stage: Stage) -> bool {
        self.combatants[id].sheet.stages.contains(stage)
    }

    /// Someone's features that wait for a stage.
    pub(super) fn waiting(
        &self,
        id: Id,
        stage: Stage,
    ) -> impl Iterator<Item = (ActionId, &'a Action<'a>)> + use<'a, D> {
        let sheet = self.combatants[id].sheet;
        sheet
            .triggers
            .iter()
            .map(move |&id| (id, &sheet[id]))
            .filter(move |(_, action)| action.stage() == Some(stage))
    }

    /// Whether a waiting feature's conditions hold, and its owner can use it and wants to.
    pub(super) fn fires(&self, action: &Action<'a>, moment: &Moment) -> bool {
        let Some(trigger) = action.trigger else { return false };
        let holds = |circumstance| self.holds(circumstance, moment) == Some(true);
        let mut figures = action.figure_circumstances().peekable();
        let is_limited = action.has_a_price() || action.once_a_turn.is_some();
        trigger.only_if.iter().all(|any_of| any_of.iter().any(holds))
            && !trigger.unless.iter().any(holds)
            && (figures.peek().is_none() || figures.any(|circumstance| circumstance.is_none_or(holds)))
            && self.can_afford(moment.owner, action).is_ok()
            && (!is_limited || D::uses(self, action, moment))
    }

    /// Which of the `wanted` changes to a roll its owner's features make. Each one is paid for.
    #[inline]
    pub(super) fn responses(
        &mut self,
        stage: Stage,
        wanted: EnumSet<Response>,
        moment: &Moment,
    ) -> EnumSet<Response> {
        let mut given = EnumSet::empty();
        if self.listens(moment.owner, stage) {
            for (_, action) in self.waiting(moment.owner, stage) {
                if !action.responses.is_disjoint(wanted - given) && self.fires(action, moment) {
                    self.pay(moment.owner, action);
                    given |= action.responses & wanted;
                }
            }
        }
        given
    }

    /// Plays the features whose damage, healing or effects happen at a stage.
    #[inline]
    pub(super) fn trigger(&mut self, stage: Stage, moment: &Moment) {
        if self.listens(moment.owner, stage) && self.trigger_depth < DEEPEST_TRIGGER {
            self.trigger_depth += 1;
            for (id, action) in self.waiting(moment.owner, stage) {
                self.play_trigger(id, action, moment);
            }
            self.trigger_depth -= 1;
        }
    }

    fn play_trigger(&mut self, id: ActionId, action: &Action<'a>, moment: &Moment) {
        let (owner, stage) = (moment.owner, action.stage());
        let life = self.combatants[owner].life;
        let is_able =
            life == Life::Up || stage == Some(Stage::Slain) || (action.from_zero && life == Life::Down);
        let was_added_to_the_hit = stage == Some(Stage::Hitting) && action.only_adds_damage();
        if !is_able || was_added_to_the_hit || self.was_stopped(owner, action) {
            return;
        }
        let combatant = &self.combatants[owner];
        let only_heals = action.is_a_cure() && action.on_self.is_empty();
        let is_idle = (only_heals && combatant.hp >= combatant.status.max_hp) || !action.does_anything();
        if is_idle || !self.fires(action, moment) {
            return;
        }
        let attempt = Attempt { actor: owner, action: id, targets: &[] };
        let targets = if !action.is_harmful() && !action.needs_a_target() {
            Some(Targets::new())
        } else if let (Some(other), None) = (moment.other, action.area) {
            Some([other].into_iter().collect())
        } else {
            D::choose_targets(self, &attempt)
        };
        if let Some(targets) = targets {
            self.pay(owner, action);
            self.perform(&Attempt { targets: &targets, ..attempt }, moment.damage);
        }
    }

    /// Lifts the stop that damage has put on a trigger. Someone at 0 hit points who needed it dies.
    fn was_stopped(&mut self, owner: Id, action: &Action<'a>) -> bool {
        let Some((_, stop)) = action.stopped_by else { return false };
        let combatant = &mut self.combatants[owner];
        if std::mem::take(&mut combatant.spent[stop.0]) == 0 {
            return false;
        }
        if combatant.life == Life::Down {
            self.die(owner, "wounds that it cannot regenerate");
        } else {
            let what = if action.is_a_cure() { "this turn's healing" } else { "what it would do this time" };
            self.tell(|_| Event::Skipped { action: action.name, what });
        }
        true
    }

    pub(super) fn stop_triggers(&mut self, id: Id, taken: EnumSet<DamageType>) {
        let combatant = &mut self.combatants[id];
        for &trigger in &combatant.sheet.triggers {
            if let Some((types, stop)) = combatant.sheet[trigger].stopped_by
                && !types.is_disjoint(taken)
            {
                combatant.spent[stop.0] = 1;
            }
        }
    }
}
