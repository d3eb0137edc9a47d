//! Saving throws.

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use super::event::{D20, Event, Save};
use super::sheet::Action;
use crate::content::{Clause, Effect, Modified, Modifier, Occasion, Response, RiderKind, SavingThrow, Stage};
use crate::rules::{Ability, Consequence, RollMode};

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// The save that an action asks of a target, who is the owner of `saving`. If it fails, this says how it went.
    pub(super) fn fails_save(
        &mut self,
        action: &Action<'a>,
        throw: SavingThrow,
        mut saving: Moment,
    ) -> Option<Moment> {
        let (target, rolled) = (saving.owner, self.decider.rolled_save(saving.owner));
        saving.ability = Some(throw.ability);
        if self.listens(target, Stage::Saving) {
            saving.conditions_at_stake = action.conditions();
            saving.damage_types =
                action.on_failure.damage.iter().flat_map(|own| own.types.first().copied()).collect();
        }
        for &(mode, circumstance) in &action.save_modes {
            let as_its_owner = saving.other.map(|owner| saving.seen_by(owner));
            match as_its_owner.and_then(|moment| self.applies(circumstance, &moment)) {
                Some(true) => saving.save_modes |= mode,
                Some(false) => {}
                None => self.skip(action, &Clause::SaveMode(mode, circumstance.cloned())),
            }
        }
        let save = match rolled {
            Some(_) => Save { success: rolled, ..self.open_save(Some(target), throw, action.name) },
            None => self.save(throw, action.name, &saving),
        };
        self.tell(|_| Event::Save(save));
        self.end_on(target, Occasion::Save);
        if save.success != Some(false) {
            return None;
        }
        saving.failed_by = save.roll.map(|roll| save.dc - roll.total);
        if rolled.is_some() || !self.listens(target, Stage::SaveFails) {
            return Some(saving);
        }
        let would_take_hold = |effect: &&Effect| {
            effect.circumstance.as_ref().is_none_or(|own| own.is_usually_so())
                && self.immunity(target, effect).is_none()
        };
        saving.has_an_effect_at_stake = action.on_failure.effects.iter().any(would_take_hold)
            || action
                .on_failure
                .riders
                .iter()
                .any(|rider| matches!(rider.kind, RiderKind::Dies | RiderKind::Drops))
            || action.responses.contains(Response::Counter);
        (!self.succeeds_anyway(&save, throw, &saving)).then_some(saving)
    }

    /// A save that no action asks for. It is left open if it is a player's to roll.
    pub(super) fn own_save(&mut self, id: Id, throw: SavingThrow, against: &'a str) -> Save<'a> {
        self.own_save_as(
            throw,
            against,
            &Moment { owner: id, ability: Some(throw.ability), ..Moment::default() },
        )
    }

    pub(super) fn own_save_as(&mut self, throw: SavingThrow, against: &'a str, saving: &Moment) -> Save<'a> {
        if !self.rolls_for(saving.owner) {
            return self.open_save(Some(saving.owner), throw, against);
        }
        self.save(throw, against, saving)
    }

    pub(super) fn open_save(&self, id: Option<Id>, throw: SavingThrow, against: &'a str) -> Save<'a> {
        let (target, ability) = (id.map(|id| self.name(id)), throw.ability.into());
        Save { target, against, ability, dc: throw.dc.fixed, roll: None, assumed: false, success: None }
    }

    #[inline]
    fn save(&mut self, throw: SavingThrow, against: &'a str, saving: &Moment) -> Save<'a> {
        let (id, ability) = (saving.owner, throw.ability);
        let open = self.open_save(Some(id), throw, against);
        if self.combatants[id].has(Consequence::FailsBodySaves)
            && matches!(ability, Ability::Strength | Ability::Dexterity)
        {
            return Save { success: Some(false), ..open };
        }
        let responses = self.responses(Stage::Saving, Response::Advantage | Response::Disadvantage, saving)
            | saving.save_modes;
        let combatant = &self.combatants[id];
        let is_modified = |are_helped| {
            let wanted = Modifier::Saves { ability, are_helped };
            combatant.status.has_rules_for_saves
                && combatant.effects.iter().any(|own| own.effect.modifiers.contains(&wanted))
        };
        let helped = responses.contains(Response::Advantage)
            || combatant.has(Consequence::SavesHelped)
            || is_modified(true);
        let hindered = responses.contains(Response::Disadvantage)
            || is_modified(false)
            || combatant.has(Consequence::SavesHindered)
            || (ability == Ability::Dexterity && combatant.has(Consequence::DexteritySavesHindered));
        let mode = RollMode::of(helped, hindered);
        let bonus = combatant.sheet.saves[ability as usize];
        let fixed = bonus.unwrap_or_default() - combatant.status.d20_penalty + self.score_change(id, ability);
        let modifier = fixed + self.roll_modifiers(id, Modified::Save, Some(ability), 1);
        let roll = D20::roll(mode, modifier, self.roller);
        Save {
            roll: Some(roll),
            assumed: bonus.is_none() || self[id].sheet.guesses.saves[ability as usize],
            success: Some(roll.total >= open.dc),
            ..open
        }
    }

    /// What a change to the ability score itself does to its modifier.
    pub(super) fn score_change(&self, id: Id, ability: Ability) -> i32 {
        let combatant = &self.combatants[id];
        if !combatant.status.bonuses.contains(ability.into()) {
            return 0;
        }
        let score = combatant.sheet.scores[ability as usize].unwrap_or(10);
        Ability::modifier(score + combatant.bonus(ability.into())) - Ability::modifier(score)
    }

    /// Whether a feature such as Legendary Resistance or Indomitable turns a failed save around.
    pub(super) fn succeeds_anyway(&mut self, failed: &Save<'a>, throw: SavingThrow, saving: &Moment) -> bool {
        let id = saving.owner;
        for action in self.waiting(id, Stage::SaveFails) {
            if action.responses.contains(Response::Succeed) && self.fires(action, saving) {
                self.pay_and_tell(id, action, false);
                self.tell(|all| Event::LegendaryResistance {
                    target: all[id].name,
                    by: action.name,
                    left: action.uses.map_or(0, |uses| all[id].left_of(uses)),
                });
                return true;
            } else if self.tries_again(action, failed, throw, saving) {
                return true;
            }
        }
        false
    }

    /// Plays a feature that rolls a failed save again or adds to it, and returns whether that made it.
    fn tries_again(
        &mut self,
        action: &Action<'a>,
        failed: &Save<'a>,
        throw: SavingThrow,
        saving: &Moment,
    ) -> bool {
        let (id, rerolls) = (saving.owner, action.responses.contains(Response::Reroll));
        let could_help = |roll: D20| {
            rerolls || action.add.is_some_and(|dice| i64::from(failed.dc - roll.total) <= dice.max())
        };
        if !failed.roll.is_some_and(could_help) || !self.fires(action, saving) {
            return false;
        }
        self.tell(|all| Event::Cast { actor: all[id].name, action: action.name });
        self.pay(id, action);
        let mut save = if rerolls { self.save(throw, failed.against, saving) } else { *failed };
        let added = action.add.map_or(0, |dice| self.roll(id, dice, 1, action.name));
        save.roll =
            save.roll.map(|roll| D20 { modifier: roll.modifier + added, total: roll.total + added, ..roll });
        save.success = save.roll.map(|roll| roll.total >= save.dc);
        self.tell(|_| Event::Save(save));
        save.success == Some(true)
    }
}
