//! Plays a fight many times, on the same engine as the tracker. `docs/simulator.md` has the model.
//!
//! - [`Participants`] are who is there, with whatever the DM did not write filled in.
//! - A [`Scenario`] is those made ready to fight: all that can be worked out once.
//! - Each kind of combatant gets a `repertoire` of moves, and an `appraisal` of what each is worth.
//! - A `trial` plays one fight, and a [`Tally`] adds the fights up. Each `turn` takes the moves that are worth most, at
//!   the `targets` that a table would pick, and `tactics` answers what the engine asks on the way.
//! - A [`Day`] plays several scenarios in a row, with the rests between them.
//!
//! No rule of the game is written here.

mod appraisal;
mod day;
mod participants;
mod repertoire;
mod scenario;
mod tactics;
mod tally;
mod targets;
#[cfg(test)]
mod tests;
mod trial;
mod turn;
mod typical;
mod weighing;

pub use day::{Day, DayTally, Room};
pub use participants::{LeftOut, MOST_COMBATANTS, Member, Participants, Role};
pub use scenario::{Scenario, Tactic};
pub use tally::Tally;
pub use trial::{MOST_DICE, MOST_ROUNDS, Stopped};
