//! 5etools homebrew, and the files of its encounter builder.

use regex::Captures;
use serde_json::Value;

use super::value::{ABILITY_NAMES, ability, first, has, items, pairs, rest, speeds, text, whole};
use crate::content::{DefenceKind, FeatureKind};
use crate::import::prose::{ABILITIES, pattern};
use crate::import::record::{
    Base, Part, Record, SourceCharacter, SourceEncounter, SourceEntry, SourceMonster,
};
use crate::rules::{Ability, Cr, Edition, SIZES};
use crate::text::{capitalised, joined};

const KNOWN: &str = "name _copy cr size type ac hp speed str dex con int wis cha save initiative resist immune vulnerable
    conditionImmune trait action bonus reaction legendary mythic legendaryActions legendaryActionsLair legendaryHeader
    spellcasting traitTags senseTags actionTags languageTags damageTags damageTagsSpell spellcastingTags miscTags
    skill senses passive languages hasToken hasFluff hasFluffImages";

const SECTIONS: [(FeatureKind, &str); 5] = [
    (FeatureKind::Trait, "trait"),
    (FeatureKind::Action, "action"),
    (FeatureKind::Bonus, "bonus"),
    (FeatureKind::Reaction, "reaction"),
    (FeatureKind::Legendary, "legendary"),
];

/// Something that is no monster, from the list called `kind`.
pub fn aside(kind: &str, value: &Value) -> Record {
    let heading = format!("{}: {}", capitalised(kind), text(value.get("name").unwrap_or(value)));
    let words = pairs(value)
        .filter(|(key, _)| *key != "name")
        .map(|(key, words)| format!("{}: {}", capitalised(key), entries(words)));
    Record::Aside(joined(std::iter::once(heading).chain(words), "\n"))
}

pub fn monster(value: &Value) -> SourceMonster {
    let (cr, hp, kind) = (&value["cr"], &value["hp"], &value["type"]);
    let size = |letter: &Value| {
        let letter = text(letter).to_lowercase();
        SIZES.into_iter().find(|size| size.starts_with(&letter)).unwrap_or_default()
    };
    let swarm = if has(kind, "swarmSize") { "swarm of " } else { "" };
    let ac = |one: &Value| match one.get("ac") {
        Some(ac) => format!("{} {} {}", text(ac), text(&one["from"]), text(&one["condition"])),
        None => text(one),
    };
    let mut monster = SourceMonster {
        name: text(&value["name"]),
        base: base(value),
        cr: text(cr.get("cr").unwrap_or(cr)),
        xp: text(&cr["xp"]),
        lair_xp: text(&cr["xpLair"]),
        sort: format!(
            "{} {swarm}{} {}",
            joined(items(&value["size"]).iter().map(size), " or "),
            text(kind.get("type").unwrap_or(kind)),
            text(&kind["tags"])
        ),
        ac: untagged(&joined(items(&value["ac"]).iter().map(ac), ", ")),
        hp: if hp.is_object() { first([&hp["average"], &hp["special"]]) } else { text(hp) },
        hit_dice: text(&hp["formula"]),
        speed: speeds(&value["speed"]),
        scores: ABILITIES.map(|name| text(&value[name])),
        saves: ABILITIES.map(|name| text(&value["save"][name])),
        legendary: match (text(&value["legendaryActions"]), text(&value["legendaryActionsLair"])) {
            (uses, lair) if !lair.is_empty() => {
                format!("Uses: {} ({lair} in Lair)", if uses.is_empty() { "3" } else { &uses })
            }
            (uses, _) if uses.is_empty() => entries(&value["legendaryHeader"]),
            (uses, _) => uses,
        },
        notes: rest(value, KNOWN).iter().map(|note| untagged(note)).collect(),
        ..SourceMonster::default()
    };
    if let (true, Ok(lair)) = (monster.lair_xp.is_empty(), text(&cr["lair"]).parse::<Cr>()) {
        monster.lair_xp = lair.xp().0.to_string();
    }
    monster.note("CR in a coven", &text(&cr["coven"]));
    monster.doubts.extend(
        rest(&value["_copy"], "name source _preserve")
            .iter()
            .map(|change| format!("Changes to the copy:{change}")),
    );
    initiative(&mut monster, value);
    for (keyword, key) in [
        (DefenceKind::Resist, "resist"),
        (DefenceKind::Immune, "immune"),
        (DefenceKind::Immune, "conditionImmune"),
        (DefenceKind::Vulnerable, "vulnerable"),
    ] {
        let group = |item: &Value| match item.get(key) {
            Some(list) => format!(
                "{} {} {}",
                text(&item["preNote"]),
                joined(items(list).iter().map(text), " and "),
                text(&item["note"])
            ),
            None => text(item),
        };
        monster.defences.push((keyword, joined(items(&value[key]).iter().map(group), "; ")));
    }
    let passive = whole(&value["passive"]).map(|score| format!(", passive Perception {score}"));
    monster.skills = text(&value["skill"]);
    monster.senses = untagged(&text(&value["senses"])) + &passive.unwrap_or_default();
    monster.languages = untagged(&text(&value["languages"]));
    for (kind, key) in SECTIONS {
        for feature in items(&value[key]) {
            monster.feature(kind, untagged(&text(&feature["name"])), entries(&feature["entries"]));
        }
    }
    super::value::mythic(&mut monster, |monster| {
        for feature in items(&value["mythic"]) {
            monster.feature(
                FeatureKind::Legendary,
                untagged(&text(&feature["name"])),
                entries(&feature["entries"]),
            );
        }
    });
    for casting in items(&value["spellcasting"]) {
        let kind = SECTIONS
            .iter()
            .find(|(_, key)| casting["displayAs"] == *key)
            .map_or(FeatureKind::Trait, |&(kind, _)| kind);
        monster.feature(kind, untagged(&text(&casting["name"])), spellcasting(casting));
    }
    monster
}

/// Whatever key a copy has replaces the original's.
fn base(value: &Value) -> Option<Base> {
    let name = Some(text(&value["_copy"]["name"])).filter(|name| !name.is_empty())?;
    let edition = match text(&value["_copy"]["source"]).to_uppercase().as_str() {
        "MM" => Some(Edition::Of2014),
        "XMM" | "XPHB" => Some(Edition::Of2024),
        _ => None,
    };
    let lists = [
        (Part::Speeds, "speed"),
        (Part::Saves, "save"),
        (Part::Resistances, "resist"),
        (Part::Immunities, "immune"),
        (Part::ConditionImmunities, "conditionImmune"),
        (Part::Vulnerabilities, "vulnerable"),
    ];
    let parts = SECTIONS.map(|(kind, key)| (Part::Features(kind), key)).into_iter().chain(lists);
    let replaced = parts.filter(|(_, key)| has(value, key)).map(|(part, _)| part).collect();
    Some(Base { name, edition, replaced, removed: Vec::new() })
}

fn initiative(monster: &mut SourceMonster, value: &Value) {
    let given = &value["initiative"];
    monster.init = if given.is_object() { text(&given["initiative"]) } else { text(given) };
    if let (true, Some(times)) = (monster.init.is_empty(), whole(&given["proficiency"])) {
        match (whole(&value["dex"]), monster.cr.parse::<Cr>()) {
            (Some(dex), Ok(cr)) => {
                monster.init = (Ability::modifier(dex) + times * cr.proficiency_bonus()).to_string();
                monster.init_proficiency = Some(times);
            }
            _ => monster.doubts.push(format!("Initiative: {}", text(given))),
        }
    }
    monster.note("Initiative is rolled with", &text(&given["advantageMode"]));
}

/// As a stat block prints it.
fn spellcasting(casting: &Value) -> String {
    let mut lines = vec![entries(&casting["headerEntries"])];
    let is_shown =
        |key: &str| has(casting, key) && !items(&casting["hidden"]).iter().any(|hidden| hidden == key);
    lines.extend(is_shown("will").then(|| format!("At will: {}", text(&casting["will"]))));
    if is_shown("daily") {
        for (uses, spells) in pairs(&casting["daily"]) {
            lines.push(format!("{}/day: {}", uses.trim_end_matches('e'), text(spells)));
        }
    }
    for (level, list) in pairs(&casting["spells"]) {
        let ending = ["1st", "2nd", "3rd"]
            .iter()
            .find(|name| name.starts_with(level.as_str()))
            .map_or("th", |name| &name[1..]);
        let heading = if level == "0" {
            "Cantrips (at will)".to_owned()
        } else {
            format!("{level}{ending} level ({} slots)", text(&list["slots"]))
        };
        lines.push(format!("{heading}: {}", text(&list["spells"])));
    }
    lines.extend(rest(
        casting,
        "name type headerEntries footerEntries will daily spells ability displayAs hidden",
    ));
    lines.push(entries(&casting["footerEntries"]));
    untagged(lines.join("\n").trim())
}

fn entries(value: &Value) -> String {
    match value {
        Value::Array(list) => joined(list.iter().map(entries), "\n"),
        Value::Object(_) => {
            let body = ["entries", "entry", "items"].iter().find_map(|key| value.get(key));
            let name = untagged(&text(&value["name"]));
            let body = body.map_or_else(|| untagged(&text(value)), entries);
            if name.is_empty() { body } else { format!("{}. {body}", name.trim_end_matches('.')) }
        }
        _ => untagged(&text(value)),
    }
}

/// Puts words in the place of each `{@tag …}`, the innermost first.
fn untagged(text: &str) -> String {
    let tag = pattern!(r"\{@(\w+) ?([^{}]*)\}");
    (0..3).fold(text.to_owned(), |text, _| {
        tag.replace_all(&text, |found: &Captures| words(&found[1], &found[2])).into_owned()
    })
}

fn words(tag: &str, body: &str) -> String {
    let parts: Vec<_> = body.split('|').collect();
    let main = parts[0];
    let reach = || match (main.contains('m'), main.contains('r')) {
        (true, true) => "Melee or Ranged",
        (false, true) => "Ranged",
        _ => "Melee",
    };
    match tag {
        "atk" => format!("{} {} Attack:", reach(), if main.contains('s') { "Spell" } else { "Weapon" }),
        "atkr" => format!("{} Attack Roll:", reach()),
        "hit" => main.parse::<i32>().map_or(main.to_owned(), |bonus| format!("{bonus:+}")),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "dc" => format!("DC {main}"),
        "recharge" => format!("(Recharge {})", if main.is_empty() { "6" } else { main }),
        "actSave" => {
            format!("{} Saving Throw:", capitalised(ability(main).map_or(main, |index| ABILITY_NAMES[index])))
        }
        "actSaveFail" if main == "2" => "Second Failure:".to_owned(),
        "actSaveFail" => "Failure:".to_owned(),
        "actSaveFailBy" => format!("Failure by {main} or More:"),
        "actSaveSuccess" => "Success:".to_owned(),
        "actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "actTrigger" => "Trigger:".to_owned(),
        "actResponse" => "Response:".to_owned(),
        "damage" | "dice" => main.to_owned(),
        _ => parts.get(2).copied().filter(|shown| !shown.is_empty()).unwrap_or(main).to_owned(),
    }
}

fn roster(value: &Value) -> &[Value] {
    items(value.get("items").unwrap_or(&value["l"]["items"]))
}

pub fn is_encounter(value: &Value) -> bool {
    value["fileType"] == "encounter" || roster(value).iter().any(|item| has(item, "h"))
}

pub fn encounter(value: &Value) -> SourceEncounter {
    let mut encounter =
        SourceEncounter { title: text(&value["name"]), party: party(value), ..SourceEncounter::default() };
    for item in roster(value) {
        let hash = text(&item["h"]);
        let (name, source) = hash.rsplit_once('_').unwrap_or((&hash, ""));
        let mut name = joined(decoded(name).split(' ').map(capitalised), " ");
        encounter.notes.push(format!("{name} is from {}.", decoded(source).to_uppercase()));
        if !text(&item["customHashId"]).is_empty() {
            // Under its own name it would be rated at its usual CR.
            encounter.notes.push(format!("{name} was rescaled: {}", text(&item["customHashId"])));
            name = format!("Rescaled {name}");
        }
        encounter.entries.push(SourceEntry { count: text(&item["c"]), name, ..SourceEntry::default() });
    }
    encounter
}

fn party(value: &Value) -> Vec<SourceCharacter> {
    let id = text(&value["activePartyId"]);
    let state = value["statePartyComps"][&id].get("state").unwrap_or(value);
    let is_advanced = id == "customAdvanced" || value["isAdvanced"] == true || value["a"] == true;
    let (key, oldest) = if is_advanced { ("playersAdvanced", "d") } else { ("playersSimple", "p") };
    let character = |one: &Value| SourceCharacter {
        count: text(&one["count"]),
        name: first([&one["name"], &one["n"]]),
        level: first([&one["level"], &one["l"]]),
        notes: rest(one, "count name n level l id"),
        ..SourceCharacter::default()
    };
    items(state.get(key).unwrap_or(&value[oldest]))
        .iter()
        .map(|one| character(one.get("entity").unwrap_or(one)))
        .collect()
}

fn decoded(text: &str) -> String {
    let run = |found: &Captures| {
        let bytes: Vec<u8> = found[0].split('%').filter_map(|hex| u8::from_str_radix(hex, 16).ok()).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    pattern!(r"(?:%[0-9a-fA-F]{2})+").replace_all(text, run).into_owned()
}
