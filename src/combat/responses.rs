//! Triggers that change the roll, the damage or the spell that sets them off.

use enumset::EnumSet;

use super::battle::Battle;
use super::combatant::Id;
use super::damage::DamageInstance;
use super::decider::{Attempt, Decider, Moment, Prompt, Targets};
use super::event::Event;
use super::sheet::{Action, Cost};
use crate::content::{Circumstance, Response, Stage, slot_level};

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Which of the `wanted` changes to a roll its owner's features make. Each one is paid for.
    #[inline]
    pub(super) fn responses(
        &mut self,
        stage: Stage,
        wanted: EnumSet<Response>,
        moment: &Moment,
    ) -> EnumSet<Response> {
        if self.listens(moment.owner, stage) { self.respond(stage, wanted, moment) } else { EnumSet::empty() }
    }

    fn respond(&mut self, stage: Stage, wanted: EnumSet<Response>, moment: &Moment) -> EnumSet<Response> {
        let mut given = EnumSet::empty();
        for action in self.waiting(moment.owner, stage) {
            if !action.is_a_response() {
                self.remind_of_text(action, moment);
            } else if !action.responses.is_disjoint(wanted - given) && self.fires(action, moment) {
                self.pay(moment.owner, action);
                given |= action.responses & wanted;
            }
        }
        given
    }

    /// The feature that turns a hit aside, if one does. `margin` is how far the roll is above the AC.
    pub(super) fn parry(&mut self, margin: i32, moment: &Moment) -> Option<&'a Action<'a>> {
        for action in self.waiting(moment.owner, Stage::AboutToBeHit) {
            if action.guard == 0 {
                self.remind_of_text(action, moment);
            } else if action.guard > margin && self.fires(action, moment) {
                self.pay(moment.owner, action);
                self.tell(|all| Event::Cast { actor: all[moment.owner].name, action: action.name });
                return Some(action);
            }
        }
        None
    }

    /// Plays the rest of a parry, such as a riposte, once the attack has missed.
    pub(super) fn follow_parry(&mut self, action: &Action<'a>, defender: Id, attacker: Id) {
        let targets = if action.is_harmful() { &[attacker][..] } else { &[] };
        self.carry_out(&Attempt { actor: defender, action: action.id, targets }, 0);
    }

    /// Lets its target's features lessen some damage. Returns how much of it heals them instead.
    pub(super) fn lessen(&mut self, damage: &mut DamageInstance, incoming: &Moment) -> i32 {
        let (owner, mut absorbed) = (incoming.owner, 0);
        for action in self.waiting(owner, Stage::TakingDamage) {
            if !action.is_a_response() || !self.fires(action, incoming) {
                continue;
            }
            self.tell(|all| Event::Cast { actor: all[owner].name, action: action.name });
            self.pay(owner, action);
            if action.responses.contains(Response::Absorb) {
                for word in action.circumstances() {
                    if let Circumstance::DamageType(damage_type) = word {
                        absorbed += damage.remove(*damage_type);
                    }
                }
            }
            if let Some(dice) = action.reduce {
                let amount = self.roll(owner, dice, 1, action.name);
                damage.reduce(amount);
            }
            if action.responses.contains(Response::Halve) {
                damage.halve();
            }
        }
        absorbed
    }

    /// Damage that the DM enters may be a hit that was rolled at the table, so they hear of what would answer one.
    pub(super) fn remind_of_a_hit(&mut self, stage: Stage, id: Id) {
        let other = self.actor().filter(|&actor| self[actor].is_enemy != self[id].is_enemy);
        let moment = Moment { owner: id, other, ..Moment::default() };
        for action in self.waiting(id, stage) {
            let hangs_on_a_hit = stage != Stage::TakingDamage
                || (action.circumstances().any(|word| *word == Circumstance::Hit)
                    && !self.decider.declares(&Circumstance::Hit));
            if hangs_on_a_hit && !self[id].is_out() && self.is_due(action, &moment) != Some(false) {
                self.remind(action, &moment, Prompt::PerhapsHit);
            }
        }
    }

    /// Lets a caster's enemies counter a spell that has been paid for.
    pub(super) fn is_countered(&mut self, caster: Id, spell: &Action<'a>) -> bool {
        for owner in self.enemies_of(caster).collect::<Targets>() {
            let moment = Moment {
                owner,
                other: Some(caster),
                spell_level: spell.spell_level,
                is_magical: Some(true),
                ..Moment::default()
            };
            for counter in self.waiting(owner, Stage::EnemyCasts) {
                if !counter.is_a_response() {
                    self.remind_of_text(counter, &moment);
                } else if self.can_aim(owner, counter, caster).is_ok() && self.fires(counter, &moment) {
                    self.tell(|all| Event::Cast { actor: all[owner].name, action: counter.name });
                    self.pay(owner, counter);
                    if self.counters(counter, spell, &moment, caster) {
                        self.tell(|all| Event::Countered {
                            actor: all[caster].name,
                            action: spell.name,
                            by: all[owner].name,
                        });
                        return true;
                    }
                }
            }
        }
        false
    }

    fn counters(&mut self, counter: &Action<'a>, spell: &Action<'a>, moment: &Moment, caster: Id) -> bool {
        if let Some(throw) = counter.save {
            let saving = Moment { spell_level: counter.spell_level, ..moment.seen_by(caster) };
            let has_failed = self.fails_save(counter, throw, saving).is_some();
            if has_failed {
                self.give_back_slot(caster, spell);
            }
            return has_failed;
        }
        self.overpowers(moment.owner, counter, spell.spell_level.unwrap_or_default())
    }

    /// A spell that a failed save has stopped keeps its slot.
    fn give_back_slot(&mut self, caster: Id, spell: &Action<'a>) {
        let combatant = &mut self.combatants[caster];
        for &(cost, amount) in &spell.costs {
            if let Cost::Pool(pool) = cost
                && slot_level(&combatant.sheet[pool].name).is_some()
            {
                combatant.spent[pool.0] = (combatant.spent[pool.0] - amount).max(0);
            }
        }
    }
}
