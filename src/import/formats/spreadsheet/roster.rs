//! With columns for the encounter and the count, a row is also an entry of an encounter.

use std::collections::HashMap;

use super::dates;
use super::headings::Headings;
use super::rows::Row;
use crate::import::formats::Sink;
use crate::import::prose::pattern;
use crate::import::record::{Read, Record, Side, SourceEncounter, SourceEntry, SourceMonster};

/// Whether a column is about the entry, and not about its stat block.
pub fn takes(column: &str) -> bool {
    matches!(column, "encounter" | "count" | "side" | "wave" | "nickname" | "xp total")
}

pub struct Roster<'a> {
    headings: &'a Headings,
    /// Each with its place.
    encounters: Vec<(String, SourceEncounter)>,
    /// `None` if cells are merged. Otherwise the sheet may have been sorted by another column.
    by_title: Option<HashMap<String, usize>>,
    open: Option<usize>,
    is_after_gap: bool,
}

impl<'a> Roster<'a> {
    pub fn new(headings: &'a Headings, rows: &[Row]) -> Option<Self> {
        let is_merged = |row: &Row| {
            headings.cell(row, "encounter").is_empty()
                && !headings.cell(row, "count").is_empty()
                && !headings.is_sum(row)
        };
        (headings.has("encounter") && headings.has("count")).then(|| Self {
            headings,
            encounters: Vec::new(),
            by_title: (!rows.iter().any(is_merged)).then(HashMap::new),
            open: None,
            is_after_gap: false,
        })
    }

    pub fn leave_gap(&mut self) {
        self.is_after_gap = true;
    }

    pub fn add(&mut self, row: &Row, monster: Read<SourceMonster>, sink: Sink) {
        let headings = self.headings;
        let cell = |column| headings.cell(row, column);
        let stands_apart =
            std::mem::take(&mut self.is_after_gap) || self.open.is_none() || headings.are_exported();
        if cell("encounter").is_empty() && cell("count").is_empty() && stands_apart {
            self.open = None;
            return sink(&row.place(), monster.map(Record::from));
        }
        let encounter = self.encounter_of(row);
        if !cell("encounter").is_empty() && row.filled().count() == 1 {
            return;
        }
        let read = monster.and_then(|monster| Ok((count(cell("count"), &monster.name, encounter)?, monster)));
        let (count, monster) = match read {
            Ok(read) => read,
            Err(message) => {
                encounter.notes.push(format!("Left out: {} {}", cell("count"), cell("name")));
                return sink(&row.place(), Err(message));
            }
        };
        let name = monster.name.clone();
        let side = Side::named(cell("side"));
        if side.is_none()
            && !pattern!(r"(?i)^(|-|enemy|enemies|monsters?|hostile|foes?)$").is_match(cell("side"))
        {
            encounter.doubts.push(format!("Side of {name}: {}", cell("side")));
        }
        let wave =
            pattern!(r"(?i)^(?:wave )?(\d+)$").captures(cell("wave")).and_then(|found| found[1].parse().ok());
        if wave.is_none() && !matches!(cell("wave"), "" | "-") {
            encounter.doubts.push(format!("Wave of {name}: {}", cell("wave")));
        }
        // If the first row has a wave, a blank one below it is a merged cell.
        let has_waves = encounter.entries.first().is_some_and(|first| first.wave > 0);
        let above = if has_waves { encounter.entries.last().map_or(0, |above| above.wave) } else { 0 };
        encounter.notes.extend(
            (!cell("xp total").is_empty()).then(|| format!("Total XP beside {name}: {}", cell("xp total"))),
        );
        encounter.entries.push(SourceEntry {
            place: row.place(),
            count,
            name,
            nickname: cell("nickname").to_owned(),
            monster: Some(monster),
            side: side.unwrap_or_default(),
            wave: wave.unwrap_or(above),
            ..SourceEntry::default()
        });
    }

    pub fn finish(self, sink: Sink) {
        for (place, encounter) in self.encounters {
            sink(&place, Ok(Record::Encounter(encounter)));
        }
    }

    /// A merged cell is saved with its text in the first row alone.
    fn encounter_of(&mut self, row: &Row) -> &mut SourceEncounter {
        let (title, next) = (self.headings.cell(row, "encounter"), self.encounters.len());
        let index = match (self.open, &mut self.by_title) {
            (Some(open), _) if title.is_empty() || title == self.encounters[open].1.title => open,
            (_, Some(by_title)) => *by_title.entry(title.to_owned()).or_insert(next),
            _ => next,
        };
        if index == next {
            self.encounters.push((
                row.place(),
                SourceEncounter { title: title.to_owned(), ..SourceEncounter::default() },
            ));
        }
        self.open = Some(index);
        &mut self.encounters[index].1
    }
}

fn count(cell: &str, name: &str, encounter: &mut SourceEncounter) -> Read<String> {
    if let Some((least, most)) = dates::numbers(cell).filter(|(least, most)| least < most) {
        let date = cell.trim_end_matches('.');
        encounter
            .notes
            .push(format!("The spreadsheet had turned {least}-{most} {name} into the date {date}."));
        return Ok(format!("{least}-{most}"));
    }
    dates::complaint("count", name, cell)
        .map_or(Ok(pattern!(r"[.,]00?$").replace(cell, "").into_owned()), Err)
}
