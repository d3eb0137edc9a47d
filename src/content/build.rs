//! What only a character has: the options that they chose, their armor, and where they stand.

use strum::{Display, EnumString};

use super::{Number, Term, Values};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    pub options: Vec<(OptionKind, String)>,
    pub armor: Vec<Armor>,
    pub line: Option<BattleLine>,
    /// The sides of each, from the largest down.
    pub hit_dice: Vec<i32>,
}

/// What a row calls them, as in `used hit dice 2`.
pub const HIT_DICE: &str = "hit dice";

/// Something that a character chooses or carries. Each is written as a class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum OptionKind {
    Subclass,
    #[strum(to_string = "species", serialize = "race")]
    Species,
    #[strum(to_string = "feat", serialize = "feats")]
    Feat,
    #[strum(to_string = "item", serialize = "items")]
    Item,
}

/// One way to work out an AC, or a shield that adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Armor {
    pub ac: Number,
    /// Dexterity adds no more than this.
    pub most_dexterity: Option<i32>,
    pub is_shield: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum BattleLine {
    Front,
    Back,
}

impl Build {
    pub fn names(&self, wanted: OptionKind) -> impl Iterator<Item = &str> {
        self.options.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, name)| name.as_str())
    }

    /// The best of its armor, with the best of its shields.
    pub fn ac(&self, values: &Values) -> Option<i32> {
        let best = |is_shield: bool| {
            self.armor.iter().filter(|own| own.is_shield == is_shield).filter_map(|own| own.ac(values)).max()
        };
        Some(best(false)? + best(true).unwrap_or(0))
    }
}

impl OptionKind {
    /// Whether one line can name several.
    pub fn is_listed(self) -> bool {
        matches!(self, Self::Feat | Self::Item)
    }
}

impl Armor {
    /// What anyone has who wears nothing.
    pub fn none() -> Self {
        let mut ac = Number::from(10);
        ac.terms.add(Term::Dex, 1);
        Self { ac, most_dexterity: None, is_shield: false }
    }

    fn ac(mut self, values: &Values) -> Option<i32> {
        let mut values = *values;
        let dexterity = &mut values.modifiers[Term::Dex as usize];
        *dexterity = self.most_dexterity.map_or(*dexterity, |most| most.min(*dexterity));
        self.ac.fill_in(&values, None)?;
        Some(self.ac.fixed)
    }
}
