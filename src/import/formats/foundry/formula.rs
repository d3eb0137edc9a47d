//! Works out Foundry's formulas, such as `@prof * 2`. One that is not understood gives nothing.

use regex::Captures;
use serde_json::Value;

use crate::dice::Plain;
use crate::import::formats::value::{text, whole};
use crate::import::prose::pattern;
use crate::rules::{Ability, Cr};

/// Of brackets within brackets.
const DEEPEST: usize = 32;
/// Stands for the sign of a worked-out bracket, since a `-` starts a new term.
const MINUS: &str = "~";

#[derive(Clone, Copy)]
pub struct Actor<'a>(pub &'a Value);

impl Actor<'_> {
    pub fn cr(self) -> Option<Cr> {
        text(&self.0["system"]["details"]["cr"]).parse().ok()
    }

    pub fn proficiency(self) -> i32 {
        self.known_proficiency().unwrap_or(2)
    }

    /// Nothing if an effect has changed it in a way that is not understood.
    pub fn known_proficiency(self) -> Option<i32> {
        if self.0["type"] == "character" {
            return whole(&self.0["system"]["attributes"]["prof"]);
        }
        Some(self.cr().map_or(2, Cr::proficiency_bonus))
    }

    pub fn modifier(self, ability: &str) -> i32 {
        self.known_modifier(ability).unwrap_or(0)
    }

    /// Nothing if the score is no number. Foundry takes a missing one as 10.
    pub fn known_modifier(self, ability: &str) -> Option<i32> {
        let system = &self.0["system"];
        let ability = if ability == "spellcasting" {
            text(&system["attributes"]["spellcasting"])
        } else {
            ability.to_owned()
        };
        let score = &system["abilities"][ability]["value"];
        if score.is_null() { Some(0) } else { whole(score).map(Ability::modifier) }
    }

    pub fn skill(self, key: &str) -> Option<i32> {
        let skill = &self.0["system"]["skills"][key];
        Some(self.modifier(skill["ability"].as_str()?) + whole(&skill["value"])? * self.proficiency())
    }

    /// An empty formula is 0.
    pub fn number(self, formula: &Value) -> Option<i32> {
        self.flat(&text(formula), None)
    }

    fn flat(self, formula: &str, modifier: Option<i32>) -> Option<i32> {
        self.dice(formula, modifier).filter(|dice| dice.count == 0).map(|dice| dice.bonus)
    }

    /// A sum with at most one kind of die. `modifier` is what `@mod` stands for.
    pub fn dice(self, formula: &str, modifier: Option<i32>) -> Option<Plain> {
        let mut sum = Plain::flat(0);
        let formula = self.without_brackets(formula, modifier)?;
        // A hyphen in a name, as in `@scale.rogue.sneak-attack`, is no sign.
        let formula = pattern!(r"@[\w.]+(-[a-z][\w.]*)+")
            .replace_all(&formula, |name: &Captures| name[0].replace('-', "_"));
        for term in formula.replace('-', "+-1*").split('+').filter(|term| !term.is_empty()) {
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

    /// Puts the value of each bracket in its place, from the inside out.
    fn without_brackets(self, formula: &str, modifier: Option<i32>) -> Option<String> {
        let mut formula = formula.replace(' ', "");
        for _ in 0..DEEPEST {
            if !formula.contains('(') {
                return Some(formula);
            }
            let worked_out = |found: &Captures| match self.call(&found[1], &found[2], modifier) {
                Some(value) => value.to_string().replace('-', MINUS),
                None => "?".to_owned(),
            };
            formula = pattern!(r"([\w@.]*)\(([^()]*)\)").replace_all(&formula, worked_out).into_owned();
        }
        None
    }

    fn call(self, function: &str, arguments: &str, modifier: Option<i32>) -> Option<i32> {
        let each = || arguments.split(',').map(|one| self.flat(one, modifier)).collect::<Option<Vec<_>>>();
        match function {
            "" => self.flat(arguments, modifier),
            "min" => each()?.into_iter().min(),
            "max" => each()?.into_iter().max(),
            "floor" | "ceil" if !arguments.contains(['+', '-']) => {
                let (above, below) = arguments.split_once('/')?;
                let (above, below) = (self.flat(above, modifier)?, below.parse::<i32>().ok()?);
                let down = above.checked_div_euclid(below)?;
                Some(if function == "ceil" && down * below != above { down + 1 } else { down })
            }
            _ => None,
        }
    }

    fn factor(self, factor: &str, modifier: Option<i32>) -> Option<i32> {
        match factor.split('.').collect::<Vec<_>>()[..] {
            ["@mod"] => modifier,
            ["@prof"] | ["@attributes", "prof"] => self.known_proficiency(),
            ["@abilities", name, "mod"] => self.known_modifier(name),
            ["@details", "level"] => whole(&self.0["system"]["details"]["level"]),
            ["@classes", name, "levels"] => whole(&self.0["system"]["classes"][name]["levels"]),
            ["@scale", owner, name] | ["@scale", owner, name, "value"] => {
                whole(&self.0["system"]["scale"][owner][name])
            }
            ["@abilities", name, "dc"] => Some(8 + self.proficiency() + self.modifier(name)),
            ["@attributes", "spell", "dc"] => Some(8 + self.proficiency() + self.modifier("spellcasting")),
            ["@attributes", "spell", "attack"] => Some(self.proficiency() + self.modifier("spellcasting")),
            ["@skills", key, "passive"] => Some(10 + self.skill(key)?),
            _ => factor.replace(MINUS, "-").parse().ok(),
        }
    }
}
