//! A CSV file with one row for each entry, and for each stat block that no encounter uses.

use super::losses::{Detail, Losses};
use super::titles::distinct_titles;
use super::{Selection, Written};
use crate::content::Amount;
use crate::describe::Subject;
use crate::model::{CreatureEntry, Encounter};
use crate::text::{cell_text, joined};

const COLUMNS: [&str; 13] = [
    "name",
    "cr",
    "xp",
    "ac",
    "hp",
    "init",
    "size",
    "type",
    "encounter",
    "wave",
    "side",
    "count",
    "nickname",
];

pub fn write(selection: &Selection, losses: &mut Losses) -> Written {
    use Detail::*;
    losses.characters(selection, "");
    losses.details_except(&[Wave, Ally, Neutral, UncertainCount], selection);
    selection.homebrew.iter().for_each(|monster| losses.stat_block(monster));
    let titles = distinct_titles(selection.encounters, losses);
    let entries = selection.encounters.iter().zip(&titles).flat_map(|(encounter, title)| {
        encounter
            .creatures
            .iter()
            .map(move |one| (figures(&Subject::of_entry(one)), place(encounter, title, one)))
    });
    let unused = selection.unused().map(|monster| (figures(monster), Default::default()));
    table(entries.chain(unused)).map_err(|error| format!("The spreadsheet cannot be made: {error}."))
}

fn table(rows: impl Iterator<Item = ([String; 8], [String; 5])>) -> csv::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(COLUMNS)?;
    for (figures, place) in rows {
        table.write_record(figures.iter().chain(&place))?;
    }
    let bytes = table.into_inner().map_err(|error| error.into_error())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn figures(monster: &Subject) -> [String; 8] {
    [
        cell_text(monster.name),
        // A spreadsheet would turn `1/4` into a date.
        joined(monster.figures.cr.map(|cr| f64::from(cr.eighths()) / 8.0), ""),
        joined(monster.xp.map(|xp| xp.0), ""),
        joined(monster.figures.ac, ""),
        joined(monster.figures.max_hp(), ""),
        monster.initiative().to_string(),
        cell_text(&monster.size()),
        cell_text(&monster.kind()),
    ]
}

fn place(encounter: &Encounter, title: &str, creature: &CreatureEntry) -> [String; 5] {
    [
        cell_text(title),
        encounter.wave_number(creature.wave).to_string(),
        creature.side.to_string(),
        match &creature.count {
            // `4-6` would become a date too.
            Amount::Range(least, most) => format!("{least} to {most}"),
            count => cell_text(&count.to_string()),
        },
        cell_text(creature.nickname.as_ref().map_or("", |nickname| &nickname.text)),
    ]
}
