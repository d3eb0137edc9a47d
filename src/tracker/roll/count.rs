//! Settles uncertain counts: `1d4+1 Guard` becomes `3 Guard`.

use super::creatures_meant;
use crate::dice::Roller;
use crate::model::counts::singular;
use crate::model::{Encounter, File};
use crate::text::Edit;

pub fn has_uncertain_count(encounter: &Encounter, line: usize) -> bool {
    encounter.creatures[creatures_meant(encounter, line)].iter().any(|creature| !creature.count.is_certain())
}

pub(super) fn roll(file: &File, encounter: &Encounter, line: usize, roller: &mut Roller) -> Vec<Edit> {
    creatures_meant(encounter, line).flat_map(|index| settle(file, encounter, index, roller).1).collect()
}

/// How many there are of one of the encounter's creatures, and the edits that say so if it was uncertain.
pub(super) fn settle(
    file: &File,
    encounter: &Encounter,
    index: usize,
    roller: &mut Roller,
) -> (u32, Vec<Edit>) {
    let creature = &encounter.creatures[index];
    if creature.count.is_certain() {
        return (creature.count.most(), Vec::new());
    }
    // Those who already have a row cannot be rolled away.
    let rows = encounter.rows_of(index);
    let count = creature.count.roll(roller).max(rows.map(|_| 1).sum());
    let written = file.document.entry(creature.at).and_then(|entry| entry.count.as_ref());
    let number = written.map(|written| Edit::replace(written.at.on(creature.at.line), count.to_string()));
    (count, number.into_iter().chain(singular(file, creature, count)).collect())
}
