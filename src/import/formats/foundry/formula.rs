//! Works out Foundry's formulas, such as `@prof * 2`. One that is not understood gives nothing.

use serde_json::Value;

use crate::dice::Plain;
use crate::import::formats::value::{text, whole};
use crate::rules::{Ability, Cr};

#[derive(Clone, Copy)]
pub struct Actor<'a>(pub &'a Value);

impl Actor<'_> {
    pub fn cr(self) -> Option<Cr> {
        text(&self.0["system"]["details"]["cr"]).parse().ok()
    }

    pub fn proficiency(self) -> i32 {
        self.cr().map_or(2, Cr::proficiency_bonus)
    }

    pub fn modifier(self, ability: &str) -> i32 {
        let system = &self.0["system"];
        let ability = if ability == "spellcasting" {
            text(&system["attributes"]["spellcasting"])
        } else {
            ability.to_owned()
        };
        whole(&system["abilities"][ability]["value"]).map_or(0, Ability::modifier)
    }

    pub fn skill(self, key: &str) -> Option<i32> {
        let skill = &self.0["system"]["skills"][key];
        Some(self.modifier(skill["ability"].as_str()?) + whole(&skill["value"])? * self.proficiency())
    }

    /// An empty formula is 0.
    pub fn number(self, formula: &Value) -> Option<i32> {
        self.dice(&text(formula), None).filter(|dice| dice.count == 0).map(|dice| dice.bonus)
    }

    /// A sum with at most one kind of die. `modifier` is what `@mod` stands for.
    pub fn dice(self, formula: &str, modifier: Option<i32>) -> Option<Plain> {
        let mut sum = Plain::flat(0);
        for term in formula.replace(' ', "").replace('-', "+-1*").split('+').filter(|term| !term.is_empty()) {
            match term.parse::<Plain>() {
                Ok(dice) if dice.count > 0 && sum.count == 0 => sum = Plain { bonus: sum.bonus, ..dice },
                _ => {
                    let product = term.split('*').try_fold(1_i32, |product, factor| {
                        product.checked_mul(self.factor(factor, modifier)?)
                    })?;
                    sum.bonus =
                        sum.bonus.checked_add(product).filter(|bonus| (-9999..=9999).contains(bonus))?;
                }
            }
        }
        Some(sum)
    }

    fn factor(self, factor: &str, modifier: Option<i32>) -> Option<i32> {
        match factor.split('.').collect::<Vec<_>>()[..] {
            ["@mod"] => modifier,
            ["@prof"] | ["@attributes", "prof"] => Some(self.proficiency()),
            ["@abilities", name, "mod"] => Some(self.modifier(name)),
            ["@abilities", name, "dc"] => Some(8 + self.proficiency() + self.modifier(name)),
            ["@attributes", "spell", "dc"] => Some(8 + self.proficiency() + self.modifier("spellcasting")),
            ["@attributes", "spell", "attack"] => Some(self.proficiency() + self.modifier("spellcasting")),
            ["@skills", key, "passive"] => Some(10 + self.skill(key)?),
            _ => factor.parse().ok(),
        }
    }
}
