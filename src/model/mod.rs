//! What a file means: names resolved, encounters rated, levels derived, and every diagnostic.
//!
//! A line is either counted or gets a diagnostic. An error that keeps a line out marks its encounter incomplete.
//! [`Analysis`] is the way in.

mod analysis;
mod block_cache;
mod campaign;
pub mod counts;
mod day;
mod definitions;
mod encounter;
mod file;
mod party;
mod placement;
mod question;
mod refusal;
mod report;
mod retention;
mod settings;
mod table;

pub use analysis::{Analysis, Scope};
pub use campaign::{Account, Campaign, Event, Ledger, Standing};
pub use day::{Day, History, RestBlock, Step};
pub use definitions::{Catalogue, Definitions, Library};
pub use encounter::{
    CreatureEntry, Encounter, Fight, FightRow, Hazard, Lineup, LineupMember, MOST_ROWS, Misnamed, Person,
    Presence, RatedPart, Rating, RowNames, Source, cautions, split_number,
};
pub use file::File;
pub use party::{Basis, Character, Party, Resolved, USUAL_PARTY};
pub use question::Question;
pub use refusal::Refusal;
pub use settings::Settings;
pub use table::{Outcome, Table};
