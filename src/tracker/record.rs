//! Keeps a fight's events, for people and for scripts.

use serde::Serialize;

use super::Reminder;
use super::questions::Assumption;
use crate::combat::{Event, Id, Log};
use crate::content::Change;
use crate::text::{capitalised, joined};

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub events: Vec<Told>,
    pub reminders: Vec<Reminder>,
    /// Those who have split, each with the hit points of its other half.
    pub(super) halves: Vec<(Id, i32)>,
    /// Changes to those whose hit points are not written down, by name.
    pub(super) tallies: Vec<(String, Change)>,
    /// The DC of each save that damage asked for and no one has rolled, by name.
    pub(super) open_saves: Vec<(String, i32)>,
    /// The defences that changed some damage, by name.
    pub(super) defences: Vec<(String, String)>,
    pub(super) assumptions: Vec<Assumption>,
}

/// A sentence for a log, with what it is, so that an editor can bring the results out.
#[derive(Clone, Debug, Serialize)]
pub struct LogLine {
    text: String,
    kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum LineKind {
    Urgent,
    Result,
    /// What was used, paid or rolled on the way to a result.
    Working,
    Reminder,
}

/// One event. As JSON it is the event's own keys, and `text`.
#[derive(Clone, Debug, Serialize)]
pub struct Told {
    #[serde(flatten)]
    fields: serde_json::Value,
    pub text: String,
    #[serde(skip)]
    pub weight: Weight,
    #[serde(skip)]
    kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Only a script wants to hear of it.
    Formality,
    /// The rows show it.
    Routine,
    News,
    /// Someone is down, or has something to roll.
    Urgent,
}

impl Told {
    pub(super) fn of(event: Event) -> Self {
        let weight = match event {
            Event::Validated { .. } => Weight::Formality,
            Event::Round { .. }
            | Event::Turn { .. }
            | Event::Noted { .. }
            | Event::Heal { .. }
            | Event::Form { .. } => Weight::Routine,
            Event::Damage(damage) if damage.defence.is_none() => Weight::Routine,
            Event::Down { .. }
            | Event::Death { .. }
            | Event::DeathSave { success: None, .. }
            | Event::PhaseDue { .. }
            | Event::Warning { .. } => Weight::Urgent,
            Event::Save(save) | Event::ConcentrationCheck(save) if save.success.is_none() => Weight::Urgent,
            _ => Weight::News,
        };
        let kind = match event {
            Event::Cast { .. } | Event::Cost { .. } | Event::Roll { .. } => LineKind::Working,
            _ if weight == Weight::Urgent => LineKind::Urgent,
            _ => LineKind::Result,
        };
        Self {
            fields: serde_json::to_value(event).unwrap_or_default(),
            text: event.to_string(),
            weight,
            kind,
        }
    }
}

impl Record {
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        let events = self.events.iter().filter(|event| event.weight > Weight::Formality);
        events.map(|event| event.text.as_str()).chain(self.reminders.iter().map(|own| own.text.as_str()))
    }

    /// In the order in which it happened, with the reminders last.
    pub fn lines(&self) -> Vec<LogLine> {
        let events = self.events.iter().filter(|event| event.weight > Weight::Formality);
        let events = events.map(|event| LogLine { text: event.text.clone(), kind: event.kind });
        let reminders =
            self.reminders.iter().map(|own| LogLine { text: own.text.clone(), kind: LineKind::Reminder });
        events.chain(reminders).collect()
    }

    pub(super) fn warn(&mut self, message: &str) {
        self.hear(Event::Warning { message });
    }

    /// Adds what a later step of the same move has to tell.
    pub(super) fn append(&mut self, later: Self) {
        let (mut events, mut reminders) =
            (std::mem::take(&mut self.events), std::mem::take(&mut self.reminders));
        *self = later;
        events.append(&mut self.events);
        reminders.append(&mut self.reminders);
        (self.events, self.reminders) = (events, reminders);
    }

    /// Each is given once in a move, however often its moment comes.
    pub(super) fn remind(&mut self, reminder: Reminder) {
        if !self.reminders.iter().any(|own| own.actor == reminder.actor && own.feature == reminder.feature) {
            self.reminders.push(reminder);
        }
    }

    /// All of it, if there is anything that the DM cannot see from the rows. What is urgent comes first and then the
    /// results, since an editor shows only the start of a message.
    pub fn news(&self) -> Option<String> {
        let mut lines = self.lines();
        lines.sort_by_key(|line| line.kind);
        let is_news =
            !self.reminders.is_empty() || self.events.iter().any(|event| event.weight >= Weight::News);
        is_news.then(|| joined(lines.iter().map(|line| &line.text), " "))
    }
}

impl Log for Record {
    fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Damage(damage) if damage.hp.is_none() => {
                let is_for_a_form = damage.change.amount == 0 && damage.dealt > 0;
                self.tallies
                    .extend((!is_for_a_form).then(|| (damage.target.to_owned(), damage.change.clone())))
            }
            Event::Damage(damage) => self
                .defences
                .extend(damage.defence.map(|defence| (damage.target.to_owned(), defence.to_owned()))),
            Event::Heal { target, amount, hp: None, .. } => {
                self.tallies.push((target.to_owned(), Change { heals: true, amount, ..Change::default() }))
            }
            Event::ConcentrationCheck(save) | Event::Save(save) if save.success.is_none() => {
                self.open_saves.extend(save.target.map(|target| (target.to_owned(), save.dc)))
            }
            Event::Save(save)
                if let Some(target) = save.target
                    && save.roll.is_some() =>
            {
                let throw =
                    format!("DC {} {} save against {}", save.dc, capitalised(save.ability), save.against);
                self.assumptions.push(Assumption::Save { target: target.to_owned(), throw })
            }
            _ => {}
        }
        self.events.push(Told::of(event));
    }
}
