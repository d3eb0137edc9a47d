//! Lets one creature of a hidden group be revealed, by moving `hidden` from the roster to each of the group's rows.

use crate::combat::Id;
use crate::model::{Encounter, Fight, Source};
use crate::syntax::{Document, Flag, Property};
use crate::text::Edit;

pub(super) fn hide_one_by_one(
    document: &Document,
    encounter: &Encounter,
    fight: &Fight,
    rows: &[Id],
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, creature) in encounter.creatures.iter().enumerate() {
        let is_meant = rows.iter().any(|&id| fight.rows[id].source == Some(Source::Creature(index)));
        let entry = document.entry(creature.at).filter(|_| is_meant);
        let Some(removal) = entry.and_then(|entry| {
            entry.remove(creature.at.line, "hidden", &document.line_text(creature.at.line))
        }) else {
            continue;
        };
        edits.push(removal);
        for row in encounter.rows_of(index) {
            let Some(written) = row.written(document) else { continue };
            if !written.properties().any(|property| *property == Property::Flag(Flag::Hidden)) {
                edits.push(written.append(row.line, "hidden"));
            }
        }
    }
    edits
}
