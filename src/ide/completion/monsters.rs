//! Monsters to choose from, each with its CR and what it would do to the encounter.

use std::collections::{BTreeMap, HashSet};

use super::{Completion, CompletionKind};
use crate::bestiary::{Bestiary, StatBlock};
use crate::ide::{File, indicator};
use crate::model::{Creature, Encounter, Rating};
use crate::rules::Xp;
use crate::syntax::{Amount, Keyword, Side};
use crate::text::joined;

/// The tier is the one that the encounter would have with `count` of them on this line.
pub(super) fn to_add(file: &File, line: usize, count: u32) -> Vec<Completion> {
    let mut trial =
        file.analysis.encounter_at(line).map(|encounter| with_stand_in(file, encounter, line, count));
    let mut tiers = BTreeMap::new();
    all(file, |xp| {
        let (encounter, stand_in) = trial.as_mut()?;
        let tier = *tiers.entry(xp).or_insert_with(|| {
            encounter.creatures[*stand_in].xp = xp;
            Rating::of(encounter, file.analysis.settings.reading).map(|rating| rating.hardest.tier())
        });
        tier.map(|tier| format!("→ {} {tier}", indicator::bars(tier)))
    })
}

/// The file's own first, then the edition's. `outcome` describes what a creature of some XP would do.
pub(super) fn all(file: &File, mut outcome: impl FnMut(Xp) -> Option<String>) -> Vec<Completion> {
    let shelf = &file.analysis.shelf;
    let mut homebrew: Vec<_> = shelf.homebrew().cloned().collect();
    homebrew.sort_by(|one, other| one.name.cmp(&other.name));
    let mut seen = HashSet::new();
    let mut completion = |block: &StatBlock| {
        let parts = [block.figures.cr.map(|cr| format!("CR {cr}")), block.figures.xp.and_then(&mut outcome)];
        Completion {
            label: block.name.clone(),
            kind: CompletionKind::Creature,
            detail: Some(joined(parts.iter().flatten(), " ")),
        }
    };
    let blocks = homebrew.into_iter().chain(Bestiary::of(shelf.edition).all());
    blocks.filter(|block| seen.insert(block.name.clone())).map(|block| completion(&block)).collect()
}

/// The encounter with a blank creature in place of the entry being typed, and that creature's index.
fn with_stand_in(file: &File, encounter: &Encounter, line: usize, count: u32) -> (Encounter, usize) {
    let mut headers =
        file.document.statements(encounter.line()..line + 1).filter_map(|(_, line)| line.keyword());
    let side = headers.clone().filter_map(Keyword::side).next_back().unwrap_or(Side::Enemy);
    let wave = headers.by_ref().filter(|&keyword| keyword == Keyword::Wave).count();
    let here = encounter.creatures_on(line);
    let typed =
        file.document.line(line).and_then(|line| line.entries().last()).map(|entry| entry.at.on(line));
    let replaced = here.end
        - usize::from(!here.is_empty() && Some(encounter.creatures[here.end - 1].at) == typed)
        ..here.end;
    let (mut trial, index) = (encounter.clone(), replaced.start);
    trial
        .creatures
        .splice(replaced, [Creature { count: Amount::Fixed(count), side, wave, ..Creature::default() }]);
    (trial, index)
}
