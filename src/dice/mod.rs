//! Dice expressions and rolling them. Knows nothing of files.

mod advice;
mod expression;
mod parse;
mod plain;
mod roller;

pub use advice::advice;
pub use expression::{Dice, Node, Operator, Pool, Throw};
pub use parse::DiceError;
pub use plain::Plain;
pub use roller::Roller;
