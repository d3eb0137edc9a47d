//! Exact odds: computed, never sampled. Knows nothing of files.
//!
//! A [`Plan`] says what is rolled. Its [`Extent`] is known at once, and so too much work is refused before it starts.
//! Working it out gives a [`Distribution`].

mod distribution;
mod exact;
mod extent;
mod keep;
mod plan;
#[cfg(test)]
mod properties;
mod rolls;
mod sums;

pub use distribution::Distribution;
pub use extent::Extent;
pub use plan::{Link, Plan};
pub use rolls::{Attack, Test};
