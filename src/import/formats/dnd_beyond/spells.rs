//! How a character casts each of their spells.

use std::collections::HashSet;

use serde_json::Value;

use super::character::Character;
use super::modifiers;
use crate::import::formats::value::{items, text, whole};
use crate::import::sheet::{Casting, SheetLists};
use crate::rules::Edition;

pub fn add(lists: &mut SheetLists, character: &Character, edition: Option<Edition>) {
    let (data, classes) = (character.data, items(&character.data["classes"]));
    let name = |spell: &Value| text(&spell["definition"]["name"]);
    for group in items(&data["classSpells"]) {
        let spells = items(&group["spells"]);
        let is_a_book = classes
            .iter()
            .any(|class| class["id"] == group["characterClassId"] && class["definition"]["name"] == "Wizard");
        // A class that knows its spells marks none of them as prepared.
        let prepares =
            is_a_book || spells.iter().any(|spell| !is_a_cantrip(spell) && spell["prepared"] == true);
        for spell in spells {
            let is_ready = is_a_cantrip(spell)
                || spell["prepared"] == true
                || spell["alwaysPrepared"] == true
                || (!prepares && spell["countsAsKnownSpell"] == true);
            lists.spells.push((if is_ready { Casting::Prepared } else { Casting::Unprepared }, name(spell)));
        }
    }
    for spell in
        ["class", "race", "background", "feat"].iter().flat_map(|origin| items(&data["spells"][origin]))
    {
        if is_a_cantrip(spell) || spell["usesSpellSlot"] == true {
            lists.spells.push((Casting::Prepared, name(spell)));
        } else if spell["limitedUse"].is_null() {
            let is_free = spell["castOnlyAsRitual"] != true && text(&spell["restriction"]).is_empty();
            lists.spells.push((if is_free { Casting::AtWill } else { Casting::Granted }, name(spell)));
        }
        if !spell["limitedUse"].is_null() {
            let daily = daily_uses(character, &spell["limitedUse"]);
            lists.spells.push((daily.map_or(Casting::Granted, Casting::Daily), name(spell)));
        }
    }
    let in_use = items(&data["inventory"]).iter().filter(|item| {
        modifiers::is_equipped(item) && !modifiers::lacks_attunement(item) && !modifiers::is_used_up(item)
    });
    let in_use: HashSet<String> = in_use.map(|item| text(&item["definition"]["id"])).collect();
    for spell in
        items(&data["spells"]["item"]).iter().filter(|spell| in_use.contains(&text(&spell["componentId"])))
    {
        lists.spells.push((Casting::Granted, name(spell)));
    }
    let has_a_list = |class: &Value| {
        ["Cleric", "Druid", "Paladin"].iter().any(|name| class["definition"]["name"] == *name)
            && !class["subclassDefinition"].is_null()
    };
    if edition == Some(Edition::Of2014) && classes.iter().any(has_a_list) {
        lists.notes.push("The file may lack the spells that the subclass always has prepared.".to_owned());
    }
}

fn is_a_cantrip(spell: &Value) -> bool {
    whole(&spell["definition"]["level"]) == Some(0)
}

/// Nothing if they come back at another time, or are not a plain sum.
fn daily_uses(character: &Character, limit: &Value) -> Option<i32> {
    const LONG_REST: i32 = 2;
    const DAWN: i32 = 3;
    const MULTIPLY: i32 = 2;
    let is = |key: &str, number: i32| whole(&limit[key]) == Some(number);
    let is_daily = is("resetType", LONG_REST) || is("resetType", DAWN);
    if !is_daily || is("operator", MULTIPLY) || is("proficiencyBonusOperator", MULTIPLY) {
        return None;
    }
    let mut uses = whole(&limit["maxUses"]).unwrap_or(0);
    if let Some(modifier) = character.numbered_modifier(&limit["statModifierUsesId"]) {
        uses = (uses + modifier.ok()?).max(1);
    }
    if limit["useProficiencyBonus"] == true {
        uses += character.proficiency;
    }
    (uses > 0).then_some(uses)
}
