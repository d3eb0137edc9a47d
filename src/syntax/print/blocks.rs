//! A whole stat block.

use strum::VariantArray;

use crate::content::{Creature, FeatureKind, Movement};
use crate::rules::Ability;
use crate::syntax::{Property, Stat};
use crate::text::joined;

/// The lines below a `creature` header, without indentation.
pub fn creature_lines(creature: &Creature) -> Vec<String> {
    let figures = &creature.figures;
    let identity = [
        figures.cr.map(Property::Cr).map(Stat::Property),
        figures.xp.map(Property::Xp).map(Stat::Property),
        figures.lair_xp.map(Stat::LairXp),
        creature.creature_type.clone().map(Stat::Type),
        creature.is_swarm.then_some(Stat::Swarm),
        creature.size.clone().map(Stat::Size),
    ];
    let defences = [figures.ac.map(Property::Ac), figures.hp.clone().map(Property::Hp)];
    let scores = Ability::VARIANTS
        .iter()
        .filter_map(|&ability| Some(Property::Score(ability, figures.score(ability)?)));
    let saves = creature.saves.iter().map(|&(ability, bonus)| Stat::Save(ability, bonus));
    let initiative = [figures.init.map(Property::Init), figures.fixed_init.map(Property::FixedInit)];
    let mut lines = vec![
        joined(identity.iter().flatten(), ", "),
        joined(defences.into_iter().flatten().map(Stat::Property).chain(Stat::speeds(creature)), ", "),
        joined(scores, ", "),
        joined(saves.chain(initiative.into_iter().flatten().map(Stat::Property)), ", "),
        joined(creature.defences.iter().cloned().map(Stat::Defence), ", "),
    ];
    lines.extend(Stat::features(creature).map(|stat| stat.to_string()));
    lines.retain(|line| !line.is_empty());
    lines
}

impl Stat {
    /// A creature's speeds, with `hover` after its flying speed.
    pub fn speeds(creature: &Creature) -> Vec<Self> {
        let mut speeds: Vec<Self> =
            creature.speeds.iter().map(|&(movement, feet)| Self::Speed(movement, feet)).collect();
        if creature.hovers {
            let flies = creature.speeds.iter().position(|&(movement, _)| movement == Movement::Fly);
            speeds.insert(flies.map_or(speeds.len(), |place| place + 1), Self::Hover);
        }
        speeds
    }

    /// All of a creature that is neither a figure nor takes a line of its own.
    pub fn short_details(creature: &Creature) -> impl Iterator<Item = Self> {
        (creature.creature_type.clone().map(Self::Type).into_iter())
            .chain(creature.is_swarm.then_some(Self::Swarm))
            .chain(creature.size.clone().map(Self::Size))
            .chain(Self::speeds(creature))
            .chain(creature.saves.iter().map(|&(ability, bonus)| Self::Save(ability, bonus)))
            .chain(creature.defences.iter().cloned().map(Self::Defence))
    }

    /// All of a creature that takes a line of its own, from its traits to its legendary actions.
    pub fn features(creature: &Creature) -> impl Iterator<Item = Self> {
        let (traits, actions): (Vec<_>, Vec<_>) =
            creature.features.iter().cloned().partition(|feature| feature.kind == FeatureKind::Trait);
        (traits.into_iter().map(Self::Feature))
            .chain(creature.legendary_uses.map(Self::LegendaryUses))
            .chain(creature.pools.iter().cloned().map(Self::Pool))
            .chain(creature.multiattacks.iter().cloned().map(Self::Multiattack))
            .chain(actions.into_iter().map(Self::Feature))
    }
}
