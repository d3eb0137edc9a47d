//! One reader for each format, and the choice between them, which goes by content alone.

mod dnd_beyond;
mod fantasy_statblocks;
mod five_etools;
mod foundry;
mod improved_initiative;
mod json;
mod kobold;
mod note;
mod obsidian;
mod open5e;
mod ordered;
pub mod pasted;
mod spreadsheet;
mod value;

use serde_json::Value;

use super::prose::pattern;
use super::record::{Read, Record};
use crate::text::thousands;
use value::has;

/// Takes each record, or what is wrong with it, and its place in the file.
pub type Sink<'a> = &'a mut dyn FnMut(&str, Read<Record>);

/// In one file. All the published monsters together are a few thousand.
const MOST_RECORDS: usize = 100_000;

/// Returns whether the format is known.
pub fn read(text: &str, sink: Sink) -> bool {
    let mut records = 0;
    any_format(text, &mut |place, record| {
        if records < MOST_RECORDS {
            sink(place, record);
        } else if records == MOST_RECORDS {
            sink(place, Err(too_many_records()));
        }
        records += 1;
    })
}

fn too_many_records() -> String {
    let most = thousands(MOST_RECORDS as u64);
    format!("This is past the limit of {most} records in one file. Split it into several.")
}

fn any_format(text: &str, sink: Sink) -> bool {
    if pattern!(r#"^\s*(\{\s*["}]|\[\s*[\{\]])"#).is_match(text) {
        return json::read(text, sink);
    }
    let is_yaml = pattern!(r"(?m)^(system|stats|hit_dice):").is_match(text)
        && !text.contains("```")
        && !pattern!(r"(?m)^statblock:").is_match(text);
    if is_yaml && value::yaml(text).is_ok_and(|value| json::read(&value.to_string(), sink)) {
        return true;
    }
    note::read(text, sink) || spreadsheet::read(text, sink)
}

fn record(value: &Value) -> Option<Read<Record>> {
    let any = |keys: &[&str]| keys.iter().any(|key| has(value, key));
    Some(if has(value, "system") && has(value, "type") {
        foundry::actor(value)
    } else if let Some(record) = dnd_beyond::record(value) {
        record
    } else if any(&["Abilities", "Challenge", "Combatants", "StatBlock"]) {
        Ok(improved_initiative::record(value))
    } else if five_etools::is_encounter(value) {
        Ok(Record::Encounter(five_etools::encounter(value)))
    } else if any(&["challenge_rating", "challenge_rating_text", "armor_class"]) {
        Ok(open5e::monster(value).into())
    } else if !has(value, "name") {
        return None;
    } else if any(&["stats", "hit_dice", "actions"]) {
        Ok(fantasy_statblocks::monster(value).into())
    } else if any(&["_copy", "action", "trait"]) || value["ac"].is_array() || value["hp"].is_object() {
        Ok(five_etools::monster(value).into())
    } else if has(value, "cr") {
        kobold::monster(value).map(Record::from)
    } else {
        return None;
    })
}
