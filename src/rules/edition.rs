//! Which rules are in use.

use strum::{Display, EnumString, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Edition {
    #[strum(to_string = "2014", serialize = "5e", serialize = "5.0", serialize = "5e14")]
    Of2014,
    #[default]
    #[strum(to_string = "2024", serialize = "5.5e", serialize = "5.5", serialize = "5e24")]
    Of2024,
}

impl Edition {
    pub fn other(self) -> Self {
        match self {
            Self::Of2014 => Self::Of2024,
            Self::Of2024 => Self::Of2014,
        }
    }
}

/// How the 2024 budget table is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Reading {
    /// Each figure is the most that a tier may spend, as in the book.
    #[default]
    #[strum(to_string = "budget", serialize = "budgets")]
    Budget,
    /// Each figure is the least that reaches a tier, as in some calculators.
    #[strum(to_string = "threshold", serialize = "thresholds")]
    Threshold,
}
