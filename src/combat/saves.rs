//! Saving throws.

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use super::event::{D20, Event, Save};
use super::sheet::Action;
use crate::content::{Effect, Modified, Response, SavingThrow, Stage};
use crate::rules::{Ability, Consequence, RollMode};

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// The save that an action asks of a target, who is the owner of `saving`.
    pub(super) fn fails_save(&mut self, action: &Action<'a>, throw: SavingThrow, saving: Moment) -> bool {
        let (target, rolled) = (saving.owner, self.decider.rolled_save(saving.owner));
        let save = match rolled {
            Some(_) => Save { success: rolled, ..self.open_save(Some(target), throw, action.name) },
            None => self.save(throw, action.name, &saving),
        };
        self.tell(|_| Event::Save(save));
        if save.success != Some(false) {
            return false;
        }
        if rolled.is_some() || !self.listens(target, Stage::SaveFails) {
            return true;
        }
        let would_take_hold =
            |effect: &&Effect| effect.circumstance.is_none() && self.immunity(target, effect).is_none();
        let has_an_effect_at_stake = action.on_failure.effects.iter().any(would_take_hold);
        !self.succeeds_anyway(&Moment { has_an_effect_at_stake, ..saving })
    }

    /// A save that no action asks for. It is left open if it is a player's to roll.
    pub(super) fn own_save(&mut self, id: Id, throw: SavingThrow, against: &'a str) -> Save<'a> {
        if !self.rolls_for(id) {
            return self.open_save(Some(id), throw, against);
        }
        self.save(throw, against, &Moment { owner: id, ability: Some(throw.ability), ..Moment::default() })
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
        let responses = self.responses(Stage::Saving, Response::Advantage | Response::Disadvantage, saving);
        let combatant = &self.combatants[id];
        let hindered = responses.contains(Response::Disadvantage)
            || combatant.has(Consequence::SavesHindered)
            || (ability == Ability::Dexterity && combatant.has(Consequence::DexteritySavesHindered));
        let mode = RollMode::of(responses.contains(Response::Advantage), hindered);
        let bonus = combatant.sheet.saves[ability as usize];
        let fixed = bonus.unwrap_or_default() - combatant.status.d20_penalty + self.score_change(id, ability);
        let modifier = fixed + self.roll_modifiers(id, Modified::Save, Some(ability), 1);
        let roll = D20::roll(mode, modifier, self.roller);
        Save { roll: Some(roll), assumed: bonus.is_none(), success: Some(roll.total >= open.dc), ..open }
    }

    /// What a change to the ability score itself does to its modifier.
    pub(super) fn score_change(&self, id: Id, ability: Ability) -> i32 {
        let combatant = &self.combatants[id];
        if !combatant.status.is_modified {
            return 0;
        }
        let score = combatant.sheet.scores[ability as usize].unwrap_or(10);
        Ability::modifier(score + combatant.bonus(ability.into())) - Ability::modifier(score)
    }

    /// Whether a feature such as Legendary Resistance turns a failed save around.
    pub(super) fn succeeds_anyway(&mut self, saving: &Moment) -> bool {
        let id = saving.owner;
        let helps =
            |action: &&Action<'a>| action.responses.contains(Response::Succeed) && self.fires(action, saving);
        let Some(action) = self.waiting(id, Stage::SaveFails).map(|(_, action)| action).find(helps) else {
            return false;
        };
        self.pay_and_tell(id, action, false);
        self.tell(|all| Event::LegendaryResistance {
            target: all[id].name,
            by: action.name,
            left: action.uses.map_or(0, |uses| all[id].left_of(uses)),
        });
        true
    }
}
