//! Turns and rounds, and all that happens as a turn starts or ends.

use super::{Attempt, Battle, Ending, Event, Id, Life, Log};

impl<L: Log> Battle<'_, L> {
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
            self.regenerate(id);
            let is_out = self.fighters[id].is_out();
            if !is_out {
                self.tell(|fighters| Event::Turn { round, actor: fighters[id].name });
            }
            self.expire(id, false);
            if !is_out {
                self.start_turn(id);
                return Some(id);
            }
            self.expire(id, true);
        }
        None
    }

    fn start_turn(&mut self, id: Id) {
        let (sheet, actor) = (self.fighters[id].sheet, self.name(id));
        if self.fighters[id].legendary_left < sheet.legendary_uses {
            self.fighters[id].legendary_left = sheet.legendary_uses;
            self.tell(|_| Event::LegendaryRefilled { actor, uses: sheet.legendary_uses });
        }
        for (index, resource) in sheet.resources.iter().enumerate() {
            if let Some(needed) = resource.recharge.filter(|_| self.fighters[id].spent[index] > 0) {
                let roll = self.roller.die(6).cast_signed();
                if roll >= needed {
                    self.fighters[id].spent[index] = 0;
                }
                self.tell(|_| Event::Recharge {
                    actor,
                    action: resource.name,
                    roll,
                    success: roll >= needed,
                });
            }
        }
        match self.fighters[id].life {
            Life::Dying { .. } if self.rolls_itself(id) => self.death_save(id, None),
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
        let Some(casting) = self.fighters[actor]
            .casting
            .take_if(|casting| casting.until_round.is_some_and(|until| until <= round))
        else {
            return;
        };
        match casting.action {
            Some(action) => self.perform(&Attempt::new(actor, action, &casting.targets)),
            None => self.tell(|fighters| Event::Cast { actor: fighters[actor].name, action: casting.name }),
        }
    }

    fn end_turn(&mut self, id: Id) {
        self.expire(id, true);
        // From the last, so that one's ending moves none that is still to come.
        for place in (0..self.fighters[id].effects.len()).rev() {
            let Some(effect) = self.fighters[id].effects.get(place).map(|active| active.effect) else {
                continue;
            };
            let Some(throw) = effect.save_ends.filter(|_| !self.fighters[id].is_out()) else { continue };
            let save = self.own_save(id, throw, &effect.name.text);
            self.tell(|_| Event::Save(save));
            if save.success.is_some_and(|success| success || self.resists(id)) {
                self.end_effect(id, place, Ending::Saved);
            }
        }
    }

    /// Ends what lasts until this turn starts, or through its end, and whatever is overdue from an earlier round.
    #[inline]
    fn expire(&mut self, turn_of: Id, at_end: bool) {
        let round = self.round;
        for bearer in 0..self.fighters.len() {
            if !self.fighters[bearer].effects.is_empty() {
                self.end_effects(bearer, Ending::Expired, |active| {
                    active.expiry.is_some_and(|expiry| {
                        expiry.round < round
                            || (expiry.round == round
                                && expiry.turn_of == turn_of
                                && (at_end || !expiry.through))
                    })
                });
            }
        }
    }
}
