//! Taking an action: its cost is paid, any casting time passes, and then it is resolved.

use super::circumstance::is_about_the_target;
use super::event::Save;
use super::harm::Blow;
use super::sheet::{Cost, Knack, Payload};
use super::{Action, Battle, Casting, Event, Id, Log};
use crate::rules::{Ability, Edge, Strike};
use crate::syntax::{Damage, Effect, FeatureKind, Modified, Quality};
use crate::text::joined;

/// Who tries what on whom, and whatever the DM knows that the rows do not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt<'t> {
    pub actor: Id,
    /// An index into the actor's actions.
    pub action: usize,
    pub targets: &'t [Id],
    pub helped: bool,
    pub hindered: bool,
    /// The DM has overruled any objection, also to its steps.
    pub overruled: bool,
    /// Words that follow an `if` in the action, and that hold.
    pub circumstances: &'t [String],
    /// Saves that were rolled at the table, and whether each was made.
    pub saves: &'t [(Id, bool)],
}

impl<'t> Attempt<'t> {
    pub fn new(actor: Id, action: usize, targets: &'t [Id]) -> Self {
        Self { actor, action, targets, ..Self::default() }
    }

    /// One of a multiattack's own actions. The targets take them in turn.
    pub(super) fn step(&self, action: usize, number: usize) -> Self {
        let place = number % self.targets.len().max(1);
        Self { action, targets: self.targets.get(place..=place).unwrap_or_default(), ..*self }
    }
}

/// How an action stands against one target.
#[derive(Clone, Copy)]
pub(super) struct Aim<'t> {
    pub attempt: &'t Attempt<'t>,
    pub target: Option<Id>,
    pub edge: Edge,
    critical: bool,
}

impl<'a, L: Log> Battle<'a, L> {
    /// Does it, whether or not it would pass [`Self::validate`].
    pub fn act(&mut self, attempt: &Attempt) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.pay(actor, action);
        if action.casting_rounds == 0 {
            return self.perform(attempt);
        }
        self.interrupt(actor);
        let (until_round, targets) = (self.after(action.casting_rounds), attempt.targets.to_vec());
        self.fighters[actor].casting = Some(Casting {
            name: action.name,
            action: Some(attempt.action),
            targets,
            until_round: Some(until_round),
        });
        self.tell(|fighters| Event::Casting {
            actor: fighters[actor].name,
            action: action.name,
            until_round,
        });
    }

    fn action(&self, attempt: &Attempt) -> &'a Action<'a> {
        &self.fighters[attempt.actor].sheet.actions[attempt.action]
    }

    #[inline]
    pub fn pay(&mut self, actor: Id, action: &Action<'a>) {
        for (cost, amount) in
            action.uses.map(|uses| (Cost::Pool(uses), 1)).into_iter().chain(action.costs.iter().copied())
        {
            let fighter = &mut self.fighters[actor];
            match cost {
                Cost::HitPoints if fighter.base_max_hp.is_none() => {
                    self.tell(|_| Event::Unapplied {
                        action: action.name,
                        amount,
                        damage_type: Some("hp of cost"),
                    });
                    continue;
                }
                Cost::HitPoints => fighter.hp = (fighter.hp - amount).max(0),
                Cost::Legendary => fighter.legendary_left = (fighter.legendary_left - amount).max(0),
                Cost::Pool(pool) => fighter.spent[pool] += amount.min(fighter.left_of(pool)),
            }
            let (pool, left) = self.balance(actor, cost);
            self.tell(|fighters| Event::Cost { actor: fighters[actor].name, amount, pool, left });
            if cost == Cost::HitPoints {
                self.settle(actor);
            }
        }
    }

    pub(super) fn perform(&mut self, attempt: &Attempt) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.tell(|fighters| Event::Cast { actor: fighters[actor].name, action: action.name });
        if action.concentration {
            self.concentrate(actor, Some(action.name));
        }
        if !action.steps.is_empty() {
            self.take_steps(attempt, action);
        } else if !action.is_aimed() && action.on_self.is_empty() && action.kind != FeatureKind::Trait {
            self.skip(action, &"what it does, since the stat block has no figures for it");
        }
        // Damage that is saved against is rolled once for everyone.
        let mut shared = None;
        for &target in attempt.targets {
            self.resolve(attempt, action, Some(target), &mut shared);
        }
        if attempt.targets.is_empty() {
            self.resolve(attempt, action, None, &mut shared);
        }
        if let Some(dice) = action.heal {
            let amount = self.roll(actor, dice, 1, action.name);
            // What an attack heals is the attacker.
            let healed =
                if action.is_harmful() || attempt.targets.is_empty() { &[actor] } else { attempt.targets };
            healed.iter().for_each(|&target| self.heal(target, amount));
        }
        let aim =
            Aim { attempt, target: attempt.targets.first().copied(), edge: Edge::Straight, critical: false };
        self.inflict(aim, action, &action.on_self, actor);
        if action.concentration && !self.fighters[actor].can_act() {
            self.end_concentration(actor);
        }
    }

    /// Pays for a trait such as Sneak Attack, and adds its damage to the hit that was just made.
    pub fn add_to_hit(&mut self, attempt: &Attempt) {
        let (action, critical) = (self.action(attempt), self.last_strike == Some(Strike::Critical));
        self.pay(attempt.actor, action);
        let (aim, mut blow) = (
            Aim { attempt, target: attempt.targets.first().copied(), edge: Edge::Straight, critical },
            Blow::default(),
        );
        self.roll_damage(aim, action, &action.outright, &mut blow);
        aim.target.into_iter().for_each(|target| self.hurt(target, &blow));
    }

    fn take_steps(&mut self, attempt: &Attempt, action: &Action<'a>) {
        let mut number = 0;
        for step in &action.steps {
            for _ in 0..step.count.roll(self.roller) {
                // No blow is wasted on someone who is out, while another target is left.
                let is_out = |number| {
                    attempt.step(0, number).targets.iter().any(|&target| self.fighters[target].is_out())
                };
                number = (number..number + attempt.targets.len())
                    .find(|&number| !is_out(number))
                    .unwrap_or(number);
                let mut choices = step.choices.iter().map(|&choice| {
                    let (one, is_area) = (
                        attempt.step(choice, number),
                        self.fighters[attempt.actor].sheet.actions[choice].area.is_some(),
                    );
                    if is_area { Attempt { targets: attempt.targets, ..one } } else { one }
                });
                let first = choices.clone().next();
                match choices.find(|one| self.validate(one).is_ok()).or(first.filter(|_| attempt.overruled)) {
                    Some(one) => {
                        self.act(&one);
                        number += usize::from(self.action(&one).area.is_none());
                    }
                    None if L::LISTENS => {
                        let cause =
                            first.and_then(|one| Some(self.explain(&one, self.validate(&one).err()?)));
                        let names = joined(step.written.iter().map(|name| &name.text), " or ");
                        let what = &format!(
                            "{names}, because {}",
                            cause.as_deref().unwrap_or("there is no such action")
                        );
                        self.log.hear(Event::Skipped { action: action.name, what });
                    }
                    None => {}
                }
            }
        }
    }

    fn resolve(
        &mut self,
        attempt: &Attempt,
        action: &Action<'a>,
        target: Option<Id>,
        shared: &mut Option<Blow>,
    ) {
        let mut aim = Aim { attempt, target, edge: Edge::Straight, critical: false };
        let mut blow = Blow::default();
        if let Some(bonus) = action.attack {
            let (strike, edge) = self.attack(attempt, action, bonus, target);
            self.last_strike = strike;
            if strike == Some(Strike::Miss) {
                return;
            }
            aim = Aim {
                edge,
                critical: strike == Some(Strike::Critical),
                target: target.filter(|_| strike.is_some()),
                ..aim
            };
        }
        self.roll_damage(aim, action, &action.outright, &mut blow);
        let Some(target) = aim.target else { return self.leave_to_the_dm(aim, action, blow) };
        let mut has_failed = false;
        if action.save.is_some() {
            has_failed = self.fails_save(attempt, action, target);
            let victim = &self.fighters[target];
            let is_dodged = action.half && action.save.is_some_and(|save| save.ability == Ability::Dexterity);
            let evades = is_dodged && victim.sheet.knacks.contains(Knack::Evasion) && victim.can_act();
            if has_failed || (action.half && !evades) {
                let is_shared = action.attack.is_none()
                    && action.on_failure.damage.iter().all(|damage| damage.circumstance.is_none());
                let mut rolled = shared.filter(|_| is_shared).unwrap_or_else(|| {
                    let mut fresh = Blow::default();
                    self.roll_damage(Aim { critical: false, ..aim }, action, &action.on_failure, &mut fresh);
                    fresh
                });
                *shared = Some(rolled);
                rolled.halved = !has_failed || evades;
                rolled.parts().for_each(|(damage_type, amount)| blow.add(damage_type, amount));
                blow.qualities |= rolled.qualities;
            }
        }
        if !blow.is_empty() {
            self.hurt(target, &blow);
        }
        self.inflict(aim, action, &action.outright.effects, target);
        if has_failed {
            self.inflict(aim, action, &action.on_failure.effects, target);
        }
    }

    fn fails_save(&mut self, attempt: &Attempt, action: &Action<'a>, target: Id) -> bool {
        let Some(throw) = action.save else { return false };
        let told = attempt.saves.iter().find(|&&(saver, _)| saver == target).map(|&(_, success)| success);
        let save = match told {
            Some(_) => Save { success: told, ..self.open_save(Some(target), throw, action.name) },
            None => self.save(target, throw, action.name, action.magical),
        };
        self.tell(|_| Event::Save(save));
        let would_take_hold =
            |effect: &&Effect| effect.circumstance.is_none() && self.immunity(target, effect).is_none();
        save.success == Some(false)
            && !(told.is_none()
                && action.on_failure.effects.iter().any(would_take_hold)
                && self.resists(target))
    }

    /// With no target, or no AC, the dice are still rolled and shown.
    fn leave_to_the_dm(&mut self, aim: Aim, action: &Action<'a>, mut blow: Blow) {
        if let Some(throw) = action.save {
            let save = self.open_save(None, throw, action.name);
            self.tell(|_| Event::Save(save));
            self.roll_damage(Aim { critical: false, ..aim }, action, &action.on_failure, &mut blow);
        }
        for (damage_type, amount) in blow.parts() {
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

    #[inline]
    fn roll_damage(&mut self, aim: Aim, action: &Action<'a>, payload: &Payload<'a>, blow: &mut Blow) {
        let (actor, times) = (aim.attempt.actor, 1 + u32::from(aim.critical));
        let is_replaced = payload
            .damage
            .iter()
            .any(|damage| damage.instead && self.holds(aim, damage.circumstance.as_deref()) == Some(true));
        let mut is_first = action.attack.is_some() && blow.is_empty();
        for &damage in &payload.damage[usize::from(is_replaced)..] {
            let Damage { dice, types, magical, circumstance, .. } = damage;
            match self.holds(aim, circumstance.as_deref()) {
                Some(true) => {
                    let mut amount = self.roll(actor, dice, times, action.name);
                    if std::mem::take(&mut is_first) && std::ptr::eq(payload, &action.outright) {
                        amount += self.roll_modifiers(actor, Modified::Damage, None, times);
                    }
                    blow.add(types.first().copied(), amount);
                    if *magical || self.fighters[actor].sheet.knacks.contains(Knack::MagicWeapons) {
                        blow.qualities |= Quality::Magical;
                    }
                }
                Some(false) if !is_about_the_target(circumstance.as_deref()) || damage.instead => {}
                _ => self.skip(action, damage),
            }
        }
        blow.critical |= aim.critical;
    }

    #[inline]
    fn inflict(&mut self, aim: Aim, action: &Action<'a>, effects: &[&'a Effect], bearer: Id) {
        for &effect in effects {
            match self.holds(aim, effect.circumstance.as_deref()) {
                Some(true) if !self.fighters[bearer].is_out() => {
                    self.apply(bearer, effect, Some(aim.attempt.actor), action.concentration)
                }
                Some(holds) if holds || !is_about_the_target(effect.circumstance.as_deref()) => {}
                _ => self.skip(action, effect),
            }
        }
    }

    fn skip(&mut self, action: &Action, what: &dyn std::fmt::Display) {
        if L::LISTENS {
            self.log.hear(Event::Skipped { action: action.name, what: &what.to_string() });
        }
    }
}
