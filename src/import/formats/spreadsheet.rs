//! Any table with a column for the name and one for the CR, as Kobold+ and Excel save them.

use super::Sink;
use super::value::ability;
use crate::import::prose::pattern;
use crate::import::record::{Encounter, Entry, Monster, Read, Record, Side};
use crate::text::capitalised;

/// Titles and blank rows may stand above the headings.
const MOST_ROWS_ABOVE: usize = 20;

/// With the first two, a row is also an entry of an encounter, as `enc export` writes it.
const ROSTER: [&str; 5] = ["encounter", "count", "side", "wave", "nickname"];

pub fn read(text: &str, sink: Sink) -> bool {
    [b',', b';', b'\t', b'|'].into_iter().any(|delimiter| table(text, delimiter, sink))
}

fn table(text: &str, delimiter: u8, sink: Sink) -> bool {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = builder.from_reader(text.as_bytes()).into_records().flatten();
    let is_headings = |row: &csv::StringRecord| {
        ["name", "cr"].iter().all(|&wanted| row.iter().any(|cell| column(cell) == wanted))
    };
    let Some(headings) = rows.by_ref().take(MOST_ROWS_ABOVE).find(is_headings) else { return false };
    let roster = ROSTER.map(|wanted| headings.iter().position(|heading| column(heading) == wanted));
    let has_roster = roster[0].is_some() && roster[1].is_some();
    let mut open: Option<(String, Encounter)> = None;
    for row in rows {
        let is_blank = |cell: &str| cell.trim_matches(['-', ':']).is_empty();
        if row.iter().all(is_blank) || row == headings || (delimiter == b'|' && row.len() == 1) {
            continue;
        }
        let record = if row.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            Err("This row has more cells than there are headings, so its figures may have shifted."
                .to_owned())
        } else if row.iter().any(|cell| {
            cell.matches(char::from(delimiter)).count() + 1 >= headings.len() && cell.contains('\n')
        }) && row.len() < headings.len()
        {
            Err("A quotation mark in this row is never closed, so it swallows the rows below.".to_owned())
        } else {
            let cells = headings.iter().zip(row.iter().map(unguarded)).enumerate();
            monster(
                cells.filter(|&(at, _)| !(has_roster && roster.contains(&Some(at)))).map(|(_, cell)| cell),
            )
        };
        let place = format!("line {}", row.position().map_or(0, csv::Position::line));
        let [title, count, side, wave, nickname] =
            roster.map(|at| at.and_then(|at| row.get(at)).map(unguarded).unwrap_or_default());
        match record {
            Ok(monster) if has_roster && !(title.is_empty() && count.is_empty()) => {
                if let Some((place, ended)) = open.take_if(|(_, encounter)| encounter.title != title) {
                    sink(&place, Ok(Record::Encounter(ended)));
                }
                let (_, encounter) =
                    open.get_or_insert_with(|| (place, Encounter { title, ..Encounter::default() }));
                encounter.entries.push(Entry {
                    count,
                    name: monster.name.clone(),
                    nickname,
                    monster: Some(monster),
                    side: Side::named(&side).unwrap_or_default(),
                    wave: wave.parse().unwrap_or(0),
                    ..Entry::default()
                });
            }
            record => sink(&place, record.map(Record::from)),
        }
    }
    if let Some((place, ended)) = open {
        sink(&place, Ok(Record::Encounter(ended)));
    }
    true
}

/// A `'` keeps a spreadsheet from taking a cell for a formula or a date, and so does `="…"`.
fn unguarded(cell: &str) -> String {
    let is_guarded = |rest: &&str| pattern!(r"^[=+@\t\d-]").is_match(rest);
    let formula = || cell.strip_prefix("=\"")?.strip_suffix('"');
    cell.strip_prefix('\'').filter(is_guarded).or_else(formula).unwrap_or(cell).to_owned()
}

fn column(heading: &str) -> String {
    let heading = heading.to_lowercase().replace('_', " ");
    match heading.trim_matches([' ', '*', ':', '.']) {
        "monster" | "creature" | "monster name" | "creature name" => "name",
        "challenge" | "challenge rating" => "cr",
        "armor class" | "armour class" => "ac",
        "hit points" | "max hp" => "hp",
        "initiative" | "init bonus" | "initiative bonus" | "initiative modifier" => "init",
        "experience" => "xp",
        other => other,
    }
    .to_owned()
}

/// Reads one row, as headings with their cells.
pub fn monster<'a>(cells: impl Iterator<Item = (&'a str, String)>) -> Read<Monster> {
    let (mut monster, mut size, mut is_kobold) = (Monster::default(), String::new(), false);
    let mut is_swarm = false;
    for (heading, cell) in cells {
        let column = column(heading);
        is_kobold |= column == "sources";
        if column == "tags" && cell.to_lowercase().contains("swarm") {
            is_swarm = true;
        }
        let slot = match column.as_str() {
            "name" => Some(&mut monster.name),
            "cr" => Some(&mut monster.cr),
            "xp" => Some(&mut monster.xp),
            "ac" => Some(&mut monster.ac),
            "hp" => Some(&mut monster.hp),
            "hit dice" => Some(&mut monster.hit_dice),
            "init" => Some(&mut monster.init),
            "speed" => Some(&mut monster.speed),
            "type" => Some(&mut monster.sort),
            "size" => Some(&mut size),
            other => ability(other).map(|index| &mut monster.scores[index]),
        };
        match slot.filter(|slot| slot.is_empty()) {
            Some(slot) => *slot = cell,
            None => monster.note(&capitalised(heading), &cell),
        }
    }
    monster.sort = format!("{size} {}{}", if is_swarm { "swarm of " } else { "" }, monster.sort);
    if let Some(fraction) = fraction_from_date(&monster.cr) {
        monster.notes.push(format!("The spreadsheet had turned CR {fraction} into the date {}.", monster.cr));
        monster.cr = fraction;
    } else if pattern!(r"^[34]\d{4}$").is_match(&monster.cr) {
        return Err(format!(
            "The CR of {} is {}, which is how a spreadsheet counts a date. Format the column as text, and type the fraction again.",
            monster.name, monster.cr
        ));
    }
    if is_kobold && monster.cr == "0" && monster.xp.is_empty() {
        monster.xp = "10".to_owned();
    }
    Ok(monster)
}

/// `1/4` becomes 4 January or 1 April, by country. Either way one number is 1, and the other is the denominator.
fn fraction_from_date(cell: &str) -> Option<String> {
    let cell = cell.to_lowercase();
    let cell = pattern!(r"[ t]\d+:\d\d.*").replace(&cell, "");
    let mut parts: Vec<&str> =
        cell.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    match parts.len() {
        3 => {
            _ = parts
                .remove(parts.iter().position(|part| part.len() == 4 && part.starts_with("20")).unwrap_or(2))
        }
        2 if cell.contains(char::is_alphabetic) => {}
        _ => return None,
    }
    let months = [(1, "jan jän ene gen"), (2, "feb fév fev"), (4, "apr avr abr"), (8, "aug aoû ago")];
    let number = |part: &str| {
        let month = months.iter().find(|(_, names)| names.split(' ').any(|name| part.starts_with(name)));
        part.parse::<u32>().ok().or(month.map(|&(number, _)| number))
    };
    match (number(parts[0])?, number(parts[1])?) {
        (1, bottom @ (2 | 4 | 8)) | (bottom @ (2 | 4 | 8), 1) => Some(format!("1/{bottom}")),
        _ => None,
    }
}
