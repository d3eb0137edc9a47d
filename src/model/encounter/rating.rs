//! An encounter's difficulty: each part of it, from the easiest case to the hardest.

use std::ops::Range;

use super::{CreatureEntry, Encounter, cautions};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::report::Report;
use crate::rules::{Difficulty, Forces, Reading, Xp};
use crate::syntax::{Document, Side};
use crate::text::Edit;

#[derive(Clone, Debug)]
pub struct Rating {
    pub parts: Vec<RatedPart>,
    /// The hardest case of the hardest part, which is what the encounter shows.
    pub hardest: Difficulty,
    /// The hardest part in the easiest case, if any count is uncertain.
    pub easiest: Option<Difficulty>,
}

/// A wave, with those that arrive during it.
#[derive(Clone, Debug)]
pub struct RatedPart {
    pub waves: Range<usize>,
    pub hardest: Difficulty,
    pub easiest: Difficulty,
}

impl Rating {
    /// Adds up all the parts, in the hardest case.
    pub fn total_xp(&self) -> Xp {
        self.parts.iter().map(|part| part.hardest.rated_xp()).sum()
    }

    pub fn hardest_part(&self) -> Option<&RatedPart> {
        self.parts.iter().find(|part| part.hardest == self.hardest)
    }

    /// `None` with no levelled character or no enemy.
    pub fn of(encounter: &Encounter, reading: Reading) -> Option<Self> {
        if encounter.budget.characters == 0 {
            return None;
        }
        let (fewest_allies, most_allies) = CreatureEntry::total_xp(encounter.side(Side::Ally));
        let against =
            |ally_xp| Difficulty::new(encounter.budget, Forces { ally_xp, ..Forces::default() }, reading);
        let mut parts: Vec<RatedPart> = Vec::new();
        for enemy in encounter.side(Side::Enemy).filter(|enemy| enemy.count.most() > 0) {
            let arrives_during = |part: &RatedPart| {
                encounter.waves[part.waves.end..=enemy.wave]
                    .iter()
                    .all(|wave| wave.round.is_some() || wave.is_phase)
            };
            if !parts.last().is_some_and(|part| part.waves.contains(&enemy.wave) || arrives_during(part)) {
                parts.push(RatedPart {
                    waves: enemy.wave..enemy.wave,
                    hardest: against(fewest_allies),
                    easiest: against(most_allies),
                });
            }
            let part = parts.last_mut()?;
            part.waves.end = enemy.wave + 1;
            part.hardest.forces.add_enemies(enemy.xp, enemy.count.most(), enemy.minor, enemy.phase);
            part.easiest.forces.add_enemies(enemy.xp, enemy.count.least(), enemy.minor, enemy.phase);
        }
        parts.shrink_to_fit();
        // Reversed, so that of two equal parts the first is the one shown.
        let hardest_part = |case: fn(&RatedPart) -> Difficulty| {
            parts.iter().rev().map(case).max_by_key(Difficulty::rated_xp)
        };
        let uncertain = encounter
            .creatures
            .iter()
            .any(|creature| creature.side != Side::Neutral && !creature.count.is_certain());
        Some(Self {
            hardest: hardest_part(|part| part.hardest)?,
            easiest: if uncertain { hardest_part(|part| part.easiest) } else { None },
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
            .guess(format!("Change to `{}`", tier.keyword()), [Edit::replace(at, tier.keyword())]),
        );
    }
}

/// There is no rest between waves, so the 2014 rules warn when they pass a third of a day's XP.
pub(super) fn check_waves(encounter: &Encounter, document: &Document, report: &mut Report) {
    let (budget, Some(rating)) = (encounter.budget, &encounter.rating) else { return };
    if rating.parts.len() > 1 && cautions::are_long_waves(rating.total_xp(), &budget) {
        let message = format!(
            "These waves add up to {} XP, which is more than a third of the {} for a whole day",
            rating.total_xp(),
            budget.daily
        );
        report.add(
            Diagnostic::new(Code::LongWaves, document.start_of(encounter.line()), message)
                .help("With no rest between them, they will be harder than each one's tier says."),
        );
    }
}
