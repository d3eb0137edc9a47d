//! Monsters to choose from, each with its CR and what it would do to the encounter.

use std::collections::{BTreeMap, HashSet};

use super::{Completion, CompletionKind};
use crate::cards::indicator;
use crate::content::Amount;
use crate::model::{CreatureEntry, Encounter, File, Rating};
use crate::rules::Xp;
use crate::syntax::{Keyword, Side};
use crate::text::{joined, key};

/// The tier is the one that the encounter would have with `count` of them on this line.
pub(super) fn to_add(file: &File, line: usize, count: u32, typed: &str) -> Vec<Completion> {
    let mut trial =
        file.analysis.roster_at(line).map(|encounter| with_stand_in(file, encounter, line, count));
    let mut tiers = BTreeMap::new();
    all(file, typed, |xp| {
        let (encounter, stand_in) = trial.as_mut()?;
        let tier = *tiers.entry(xp).or_insert_with(|| {
            encounter.creatures[*stand_in].xp = xp;
            Rating::of(encounter, file.analysis.settings.reading).map(|rating| rating.hardest.tier())
        });
        tier.map(|tier| format!("→ {} {tier}", indicator::bars(tier)))
    })
}

/// Every name that fits what is typed: the file's own, the built-in ones in the order that they are looked up, and the library's.
/// `outcome` describes what a creature of some XP would do.
pub(super) fn all(
    file: &File,
    typed: &str,
    mut outcome: impl FnMut(Xp) -> Option<String>,
) -> Vec<Completion> {
    let (definitions, typed_key) = (&file.analysis.definitions, key(typed));
    // `wolves` and `wolv` have a letter that Wolf lacks, so an editor must be told that they fit.
    let singulars: Vec<String> = ["", "s", "es"]
        .iter()
        .filter_map(|ending| definitions.find(&format!("{typed}{ending}")))
        .map(|found| key(&found.spelling))
        .collect();
    let (mut seen, mut completions) = (HashSet::new(), Vec::new());
    // The library may have thousands, so it offers those that start alike, and no stat block is read for that.
    let listed = definitions.library.iter().filter(|_| !typed_key.is_empty());
    let listed = listed.flat_map(|library| library.creatures(&typed_key)).map(|own| (own.name(), own.cr()));
    for (name, listed_cr) in definitions.names().map(|name| (name, None)).chain(listed) {
        let own_key = key(name);
        let has_the_letters = has_in_order(&own_key, &typed_key);
        if !(has_the_letters || singulars.contains(&own_key)) || !seen.insert(own_key) {
            continue;
        }
        let of_block =
            || definitions.find(name).map(|found| (found.block.figures.cr, found.block.figures.xp));
        let Some((cr, xp)) = listed_cr.map(|cr| (Some(cr), Some(cr.xp()))).or_else(of_block) else {
            continue;
        };
        let parts = [cr.map(|cr| format!("CR {cr}")), xp.and_then(&mut outcome)];
        completions.push(Completion {
            label: name.to_owned(),
            kind: CompletionKind::Creature,
            detail: Some(joined(parts.iter().flatten(), " ")),
            filter: (!name.to_lowercase().starts_with(&typed.to_lowercase())
                && singulars.contains(&key(name)))
            .then(|| typed.to_owned()),
        });
    }
    completions
}

/// Matches as editors do when they narrow a list down: `gbw` fits `goblin warrior`.
fn has_in_order(name: &str, typed: &str) -> bool {
    let mut letters = name.chars();
    typed.chars().all(|wanted| letters.any(|letter| letter == wanted))
}

/// The encounter with a blank creature in place of the entry being typed, and that creature's index.
fn with_stand_in(file: &File, encounter: &Encounter, line: usize, count: u32) -> (Encounter, usize) {
    let mut headers =
        file.document.statements(encounter.line()..line + 1).filter_map(|(_, line)| line.keyword());
    let side = headers.clone().filter_map(Keyword::side).next_back().unwrap_or(Side::Enemy);
    let phase = headers.clone().filter(|&keyword| keyword == Keyword::Phase).count();
    let wave = phase + headers.by_ref().filter(|&keyword| keyword == Keyword::Wave).count();
    let here = encounter.creatures_on(line);
    let typed =
        file.document.line(line).and_then(|line| line.entries().last()).map(|entry| entry.at.on(line));
    let replaced = here.end
        - usize::from(!here.is_empty() && Some(encounter.creatures[here.end - 1].at) == typed)
        ..here.end;
    let (mut trial, index) = (encounter.clone(), replaced.start);
    trial.creatures.splice(
        replaced,
        [CreatureEntry { count: Amount::Fixed(count), side, wave, phase, ..CreatureEntry::default() }],
    );
    (trial, index)
}
