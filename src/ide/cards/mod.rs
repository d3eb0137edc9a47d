//! The longer explanations, shown as hovers in an editor and printed in the terminal.

mod card;
mod creature;
mod encounter;
mod keyword;
mod party;

pub(crate) use card::cells;
pub use card::{Card, Section, Table};
pub use creature::{creature, stat_block};
pub use encounter::encounter;
pub use keyword::{keyword, meaning};
pub use party::{character, party};
