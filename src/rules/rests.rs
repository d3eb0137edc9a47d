//! What a rest gives back.

use super::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Rest {
    #[strum(serialize = "short rest")]
    Short,
    #[strum(serialize = "long rest")]
    Long,
}

impl Rest {
    /// How many rounds it lasts.
    pub fn rounds(self) -> i32 {
        if self == Self::Short { 600 } else { 8 * 600 }
    }

    /// Whether someone at 0 hit points gains nothing from it.
    pub fn needs_a_hit_point(self, edition: Edition) -> bool {
        self == Self::Long || edition == Edition::Of2024
    }

    /// How many hit dice come back to someone who has `all` of them at most.
    pub fn hit_dice(self, all: i32, edition: Edition) -> i32 {
        match (self, edition) {
            (Self::Short, _) => 0,
            (Self::Long, Edition::Of2014) => (all / 2).max(1),
            (Self::Long, Edition::Of2024) => all,
        }
    }
}
