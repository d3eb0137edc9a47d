//! An encounter's difficulty: each part of it, from the easiest case to the hardest.

use std::ops::Range;

use super::Encounter;
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Difficulty, Forces, Reading, Xp};
use crate::syntax::{Amount, Side};

#[derive(Clone, Debug)]
pub struct Rating {
    pub parts: Vec<Part>,
    /// The hardest case of the hardest part, which is what the encounter shows.
    pub hardest: Difficulty,
    /// The hardest part in the easiest case, if any count is uncertain.
    pub easiest: Option<Difficulty>,
}

/// A wave, with those that arrive during it.
#[derive(Clone, Debug)]
pub struct Part {
    pub waves: Range<usize>,
    pub hardest: Difficulty,
    pub easiest: Difficulty,
}

impl Rating {
    pub fn hardest_part(&self) -> Option<&Part> {
        self.parts.iter().find(|part| part.hardest == self.hardest)
    }

    /// `None` with no levelled character or no enemy.
    pub fn of(encounter: &Encounter, reading: Reading) -> Option<Self> {
        if encounter.budget.characters == 0 {
            return None;
        }
        let ally_xp = |count: fn(&Amount) -> u32| {
            encounter.side(Side::Ally).map(|ally| ally.xp * count(&ally.count)).sum::<Xp>()
        };
        let (fewest_allies, most_allies) = (ally_xp(Amount::least), ally_xp(Amount::most));
        let against =
            |ally_xp| Difficulty::new(encounter.budget, Forces { ally_xp, ..Forces::default() }, reading);
        let mut parts: Vec<Part> = Vec::new();
        for enemy in encounter.side(Side::Enemy).filter(|enemy| enemy.count.most() > 0) {
            let arrives_during = |part: &Part| {
                encounter.waves[part.waves.end..=enemy.wave].iter().all(|wave| wave.round.is_some())
            };
            if !parts.last().is_some_and(|part| part.waves.contains(&enemy.wave) || arrives_during(part)) {
                parts.push(Part {
                    waves: enemy.wave..enemy.wave,
                    hardest: against(fewest_allies),
                    easiest: against(most_allies),
                });
            }
            let part = parts.last_mut()?;
            part.waves.end = enemy.wave + 1;
            part.hardest.forces.add_enemies(enemy.xp, enemy.count.most(), enemy.minor);
            part.easiest.forces.add_enemies(enemy.xp, enemy.count.least(), enemy.minor);
        }
        // Reversed, so that of two equal parts the first is the one shown.
        let hardest_part =
            |case: fn(&Part) -> Difficulty| parts.iter().rev().map(case).max_by_key(Difficulty::rated_xp);
        let uncertain = encounter
            .creatures
            .iter()
            .any(|creature| creature.side != Side::Neutral && !creature.count.is_certain());
        Some(Self {
            hardest: hardest_part(|part| part.hardest)?,
            easiest: hardest_part(|part| part.easiest).filter(|_| uncertain),
            parts,
        })
    }
}

/// An incomplete rating says nothing certain about the target, and already has its error.
pub(super) fn check_target(encounter: &Encounter, report: &mut Report) {
    let (Some((target, at)), Some(rating), true) = (encounter.target, &encounter.rating, encounter.complete)
    else {
        return;
    };
    let tier = rating.hardest.tier();
    if tier.bars() != target.bars() {
        let is = if rating.easiest.is_some_and(|easiest| easiest.tier() != tier) { "can be" } else { "is" };
        let advice = if tier.bars() < target.bars() {
            "Add monsters, or use stronger ones."
        } else {
            "Remove monsters, or add allies."
        };
        report.add(
            Diagnostic::new(
                Code::OffTarget,
                at,
                format!("The target is {target}, but this encounter {is} {tier}"),
            )
            .help(advice)
            .rewrite(at.cols, tier.keyword()),
        );
    }
}
