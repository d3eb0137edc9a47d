//! The tracker: runs a fight that is kept in the text.
//!
//! Every [`Verb`] takes the same way. The rows are read onto a [`Table`], the combat engine plays on that, and what
//! changed is written back. Nothing is remembered in between, so the editor's undo is the fight's undo.

mod joining;
mod moves;
mod naming;
mod preview;
#[cfg(test)]
mod properties;
mod record;
mod refused;
mod screen;
mod table;
mod verb;
mod words;

use jiff::civil::Date;
pub use preview::outcomes;
pub use record::{Record, Told};
pub use refused::Refused;
pub(super) use refused::did_you_mean;
pub use screen::Screen;
pub(super) use table::{Table, sheets};
pub use verb::{Request, Rulings, Verb};
pub use words::VERBS;

use super::{File, Refusal, order, played};
use crate::combat::{Event, Log, RollsFor};
use crate::diagnostic::{Code, Diagnostic};
use crate::dice::Roller;
use crate::model::{Encounter, Fight};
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
    match super::encounter_for(file, line) {
        Ok(found) => Ok(encounters.partition_point(|encounter| encounter.line() < found.line())),
        Err(Refusal(message)) => running(file).ok_or(Refused::new("no-fight", message)),
    }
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
    draft.fight()?;
    match &request.verb {
        Verb::Sort => {}
        &Verb::Score { row, score } => draft.set_score(row, score)?,
        Verb::Join(who) => joining::join(&mut draft, who.as_deref(), roller)?,
        _ => draft.take(request, roller)?,
    }
    match request.verb {
        Verb::Sort | Verb::Next => draft.sort()?,
        Verb::End => draft.mark_as_played(today)?,
        _ => {}
    }
    draft.pass_on_warnings(file);
    Ok(Outcome { edits: file.document.edits_toward(&draft.file.document), record: draft.record })
}

/// The encounter and its fight, if all of it could be read.
pub fn readable(file: &File, encounter: usize) -> Result<(&Encounter, &Fight), Refused> {
    let no_fight =
        || Refused::new("no-fight", "This encounter has no initiative order yet. Roll initiative first.");
    let encounter = file.analysis.encounters.get(encounter).ok_or_else(no_fight)?;
    if !encounter.is_readable() {
        return Err(Refused::unreadable(super::unreadable(file, encounter, "changed")));
    }
    if let Some(broken) = encounter.broken_definition() {
        return Err(Refused::new(
            "unreadable",
            format!("Nothing was changed, because the definition of {broken} has an error."),
        ));
    }
    Ok((encounter, encounter.fight.as_ref().filter(|fight| !fight.rows.is_empty()).ok_or_else(no_fight)?))
}

/// A copy of the file that takes the steps one by one, so that a refusal at any of them leaves nothing behind.
struct Draft {
    file: File,
    encounter: usize,
    record: Record,
}

impl Draft {
    fn fight(&self) -> Result<(&Encounter, &Fight), Refused> {
        readable(&self.file, self.encounter)
    }

    /// Refuses edits that would leave the fight with an error.
    fn write(&mut self, edits: Vec<Edit>) -> Result<(), Refused> {
        if edits.is_empty() {
            return Ok(());
        }
        self.file.apply(edits);
        self.fight().map(drop).map_err(|fault| {
            let cause = fault.message.split_once(". ").map_or("", |(_, cause)| cause);
            Refused::new(
                "unwritable",
                format!("Nothing was changed, because the result would have an error. {cause}"),
            )
        })
    }

    fn take(&mut self, request: &Request, roller: &mut Roller) -> Result<(), Refused> {
        let (encounter, fight) = self.fight()?;
        let sheets = sheets(&self.file, encounter, fight);
        let rolls_for = if request.rulings.players { RollsFor::Everyone } else { RollsFor::Creatures };
        let mut table = Table::read(&self.file, fight, &sheets, rolls_for, roller);
        table.fold();
        moves::make(&mut table, encounter, request)?;
        let (edits, record) = (table.edits(), table.battle.log);
        self.record = record;
        self.write(edits)
    }

    /// In the terminal, no underline would show that `prnoe` is not a condition, or that the XP goes to no one.
    fn pass_on_warnings(&mut self, before: &File) {
        let doubts = |file: &File| -> Vec<String> {
            let all = file
                .analysis
                .diagnostics
                .iter()
                .filter(|doubt| matches!(doubt.code, Code::DoubtfulName | Code::OutsideLedger));
            all.map(Diagnostic::sentences).collect()
        };
        let old = doubts(before);
        for message in doubts(&self.file).iter().filter(|new| !old.contains(new)) {
            self.record.hear(Event::Warning { message });
        }
    }

    fn set_score(&mut self, id: usize, score: i32) -> Result<(), Refused> {
        let (_, fight) = self.fight()?;
        let edit = order::sort(&self.file.document, fight, Some((id, score)));
        let target = &fight.rows[id].name.clone();
        self.record.hear(Event::Noted { target, item: &format!("initiative {score}"), added: true });
        self.write(edit.into_iter().collect())
    }

    fn sort(&mut self) -> Result<(), Refused> {
        let edit = order::sort(&self.file.document, self.fight()?.1, None);
        self.write(edit.into_iter().collect())
    }

    fn mark_as_played(&mut self, today: Date) -> Result<(), Refused> {
        let (encounter, fight) = self.fight()?;
        let (line, rounds, is_marked) = (encounter.line(), fight.round, encounter.played.is_some());
        let absent = encounter.waiting_wave().map(|wave| encounter.wave_number(wave));
        self.record.hear(Event::FightEnded { rounds });
        if is_marked {
            return Ok(());
        }
        let edit = played::mark(&self.file, line, today, &mut self.record).map_err(Refused::unreadable)?;
        if let Some(wave) = absent {
            let message = &format!(
                "Wave {wave} never joined, and its XP is included. Correct the `played` line if it was not earned."
            );
            self.record.hear(Event::Warning { message });
        }
        self.write(vec![edit])
    }
}
