//! Adventuring days: the encounters and rests below a `day` line.

pub(super) mod checks;
mod history;
mod rests;

use std::ops::Range;

pub use history::{History, Step};
pub use rests::RestBlock;

use super::analysis::Surroundings;
use super::report::Report;
use super::{Encounter, Party, Rating, party};
use crate::rules::Xp;
use crate::syntax::{BlockKind, Keyword, Statement};

#[derive(Clone, Debug)]
pub struct Day {
    pub line: usize,
    pub title: Option<String>,
    /// Indices into the file's encounters.
    pub encounters: Range<usize>,
    pub rests: Vec<RestBlock>,
    /// The line of its `carry over`.
    pub carry_over: Option<usize>,
    /// This adds up every wave of every encounter, in the hardest case.
    pub rated_xp: Xp,
    /// What the 2014 rules expect of a day. `None` with no levelled character.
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
    let mut rests = rests::read(headers.first().copied(), encounters, &party_for, around, report);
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
        let end = headers.get(index + 1).copied().unwrap_or(usize::MAX);
        let mut body = document.statements(document.block_at(line)?.lines.clone());
        Some(Day {
            line,
            rests: rests.drain(..rests.partition_point(|rest| rest.line < end)).collect(),
            carry_over: body.find(|(_, own)| own.keyword() == Some(Keyword::CarryOver)).map(|(line, _)| line),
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
