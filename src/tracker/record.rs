//! Keeps a fight's events, for people and for scripts.

use serde::Serialize;

use crate::combat::{Event, Log};
use crate::content::Change;
use crate::text::joined;

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub events: Vec<Told>,
    /// Changes to those whose hit points are not written down, by name.
    pub(super) tallies: Vec<(String, Change)>,
    /// The DC of each save that damage asked for and no one has rolled, by name.
    pub(super) open_saves: Vec<(String, i32)>,
    /// The defences that changed some damage, by name.
    pub(super) defences: Vec<(String, String)>,
}

/// One event. As JSON it is the event's own keys, and `text`.
#[derive(Clone, Debug, Serialize)]
pub struct Told {
    #[serde(flatten)]
    fields: serde_json::Value,
    pub text: String,
    #[serde(skip)]
    pub weight: Weight,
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
            Event::Round { .. } | Event::Turn { .. } | Event::Noted { .. } | Event::Heal { .. } => {
                Weight::Routine
            }
            Event::Damage(damage) if damage.defence.is_none() => Weight::Routine,
            Event::Down { .. }
            | Event::Death { .. }
            | Event::DeathSave { success: None, .. }
            | Event::Warning { .. } => Weight::Urgent,
            Event::Save(save) | Event::ConcentrationCheck(save) if save.success.is_none() => Weight::Urgent,
            _ => Weight::News,
        };
        Self { fields: serde_json::to_value(event).unwrap_or_default(), text: event.to_string(), weight }
    }
}

impl Record {
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter(|event| event.weight > Weight::Formality).map(|event| event.text.as_str())
    }

    /// All of it, if there is anything that the DM cannot see from the rows. What is urgent comes first, since an editor
    /// shows only the start of a message.
    pub fn news(&self) -> Option<String> {
        let mut told: Vec<&Told> =
            self.events.iter().filter(|event| event.weight > Weight::Formality).collect();
        told.sort_by_key(|event| event.weight != Weight::Urgent);
        told.iter()
            .any(|event| event.weight >= Weight::News)
            .then(|| joined(told.iter().map(|event| &event.text), " "))
    }
}

impl Log for Record {
    fn hear(&mut self, event: Event<'_>) {
        match event {
            Event::Damage(damage) if damage.hp.is_none() => {
                self.tallies.push((damage.target.to_owned(), damage.change.clone()))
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
            _ => {}
        }
        self.events.push(Told::of(event));
    }
}
