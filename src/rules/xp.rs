//! Experience points.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

use crate::text::thousands;

/// An amount of XP is never negative, and its sums never overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Xp(pub u64);

impl Xp {
    /// What is left after taking `other` away, which may be nothing.
    pub fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// One share, rounded down. `None` if there is no one to share it.
    pub fn split(self, ways: u64) -> Option<Self> {
        self.0.checked_div(ways).map(Self)
    }
}

impl Add for Xp {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Xp {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u32> for Xp {
    type Output = Self;

    fn mul(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }
}

impl Sum for Xp {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self(0), Add::add)
    }
}

/// It is written for people, as in `1,100`.
impl fmt::Display for Xp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&thousands(self.0))
    }
}
