//! Building to a target: a fresh roster, or the smallest change to the counts of one.
//!
//! The searches only propose. Each result is written out and read back, and the rating of that text decides.

mod candidate;
mod circles;
mod count_edit;
mod fresh;
mod goal;
mod new_file;
mod recount;
mod retarget;
mod themes;

pub use goal::{in_edition, tiers};
pub use new_file::{Built, Order, new_file};
pub use retarget::{can_be_rebuilt, retarget};
