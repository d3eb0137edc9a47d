//! What `tools/make-bestiary` needs of the modules that are private.

pub use crate::syntax::{Document, Flavor, Line, SpellItem, creature_lines, lower, spell_lines};
pub use crate::text::is_same_name;
