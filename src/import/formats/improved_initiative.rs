//! Improved Initiative's exports, old and new.

use std::collections::HashMap;

use serde_json::Value;

use super::Sink;
use super::value::{ability, first, has, items, parse, rest, text, whole};
use crate::content::{DefenceKind, FeatureKind};
use crate::import::prose::pattern;
use crate::import::record::{
    Read, Record, Side, SourceCharacter, SourceEncounter, SourceEntry, SourceMonster,
};
use crate::rules::Ability;
use crate::text::joined;

const KNOWN: &str = "Id Name Path Version LastUpdateMs Type HP AC InitiativeModifier Speed Abilities Saves Skills Senses Languages
    Challenge Player DamageVulnerabilities DamageResistances DamageImmunities ConditionImmunities Traits Actions
    BonusActions Reactions LegendaryActions";

/// Rolled hit points are stored in a combatant's stat block, but do not make it another monster.
/// So this has the hit points and the dice that were first seen with each name and CR.
type UsualHp = HashMap<(String, String), (String, String)>;

/// Returns whether it is an export.
pub fn export<'a>(fields: impl Iterator<Item = (&'a String, Read<Value>)>, sink: Sink) -> bool {
    let (mut is_known, mut usual_hp, mut asides) = (false, UsualHp::new(), Vec::new());
    for (key, value) in fields {
        let Some((list, _)) = key.trim_start_matches("ImprovedInitiative.").split_once('.') else { continue };
        let is_imported =
            matches!(list, "Creatures" | "PersistentCharacters" | "PlayerCharacters" | "SavedEncounters");
        is_known |= is_imported;
        let value = match value {
            Ok(value) => value,
            Err(fault) if is_imported => {
                sink(key, Err(fault));
                continue;
            }
            Err(_) => Value::Null,
        };
        // Old exports keep each record as JSON inside a string.
        let inner = value.as_str().and_then(|text| parse(text).ok());
        let value = inner.as_ref().unwrap_or(&value);
        if !is_imported {
            asides.push((key, aside(key, list, value)));
            continue;
        }
        let value = Some(value).filter(|value| value.is_object());
        sink(
            key,
            value
                .map(|value| record_among(value, &mut usual_hp))
                .ok_or_else(|| "This record is damaged. Export it again.".to_owned()),
        );
    }
    asides.into_iter().filter(|_| is_known).for_each(|(key, words)| sink(key, Ok(Record::Aside(words))));
    is_known
}

/// A spell is kept whole. The rest is settings and the state of the app.
fn aside(key: &str, list: &str, value: &Value) -> String {
    if list != "Spells" {
        return format!("Not imported: {key}");
    }
    format!(
        "Spell: {}\n{}",
        text(&value["Name"]),
        rest(value, "Id Name Path Version LastUpdateMs").join("\n")
    )
}

pub fn record(value: &Value) -> Record {
    record_among(value, &mut UsualHp::new())
}

fn record_among(value: &Value, usual_hp: &mut UsualHp) -> Record {
    if has(value, "Combatants") || has(value, "Creatures") {
        return Record::Encounter(encounter(value, usual_hp));
    }
    let block = stat_block(value);
    if is_character(block) {
        return Record::Character(character(value));
    }
    let monster = monster(block);
    usual(&monster, usual_hp);
    monster.into()
}

fn usual(monster: &SourceMonster, usual_hp: &mut UsualHp) -> (String, String) {
    let own = (monster.hp.clone(), monster.hit_dice.clone());
    usual_hp.entry((monster.name.clone(), monster.cr.clone())).or_insert(own).clone()
}

fn stat_block(holder: &Value) -> &Value {
    holder.get("StatBlock").or(holder.get("Statblock")).unwrap_or(holder)
}

fn is_character(block: &Value) -> bool {
    !text(&block["Player"]).is_empty()
}

/// The modifier there is added to Dexterity's.
fn initiative(block: &Value) -> String {
    let dexterity = whole(&block["Abilities"]["Dex"]).map_or(0, Ability::modifier);
    (dexterity + whole(&block["InitiativeModifier"]).unwrap_or(0)).to_string()
}

fn character(holder: &Value) -> SourceCharacter {
    let block = stat_block(holder);
    let printed = text(&block["Challenge"]);
    let levels = pattern!(r"\d+").find_iter(&printed).filter_map(|level| level.as_str().parse::<u8>().ok());
    let level: usize = levels.map(usize::from).sum();
    let mut notes =
        rest(block, "Id Name Path Version LastUpdateMs HP AC InitiativeModifier Challenge Player");
    notes.extend((!printed.is_empty() && printed != level.to_string()).then(|| format!("Level: {printed}")));
    notes.extend(Some(text(&holder["Notes"])).filter(|notes| !notes.is_empty()));
    SourceCharacter {
        name: first([&holder["Alias"], &holder["Name"], &block["Name"]]),
        level: if level == 0 { String::new() } else { level.to_string() },
        ac: text(&block["AC"]["Value"]),
        hp: text(&block["HP"]["Value"]),
        init: initiative(block),
        notes,
        ..SourceCharacter::default()
    }
}

fn monster(block: &Value) -> SourceMonster {
    let list = |key: &str| joined(items(&block[key]).iter().map(text), ", ");
    // There is no field for XP, so `enc export` writes it as the description.
    let description = text(&block["Description"]);
    let xp = pattern!(r"^XP: (\d+)$").captures(&description).map(|found| found[1].to_owned());
    let mut monster = SourceMonster {
        name: text(&block["Name"]),
        notes: rest(block, &format!("{KNOWN} {}", if xp.is_some() { "Description" } else { "" })),
        xp: xp.unwrap_or_default(),
        cr: text(&block["Challenge"]),
        sort: text(&block["Type"]),
        ac: format!("{} {}", text(&block["AC"]["Value"]), text(&block["AC"]["Notes"])),
        hp: text(&block["HP"]["Value"]),
        hit_dice: text(&block["HP"]["Notes"]),
        speed: list("Speed"),
        scores: ["Str", "Dex", "Con", "Int", "Wis", "Cha"].map(|name| text(&block["Abilities"][name])),
        init: initiative(block),
        defences: vec![
            (DefenceKind::Resist, list("DamageResistances")),
            (DefenceKind::Immune, list("DamageImmunities")),
            (DefenceKind::Immune, list("ConditionImmunities")),
            (DefenceKind::Vulnerable, list("DamageVulnerabilities")),
        ],
        ..SourceMonster::default()
    };
    let skill =
        |skill: &Value| format!("{} {:+}", text(&skill["Name"]), whole(&skill["Modifier"]).unwrap_or(0));
    monster.skills = joined(items(&block["Skills"]).iter().map(skill), ", ");
    (monster.senses, monster.languages) = (text(&block["Senses"]), text(&block["Languages"]));
    for save in items(&block["Saves"]) {
        match ability(&text(&save["Name"])) {
            Some(index) => monster.saves[index] = text(&save["Modifier"]),
            None => monster.doubts.push(format!("Save: {}", text(save))),
        }
    }
    for (kind, key) in [
        (FeatureKind::Trait, "Traits"),
        (FeatureKind::Action, "Actions"),
        (FeatureKind::Bonus, "BonusActions"),
        (FeatureKind::Reaction, "Reactions"),
        (FeatureKind::Legendary, "LegendaryActions"),
    ] {
        for feature in items(&block[key]) {
            let (name, usage) = (text(&feature["Name"]), text(&feature["Usage"]));
            let name =
                if usage.is_empty() { name } else { format!("{name} ({})", usage.trim_matches(['(', ')'])) };
            monster.feature(kind, name, text(&feature["Content"]));
        }
    }
    monster
}

fn encounter(value: &Value, usual_hp: &mut UsualHp) -> SourceEncounter {
    let mut encounter = SourceEncounter { title: text(&value["Name"]), ..SourceEncounter::default() };
    for combatant in items(value.get("Combatants").unwrap_or(&value["Creatures"])) {
        let block = stat_block(combatant);
        if is_character(block) {
            encounter.party.push(character(combatant));
            continue;
        }
        let mut monster = monster(block);
        let hp = first([&combatant["MaxHP"], &block["HP"]["Value"]]);
        (monster.hp, monster.hit_dice) = usual(&monster, usual_hp);
        let tags: Vec<_> =
            items(&combatant["Tags"]).iter().map(|tag| text(tag.get("Text").unwrap_or(tag))).collect();
        // `enc export` writes sides and waves as tags.
        let side = tags.iter().find_map(|tag| Side::named(tag)).unwrap_or_default();
        let wave = tags
            .iter()
            .find_map(|tag| pattern!(r"(?i)^wave (\d+)").captures(tag)?[1].parse().ok())
            .unwrap_or(0);
        let figures =
            [("TemporaryHP", "temporary hit points"), ("Initiative", "initiative")].into_iter().filter_map(
                |(key, label)| whole(&combatant[key]).filter(|&n| n != 0).map(|n| format!("{label} {n}")),
            );
        let state = joined(
            tags.into_iter()
                .filter(|tag| Side::named(tag).is_none() && *tag != format!("Wave {wave}"))
                .chain(figures),
            ", ",
        );
        encounter.notes.extend((!state.is_empty()).then(|| format!("{}: {state}", monster.name)));
        let current_hp =
            Some(text(&combatant["CurrentHP"])).filter(|current| *current != hp).unwrap_or_default();
        encounter.entries.push(SourceEntry {
            name: monster.name.clone(),
            nickname: text(&combatant["Alias"]),
            hp: if hp == monster.hp && current_hp.is_empty() { String::new() } else { hp },
            current_hp,
            side,
            wave,
            is_hidden: combatant["Hidden"] == true,
            monster: Some(monster),
            ..SourceEntry::default()
        });
    }
    encounter
}
