//! With uncertain counts, the chance of each tier.

use std::collections::BTreeMap;

use super::{CreatureEntry, Encounter};
use crate::cancel::Cancel;
use crate::rules::{Difficulty, Forces, Tier};
use crate::syntax::Side;

/// It is part of a hover, which must be quick.
const MOST_CASES: usize = 100_000;
const MOST_WORK: f64 = 1e6;

impl Encounter {
    /// From the easiest tier up, for those that can come about. `None` with no rating, or too many cases.
    pub fn tier_odds(&self) -> Option<Vec<(Tier, f64)>> {
        let (rating, mut left) = (self.rating.as_ref()?, MOST_CASES);
        let allies = cases(self.side(Side::Ally), &mut left)?;
        let parts: Vec<_> =
            rating.parts.iter().map(|part| cases(self.enemies_of(part), &mut left)).collect::<Option<_>>()?;
        let mut chances = BTreeMap::<Tier, f64>::new();
        for (allies, with_them) in allies {
            // The encounter has the tier of its hardest part.
            let mut hardest = BTreeMap::from([(Tier::Trivial, with_them)]);
            for part in &parts {
                left = left.checked_sub(part.len())?;
                let tier = |forces: &Forces| {
                    Difficulty::new(
                        self.budget,
                        Forces { ally_xp: allies.enemy_xp, ..*forces },
                        rating.hardest.reading(),
                    )
                    .tier()
                };
                let own = gather(part.iter().map(|(forces, chance)| (tier(forces), *chance)));
                hardest = gather(hardest.iter().flat_map(|(before, chance)| {
                    own.iter().map(move |(tier, also)| (*before.max(tier), chance * also))
                }));
            }
            chances = gather(chances.into_iter().chain(hardest));
        }
        Some(chances.into_iter().collect())
    }
}

/// What some entries can add up to.
fn cases<'a>(
    mut creatures: impl Iterator<Item = &'a CreatureEntry>,
    left: &mut usize,
) -> Option<BTreeMap<Forces, f64>> {
    creatures.try_fold(BTreeMap::from([(Forces::default(), 1.0)]), |so_far, creature| {
        let counts = Some(creature.count.plan())
            .filter(|plan| plan.extent().work <= MOST_WORK)?
            .work_out(&Cancel::default())?
            .chances;
        *left = left.checked_sub(so_far.len() * counts.len())?;
        let with = |mut forces: Forces, count: i64| {
            forces.add_enemies(creature.xp, count as u32, creature.minor, creature.phase);
            forces
        };
        Some(gather(so_far.iter().flat_map(|(forces, chance)| {
            counts.iter().map(move |&(count, also)| (with(*forces, count), chance * also))
        })))
    })
}

fn gather<K: Ord>(chances: impl Iterator<Item = (K, f64)>) -> BTreeMap<K, f64> {
    let mut gathered = BTreeMap::new();
    chances.for_each(|(key, chance)| *gathered.entry(key).or_default() += chance);
    gathered
}
