//! What an effect does turn after turn, and the saves that are repeated to end it.

use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id};
use super::damage::DamageInstance;
use super::decider::{Decider, Moment};
use super::event::{Ending, Event};
use super::sheet::Action;
use crate::content::{Implied, Modifier, RecurringKind, Timing};

type Effects<'a> = SmallVec<[ActiveEffect<'a>; 4]>;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Plays what recurs as someone's turn starts or ends: on them, and on those who bear their effects.
    #[inline]
    pub(super) fn recur_on_the_turn_of(&mut self, id: Id, at_end: bool) {
        if !self.has_recurring_effects {
            return;
        }
        let (own, of_source) = match at_end {
            false => (Timing::TurnStart, Timing::SourceTurnStart),
            true => (Timing::TurnEnd, Timing::SourceTurnEnd),
        };
        for bearer in 0..self.combatants.len() {
            let recurs = |own: &&ActiveEffect| own.effect.recurs();
            for active in self.combatants[bearer].effects.iter().filter(recurs).copied().collect::<Effects>()
            {
                if bearer == id {
                    self.recur(bearer, active, own);
                }
                if active.source.unwrap_or(bearer) == id {
                    self.recur(bearer, active, of_source);
                }
            }
        }
    }

    fn recur(&mut self, bearer: Id, active: ActiveEffect<'a>, timing: Timing) {
        let mut damage = DamageInstance::default();
        for modifier in &active.effect.modifiers {
            let Modifier::Recurring(own) = modifier else { continue };
            if own.timing != timing || self[bearer].is_out() || self.place_of(bearer, active).is_none() {
                continue;
            }
            let amount = self.roll(bearer, &own.dice, 1, &active.effect.name);
            match own.kind {
                RecurringKind::Damage(damage_type) => {
                    damage.add(damage_type, amount);
                    if active.sustained_by.is_some() {
                        damage.make_magical(damage_type);
                    }
                }
                RecurringKind::Heal => self.heal(bearer, amount),
                RecurringKind::Temp => self.give_temp(bearer, amount),
            }
        }
        if !damage.is_empty() {
            let before = self[bearer].hp + self[bearer].temp;
            self.hurt(&damage, &Moment { owner: bearer, ..Moment::default() });
            if let Some(source) = active.source.filter(|&source| source != bearer) {
                let lost = before - self[bearer].hp - self[bearer].temp;
                self.decider.harm_done(source, None, lost);
            }
        }
    }

    fn place_of(&self, bearer: Id, active: ActiveEffect) -> Option<usize> {
        self[bearer].effects.iter().position(|own| own.id == active.id)
    }

    /// Rolls the saves that the end of someone's turn brings, or else those that damage does. The latest effect is first.
    pub(super) fn repeat_saves(&mut self, id: Id, is_for_damage: bool) {
        let is_due = |active: &&ActiveEffect| {
            let only =
                active.effect.modifiers.iter().find_map(|own| {
                    if let Modifier::SaveOnDamage { only } = own { Some(*only) } else { None }
                });
            active.effect.save_ends.is_some()
                && if is_for_damage { only.is_some() } else { only != Some(true) }
        };
        for active in self.combatants[id].effects.iter().rev().filter(is_due).copied().collect::<Effects>() {
            match self.place_of(id, active) {
                Some(place) if active.skips_a_save && !is_for_damage => {
                    self.combatants[id].effects[place].skips_a_save = false
                }
                Some(_) if !self[id].is_out() => self.repeat_save(id, active),
                _ => {}
            }
        }
    }

    /// A row does not say, so it is told from the spell that it names, or from its source's actions.
    fn is_from_magic(&self, active: ActiveEffect<'a>) -> bool {
        let gives_it = |action: &Action| {
            action.magical && action.on_failure.effects.iter().any(|own| active.effect.was_given_as(own))
        };
        active.sustained_by.is_some()
            || active.effect.implied.contains(Implied::Save)
            || active.source.is_some_and(|source| self[source].sheet.actions.iter().any(gives_it))
    }

    fn repeat_save(&mut self, id: Id, active: ActiveEffect<'a>) {
        let effect = active.effect;
        let Some(throw) = effect.save_ends else { return };
        if !throw.dc.is_fixed() {
            return D::remind_of_save(self, id, active);
        }
        let saving = Moment {
            owner: id,
            ability: Some(throw.ability),
            is_magical: self.is_from_magic(active).then_some(true),
            has_an_effect_at_stake: true,
            conditions_at_stake: effect.conditions(),
            ..Moment::default()
        };
        let save = self.own_save_as(throw, &effect.name, &saving);
        self.tell(|_| Event::Save(save));
        match save.success {
            None => D::remind_of_save(self, id, active),
            Some(success) if success || self.succeeds_anyway(&save, throw, &saving) => {
                self.end_effects(id, Ending::Saved, |own| own.id == active.id);
            }
            Some(_) => {
                self.recur(id, active, Timing::FailedSave);
                if let Some((next, place)) = effect.next_stage.as_deref().zip(self.place_of(id, active))
                    && self.immunity(id, next).is_none()
                {
                    self.combatants[id].effects.remove(place);
                    self.impose(id, ActiveEffect { effect: next, ..active });
                }
            }
        }
    }
}
