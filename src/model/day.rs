//! Adventuring days: the encounters below a `day` line, against what the 2014 rules expect of a day.

use super::analysis::Surroundings;
use super::report::Report;
use super::{Encounter, Party, Rating, party};
use crate::rules::Xp;
use crate::syntax::{BlockKind, Statement};

#[derive(Clone, Debug)]
pub struct Day {
    pub line: usize,
    pub title: Option<String>,
    /// Indices into the file's encounters.
    pub encounters: std::ops::Range<usize>,
    /// This adds up every wave of every encounter, in the hardest case.
    pub rated_xp: Xp,
    /// `None` with no levelled character.
    pub budget: Option<Xp>,
    pub complete: bool,
}

pub(super) fn read<'a>(
    encounters: &[Encounter],
    party_for: impl Fn(usize) -> Option<&'a Party>,
    around: &Surroundings,
    report: &mut Report,
) -> Vec<Day> {
    let document = around.document;
    let headers: Vec<usize> = document
        .blocks()
        .iter()
        .filter(|block| block.kind == BlockKind::Day)
        .map(|block| block.lines.start)
        .collect();
    let above = |line: usize| encounters.partition_point(|encounter| encounter.line() < line);
    let day = |(index, &line): (usize, &usize)| {
        let header = document.line(line)?;
        let Statement::Day(title) = &header.statement else { return None };
        let range = above(line)..headers.get(index + 1).map_or(encounters.len(), |&next| above(next));
        let own = &encounters[range.clone()];
        if let Some(title) = title {
            let has_xp = title.as_entries().iter().any(|entry| entry.has("xp"));
            let counted = if has_xp { &[] } else { own };
            let below = counted.iter().flat_map(Encounter::roster);
            super::encounter::titles::check_title(line, title, below, line, around, report);
        }
        // The whole party as it stood that day, whoever misses one of its fights.
        let party = party_for(own.first().map_or(line, Encounter::line));
        let date = own.iter().find_map(|encounter| Some(encounter.played?.date));
        let budget = party
            .map(|party| party::budget(&party.on(date, around.ledger), around.settings.edition))
            .or(own.first().map(|first| first.budget));
        Some(Day {
            line,
            title: title.as_ref().map(|title| title.word.text.clone()),
            rated_xp: own
                .iter()
                .filter_map(|encounter| encounter.rating.as_ref())
                .map(Rating::total_xp)
                .sum(),
            budget: budget.filter(|budget| budget.characters > 0).map(|budget| budget.daily),
            complete: own.iter().all(|encounter| encounter.complete),
            encounters: range,
        })
    };
    headers.iter().enumerate().filter_map(day).collect()
}
