//! The 2014 rule that many enemies are more dangerous than their XP says.

use std::fmt;

use super::Xp;

/// The multipliers are counted in halves, so these are 0.5, 1, 1.5, 2, 2.5, 3, 4 and 5.
const LADDER: [u32; 8] = [1, 2, 3, 4, 5, 6, 8, 10];

/// The number of enemies at which each rung after the first starts.
const ENEMIES_FOR_RUNG: [u64; 6] = [1, 2, 3, 7, 11, 15];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplier {
    pub enemies: u64,
    pub party: PartySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartySize {
    /// Fewer than 3 characters.
    Small,
    Usual,
    /// The party has six characters or more.
    Large,
}

impl Multiplier {
    pub fn new(enemies: u64, characters: u64) -> Self {
        let party = match characters {
            ..3 => PartySize::Small,
            3..6 => PartySize::Usual,
            6.. => PartySize::Large,
        };
        Self { enemies: enemies.max(1), party }
    }

    pub fn apply(self, xp: Xp) -> Xp {
        Xp((xp * self.halves()).0 / 2)
    }

    pub fn value(self) -> f64 {
        f64::from(self.halves()) / 2.0
    }

    fn halves(self) -> u32 {
        let rung = ENEMIES_FOR_RUNG.iter().filter(|&&least| self.enemies >= least).count();
        match self.party {
            PartySize::Small => LADDER[rung + 1],
            PartySize::Usual => LADDER[rung],
            PartySize::Large => LADDER[rung.saturating_sub(1)],
        }
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "×{}", self.value())
    }
}
