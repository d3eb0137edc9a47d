//! What CR a stat block plays like, and how to make it play like another.
//!
//! Both go by what is typical of each CR among an edition's built-in monsters.

mod estimate;
mod offence;
mod scale;
#[cfg(test)]
mod tests;
mod typical;

pub use estimate::Estimate;
pub use scale::scaled;
pub use typical::Strength;
