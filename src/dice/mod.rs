//! Dice expressions and rolling them. Knows nothing of files.

mod expression;
mod parse;
mod roller;

pub use expression::{Dice, Throw};
pub use parse::DiceError;
pub use roller::Roller;
