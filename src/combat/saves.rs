//! Saving throws, and initiative, which effects change in the same ways.

use super::event::Save;
use super::sheet::Knack;
use super::{Battle, Event, Id, Log};
use crate::rules::{Ability, Consequence, Edge};
use crate::syntax::{Modified, SavingThrow};

impl<'a, L: Log> Battle<'a, L> {
    /// One that is left open if it is a player's to roll.
    pub(super) fn own_save(&mut self, id: Id, throw: SavingThrow, against: &'a str) -> Save<'a> {
        if self.rolls_itself(id) {
            self.save(id, throw, against, false)
        } else {
            self.open_save(Some(id), throw, against)
        }
    }

    pub(super) fn open_save(&self, id: Option<Id>, throw: SavingThrow, against: &'a str) -> Save<'a> {
        let target = id.map(|id| self.name(id));
        Save {
            target,
            against,
            ability: throw.ability.into(),
            dc: throw.dc,
            roll: None,
            assumed: false,
            success: None,
        }
    }

    #[inline]
    pub(super) fn save(&mut self, id: Id, throw: SavingThrow, against: &'a str, is_magic: bool) -> Save<'a> {
        let (open, ability, fighter) =
            (self.open_save(Some(id), throw, against), throw.ability, &self.fighters[id]);
        if fighter.has(Consequence::FailsBodySaves)
            && matches!(ability, Ability::Strength | Ability::Dexterity)
        {
            return Save { success: Some(false), ..open };
        }
        let (edge, bonus) = self.save_odds(id, ability, is_magic);
        let modifier =
            bonus.unwrap_or_default() - fighter.status.d20_penalty + self.score_change(id, ability);
        let modifier = modifier + self.roll_modifiers(id, Modified::Save, Some(ability), 1);
        let roll = self.d20(edge, modifier);
        Save { roll: Some(roll), assumed: bonus.is_none(), success: Some(roll.total >= throw.dc), ..open }
    }

    fn save_odds(&self, id: Id, ability: Ability, is_magic: bool) -> (Edge, Option<i32>) {
        let fighter = &self.fighters[id];
        let hindered = fighter.has(Consequence::SavesHindered)
            || (ability == Ability::Dexterity && fighter.has(Consequence::DexteritySavesHindered));
        (
            Edge::of(is_magic && fighter.sheet.knacks.contains(Knack::MagicResistance), hindered),
            fighter.sheet.saves[ability as usize],
        )
    }

    /// What effects and conditions add to a roll for initiative, which is a Dexterity check.
    pub fn initiative_sway(&mut self, id: Id) -> (Edge, i32) {
        let fighter = &self.fighters[id];
        let hindered =
            fighter.has(Consequence::InitiativeHindered) || fighter.has(Consequence::ChecksHindered);
        let edge = Edge::of(fighter.has(Consequence::InitiativeHelped), hindered);
        let fixed = self.score_change(id, Ability::Dexterity) - fighter.status.d20_penalty;
        (edge, fixed + self.roll_modifiers(id, Modified::Init, None, 1))
    }

    /// What a change to the ability score itself does to its modifier.
    fn score_change(&self, id: Id, ability: Ability) -> i32 {
        let fighter = &self.fighters[id];
        if !fighter.status.is_modified {
            return 0;
        }
        let score = fighter.sheet.scores[ability as usize].unwrap_or(10);
        Ability::modifier(score + fighter.bonus(ability.into())) - Ability::modifier(score)
    }

    /// Spends a use of Legendary Resistance, if there is one. It is kept for saves that stop an effect.
    pub(super) fn resists(&mut self, id: Id) -> bool {
        let fighter = &mut self.fighters[id];
        let Some(uses) = fighter.sheet.legendary_resistance.filter(|&uses| fighter.left_of(uses) > 0) else {
            return false;
        };
        fighter.spent[uses] += 1;
        self.tell(|fighters| Event::LegendaryResistance {
            target: fighters[id].name,
            left: fighters[id].left_of(uses),
        });
        true
    }
}
