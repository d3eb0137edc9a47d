//! What editors, the terminal and exports show alike: a card explains at length, and the indicator in one line.

mod assumed;
mod card;
mod character;
mod class;
mod creature;
mod day;
mod effect;
mod encounter;
mod estimate;
mod feature;
pub mod indicator;
mod keyword;
mod party;
mod table;

pub(crate) use card::cells;
pub use card::{Card, Section, Table, escape as markdown_text};
pub use character::character;
pub use class::class;
pub use creature::{creature, stat_block};
pub use day::day;
pub use effect::effect;
pub use encounter::{encounter, summary};
pub use estimate::{estimate, plays_like};
pub use feature::{feature, passage, spell};
pub use keyword::{keyword, meaning};
pub use party::party;
pub use table::table;
