//! The figures that a feature can have.

use super::area::Shape;
use super::{Dice, Tag};

pub const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

#[rustfmt::skip]
pub const DAMAGE_TYPES: [&str; 13] = [
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
];

/// The choice that the Draconic Origin trait offers.
pub const DRACONIC_TYPES: [&str; 5] = ["acid", "cold", "fire", "lightning", "poison"];

#[rustfmt::skip]
pub const CONDITIONS: [&str; 15] = [
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
];

/// One figure. In a list, what stands before a `Save` happens on a hit, and what follows it on a failed save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    Attack(i32),
    Reach(u32),
    Range {
        normal: u32,
        long: Option<u32>,
    },
    Area(Shape, u32),
    Targets(u32),
    Save(Save),
    Half,
    Damage(Damage),
    Heal(Dice),
    /// The damage types that stop regeneration for a turn.
    Unless(Vec<&'static str>),
    /// It regenerates even at 0 hit points.
    FromZero,
    Condition(Condition),
    Effect(Effect),
    /// One of the creature's own actions, chosen from these.
    Use(Vec<String>),
    SpellDc(u32),
    SpellAttack(i32),
    /// The DC of an ability check.
    Dc(u32),
    Concentration,
    /// The lowest face of the d6 that recharges it.
    Recharge(u32),
    RechargeOnRest,
    Uses {
        count: u32,
        in_lair: Option<u32>,
    },
    LegendaryCost(u32),
    /// It costs one from the pool of this name.
    Slot(&'static str),
    /// It costs this much from a pool that the stat block names, or from `hp`.
    Cost(u32, String),
    Requires(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Save {
    pub ability: &'static str,
    pub dc: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub dice: Dice,
    /// The other kinds of die in `1d8 + 2d6 + 3`, which come first.
    pub more_dice: Vec<Dice>,
    /// A choice if there are several. Empty if the text names none.
    pub types: Vec<&'static str>,
    pub magical: bool,
    /// Whether it is dealt in place of the first damage, rather than added.
    pub replaces: bool,
    pub only_if: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub name: &'static str,
    pub ending: Ending,
    pub only_if: Option<Tag>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub name: String,
    pub on_self: bool,
    pub modifier: Modifier,
    pub ending: Ending,
    pub only_if: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Ac(i32),
    Speed(i32),
    Condition(&'static str),
}

/// The ways in which a condition or effect can end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub duration: Option<Duration>,
    /// Repeated at the end of each of the bearer's turns.
    pub save: Option<Save>,
    pub escape: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duration {
    pub count: u32,
    /// `round`, `minute`, `hour` or `day`.
    pub unit: &'static str,
}

impl Duration {
    pub const ROUND: Self = Self { count: 1, unit: "round" };
}
