//! The tracker: runs a fight that is kept in the text.
//!
//! Every [`Verb`] takes the same way. The rows are read into a [`Tracker`], the combat engine plays on that, and what
//! changed is written back. Nothing is remembered in between, so the editor's undo is the fight's undo.

mod carry;
mod dm;
mod draft;
mod joining;
mod last_played;
mod moves;
mod naming;
mod order;
pub mod played;
mod preview;
#[cfg(test)]
mod properties;
mod questions;
mod record;
mod refused;
mod reminders;
mod reveal;
pub mod roll;
mod rows;
mod screen;
mod slots;
mod verb;
mod words;

use carry::Rewrite;
pub use carry::{Arrival, arrival};
pub use dm::Dm;
use draft::Draft;
use jiff::civil::Date;
pub use last_played::LastPlayed;
pub use order::realign;
pub use preview::{legendary, outcomes, up_next};
pub use questions::{Answers, Choice, Progress, Question, QuestionKind, enter_scores, play_asking};
pub use record::{LogLine, Record, Told};
pub use refused::{Reason, Refused};
pub use reminders::Reminder;
pub use rows::{Tracker, readable, sheets};
pub use screen::Screen;
pub use verb::{Request, Rulings, Verb};
pub use words::{VERBS, completions};

use crate::combat::{Event, Log};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, File, Refusal};
use crate::text::Edit;

#[derive(Default)]
pub struct Outcome {
    pub edits: Vec<Edit>,
    pub record: Record,
}

/// The index of the fight that is under way, if only one can be meant.
pub fn running(file: &File) -> Option<usize> {
    let only = |is_meant: &dyn Fn(&Encounter, &Fight) -> bool| {
        let mut meant = (0..).zip(&file.analysis.encounters).filter(|(_, encounter)| {
            encounter.fight.as_ref().is_some_and(|fight| is_meant(encounter, fight))
        });
        meant.next().map(|(index, _)| meant.next().is_none().then_some(index))
    };
    only(&|_, fight| fight.turn().is_some()).or_else(|| only(&|encounter, _| encounter.played.is_none()))?
}

/// The index of the encounter at a line. Outside any, it is the one whose fight is under way.
pub fn at_line(file: &File, line: usize) -> Result<usize, Refused> {
    let encounters = &file.analysis.encounters;
    match file.encounter_for(line) {
        Ok(found) => Ok(encounters.partition_point(|encounter| encounter.line() < found.line())),
        Err(Refusal(message)) => running(file).ok_or(Refused::new(Reason::NoFight, message)),
    }
}

/// Whether the rows of a fight that has yet to begin differ from what the party now arrives with.
pub fn has_stale_rows(file: &File, encounter: &Encounter) -> bool {
    let edits = carry::rows(file, encounter, Rewrite::All, &mut Record::default());
    edits.is_ok_and(|edits| edits.is_some_and(|edits| !edits.is_empty()))
}

/// `encounter` is an index into the file's.
pub fn play(
    file: &File,
    encounter: usize,
    request: &Request,
    roller: &mut Roller,
    today: Date,
) -> Result<Outcome, Refused> {
    let mut draft = Draft { file: file.clone(), encounter, record: Record::default() };
    let phase_before = draft.fight()?.0.due_phase();
    if matches!(request.verb, Verb::Next | Verb::End) {
        draft.begin()?;
    }
    match &request.verb {
        Verb::Sort => {}
        Verb::Carry if !draft.carry(Rewrite::All)? => {
            let message =
                "No fight comes before this one. Write `carry over` in it, or put both under a `day`.";
            return Err(Refused::new(Reason::NoFight, message));
        }
        Verb::Carry => {}
        &Verb::Score { row, score } => draft.set_score(row, score)?,
        Verb::Join(who) => joining::join(&mut draft, who.as_deref(), roller)?,
        Verb::Remove { rows, name } if crate::text::key(name) == "hidden" => {
            let (encounter, fight) = draft.fight()?;
            draft.write(reveal::hide_one_by_one(&draft.file.document, encounter, fight, rows))?;
            draft.take(request, roller)?
        }
        _ => draft.take(request, roller)?,
    }
    match request.verb {
        Verb::Sort | Verb::Next => draft.sort()?,
        Verb::End => draft.mark_as_played(today)?,
        _ => {}
    }
    let (encounter, _) = draft.fight()?;
    let is_news = |&wave: &usize| Some(wave) != phase_before || request.verb == Verb::Next;
    if let Some(phase) = encounter.due_phase().filter(is_news).map(|wave| encounter.wave_number(wave)) {
        draft.record.hear(Event::PhaseDue { phase });
    }
    draft.pass_on_warnings(file);
    Ok(Outcome { edits: file.document.edits_toward(&draft.file.document), record: draft.record })
}
