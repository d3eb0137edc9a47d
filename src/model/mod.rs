//! What a file means: names resolved, encounters rated, levels derived, and every diagnostic.
//!
//! A line is either counted or gets a diagnostic. An error that keeps a line out marks its encounter incomplete.
//! [`Analysis`] is the way in.

mod analysis;
mod campaign;
mod day;
mod encounter;
mod kept;
mod party;
mod placement;
mod question;
mod report;
mod retention;
mod settings;
mod shelf;

pub use analysis::{Analysis, Scope};
pub use campaign::{Account, Campaign, Event, Ledger, Standing};
pub use day::Day;
pub use encounter::{
    Combatant, Creature, Encounter, Fight, FightRow, Lineup, MOST_ROWS, Misnamed, Part, Rating, RowNames,
    Source, cautions,
};
pub use party::{Character, Party};
pub use question::Question;
pub use settings::Settings;
pub use shelf::Shelf;
