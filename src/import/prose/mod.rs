//! Reads the features of a stat block, in the wording of either edition, and gives their figures.
//!
//! Dice, damage, a DC, a condition or a circumstance that no rule accounts for is an error, never a guess.
//! Imports and `tools/make-bestiary` share this module, which uses nothing from the rest of the program.

mod action;
mod area;
mod asides;
mod circumstance;
mod clause;
mod conditions;
mod damage;
pub mod defences;
mod dice;
mod guard;
mod half;
mod markup;
mod multiattack;
mod reader;
mod regeneration;
mod remarks;
mod saves;
mod spells;
mod tag;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod wording;
pub mod written;

pub use action::Action;
pub use clause::{ABILITIES, CONDITIONS, Clause, DAMAGE_TYPES, DRACONIC_TYPES, Ending, Modifier};
pub use dice::Dice;
pub use markup::without_markup;
pub use multiattack::{Routine, Step, multiattack};
pub use reader::figures;
pub use remarks::pool;
pub use spells::{Caster, Pool, spells, with_spells_named};
pub use tag::Tag;
pub use text::{compile, number, optional_number, spelled};
pub use title::{Title, split};
pub use wording::usual_wording;

pub use crate::pattern;

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Srd51,
    Srd521,
}

/// A feature as printed. The name still has its bracketed notes.
pub struct Passage {
    pub kind: Kind,
    pub name: String,
    pub text: String,
}

/// The sections of a stat block, in their printed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Trait,
    Action,
    Bonus,
    Reaction,
    Legendary,
}
