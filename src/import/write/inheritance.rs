//! A monster that changes another. `like` cannot take anything away, so one that must is written out in full.

use std::sync::Arc;

use super::block::Block;
use super::names;
use crate::bestiary::{Origin, StatBlock};
use crate::content::{Creature, DefenceKind, FeatureKind, Figures, InitiativeBasis, slot_level};
use crate::import::record::{Base, Part};
use crate::rules::{Ability, Edition};
use crate::syntax::{Document, Flavor, Stat};
use crate::text::{is_same_name, key, list};

/// A stat block with all that it inherits.
#[derive(Clone)]
pub struct Whole {
    block: StatBlock,
    /// Its name, with its edition if it is built in.
    title: String,
    /// How many times its proficiency bonus is added to Dexterity. `None` if its initiative is a fixed modifier.
    init_proficiency: Option<i32>,
}

impl Whole {
    /// Only a source that names the 2024 monster means the proficiency in its printed initiative.
    pub fn built_in(block: &StatBlock, edition: Option<Edition>) -> Self {
        let beyond = block.figures.initiative(None).modifier - from_dexterity(&block.figures, 0).unwrap_or(0);
        let times = if edition == Some(Edition::Of2024) { beyond / proficiency(&block.figures) } else { 0 };
        let title = match block.origin {
            Origin::BuiltIn(edition) => format!("the {edition} {}", block.name),
            Origin::Published(_) | Origin::Written(_) => block.name.clone(),
        };
        Self { block: block.clone(), title, init_proficiency: Some(times) }
    }

    /// `text` is the lines below its header.
    pub fn own(name: &str, text: &str, init_proficiency: Option<i32>) -> Self {
        let block = on_top_of(None, name, &stats(text));
        let is_fixed = block.figures.initiative(None).basis == InitiativeBasis::Written;
        Self {
            block,
            title: name.to_owned(),
            init_proficiency: init_proficiency.or((!is_fixed).then_some(0)),
        }
    }
}

/// Completes the `block` of a monster. `like` is how its base is named there, if it can be.
pub fn inherit(block: &mut Block, own: Whole, base: &Base, mut from: Whole, like: Option<String>) -> Whole {
    let (name, stats) = (&own.block.name, stats(&block.text()));
    let with_like = on_top_of(Some(&from.block), name, &stats);
    remove_from(Arc::make_mut(&mut from.block.content), base);
    let mut whole = on_top_of(Some(&from.block), name, &stats);

    let has_own_init = own.block.figures.initiative(None).basis == InitiativeBasis::Written;
    let init_proficiency = if has_own_init { own.init_proficiency } else { from.init_proficiency };
    let is_changed = own.block.figures.score(Ability::Dexterity).is_some() || init_proficiency > Some(0);
    // Written even where it seems the same, since in the other edition the base may print one.
    let init = init_proficiency
        .and_then(|times| from_dexterity(&whole.figures, times))
        .filter(|_| !has_own_init && is_changed);
    if let Some(line) = init.map(|init| format!("init {init:+}")) {
        whole = on_top_of(Some(&whole), name, &self::stats(&format!("  {line}")));
        block.among_figures(line);
    }

    match like {
        Some(like) if details(&with_like) == details(&whole) => block.lead_with(&format!("like {like}")),
        _ => {
            let (before, after) = (details(&with_like), details(&whole));
            // Words and lists of spells go without saying, since they go with their feature.
            let is_gone = |stat: &&Stat| {
                !matches!(stat, Stat::Also(_) | Stat::Words(..) | Stat::Spells(_)) && !after.contains(stat)
            };
            let gone = list(before.iter().filter(is_gone).map(label), "and");
            let without = if gone.is_empty() { gone } else { format!(", without {gone}") };
            block.comment(&format!("The rest is copied from {}{without}.", from.title));
            copy(block, Creature::clone(&whole));
        }
    }
    Whole { block: whole, title: own.title, init_proficiency }
}

fn stats(text: &str) -> Vec<Stat> {
    let document = Document::new(&format!("creature X\n{text}"), Flavor::Enc);
    let lines = document.statements(0..document.line_count());
    lines.flat_map(|(_, line)| line.stats()).map(|stat| stat.value.clone()).collect()
}

fn on_top_of(base: Option<&StatBlock>, name: &str, stats: &[Stat]) -> StatBlock {
    let origin = Origin::BuiltIn(Edition::default());
    StatBlock::new(name.to_owned(), origin, base, &stats.iter().collect::<Vec<_>>(), |_| None)
}

fn proficiency(figures: &Figures) -> i32 {
    figures.cr.map_or(2, |cr| cr.proficiency_bonus())
}

fn from_dexterity(figures: &Figures, times: i32) -> Option<i32> {
    Some(Ability::modifier(figures.score(Ability::Dexterity)?) + times * proficiency(figures))
}

/// Takes away what a monster lacks of its base.
fn remove_from(creature: &mut Creature, base: &Base) {
    let replaces = |part| base.replaced.contains(&part);
    let is_gone = |kind, name: &str| {
        replaces(Part::Features(kind))
            || base
                .removed
                .iter()
                .any(|(own, removed)| *own == kind && key(&names::of_feature(removed)) == key(name))
    };
    if creature.spellcasting().is_some_and(|own| is_gone(own.kind, &own.name)) {
        creature.spell_lists.clear();
        creature.pools.retain(|pool| slot_level(&pool.name).is_none());
    }
    creature.features.retain(|feature| !is_gone(feature.kind, &feature.name));
    if is_gone(FeatureKind::Action, "Multiattack") {
        (creature.multiattacks, creature.multiattack_words) = Default::default();
    }
    if replaces(Part::Speeds) {
        (creature.speeds, creature.hovers) = (Vec::new(), false);
    }
    if replaces(Part::Saves) {
        creature.saves.clear();
    }
    creature.defences.retain_mut(|defence| {
        let part = match defence.kind {
            DefenceKind::Resist => Part::Resistances,
            DefenceKind::Immune => Part::Immunities,
            DefenceKind::Vulnerable => Part::Vulnerabilities,
        };
        if replaces(part) {
            defence.damage.clear();
        }
        if replaces(Part::ConditionImmunities) {
            defence.conditions.clear();
        }
        !defence.damage.is_empty() || !defence.conditions.is_empty()
    });
}

fn details(creature: &Creature) -> Vec<Stat> {
    Stat::short_details(creature).chain(Stat::features(creature)).collect()
}

fn label(stat: &Stat) -> String {
    match stat {
        Stat::Feature(feature) => feature.name.clone(),
        Stat::Multiattack(_) => "Multiattack".to_owned(),
        _ => format!("“{stat}”"),
    }
}

/// Writes a creature out in full, but for the routines and the features that need an action which it has lost.
fn copy(block: &mut Block, mut whole: Creature) {
    if whole.figures.xp == whole.figures.cr.map(|cr| cr.xp()) {
        whole.figures.xp = None;
    }
    let actions: Vec<String> = whole.actions().iter().map(|action| action.name.to_owned()).collect();
    let mut can_stay = |stat: Stat, steps: Vec<&String>| {
        let gone = steps.into_iter().find(|name| !actions.iter().any(|own| is_same_name(own, name)));
        if let Some(gone) = gone {
            block.not_read(&label(&stat), &format!("“{stat}” needs {gone}, which it no longer has."));
        }
        gone.is_none()
    };
    whole.multiattacks.retain(|parts| {
        can_stay(Stat::Multiattack(parts.clone()), parts.iter().flat_map(|part| &part.choices).collect())
    });
    whole.features.retain(|feature| {
        let steps = [&**feature].into_iter().chain(&feature.also).flat_map(|part| part.steps().flatten());
        can_stay(Stat::Feature(Arc::clone(feature)), steps.collect())
    });
    if whole.multiattacks.is_empty() {
        whole.multiattack_words = Default::default();
    }
    block.set_creature(&whole);
}
