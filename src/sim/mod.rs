//! Plays a fight many times, on the same engine as the tracker. `docs/simulator.md` has the model.
//!
//! - A [`Cast`] is who is there, with whatever the DM did not write filled in.
//! - A [`Scenario`] is that cast made ready to fight: all that can be worked out once.
//! - `bout` plays one fight, `turn` decides what each does in it, and a [`Tally`] adds the fights up.

mod bout;
mod cast;
mod heroes;
mod repertoire;
mod scenario;
mod tally;
#[cfg(test)]
mod tests;
mod turn;
mod typical;

pub use cast::{Cast, MOST_COMBATANTS, Role};
pub use scenario::{Scenario, Tactic};
pub use tally::Tally;

/// A fight that lasts this long is a draw.
pub const MOST_ROUNDS: i32 = 100;
