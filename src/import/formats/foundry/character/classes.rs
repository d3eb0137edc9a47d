//! A character's classes, and what formulas can ask of them.

use serde_json::Value;

use super::changes::set;
use crate::import::formats::value::{first, items, pairs, text, whole};
use crate::import::record::Read;
use crate::import::sheet::class_levels;
use crate::rules::{CLASSES, Edition, Level};
use crate::text::key;

pub fn all(actor: &Value) -> impl Iterator<Item = &Value> {
    items(&actor["items"]).iter().filter(|item| item["type"] == "class")
}

pub fn levels(name: &str, actor: &Value) -> Read<Vec<(String, Level)>> {
    let mut classes: Vec<_> = all(actor).collect();
    classes.sort_by_key(|class| class["_id"] != actor["system"]["details"]["originalClass"]);
    let read = |class: &Value| {
        // A translated class keeps its English identifier.
        let identifier = identifier(class);
        let class_name =
            if CLASSES.contains(&identifier.as_str()) { identifier } else { text(&class["name"]) };
        let levels = class_levels(name, &class_name, whole(&class["system"]["levels"]))?;
        Ok((class_name, levels))
    };
    classes.into_iter().map(read).collect()
}

pub fn edition(actor: &Value) -> Option<Edition> {
    let rules = &all(actor).next()?["system"]["source"]["rules"];
    let version =
        first([&actor["_stats"]["systemVersion"], &actor["flags"]["exportSource"]["systemVersion"]]);
    match text(rules).as_str() {
        "2014" => Some(Edition::Of2014),
        "2024" => Some(Edition::Of2024),
        _ if version.starts_with(['1', '2', '3']) && version.find('.') == Some(1) => Some(Edition::Of2014),
        _ => None,
    }
}

/// They are a list until version 5.3, and then an object.
pub fn advancements<'a>(item: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    let all = &item["system"]["advancement"];
    all.as_array()
        .into_iter()
        .flatten()
        .chain(pairs(all).map(|(_, one)| one))
        .filter(move |one| one["type"] == kind)
}

/// Stores what Foundry works out before any effect, where formulas and effects look for it.
pub fn add_roll_data(actor: &mut Value, level: Level) {
    let mut data: Vec<(String, Value)> = vec![
        ("system.details.level".to_owned(), level.get().into()),
        ("system.attributes.prof".to_owned(), level.proficiency_bonus().into()),
    ];
    let classes: Vec<_> =
        all(actor).map(|class| (identifier(class), whole(&class["system"]["levels"]))).collect();
    let levels_in =
        |wanted: String| classes.iter().find(|(own, _)| *own == wanted).and_then(|(_, levels)| *levels);
    for item in items(&actor["items"]) {
        let (owner, system) = (identifier(item), &item["system"]);
        let levels = match text(&item["type"]).as_str() {
            "class" => whole(&system["levels"]),
            "subclass" => levels_in(in_formulas(&text(&system["classIdentifier"]))),
            _ => Some(level.get().into()),
        };
        let Some(levels) = levels else { continue };
        if item["type"] == "class" {
            data.push((format!("system.classes.{owner}.levels"), levels.into()));
        }
        for scale in advancements(item, "ScaleValue") {
            let name = in_formulas(&first([&scale["configuration"]["identifier"], &scale["title"]]));
            let reached =
                (0..=levels).rev().find_map(|level| scale["configuration"]["scale"].get(level.to_string()));
            data.push((
                format!("system.scale.{owner}.{name}"),
                reached.map_or(0.into(), |step| step["value"].clone()),
            ));
        }
    }
    for (path, value) in data {
        set(actor, &path, value);
    }
}

fn identifier(item: &Value) -> String {
    in_formulas(&first([&item["system"]["identifier"], &item["name"]]))
}

/// As `formula` spells it.
fn in_formulas(name: &str) -> String {
    key(name).replace(' ', "_").chars().take(100).collect()
}
