//! The `encounter` blocks of Obsidian's Initiative Tracker.

use serde_json::Value;

use super::value::{first, has, items, pairs, rest, text, yaml};
use crate::import::prose::pattern;
use crate::import::record::{Encounter, Entry, Read, Side};

/// Gives each encounter of a fence, with the number of lines above it.
pub fn block(body: &str, mut take: impl FnMut(usize, Read<Encounter>)) {
    let mut above = 0;
    for piece in body.split("---") {
        if !piece.trim().is_empty() {
            take(above, yaml(piece).and_then(|value| encounter(&value)));
        }
        above += piece.matches('\n').count();
    }
}

pub fn inline(list: &str) -> Read<Encounter> {
    encounter(&yaml(&format!("creatures: [{list}]"))?)
}

fn encounter(value: &Value) -> Read<Encounter> {
    if !value.is_object() {
        return Err("This block has no `creatures:` list.".to_owned());
    }
    let list = value["creatures"].as_array();
    // The players' levels are in the plugin's settings, so their names are only a note.
    let notes = rest(value, if list.is_some() { "name creatures" } else { "name" });
    let mut encounter = Encounter { title: text(&value["name"]), notes, ..Encounter::default() };
    for item in list.into_iter().flatten().filter(|item| !item.is_null()) {
        if item.is_object() && !has(item, "creature") && !has(item, "name") {
            for (count, what) in pairs(item) {
                let entry = entry(what, &mut encounter.notes);
                encounter.entries.push(Entry { count: count.clone(), ..entry });
            }
        } else {
            let mut entry = entry(item, &mut encounter.notes);
            let counted = pattern!(r"^(\d*d\d+(?: ?[+-] ?\d+)?|\d+)x? +(.+)").captures(&entry.name);
            if let Some(found) = counted.filter(|_| item.is_string()) {
                (entry.count, entry.name) = (found[1].to_owned(), found[2].to_owned());
            }
            encounter.entries.push(entry);
        }
    }
    Ok(encounter)
}

fn entry(value: &Value, notes: &mut Vec<String>) -> Entry {
    if value.is_object() {
        notes.extend(rest(value, "creature name hp ac mod xp hidden friend ally"));
        return Entry {
            name: first([&value["creature"], &value["name"]]),
            nickname: text(&value["name"]),
            hp: text(&value["hp"]),
            ac: text(&value["ac"]),
            init: text(&value["mod"]),
            xp: text(&value["xp"]),
            side: if value["friend"] == true || value["ally"] == true { Side::Ally } else { Side::Enemy },
            is_hidden: value["hidden"] == true,
            ..Entry::default()
        };
    }
    let mut entry = Entry::default();
    let mut parts: Vec<String> = match items(value) {
        [Value::String(line)] => line.split(',').map(|part| part.trim().to_owned()).collect(),
        [Value::Array(names), tail @ ..] => {
            entry.nickname = names.get(1).map(text).unwrap_or_default();
            [names.first().map(text).unwrap_or_default()].into_iter().chain(tail.iter().map(text)).collect()
        }
        [name, Value::String(nickname)] if !is_flag(nickname) => {
            entry.nickname.clone_from(nickname);
            vec![text(name)]
        }
        list => list.iter().map(text).collect(),
    };
    entry.is_hidden = parts.iter().skip(1).any(|part| part == "hidden");
    entry.side = parts.iter().skip(1).find_map(|part| Side::named(part)).unwrap_or_default();
    parts.retain(|part| !is_flag(part));
    let mut parts = parts.into_iter();
    for slot in [&mut entry.name, &mut entry.hp, &mut entry.ac, &mut entry.init, &mut entry.xp] {
        *slot = parts.next().unwrap_or_default();
    }
    notes.extend(parts.map(|extra| format!("{}: {extra}", entry.name)));
    // A link may be `[[file|Name]]`.
    entry.name = entry.name.trim_matches(['[', ']']).rsplit('|').next().unwrap_or_default().to_owned();
    entry
}

fn is_flag(word: &str) -> bool {
    matches!(word, "ally" | "friend" | "friendly" | "hidden")
}
