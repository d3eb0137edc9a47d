//! What a character has by name: origins, defences, feats and items.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::armor;
use super::character::{Character, Custom};
use super::modifiers::{self, Modifier, Origin};
use crate::content::DefenceKind;
use crate::import::formats::value::{first, items, text, total, whole};
use crate::import::sheet::{SheetLists, SourceItem};
use crate::text::{capitalised, joined};

pub fn add(lists: &mut SheetLists, character: &Character) {
    let data = character.data;
    lists.species = first([&data["race"]["fullName"], &data["race"]["baseName"]]);
    for class in items(&data["classes"]) {
        lists.subclasses.push(text(&class["subclassDefinition"]["name"]));
        if class["definition"]["name"] == "Artificer" && whole(&class["level"]) > Some(1) {
            lists.doubts.push("Infusions: the file lacks them, so the figures do too.".to_owned());
        }
    }
    defences(lists, character);
    feats(lists, data);
    items(&data["inventory"]).iter().for_each(|one| item(lists, character, one));
    // A proficiency's restriction only says which can be chosen.
    for modifier in character.modifiers.iter().filter(|one| one.matters() && one.kind() != "proficiency") {
        let (what, restriction) = (capitalised(&modifier.described()), modifier.restriction());
        if !restriction.is_empty() {
            lists.doubts.push(format!("{what}, which holds only at times: {restriction}"));
        }
    }
    for stray in modifiers::strays(data).iter().filter(|one| one.matters()) {
        lists
            .doubts
            .push(format!("{}: no class feature in the file gives it.", capitalised(&stray.described())));
    }
}

fn defences(lists: &mut SheetLists, character: &Character) {
    for (kind, word) in [
        (DefenceKind::Resist, "resistance"),
        (DefenceKind::Immune, "immunity"),
        (DefenceKind::Vulnerable, "vulnerability"),
    ] {
        let all = character.modifiers.iter().filter(|one| one.kind() == word && one.restriction().is_empty());
        let subjects: BTreeSet<_> = all.map(|one| one.subject().replace('-', " ")).collect();
        lists.defences.push((kind, joined(subjects, "; ")));
    }
    if !items(&character.data["customDefenseAdjustments"]).is_empty() {
        lists.doubts.push("Defences added by hand: the file has only numbers for them.".to_owned());
    }
}

fn feats(lists: &mut SheetLists, data: &Value) {
    for feat in items(&data["feats"]).iter().map(|feat| &feat["definition"]) {
        // D&D Beyond also makes class features and whole optional rules out of feats.
        let is_disguised = items(&feat["categories"]).iter().any(|tag| tag["tagName"] == "__DISGUISE_FEAT");
        if !is_disguised && !text(&feat["name"]).ends_with("Weapon Mastery") {
            lists.feats.push(text(&feat["name"]));
        }
    }
    // In 2014, a style is an option of a class feature.
    let features = items(&data["classes"]).iter().flat_map(|class| items(&class["classFeatures"]));
    let styles: HashSet<String> = features
        .filter(|feature| text(&feature["definition"]["name"]).contains("Fighting Style"))
        .map(|feature| text(&feature["definition"]["id"]))
        .collect();
    let reached = modifiers::class_components(data);
    for option in items(&data["options"]["class"]) {
        let feature = text(&option["componentId"]);
        if styles.contains(&feature) && reached.contains_key(&feature) {
            lists.feats.push(text(&option["definition"]["name"]));
        }
    }
}

fn item(lists: &mut SheetLists, character: &Character, item: &Value) {
    let definition = &item["definition"];
    let name = text(&definition["name"]);
    let (is_weapon, is_armor) = (definition["filterType"] == "Weapon", armor::kind(item).is_some());
    let is_magical = definition["magic"] == true && !modifiers::is_used_up(item);
    if !(is_weapon || is_armor || is_magical) {
        return;
    }
    let base = if is_weapon {
        text(&definition["type"])
    } else if is_armor {
        text(&definition["baseArmorName"])
    } else {
        String::new()
    };
    let subject = if is_weapon { "magic" } else { "armor-class" };
    let granted = items(&definition["grantedModifiers"])
        .iter()
        .map(|data| Modifier { data, origin: Origin::Item(item) });
    let bonus = total(granted.filter(|one| one.is("bonus", subject)).filter_map(|one| one.fixed()));
    let is_changed = [Custom::Attack, Custom::AttackBonus, Custom::DamageBonus]
        .into_iter()
        .any(|kind| character.custom(kind, &text(&item["id"])).is_some());
    if is_weapon && is_changed && modifiers::is_equipped(item) {
        lists.doubts.push(format!("Attack with {name}: it was changed by hand."));
    }
    lists.items.push(SourceItem {
        name,
        base: base_name(&base),
        bonus,
        is_weapon,
        is_equipped: modifiers::is_equipped(item),
        lacks_attunement: modifiers::lacks_attunement(item),
    });
}

/// As the books have it.
fn base_name(name: &str) -> String {
    match name {
        "Half Plate" | "Hide" | "Leather" | "Padded" | "Plate" | "Splint" | "Studded Leather" => {
            format!("{name} Armor")
        }
        _ => match name.strip_prefix("Crossbow, ") {
            Some(size) => format!("{} Crossbow", capitalised(size)),
            None => name.to_owned(),
        },
    }
}
