//! The numbers of a stat block that an entry may override.

use std::sync::Arc;

use strum::VariantArray;

use super::{Modified, Modifier, clamped};
use crate::dice::Dice;
use crate::rules::{Ability, Cr, Level, Xp};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figures {
    pub cr: Option<Cr>,
    pub xp: Option<Xp>,
    pub lair_xp: Option<Xp>,
    pub ac: Option<i32>,
    pub hp: Option<HitPoints>,
    pub scores: [Option<i32>; 6],
    pub init: Option<Init>,
    pub fixed_init: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HitPoints {
    pub max: i32,
    /// It is the 15 of `hp 15/21`.
    pub current: Option<i32>,
    pub dice: Option<Arc<Dice>>,
    /// It is the 4 of `hp 26 at level 4`.
    pub level: Option<Level>,
}

impl From<i32> for HitPoints {
    fn from(max: i32) -> Self {
        Self { max, current: None, dice: None, level: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Init {
    Modifier(i32),
    Proficient,
    Expert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Initiative {
    pub modifier: i32,
    pub basis: InitiativeBasis,
    /// A score that is never rolled.
    pub fixed: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitiativeBasis {
    Written,
    Dexterity,
    /// There is no Dexterity to go by.
    Assumed,
}

impl Figures {
    /// With a class's modifiers added to those figures that are known.
    pub fn modified<'a>(
        &self,
        modifiers: impl Iterator<Item = &'a Modifier> + Clone,
        level: Option<Level>,
    ) -> Self {
        let plus = |value: i32, figure| {
            let sum = modifiers
                .clone()
                .map(|modifier| modifier.bonus(figure))
                .fold(value.into(), i64::saturating_add);
            clamped(sum)
        };
        let mut figures = Self { ac: self.ac.map(|ac| plus(ac, Modified::Ac)), ..self.clone() };
        if plus(0, Modified::Hp) != 0
            && let Some(points) = &mut figures.hp
        {
            *points = HitPoints { max: plus(points.max, Modified::Hp).max(1), dice: None, ..*points };
        }
        for (score, &ability) in figures.scores.iter_mut().zip(Ability::VARIANTS) {
            *score = score.map(|score| plus(score, ability.into()));
        }
        if plus(0, Modified::Init) != 0 {
            figures.init = Some(Init::Modifier(plus(figures.initiative(level).modifier, Modified::Init)));
        }
        figures
    }

    /// These, with any that are missing taken from `usual`.
    pub fn or(&self, usual: &Self) -> Self {
        let scores = std::array::from_fn(|index| self.scores[index].or(usual.scores[index]));
        Self {
            ac: self.ac.or(usual.ac),
            hp: self.hp.clone().or_else(|| usual.hp.clone()),
            scores,
            ..self.clone()
        }
    }

    /// Those of `base`, with a character's own written over them.
    pub fn over(&self, base: &Self) -> Self {
        let Self { ac, hp, scores, .. } = self.or(base);
        let (init, fixed_init) = (self.init.or(base.init), self.fixed_init.or(base.fixed_init));
        Self { ac, hp, scores, init, fixed_init, ..base.clone() }
    }

    pub fn score(&self, ability: Ability) -> Option<i32> {
        self.scores[ability as usize]
    }

    pub fn max_hp(&self) -> Option<i32> {
        self.hp.as_ref().map(|points| points.max)
    }

    /// A character's proficiency comes from their level, and a creature's from its CR.
    pub fn initiative(&self, level: Option<Level>) -> Initiative {
        let proficiency =
            level.map(Level::proficiency_bonus).or(self.cr.map(Cr::proficiency_bonus)).unwrap_or(2);
        let from_dexterity = |bonus: i32| match self.score(Ability::Dexterity) {
            Some(score) => (Ability::modifier(score) + bonus, InitiativeBasis::Dexterity),
            None => (bonus, InitiativeBasis::Assumed),
        };
        let (modifier, basis) = match self.init {
            Some(Init::Modifier(modifier)) => (modifier, InitiativeBasis::Written),
            Some(Init::Proficient) => from_dexterity(proficiency),
            Some(Init::Expert) => from_dexterity(2 * proficiency),
            None => from_dexterity(0),
        };
        Initiative { modifier, basis, fixed: self.fixed_init }
    }
}

impl Initiative {
    pub fn passive(self) -> i32 {
        10 + self.modifier
    }
}
