//! What the builder needs to know about a stat block.

use std::sync::Arc;

use crate::bestiary::{Origin, StatBlock};
use crate::content::{Clause, Feature, FeatureKind, Movement};
use crate::model::Definitions;
use crate::rules::{Cr, Xp};

#[derive(Clone)]
pub(super) struct Candidate {
    pub block: Arc<StatBlock>,
    pub cr: Cr,
    pub xp: Xp,
}

impl Candidate {
    /// `None` unless it is of this edition and can fight. Homebrew that took its name is what the file would get.
    pub fn named(name: &str, definitions: &Definitions) -> Option<Self> {
        let block = definitions.find(name)?.block;
        let is_usable = block.origin != Origin::BuiltIn(definitions.edition.other())
            && !block.has_errors
            && can_fight(&block);
        let (cr, xp) = (block.figures.cr?, block.figures.xp?);
        (is_usable && xp > Xp(0)).then_some(Self { block, cr, xp })
    }

    pub fn name(&self) -> &str {
        &self.block.name
    }
}

fn can_fight(block: &StatBlock) -> bool {
    let deals_damage = |feature: &Feature| feature.has(|clause| matches!(clause, Clause::Damage(_)));
    block.features.iter().any(|feature| feature.kind == FeatureKind::Action && deals_damage(feature))
}

pub(super) fn is_legendary(block: &StatBlock) -> bool {
    block.legendary_uses.is_some() || block.printing().is_some_and(|printing| printing.is_one_of_a_kind)
}

pub(super) fn is_of_type(block: &StatBlock, wanted: &str) -> bool {
    block.creature_type.as_deref().is_some_and(|own| own.split(" or ").any(|own| own == wanted))
        || (wanted == "swarm" && block.is_swarm)
}

pub(super) fn swims(block: &StatBlock) -> bool {
    block.speed(Movement::Swim) > 0
}

/// A shark or a merrow, which can at best drag itself ashore.
pub(super) fn needs_water(block: &StatBlock) -> bool {
    block.speed(Movement::Swim) > 2 * block.speed(Movement::Walk)
}
