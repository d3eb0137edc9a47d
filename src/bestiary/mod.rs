//! Stat blocks and classes, and the built-in ones of each edition.
//!
//! The built-in data is written in the `creature` and `class` syntax, by `tools/make-bestiary`.

mod built_in;
mod class_path;
mod figures;
mod page;
mod printing;
mod renames;
mod stat_block;

pub use built_in::{Bestiary, Collection, Found, look_up, names, other_names};
pub use class_path::ClassPath;
pub use figures::{Figures, Initiative, InitiativeBasis};
pub use printing::Printing;
pub use stat_block::{Origin, StatBlock};

/// The attribution that the data's licence asks for.
pub const CREDITS: &str = include_str!("../../CREDITS.md");
