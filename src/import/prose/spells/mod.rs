//! Reads which spells a feature lists or casts, and the figures that it casts them with.

mod caster;
mod list;
mod mention;
mod name;

pub use caster::caster;
pub use list::{Listing, lists};
pub use mention::{casts, with_spells_named};
pub use name::FindSpell;
