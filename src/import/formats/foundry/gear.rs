//! What an item that is worn or held is, and whether its magic works.

use serde_json::Value;

use super::formula::Actor;
use crate::import::formats::value::{first, items};

pub const ARMOR: [&str; 3] = ["light", "medium", "heavy"];

/// Such as `heavy`, `shield` or `potion`.
pub fn kind(system: &Value) -> String {
    first([
        &system["type"]["value"],
        &system["armor"]["type"],
        &system["weaponType"],
        &system["consumableType"],
    ])
}

/// Before version 3.2, an `attunement` of 1 meant that it was needed and lacking.
pub fn lacks_attunement(system: &Value) -> bool {
    system["attuned"] != true && (system["attunement"] == "required" || system["attunement"] == 1)
}

pub fn is_magical(system: &Value) -> bool {
    system["properties"]["mgc"] == true
        || items(&system["properties"]).iter().any(|property| property == "mgc")
}

/// The `+1` of a weapon, armor or a shield. Foundry keeps it, unused, once the item is no longer marked as magical.
pub fn bonus(actor: Actor, system: &Value) -> Option<i32> {
    if lacks_attunement(system) || (system["properties"].is_array() && !is_magical(system)) {
        return Some(0);
    }
    actor.number(&first([&system["armor"]["magicalBonus"], &system["magicalBonus"]]).into())
}
