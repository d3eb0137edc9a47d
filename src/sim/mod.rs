//! Plays a fight many times, on the same engine as the tracker. `docs/simulator.md` has the model.
//!
//! - [`Participants`] are who is there, with whatever the DM did not write filled in.
//! - A [`Scenario`] is those made ready to fight: all that can be worked out once.
//! - A `trial` plays one fight, `tactics` makes every choice in it, and a [`Tally`] adds the fights up.
//!
//! No rule of the game is written here.

mod participants;
mod repertoire;
mod scenario;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;
mod trial;
mod typical;

pub use participants::{LeftOut, MOST_COMBATANTS, Participants, Role};
pub use scenario::{Scenario, Tactic};
pub use tally::Tally;
pub use trial::{MOST_DICE, MOST_ROUNDS, Stopped};
