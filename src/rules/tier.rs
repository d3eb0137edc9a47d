//! The names for how hard an encounter is.

use strum::{Display, EnumString, VariantArray};

use super::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Tier {
    Trivial,
    Low,
    Moderate,
    High,
    Easy,
    Medium,
    Hard,
    Deadly,
}

impl Tier {
    /// The tiers that an edition's table has a figure for, from the easiest up. Trivial is below them all.
    pub fn with_figures(edition: Edition) -> &'static [Self] {
        match edition {
            Edition::Of2014 => &[Self::Easy, Self::Medium, Self::Hard, Self::Deadly],
            Edition::Of2024 => &[Self::Low, Self::Moderate, Self::High],
        }
    }

    /// Gives 0 to 3, a scale on which the two editions' tiers meet.
    pub fn bars(self) -> u8 {
        match self {
            Self::Trivial | Self::Easy => 0,
            Self::Low | Self::Medium => 1,
            Self::Moderate | Self::Hard => 2,
            Self::High | Self::Deadly => 3,
        }
    }

    /// Gives the word that stands for the tier in a file and in JSON.
    pub fn keyword(self) -> String {
        self.to_string().to_lowercase()
    }
}
