//! The steps of one move, each made on a copy of the file.

use jiff::civil::Date;

use super::carry::{self, Rewrite};
use super::dm::Dm;
use super::record::Record;
use super::refused::{Reason, Refused};
use super::rows::{MOST_DICE, Tracker, readable, sheets};
use super::verb::Request;
use super::{moves, naming, order, played, slots};
use crate::combat::{Event, Log};
use crate::diagnostic::{Code, Diagnostic};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, File};
use crate::text::{Edit, capitalised, list, thousands};

/// A copy of the file that takes the steps one by one, so that a refusal at any of them leaves nothing behind.
pub(super) struct Draft {
    pub file: File,
    pub encounter: usize,
    pub record: Record,
}

impl Draft {
    pub fn fight(&self) -> Result<(&Encounter, &Fight), Refused> {
        readable(&self.file, self.encounter)
    }

    /// Refuses edits that would leave the fight with an error.
    pub fn write(&mut self, edits: Vec<Edit>) -> Result<(), Refused> {
        if edits.is_empty() {
            return Ok(());
        }
        self.file.apply(edits);
        match self.file.analysis.encounters.get(self.encounter) {
            Some(_) if self.fight().is_ok() => Ok(()),
            encounter => {
                let cause = encounter.map(|encounter| self.file.first_error(encounter)).unwrap_or_default();
                let message = format!("Nothing was changed, because the result would have an error.{cause}");
                Err(Refused::new(Reason::Unwritable, message))
            }
        }
    }

    /// Writes what the party brings from its earlier fights, and returns whether there were any.
    pub fn carry(&mut self, rewrite: Rewrite) -> Result<bool, Refused> {
        let (encounter, _) = readable(&self.file, self.encounter)?;
        let edits =
            carry::rows(&self.file, encounter, rewrite, &mut self.record).map_err(Refused::unreadable)?;
        edits.map_or(Ok(false), |edits| self.write(edits).map(|()| true))
    }

    /// This is for just before the first turn, when it is settled which fight came last.
    pub fn begin(&mut self) -> Result<(), Refused> {
        if self.fight()?.0.is_fought() || !self.carry(Rewrite::Untouched)? {
            return Ok(());
        }
        let link = carry::link(&self.file, readable(&self.file, self.encounter)?.0, &mut self.record);
        self.write(link.into_iter().collect())
    }

    pub fn take(&mut self, request: &Request, roller: &mut Roller) -> Result<(), Refused> {
        let (encounter, fight) = self.fight()?;
        let upcast = slots::upcast(fight, &self.file.document, request)?;
        let fight = upcast.as_ref().unwrap_or(fight);
        let with_feature = moves::with_its_feature(fight, &request.verb);
        let fight = with_feature.as_ref().unwrap_or(fight);
        let sheets = sheets(&self.file.document, encounter, fight);
        let mut tracker = Tracker::read(&self.file, fight, &sheets, Dm::new(&request.rulings), roller);
        tracker.battle.decider.reacting =
            naming::rows(&tracker.names, &naming::split(&request.rulings.react))?;
        tracker.apply_pending();
        moves::make(&mut tracker, encounter, request)?;
        if tracker.battle.has_passed_its_limit() {
            let message = format!(
                "Nothing was changed, because that is past the limit of {} dice in one move.",
                thousands(MOST_DICE)
            );
            return Err(Refused::new(Reason::Limit, message));
        }
        let edits = tracker.edits();
        self.record.append(tracker.battle.decider.record);
        self.write(edits)?;
        // The last comes first, so that a new row moves none that is still to be found.
        let mut halves = std::mem::take(&mut self.record.halves);
        halves.sort_unstable();
        for (id, hp) in halves.into_iter().rev() {
            let (encounter, fight) = self.fight()?;
            self.write(order::add_half(&self.file.document, encounter, fight, id, hp).into_iter().collect())?;
        }
        Ok(())
    }

    /// In the terminal, no underline would show that `prnoe` is not a condition, or that the XP goes to no one.
    pub fn pass_on_warnings(&mut self, before: &File) {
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

    pub fn set_score(&mut self, id: usize, score: i32) -> Result<(), Refused> {
        let (_, fight) = self.fight()?;
        let edit = order::sort(&self.file.document, fight, Some((id, score)));
        let target = &fight.rows[id].name.clone();
        self.record.hear(Event::Noted { target, item: &format!("initiative {score}"), added: true });
        self.write(edit.into_iter().collect())
    }

    pub fn sort(&mut self) -> Result<(), Refused> {
        self.write(order::realign(&self.file.document, self.fight()?.1))?;
        let edit = order::sort(&self.file.document, self.fight()?.1, None);
        self.write(edit.into_iter().collect())
    }

    pub fn mark_as_played(&mut self, today: Date) -> Result<(), Refused> {
        let (encounter, fight) = self.fight()?;
        let (line, rounds, is_marked) = (encounter.line(), fight.round, encounter.played.is_some());
        let standing = fight.rows.iter().filter(|row| row.is_enemy && row.is_standing());
        let standing = list(standing.map(|row| &row.name), "and");
        let (mut missing, last) = encounter.waves_without_rows();
        // A phase must fall before anything below it comes, so its rows were only deleted.
        missing.retain(|&wave| wave > last || !encounter.waves[wave].is_phase);
        let withheld = encounter.award().xp.less(encounter.award_without(&missing).xp);
        let waves = list(missing.iter().map(|&wave| encounter.wave_name(wave)), "and");
        self.record.hear(Event::FightEnded { rounds });
        if is_marked {
            return Ok(());
        }
        let edit =
            played::mark(&self.file, line, &missing, today, &mut self.record).map_err(Refused::unreadable)?;
        if !missing.is_empty() {
            self.record.warn(&format!(
                "{} never joined, so {withheld} XP is left out. Correct the `played` line if it was earned.",
                capitalised(&waves)
            ));
        }
        if !standing.is_empty() {
            self.record.warn(&format!("Still standing, and counted in the XP: {standing}."));
        }
        self.write(vec![edit])
    }
}
