//! From a budget and the XP on each side to a tier.

use super::{Budget, Edition, Multiplier, Reading, Tier, Xp};

/// Who the party meets in one fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Forces {
    pub enemy_xp: Xp,
    pub ally_xp: Xp,
    /// The enemies that raise the 2014 multiplier: all but the minor ones, in the phase that has most.
    pub enemies: u64,
    /// The last phase that was added to, and how many such enemies it has.
    pub phase: (usize, u64),
}

impl Forces {
    /// Phases come in their order. Their XP adds up, and their number does not.
    pub fn add_enemies(&mut self, each: Xp, count: u32, minor: bool, phase: usize) {
        self.enemy_xp += each * count;
        let before = if self.phase.0 == phase { self.phase.1 } else { 0 };
        self.phase = (phase, before + if minor { 0 } else { u64::from(count) });
        self.enemies = self.enemies.max(self.phase.1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    pub budget: Budget,
    pub forces: Forces,
    reading: Reading,
}

impl Difficulty {
    pub fn new(budget: Budget, forces: Forces, reading: Reading) -> Self {
        let reading = if budget.edition == Edition::Of2014 { Reading::Threshold } else { reading };
        Self { budget, forces, reading }
    }

    pub fn reading(&self) -> Reading {
        self.reading
    }

    pub fn net_xp(&self) -> Xp {
        self.forces.enemy_xp.less(self.forces.ally_xp)
    }

    pub fn multiplier(&self) -> Option<Multiplier> {
        (self.budget.edition == Edition::Of2014)
            .then(|| Multiplier::new(self.forces.enemies, self.budget.characters))
    }

    pub fn rated_xp(&self) -> Xp {
        self.multiplier().map_or(self.net_xp(), |multiplier| multiplier.apply(self.net_xp()))
    }

    pub fn tier(&self) -> Tier {
        let rated = self.rated_xp();
        self.floors().take_while(|&(_, floor)| rated >= floor).last().map_or(Tier::Trivial, |(tier, _)| tier)
    }

    /// The next tier up, and the rated XP that it would take to get there.
    pub fn next_tier(&self) -> Option<(Tier, Xp)> {
        let rated = self.rated_xp();
        self.floors().find(|&(_, floor)| rated < floor).map(|(tier, floor)| (tier, floor.less(rated)))
    }

    /// How far it is past the High budget. The 2014 rules have no ceiling.
    pub fn over_budget(&self) -> Option<Xp> {
        self.budget.figure(Tier::High).map(|high| self.rated_xp().less(high)).filter(|&excess| excess > Xp(0))
    }

    /// The other way to read the 2024 table, if that gives another tier and the XP is much nearer to that tier's
    /// figure. The two readings differ for nearly every fight, but only then is the other one the better guide.
    pub fn other_reading(&self) -> Option<Self> {
        let reading = if self.reading == Reading::Budget { Reading::Threshold } else { Reading::Budget };
        let other = Self::new(self.budget, self.forces, reading);
        let distance = |one: &Self| Some(self.budget.figure(one.tier())?.0.abs_diff(self.rated_xp().0));
        (other.tier() != self.tier() && distance(&other)? * 4 <= distance(self)?).then_some(other)
    }

    /// The least rated XP of each tier.
    pub fn floors(&self) -> impl Iterator<Item = (Tier, Xp)> + use<> {
        let (reading, mut figure_below) = (self.reading, None);
        self.budget.tiers().map(move |(tier, figure)| match (reading, figure_below.replace(figure)) {
            (Reading::Threshold, _) => (tier, figure),
            (Reading::Budget, Some(below)) => (tier, below + Xp(1)),
            // The book names nothing below Low. Half its budget is this project's cut-off.
            (Reading::Budget, None) => (tier, Xp(figure.0.div_ceil(2))),
        })
    }
}
