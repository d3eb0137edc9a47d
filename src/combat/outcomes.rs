//! What an action does to each of its targets: the attack, the save, the damage and the effects.

use std::fmt::Display;

use super::battle::Battle;
use super::combatant::Id;
use super::damage::DamageInstance;
use super::decider::{Attempt, Decider, Moment};
use super::event::Event;
use super::sheet::{Action, Outcome};
use crate::content::{Circumstance, Effect, Modified, Quality, Response, Stage, Term};
use crate::rules::AttackResult;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Plays what an action does itself, after any steps. `damage` is what set it off, if it is a trigger.
    pub(super) fn resolve(&mut self, attempt: &Attempt, damage: i32) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        if action.concentration {
            self.concentrate(actor, Some(action.name));
        }
        let moment = |other| Moment { owner: actor, other, damage, ..Moment::default() };
        // Damage that is saved against is rolled once for everyone.
        let mut shared = None;
        for &target in attempt.targets {
            self.resolve_for(action, moment(Some(target)), &mut shared);
        }
        if attempt.targets.is_empty() {
            self.resolve_for(action, moment(None), &mut shared);
        }
        if let Some((dice, terms)) = action.heal {
            let amount = self.roll(actor, dice, 1, action.name) + terms.times(Term::Damage) * damage;
            // What an attack heals is the attacker.
            let healed =
                if action.is_harmful() || attempt.targets.is_empty() { &[actor] } else { attempt.targets };
            healed.iter().for_each(|&target| self.heal(target, amount));
        }
        self.inflict(action, &action.on_self, actor, &moment(attempt.targets.first().copied()));
        if action.concentration && !self.combatants[actor].can_act() {
            self.end_concentration(actor);
        }
    }

    fn resolve_for(&mut self, action: &Action<'a>, mut moment: Moment, shared: &mut Option<DamageInstance>) {
        if let Some(bonus) = action.attack {
            match self.attack(action, bonus, &mut moment) {
                Some(AttackResult::Miss) => return,
                Some(_) => {}
                None => moment.other = None,
            }
        }
        let mut damage = DamageInstance { is_critical: moment.is_critical, ..DamageInstance::default() };
        self.roll_damage(action, &action.outright, action.attack.is_some(), &moment, &mut damage);
        let Some(target) = moment.other else { return self.leave_to_the_dm(action, &moment, damage) };
        let has_failed =
            action.save.is_some() && self.resolve_save(action, &moment, target, shared, &mut damage);
        if moment.is_hit && self.listens(moment.owner, Stage::Hitting) {
            self.add_to_the_hit(moment, target, &mut damage);
        }
        if !damage.is_empty() {
            self.hurt(target, &damage, Some(moment.owner));
        }
        self.inflict(action, &action.outright.effects, target, &moment);
        if has_failed {
            self.inflict(action, &action.on_failure.effects, target, &moment);
        }
        if moment.is_hit {
            self.trigger(Stage::Hitting, &moment);
            self.trigger(Stage::Hit, &Moment { owner: target, other: Some(moment.owner), ..moment });
        }
    }

    /// Adds what the save lets through to `damage`, and returns whether it failed.
    fn resolve_save(
        &mut self,
        action: &Action<'a>,
        moment: &Moment,
        target: Id,
        shared: &mut Option<DamageInstance>,
        damage: &mut DamageInstance,
    ) -> bool {
        let Some(mut throw) = action.save else { return false };
        throw.dc.fixed += throw.dc.terms.times(Term::Damage) * moment.damage;
        let saving = Moment {
            owner: target,
            other: Some(moment.owner),
            is_magical: Some(action.magical),
            ability: Some(throw.ability),
            ..Moment::default()
        };
        let has_failed = self.fails_save(action, throw, saving);
        let evades =
            action.half && !self.responses(Stage::Saving, Response::Evade.into(), &saving).is_empty();
        if has_failed || (action.half && !evades) {
            let is_shared = action.attack.is_none()
                && action.on_failure.damage.iter().all(|damage| damage.circumstance.is_none());
            let mut rolled = match *shared {
                Some(rolled) if is_shared => rolled,
                _ => {
                    let mut fresh = DamageInstance::default();
                    self.roll_damage(action, &action.on_failure, false, moment, &mut fresh);
                    *shared.insert(fresh)
                }
            };
            rolled.is_halved = !has_failed || evades;
            rolled.parts().for_each(|(damage_type, amount)| damage.add(damage_type, amount));
            damage.qualities |= rolled.qualities;
        }
        has_failed
    }

    /// Extra damage such as Sneak Attack's is part of the hit, so it asks for no second concentration check.
    fn add_to_the_hit(&mut self, mut moment: Moment, target: Id, damage: &mut DamageInstance) {
        for (_, extra) in self.waiting(moment.owner, Stage::Hitting) {
            (moment.damage, moment.damage_types) = self.after_defences(target, damage);
            if extra.only_adds_damage() && self.fires(extra, &moment) {
                self.tell(|all| Event::Cast { actor: all[moment.owner].name, action: extra.name });
                self.pay(moment.owner, extra);
                self.roll_damage(extra, &extra.outright, false, &moment, damage);
            }
        }
    }

    /// With no target, or no AC, the dice are still rolled and shown.
    fn leave_to_the_dm(&mut self, action: &Action<'a>, moment: &Moment, mut damage: DamageInstance) {
        if let Some(throw) = action.save {
            let save = self.open_save(None, throw, action.name);
            self.tell(|_| Event::Save(save));
            damage.is_critical = false;
            self.roll_damage(action, &action.on_failure, false, moment, &mut damage);
        }
        for (damage_type, amount) in damage.parts() {
            self.tell(|_| Event::Unapplied {
                action: action.name,
                amount,
                damage_type: damage_type.map(Into::into),
            });
        }
        for effect in action.outright.effects.iter().chain(&action.on_failure.effects) {
            self.skip(action, effect);
        }
    }

    /// Only an attack's own damage `takes_modifiers`, such as a rage's.
    #[inline]
    fn roll_damage(
        &mut self,
        action: &Action<'a>,
        outcome: &Outcome<'a>,
        mut takes_modifiers: bool,
        moment: &Moment,
        rolled: &mut DamageInstance,
    ) {
        let (actor, times) = (moment.owner, 1 + u32::from(rolled.is_critical));
        let is_replaced = outcome
            .damage
            .iter()
            .any(|damage| damage.instead && self.applies(damage.circumstance.as_ref(), moment) == Some(true));
        for &damage in &outcome.damage[usize::from(is_replaced && !outcome.damage[0].instead)..] {
            match self.applies(damage.circumstance.as_ref(), moment) {
                Some(true) => {
                    let mut amount = self.roll(actor, &damage.dice, times, action.name);
                    amount += damage.terms.times(Term::Damage) * moment.damage;
                    if std::mem::take(&mut takes_modifiers) {
                        amount += self.roll_modifiers(actor, Modified::Damage, None, times);
                    }
                    rolled.add(damage.types.first().copied(), amount);
                    if damage.magical
                        || !self.responses(Stage::DealingDamage, Response::Magical.into(), moment).is_empty()
                    {
                        rolled.qualities |= Quality::Magical;
                    }
                }
                Some(false) if !is_about_the_target(damage.circumstance.as_ref()) || damage.instead => {}
                _ => self.skip(action, damage),
            }
        }
    }

    #[inline]
    fn inflict(&mut self, action: &Action<'a>, effects: &[&'a Effect], bearer: Id, moment: &Moment) {
        for &effect in effects {
            match self.applies(effect.circumstance.as_ref(), moment) {
                Some(true) if !self.combatants[bearer].is_out() => {
                    self.apply(bearer, effect, Some(moment.owner), action.concentration)
                }
                Some(holds) if holds || !is_about_the_target(effect.circumstance.as_ref()) => {}
                _ => self.skip(action, effect),
            }
        }
    }

    pub(super) fn skip(&mut self, action: &Action, what: &dyn Display) {
        if D::LISTENS {
            self.decider.hear(Event::Skipped { action: action.name, what: &what.to_string() });
        }
    }
}

/// When such a thing is not so, the DM is told, since it may be all that the action does.
fn is_about_the_target(circumstance: Option<&Circumstance>) -> bool {
    matches!(circumstance, Some(Circumstance::Target(_)))
}
