//! When a feature answers by itself, and how it can change a roll.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString, VariantNames};

use super::Circumstance;

/// `when saving if dex and not incapacitated`. What follows is the rest of its feature's clauses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trigger {
    pub stages: EnumSet<Stage>,
    pub circumstance: Option<Circumstance>,
}

/// A point in a fight, as the feature's owner sees it.
#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Stage {
    #[strum(serialize = "turn starts")]
    TurnStarts,
    #[strum(serialize = "enemy turn starts")]
    EnemyTurnStarts,
    /// An enemy has paid for a spell, which has yet to take effect.
    #[strum(serialize = "enemy casts")]
    EnemyCasts,
    /// It is about to roll an attack.
    Attacking,
    /// An attack is about to be rolled against it.
    Attacked,
    /// The roll would hit it, unless its AC rose.
    #[strum(serialize = "about to be hit")]
    AboutToBeHit,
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
    /// Damage is coming its way, even of a type that it is immune to.
    #[strum(serialize = "taking damage")]
    TakingDamage,
    /// It has taken damage.
    Damaged,
    /// Damage has left it at 0 hit points, and it has yet to fall.
    Dropping,
    /// A creature has fallen, or a character has died.
    Slain,
    #[strum(serialize = "turn ends")]
    TurnEnds,
    #[strum(serialize = "enemy turn ends")]
    EnemyTurnEnds,
}

/// What a trigger can do to the roll, the damage or the spell that set it off.
#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Response {
    Advantage,
    Disadvantage,
    /// A hit is a critical hit.
    Critical,
    /// The attack misses, whatever is rolled.
    Miss,
    /// A save for half damage lets it take none, and half if it fails.
    Evade,
    /// The failed save succeeds.
    Succeed,
    /// The failed save is rolled again.
    Reroll,
    /// The damage counts as magical.
    Magical,
    Halve,
    /// Damage of the types that the trigger names heals it instead.
    Absorb,
    /// It stays at 1 hit point, if it makes any save that the feature has.
    Survive,
    /// The spell fails, if its caster fails the feature's save. With no save, the two spells' levels decide.
    Counter,
}

impl Trigger {
    pub const fn at(stages: EnumSet<Stage>) -> Self {
        Self { stages, circumstance: None }
    }
}

impl Response {
    /// The stages at which there is something for it to change.
    pub fn stages(self) -> EnumSet<Stage> {
        match self {
            Self::Advantage | Self::Disadvantage => Stage::Attacking | Stage::Attacked | Stage::Saving,
            Self::Critical => Stage::Attacking.into(),
            Self::Miss => Stage::Attacked.into(),
            Self::Evade => Stage::Saving.into(),
            Self::Succeed | Self::Reroll => Stage::SaveFails.into(),
            Self::Magical => Stage::DealingDamage.into(),
            Self::Halve | Self::Absorb => Stage::TakingDamage.into(),
            Self::Survive => Stage::Dropping.into(),
            Self::Counter => Stage::EnemyCasts.into(),
        }
    }
}

impl Stage {
    /// Whether a feature's damage, healing and effects can happen at it.
    pub fn takes_figures(self) -> bool {
        let of_a_roll = Self::Attacking | Self::Attacked | Self::Saving | Self::SaveFails;
        !(of_a_roll | Self::DealingDamage | Self::Dropping | Self::EnemyCasts).contains(self)
    }
}
