//! When a feature answers by itself, and how it can change a roll.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString, VariantNames};

use super::Circumstance;

/// `when saving if dex unless incapacitated`. What follows is the rest of its feature's clauses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub stage: Stage,
    /// One of each list must hold.
    pub only_if: Vec<Vec<Circumstance>>,
    /// None of these may hold.
    pub unless: Vec<Circumstance>,
}

/// A point in a fight, as the feature's owner sees it.
#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Stage {
    #[strum(serialize = "turn starts")]
    TurnStarts,
    /// It is about to roll an attack.
    Attacking,
    /// An attack is about to be rolled against it.
    Attacked,
    /// Its attack has hit, and the damage is rolled but not yet dealt.
    Hitting,
    /// An attack has hit it, and has done all that it does.
    Hit,
    /// It is about to roll a save.
    Saving,
    #[strum(serialize = "save fails")]
    SaveFails,
    #[strum(serialize = "dealing damage")]
    DealingDamage,
    /// It has taken damage.
    Damaged,
    /// Damage has left it at 0 hit points, and it has yet to fall.
    Dropping,
    /// A creature has fallen, or a character has died.
    Slain,
    #[strum(serialize = "turn ends")]
    TurnEnds,
}

/// What a trigger can do to the roll or the damage that set it off.
#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Response {
    Advantage,
    Disadvantage,
    /// A save for half damage lets it take none, and half if it fails.
    Evade,
    /// The failed save succeeds.
    Succeed,
    /// The damage counts as magical.
    Magical,
    /// It stays at 1 hit point, if it makes any save that the feature has.
    Survive,
}

impl Trigger {
    pub const fn at(stage: Stage) -> Self {
        Self { stage, only_if: Vec::new(), unless: Vec::new() }
    }

    pub fn circumstances(&self) -> impl Iterator<Item = &Circumstance> {
        self.only_if.iter().flatten().chain(&self.unless)
    }
}

impl Response {
    /// The stages at which there is something for it to change.
    pub fn stages(self) -> EnumSet<Stage> {
        match self {
            Self::Advantage | Self::Disadvantage => Stage::Attacking | Stage::Attacked | Stage::Saving,
            Self::Evade => Stage::Saving.into(),
            Self::Succeed => Stage::SaveFails.into(),
            Self::Magical => Stage::DealingDamage.into(),
            Self::Survive => Stage::Dropping.into(),
        }
    }
}

impl Stage {
    /// Whether a feature's damage, healing and effects can happen at it.
    pub fn takes_figures(self) -> bool {
        (Self::TurnStarts | Self::Hitting | Self::Hit | Self::Damaged | Self::Slain | Self::TurnEnds)
            .contains(self)
    }
}
