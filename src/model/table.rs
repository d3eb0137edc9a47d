//! Random tables: each row as an encounter of its own, and how likely it is.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::analysis::Surroundings;
use super::encounter::naming::Naming;
use super::encounter::roster;
use super::report::Report;
use super::{Encounter, Party, placement};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::odds::Plan;
use crate::rules::Tier;
use crate::syntax::{Block, Entry, Statement, TableRow};
use crate::text::{Span, list, nearest, percent};

/// The chances are worked out as the DM types, so dice that would take longer are refused.
const MOST_WORK: f64 = 1e5;

#[derive(Clone, Debug)]
pub struct Table {
    pub lines: Range<usize>,
    pub title: Option<String>,
    /// With none written, it is one die as large as the last row.
    pub dice: Option<Dice>,
    pub rows: Vec<Outcome>,
    /// No error kept its dice or a row out.
    pub complete: bool,
}

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub line: usize,
    pub rolls: RangeInclusive<i64>,
    /// A roll that an earlier row has too does not count here.
    pub chance: f64,
    pub text: String,
    /// A row of plain words has none.
    pub encounter: Option<Encounter>,
}

impl Table {
    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Untitled table")
    }

    pub fn row_on(&self, line: usize) -> Option<&Outcome> {
        self.rows.get(self.rows.binary_search_by_key(&line, |row| row.line).ok()?)
    }

    /// The chance of each tier that can come about, after that of no fight at all.
    pub fn tier_odds(&self) -> Vec<(Option<Tier>, f64)> {
        let mut chances = BTreeMap::<Option<Tier>, f64>::new();
        for row in self.rows.iter().filter(|row| row.chance > 0.0) {
            let rated = row.encounter.as_ref().and_then(|own| Some((own, own.rating.as_ref()?)));
            let odds = rated
                .map(|(own, rating)| own.tier_odds().unwrap_or_else(|| vec![(rating.hardest.tier(), 1.0)]));
            let odds = odds.map_or(vec![(None, 1.0)], |odds| {
                odds.into_iter().map(|(tier, own)| (Some(tier), own)).collect()
            });
            for (tier, chance) in odds {
                *chances.entry(tier).or_default() += chance * row.chance;
            }
        }
        chances.into_iter().collect()
    }

    pub(super) fn read(
        block: &Block,
        party: Option<&Arc<Party>>,
        around: &Surroundings,
        report: &mut Report,
    ) -> Self {
        let mut table = Self {
            lines: block.lines.clone(),
            title: block.heading.clone(),
            dice: None,
            rows: Vec::new(),
            complete: true,
        };
        let mut written = Vec::new();
        let complete = report.is_clean(|report| {
            for (number, line) in around.document.statements(block.lines.clone()) {
                match &line.statement {
                    Statement::Table(title, dice) => {
                        table.title = title.as_ref().map(|own| own.word.text.clone()).or(table.title.take());
                        table.dice = dice.as_deref().cloned();
                    }
                    Statement::TableRow(row) => written.push((number, &**row)),
                    Statement::Unreadable => {}
                    _ => continue,
                }
                report.add_faults(number, &line.faults);
            }
            let last = written.iter().map(|(_, row)| row.to.unwrap_or(row.from)).max();
            table.dice = table.dice.take().or_else(|| format!("d{}", last?).parse().ok());
            for &(line, row) in &written {
                let to =
                    row.to.map_or(table.dice.as_ref().map_or(0, Dice::max).max(row.from.into()), i64::from);
                let encounter = has_monsters(line, row, around, report)
                    .then(|| roster::read(line..line + 1, None, party.cloned(), &[], around, report));
                table.rows.push(Outcome {
                    line,
                    rolls: row.from.into()..=to,
                    chance: 0.0,
                    text: row.result.text.clone(),
                    encounter,
                });
            }
            let places: Vec<Span> = written.iter().map(|(line, row)| row.range_at.on(*line)).collect();
            table.share_out(&places, around.document.start_of(block.lines.start), report);
        });
        Self { complete, ..table }
    }

    /// Gives each roll to the first row that has it, and points out those that have none or several.
    fn share_out(&mut self, places: &[Span], header: Span, report: &mut Report) {
        let Some(dice) = self.dice.as_ref().filter(|_| !self.rows.is_empty()) else { return };
        let plan = Some(Plan::of(dice)).filter(|plan| plan.extent().work <= MOST_WORK);
        let Some(chances) = plan.and_then(|plan| plan.work_out(&Cancel::default())).map(|own| own.chances)
        else {
            return report.add(Diagnostic::new(
                Code::Limit,
                header,
                format!("{dice} has too many results for a table"),
            ));
        };
        let mut owners: Vec<Option<usize>> = vec![None; chances.len()];
        for (row, &at) in self.rows.iter_mut().zip(places) {
            let before = |roll: i64| chances.partition_point(|&(own, _)| own < roll);
            let (own, mut shared) = (before(*row.rolls.start())..before(row.rolls.end() + 1), None);
            for place in own.clone() {
                match owners[place] {
                    Some(line) => shared = shared.or(Some((chances[place].0, line))),
                    None => (owners[place], row.chance) = (Some(row.line), row.chance + chances[place].1),
                }
            }
            if let Some((roll, line)) = shared {
                let message = format!("A roll of {roll} is already taken by line {}", line + 1);
                report.add(
                    Diagnostic::new(Code::TableGap, at, message)
                        .help("The first row that has a roll gets it."),
                );
            } else if own.is_empty() {
                report.add(Diagnostic::new(Code::TableGap, at, format!("{dice} never comes to this")));
            }
        }
        let (mut gaps, mut missed) = (Vec::<(i64, i64)>::new(), 0.0);
        for (&(roll, chance), _) in chances.iter().zip(owners).filter(|(_, owner)| owner.is_none()) {
            missed += chance;
            match gaps.last_mut() {
                Some((_, last)) if *last + 1 == roll => *last = roll,
                _ => gaps.push((roll, roll)),
            }
        }
        if !gaps.is_empty() {
            let gap = |&(first, last): &(i64, i64)| {
                if first == last { first.to_string() } else { format!("{first}-{last}") }
            };
            let message = format!("No row is for a roll of {}", list(gaps.iter().take(8).map(gap), "or"));
            report.add(
                Diagnostic::new(Code::TableGap, header, message)
                    .help(format!("That leaves out {} of the rolls.", percent(missed))),
            );
        }
    }
}

/// A row that names no monster is plain words. One that looks as if it was meant to is pointed out.
fn has_monsters(line: usize, row: &TableRow, around: &Surroundings, report: &mut Report) -> bool {
    let (text, definitions) = (around.document.line_text(line), around.definitions);
    let is_known =
        |entry: &Entry| entry.has_own_worth() || Naming::of(entry, &text, definitions).found.is_some();
    // Words in brackets leave no doubt that `Owlbear (sleeping)` is an owlbear.
    let is_meant = |entry: &Entry| {
        let name = Naming::of(entry, &text, definitions).name;
        let rest = name.and_then(|name| text.get(name.at.end..)).unwrap_or_default();
        rest.trim_start().starts_with('(') || placement::is_monster(entry, &text, definitions)
    };
    if row.entries.iter().any(|entry| is_known(entry) && is_meant(entry)) {
        return true;
    }
    for entry in
        row.entries.iter().filter(|entry| !entry.quoted && report.wants_suggestions()).collect::<Vec<_>>()
    {
        let Some(name) = &entry.name else { continue };
        let is_slip = |known: &&str| {
            name.text.len() > 3
                && strsim::osa_distance(&crate::text::key(known), &crate::text::key(&name.text)) <= 1
        };
        let likely = nearest(&name.text, definitions.names_near(&name.text)).filter(is_slip);
        if likely.is_some() || (entry.is_plainly_a_creature() && name.text.starts_with(char::is_uppercase)) {
            let message =
                format!("No creature is called {}, so this row is read as plain words", quoted(&name.text));
            report.add(
                Diagnostic::new(Code::DoubtfulName, name.at.on(line), message)
                    .suggest(likely)
                    .help("Give it a `cr` to have it rated, or put it in quotes."),
            );
        }
    }
    false
}
