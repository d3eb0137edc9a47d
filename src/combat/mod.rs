//! The one combat engine: a state, an action and dice go in, and events come out.
//!
//! - A [`Sheet`] is what a combatant can do, worked out once from its stat block.
//! - A [`Fighter`] is how it stands now, and a [`Battle`] is all of them.
//! - Each of the other files gives `Battle` one part of the rules.
//!
//! Events borrow their names and go to a [`Log`]. With [`Silent`] they are compiled away, so that the simulator
//! runs these same rules without making any text.

mod actions;
mod attacks;
mod battle;
mod circumstance;
mod effects;
mod event;
mod fighter;
mod harm;
mod regeneration;
mod saves;
mod sentences;
mod sheet;
mod turns;
mod validation;

pub use actions::Attempt;
pub use battle::{Battle, Id, RollsFor};
pub use circumstance::is_seen_from_the_rows;
pub use event::{D20, Ending, Event, Log, Silent};
pub use fighter::{Active, Casting, Concentration, Expiry, Fighter, Life};
pub use sheet::{Action, Cost, Knack, Payload, Requirement, Sheet};
