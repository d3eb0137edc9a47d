//! A class: what each of its levels brings. A subclass, a species, a feat and an item have the same shape.

use super::{Creature, Modifier, Words};
use crate::rules::{Ability, Level, SlotTable};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class {
    pub hit_die: Option<i32>,
    pub saves: Vec<Ability>,
    pub words: Words,
    pub spellcasting: Option<Ability>,
    pub slots: Option<SlotTable>,
    /// The class that a subclass belongs to.
    pub parent: Option<String>,
    pub other_names: Vec<String>,
    /// They stand in order of level.
    pub benefits: Vec<(Level, Benefit)>,
    /// They stand in the order written. Each replaces what those before it say of the same thing, but spells add up.
    pub grants: Vec<Grant>,
}

/// One thing that a level's line names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Benefit {
    Title(String),
    Feature(String),
    Modifier(Modifier),
}

/// A part of a stat block, which a character has from some level on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grant {
    pub from: Level,
    /// It is a guess at a usual member of the class, and no rule.
    pub is_typical: bool,
    pub part: Creature,
}

impl Class {
    pub fn at(&self, wanted: Level) -> impl Iterator<Item = &Benefit> {
        self.benefits.iter().filter(move |(level, _)| *level == wanted).map(|(_, benefit)| benefit)
    }

    pub fn up_to(&self, highest: Level) -> impl Iterator<Item = &Benefit> {
        self.benefits.iter().take_while(move |(level, _)| *level <= highest).map(|(_, benefit)| benefit)
    }

    /// What its rules, or else its guesses, come to at a level.
    pub fn granted(&self, level: Level, typical: bool) -> Creature {
        let mut all = Creature::default();
        for grant in self.grants.iter().filter(|grant| grant.from <= level && grant.is_typical == typical) {
            all.figures = grant.part.figures.or(&all.figures);
            let earlier = std::mem::take(&mut all.spell_lists);
            all.overlay(&grant.part);
            all.spell_lists.splice(..0, earlier);
        }
        all
    }
}
