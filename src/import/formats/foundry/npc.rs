//! An NPC as a monster.

use serde_json::Value;

use super::formula::Actor;
use super::{armor, defences, item};
use crate::content::SKILLS;
use crate::import::formats::value::{first, items, pairs, rest, speeds, text, whole};
use crate::import::prose::ABILITIES;
use crate::import::record::SourceMonster;
use crate::text::joined;

pub fn monster(value: &Value) -> SourceMonster {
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
        name: text(&value["name"]),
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
            .map(|uses| match uses.parse::<u8>() {
                Ok(count) if actor.has_lair_uses() => format!("{count} ({} in lair)", u16::from(count) + 1),
                _ => uses,
            })
            .unwrap_or_default(),
        notes: rest(details, "cr type xp biography spellLevel")
            .iter()
            .map(|note| item::without_html(note))
            .collect(),
        edition: text(&system["source"]["rules"]).parse().ok(),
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
    let ac = worked_out("AC", armor::class(actor), &attributes["ac"]);
    let saves = ABILITIES.map(|name| {
        let Some(ability) = system["abilities"].get(name) else { return String::new() };
        let bonuses = actor
            .number(&ability["bonuses"]["save"])
            .zip(actor.number(&system["bonuses"]["abilities"]["save"]));
        let base = actor.modifier(name) + whole(&ability["proficient"]).unwrap_or(0) * actor.proficiency();
        worked_out("Save", bonuses.map(|(own, all)| base + own + all), ability)
    });
    (monster.init, monster.ac, monster.saves) = (init, ac, saves);
    monster.defences = defences::all(traits);
    let skills =
        pairs(&system["skills"]).filter(|(_, skill)| whole(&skill["value"]).is_some_and(|times| times > 0));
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
    monster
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

impl Actor<'_> {
    /// Under the 2024 rules, a lair gives one more legendary action and one more resistance.
    pub(super) fn has_lair_uses(self) -> bool {
        let system = &self.0["system"];
        system["resources"]["lair"]["value"] == true && text(&system["source"]["rules"]) != "2014"
    }
}
