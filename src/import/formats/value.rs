//! Lenient access to JSON and YAML, in which a number may be text and a list may be one item.

use serde_json::Value;

use super::ordered::Ordered;
use crate::content::{DefenceKind, FeatureKind};
use crate::import::prose::ABILITIES;
use crate::import::record::{Read, SourceMonster};
use crate::text::{capitalised, joined, thousands};

pub const ABILITY_NAMES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// In one record. A stat block has hundreds, or thousands with all its spells.
const MOST_VALUES: usize = 250_000;

/// One record's JSON.
pub fn parse(json: &str) -> Read<Value> {
    if json.bytes().filter(|byte| b"{[,".contains(byte)).count() > MOST_VALUES {
        return Err(format!(
            "This is past the limit of {} values in one record.",
            thousands(MOST_VALUES as u64)
        ));
    }
    serde_json::from_str(json)
        .map(|Ordered(value)| value)
        .map_err(|_| "The JSON has a mistake here. Export it again.".to_owned())
}

/// An error has the number of lines above the mistake.
pub fn yaml(text: &str) -> Result<Value, (usize, String)> {
    // A picture's link is not valid YAML, though Obsidian takes it.
    let text = &crate::pattern!(r"(?m)^image: *!?\[\[.*").replace_all(text, "");
    serde_saphyr::from_str(text).map(|Ordered(value)| value).map_err(|error| {
        let line = error.location().and_then(|at| usize::try_from(at.line()).ok()).unwrap_or(1);
        let message = if error.to_string().contains("duplicate") {
            "This block gives the same key twice. Keep one of them."
        } else {
            "This block is not valid YAML. Check its indentation, and put quotes around text that has a colon."
        };
        (line.min(text.lines().count()).saturating_sub(1), message.to_owned())
    })
}

pub fn has(value: &Value, key: &str) -> bool {
    value.get(key).is_some()
}

/// Any value as words. It is empty for one that says nothing.
pub fn text(value: &Value) -> String {
    let all = |parts: Vec<String>| joined(parts.iter().filter(|part| !part.is_empty()), ", ");
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(list) => all(list.iter().map(text).collect()),
        Value::Object(map) => all(map
            .iter()
            .map(|(key, value)| (key, text(value)))
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| format!("{key} {text}"))
            .collect()),
    }
}

/// The first of these that says something.
pub fn first<const N: usize>(values: [&Value; N]) -> String {
    values.into_iter().map(text).find(|text| !text.is_empty()).unwrap_or_default()
}

/// Small enough that no sum of a few can overflow.
pub fn whole(value: &Value) -> Option<i32> {
    text(value).parse::<i16>().ok().map(i32::from)
}

/// Stays within the range of [`whole`], however many figures there are.
pub fn total(figures: impl IntoIterator<Item = i32>) -> i32 {
    figures.into_iter().fold(0, i32::saturating_add).clamp(i16::MIN.into(), i16::MAX.into())
}

pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(list) => list,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

pub fn pairs(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The place of `Dex` or `dexterity` among the six.
pub fn ability(name: &str) -> Option<usize> {
    let name = name.trim().to_lowercase();
    (0..6).find(|&index| name == ABILITIES[index] || name == ABILITY_NAMES[index])
}

/// A note for each key that is not among the words of `known`, so that nothing is lost in silence.
pub fn rest(value: &Value, known: &str) -> Vec<String> {
    pairs(value)
        .filter(|(key, _)| !known.split_whitespace().any(|word| word == *key))
        .map(|(key, value)| (key, text(value)))
        .filter(|(_, text)| !text.is_empty())
        .map(|(key, text)| format!("{}: {text}", capitalised(&key.replace('_', " "))))
        .collect()
}

/// `{walk: 30, fly: 60, hover: true}` as a stat block prints it.
pub fn speeds(value: &Value) -> String {
    if !value.is_object() {
        return text(value);
    }
    let unit = first([&value["unit"], &value["units"]]);
    let speeds = pairs(value).filter(|(mode, _)| !mode.starts_with("unit")).filter_map(|(mode, feet)| {
        let feet = match feet {
            Value::Bool(true) if mode.to_lowercase().ends_with("hover") => return Some("hover".to_owned()),
            Value::Object(_) if has(feet, "number") => {
                format!("{} {}", text(&feet["number"]), text(&feet["condition"]))
            }
            _ => text(feet),
        };
        (!feet.is_empty() && (feet != "0" || mode == "walk")).then(|| format!("{mode} {feet} {unit}"))
    });
    joined(speeds, ", ")
}

/// Adds a list of `{name, desc}`.
pub fn features(monster: &mut SourceMonster, kind: FeatureKind, list: &Value) {
    for item in items(list) {
        match item {
            Value::Object(_) => monster.feature(kind, text(&item["name"]), text(&item["desc"])),
            Value::Array(pair) if pair.len() == 2 => monster.feature(kind, text(&pair[0]), text(&pair[1])),
            _ => monster.doubts.extend(Some(text(item)).filter(|text| !text.is_empty())),
        }
    }
}

/// Reads the four lists that Open5e and Fantasy Statblocks name alike.
pub fn defences(value: &Value, list: impl Fn(&Value, &str) -> String) -> Vec<(DefenceKind, String)> {
    [
        (DefenceKind::Resist, "damage_resistances"),
        (DefenceKind::Immune, "damage_immunities"),
        (DefenceKind::Immune, "condition_immunities"),
        (DefenceKind::Vulnerable, "damage_vulnerabilities"),
    ]
    .map(|(keyword, key)| (keyword, list(value, key)))
    .into()
}

/// Reads mythic actions, which are legendary ones for a second phase.
pub fn mythic(monster: &mut SourceMonster, add: impl FnOnce(&mut SourceMonster)) {
    let first = monster.passages.len();
    add(monster);
    monster.mythic.extend(monster.passages.drain(first..));
}
