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

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use distribution::Distribution;
pub use extent::Extent;
pub use plan::{Link, Plan};
pub use rolls::{Attack, Test};

/// Tells slow work that its result is no longer wanted.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// `None` once cancelled, to be used with `?`.
    pub fn check(&self) -> Option<()> {
        (!self.0.load(Ordering::Relaxed)).then_some(())
    }
}
