//! What every figure of a character is worked out from.

use std::collections::HashMap;

use serde_json::Value;

use super::modifiers::{self, Modifier};
use super::scores;
use crate::import::formats::value::{items, text, total, whole};
use crate::import::prose::ABILITIES;
use crate::import::sheet::Figure;
use crate::rules::{Ability, Level};

pub const DEXTERITY: usize = 1;
pub const CONSTITUTION: usize = 2;

/// D&D Beyond's numbers for what a player can type over the sheet.
#[derive(Clone, Copy)]
pub enum Custom {
    Ac = 1,
    MagicAcBonus = 2,
    OtherAcBonus = 3,
    ArmorAndDexterity = 4,
    DamageBonus = 10,
    AttackBonus = 12,
    Attack = 13,
    OffHand = 18,
    Save = 38,
    OtherSaveBonus = 39,
    MagicSaveBonus = 40,
    SaveProficiency = 41,
}

pub struct Character<'a> {
    pub data: &'a Value,
    pub level: i32,
    pub proficiency: i32,
    pub modifiers: Vec<Modifier<'a>>,
    pub scores: [Figure; 6],
    attuned_items: i32,
    /// By their kind, and the number of their ability or item.
    custom: HashMap<(i32, String), &'a Value>,
}

impl<'a> Character<'a> {
    pub fn new(data: &'a Value, level: Level) -> Self {
        let modifiers = modifiers::in_force(data, level.get().into());
        let mastery =
            modifiers.iter().filter(|one| one.is("bonus", "proficiency-bonus")).filter_map(Modifier::fixed);
        let custom = items(&data["characterValues"]).iter().filter(|one| !text(&one["value"]).is_empty());
        Self {
            data,
            level: level.get().into(),
            proficiency: level.proficiency_bonus() + total(mastery),
            scores: std::array::from_fn(|ability| scores::score(data, &modifiers, ability)),
            modifiers,
            attuned_items: total(
                items(&data["inventory"]).iter().map(|item| (item["isAttuned"] == true).into()),
            ),
            custom: custom
                .filter_map(|one| Some(((whole(&one["typeId"])?, text(&one["valueId"])), &one["value"])))
                .collect(),
        }
    }

    pub fn modifier(&self, ability: usize) -> Figure {
        match self.scores[ability] {
            Ok(score) => Ok(Ability::modifier(score)),
            Err(_) => Err(format!("it needs the score of {}.", ABILITIES[ability])),
        }
    }

    /// The modifier of the ability that D&D Beyond gives this number, if it is one.
    pub fn numbered_modifier(&self, number: &Value) -> Option<Figure> {
        (0..6).find(|ability| text(number) == (ability + 1).to_string()).map(|ability| self.modifier(ability))
    }

    pub fn having(&self, kind: &str, subject: &str) -> Vec<&Modifier<'a>> {
        self.modifiers.iter().filter(|one| one.is(kind, subject)).collect()
    }

    pub fn has(&self, kind: &str, subject: &str) -> bool {
        !self.having(kind, subject).is_empty()
    }

    pub fn amount(&self, modifier: &Modifier) -> Figure {
        let mut parts = Vec::from_iter(modifier.fixed());
        if let Some(ability) = self.numbered_modifier(&modifier.data["statId"]) {
            // A paladin's aura gives at least 1, and no other bonus is a penalty.
            parts.push(ability?.max((modifier.subject() == "saving-throws").into()));
        }
        for kind in items(&modifier.data["bonusTypes"]) {
            parts.push(match whole(kind) {
                Some(1) => self.proficiency,
                Some(2) => self.attuned_items,
                _ => return Err(modifier.described()),
            });
        }
        if parts.is_empty() || whole(&modifier.data["dice"]["diceCount"]) > Some(0) {
            return Err(modifier.described());
        }
        Ok(total(parts))
    }

    pub fn sum(&self, modifiers: Vec<&Modifier>) -> Figure {
        modifiers.into_iter().map(|one| self.amount(one)).collect::<Result<Vec<_>, _>>().map(total)
    }

    pub fn bonus(&self, subject: &str) -> Figure {
        self.sum(self.having("bonus", subject))
    }

    /// `of` is the number of an ability or an item, or empty.
    pub fn custom(&self, kind: Custom, of: &str) -> Option<&'a Value> {
        self.custom.get(&(kind as i32, of.to_owned())).copied()
    }

    pub fn custom_number(&self, kind: Custom, of: &str) -> Result<Option<i32>, String> {
        self.custom(kind, of).map(|value| whole(value).ok_or_else(|| text(value))).transpose()
    }
}
