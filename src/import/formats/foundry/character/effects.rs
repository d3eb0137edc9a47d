//! Which of a character's active effects and enchantments are in force.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::changes::{self, Change};
use crate::import::formats::foundry::gear;
use crate::import::formats::value::{first, items, text};

/// Changes the actor and its items as Foundry does before it shows them.
pub fn apply(actor: &mut Value, notes: &mut Vec<String>) {
    for item in actor.get_mut("items").and_then(Value::as_array_mut).into_iter().flatten() {
        enchant(item);
    }
    // Before version 3, an item's effects were copied to its owner, and only the copies counted.
    let copy_key = |effect: &Value| {
        (text(&effect["origin"]).rsplit("Item.").next().unwrap_or_default().to_owned(), name(effect))
    };
    let mut own_are_live: HashMap<_, _> =
        items(&actor["effects"]).iter().map(|own| (copy_key(own), None)).collect();
    let mut from_items = Vec::new();
    for item in items(&actor["items"]) {
        let (id, is_live): (String, _) = (text(&item["_id"]).chars().take(64).collect(), is_live(item));
        for effect in transferred(item) {
            match own_are_live.get_mut(&(id.clone(), name(effect))) {
                Some(copy_is_live) => *copy_is_live = Some(is_live),
                None if is_live && is_on(effect) => from_items.extend(Change::all(effect)),
                None => {}
            }
        }
    }
    let mut all = Vec::new();
    for effect in items(&actor["effects"]).iter().filter(|effect| is_on(effect)) {
        let copy_is_live = own_are_live.get(&copy_key(effect)).copied().flatten();
        let changes = Change::all(effect);
        if copy_is_live.is_none() && !changes.is_empty() {
            notes.push(format!("The figures include the effect {}, which may not last.", name(effect)));
        }
        if copy_is_live != Some(false) {
            all.extend(changes);
        }
    }
    all.extend(from_items);
    changes::apply(actor, all);
}

fn enchant(item: &mut Value) {
    // One with no origin but its own item is what that item can put on others.
    let own = format!("Item.{}", text(&item["_id"]));
    let is_applied = |effect: &&Value| {
        let origin = text(&effect["origin"]);
        is_enchantment(effect) && is_on(effect) && !origin.is_empty() && !origin.ends_with(&own)
    };
    let mut all = Vec::new();
    for effect in items(&item["effects"]).iter().filter(is_applied) {
        let changes = Change::all(effect);
        // `Quarterstaff (True Strike)` is still a quarterstaff. Only what makes a magic item sets a rarity.
        let names_an_item = changes.iter().any(|change| change.key == "system.rarity");
        all.extend(changes.into_iter().filter(|change| names_an_item || change.key != "name"));
    }
    changes::apply(item, all);
}

/// Those that an item gives to its owner.
fn transferred(item: &Value) -> impl Iterator<Item = &Value> {
    let effects = items(&item["effects"]);
    // A rider waits for its enchantment to be put on another item.
    let riders: HashSet<String> =
        items(&item["flags"]["dnd5e"]["riders"]["effect"]).iter().map(text).collect();
    let off: HashSet<_> =
        effects.iter().filter(|one| !is_on(one)).filter_map(|one| one["_id"].as_str()).collect();
    effects.iter().filter(move |effect| {
        effect["transfer"] == true
            && !is_enchantment(effect)
            && !riders.contains(&text(&effect["_id"]))
            && !effect["flags"]["dnd5e"]["dependentOn"].as_str().is_some_and(|other| off.contains(other))
    })
}

/// Whether an item's effects reach its owner.
fn is_live(item: &Value) -> bool {
    let system = &item["system"];
    let is_held = match text(&item["type"]).as_str() {
        "consumable" => ["rod", "trinket", "wand"].contains(&gear::kind(system).as_str()),
        "weapon" | "equipment" | "tool" | "container" => true,
        _ => false,
    };
    (!is_held || system["equipped"] == true) && !gear::lacks_attunement(system)
}

fn is_on(effect: &Value) -> bool {
    effect["disabled"] != true && effect["duration"]["expired"] != true
}

fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment" || effect["flags"]["dnd5e"]["type"] == "enchantment"
}

fn name(effect: &Value) -> String {
    first([&effect["name"], &effect["label"]])
}
