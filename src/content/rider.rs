//! What a hit or a failed save can do, beyond damage and effects.

use super::{Circumstance, Damage, Modified, Terms};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rider {
    pub kind: RiderKind,
    /// It befalls the feature's owner, and not the target.
    pub on_self: bool,
    pub circumstance: Option<Circumstance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RiderKind {
    /// The hit point maximum falls by the damage that was taken, or by the part of it that has this type.
    DrainByDamage(Option<DamageType>),
    /// A figure falls by this much, on top of what it has lost already.
    Drain(Modified, Dice),
    /// The owner regains the damage that was taken, or the part of it that has this type.
    Leech {
        damage_type: Option<DamageType>,
        is_halved: bool,
    },
    /// This is only for the owner. Damage to a target is a clause of its own.
    Damage(Damage),
    Heal(Dice, Terms),
    HealAll,
    Temp(Dice, Terms),
    /// The conditions or effects of these names end.
    Ends(Vec<String>),
    /// The owner's effect of this name ends on all who bear it, and they fall prone.
    Frees(String),
    Drops,
    Dies,
    /// The spells on it end. One of a higher level than this spell takes a check.
    Dispels,
    Stabilizes,
    /// Someone who is dead comes back with 1 hit point.
    Revives,
    /// The owner becomes two, each with half its hit points.
    Splits,
}

impl Rider {
    pub fn new(kind: RiderKind, on_self: bool) -> Self {
        let is_the_owners = matches!(kind, RiderKind::Damage(_) | RiderKind::Frees(_) | RiderKind::Splits);
        Self { kind, on_self: on_self || is_the_owners, circumstance: None }
    }

    pub fn harms_a_target(&self) -> bool {
        !self.on_self
            && matches!(
                self.kind,
                RiderKind::DrainByDamage(_) | RiderKind::Drain(..) | RiderKind::Drops | RiderKind::Dies
            )
    }
}

/// What a name after `ends` stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ended<'a> {
    Concentration,
    Curses,
    /// Of exhaustion, only one level ends.
    Condition(Condition),
    Effect(&'a str),
}

impl<'a> Ended<'a> {
    pub fn named(name: &'a str) -> Self {
        match name.to_lowercase().as_str() {
            "concentration" => Self::Concentration,
            "curses" => Self::Curses,
            _ => name.parse().map_or(Self::Effect(name), Self::Condition),
        }
    }
}
