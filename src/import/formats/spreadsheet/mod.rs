//! Any table with a column for the name and one for the CR, as Kobold+ and Excel save them.

mod dates;
mod headings;
mod monster;
mod numbers;
mod roster;
mod rows;
mod xp;

use super::{MOST_RECORDS, Sink, too_many_records};
use crate::import::record::{Read, Record};
use crate::rules::Cr;
use headings::Headings;
pub use headings::column;
pub use monster::monster;
use roster::Roster;
use rows::{Row, Rows};

/// Titles and blank rows may stand above the headings.
const MOST_ROWS_ABOVE: usize = 20;

pub fn read(text: &str, sink: Sink) -> bool {
    [',', ';', '\t', '|'].into_iter().any(|delimiter| sheet(text, delimiter, sink))
}

/// Each row of headings starts a table of its own.
fn sheet(text: &str, delimiter: char, sink: Sink) -> bool {
    let mut rows = Rows::new(text, delimiter);
    let above = std::iter::from_fn(|| rows.next(|_| false)).filter(|row| row.cells != [""]);
    let Some(mut headings) =
        above.take(MOST_ROWS_ABOVE).filter_map(|row| Headings::of(&row)).find(|found| found.has("cr"))
    else {
        return false;
    };
    let (mut below, mut filled_rows) = (Vec::new(), 0);
    let is_a_row = |headings: &Headings, line: &str| {
        let cell = headings.position("cr").and_then(|at| line.split(delimiter).nth(at));
        line.contains(delimiter) && cell.is_some_and(|cell| cell.trim().parse::<Cr>().is_ok())
    };
    while let Some(row) = rows.next(|line| is_a_row(&headings, line)) {
        filled_rows += usize::from(!row.is_blank());
        if filled_rows > MOST_RECORDS {
            sink(&row.place(), Err(too_many_records()));
            return true;
        }
        let Some(next) = Headings::of(&row) else {
            below.extend(Some(row).filter(|row| delimiter != '|' || row.cells.len() > 1));
            continue;
        };
        while below.pop_if(|row| row.is_blank()).is_some() {}
        let title = below.pop_if(|row| row.filled().count() == 1 && !row.is_unclosed);
        table(&std::mem::replace(&mut headings, next), &std::mem::take(&mut below), delimiter, sink);
        title.iter().for_each(|title| sink(&title.place(), Ok(Record::Aside(title.filled().collect()))));
    }
    table(&headings, &below, delimiter, sink);
    true
}

fn table(headings: &Headings, rows: &[Row], delimiter: char, sink: Sink) {
    let usage = xp::Usage::of(headings, rows, delimiter);
    let mut roster = Roster::new(headings, rows);
    for row in rows {
        if row.is_blank() {
            roster.iter_mut().for_each(Roster::leave_gap);
        } else if headings.is_sum(row) {
            sink(&row.place(), Ok(Record::Aside(row.filled().collect::<Vec<_>>().join(", "))));
        } else {
            let monster = shape(headings, row).and_then(|()| {
                let cells =
                    headings.with(row).filter(|(_, column, _)| roster.is_none() || !roster::takes(column));
                let mut monster = monster(cells, delimiter)?;
                usage.settle(&mut monster, headings, row, delimiter)?;
                Ok(monster)
            });
            match &mut roster {
                Some(roster) => roster.add(row, monster, sink),
                None => sink(&row.place(), monster.map(Record::from)),
            }
        }
    }
    roster.into_iter().for_each(|roster| roster.finish(sink));
}

/// Whether its cells can be trusted to stand below their headings.
fn shape(headings: &Headings, row: &Row) -> Read<()> {
    if row.is_unclosed {
        Err("A quotation mark in this row is never closed. Close it, or remove it.".to_owned())
    } else if row.cells.iter().skip(headings.width()).any(|cell| !cell.is_empty()) {
        Err("This row has more cells than there are headings, so its figures may have shifted.".to_owned())
    } else {
        Ok(())
    }
}
