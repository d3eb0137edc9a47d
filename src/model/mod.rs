//! What a file means: names resolved, encounters rated, and every diagnostic.
//!
//! A line is either counted or gets a diagnostic. An error that keeps a line out marks its encounter incomplete.

mod analysis;
mod cautions;
mod character;
mod creature;
mod encounter;
mod fight;
mod homebrew;
mod lineup;
mod party;
mod rating;
mod report;
mod roster;
mod settings;
mod shelf;
mod titles;
mod unknown_name;

pub use analysis::Analysis;
pub use character::Character;
pub use creature::Creature;
pub use encounter::Encounter;
pub use fight::{Fight, FightRow};
pub use lineup::{Combatant, Lineup, MOST_ROWS, Source};
pub use party::Party;
pub use rating::{Part, Rating};
pub use settings::Settings;
pub use shelf::Shelf;
