//! Whether two texts say the same, for checking a rewrite.

use super::File;
use crate::diagnostic::Code;
use crate::model::Encounter;

impl File {
    /// Compares what a DM could notice, and nothing about where it is written.
    pub(super) fn means_the_same_as(&self, other: &Self) -> bool {
        let encounter = |encounter: &Encounter| {
            let creatures: Vec<_> = encounter
                .creatures
                .iter()
                .map(|one| {
                    (
                        one.label().to_owned(),
                        one.count.clone(),
                        one.side,
                        one.wave,
                        one.xp,
                        one.figures.clone(),
                    )
                })
                .collect();
            let characters: Vec<_> = encounter
                .characters
                .iter()
                .map(|one| (one.label().to_owned(), one.count(), one.level, one.figures.clone()))
                .collect();
            let rows: Vec<_> = encounter
                .fight
                .iter()
                .flat_map(|fight| &fight.rows)
                .map(|row| (row.name.clone(), row.score, row.hp, row.effects.clone()))
                .collect();
            (encounter.title.clone(), encounter.complete, encounter.award(), creatures, characters, rows)
        };
        let blocks = |file: &Self| file.document.blocks().iter().map(|block| block.kind).collect::<Vec<_>>();
        let events = |file: &Self| {
            file.analysis.records.events.iter().map(|event| (event.date, event.gain)).collect::<Vec<_>>()
        };
        let errors = |file: &Self| {
            file.analysis
                .diagnostics
                .iter()
                .filter(|diagnostic| diagnostic.is_error() || diagnostic.code == Code::MonstersInTitle)
                .count()
        };
        let odds = |file: &Self| {
            file.analysis
                .questions
                .iter()
                .map(|one| (one.plan.clone(), one.need.map(|need| need.1)))
                .collect::<Vec<_>>()
        };
        blocks(self) == blocks(other)
            && odds(self) == odds(other)
            && errors(self) == errors(other)
            && events(self) == events(other)
            && self.analysis.encounters.iter().map(encounter).eq(other
                .analysis
                .encounters
                .iter()
                .map(encounter))
    }
}
