//! The cards that stand in for a note's fences in a preview.

use crate::cards::{self, Card};
use crate::model::File;

/// Each encounter's, party's and table's, with its first line, in order of line.
pub fn previews(file: &File) -> Vec<(usize, Card)> {
    let analysis = &file.analysis;
    let encounters = analysis.encounters.iter().map(|own| (own.line(), cards::summary(own)));
    let tables = analysis.tables.iter().map(|own| (own.lines.start, cards::table(own)));
    let lines = file.document.blocks().iter().map(|block| block.lines.start);
    let parties = lines.filter_map(|line| analysis.party_at(line).filter(|party| party.line == line));
    let mut all: Vec<_> =
        encounters.chain(tables).chain(parties.map(|own| (own.line, cards::party(own)))).collect();
    all.sort_by_key(|&(line, _)| line);
    all
}
