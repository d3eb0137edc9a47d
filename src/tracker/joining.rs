//! Gives rows to those who arrive in the middle of a fight: a wave, or a summons.

use std::collections::HashSet;

use super::draft::Draft;
use super::order;
use super::refused::{self, Reason, Refused};
use super::roll::{self, Rolled, Thrown, Who};
use crate::combat::{Event, Log};
use crate::diagnostic::quoted;
use crate::dice::Roller;
use crate::text::{key, nearest};

const MOST_SUMMONED: usize = 50;

/// A name that no one in the roster is waiting under is a summons.
pub(super) fn join(draft: &mut Draft, name: Option<&str>, roller: &mut Roller) -> Result<(), Refused> {
    let (encounter, fight) = draft.fight()?;
    let before: HashSet<String> = fight.rows.iter().map(|row| row.name.clone()).collect();
    let thrown =
        match (roll::arrivals(&draft.file, encounter, name, roller).map_err(Refused::unreadable)?, name) {
            (Some(Rolled { edits, thrown }), _) => draft.write(edits).map(|()| thrown)?,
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
    Ok(())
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
        let likely = refused::did_you_mean(nearest(kind, definitions.names()));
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
