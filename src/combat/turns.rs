//! Turns and rounds, and all that happens as a turn starts or ends.

use super::battle::Battle;
use super::combatant::{Expiry, Id, Life};
use super::decider::{Attempt, Decider, Moment};
use super::event::{Ending, Event};
use super::sheet::{ResourceId, Restorer};
use crate::content::Stage;
use crate::rules::Consequence;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Moves on, past those who are out, and says whose turn it now is. `None` if no one is left to take one.
    pub fn next_turn(&mut self) -> Option<Id> {
        if let Some(actor) = self.actor() {
            self.end_turn(actor);
        }
        for _ in 0..self.order.len() {
            let mut place = self.turn.map_or(0, |place| place + 1);
            if place == self.order.len() {
                (place, self.round) = (0, self.after(1));
                let round = self.round;
                self.tell(|_| Event::Round { round });
            }
            self.turn = Some(place);
            let (id, round) = (self.order[place], self.round);
            self.dice_left -= Self::DICE_FOR_AN_ACTION;
            if std::mem::take(&mut self.has_turn_limits_spent) {
                self.restore_turn_limits();
            }
            if self[id].has(Consequence::TurnHasStarted) && self.go_on_with_turn(id) {
                return Some(id);
            }
            // Someone who is out may rise, and so take the turn after all.
            self.trigger(Stage::TurnStarts, &Moment { owner: id, ..Moment::default() });
            let is_out = self.combatants[id].is_out();
            if !is_out {
                self.tell(|combatants| Event::Turn { round, actor: combatants[id].name });
            }
            self.expire(id, false);
            if !is_out {
                self.start_turn(id);
                self.recur_on_the_turn_of(id, false);
                self.trigger_for_enemies(Stage::EnemyTurnStarts, id);
            }
            if !self.combatants[id].is_out() {
                return Some(id);
            }
            self.expire(id, true);
        }
        None
    }

    /// Gives the turn back to someone whom others have gone before, and returns whether they can still take it.
    #[cold]
    fn go_on_with_turn(&mut self, id: Id) -> bool {
        let (edition, round) = (self.edition, self.round);
        self.end_effects(id, Ending::Removed, |own| own.brings(Consequence::TurnHasStarted, edition));
        if !self[id].is_out() {
            self.tell(|combatants| Event::Turn { round, actor: combatants[id].name });
        }
        !self[id].is_out()
    }

    fn restore_turn_limits(&mut self) {
        for combatant in &mut self.combatants {
            for &resource in &combatant.sheet.restored_on_any_turn {
                combatant.spent[resource.0] = 0;
            }
        }
    }

    fn start_turn(&mut self, id: Id) {
        let (sheet, actor) = (self.combatants[id].sheet, self.name(id));
        if self.combatants[id].legendary_left < sheet.legendary_uses {
            self.combatants[id].legendary_left = sheet.legendary_uses;
            self.tell(|_| Event::LegendaryRefilled { actor, uses: sheet.legendary_uses });
        }
        for &ResourceId(index) in &sheet.restored_on_own_turn {
            let resource = &sheet.resources[index];
            if resource.restored_by == Restorer::OwnTurn {
                self.combatants[id].spent[index] = 0;
            } else if let Restorer::Recharge(needed) = resource.restored_by
                && self.combatants[id].spent[index] > 0
            {
                let roll = self.roller.die(6).cast_signed();
                if roll >= needed {
                    self.combatants[id].spent[index] = 0;
                }
                self.tell(|_| Event::Recharge {
                    actor,
                    action: &resource.name,
                    roll,
                    success: roll >= needed,
                });
            }
        }
        match self.combatants[id].life {
            Life::Dying { .. } if self.rolls_for(id) => self.death_save(id, None),
            Life::Dying { successes, failures } => self.tell(|_| Event::DeathSave {
                target: actor,
                roll: None,
                success: None,
                successes,
                failures,
            }),
            _ => self.finish_casting(id),
        }
    }

    fn finish_casting(&mut self, actor: Id) {
        let round = self.round;
        let Some(casting) = self.combatants[actor]
            .casting
            .take_if(|casting| casting.until_round.is_some_and(|until| until <= round))
        else {
            return;
        };
        match casting.action {
            Some(action) => self.perform(&Attempt { actor, action, targets: &casting.targets }, 0),
            None => {
                self.tell(|combatants| Event::Cast { actor: combatants[actor].name, action: casting.name })
            }
        }
    }

    fn end_turn(&mut self, id: Id) {
        if self.stages.contains(Stage::Damaged) {
            self.trigger_for_tallies(id);
        }
        self.trigger(Stage::TurnEnds, &Moment { owner: id, ..Moment::default() });
        self.trigger_for_enemies(Stage::EnemyTurnEnds, id);
        self.recur_on_the_turn_of(id, true);
        self.expire(id, true);
        if self[id].status.has_saves_to_repeat {
            self.repeat_saves(id, false);
        }
    }

    /// Ends what lasts until this turn starts, or through its end, and whatever is overdue from an earlier round.
    #[inline]
    fn expire(&mut self, turn_of: Id, at_end: bool) {
        let round = self.round;
        let is_due = |expiry: Expiry| {
            expiry.round < round
                || (expiry.round == round && expiry.turn_of == turn_of && (at_end || !expiry.through))
        };
        if !self.expiries.iter().copied().any(is_due) {
            return;
        }
        self.expiries.retain(|&own| !is_due(own));
        for bearer in 0..self.combatants.len() {
            self.end_effects(bearer, Ending::Expired, |active| active.expiry.is_some_and(is_due));
        }
    }
}
