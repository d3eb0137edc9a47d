//! The word after an `if`.

use std::fmt;

use enumset::EnumSet;
use strum::VariantArray;

use crate::rules::{Ability, Condition, DamageType};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Circumstance {
    /// The feature's owner is in this state.
    Own(State),
    /// Its target, or whoever set a trigger off, is in this state.
    Target(State),
    /// The save is made with this ability.
    Ability(Ability),
    /// Some of the damage is of this type.
    DamageType(DamageType),
    Advantage,
    AllyAdjacent,
    Critical,
    Hit,
    Magical,
    Melee,
    SneakAttack,

    // Only the DM can know the rest.
    BlessedWielder,
    Charging,
    Chosen,
    Deflected,
    Dies,
    Enlarged,
    FailedBadly,
    GoodWielder,
    InsteadOfDamage,
    MindBlank,
    NotMaster,
    Ongoing,
    Ranged,
    SecondFailure,
    Shillelagh,
    SmallForm,
    Spell,
    SpellSlot,
    Stoneskin,
    Swallowed,
    TargetHighHp,
    TargetLowHp,
    TargetSurprised,
    Thrown,
    Touched,
    TwoHanded,
    Underwater,
    /// A word of the DM's own, in lower case.
    Other(String),
}

/// What a combatant's row shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Condition(Condition),
    Bloodied,
    Dropped,
    Hurt,
}

const OF_THE_TARGET: &str = "target-";

const STATES: [(&str, State); 3] =
    [("bloodied", State::Bloodied), ("dropped", State::Dropped), ("hurt", State::Hurt)];

static WORDS: &[(&str, Circumstance)] = &[
    ("advantage", Circumstance::Advantage),
    ("ally-adjacent", Circumstance::AllyAdjacent),
    ("blessed-wielder", Circumstance::BlessedWielder),
    ("charging", Circumstance::Charging),
    ("chosen", Circumstance::Chosen),
    ("critical", Circumstance::Critical),
    ("deflected", Circumstance::Deflected),
    ("dies", Circumstance::Dies),
    ("enlarged", Circumstance::Enlarged),
    ("failed-badly", Circumstance::FailedBadly),
    ("good-wielder", Circumstance::GoodWielder),
    ("hit", Circumstance::Hit),
    ("instead-of-damage", Circumstance::InsteadOfDamage),
    ("magical", Circumstance::Magical),
    ("melee", Circumstance::Melee),
    ("mind-blank", Circumstance::MindBlank),
    ("not-master", Circumstance::NotMaster),
    ("ongoing", Circumstance::Ongoing),
    ("ranged", Circumstance::Ranged),
    ("second-failure", Circumstance::SecondFailure),
    ("shillelagh", Circumstance::Shillelagh),
    ("small-form", Circumstance::SmallForm),
    ("sneak-attack", Circumstance::SneakAttack),
    ("spell", Circumstance::Spell),
    ("spell-slot", Circumstance::SpellSlot),
    ("stoneskin", Circumstance::Stoneskin),
    ("swallowed", Circumstance::Swallowed),
    ("target-high-hp", Circumstance::TargetHighHp),
    ("target-low-hp", Circumstance::TargetLowHp),
    ("target-surprised", Circumstance::TargetSurprised),
    ("thrown", Circumstance::Thrown),
    ("touched", Circumstance::Touched),
    ("two-handed", Circumstance::TwoHanded),
    ("underwater", Circumstance::Underwater),
];

impl Circumstance {
    pub fn named(word: &str) -> Self {
        let word = word.to_lowercase();
        let known = WORDS.iter().find(|(own, _)| *own == word).map(|(_, known)| known.clone());
        known
            .or_else(|| State::named(&word).map(Self::Own))
            .or_else(|| State::named(word.strip_prefix(OF_THE_TARGET)?).map(Self::Target))
            .or_else(|| word.parse().ok().filter(|own: &Ability| own.to_string() == word).map(Self::Ability))
            .or_else(|| word.parse().ok().map(Self::DamageType))
            .unwrap_or(Self::Other(word))
    }

    /// Every one that is not the DM's own.
    pub fn all() -> impl Iterator<Item = Self> {
        let states = EnumSet::all().into_iter().map(State::Condition).chain(STATES.map(|(_, state)| state));
        (WORDS.iter().map(|(_, known)| known.clone()))
            .chain(states.flat_map(|state| [Self::Own(state), Self::Target(state)]))
            .chain(Ability::VARIANTS.iter().copied().map(Self::Ability))
            .chain(EnumSet::all().into_iter().map(Self::DamageType))
    }

    /// Whether a fight can tell that it holds, given who stands near whom.
    pub fn is_seen_in_a_fight(&self) -> bool {
        matches!(
            self,
            Self::Own(_)
                | Self::Target(_)
                | Self::Ability(_)
                | Self::DamageType(_)
                | Self::Advantage
                | Self::AllyAdjacent
                | Self::Critical
                | Self::Hit
                | Self::Magical
                | Self::Melee
                | Self::SneakAttack
        )
    }
}

impl State {
    fn named(word: &str) -> Option<Self> {
        let other = STATES.iter().find(|(own, _)| *own == word).map(|&(_, state)| state);
        other.or_else(|| word.parse().ok().map(Self::Condition))
    }
}

impl fmt::Display for Circumstance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(state) => write!(out, "{state}"),
            Self::Target(state) => write!(out, "{OF_THE_TARGET}{state}"),
            Self::Ability(ability) => write!(out, "{ability}"),
            Self::DamageType(damage_type) => write!(out, "{damage_type}"),
            Self::Other(word) => out.write_str(word),
            _ => out.write_str(WORDS.iter().find(|(_, known)| known == self).map_or("", |(word, _)| word)),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(condition) => write!(out, "{condition}"),
            _ => out.write_str(STATES.iter().find(|(_, state)| state == self).map_or("", |(word, _)| word)),
        }
    }
}
