//! JSON, read one record at a time. As a [`Value`], a whole file would take up to 80 times its size.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::value::parse;
use super::{MOST_RECORDS, Sink, five_etools, improved_initiative, record, too_many_records};

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Returns whether the format is known.
pub fn read(text: &str, sink: Sink) -> bool {
    // Foundry's packs have one actor a line.
    let mut is_known = false;
    for json in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        match json {
            Ok(json) => is_known |= data(json.get(), sink),
            Err(error) => {
                let fault = if error.is_eof() { "stops short" } else { "has a mistake" };
                sink(
                    &format!("line {}", error.line()),
                    Err(format!("The JSON {fault} here. Export it again.")),
                );
                return true;
            }
        }
    }
    is_known
}

/// Reads a record, or a list or a file of them.
fn data(json: &str, sink: Sink) -> bool {
    if json.starts_with('[') {
        return records(json, sink);
    }
    let fault = match parse(json).map(|value| record(&value)) {
        Ok(Some(record)) => {
            sink("", record);
            return true;
        }
        Ok(None) => None,
        Err(fault) => Some(fault),
    };
    let fields: Fields = serde_json::from_str(json).unwrap_or_default();
    match fault {
        Some(fault) if looks_like_a_record(&fields) => {
            sink("", Err(fault));
            true
        }
        _ => collection(&fields, sink),
    }
}

/// For an object that cannot be read whole. Most formats are known by their keys alone.
fn looks_like_a_record(fields: &Fields) -> bool {
    const MOST_KEYS: usize = 1_000;
    fields.len() <= MOST_KEYS
        && record(&fields.keys().map(|key| (key.clone(), Value::Null)).collect()).is_some()
}

/// An object that holds records.
fn collection(fields: &Fields, sink: Sink) -> bool {
    if fields.get("monster").is_some_and(|list| list.get().starts_with('[')) {
        homebrew(fields, sink);
        return true;
    }
    improved_initiative::export(fields.iter().map(|(key, json)| (key, parse(json.get()))), sink)
        || ["results", "monsters"]
            .iter()
            .filter_map(|key| fields.get(*key))
            .any(|list| records(list.get(), sink))
}

/// 5etools keeps its monsters beside lists of other things.
fn homebrew(fields: &Fields, sink: Sink) {
    let others = fields.iter().filter(|(key, _)| *key != "monster" && !key.starts_with(['_', '$']));
    for (key, list) in fields.get_key_value("monster").into_iter().chain(others) {
        let list = members(list.get());
        if list.len() > MOST_RECORDS {
            return sink(key, Err(too_many_records()));
        }
        for (number, one) in (1..).zip(list.into_iter().map(parse)) {
            if key == "monster" {
                sink(&format!("monster {number}"), one.map(|one| five_etools::monster(&one).into()));
            } else {
                sink(key, one.map(|one| five_etools::aside(key, &one)));
            }
        }
    }
}

fn records(json: &str, sink: Sink) -> bool {
    let list = members(json);
    let read = |json: &&str| match parse(json) {
        Ok(value) => record(&value),
        Err(fault) => Some(Err(fault)),
    };
    if list.iter().take(MOST_RECORDS).all(|json| read(json).is_none()) {
        return false;
    }
    if list.len() > MOST_RECORDS {
        sink("", Err(too_many_records()));
        return true;
    }
    for (number, json) in (1..).zip(&list) {
        let record =
            read(json).unwrap_or_else(|| Err("This is no monster: it lacks a name or a CR.".to_owned()));
        sink(&format!("record {number}"), record);
    }
    true
}

/// Anything but a list stands for a list of itself, and `null` for an empty one.
fn members(json: &str) -> Vec<&str> {
    if !json.starts_with('[') {
        return if json == "null" { Vec::new() } else { vec![json] };
    }
    let list: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    list.into_iter().map(RawValue::get).collect()
}
