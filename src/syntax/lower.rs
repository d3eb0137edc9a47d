//! From the items on lines to [`content`](crate::content), which knows nothing of lines.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::class::ClassItem;
use super::property::Property;
use super::spell::SpellItem;
use super::stat::Stat;
use crate::content::{Benefit, Class, Creature, Feature, Figures, Grant, Spell, WordsKind};
use crate::rules::{Edition, Level};
use crate::text::key;

/// `like` is the creature that this one starts from.
pub fn creature<'a>(like: Option<&Creature>, stats: impl Iterator<Item = &'a Stat> + Clone) -> Creature {
    let properties =
        stats.clone().filter_map(|stat| if let Stat::Property(own) = stat { Some(own) } else { None });
    let mut creature = like.cloned().unwrap_or_default();
    creature.figures = creature.figures.with(properties);
    let mut own = Creature::default();
    let mut is_below_a_multiattack = false;
    for stat in stats.cloned() {
        if matches!(stat, Stat::Feature(_) | Stat::Multiattack(_)) {
            is_below_a_multiattack = matches!(stat, Stat::Multiattack(_));
        }
        match stat {
            Stat::Words(kind, words) if is_below_a_multiattack => own.multiattack_words.add(kind, words),
            Stat::Words(kind, words) if own.features.is_empty() => own.words.add(kind, words),
            Stat::Words(..) | Stat::Also(_) => {
                if let Some(above) = own.features.last_mut() {
                    add_to(Arc::make_mut(above), &stat);
                }
            }
            Stat::Sense(sense, feet) => own.senses.push((sense, feet)),
            Stat::Skill(skill, bonus) => own.skills.push((skill, bonus)),
            Stat::Languages(names) => own.languages.extend(names),
            Stat::Spells(list) => own.spell_lists.push(list),
            Stat::Property(property) => {
                own.build.options.extend(property.options().map(|(kind, name)| (kind, name.text.clone())))
            }
            Stat::Armor(armor) => own.build.armor.push(armor),
            Stat::Line(line) => own.build.line = Some(line),
            Stat::LairXp(xp) => creature.figures.lair_xp = Some(xp),
            Stat::Type(name) => own.creature_type = own.creature_type.or(Some(name)),
            Stat::Size(name) => own.size = own.size.or(Some(name)),
            Stat::Swarm => own.is_swarm = true,
            Stat::Speed(movement, feet) => own.speeds.push((movement, feet)),
            Stat::Hover => own.hovers = true,
            Stat::Save(ability, bonus) => own.saves.push((ability, bonus)),
            Stat::Defence(defence) => own.defences.push(defence),
            Stat::LegendaryUses(uses) => own.legendary_uses = Some(uses),
            Stat::Multiattack(parts) => own.multiattacks.push(parts),
            Stat::Pool(pool) => own.pools.push(pool),
            Stat::Feature(feature) => own.features.push(feature),
        }
    }
    creature.overlay(&own);
    creature
}

/// Adds a line of words, or an `also`, to the feature above it.
fn add_to(feature: &mut Feature, stat: &Stat) {
    match stat {
        Stat::Words(WordsKind::Text, words) if let Some(above) = feature.also.last_mut() => {
            above.words.text.push(words.clone())
        }
        Stat::Words(kind, words) => feature.words.add(*kind, words.clone()),
        Stat::Also(part) => feature.also.push(Feature::clone(part)),
        _ => {}
    }
}

/// Gives a class's items with each feature made whole, since a class sorts its lines by level.
fn with_whole_features<'a>(items: impl Iterator<Item = &'a ClassItem>) -> Vec<ClassItem> {
    let mut whole: Vec<ClassItem> = Vec::new();
    for item in items {
        let above = match whole.last_mut() {
            Some(ClassItem::Stat(above)) => Some(above),
            Some(ClassItem::From(above)) => above.stats.last_mut(),
            _ => None,
        };
        match (item, above) {
            (ClassItem::Stat(stat), Some(Stat::Feature(above))) if stat.continues_a_feature() => {
                add_to(Arc::make_mut(above), stat)
            }
            _ => whole.push(item.clone()),
        }
    }
    whole
}

/// Lines for the other edition are passed over.
pub fn class<'a>(items: impl Iterator<Item = &'a ClassItem>, edition: Edition) -> Class {
    let (mut class, mut undated) = (Class::default(), Vec::new());
    let items = with_whole_features(items);
    for item in &items {
        match item {
            ClassItem::Stat(Stat::Words(kind, words)) => class.words.add(*kind, words.clone()),
            ClassItem::HitDie(sides) => class.hit_die = Some(*sides),
            ClassItem::Saves(abilities) => class.saves.extend(abilities),
            ClassItem::Spellcasting(ability) => class.spellcasting = Some(*ability),
            ClassItem::Slots(table) => class.slots = Some(*table),
            ClassItem::Of(parent) => class.parent = Some(parent.clone()),
            ClassItem::Called(names) => class.other_names.extend_from_slice(names),
            ClassItem::Level(level, benefits) => {
                class.benefits.extend(benefits.iter().map(|benefit| (*level, benefit.clone())))
            }
            ClassItem::Stat(stat) => undated.push(stat),
            ClassItem::From(grant) if grant.edition.is_none_or(|own| own == edition) => {
                let part = creature(None, grant.stats.iter());
                class.grants.push(Grant { from: grant.level, is_typical: grant.is_typical, part });
            }
            ClassItem::From(_) => {}
        }
    }
    class.benefits.sort_by_key(|&(level, _)| level);
    let mut by_level = BTreeMap::<Level, Vec<&Stat>>::new();
    for stat in undated {
        by_level.entry(first_level(stat, &class)).or_default().push(stat);
    }
    let grants = by_level.into_iter().map(|(from, stats)| Grant {
        from,
        is_typical: false,
        part: creature(None, stats.into_iter()),
    });
    class.grants.splice(..0, grants);
    class
}

/// A line with no level of its own waits for the level that names it.
fn first_level(stat: &Stat, class: &Class) -> Level {
    let name = key(stat.name().unwrap_or_default());
    let brings = |benefit: &Benefit| matches!(benefit, Benefit::Feature(own) if key(own) == name);
    class.benefits.iter().find(|(_, benefit)| brings(benefit)).map_or(Level::FIRST, |&(level, _)| level)
}

pub fn spell<'a>(name: &str, items: impl Iterator<Item = &'a SpellItem>) -> Spell {
    let mut spell = Spell::named(name);
    for item in items {
        match item {
            SpellItem::Level(level) => spell.level = *level,
            SpellItem::School(school) => spell.school = Some(school.clone()),
            SpellItem::Ritual => spell.is_ritual = true,
            SpellItem::CastingTime(length) => spell.casting_time = Some(*length),
            SpellItem::Range(range) => spell.range = Some(range.clone()),
            SpellItem::Duration(duration) => spell.duration = Some(duration.clone()),
            SpellItem::Concentration => spell.needs_concentration = true,
            SpellItem::Stat(stat) => add_to(&mut spell.feature, stat),
            SpellItem::Casting(kind, clauses) => {
                (spell.feature.kind, spell.feature.clauses) = (*kind, clauses.clone())
            }
        }
    }
    spell
}

impl Figures {
    /// Gives these figures with some written over. The order of the properties does not matter.
    pub fn with<'a>(&self, properties: impl Iterator<Item = &'a Property>) -> Self {
        let (mut figures, mut xp) = (self.clone(), None);
        for property in properties {
            match property {
                Property::Cr(cr) if self.cr != Some(*cr) => {
                    (figures.cr, figures.xp, figures.lair_xp) = (Some(*cr), Some(cr.xp()), None);
                }
                Property::Xp(amount) => xp = Some(*amount),
                Property::Ac(ac) => figures.ac = Some(*ac),
                Property::Hp(points) => figures.hp = Some(points.clone()),
                Property::Score(ability, score) => figures.scores[*ability as usize] = Some(*score),
                Property::Init(init) => figures.init = Some(*init),
                Property::FixedInit(score) => figures.fixed_init = Some(*score),
                _ => {}
            }
        }
        Self { xp: xp.or(figures.xp), ..figures }
    }
}
