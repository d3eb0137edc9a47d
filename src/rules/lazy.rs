//! The Lazy encounter benchmark: a second opinion that compares challenge ratings with levels, and ignores XP.
//! It comes from the Lazy GM's 5e Monster Builder Resource Document; see `CREDITS.md`.

use super::{Budget, Cr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LazyBenchmark {
    /// The enemies' challenge ratings, summed, times eight.
    pub total_eighths: u64,
    /// The most that they may add up to.
    pub benchmark: u64,
    /// The strongest enemy, if it is too much even alone.
    pub too_strong: Option<Cr>,
}

impl LazyBenchmark {
    /// The source does not say what to do with mixed levels, so the party's average picks the band.
    pub fn new(party: &Budget, enemies: impl Iterator<Item = (Cr, u32)> + Clone) -> Self {
        let (divisor, cap_in_eighths) = if party.levels < 5 * party.characters { (4, 8) } else { (2, 12) };
        let strongest = enemies.clone().map(|(cr, _)| cr).max();
        Self {
            total_eighths: enemies.map(|(cr, count)| u64::from(cr.eighths()) * u64::from(count)).sum(),
            benchmark: party.levels / divisor,
            too_strong: strongest
                .filter(|cr| u64::from(cr.eighths()) * party.characters >= party.levels * cap_in_eighths),
        }
    }

    pub fn is_exceeded(self) -> bool {
        self.total_eighths > self.benchmark * 8
    }

    /// The benchmark must be passed by a quarter or more. The benchmark is a rule of thumb, and many an ordinary
    /// fight is just past it.
    pub fn is_clearly_exceeded(self) -> bool {
        self.is_exceeded() && self.total_eighths >= self.benchmark * 10
    }
}
