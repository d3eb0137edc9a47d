//! Dropping to 0 hit points, death saves and death.

use super::battle::Battle;
use super::combatant::{Id, Life};
use super::decider::{Decider, Moment};
use super::event::{D20, Event};
use crate::content::{Effect, Modified, Response, Stage, Term};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION, RollMode};

const DEATH_SAVE_DC: i32 = 10;
const DECIDING_SAVES: i32 = 3;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Lets a feature such as Undead Fortitude keep its owner at 1 hit point.
    pub(super) fn try_to_survive(&mut self, taken: &Moment) {
        let id = taken.owner;
        for (_, action) in self.waiting(id, Stage::Dropping) {
            if !action.responses.contains(Response::Survive) || !self.fires(action, taken) {
                continue;
            }
            self.pay(id, action);
            if let Some(mut throw) = action.save {
                throw.dc.fixed += throw.dc.terms.times(Term::Damage) * taken.damage;
                let save = self.own_save(id, throw, action.name);
                self.tell(|_| Event::Save(save));
                if save.success != Some(true) {
                    continue;
                }
            } else {
                self.tell(|all| Event::Cast { actor: all[id].name, action: action.name });
            }
            return self.heal(id, 1);
        }
    }

    /// Draws every conclusion from a combatant's hit points and effects, whoever changed them.
    pub fn settle(&mut self, id: Id) {
        let combatant = &mut self.combatants[id];
        let (was, target) = (combatant.life, combatant.name);
        combatant.life = match was {
            Life::Dead => was,
            _ if combatant.hp > 0 => Life::Up,
            Life::Up if combatant.sheet.is_character => Life::Dying { successes: 0, failures: 0 },
            Life::Up => Life::Down,
            Life::Dying { failures: DECIDING_SAVES.., .. } => {
                return self.die(id, "three failed death saves");
            }
            Life::Dying { successes: DECIDING_SAVES.., .. } => Life::Stable,
            _ => was,
        };
        combatant.refresh(self.edition);
        // Hit points that an effect allowed go with it, and that is no damage.
        combatant.hp = combatant.hp.min(combatant.status.max_hp);
        let (life, is_exhausted) = (combatant.life, combatant.status.exhaustion >= DEADLY_EXHAUSTION);
        if (was == Life::Up) != (life == Life::Up) {
            D::life_changed(self, id);
        }
        match (was, life) {
            (_, Life::Dead) => {}
            _ if is_exhausted => return self.die(id, "exhaustion"),
            (Life::Up, Life::Down | Life::Dying { .. }) => self.tell(|_| Event::Down { target }),
            (Life::Dying { .. }, Life::Stable) => self.tell(|_| Event::Stable { target }),
            (Life::Down | Life::Dying { .. } | Life::Stable, Life::Up) => {
                self.apply(id, Effect::of(Condition::Prone), None, false)
            }
            _ => {}
        }
        if !self.combatants[id].can_act() {
            self.end_all_that_it_keeps_up(id);
        }
        if (was, life) == (Life::Up, Life::Down) {
            self.trigger(Stage::Slain, &Moment { owner: id, ..Moment::default() });
        }
    }

    pub(super) fn die(&mut self, id: Id, cause: &str) {
        let combatant = &mut self.combatants[id];
        let (was_out, target) = (combatant.is_out(), combatant.name);
        (combatant.life, combatant.hp) = (Life::Dead, 0);
        self.tell(|_| Event::Death { target, cause });
        D::life_changed(self, id);
        self.settle(id);
        if !was_out {
            self.trigger(Stage::Slain, &Moment { owner: id, ..Moment::default() });
        }
    }

    /// `natural` is the player's own die. Without one, it is rolled.
    pub fn death_save(&mut self, id: Id, natural: Option<i32>) {
        let combatant = &mut self.combatants[id];
        // With no hit points written down, only the DM knows that they have run out.
        combatant.hp = 0;
        let mode = RollMode::of(false, combatant.has(Consequence::SavesHindered));
        let modifier = -combatant.status.d20_penalty + self.roll_modifiers(id, Modified::Save, None, 1);
        let roll = natural.map_or_else(
            || D20::roll(mode, modifier, self.roller),
            |natural| D20::straight(natural, modifier),
        );
        match roll.natural {
            20 => {
                self.tell(|combatants| Event::DeathSave {
                    target: combatants[id].name,
                    roll: Some(roll),
                    success: Some(true),
                    successes: 0,
                    failures: 0,
                });
                self.heal(id, 1);
            }
            1 => self.tally_death_save(id, Some(roll), 0, 2),
            _ if roll.total >= DEATH_SAVE_DC => self.tally_death_save(id, Some(roll), 1, 0),
            _ => self.tally_death_save(id, Some(roll), 0, 1),
        }
    }

    pub(super) fn tally_death_save(&mut self, id: Id, roll: Option<D20>, made: i32, failed: i32) {
        let (successes, failures) = match self.combatants[id].life {
            Life::Dying { successes, failures } => {
                (successes + made, (failures + failed).min(DECIDING_SAVES))
            }
            _ => (made, failed),
        };
        self.combatants[id].life = Life::Dying { successes, failures };
        self.tell(|combatants| Event::DeathSave {
            target: combatants[id].name,
            roll,
            success: Some(made > 0),
            successes,
            failures,
        });
        self.settle(id);
    }
}
