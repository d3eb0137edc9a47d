//! Gives rows to those who arrive in the middle of a fight: a wave, or a summons.

use std::collections::HashSet;

use super::draft::Draft;
use super::order;
use super::refused::{self, Reason, Refused};
use super::roll::{self, Rolled, Thrown, Who};
use crate::combat::{Event, Log};
use crate::content::Modifier;
use crate::diagnostic::quoted;
use crate::dice::Roller;
use crate::rules::Consequence;
use crate::text::{key, nearest};

const MOST_SUMMONED: usize = 50;

/// A name that no one in the roster is waiting under is a summons.
pub(super) fn join(draft: &mut Draft, name: Option<&str>, roller: &mut Roller) -> Result<(), Refused> {
    let (encounter, fight) = draft.fight()?;
    let before: HashSet<String> = fight.rows.iter().map(|row| row.name.clone()).collect();
    let is_on_time =
        encounter.waiting_wave().is_some_and(|wave| encounter.waves[wave].round == Some(fight.round));
    let has_just_begun =
        fight.turn().is_some_and(|turn| fight.rows[..turn].iter().all(|row| !row.is_standing()));
    let thrown =
        match (roll::arrivals(&draft.file, encounter, name, roller).map_err(Refused::unreadable)?, name) {
            (Some(Rolled { edits, thrown, .. }), _) => draft.write(edits).map(|()| thrown)?,
            (None, Some(name)) => summon(draft, name, roller)?,
            (None, None) => {
                return Err(Refused::new(Reason::NoWave, "No one is waiting to join this fight."));
            }
        };
    let mut record = std::mem::take(&mut draft.record);
    for row in draft.fight()?.1.rows.iter().filter(|row| !before.contains(&row.name)) {
        let own = thrown.iter().find(|thrown| thrown.name == row.name);
        let roll = own.map(|thrown| thrown.roll);
        record.hear(Event::Joined { actor: &row.name, score: row.score, roll });
    }
    draft.record = record;
    if is_on_time && has_just_begun { let_them_go_first(draft, &before) } else { Ok(()) }
}

/// A wave that is due in this round has its turns in it, even above the row whose turn has just started.
fn let_them_go_first(draft: &mut Draft, before: &HashSet<String>) -> Result<(), Refused> {
    let (_, fight) = draft.fight()?;
    let first = fight.rows.iter().position(|row| !before.contains(&row.name));
    let Some((first, turn)) = first.zip(fight.turn()).filter(|(first, turn)| first < turn) else {
        return Ok(());
    };
    let (document, old) = (&draft.file.document, &fight.rows[turn]);
    let mut edits = order::move_mark(document, fight, Some(first));
    let waiting = format!("waiting ({})", Modifier::spelling_of(Consequence::TurnHasStarted));
    edits.extend(old.written(document).map(|written| written.append(old.line, &waiting)));
    let (round, actor) = (fight.round, fight.rows[first].name.clone());
    draft.record.hear(Event::Turn { round, actor: &actor });
    draft.write(edits)
}

/// `Wolf`, or `3 wolves`.
fn summon(draft: &mut Draft, typed: &str, roller: &mut Roller) -> Result<Vec<Thrown>, Refused> {
    let counted = typed.split_once(' ').and_then(|(count, kind)| Some((count.parse::<usize>().ok()?, kind)));
    let (count, kind) = counted.unwrap_or((1, typed));
    if !(1..=MOST_SUMMONED).contains(&count) {
        return Err(Refused::new(
            Reason::NotUnderstood,
            format!("From 1 to {MOST_SUMMONED} can join at once."),
        ));
    }
    let definitions = &draft.file.analysis.definitions;
    let block = definitions.find(kind).map(|found| found.block).ok_or_else(|| {
        let likely = refused::did_you_mean(nearest(kind, definitions.names_near(kind)));
        Refused::new(Reason::UnknownName, format!("There is no monster called {}.{likely}", quoted(kind)))
    })?;
    let (encounter, fight) = draft.fight()?;
    let taken = order::names_in_use(encounter, fight);
    let plain = format!("Summoned {}", block.name);
    let is_first = !taken.iter().any(|name| name.starts_with(&key(&plain)));
    let numbered =
        (1 + usize::from(taken.contains(&key(&plain)))..).map(|number| format!("{plain} {number}"));
    let names: Vec<String> = match is_first && count == 1 {
        true => vec![plain.clone()],
        false => numbered.filter(|name| !taken.contains(&key(name))).take(count).collect(),
    };
    let edit = order::add_newcomers(&draft.file.document, fight, &names, &block);
    draft.write(vec![edit])?;
    let mut thrown = Vec::new();
    for name in names {
        let who = Who { only: Some(name), players: false };
        let rolled =
            roll::initiative(&draft.file, draft.fight()?.0, &who, roller).map_err(Refused::unreadable)?;
        draft.write(rolled.edits)?;
        thrown.extend(rolled.thrown);
    }
    Ok(thrown)
}
