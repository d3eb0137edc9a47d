//! An NPC of Foundry's dnd5e system, which stores what its figures are worked out from.

mod formula;
mod item;
mod legacy;
mod rolls;
mod stale;

use serde_json::Value;

use super::value::{first, items, rest, speeds, text, whole};
use crate::content::{DefenceKind, SKILLS};
use crate::import::prose::ABILITIES;
use crate::import::record::{Read, Record, SourceMonster};
use crate::text::joined;
use formula::Actor;

pub fn actor(value: &Value) -> Read<Record> {
    let name = text(&value["name"]);
    if value["type"] != "npc" {
        return Err(format!("{name} is a Foundry {}, and only NPCs are imported.", text(&value["type"])));
    }
    let (actor, system) = (Actor(value), &value["system"]);
    let (attributes, details, traits) = (&system["attributes"], &system["details"], &system["traits"]);
    let size = match text(&traits["size"]).as_str() {
        "sm" => "small".to_owned(),
        "med" => "medium".to_owned(),
        "lg" => "large".to_owned(),
        "grg" => "gargantuan".to_owned(),
        other => other.to_owned(),
    };
    let swarm = if text(&details["type"]["swarm"]).is_empty() { "" } else { "swarm of " };
    let mut monster = SourceMonster {
        name,
        cr: text(&details["cr"]),
        sort: format!(
            "{size} {swarm}{} {}",
            text(&details["type"]["value"]),
            text(&details["type"]["subtype"])
        ),
        hp: text(&attributes["hp"]["max"]),
        hit_dice: text(&attributes["hp"]["formula"]),
        speed: speeds(&attributes["movement"]),
        scores: ABILITIES.map(|name| text(&system["abilities"][name]["value"])),
        legendary: Some(text(&system["resources"]["legact"]["max"]))
            .filter(|uses| uses != "0")
            .unwrap_or_default(),
        notes: rest(details, "cr type xp biography spellLevel")
            .iter()
            .map(|note| item::without_html(note))
            .collect(),
        ..SourceMonster::default()
    };
    if system["resources"]["lair"]["value"] == true {
        let next =
            actor.cr().and_then(|cr| crate::rules::Cr::all().find(|next| next.eighths() == cr.eighths() + 8));
        monster.lair_xp = next.map(|cr| cr.xp().0.to_string()).unwrap_or_default();
    }
    let mut worked_out = |label: &str, figure: Option<i32>, source: &Value| {
        monster.doubts.extend(figure.is_none().then(|| format!("{label}: {}", text(source))));
        figure.map(|figure| figure.to_string()).unwrap_or_default()
    };
    let init = &attributes["init"];
    let ability = init["ability"].as_str().filter(|name| !name.is_empty()).unwrap_or("dex");
    let init = worked_out(
        "Initiative",
        actor.number(&init["bonus"]).map(|bonus| bonus + actor.modifier(ability)),
        init,
    );
    let ac = worked_out("AC", armor_class(actor), &attributes["ac"]);
    let saves = ABILITIES.map(|name| {
        let Some(ability) = system["abilities"].get(name) else { return String::new() };
        let bonuses = actor
            .number(&ability["bonuses"]["save"])
            .zip(actor.number(&system["bonuses"]["abilities"]["save"]));
        let base = actor.modifier(name) + whole(&ability["proficient"]).unwrap_or(0) * actor.proficiency();
        worked_out("Save", bonuses.map(|(own, all)| base + own + all), ability)
    });
    (monster.init, monster.ac, monster.saves) = (init, ac, saves);
    for (keyword, key) in [
        (DefenceKind::Resist, "dr"),
        (DefenceKind::Immune, "di"),
        (DefenceKind::Immune, "ci"),
        (DefenceKind::Vulnerable, "dv"),
    ] {
        monster.defences.push((keyword, defences(&traits[key])));
    }
    let skills = super::value::pairs(&system["skills"])
        .filter(|(_, skill)| whole(&skill["value"]).is_some_and(|times| times > 0));
    let skills = skills.filter_map(|(key, _)| Some(format!("{} {:+}", skill_name(key), actor.skill(key)?)));
    monster.skills = joined(skills, ", ");
    monster.senses = speeds(attributes["senses"].get("ranges").unwrap_or(&attributes["senses"]));
    monster.languages =
        format!("{}, {}", text(&traits["languages"]["value"]), text(&traits["languages"]["custom"]));
    monster.note("Biography", &item::without_html(&text(&details["biography"]["value"])));
    for effect in items(&value["effects"]).iter().filter(|effect| effect["disabled"] != true) {
        monster.doubts.push(format!(
            "Active effect {}: {}",
            first([&effect["name"], &effect["label"]]),
            text(&effect["changes"])
        ));
    }
    for key in ["mwak", "rwak", "msak", "rsak", "spell"]
        .iter()
        .filter(|key| !text(&system["bonuses"][key]).is_empty())
    {
        monster.doubts.push(format!("A bonus to every {key}: {}", text(&system["bonuses"][key])));
    }
    items(&value["items"]).iter().for_each(|one| item::add(&mut monster, actor, one));
    Ok(monster.into())
}

/// Foundry's key for a skill is its first three letters, but for these.
fn skill_name(key: &str) -> &str {
    match key {
        "itm" => "intimidation",
        "prc" => "perception",
        "prf" => "performance",
        "per" => "persuasion",
        "slt" => "sleight of hand",
        _ => SKILLS.into_iter().find(|name| name.get(..3) == Some(key)).unwrap_or(key),
    }
}

fn armor_class(actor: Actor) -> Option<i32> {
    let ac = &actor.0["system"]["attributes"]["ac"];
    let worn = |kinds: &[&str]| {
        let equipment = items(&actor.0["items"])
            .iter()
            .filter(|item| item["type"] == "equipment")
            .map(|item| &item["system"]);
        equipment
            .filter(|item| item["equipped"] == true)
            .find(|item| kinds.contains(&first([&item["type"]["value"], &item["armor"]["type"]]).as_str()))
    };
    let worth = |item: &Value| {
        Some(whole(&item["armor"]["value"])? + whole(&item["armor"]["magicalBonus"]).unwrap_or(0))
    };
    let dex = actor.modifier("dex");
    let base = match (ac["calc"].as_str()?, worn(&["light", "medium", "heavy"])) {
        ("flat", _) => return whole(&ac["flat"]),
        ("natural", _) => whole(&ac["flat"])?,
        ("default", None) => 10 + dex,
        ("default", Some(armor))
            if armor["type"]["value"] == "heavy" || armor["armor"]["type"] == "heavy" =>
        {
            worth(armor)?
        }
        ("default", Some(armor)) => {
            worth(armor)? + whole(&armor["armor"]["dex"]).map_or(dex, |most| dex.min(most))
        }
        ("mage" | "draconic", _) => 13 + dex,
        ("unarmoredMonk", _) => 10 + dex + actor.modifier("wis"),
        ("unarmoredBarb", _) => 10 + dex + actor.modifier("con"),
        ("custom", _) => actor.number(&ac["formula"])?,
        _ => return None,
    };
    Some(base + worn(&["shield"]).map_or(Some(0), worth)?)
}

/// As a stat block prints them.
fn defences(list: &Value) -> String {
    let bypasses = text(&list["bypasses"]);
    let metal = match (bypasses.contains("sil"), bypasses.contains("ada")) {
        (true, true) => " that aren't silvered or adamantine",
        (true, false) => " that aren't silvered",
        (false, true) => " that aren't adamantine",
        (false, false) => "",
    };
    let limit =
        if bypasses.contains("mgc") { format!(" from nonmagical weapons{metal}") } else { metal.to_owned() };
    let (physical, others): (Vec<_>, Vec<_>) = items(&list["value"])
        .iter()
        .map(text)
        .partition(|kind| matches!(kind.as_str(), "bludgeoning" | "piercing" | "slashing"));
    let physical = if physical.is_empty() { String::new() } else { physical.join(", ") + &limit };
    [others.join("; "), physical, text(&list["custom"])].join("; ")
}
