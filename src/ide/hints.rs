//! The text shown at the ends of lines.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use super::Findings;
use crate::cards::indicator::{self, LONGEST_HINT, first_that_fits, range};
use crate::cards::{self, Card};
use crate::challenge::Estimate;
use crate::model::{CreatureEntry, Day, Encounter, File, Party};
use crate::syntax::{Gain, Keyword, Line, Side};
use crate::text::{Position, signed, thousands};

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub position: Position,
    pub label: String,
    pub tooltip: Option<Card>,
}

/// Which hints are switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct HintKinds {
    pub difficulty: bool,
    pub creatures: bool,
    pub party: bool,
    /// Characters' XP, and each one's share of what was played or awarded.
    pub ledger: bool,
    /// What pending changes come to, each row's AC, a boss's uses, and what the party arrives with.
    pub fight: bool,
    /// The running mean in an `odds` block.
    pub odds: bool,
    /// The forecast for an encounter or a day.
    pub sim: bool,
}

impl Default for HintKinds {
    fn default() -> Self {
        Self {
            difficulty: true,
            creatures: true,
            party: true,
            ledger: true,
            fight: true,
            odds: true,
            sim: true,
        }
    }
}

pub fn hints(file: &File, lines: Range<usize>, kinds: HintKinds, findings: Findings) -> Vec<Hint> {
    let statements = file.document.statements(lines.start..lines.end.min(file.document.line_count()));
    let mut by_line = if kinds.fight { rows(file, &lines) } else { HashMap::new() };
    if kinds.odds {
        for question in file.analysis.questions_on(&lines) {
            by_line.extend(
                super::odds::hints(question, findings)
                    .into_iter()
                    .map(|(line, hint)| (line, first_that_fits([hint], LONGEST_HINT))),
            );
        }
    }
    let mut seconds = of_days(file, &lines, kinds, findings);
    let hint = |(number, line): (usize, &Line)| {
        let encounter = file.analysis.roster_at(number);
        let room =
            LONGEST_HINT.saturating_sub(seconds.get(&number).map_or(0, |(label, _)| label.chars().count()));
        let difficulty = || if kinds.difficulty { difficulty(encounter?, number, room) } else { None };
        let table = || {
            let table = file
                .analysis
                .table_at(number)
                .filter(|table| kinds.difficulty && table.lines.start == number)?;
            indicator::of_table(table, LONGEST_HINT)
        };
        let party = || {
            let party =
                file.analysis.party_at(number).filter(|party| kinds.party && party.budget.characters > 0)?;
            (line.keyword() == Some(Keyword::Party) && party.line == number).then(|| budgets(party))
        };
        let day = || {
            let day = file.analysis.day_on(number)?;
            kinds.difficulty.then(|| indicator::of_day(day, room))
        };
        let ledger = || if kinds.ledger { ledger(file, number) } else { None };
        let creatures = || if kinds.creatures { worth(file.creatures_on(number).collect()) } else { None };
        if let Some(block) = file.stat_block_on(number).filter(|own| kinds.creatures && !own.has_errors) {
            let edition = file.analysis.settings.edition;
            return Some(Hint {
                label: cards::plays_like(Estimate::of(&block, edition)?),
                position: file.document.end_of_line(number),
                tooltip: cards::estimate(&block, edition),
            });
        }
        Some(Hint {
            label: difficulty()
                .or_else(day)
                .or_else(table)
                .or_else(party)
                .or_else(creatures)
                .or_else(ledger)
                .or_else(|| by_line.get(&number).cloned())?,
            position: file.document.end_of_line(number),
            tooltip: None,
        })
    };
    let mut hints: Vec<Hint> = statements.filter_map(hint).collect();
    hints.extend(seconds.drain().map(|(line, (label, card))| Hint {
        position: file.document.end_of_line(line),
        label,
        tooltip: Some(card),
    }));
    hints.sort_by_key(|hint| hint.position.line);
    if kinds.sim {
        for encounter in file.analysis.encounters_on(&lines) {
            add_forecast(file, encounter, &lines, findings, &mut hints);
        }
    }
    hints
}

/// By line, what follows the first hint on the header of a day or an encounter: the forecast, or how the party arrives.
fn of_days(
    file: &File,
    lines: &Range<usize>,
    kinds: HintKinds,
    findings: Findings,
) -> HashMap<usize, (String, Card)> {
    let (mut hints, shown) = (HashMap::new(), file.analysis.encounters_on(lines));
    let is_shown = |day: &&Day| {
        lines.contains(&day.line)
            || shown
                .first()
                .and_then(|first| file.analysis.history().day_of(first))
                .is_some_and(|own| own.line == day.line)
    };
    for day in file.analysis.days.iter().filter(|_| kinds.sim).filter(is_shown) {
        let Some(found) = super::sim::day_job(file, day).and_then(&mut *findings) else { continue };
        let headers =
            std::iter::once(day.line).chain(super::sim::rooms(file, day).into_iter().map(Encounter::line));
        // The first room is entered as the party now is, which takes no forecast.
        let all = headers
            .zip(&found.hints)
            .enumerate()
            .filter(|&(place, (line, _))| place != 1 && lines.contains(&line));
        hints.extend(all.map(|(_, (line, label))| (line, (label.clone(), found.card.clone()))));
    }
    for encounter in shown.iter().filter(|one| kinds.fight && lines.contains(&one.line())) {
        hints.extend(super::arrival::of(file, encounter).map(|hint| (encounter.line(), hint)));
    }
    hints
}

/// After the hint on the roster's last line, in the room that is left there.
fn add_forecast(
    file: &File,
    encounter: &Encounter,
    lines: &Range<usize>,
    findings: Findings,
    hints: &mut Vec<Hint>,
) -> Option<()> {
    let line = encounter.roster().last().map(|last| last.at.line).filter(|line| lines.contains(line))?;
    let found = findings(super::sim::job(file, encounter)?)?;
    let place = hints.partition_point(|hint| hint.position.line <= line);
    let before = hints[..place].last().filter(|hint| hint.position.line == line);
    let room = LONGEST_HINT.checked_sub(before.map_or(0, |hint| hint.label.chars().count()))?;
    let label = found.hints.iter().find(|label| label.chars().count() <= room)?.clone();
    hints.insert(
        place,
        Hint { position: file.document.end_of_line(line), label, tooltip: Some(found.card.clone()) },
    );
    Some(())
}

/// By line, for the fights that have any of these lines.
fn rows(file: &File, lines: &Range<usize>) -> HashMap<usize, String> {
    let mut hints = HashMap::new();
    for encounter in file.analysis.encounters_on(lines) {
        let Some(fight) = &encounter.fight else { continue };
        let mut outcomes: HashMap<_, _> =
            crate::tracker::outcomes(file, encounter, fight).into_iter().collect();
        let mut bosses: HashMap<_, _> =
            crate::tracker::legendary(file, encounter, fight).into_iter().collect();
        for (index, row) in fight.rows.iter().enumerate() {
            let mut parts = outcomes.remove(&index).unwrap_or_default();
            if parts.is_empty() && row.max_hp != Some(row.status.max_hp) {
                parts
                    .extend(row.health().map(|(hp, max)| format!("hp {}/{}", thousands(hp), thousands(max))));
            }
            let form =
                row.form.and_then(|own| own.hit_points).filter(|(hp, max)| parts.is_empty() && hp == max);
            parts.extend(form.map(|(hp, max)| format!("form {hp}/{max}")));
            let (outcome, ac) = (parts.len(), row.status.ac.map(|ac| format!("AC {ac}")));
            parts.extend(ac.clone());
            parts.extend(bosses.remove(&index).unwrap_or_default());
            parts.extend(row.has_turn.then(|| "◀ turn".to_owned()));
            // Where there is no room for it all, the AC is the last to go.
            let kept =
                |count: usize| parts[..count].iter().chain(ac.iter().filter(move |_| count <= outcome));
            let shorter = (1..=parts.len()).rev().map(|count| crate::text::joined(kept(count), " · "));
            hints.extend((!parts.is_empty()).then(|| (row.line, first_that_fits(shorter, LONGEST_HINT))));
        }
    }
    hints
}

fn difficulty(encounter: &Encounter, line: usize, room: usize) -> Option<String> {
    if line == encounter.line() {
        return indicator::of_encounter(encounter, room);
    }
    let parts = &encounter.rating.as_ref()?.parts;
    if parts.len() < 2 {
        return None;
    }
    let part = parts.iter().find(|part| encounter.waves[part.waves.start].line == Some(line))?;
    Some(indicator::of_part(part, encounter.complete, LONGEST_HINT))
}

fn budgets(party: &Party) -> String {
    let mark = if party.is_complete() { "" } else { " · incomplete" };
    indicator::of_budget(&party.budget, LONGEST_HINT - mark.chars().count()) + mark
}

fn ledger(file: &File, line: usize) -> Option<String> {
    let ledger = file.analysis.ledger.as_ref()?;
    let events = &file.analysis.records.events;
    if let Ok(index) = events.binary_search_by_key(&line, |event| event.at.span.line) {
        let Gain::Xp(xp) = events[index].gain else { return None };
        return ledger.advancement.counts_xp().then(|| format!("{} XP each", signed(xp.into())));
    }
    // Several on one line get a hint for as long as they are level with each other.
    let mut accounts = file.characters_on(line).filter_map(|character| ledger.account(character));
    let first = accounts.next()?;
    accounts
        .all(|other| other.today() == first.today())
        .then(|| indicator::of_account(ledger, first, LONGEST_HINT))
}

/// Sums up all the entries on one line, which share a side.
fn worth(creatures: Vec<&CreatureEntry>) -> Option<String> {
    let first = creatures.first()?;
    let (least, most) = CreatureEntry::total_xp(creatures.iter().copied());
    let xp = range(least, most);
    let worth = match first.side {
        Side::Enemy => format!("{xp} XP"),
        Side::Ally => format!("{xp} XP · ally"),
        Side::Neutral => "not counted".to_owned(),
    };
    let crs: Option<Vec<String>> =
        creatures.iter().map(|creature| creature.figures.cr.map(|cr| cr.to_string())).collect();
    let with_crs = crs.map(|crs| format!("CR {} · {worth}", crs.join(", ")));
    Some(first_that_fits(with_crs.into_iter().chain([worth]), LONGEST_HINT))
}
