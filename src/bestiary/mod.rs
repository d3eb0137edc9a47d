//! The built-in creatures, traits, classes and spells, and the types that name them and homebrew alike.
//!
//! All of the data is written in `.enc`. A file in `data/` says at its top if `tools/make-bestiary` generates it.

mod built_in;
mod classes;
mod data_file;
mod definition;
mod page;
mod printing;
mod renames;
mod spells;
mod traits;

pub use built_in::{Bestiary, Collection, Found, look_up, names, other_names};
pub use classes::option_names;
pub use data_file::DataFile;
pub use definition::{ClassBlock, Definition, Origin, SpellBlock, StatBlock};
pub use printing::Printing;
pub use spells::Spellbook;
pub use traits::{LIBRARY, library_effect, library_names, library_trait};

/// The attribution that the data's licence asks for.
pub const CREDITS: &str = include_str!("../../CREDITS.md");
