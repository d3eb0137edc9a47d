//! How much XP a party can take on.

use super::{Edition, Level, Tier, Xp};

/// Low, Moderate and High for one character of each level.
const BUDGETS_2024: [[u64; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1100],
    [600, 1000, 1400],
    [750, 1300, 1700],
    [1000, 1700, 2100],
    [1300, 2000, 2600],
    [1600, 2300, 3100],
    [1900, 2900, 4100],
    [2200, 3700, 4700],
    [2600, 4200, 5400],
    [2900, 4900, 6200],
    [3300, 5400, 7800],
    [3800, 6100, 9800],
    [4500, 7200, 11_700],
    [5000, 8700, 14_200],
    [5500, 10_700, 17_200],
    [6400, 13_200, 22_000],
];

/// Easy, Medium, Hard and Deadly for one character of each level.
const THRESHOLDS_2014: [[u64; 4]; 20] = [
    [25, 50, 75, 100],
    [50, 100, 150, 200],
    [75, 150, 225, 400],
    [125, 250, 375, 500],
    [250, 500, 750, 1100],
    [300, 600, 900, 1400],
    [350, 750, 1100, 1700],
    [450, 900, 1400, 2100],
    [550, 1100, 1600, 2400],
    [600, 1200, 1900, 2800],
    [800, 1600, 2400, 3600],
    [1000, 2000, 3000, 4500],
    [1100, 2200, 3400, 5100],
    [1250, 2500, 3800, 5700],
    [1400, 2800, 4300, 6400],
    [1600, 3200, 4800, 7200],
    [2000, 3900, 5900, 8800],
    [2100, 4200, 6300, 9500],
    [2400, 4900, 7300, 10_900],
    [2800, 5700, 8500, 12_700],
];

/// The rated XP that one character of each level can take on in a day, by the 2014 rules.
const DAILY_2014: [u64; 20] = [
    300, 600, 1200, 1700, 3500, 4000, 5000, 6000, 7500, 9000, 10_500, 11_500, 13_500, 15_000, 18_000, 20_000,
    25_000, 27_000, 30_000, 40_000,
];

/// A party's figure for each tier: the sum of its characters' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub edition: Edition,
    pub characters: u64,
    /// The sum of their levels.
    pub levels: u64,
    /// This is the budget for a whole adventuring day. 2024 has no such table, so this is always the 2014 one.
    pub daily: Xp,
    figures: [Xp; 4],
}

impl Budget {
    pub fn empty(edition: Edition) -> Self {
        Self { edition, characters: 0, levels: 0, daily: Xp(0), figures: [Xp(0); 4] }
    }

    pub fn add(&mut self, level: Level, characters: u32) {
        let row: &[u64] = match self.edition {
            Edition::Of2014 => &level.row(&THRESHOLDS_2014),
            Edition::Of2024 => &level.row(&BUDGETS_2024),
        };
        for (figure, each) in self.figures.iter_mut().zip(row) {
            *figure += Xp(*each) * characters;
        }
        self.characters += u64::from(characters);
        self.daily += Xp(level.row(&DAILY_2014)) * characters;
        self.levels += u64::from(characters) * u64::from(level.get());
    }

    /// The edition's tiers from the easiest up, each with its figure.
    pub fn tiers(&self) -> impl DoubleEndedIterator<Item = (Tier, Xp)> + use<> {
        Tier::with_figures(self.edition).iter().copied().zip(self.figures)
    }

    pub fn figure(&self, wanted: Tier) -> Option<Xp> {
        self.tiers().find(|&(tier, _)| tier == wanted).map(|(_, figure)| figure)
    }
}
