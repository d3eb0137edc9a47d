//! How a character casts each of their spells.

use std::collections::HashSet;

use serde_json::Value;

use crate::import::formats::foundry::formula::Actor;
use crate::import::formats::foundry::gear;
use crate::import::formats::value::{first, items, text, whole};
use crate::import::sheet::{Casting, SheetLists};
use crate::rules::Level;

/// These have more spells on their sheets than they can cast on one day.
const PREPARING: [&str; 5] = ["artificer", "cleric", "druid", "paladin", "wizard"];

pub fn add(lists: &mut SheetLists, actor: Actor, classes: &[(String, Level)]) {
    let all = items(&actor.0["items"]);
    let prepares = classes.iter().any(|(class, _)| PREPARING.contains(&class.as_str()));
    let scrolls: HashSet<String> = all
        .iter()
        .filter(|item| gear::kind(&item["system"]) == "scroll")
        .map(|item| text(&item["_id"]))
        .collect();
    for spell in all.iter().filter(|item| item["type"] == "spell") {
        let (name, system) = (text(&spell["name"]), &spell["system"]);
        // Foundry keeps a copy of each spell that an item can cast, marked `.Item.ID.Activity.ID`.
        if let Some(caster) = text(&spell["flags"]["dnd5e"]["cachedFor"]).split('.').nth(2) {
            if !scrolls.contains(caster) {
                lists.spells.push((Casting::Granted, name));
            }
            continue;
        }
        let is_prepared = system["preparation"]["prepared"] == true || whole(&system["prepared"]) > Some(0);
        let daily = daily_uses(actor, &system["uses"]).map(Casting::Daily);
        let has_uses = !matches!(text(&system["uses"]["max"]).as_str(), "" | "0");
        let casting = match first([&system["method"], &system["preparation"]["mode"]]).as_str() {
            _ if whole(&system["level"]) == Some(0) => Casting::Prepared,
            "atwill" if !has_uses => Casting::AtWill,
            "atwill" | "innate" => daily.unwrap_or(Casting::Granted),
            "ritual" => Casting::Unprepared,
            "always" | "pact" => Casting::Prepared,
            _ if is_prepared || !prepares => Casting::Prepared,
            _ => Casting::Unprepared,
        };
        // A feat's spell has a free casting beside those from slots.
        if casting == Casting::Prepared && has_uses {
            lists.spells.push((daily.unwrap_or(Casting::Granted), name.clone()));
        }
        lists.spells.push((casting, name));
    }
}

fn daily_uses(actor: Actor, uses: &Value) -> Option<i32> {
    let period = first([&uses["recovery"][0]["period"], &uses["per"]]);
    let is_daily = ["lr", "day", "dawn", "dusk"].contains(&period.as_str());
    actor.number(&uses["max"]).filter(|&most| is_daily && most > 0)
}
