//! What a hit or a failed save does, beyond damage and effects.

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id, Life};
use super::damage::DamageInstance;
use super::decider::{Decider, Moment};
use super::event::{Ending, Event};
use super::sheet::Action;
use crate::content::{Effect, Ended, Modified, Modifier, Rider, RiderKind};
use crate::rules::{Condition, Consequence};
use crate::text::is_same_name;

/// No figure in a file can be larger than this.
const MOST_DRAINED: i32 = 1_000_000;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// `taken` is the damage that the target has just taken from the action.
    #[inline]
    pub(super) fn apply_riders(
        &mut self,
        action: &Action<'a>,
        riders: &[&'a Rider],
        moment: &Moment,
        taken: &DamageInstance,
    ) {
        for &rider in riders {
            let bearer = if rider.on_self { Some(moment.owner) } else { moment.other };
            match (self.applies(rider.circumstance.as_ref(), moment), bearer) {
                (Some(true), Some(bearer)) => {
                    self.apply_rider(action, &rider.kind, moment.owner, bearer, taken)
                }
                (Some(false), _) => {}
                _ => self.skip(action, rider),
            }
        }
    }

    fn apply_rider(
        &mut self,
        action: &Action<'a>,
        kind: &'a RiderKind,
        owner: Id,
        bearer: Id,
        taken: &DamageInstance,
    ) {
        match kind {
            RiderKind::DrainByDamage(only) => self.drain(bearer, Modified::Hp, taken.total(*only)),
            RiderKind::Drain(figure, dice) => {
                let amount = self.roll(owner, dice, 1, action.name);
                self.drain(bearer, *figure, amount);
            }
            RiderKind::Leech { damage_type, is_halved } => {
                self.heal(owner, taken.total(*damage_type) >> u8::from(*is_halved))
            }
            RiderKind::Damage(damage) => {
                let mut rolled = DamageInstance::default();
                rolled.add(damage.types.first().copied(), self.roll(owner, &damage.dice, 1, action.name));
                if damage.magical {
                    rolled.make_magical(damage.types.first().copied());
                }
                self.hurt(&rolled, &Moment { owner: bearer, ..Moment::default() });
            }
            RiderKind::Heal(dice, _) => {
                let amount = self.roll(owner, dice, 1, action.name);
                self.heal(bearer, amount);
            }
            RiderKind::HealAll => self.heal(bearer, self[bearer].status.max_hp),
            RiderKind::Temp(dice, _) => {
                let amount = self.roll(owner, dice, 1, action.name);
                self.give_temp(bearer, amount);
            }
            RiderKind::Ends(names) => names.iter().for_each(|name| self.end_named(bearer, name)),
            RiderKind::Frees(name) => self.free(owner, name),
            RiderKind::Drops if self[bearer].life == Life::Up => {
                self.combatants[bearer].hp = 0;
                self.settle(bearer);
            }
            RiderKind::Dies if self[bearer].life != Life::Dead => self.die(bearer, action.name),
            RiderKind::Stabilizes if matches!(self[bearer].life, Life::Dying { .. }) => {
                self.combatants[bearer].life = Life::Stable;
                self.tell(|all| Event::Stable { target: all[bearer].name });
            }
            RiderKind::Revives if self[bearer].is_out() => {
                self.undo_death(bearer);
                self.regain(bearer, 1);
            }
            RiderKind::Dispels => self.dispel(action, owner, bearer),
            RiderKind::Splits => self.split(owner),
            RiderKind::Drops | RiderKind::Dies | RiderKind::Stabilizes | RiderKind::Revives => {}
        }
    }

    /// It adds to any earlier drain of the same figure.
    fn drain(&mut self, bearer: Id, figure: Modified, amount: i32) {
        let Some(effect) = Effect::drain(figure) else { return };
        if amount <= 0 || self[bearer].is_out() {
            return;
        }
        let old = self[bearer].bearing(&effect.name).copied();
        let before = old.map_or(0, |old| -Effect::bonus([(old.effect, old.level)].into_iter(), figure));
        self.combatants[bearer].effects.retain(|own| old.is_none_or(|old| old.id != own.id));
        let level = (before.max(0) + amount).min(MOST_DRAINED);
        let active = ActiveEffect { level, ..self.activate(bearer, effect, None, None, false) };
        self.put_effect(bearer, active);
        self.tell(|all| Event::Drained {
            target: all[bearer].name,
            figure: figure.into(),
            amount,
            total: level,
        });
        self.settle(bearer);
    }

    /// Temporary hit points do not add up: the higher number stays.
    pub(super) fn give_temp(&mut self, id: Id, amount: i32) {
        let combatant = &mut self.combatants[id];
        if amount > combatant.temp && !combatant.has(Consequence::NoTemporaryHitPoints) {
            combatant.temp = amount;
            if D::LISTENS {
                let item = &format!("temp {amount}");
                self.decider.hear(Event::Noted { target: self.combatants[id].name, item, added: true });
            }
        }
    }

    fn end_named(&mut self, bearer: Id, name: &str) {
        match Ended::named(name) {
            Ended::Concentration => self.end_concentration(bearer),
            Ended::Condition(Condition::Exhaustion) if self[bearer].status.exhaustion > 1 => {
                let lesser = Effect::of(Condition::Exhaustion);
                self.impose(
                    bearer,
                    ActiveEffect { level: -1, ..self.activate(bearer, lesser, None, None, false) },
                );
            }
            ended => {
                self.end_effects(bearer, Ending::Broken, |active| match ended {
                    Ended::Curses => active.effect.modifiers.contains(&Modifier::Curse),
                    Ended::Condition(condition) => active.effect.conditions().contains(condition),
                    _ => is_same_name(&active.effect.name, name),
                });
            }
        }
    }

    fn free(&mut self, owner: Id, name: &str) {
        for bearer in 0..self.combatants.len() {
            let is_held = |active: &ActiveEffect| {
                active.source == Some(owner) && is_same_name(&active.effect.name, name)
            };
            if self.end_effects(bearer, Ending::Released, is_held) {
                self.apply(bearer, Effect::of(Condition::Prone), None, false);
            }
        }
    }

    /// Whether an action would free those who bear an effect, and no one does.
    pub(super) fn frees_no_one(&self, action: &Action, owner: Id) -> bool {
        action.own_riders.iter().any(|rider| {
            let RiderKind::Frees(name) = &rider.kind else { return false };
            self.combatants
                .iter()
                .all(|one| one.bearing(name).is_none_or(|active| active.source != Some(owner)))
        })
    }

    fn split(&mut self, id: Id) {
        let hp = self[id].hp / 2;
        if hp > 0 && self.decider.add_half(id, hp) {
            (self.combatants[id].hp, self.combatants[id].base_max_hp) = (hp, Some(hp));
            self.tell(|all| Event::Split { actor: all[id].name, hp });
            self.settle(id);
        }
    }
}
