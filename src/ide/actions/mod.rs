//! What can be done at a line. Listing an action never rolls a die.

mod fight;
mod party;
mod roster;
mod scaled;
mod stat_block;
mod tiers;

use std::ops::RangeInclusive;

pub(super) use fight::of_the_fight;

use crate::diagnostic::MOST_DETAILED;
use crate::model::{Encounter, File, Table};
use crate::rules::Tier;
use crate::syntax::Statement;
use crate::text::{Edit, key};
use crate::tracker::roll::{self, Roll, Who};
use crate::tracker::{Request, played};

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub title: String,
    /// The line that it is about. Listing the actions there gives this one again.
    pub line: usize,
    pub work: Work,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Roll(Roll),
    /// Needs today's date, which only a shell knows.
    MarkPlayed,
    Play(Box<Request>),
    /// The DM is asked for what the request leaves open.
    Ask(Box<Request>),
    /// Asks for each player's initiative.
    EnterScores,
    /// Reads a pasted stat block, which is too slow to do for every listing. It is the fix for `diagnostic`.
    TurnIntoCreature {
        diagnostic: Option<usize>,
    },
    /// Makes a file, which only a shell can do.
    MoveToBestiary,
    /// It may make a file too. It is the fix for `diagnostic`.
    CopyFromLibrary {
        name: String,
        diagnostic: usize,
    },
    /// Searches for counts or monsters. With a `diagnostic`, it is the fix for that one.
    Build {
        tier: Tier,
        diagnostic: Option<usize>,
    },
    Edit(Vec<Edit>),
    /// `diagnostic` is an index into the file's diagnostics.
    Fix {
        diagnostic: usize,
        edits: Vec<Edit>,
        preferred: bool,
    },
}

impl Action {
    fn edit(title: String, line: usize, edits: Vec<Edit>) -> Self {
        Self { title, line, work: Work::Edit(edits) }
    }

    fn roll(title: &str, line: usize, roll: Roll) -> Self {
        Self { title: title.to_owned(), line, work: Work::Roll(roll) }
    }
}

/// The actions that stand in the text as buttons.
pub fn lenses(file: &File) -> Vec<Action> {
    let buttons = |encounter: &Encounter| {
        let title = if encounter.fight.is_some() { "Roll initiative again" } else { "Roll initiative" };
        let roll = (!encounter.creatures.is_empty() && encounter.played.is_none() && !encounter.is_running())
            .then(|| Action::roll(title, encounter.line(), Roll::Initiative(Who::default())));
        let line = encounter.fight.as_ref().map_or(encounter.line(), |fight| fight.line);
        roll.into_iter().chain(fight::of_the_fight(file, encounter, line))
    };
    file.analysis
        .encounters
        .iter()
        .flat_map(buttons)
        .chain(file.analysis.tables.iter().map(roll_on))
        .collect()
}

fn roll_on(table: &Table) -> Action {
    Action::roll("Roll on this table", table.lines.start, Roll::Table)
}

/// The fixes for all of `lines`, then the actions for the first of them.
pub fn actions(file: &File, lines: RangeInclusive<usize>) -> Vec<Action> {
    let line = *lines.start();
    let (mut actions, other_tiers) = tiers::offers(file, &lines);
    actions.extend(stat_block::turn_into_creature(file, line));
    actions.extend(stat_block::copy_from_library(file, line));
    actions.extend(fixes(file, lines));
    if let Some(encounter) = file.analysis.encounter_at(line) {
        let mut whole = fight::of_the_fight(file, encounter, encounter.line());
        let (forced, of_the_row): (Vec<_>, Vec<_>) =
            fight::of_the_row(file, encounter, line).into_iter().partition(fight::is_forced);
        whole.splice(whole.len().min(1)..whole.len().min(1), of_the_row);
        let is_in_the_order = encounter.fight.as_ref().is_some_and(|fight| line >= fight.line);
        let rolls = rolls(file, encounter, line);
        if encounter.is_running() {
            return actions.into_iter().chain(whole).chain(rolls).chain(forced).collect();
        }
        actions.extend(if is_in_the_order { [whole, rolls] } else { [rolls, whole] }.into_iter().flatten());
        actions.extend(roster::actions(file, encounter, line).into_iter().filter(|_| !encounter.is_over()));
        actions.extend(other_tiers);
        actions.extend(mark_played(file, encounter));
        actions.extend(forced);
    }
    actions.extend(file.analysis.table_at(line).map(roll_on));
    let in_party = file.document.line(line).is_some_and(|line| line.is_of_party());
    if in_party && let Some(party) = file.analysis.party_at(line) {
        actions.extend(party::actions(file, party, line));
    }
    actions.extend(scaled::write_out(file, line));
    actions.extend(stat_block::move_to_bestiary(file, line));
    actions.extend(switch_edition(file, line));
    actions
}

fn fixes(file: &File, lines: RangeInclusive<usize>) -> Vec<Action> {
    let diagnostics = &file.analysis.diagnostics;
    let first = diagnostics.partition_point(|diagnostic| diagnostic.span.line < *lines.start());
    let here = diagnostics
        .iter()
        .enumerate()
        .skip(first)
        .take_while(|(_, diagnostic)| lines.contains(&diagnostic.span.line));
    here.take(MOST_DETAILED)
        .flat_map(|(index, diagnostic)| {
            diagnostic.fixes.iter().map(move |fix| Action {
                title: fix.title.clone(),
                line: diagnostic.span.line,
                work: Work::Fix {
                    diagnostic: index,
                    edits: fix.edits.clone(),
                    preferred: !fix.is_a_guess
                        && diagnostic.fixes.iter().filter(|fix| !fix.is_a_guess).count() == 1,
                },
            })
        })
        .collect()
}

fn rolls(file: &File, encounter: &Encounter, line: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    if encounter.is_over() {
        return actions;
    } else if !encounter.is_running() {
        actions.push(Action::roll("Roll initiative", encounter.line(), Roll::Initiative(Who::default())));
    }
    // In a fight, only a row that has no score yet needs one.
    let is_needed =
        !encounter.is_running() || encounter.rows().iter().any(|row| row.line == line && row.score.is_none());
    for name in names_on(file, encounter, line).into_iter().filter(|_| is_needed) {
        actions.push(Action::roll(
            &format!("Roll initiative for {name}"),
            line,
            Roll::Initiative(Who { only: Some(name), players: false }),
        ));
    }
    if encounter.waits_for_scores() {
        let title = "Enter the players' initiative".to_owned();
        actions.push(Action { title, line: encounter.line(), work: Work::EnterScores });
        actions.push(Action::roll(
            "Roll for the players too",
            encounter.line(),
            Roll::Initiative(Who { only: None, players: true }),
        ));
    }
    if encounter.is_running() {
        return actions;
    }
    if roll::has_hit_dice(encounter, line) {
        actions.push(Action::roll("Roll hit points", line, Roll::HitPoints));
    }
    if roll::has_uncertain_count(encounter, line) {
        actions.push(Action::roll("Roll count", line, Roll::Count));
    }
    actions
}

fn mark_played(file: &File, encounter: &Encounter) -> Option<Action> {
    // While a fight runs, ending it does this too.
    (encounter.played.is_none() && !encounter.is_running()).then(|| {
        let levels = played::level_ups(file, encounter).map(|who| format!(" ({who})")).unwrap_or_default();
        Action {
            title: format!("Mark as played today{levels}"),
            line: encounter.line(),
            work: Work::MarkPlayed,
        }
    })
}

/// Who stands on a line: a row's combatant, or the entries' creatures.
fn names_on(file: &File, encounter: &Encounter, line: usize) -> Vec<String> {
    let row = encounter.fight.as_ref().and_then(|fight| fight.row_on(line)).map(|row| row.name.as_str());
    let creatures = encounter.creatures[encounter.creatures_on(line)].iter().map(|creature| creature.label());
    let characters = file.characters_on(line).map(|character| character.label());
    let hazards = encounter
        .hazards
        .iter()
        .filter(|hazard| hazard.at.line == line && hazard.acts)
        .map(|hazard| hazard.name.as_str());
    let mut names: Vec<String> =
        row.into_iter().chain(creatures).chain(characters).chain(hazards).map(str::to_owned).collect();
    names.dedup_by_key(|name| key(name));
    names
}

/// Offered where the edition matters: on its own line, on `party`, and in an encounter.
fn switch_edition(file: &File, line: usize) -> Option<Action> {
    let (settings, statement) = (&file.analysis.settings, &file.document.line(line)?.statement);
    let in_encounter = file.analysis.encounter_at(line).is_some_and(|own| !own.is_over());
    if !in_encounter && !matches!(statement, Statement::Edition(..) | Statement::Party { .. }) {
        return None;
    }
    let other = settings.edition.other();
    let edits = match settings.edition_at.as_slice() {
        [] => vec![file.document.insert_at_top(&format!("edition {other}"))],
        written => written.iter().map(|&at| Edit::replace(at, other.to_string())).collect(),
    };
    (!settings.doubtful).then(|| Action::edit(format!("Switch to the {other} rules"), line, edits))
}
