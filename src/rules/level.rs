//! A character's level.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(20);

    pub fn new(level: i64) -> Option<Self> {
        u8::try_from(level).ok().map(Self).filter(|level| (Self::FIRST..=Self::LAST).contains(level))
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::new(i64::from(self.0) + 1)
    }

    pub fn proficiency_bonus(self) -> i32 {
        2 + (i32::from(self.0) - 1) / 4
    }

    /// This level's row in a table that has one for each.
    pub fn row<T: Copy>(self, table: &[T; 20]) -> T {
        table[usize::from(self.0 - 1)]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
