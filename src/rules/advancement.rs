//! How characters gain levels.

use std::fmt;
use std::sync::Arc;

use super::{Level, Xp};

/// The XP for levels 2 to 20, which is the same in both editions.
const BY_THE_BOOK: [u64; 19] = [
    300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000, 165_000,
    195_000, 225_000, 265_000, 305_000, 355_000,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advancement {
    Xp,
    /// A DM's own XP for levels 2, 3 and so on.
    Table(Arc<[u64]>),
    Milestone,
}

impl Advancement {
    /// `None` unless there are 1 to 19 figures, each above the last.
    pub fn table(figures: &[u64]) -> Option<Self> {
        let rises =
            figures.first().is_some_and(|&first| first > 0) && figures.is_sorted_by(|low, high| low < high);
        (rises && figures.len() <= BY_THE_BOOK.len()).then(|| Self::Table(figures.into()))
    }

    pub fn counts_xp(&self) -> bool {
        *self != Self::Milestone
    }

    pub fn level_at(&self, xp: Xp) -> Level {
        let passed = self.figures().iter().filter(|&&figure| figure <= xp.0).count();
        Level::new(passed as i64 + 1).unwrap_or(Level::LAST)
    }

    /// The least XP that has this level. `None` past the end of the table.
    pub fn xp_for(&self, level: Level) -> Option<Xp> {
        usize::from(level.get())
            .checked_sub(2)
            .map_or(Some(Xp(0)), |index| self.figures().get(index).copied().map(Xp))
    }

    fn figures(&self) -> &[u64] {
        if let Self::Table(figures) = self { figures } else { &BY_THE_BOOK }
    }
}

impl fmt::Display for Advancement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Xp => formatter.write_str("xp"),
            Self::Milestone => formatter.write_str("milestone"),
            Self::Table(figures) => {
                formatter.write_str(&figures.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
