//! The one combat engine: a state, an action and dice go in, and events come out.
//!
//! - A [`Sheet`] is what a combatant can do, laid out once for play.
//! - A [`Combatant`] is how it stands now, and a [`Battle`] is all of them. Nothing outside this module can change one.
//! - Most other files give `Battle` one part of the rules. At each stage of those, `triggers` lets features answer.
//! - Wherever someone has a choice, the engine asks its [`Decider`]: the DM in the tracker, or the simulator's tactics.
//!
//! Events borrow their names and go to a [`Log`]. If that does not listen they are compiled away, so that the simulator
//! runs these same rules without making any text.

mod actions;
mod attacks;
mod battle;
mod circumstance;
mod combatant;
mod damage;
mod decider;
mod dispelling;
mod dying;
mod effects;
mod event;
mod forms;
pub mod initiative;
mod marks;
mod outcomes;
mod recurring;
mod responses;
mod rests;
mod riders;
mod rolls;
mod row_spells;
mod saves;
mod sentences;
mod sheet;
mod targets;
mod triggers;
mod turns;
mod validation;

pub use battle::Battle;
pub use combatant::{ActiveEffect, Casting, Combatant, Expiry, Form, Id, Life};
pub use decider::{Attempt, Choice, Decider, Moment, Prompt, Targets};
pub use event::{D20, Ending, Event, Log};
pub use marks::{Mark, MarkKind, Mismark};
pub use sheet::{Action, Cost, Outcome, ResourceId, Restorer, Sheet};
pub use validation::Objection;
