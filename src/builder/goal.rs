//! A tier to reach, and what it means in XP for one party.

use crate::model::{CreatureEntry, Encounter};
use crate::rules::{Budget, Difficulty, Edition, Forces, Reading, Tier, Xp};
use crate::syntax::Side;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// This is always one of the edition's own tiers.
    pub tier: Tier,
    pub budget: Budget,
    reading: Reading,
    /// With the fewest allies, since a target goes by the hardest case.
    ally_xp: Xp,
    /// The least rated XP of the tier.
    pub floor: Xp,
    /// The most to aim for. The hardest tier goes on past it.
    pub ceiling: Xp,
}

/// Gives the edition's tiers, from the easiest up.
pub fn tiers(edition: Edition) -> impl Iterator<Item = Tier> {
    std::iter::once(Tier::Trivial).chain(Tier::with_figures(edition).iter().copied())
}

/// The edition's name for a tier, going by its bars as `target` does.
pub fn in_edition(tier: Tier, edition: Edition) -> Tier {
    let same = tiers(edition).find(|&own| own == tier);
    same.or_else(|| tiers(edition).find(|own| own.bars() == tier.bars())).unwrap_or(tier)
}

impl Goal {
    pub fn new(tier: Tier, encounter: &Encounter, reading: Reading) -> Self {
        let budget = encounter.budget;
        let tier = in_edition(tier, budget.edition);
        let unopposed = Difficulty::new(budget, Forces::default(), reading);
        let floor = unopposed.floors().find(|&(own, _)| own == tier).map_or(Xp(0), |(_, floor)| floor);
        let figure = budget.figure(tier).unwrap_or_default();
        let ceiling = match unopposed.floors().find(|&(own, _)| own > tier) {
            Some((_, next)) => next.less(Xp(1)),
            None if unopposed.reading() == Reading::Budget => figure,
            // A threshold has no top, so this one is our own.
            None => figure + Xp(figure.0 / 4),
        };
        let (ally_xp, _) = CreatureEntry::total_xp(encounter.side(Side::Ally));
        Self { tier, budget, reading, ally_xp, floor, ceiling }
    }

    pub fn rate(&self, forces: Forces) -> Difficulty {
        Difficulty::new(self.budget, Forces { ally_xp: self.ally_xp, ..forces }, self.reading)
    }

    pub fn is_hardest_tier(&self) -> bool {
        tiers(self.budget.edition).last() == Some(self.tier)
    }

    /// The top third of the band.
    pub fn is_near_the_top(&self, rated: Xp) -> bool {
        self.ceiling.less(rated) * 3 <= self.ceiling.less(self.floor)
    }

    /// `Moderate (601 to 900 XP)`
    pub fn described(&self) -> String {
        format!("{} ({} to {} XP)", self.tier, self.floor, self.ceiling)
    }
}
