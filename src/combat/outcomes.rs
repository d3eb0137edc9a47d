//! What an action does to each of its targets: the attack, the save, the damage and the effects.

use std::fmt::Display;

use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::{Id, Life};
use super::damage::DamageInstance;
use super::decider::{Attempt, Decider, Moment, Prompt};
use super::event::Event;
use super::sheet::{Action, Outcome};
use crate::content::{Circumstance, Effect, Modified, Occasion, Response, Stage, Term};
use crate::rules::{AttackResult, Consequence, DamageType};

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Plays what an action does itself, after any steps. `damage` is what set it off, if it is a trigger.
    pub(super) fn resolve(&mut self, attempt: &Attempt, damage: i32) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        if action.concentration {
            self.concentrate(actor, Some(action.name));
        }
        let moment = |other| Moment {
            owner: actor,
            other,
            using: Some(action.id),
            is_magical: Some(action.magical),
            spell_level: action.spell_level,
            damage,
            ..Moment::default()
        };
        // Damage that is saved against is rolled once for everyone.
        let mut shared = None;
        if action.rays > 1 && !attempt.targets.is_empty() {
            self.fire_rays(action, attempt.targets, &moment(None));
        } else if attempt.targets.is_empty() {
            (0..action.rays).for_each(|_| self.resolve_for(action, moment(None), &mut shared));
        } else {
            for &target in attempt.targets {
                self.resolve_for(action, moment(Some(target)), &mut shared);
            }
        }
        if let Some((dice, terms)) = action.heal {
            let amount = self.roll(actor, dice, 1, action.name) + terms.times(Term::Damage) * damage;
            // What an attack heals is the attacker.
            let healed =
                if action.is_harmful() || attempt.targets.is_empty() { &[actor] } else { attempt.targets };
            healed.iter().for_each(|&target| self.heal(target, amount));
        }
        if !action.on_self.is_empty() || !action.own_riders.is_empty() {
            let first = moment(attempt.targets.first().copied());
            self.inflict(action, &action.on_self, actor, &first);
            self.apply_riders(action, &action.own_riders, &first, &DamageInstance::default());
        }
        if action.concentration && !self.combatants[actor].can_act() {
            self.end_concentration(actor);
        }
    }

    /// The targets take the rays in turn. One who drops takes no more.
    fn fire_rays(&mut self, action: &'a Action<'a>, targets: &[Id], moment: &Moment) {
        let was_up: SmallVec<[bool; 8]> =
            targets.iter().map(|&target| self[target].life == Life::Up).collect();
        let mut place = 0;
        for _ in 0..action.rays {
            let is_open = |place: &usize| self[targets[*place]].life == Life::Up || !was_up[*place];
            let Some(next) = (place..place + targets.len()).map(|place| place % targets.len()).find(is_open)
            else {
                return self.skip(action, &"the rest of its rays, because no target is left standing");
            };
            self.resolve_for(action, Moment { other: Some(targets[next]), ..*moment }, &mut None);
            place = next + 1;
        }
    }

    fn resolve_for(
        &mut self,
        action: &'a Action<'a>,
        mut moment: Moment,
        shared: &mut Option<DamageInstance>,
    ) {
        if let Some(target) = moment.other {
            // One target was checked before anything was paid, and the DM may have overruled that.
            let is_spared = match action.area {
                Some(_) => self.passes_over(action, moment.owner, target),
                None => self.is_done_with(action, moment.owner, target),
            };
            if is_spared {
                return self.skip(action, &format_args!("{}, whom it does not affect", self.name(target)));
            }
            moment.other_hp = self[target].base_max_hp.map(|_| self[target].hp);
        }
        if let Some(bonus) = action.attack {
            match self.attack(action, bonus, &mut moment) {
                Some(AttackResult::Miss) if action.half_on_miss || action.graze.is_some() => {
                    return self.graze(action, &moment);
                }
                Some(AttackResult::Miss) => return,
                Some(_) => {}
                None => moment.other = None,
            }
        }
        let mut damage = DamageInstance::new(moment.is_critical);
        self.roll_damage(action, &action.outright, action.attack.is_some(), &moment, &mut damage);
        if moment.is_hit && action.spell_level.is_none() && self[moment.owner].has(Consequence::HalfDamage) {
            damage.halve();
        }
        let Some(target) = moment.other else { return self.leave_to_the_dm(action, &moment, damage) };
        let saved =
            action.save.and_then(|_| self.resolve_save(action, &mut moment, target, shared, &mut damage));
        let mut extras = SmallVec::<[&Action; 2]>::new();
        if moment.is_hit && self.listens(moment.owner, Stage::Hitting) {
            extras = self.add_to_the_hit(action, moment, target, &mut damage);
        }
        let buffer = self[target].hp + self[target].temp;
        let taken = if damage.is_empty() { damage } else { self.deal(action, &damage, &moment, target) };
        if self[moment.owner].status.ends_on.contains(Occasion::DealingDamage) && taken.total(None) > 0 {
            self.end_on(moment.owner, Occasion::DealingDamage);
        }
        let has_more = !action.only_deals_damage || self.listens(moment.owner, Stage::Hitting);
        if has_more && self[target].hp == 0 && buffer > 0 {
            let was_needed = |&own: &DamageType| taken.total(None) - taken.total(Some(own)) < buffer;
            moment.felled_by = taken.parts().filter_map(|(own, _)| own).filter(was_needed).collect();
        }
        if !action.only_deals_damage {
            self.follow_damage(action, saved, &moment, target, &taken);
        }
        for extra in extras {
            if extra.concentration {
                self.concentrate(moment.owner, Some(extra.name));
            }
            let mut more = DamageInstance::default();
            let saved = self.resolve_save(extra, &mut moment, target, &mut None, &mut more);
            if !more.is_empty() {
                self.deal(extra, &more, &moment, target);
            }
            self.follow_damage(extra, saved, &moment, target, &taken);
            self.inflict(extra, &extra.on_self, moment.owner, &moment);
            self.apply_riders(extra, &extra.own_riders, &moment, &taken);
        }
        if moment.is_hit {
            self.trigger(Stage::Hitting, &moment);
            if D::LISTENS || self.listens(target, Stage::Hit) {
                self.trigger(Stage::Hit, &moment.seen_by(target));
            }
        }
    }

    /// Returns what the target took.
    #[inline]
    fn deal(
        &mut self,
        action: &Action<'a>,
        damage: &DamageInstance,
        moment: &Moment,
        target: Id,
    ) -> DamageInstance {
        let before = self[target].hp + self[target].temp;
        let taken = self.hurt(damage, &moment.seen_by(target));
        let lost = before - self[target].hp - self[target].temp;
        self.decider.harm_done(moment.owner, Some(action.id), lost);
        taken
    }

    fn graze(&mut self, action: &Action<'a>, moment: &Moment) {
        let mut damage = DamageInstance::default();
        if let Some((dice, first)) = action.graze.zip(action.outright.damage.first()) {
            damage.add(first.types.first().copied(), self.roll(moment.owner, dice, 1, action.name));
            if first.magical {
                damage.make_magical(first.types.first().copied());
            }
        } else {
            self.roll_damage(action, &action.outright, false, moment, &mut damage);
            damage.halve();
        }
        if let Some(target) = moment.other {
            self.deal(action, &damage, moment, target);
            self.end_on(moment.owner, Occasion::DealingDamage);
        }
    }

    /// Gives the effects and the riders. `saved` says how the save went, if there was one.
    #[inline]
    fn follow_damage(
        &mut self,
        action: &'a Action<'a>,
        saved: Option<bool>,
        moment: &Moment,
        target: Id,
        taken: &DamageInstance,
    ) {
        let after_the_save = saved.map(|saved| if saved { &action.on_success } else { &action.on_failure });
        let has_room = self.has_room(action, moment.owner, target);
        let outcomes = std::iter::once(&action.outright).chain(after_the_save);
        for outcome in outcomes.filter(|outcome| !outcome.effects.is_empty() || !outcome.riders.is_empty()) {
            if has_room {
                self.inflict(action, &outcome.effects, target, moment);
            } else if let Some(effect) = outcome.effects.first() {
                self.skip(action, &format_args!("{}, since it can hold no one else", effect.name));
            }
            self.apply_riders(action, &outcome.riders, moment, taken);
        }
        if let Some((marker, only_on_success)) = &action.immunity
            && (saved == Some(true) || !only_on_success)
        {
            self.apply(target, marker, Some(moment.owner), false);
        }
    }

    /// Adds what the save lets through to `damage`, and returns whether it was made, if there was one.
    #[inline]
    fn resolve_save(
        &mut self,
        action: &Action<'a>,
        moment: &mut Moment,
        target: Id,
        shared: &mut Option<DamageInstance>,
        damage: &mut DamageInstance,
    ) -> Option<bool> {
        let mut throw = action.save?;
        let has_fallen = self[target].is_out() && action.attack.is_none() && action.waits_for(Stage::Hitting);
        if has_fallen || self.is_marked_immune(action, moment.owner, target) {
            return None;
        } else if let Some(circumstance) = action.save_if
            && self.holds(circumstance, moment) != Some(true)
        {
            self.skip(action, &format_args!("its save, which is only if {circumstance}"));
            return None;
        }
        throw.dc.fixed += throw.dc.terms.times(Term::Damage) * moment.damage;
        let saving = Moment {
            owner: target,
            other: Some(moment.owner),
            is_magical: Some(action.magical),
            spell_level: action.spell_level,
            ability: Some(throw.ability),
            ..Moment::default()
        };
        let failure = self.fails_save(action, throw, saving);
        let has_failed = failure.is_some();
        moment.failed_by = failure.and_then(|failure| failure.failed_by);
        let evades =
            action.half && !self.responses(Stage::Saving, Response::Evade.into(), &saving).is_empty();
        if has_failed || (action.half && !evades) {
            let is_shared = action.attack.is_none()
                && action
                    .on_failure
                    .damage
                    .iter()
                    .all(|damage| is_the_same_for_all(damage.circumstance.as_ref()));
            let mut rolled = match *shared {
                Some(rolled) if is_shared => rolled,
                _ => {
                    let mut fresh = DamageInstance::default();
                    self.roll_damage(action, &action.on_failure, false, moment, &mut fresh);
                    *shared.insert(fresh)
                }
            };
            rolled.is_halved = !has_failed || evades;
            damage.add_all(&rolled);
        }
        if !has_failed && !action.on_success.damage.is_empty() {
            let mut rolled = DamageInstance::default();
            self.roll_damage(action, &action.on_success, false, moment, &mut rolled);
            damage.add_all(&rolled);
        }
        Some(!has_failed)
    }

    /// Extra damage such as Sneak Attack's is part of the hit, so it asks for no second concentration check.
    /// With no type of its own, it has the attack's. Returns the features that added some, since they may do more afterwards.
    fn add_to_the_hit(
        &mut self,
        attack: &Action,
        mut moment: Moment,
        target: Id,
        damage: &mut DamageInstance,
    ) -> SmallVec<[&'a Action<'a>; 2]> {
        let mut added = SmallVec::new();
        for extra in self.waiting(moment.owner, Stage::Hitting) {
            (moment.damage, moment.damage_types) = self.after_defences(target, damage);
            if extra.adds_to_a_hit() && self.fires(extra, &moment) {
                self.tell(|all| Event::Cast { actor: all[moment.owner].name, action: extra.name });
                self.pay(moment.owner, extra);
                self.roll_damage(extra, &extra.outright, false, &moment, damage);
                damage.type_as(attack.outright.damage.first().map_or(&[], |first| &first.types));
                if !extra.text.is_empty() {
                    self.remind(extra, &moment, Prompt::Text);
                }
                added.push(extra);
            }
        }
        added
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
        for effect in action.effects() {
            self.skip(action, effect);
        }
        for rider in action.outright.riders.iter().chain(&action.on_failure.riders) {
            self.skip(action, rider);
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
                    let damage_type = self.choose_type(action, &damage.types);
                    rolled.add(damage_type, amount);
                    if damage.magical
                        || !self.responses(Stage::DealingDamage, Response::Magical.into(), moment).is_empty()
                    {
                        rolled.make_magical(damage_type);
                    }
                }
                Some(false)
                    if !D::LISTENS
                        || !is_about_the_target(damage.circumstance.as_ref())
                        || damage.instead => {}
                _ => self.skip(action, damage),
            }
        }
    }

    /// Of several types, it is the one that the DM names, or else the first.
    #[inline]
    fn choose_type(&mut self, action: &Action, types: &[DamageType]) -> Option<DamageType> {
        let [first, other, ..] = *types else { return types.first().copied() };
        let chosen = types.iter().copied().find(|&own| self.decider.declares(&Circumstance::DamageType(own)));
        if chosen.is_none() {
            self.skip(
                action,
                &format_args!(
                    "its choice of damage, which is {first} unless you give one like `--if {other}`"
                ),
            );
        }
        chosen.or(Some(first))
    }

    #[inline]
    fn inflict(&mut self, action: &Action<'a>, effects: &[&'a Effect], bearer: Id, moment: &Moment) {
        for &effect in effects {
            match self.applies(effect.circumstance.as_ref(), moment) {
                Some(true) if effect.lasts_while().is_some_and(|other| !self[bearer].is(other)) => {}
                Some(true) if !self.combatants[bearer].is_out() => {
                    let is_sustained = action.is_sustained
                        && !effect.outlasts_any_spell()
                        && self[moment.owner].concentration.is_some();
                    self.apply(bearer, effect, Some(moment.owner), is_sustained)
                }
                Some(holds) if holds || !D::LISTENS || !is_about_the_target(effect.circumstance.as_ref()) => {
                }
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
    circumstance.is_some_and(|own| own.words().iter().any(|word| matches!(word, Circumstance::Target(_))))
}

/// What the DM says, or what is so of the owner, does not differ from one target to the next.
fn is_the_same_for_all(circumstance: Option<&Circumstance>) -> bool {
    let is_general = |word: &&Circumstance| matches!(word, Circumstance::Own(_) | Circumstance::Other(_));
    circumstance.is_none_or(|own| own.words().iter().all(is_general))
}
