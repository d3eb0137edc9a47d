//! One of the figures that a feature is made of.

use strum::{Display, EnumString};

use super::{Circumstance, Effect, Length, Number, Response, SavingThrow, Terms, Trigger, Values};
use crate::dice::{Dice, Plain};
use crate::rules::{Condition, DamageType, Level};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    When(Trigger),
    Response(Response),
    Attack(Number),
    Reach(i32),
    Range {
        normal: i32,
        long: Option<i32>,
    },
    /// The size is in feet.
    Area(Shape, i32),
    Targets(i32),
    /// What follows it happens when the save fails.
    Save(SavingThrow),
    Half,
    Damage(Damage),
    Heal(Dice, Terms),
    Effect {
        on_self: bool,
        effect: Box<Effect>,
    },
    /// It enlarges the nearest damage, healing or number of targets before it.
    Grows(Growth),
    /// The feature is made of one of these other actions.
    Use(Vec<String>),
    Concentration,
    Cast(Length),
    Requires(Requirement),
    Uses(Number),
    LairUses(i32),
    OnceATurn,
    /// It comes back on this roll of a d6, or more.
    Recharge(i32),
    RechargeOnRest,
    Cost {
        amount: i32,
        pool: String,
    },
    /// Damage of these types stops a trigger the next time that it would fire.
    Unless(Vec<DamageType>),
    /// A trigger fires even at 0 hit points.
    FromZero,
    /// The DC of an ability check.
    Dc(i32),
    SpellDc(Number),
    SpellAttack(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Shape {
    Cone,
    Line,
    Cube,
    Sphere,
    Cylinder,
    Emanation,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    pub dice: Dice,
    pub terms: Terms,
    /// Several are a choice, and none is untyped damage.
    pub types: Vec<DamageType>,
    pub magical: bool,
    /// It is written with `or`, and replaces the feature's first damage.
    pub instead: bool,
    pub circumstance: Option<Circumstance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    pub by: Plain,
    /// It grows at each of these levels. With none, it grows as a spell does: by its slot, or as a cantrip.
    pub levels: Vec<Level>,
}

/// What a feature's user must have or be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Requirement {
    Condition(Condition),
    Bloodied,
    /// An effect or a trait of this name.
    Named(String),
}

impl Clause {
    pub fn circumstance(&self) -> Option<&Circumstance> {
        match self {
            Self::Damage(damage) => damage.circumstance.as_ref(),
            Self::Effect { effect, .. } => effect.circumstance.as_ref(),
            _ => None,
        }
    }

    /// Whether it has a figure that only a character or a caster can fill in.
    pub fn needs_a_user(&self) -> bool {
        let mut filled = self.clone();
        matches!(self, Self::Grows(_)) || filled.fill_in(&Values::default()).is_none() || filled != *self
    }

    /// Fills in whatever depends on its user. It fails if one of those figures is not known.
    pub(super) fn fill_in(&mut self, values: &Values) -> Option<()> {
        match self {
            Self::Attack(bonus) => bonus.fill_in(values, values.spell_attack),
            Self::Save(SavingThrow { dc, .. }) | Self::SpellDc(dc) => dc.fill_in(values, values.spell_dc),
            Self::Uses(uses) => uses.fill_in(values, None),
            Self::Damage(Damage { dice, terms, .. }) | Self::Heal(dice, terms) => terms.add_to(dice, values),
            Self::Effect { effect, .. } => {
                let mut dcs =
                    effect.save_ends.iter_mut().map(|save| &mut save.dc).chain(&mut effect.escape_dc);
                dcs.try_for_each(|dc| dc.fill_in(values, values.spell_dc))
            }
            _ => Some(()),
        }
    }
}

impl Damage {
    pub fn new(dice: Dice, types: Vec<DamageType>) -> Self {
        Self { dice, terms: Terms::default(), types, magical: false, instead: false, circumstance: None }
    }
}

impl Requirement {
    pub fn named(name: &str) -> Self {
        match name.parse() {
            Ok(condition) => Self::Condition(condition),
            Err(_) if name.eq_ignore_ascii_case("bloodied") => Self::Bloodied,
            Err(_) => Self::Named(name.to_owned()),
        }
    }
}
