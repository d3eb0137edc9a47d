//! Which subclasses, species, feats and items a character has. What is written replaces its typical counterpart.

use std::sync::Arc;

use super::Resolver;
use super::parts::Part;
use crate::bestiary::ClassBlock;
use crate::content::{Creature, Improvement, OptionKind};
use crate::model::Definitions;
use crate::rules::Level;
use crate::text::key;

#[derive(Clone, Debug)]
pub struct Chosen {
    pub kind: OptionKind,
    pub name: String,
    pub is_typical: bool,
    /// Otherwise it is only a name.
    pub is_known: bool,
}

/// What an item is used as. A written one takes the place of the typical ones that are used as the same.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Weapon,
    Armor,
    Shield,
    Other,
}

impl Resolver<'_> {
    /// Adds a part for each one that we know, and names them all.
    pub(super) fn add_options(&self, parts: &mut Vec<Part>) -> Vec<Chosen> {
        let guessed = |kind| -> Vec<String> {
            let typical = parts.iter().filter(|part| part.is_typical && self.guesses_at_everything());
            typical.flat_map(|part| part.creature.build.names(kind)).map(str::to_owned).collect()
        };
        let (subclasses, feats) = (guessed(OptionKind::Subclass), guessed(OptionKind::Feat));
        let mut chosen: Vec<Chosen> = Vec::new();
        let mut add = |kind, name: &str, is_typical, part: Option<Part>| {
            let is_new = !chosen.iter().any(|own| own.kind == kind && key(&own.name) == key(name));
            if is_new {
                chosen.push(Chosen { kind, name: name.to_owned(), is_typical, is_known: part.is_some() });
                parts.extend(part);
            }
        };
        let written = |kind| self.own.build.names(kind).map(|name| (name, false));
        let mut with_a_subclass = Vec::new();
        for (name, is_typical) in
            written(OptionKind::Subclass).chain(subclasses.iter().map(|name| (&**name, true)))
        {
            match self.subclass(name).filter(|(class, _)| !with_a_subclass.contains(class)) {
                Some((class, part)) => {
                    with_a_subclass.push(class);
                    add(OptionKind::Subclass, name, is_typical, Some(part));
                }
                None if is_typical => {}
                None => add(OptionKind::Subclass, name, false, None),
            }
        }
        let feats = feats.iter().filter(|_| written(OptionKind::Feat).next().is_none());
        let feats = written(OptionKind::Feat).chain(feats.map(|name| (&**name, true)));
        let species = written(OptionKind::Species).map(|own| (OptionKind::Species, own));
        for (kind, (name, is_typical)) in species.chain(feats.map(|own| (OptionKind::Feat, own))) {
            let block = self.definitions.option(kind, name);
            add(kind, name, is_typical, block.map(|block| Part::of(&block, self.recipe.level, false)));
        }
        for (name, is_typical, part) in self.items() {
            add(OptionKind::Item, &name, is_typical, part);
        }
        chosen
    }

    /// Gives the place of its class too. One that names no class belongs to the first.
    fn subclass(&self, name: &str) -> Option<(usize, Part)> {
        let block = self.definitions.option(OptionKind::Subclass, name)?;
        let is_its_class = |(class, _): &(Arc<ClassBlock>, Level)| {
            block.parent.as_ref().is_none_or(|own| class.is_called(own))
        };
        let place = self.classes.iter().position(is_its_class)?;
        let (class, level) = &self.classes[place];
        let part = Part::of(&block, *level, false);
        Some((place, Part { spellcasting: part.spellcasting.or(class.spellcasting), ..part }))
    }

    /// A written list is all of their magic items. A weapon or armor on their line replaces only its counterpart.
    fn items(&self) -> Vec<(String, bool, Option<Part>)> {
        let item = |name: &str| item(name, self.recipe.level, self.definitions);
        let listed = || self.own.build.names(OptionKind::Item);
        let mut items: Vec<_> = listed().map(|name| (name.to_owned(), false, item(name))).collect();
        for name in &self.recipe.gear {
            items.push((name.clone(), false, item(name)));
        }
        let written = items.iter().filter_map(|(_, _, part)| part.as_ref()).map(|part| &part.creature);
        let taken: Vec<Use> =
            written.chain([&self.own]).map(use_of).filter(|&own| own != Use::Other).collect();
        let keeps_magic = self.guesses_at_everything() && listed().next().is_none();
        for name in self.usual.build.names(OptionKind::Item) {
            let name = if keeps_magic { name } else { without_bonus(name).1 };
            if let Some(part) = item(name)
                && !taken.contains(&use_of(&part.creature))
                && (keeps_magic || use_of(&part.creature) != Use::Other)
            {
                items.push((name.to_owned(), true, Some(part)));
            }
        }
        items
    }
}

/// Whether an item is armor or a shield.
pub(super) fn is_worn(name: &str, definitions: &Definitions) -> bool {
    item(name, Level::FIRST, definitions).is_some_and(|part| !part.creature.build.armor.is_empty())
}

pub(super) fn is_a_weapon((kind, name): &(OptionKind, String), definitions: &Definitions) -> bool {
    *kind == OptionKind::Item
        && item(name, Level::FIRST, definitions).is_some_and(|part| use_of(&part.creature) == Use::Weapon)
}

/// Any weapon, armor or shield can have a bonus. Another item is known with one only if it is defined with it.
fn item(name: &str, level: Level, definitions: &Definitions) -> Option<Part> {
    let find = |name: &str| Some(Part::of(&*definitions.option(OptionKind::Item, name)?, level, false));
    let (Some(bonus), plain) = without_bonus(name) else { return find(name) };
    find(&format!("{plain} +{bonus}")).or_else(|| {
        let mut part = find(plain).filter(|part| use_of(&part.creature) != Use::Other)?;
        part.creature.build.armor.iter_mut().for_each(|armor| armor.ac.fixed += bonus);
        let improvement = Improvement::of_a_magic_weapon(bonus);
        part.creature.features.iter_mut().for_each(|feature| improvement.apply(feature));
        Some(part)
    })
}

/// Reads `+1 Longsword` and `Longsword +1`.
fn without_bonus(name: &str) -> (Option<i32>, &str) {
    let Some((before, after)) = name.split_once('+') else { return (None, name) };
    let (bonus, plain) =
        if before.is_empty() { after.split_once(' ').unwrap_or_default() } else { (after, before) };
    bonus.parse::<u8>().map_or((None, name), |bonus| (Some(bonus.into()), plain.trim_end_matches([' ', ','])))
}

fn use_of(item: &Creature) -> Use {
    match item.build.armor.first() {
        _ if item.features.iter().any(|feature| feature.is_a_weapon()) => Use::Weapon,
        Some(armor) if armor.is_shield => Use::Shield,
        Some(_) => Use::Armor,
        None => Use::Other,
    }
}
