//! What Foundry rolls for an item: its attack, its damage and the DC of its save.

use serde_json::Value;

use super::formula::Actor;
use super::stale::Damage;
use crate::dice::Plain;
use crate::import::formats::ordered::PLACE;
use crate::import::formats::value::{items, pairs, text, whole};
use crate::import::prose::pattern;
use crate::text::joined;

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub actor: Actor<'a>,
    pub is_weapon: bool,
    pub system: &'a Value,
}

impl<'a> Item<'a> {
    pub fn activities(self, kind: &str) -> impl Iterator<Item = &'a Value> {
        self.all_activities().filter(move |one| one["type"] == kind)
    }

    pub fn all_activities(self) -> impl Iterator<Item = &'a Value> {
        let mut all: Vec<_> = pairs(&self.system["activities"]).map(|(_, one)| one).collect();
        all.sort_by_key(|one| whole(&one[PLACE]));
        all.into_iter()
    }

    pub fn activity(self, kind: &str) -> Option<&'a Value> {
        self.activities(kind).next()
    }

    pub fn has_property(self, name: &str) -> bool {
        items(&self.system["properties"]).iter().any(|property| property == name)
    }

    pub fn dc(self, activity: &Value) -> Option<i32> {
        let dc = &activity["save"]["dc"];
        match text(&dc["calculation"]).as_str() {
            "" | "flat" => self.actor.number(&dc["formula"]).filter(|&dc| dc > 0),
            ability => Some(8 + self.actor.proficiency() + self.actor.modifier(ability)),
        }
    }

    fn is_ranged(self, activity: &Value) -> bool {
        match activity["attack"]["type"]["value"].as_str() {
            Some("ranged") => true,
            Some("melee") => false,
            _ => text(&self.system["type"]["value"]).ends_with('R'),
        }
    }

    fn modifier(self, activity: &Value) -> i32 {
        let of = |ability: &str| self.actor.modifier(ability);
        match text(&activity["attack"]["ability"]).as_str() {
            "" if activity["attack"]["type"]["classification"] == "spell" => of("spellcasting"),
            "" if self.has_property("fin") || self.system["type"]["value"] == "natural" => {
                of("str").max(of("dex"))
            }
            "" if self.is_ranged(activity) => of("dex"),
            "" => of("str"),
            ability => of(ability),
        }
    }

    fn magic(self) -> i32 {
        whole(&self.system["magicalBonus"]).unwrap_or(0)
    }

    pub fn heading(self, activity: &Value) -> Option<String> {
        let mut bonus = self.actor.number(&activity["attack"]["bonus"])?;
        if activity["attack"]["flat"] != true {
            let proficiency =
                if whole(&self.system["proficient"]) == Some(0) { 0 } else { self.actor.proficiency() };
            bonus += self.modifier(activity) + proficiency + self.magic();
        }
        let range = if self.is_weapon && activity["range"]["override"] != true {
            &self.system["range"]
        } else {
            &activity["range"]
        };
        let (normal, long) = (whole(&range["value"]), whole(&range["long"]).filter(|&long| long > 0));
        let unit = range["units"].as_str().filter(|unit| *unit == "m").unwrap_or("ft");
        let far = normal.map(|normal| {
            format!("range {normal}{} {unit}", long.map(|long| format!("/{long}")).unwrap_or_default())
        });
        let reach = |feet: Option<i32>| {
            format!(
                "reach {} {unit}",
                whole(&range["reach"]).or(feet).unwrap_or(if self.has_property("rch") { 10 } else { 5 })
            )
        };
        Some(match far {
            far if self.is_ranged(activity) => {
                format!("Ranged Attack Roll: {bonus:+}, {}", far.unwrap_or_default())
            }
            Some(far)
                if self.has_property("thr")
                    || whole(&range["reach"]).is_some_and(|feet| feet > 0 && Some(feet) < normal) =>
            {
                format!("Melee or Ranged Attack Roll: {bonus:+}, {} or {far}", reach(None))
            }
            _ => format!("Melee Attack Roll: {bonus:+}, {}", reach(normal)),
        })
    }

    /// Nothing if a formula is not understood.
    pub fn damage(self, activity: &Value) -> Option<Vec<Damage>> {
        self.damage_from(&self.system["damage"]["base"], activity)
    }

    /// What a versatile weapon leaves blank is as for one hand, but with the next larger die.
    pub fn two_handed_damage(self, activity: &Value) -> Option<Vec<Damage>> {
        let (mut base, own) = (self.system["damage"]["base"].clone(), &self.system["damage"]["versatile"]);
        let larger = whole(&base["denomination"]).map(|sides| (sides + 2).min(12));
        base.as_object_mut()?.insert("denomination".to_owned(), larger.into());
        for (key, value) in pairs(own).filter(|(_, value)| !["", "0"].contains(&text(value).as_str())) {
            base[key] = value.clone();
        }
        self.damage_from(&base, activity)
    }

    fn damage_from(self, base: &Value, activity: &Value) -> Option<Vec<Damage>> {
        let modifier = (activity["type"] == "attack").then(|| self.modifier(activity));
        let has_base = self.is_weapon && modifier.is_some() && activity["damage"]["includeBase"] != false;
        let base = Some(base).filter(|base| has_base && !formula(base).is_empty());
        let base = base.map(|base| {
            // A weapon adds its modifier to dice, unless the formula already does.
            let own = text(if base["custom"]["enabled"] == true {
                &base["custom"]["formula"]
            } else {
                &base["bonus"]
            });
            let is_rolled = if base["custom"]["enabled"] == true {
                pattern!(r"\dd\d").is_match(&own)
            } else {
                whole(&base["denomination"]).is_some_and(|sides| sides > 0)
            };
            let added = if is_rolled && !own.contains("@mod") { modifier.unwrap_or(0) } else { 0 };
            (base, self.magic() + added)
        });
        let parts = base.into_iter().chain(items(&activity["damage"]["parts"]).iter().map(|part| (part, 0)));
        parts
            .map(|(part, extra)| {
                let kind = joined(items(&part["types"]).iter().map(text), " or ");
                Some(Damage { dice: self.roll(part, modifier, extra)?, kind })
            })
            .collect()
    }

    pub fn roll(self, part: &Value, modifier: Option<i32>, extra: i32) -> Option<Plain> {
        let formula = Some(formula(part)).filter(|formula| !formula.is_empty())?;
        self.actor.dice(&format!("{formula}{extra:+}"), modifier)
    }
}

pub fn formula(part: &Value) -> String {
    match (whole(&part["number"]), whole(&part["denomination"])) {
        _ if !part.is_object() => text(part),
        _ if part["custom"]["enabled"] == true => text(&part["custom"]["formula"]),
        (Some(count @ 1..), Some(sides @ 1..)) => {
            format!("{count}d{sides}+{}", text(&part["bonus"])).trim_end_matches('+').to_owned()
        }
        _ => text(&part["bonus"]),
    }
}
