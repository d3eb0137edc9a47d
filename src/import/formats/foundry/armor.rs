//! An actor's Armor Class, as its sheet shows it.

use serde_json::Value;

use super::formula::Actor;
use super::gear::{self, ARMOR};
use crate::import::formats::value::{items, text, whole};

/// Nothing if a part of it is not understood.
pub fn class(actor: Actor) -> Option<i32> {
    let ac = &actor.0["system"]["attributes"]["ac"];
    if !ac["override"].is_null() {
        return whole(&ac["override"]);
    }
    if ac["calc"] == "flat" {
        return whole(&ac["flat"]);
    }
    let outfit = Outfit { actor, ac, armor: worn(actor, &ARMOR), shield: worn(actor, &["shield"]) };
    let base = if ac["calcs"].is_array() { outfit.best()? } else { outfit.base(ac["calc"].as_str()?)? };
    let shield = outfit.shield.map_or(Some(0), |shield| outfit.worth(shield))?;
    Some((base + shield + actor.number(&ac["bonus"])?).max(actor.number(&ac["min"])?))
}

/// Of several, Foundry counts the first.
fn worn<'a>(actor: Actor<'a>, kinds: &[&str]) -> Option<&'a Value> {
    let equipment = items(&actor.0["items"]).iter().filter(|item| item["type"] == "equipment");
    equipment
        .map(|item| &item["system"])
        .find(|item| item["equipped"] == true && kinds.contains(&gear::kind(item).as_str()))
}

struct Outfit<'a> {
    actor: Actor<'a>,
    ac: &'a Value,
    armor: Option<&'a Value>,
    shield: Option<&'a Value>,
}

impl Outfit<'_> {
    /// Without the shield and the bonuses.
    fn base(&self, calculation: &str) -> Option<i32> {
        let modifier = |ability| self.actor.known_modifier(ability);
        Some(match calculation {
            "natural" => whole(&self.ac["flat"])?,
            "default" | "armored" | "unarmored" => self.armor_alone()? + self.dexterity()?,
            "mage" | "draconic" => 13 + modifier("dex")?,
            "unarmoredMonk" => 10 + modifier("dex")? + modifier("wis")?,
            "unarmoredBarb" => 10 + modifier("dex")? + modifier("con")?,
            "unarmoredBard" => 10 + modifier("dex")? + modifier("cha")?,
            "custom" => self.formula(&self.ac["formula"])?,
            _ => return None,
        })
    }

    /// From version 6, an actor has several calculations, and gets the best that suits what it wears.
    fn best(&self) -> Option<i32> {
        let (is_armored, is_shielded) = (self.armor.is_some(), self.shield.is_some());
        let mut all = Vec::new();
        for calculation in items(&self.ac["calcs"]).iter().chain(items(&self.ac["calc"])).map(text) {
            let suits = match calculation.as_str() {
                "" => false,
                "mage" | "draconic" | "unarmoredBarb" => !is_armored,
                "unarmoredMonk" | "unarmoredBard" => !is_armored && !is_shielded,
                _ => true,
            };
            if suits {
                all.push(self.base(&calculation)?);
            }
        }
        for own in items(&self.ac["formulas"]) {
            if own["armored"] != !is_armored && own["shielded"] != !is_shielded {
                all.push(self.formula(&own["formula"])?);
            }
        }
        all.into_iter().max()
    }

    fn formula(&self, formula: &Value) -> Option<i32> {
        let mut formula = Some(text(formula)).filter(|formula| !formula.is_empty())?;
        for (name, figure) in
            [("armor", self.armor_alone()), ("base", self.armor_alone()), ("dex", self.dexterity())]
        {
            if let Some(figure) = figure {
                formula = formula.replace(&format!("@attributes.ac.{name}"), &format!("({figure})"));
            }
        }
        self.actor.number(&formula.into())
    }

    fn armor_alone(&self) -> Option<i32> {
        self.armor.map_or(Some(10), |armor| self.worth(armor))
    }

    /// As much of it as the armor allows.
    fn dexterity(&self) -> Option<i32> {
        if self.armor.is_some_and(|armor| gear::kind(armor) == "heavy") {
            return Some(0);
        }
        let modifier = self.actor.known_modifier("dex")?;
        match self.armor.map(|armor| &armor["armor"]["dex"]) {
            Some(most) if !text(most).is_empty() => Some(modifier.min(whole(most)?)),
            _ => Some(modifier),
        }
    }

    fn worth(&self, item: &Value) -> Option<i32> {
        Some(whole(&item["armor"]["value"])? + gear::bonus(self.actor, item)?)
    }
}
