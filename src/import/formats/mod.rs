//! One reader for each format, and the choice between them, which goes by content alone.

mod fantasy_statblocks;
mod five_etools;
mod foundry;
mod improved_initiative;
mod kobold;
mod note;
mod obsidian;
mod open5e;
pub mod pasted;
mod spreadsheet;
mod value;

use serde_json::Value;

use super::prose::pattern;
use super::record::{Read, Record};
use value::{has, items};

/// Takes each record, or what is wrong with it, and its place in the file.
pub type Sink<'a> = &'a mut dyn FnMut(&str, Read<Record>);

/// Returns whether the format is known.
pub fn read(text: &str, sink: Sink) -> bool {
    if pattern!(r#"^\s*(\{\s*["}]|\[\s*[\{\]])"#).is_match(text) {
        // Foundry's packs have one actor a line.
        let mut is_known = false;
        for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
            match value {
                Ok(value) => is_known |= data(&value, "", sink),
                Err(error) => {
                    let fault = if error.is_eof() { "stops short" } else { "has a mistake" };
                    let message = format!("The JSON {fault} here. Export it again.");
                    sink(&format!("line {}", error.line()), Err(message));
                    return true;
                }
            }
        }
        return is_known;
    }
    let is_yaml = pattern!(r"(?m)^(system|stats|hit_dice):").is_match(text)
        && !text.contains("```")
        && !pattern!(r"(?m)^statblock:").is_match(text);
    if is_yaml && value::yaml(text).is_ok_and(|value| data(&value, "", sink)) {
        return true;
    }
    note::read(text, sink) || spreadsheet::read(text, sink)
}

/// Reads a record, or a list or a file of them.
fn data(value: &Value, place: &str, sink: Sink) -> bool {
    if let Some(list) = value.as_array() {
        return records(list, sink);
    }
    if let Some(record) = record(value) {
        sink(place, record);
        return true;
    }
    if value["monster"].is_array() {
        five_etools::homebrew(value, sink);
        return true;
    }
    improved_initiative::export(value, sink)
        || ["results", "monsters"].iter().any(|key| records(items(&value[key]), sink))
}

fn records(list: &[Value], sink: Sink) -> bool {
    if list.iter().all(|value| record(value).is_none()) {
        return false;
    }
    for (number, value) in (1..).zip(list) {
        let record =
            record(value).unwrap_or_else(|| Err("This is no monster: it lacks a name or a CR.".to_owned()));
        sink(&format!("record {number}"), record);
    }
    true
}

fn record(value: &Value) -> Option<Read<Record>> {
    let any = |keys: &[&str]| keys.iter().any(|key| has(value, key));
    Some(if has(value, "system") && has(value, "type") {
        foundry::actor(value)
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
