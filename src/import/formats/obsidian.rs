//! The `encounter` blocks of Obsidian's Initiative Tracker.

use std::cmp::Ordering;

use serde_json::Value;

use super::value::{first, has, items, pairs, rest, text, yaml};
use crate::import::prose::pattern;
use crate::import::record::{Read, Side, SourceEncounter, SourceEntry};

/// Gives each encounter of a fence, or what is wrong with it. Lines are counted from 0, and `fence` is the opening one.
pub fn block(body: &str, fence: usize, mut take: impl FnMut(usize, Read<SourceEncounter>)) {
    let mut top = fence + 1;
    for piece in body.split("---") {
        match yaml(piece) {
            _ if piece.trim().is_empty() => {}
            Ok(value) => {
                take(top - usize::from(top == fence + 1), encounter(&value, &item_lines(piece, top)))
            }
            Err(_) if has_only_settings(piece) => {
                let notes = piece.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
                take(top, Ok(SourceEncounter { notes: notes.collect(), ..SourceEncounter::default() }))
            }
            Err((above, message)) => take(top + above, Err(message)),
        }
        top += piece.matches('\n').count();
    }
}

/// They become comments in any case, so a mistake in them loses nothing.
fn has_only_settings(piece: &str) -> bool {
    !piece.contains("creatures")
        && piece.lines().all(|line| pattern!(r"^(\s|$|(party|players|hide):)").is_match(line))
}

pub fn inline(list: &str) -> Read<SourceEncounter> {
    encounter(&yaml(&format!("creatures: [{list}]")).map_err(|(_, message)| message)?, &[])
}

/// The line of `creatures:`, and then that of each item with a dash.
fn item_lines(piece: &str, top: usize) -> Vec<usize> {
    let mut lines =
        (top..).zip(piece.lines()).skip_while(|(_, line)| !line.trim_start().starts_with("creatures:"));
    let mut found = Vec::from_iter(lines.next().map(|(number, _)| number));
    let mut margin = None;
    for (number, line) in lines.filter(|(_, line)| !pattern!(r"^\s*(#|$)").is_match(line)) {
        let depth = line.len() - line.trim_start().len();
        match depth.cmp(margin.get_or_insert(depth)) {
            Ordering::Greater => {}
            Ordering::Equal if line.trim_start().starts_with('-') => found.push(number),
            _ => break,
        }
    }
    found
}

fn encounter(value: &Value, lines: &[usize]) -> Read<SourceEncounter> {
    if !value.is_object() {
        return Err("This block has no `creatures:` list.".to_owned());
    }
    let list = value["creatures"].as_array();
    // The players' levels are in the plugin's settings, so their names are only a note.
    let notes = rest(value, if list.is_some() { "name creatures" } else { "name" });
    let mut encounter = SourceEncounter { title: text(&value["name"]), notes, ..SourceEncounter::default() };
    for (index, item) in list.into_iter().flatten().enumerate().filter(|(_, item)| !item.is_null()) {
        let place = lines
            .get(index + 1)
            .or(lines.first())
            .map(|line| format!("line {}", line + 1))
            .unwrap_or_default();
        if item.is_object() && !has(item, "creature") && !has(item, "name") {
            for (count, what) in pairs(item) {
                let entry = entry(what, &mut encounter.notes);
                encounter.entries.push(SourceEntry { place: place.clone(), count: count.clone(), ..entry });
            }
        } else {
            let mut entry = entry(item, &mut encounter.notes);
            let counted = pattern!(r"^(\d*d\d+(?: ?[+-] ?\d+)?|\d+)x? +(.+)").captures(&entry.name);
            if item.is_string()
                && let Some(found) = counted
            {
                (entry.count, entry.name) = (found[1].to_owned(), found[2].to_owned());
            }
            encounter.entries.push(SourceEntry { place, ..entry });
        }
    }
    Ok(encounter)
}

fn entry(value: &Value, notes: &mut Vec<String>) -> SourceEntry {
    if value.is_object() {
        notes.extend(rest(value, "creature name hp ac mod xp hidden friend ally"));
        return SourceEntry {
            name: first([&value["creature"], &value["name"]]),
            nickname: text(&value["name"]),
            hp: text(&value["hp"]),
            ac: text(&value["ac"]),
            init: text(&value["mod"]),
            xp: text(&value["xp"]),
            side: if value["friend"] == true || value["ally"] == true { Side::Ally } else { Side::Enemy },
            is_hidden: value["hidden"] == true,
            ..SourceEntry::default()
        };
    }
    let mut entry = SourceEntry::default();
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
