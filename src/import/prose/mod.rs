//! Reads the sentences of a stat block, in the wording of either edition, into [`content`](crate::content).
//!
//! Dice, damage, a DC, a condition or a circumstance that no rule accounts for is an error, never a guess.
//! Imports and `tools/make-bestiary` share this module.

mod action;
mod area;
mod asides;
mod certain;
mod circumstance;
mod conditions;
mod damage;
pub mod defences;
mod dice;
mod exported;
mod guard;
mod half;
mod heading;
mod markup;
mod meaning;
mod multiattack;
mod reader;
mod regeneration;
mod remarks;
mod saves;
pub mod senses;
mod spells;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod wording;

pub use certain::certain_figures;
pub use dice::with_average;
pub use markup::without_markup;
pub use meaning::{Meaning, Repertoire};
pub use text::{ABILITIES, compile, number, optional_number, plain, spelled};
pub use title::{Part, Passage, sort_notes, split};
pub use wording::usual_wording;

pub use crate::pattern;
