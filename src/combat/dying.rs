//! Dropping to 0 hit points, death saves and death.

use strum::VariantArray;

use super::battle::Battle;
use super::combatant::{Combatant, Id, Life};
use super::decider::{Decider, Moment};
use super::event::{D20, Event};
use crate::content::{Effect, Modified, Response, Stage, Term};
use crate::rules::{Ability, Condition, Consequence, DEADLY_EXHAUSTION, Edition, RollMode};

const DEATH_SAVE_DC: i32 = 10;
const DECIDING_SAVES: i32 = 3;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Lets a feature such as Undead Fortitude keep its owner at 1 hit point.
    pub(super) fn try_to_survive(&mut self, taken: &Moment) {
        let id = taken.owner;
        for action in self.waiting(id, Stage::Dropping) {
            if !action.is_a_response() {
                self.remind_of_text(action, taken);
            }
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
            return self.regain(id, 1);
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
        if combatant.base_max_hp.is_some() {
            combatant.hp = combatant.hp.min(combatant.status.max_hp);
        }
        let (life, fatal) = (combatant.life, fatal_state(combatant));
        if (was == Life::Up) != (life == Life::Up) {
            D::life_changed(self, id);
        }
        match (was, life) {
            (_, Life::Dead) => {}
            _ if let Some(cause) = fatal => return self.die(id, cause),
            (Life::Up, Life::Down | Life::Dying { .. }) => self.tell(|_| Event::Down { target }),
            (Life::Dying { .. }, Life::Stable) => self.tell(|_| Event::Stable { target }),
            (Life::Down | Life::Dying { .. } | Life::Stable, Life::Up) => {
                self.apply(id, Effect::of(Condition::Prone), None, false)
            }
            _ => {}
        }
        if !self.combatants[id].can_act() {
            let is_held_by_will = self.edition == Edition::Of2024 && self[id].has(Consequence::NewBody);
            if self[id].form.is_some() && (is_held_by_will || life != Life::Up) {
                self.end_form(id);
            }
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
        let mode =
            RollMode::of(combatant.has(Consequence::SavesHelped), combatant.has(Consequence::SavesHindered));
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
                self.regain(id, 1);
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

/// What in someone's effects kills them, if anything does.
fn fatal_state(combatant: &Combatant) -> Option<&'static str> {
    let is_gone = |&ability: &Ability| {
        combatant.status.bonuses.contains(ability.into())
            && combatant.sheet.scores[ability as usize]
                .is_some_and(|score| score + combatant.bonus(ability.into()) <= 0)
    };
    if combatant.status.exhaustion >= DEADLY_EXHAUSTION {
        Some("exhaustion")
    } else if combatant.status.bonuses.is_empty() {
        None
    } else if combatant.base_max_hp > Some(0) && combatant.status.max_hp == 0 {
        Some("a hit point maximum of 0")
    } else {
        Ability::VARIANTS.iter().any(is_gone).then_some("an ability score of 0")
    }
}
