//! Figures that depend on whoever uses them, such as `+str+prof`.

use enumset::EnumSetType;
use strum::{Display, EnumCount, EnumString, VariantArray};

use crate::dice::{Dice, Plain};

/// A figure that a class or a spell leaves to its user.
#[derive(Debug, EnumSetType, Display, EnumCount, EnumString, VariantArray)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Term {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
    /// The modifier of the spellcasting ability.
    Mod,
    /// The higher of Strength and Dexterity.
    Finesse,
    Prof,
    Level,
    /// The level that a spell is cast at, for whatever improves it.
    Slot,
    /// The damage that set a trigger off, which only a fight knows.
    Damage,
}

/// How many times each term is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms([u8; Term::COUNT]);

/// A bonus, a DC or a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    pub fixed: i32,
    pub terms: Terms,
    /// No figure is written, so it is the caster's spell attack bonus or spell save DC.
    pub is_casters: bool,
}

/// What the terms stand for. One that is `None` is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values {
    /// From Strength to Charisma.
    pub modifiers: [i32; 6],
    pub spell_modifier: Option<i32>,
    pub spell_dc: Option<i32>,
    pub spell_attack: Option<i32>,
    pub proficiency: i32,
    pub level: i32,
}

/// A spell save DC is this much above the spell attack bonus.
pub const LEAST_DC: i32 = 8;

impl Values {
    pub fn casting_with(self, modifier: i32) -> Self {
        let attack = modifier + self.proficiency;
        Self {
            spell_modifier: Some(modifier),
            spell_attack: Some(attack),
            spell_dc: Some(LEAST_DC + attack),
            ..self
        }
    }
}

impl Terms {
    pub fn add(&mut self, term: Term, times: u8) {
        self.0[term as usize] = self.0[term as usize].saturating_add(times);
    }

    pub fn times(self, term: Term) -> i32 {
        self.0[term as usize].into()
    }

    pub fn iter(self) -> impl Iterator<Item = (Term, i32)> {
        Term::VARIANTS.iter().map(move |&term| (term, self.times(term))).filter(|&(_, times)| times > 0)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Gives their sum, and leaves only what a fight or a casting must fill in.
    fn take_sum(&mut self, values: &Values) -> Option<i32> {
        let mut sum = 0;
        for (term, times) in self.iter() {
            sum += times
                * match term {
                    Term::Damage | Term::Slot => continue,
                    Term::Finesse => values.modifiers[0].max(values.modifiers[1]),
                    Term::Mod => values.spell_modifier?,
                    Term::Prof => values.proficiency,
                    Term::Level => values.level,
                    ability => values.modifiers[ability as usize],
                };
            self.0[term as usize] = 0;
        }
        Some(sum)
    }

    /// Moves their sum into the dice. It fails if one of them is not known.
    pub(super) fn add_to(&mut self, dice: &mut Dice, values: &Values) -> Option<()> {
        let sum = self.take_sum(values)?;
        if sum != 0 {
            *dice = dice.plus(Plain::flat(sum))?;
        }
        Some(())
    }
}

impl Number {
    pub const CASTERS: Self = Self { fixed: 0, terms: Terms([0; Term::COUNT]), is_casters: true };

    pub fn is_fixed(self) -> bool {
        self.terms.is_empty() && !self.is_casters
    }

    /// `casters` is the figure that stands for one that is not written. It fails if something is not known.
    pub(super) fn fill_in(&mut self, values: &Values, casters: Option<i32>) -> Option<()> {
        if std::mem::take(&mut self.is_casters) {
            self.fixed = casters?;
        }
        self.fixed += self.terms.take_sum(values)?;
        Some(())
    }
}

impl From<i32> for Number {
    fn from(fixed: i32) -> Self {
        Self { fixed, ..Self::default() }
    }
}
