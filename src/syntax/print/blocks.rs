//! A whole stat block or spell.

use std::sync::Arc;

use strum::VariantArray;

use crate::content::{Creature, Feature, FeatureKind, Movement, Spell, Words};
use crate::rules::Ability;
use crate::syntax::{Property, SpellItem, Stat};
use crate::text::joined;

/// The lines below a `creature` header. Only those that continue a feature are indented.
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
        joined(Stat::senses_and_skills(creature), ", "),
    ];
    lines.extend(words(&creature.words).map(|stat| stat.to_string()));
    for stat in Stat::features(creature) {
        lines.push(format!("{}{stat}", if stat.continues_a_feature() { "  " } else { "" }));
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// The lines below a `spell` header, without indentation.
pub fn spell_lines(spell: &Spell) -> Vec<String> {
    let facts = [
        Some(SpellItem::Level(spell.level)),
        spell.school.clone().map(SpellItem::School),
        spell.is_ritual.then_some(SpellItem::Ritual),
        spell.casting_time.map(SpellItem::CastingTime),
        spell.range.clone().map(SpellItem::Range),
        spell.duration.clone().map(SpellItem::Duration),
        spell.needs_concentration.then_some(SpellItem::Concentration),
    ];
    let casting = SpellItem::Casting(spell.feature.kind, spell.feature.clauses.clone());
    let rest = continuation(&spell.feature).map(|stat| stat.to_string());
    [joined(facts.iter().flatten(), ", "), casting.to_string()].into_iter().chain(rest).collect()
}

fn words(words: &Words) -> impl Iterator<Item = Stat> {
    words.iter().map(|(kind, words)| Stat::Words(kind, words.clone()))
}

/// The lines below a feature's own.
fn continuation(feature: &Feature) -> impl Iterator<Item = Stat> {
    let also = feature
        .also
        .iter()
        .flat_map(|part| [Stat::Also(Arc::new(part.clone()))].into_iter().chain(words(&part.words)));
    words(&feature.words).chain(also)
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
            .chain(Self::senses_and_skills(creature))
    }

    fn senses_and_skills(creature: &Creature) -> impl Iterator<Item = Self> {
        (creature.senses.iter().map(|&(sense, figure)| Self::Sense(sense, figure)))
            .chain(creature.skills.iter().map(|&(skill, bonus)| Self::Skill(skill, bonus)))
            .chain((!creature.languages.is_empty()).then(|| Self::Languages(creature.languages.clone())))
    }

    /// All of a creature that takes a line of its own, from its traits to its legendary actions.
    pub fn features(creature: &Creature) -> impl Iterator<Item = Self> {
        let spellcasting = creature.spellcasting();
        let lists = || creature.spell_lists.iter().cloned().map(Self::Spells);
        let lines = move |feature: &Arc<Feature>| {
            let mut lines = vec![Self::Feature(Arc::clone(feature))];
            lines.extend(continuation(feature));
            if spellcasting.is_some_and(|own| std::ptr::eq(own, &**feature)) {
                lines.extend(lists());
            }
            lines
        };
        let (traits, actions): (Vec<_>, Vec<_>) =
            creature.written_features().partition(|feature| feature.kind == FeatureKind::Trait);
        (traits.into_iter().flat_map(lines))
            .chain(creature.legendary_uses.map(Self::LegendaryUses))
            .chain(creature.pools.iter().cloned().map(Self::Pool))
            .chain(creature.multiattacks.iter().cloned().map(Self::Multiattack))
            .chain(words(&creature.multiattack_words))
            .chain(spellcasting.is_none().then(lists).into_iter().flatten())
            .chain(actions.into_iter().flat_map(lines))
    }
}
