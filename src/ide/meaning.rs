//! Whether two texts say the same, for checking a rewrite.

use crate::diagnostic::Code;
use crate::model::{Encounter, File};

impl File {
    /// Compares what a DM could notice, and nothing about where it is written.
    pub(super) fn means_the_same_as(&self, other: &Self) -> bool {
        let blocks = |file: &Self| file.document.blocks().iter().map(|block| block.kind).collect::<Vec<_>>();
        let events = |file: &Self| {
            file.analysis.records.events.iter().map(|event| (event.date, event.gain)).collect::<Vec<_>>()
        };
        let errors = |file: &Self| {
            file.analysis
                .diagnostics
                .iter()
                .filter(|diagnostic| {
                    diagnostic.is_error()
                        || matches!(diagnostic.code, Code::MonstersInTitle | Code::DoubtfulIndent)
                })
                .count()
        };
        let odds = |file: &Self| {
            file.analysis
                .questions
                .iter()
                .map(|one| (one.plan.clone(), one.need.map(|need| need.1)))
                .collect::<Vec<_>>()
        };
        let tables = |file: &Self| {
            let rows = file.analysis.tables.iter().flat_map(|table| &table.rows);
            rows.map(|row| (row.rolls.clone(), row.encounter.as_ref().map(Encounter::award)))
                .collect::<Vec<_>>()
        };
        blocks(self) == blocks(other)
            && tables(self) == tables(other)
            && odds(self) == odds(other)
            && errors(self) == errors(other)
            && events(self) == events(other)
            && self.has_the_encounters_of(other)
    }

    pub(super) fn has_the_encounters_of(&self, other: &Self) -> bool {
        self.analysis.encounters.iter().map(summary).eq(other.analysis.encounters.iter().map(summary))
    }
}

fn summary(encounter: &Encounter) -> impl PartialEq {
    let creatures: Vec<_> = encounter
        .creatures
        .iter()
        .map(|one| (one.label(), &one.count, one.side, one.wave, one.surprised, one.xp, &one.figures))
        .collect();
    let characters: Vec<_> =
        encounter.characters.iter().map(|one| (one.label(), one.count(), one.level, &one.figures)).collect();
    let rows = encounter.fight.iter().flat_map(|fight| &fight.rows);
    let rows: Vec<_> = rows.map(|row| (&row.name, row.score, row.hp, &row.effects)).collect();
    (&encounter.title, encounter.complete, encounter.award(), creatures, characters, rows)
}
