//! Which tiers to offer. This runs on every move of the cursor, so it searches nothing.

use std::ops::RangeInclusive;

use super::{Action, Work};
use crate::builder::{can_be_rebuilt, in_edition, tiers};
use crate::diagnostic::Code;
use crate::model::{Encounter, File};
use crate::rules::Tier;

/// The fixes for the off-target warnings on `lines`, and the other tiers of the encounter on the first of them.
pub(super) fn offers(file: &File, lines: &RangeInclusive<usize>) -> (Vec<Action>, Vec<Action>) {
    let diagnostics = &file.analysis.diagnostics;
    let first = diagnostics.partition_point(|diagnostic| diagnostic.span.line < *lines.start());
    let here =
        diagnostics.iter().enumerate().skip(first).take_while(|(_, one)| lines.contains(&one.span.line));
    let fixes: Vec<Action> = here
        .filter(|(_, diagnostic)| diagnostic.code == Code::OffTarget)
        .take(crate::diagnostic::MOST_DETAILED)
        .filter_map(|(index, diagnostic)| {
            let encounter =
                file.analysis.encounter_at(diagnostic.span.line).filter(|one| can_be_rebuilt(one))?;
            Some(action(target(encounter)?, diagnostic.span.line, Some(index)))
        })
        .collect();
    let Some(encounter) = file.analysis.encounter_at(*lines.start()).filter(|one| can_be_rebuilt(one)) else {
        return (fixes, Vec::new());
    };
    let now = encounter.rating.as_ref().map(|rating| rating.hardest.tier());
    let has_fix = fixes.iter().any(|fix| encounter.lines.contains(&fix.line));
    let fixed = if has_fix { target(encounter) } else { None };
    let mut others: Vec<Tier> =
        tiers(encounter.budget.edition).filter(|&tier| ![now, fixed].contains(&Some(tier))).collect();
    others.sort_by_key(|&tier| Some(tier) != target(encounter));
    (fixes, others.into_iter().map(|tier| action(tier, encounter.line(), None)).collect())
}

fn target(encounter: &Encounter) -> Option<Tier> {
    encounter.target.map(|(tier, _)| in_edition(tier, encounter.budget.edition))
}

fn action(tier: Tier, line: usize, diagnostic: Option<usize>) -> Action {
    Action { title: format!("Make this {tier}"), line, work: Work::Build { tier, diagnostic } }
}
