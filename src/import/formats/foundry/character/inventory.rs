//! A character's weapons, armor and magic items.

use serde_json::Value;

use crate::import::formats::foundry::formula::Actor;
use crate::import::formats::foundry::gear::{self, ARMOR};
use crate::import::formats::value::{first, text};
use crate::import::sheet::{SheetLists, SourceItem};
use crate::text::capitalised;

pub fn add(lists: &mut SheetLists, actor: Actor, item: &Value) {
    let (name, system) = (text(&item["name"]), &item["system"]);
    let kind = gear::kind(system);
    let is_weapon = item["type"] == "weapon";
    let is_armor = item["type"] == "equipment" && (kind == "shield" || ARMOR.contains(&kind.as_str()));
    let lasts = match text(&item["type"]).as_str() {
        "equipment" | "tool" | "container" => true,
        "consumable" => ["rod", "trinket", "wand"].contains(&kind.as_str()),
        _ => false,
    };
    // Before version 3, only its rarity told a magic item from kit.
    let is_magical = gear::is_magical(system) || !matches!(text(&system["rarity"]).as_str(), "" | "common");
    if name == "Unarmed Strike" || !(is_weapon || is_armor || (lasts && is_magical)) {
        return;
    }
    let bonus = gear::bonus(actor, system);
    if bonus.is_none() {
        lists.doubts.push(format!("Bonus of {name}: its formula is not understood."));
    }
    let base = first([&system["type"]["baseItem"], &system["baseItem"]]);
    lists.items.push(SourceItem {
        name,
        base: if is_weapon || is_armor { base_name(&base) } else { String::new() },
        bonus: bonus.unwrap_or(0),
        is_weapon,
        is_equipped: system["equipped"] == true,
        lacks_attunement: gear::lacks_attunement(system),
    });
}

fn base_name(key: &str) -> String {
    let name = match key {
        "hide" | "leather" | "padded" | "plate" | "splint" => return format!("{} Armor", capitalised(key)),
        "chainmail" => "Chain Mail",
        "chainshirt" => "Chain Shirt",
        "halfplate" => "Half Plate Armor",
        "handcrossbow" => "Hand Crossbow",
        "heavycrossbow" => "Heavy Crossbow",
        "lightcrossbow" => "Light Crossbow",
        "lighthammer" => "Light Hammer",
        "ringmail" => "Ring Mail",
        "scalemail" => "Scale Mail",
        "studded" => "Studded Leather Armor",
        "warpick" => "War Pick",
        _ => key,
    };
    capitalised(name)
}
