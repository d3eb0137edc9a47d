//! What the readers of the sources give.

use enc::content::{Creature, Spell};
use enc::import::prose::Passage;

/// Errors are only ever shown to the person who runs the program.
pub type Result<T> = std::result::Result<T, String>;

/// A stat block whose features are still sentences.
pub struct SourceBlock {
    pub name: String,
    /// It has all that stands above the traits.
    pub creature: Creature,
    pub passages: Vec<Passage>,
}

/// A spell that has its first line and its kind of action, and nothing that it does.
pub struct SourceSpell {
    pub spell: Spell,
    pub description: String,
}

/// A class as its table gives it.
pub struct ClassTable {
    pub name: String,
    /// The number of faces.
    pub hit_die: u32,
    pub saves: Vec<&'static str>,
    /// Only those that give a feature.
    pub levels: Vec<Level>,
}

pub struct Level {
    pub number: u32,
    pub features: Vec<String>,
}
