//! Before version 4 of the dnd5e system, an item held its attack or its save itself, and had no activities.

use serde_json::{Value, json};

use super::formula::Actor;
use crate::import::formats::value::{first, items, pairs, text, whole};
use crate::import::prose::pattern;

/// An old item's `system` as it would be stored today.
pub fn upgraded(actor: Actor, old: &Value) -> Option<Value> {
    let action = text(&old["actionType"]);
    if !old.is_object() || action.is_empty() || pairs(&old["activities"]).next().is_some() {
        return None;
    }
    let mut new = old.clone();
    if old["properties"].is_object() {
        let set = pairs(&old["properties"]).filter(|(_, is_set)| **is_set == true);
        new["properties"] = set.map(|(name, _)| name.as_str()).collect();
    }
    if old["proficient"] == false {
        new["proficient"] = 0.into();
    }
    let is_finesse = items(&new["properties"]).iter().any(|property| property == "fin");
    let own = text(&old["ability"]);
    let ability = match action.as_str() {
        _ if !own.is_empty() => &own,
        "msak" | "rsak" => "spellcasting",
        _ if is_finesse && actor.modifier("dex") > actor.modifier("str") => "dex",
        "rwak" if !is_finesse => "dex",
        _ => "str",
    };
    let is_attack = matches!(action.as_str(), "mwak" | "rwak" | "msak" | "rsak");
    let magic = if is_attack { whole(&old["magicalBonus"]).unwrap_or(0) } else { 0 };
    let part = |(index, part): (usize, &Value)| {
        // `1d6[fire]` only labels the roll.
        let formula = pattern!(r"\[[^\]]*\]").replace_all(&text(&part[0]), "").into_owned();
        let formula = formula.replace("@mod", &format!("@abilities.{ability}.mod"));
        let formula = if index == 0 && magic != 0 { format!("{formula}{magic:+}") } else { formula };
        json!({"custom": {"enabled": true, "formula": formula}, "types": [part[1]]})
    };
    let parts: Vec<_> = items(&old["damage"]["parts"]).iter().enumerate().map(part).collect();
    let activity = |kind: &str, parts: &[Value]| {
        json!({
            "type": kind, "activation": old["activation"], "range": old["range"],
            "damage": {"includeBase": false, "parts": parts},
        })
    };
    new["activities"] = json!({});
    if is_attack {
        new["activities"]["attack"] = activity("attack", &parts);
        new["activities"]["attack"]["attack"] = json!({
            "ability": ability, "flat": old["attack"]["flat"],
            "bonus": first([&old["attack"]["bonus"], &old["attackBonus"]]),
            "type": {"value": if action.starts_with('r') { "ranged" } else { "melee" }},
        });
    }
    if !text(&old["save"]["ability"]).is_empty() {
        let scaling = text(&old["save"]["scaling"]).replace("spell", "spellcasting");
        new["activities"]["save"] = activity("save", if is_attack { &[] } else { &parts });
        new["activities"]["save"]["save"] = json!({
            "ability": old["save"]["ability"], "dc": {"calculation": scaling, "formula": old["save"]["dc"]},
        });
    } else if !is_attack && !parts.is_empty() {
        new["activities"]["damage"] = activity("damage", &parts);
    }
    Some(new)
}
