//! What follows an `if`.

use std::fmt;

use enumset::EnumSet;
use strum::VariantArray;

use crate::rules::{Ability, CREATURE_TYPES, Condition, DamageType, MEDIUM, SIZES};
use crate::text::joined;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Circumstance {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),

    /// The feature's owner is in this state.
    Own(State),
    /// Its target, or whoever set a trigger off, is in this state.
    Target(State),
    /// The save is made with this ability.
    Ability(Ability),
    /// The save is against something that gives this condition.
    Against(Condition),
    /// Some of the damage is of this type.
    DamageType(DamageType),
    Damage(Bound),
    /// The attack is the action of this name.
    Using(String),
    Advantage,
    AllyAdjacent,
    /// The attack is made from within 5 feet.
    Close,
    Critical,
    /// The save fails by 5 or more.
    FailedBadly,
    FirstRound,
    Hit,
    Magical,
    Melee,
    SneakAttack,
    Spell,
    /// This action is what has dropped its target to 0 hit points.
    TargetFelled,
    /// It would not have, without its damage of this type.
    FelledBy(DamageType),

    // Only the DM can know the rest.
    BlessedWielder,
    Charging,
    Chosen,
    Darkness,
    Deflected,
    Dies,
    Enlarged,
    GoodWielder,
    InsteadOfDamage,
    MindBlank,
    NotMaster,
    Ongoing,
    Ranged,
    RunningWater,
    SecondFailure,
    Shillelagh,
    SmallForm,
    SpellSlot,
    Stoneskin,
    Sunlight,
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

/// What a combatant's row or stat block shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Condition(Condition),
    Bloodied,
    Dropped,
    Hurt,
    /// The feature's owner is grappling it.
    Held,
    /// It is grappling the feature's owner.
    Holding,
    /// It has not had a turn in this fight.
    YetToAct,
    HitPoints(Bound),
    /// It bears the effect of this name.
    Bearing(String),
    /// It is no larger than the size at this place in [`SIZES`].
    NoLargerThan(usize),
    Type(&'static str),
}

/// `30-or-more`, `100-or-less`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    AtLeast(i32),
    AtMost(i32),
}

const OF_THE_TARGET: &str = "target-";

static STATES: [(&str, State); 3] =
    [("bloodied", State::Bloodied), ("dropped", State::Dropped), ("hurt", State::Hurt)];

static STATES_OF_A_TARGET: [(&str, State); 3] =
    [("held", State::Held), ("holding", State::Holding), ("yet-to-act", State::YetToAct)];

static WORDS: &[(&str, Circumstance)] = &[
    ("advantage", Circumstance::Advantage),
    ("ally-adjacent", Circumstance::AllyAdjacent),
    ("blessed-wielder", Circumstance::BlessedWielder),
    ("charging", Circumstance::Charging),
    ("chosen", Circumstance::Chosen),
    ("close", Circumstance::Close),
    ("critical", Circumstance::Critical),
    ("darkness", Circumstance::Darkness),
    ("deflected", Circumstance::Deflected),
    ("dies", Circumstance::Dies),
    ("enlarged", Circumstance::Enlarged),
    ("failed-badly", Circumstance::FailedBadly),
    ("first-round", Circumstance::FirstRound),
    ("good-wielder", Circumstance::GoodWielder),
    ("hit", Circumstance::Hit),
    ("instead-of-damage", Circumstance::InsteadOfDamage),
    ("magical", Circumstance::Magical),
    ("melee", Circumstance::Melee),
    ("mind-blank", Circumstance::MindBlank),
    ("not-master", Circumstance::NotMaster),
    ("ongoing", Circumstance::Ongoing),
    ("ranged", Circumstance::Ranged),
    ("running-water", Circumstance::RunningWater),
    ("second-failure", Circumstance::SecondFailure),
    ("shillelagh", Circumstance::Shillelagh),
    ("small-form", Circumstance::SmallForm),
    ("sneak-attack", Circumstance::SneakAttack),
    ("spell", Circumstance::Spell),
    ("spell-slot", Circumstance::SpellSlot),
    ("stoneskin", Circumstance::Stoneskin),
    ("sunlight", Circumstance::Sunlight),
    ("swallowed", Circumstance::Swallowed),
    ("target-felled", Circumstance::TargetFelled),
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
            .or_else(|| State::of_a_target(word.strip_prefix(OF_THE_TARGET)?).map(Self::Target))
            .or_else(|| word.parse().ok().filter(|own: &Ability| own.to_string() == word).map(Self::Ability))
            .or_else(|| word.parse().ok().map(Self::DamageType))
            .or_else(|| word.strip_prefix("against-")?.parse().ok().map(Self::Against))
            .or_else(|| word.strip_prefix("target-felled-by-")?.parse().ok().map(Self::FelledBy))
            .or_else(|| Bound::named(word.strip_prefix("damage-")?).map(Self::Damage))
            .or_else(|| Some(Self::Using(word.strip_prefix("using-")?.replace('-', " "))))
            .unwrap_or(Self::Other(word))
    }

    /// All of several, or the one alone. With none, there is no circumstance.
    pub fn all_of(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut all = Vec::new();
        for part in parts {
            if let Self::All(inner) = part { all.extend(inner) } else { all.push(part) }
        }
        if all.len() > 1 { Some(Self::All(all)) } else { all.pop() }
    }

    /// Any of several, or the one alone.
    pub fn any_of(mut parts: Vec<Self>) -> Option<Self> {
        if parts.len() > 1 { Some(Self::Any(parts)) } else { parts.pop() }
    }

    /// Every word that has no number or name in it, and is not the DM's own.
    pub fn all() -> impl Iterator<Item = Self> {
        let conditions = EnumSet::<Condition>::all().into_iter();
        let states =
            conditions.clone().map(State::Condition).chain(STATES.iter().map(|(_, own)| own.clone()));
        let of_a_target = (STATES_OF_A_TARGET.iter().map(|(_, state)| state.clone()))
            .chain((0..SIZES.len() - 1).map(State::NoLargerThan))
            .chain(CREATURE_TYPES.map(State::Type));
        (WORDS.iter().map(|(_, known)| known.clone()))
            .chain(states.flat_map(|state| [Self::Own(state.clone()), Self::Target(state)]))
            .chain(of_a_target.map(Self::Target))
            .chain(Ability::VARIANTS.iter().copied().map(Self::Ability))
            .chain(conditions.map(Self::Against))
            .chain(EnumSet::all().into_iter().map(Self::DamageType))
    }

    /// The single words that it is made of.
    pub fn words(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::words).collect(),
            Self::Not(inner) => inner.words(),
            word => vec![word],
        }
    }

    /// Whether a fight can tell that a word holds, given who stands near whom.
    pub fn is_seen_in_a_fight(&self) -> bool {
        matches!(
            self,
            Self::Own(_)
                | Self::Target(_)
                | Self::Ability(_)
                | Self::Against(_)
                | Self::DamageType(_)
                | Self::Damage(_)
                | Self::Using(_)
                | Self::Advantage
                | Self::AllyAdjacent
                | Self::Close
                | Self::Critical
                | Self::FailedBadly
                | Self::FirstRound
                | Self::Hit
                | Self::Magical
                | Self::Melee
                | Self::SneakAttack
                | Self::Spell
                | Self::TargetFelled
                | Self::FelledBy(_)
        )
    }

    /// Such a word holds for a whole scene or not at all, so the DM is not asked about it turn after turn.
    pub fn is_about_the_surroundings(&self) -> bool {
        matches!(self, Self::Darkness | Self::RunningWater | Self::Sunlight | Self::Underwater)
    }

    /// Such a word stands for a later moment, which no fight ever comes to by itself.
    pub fn stands_for_a_moment(&self) -> bool {
        matches!(
            self,
            Self::Deflected
                | Self::Dies
                | Self::Ongoing
                | Self::SecondFailure
                | Self::Swallowed
                | Self::Touched
        )
    }

    /// Whether it is so for an ordinary character, as a limit on size is. An estimate takes it as given.
    pub fn is_usually_so(&self) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(Self::is_usually_so),
            Self::Any(parts) => parts.iter().any(Self::is_usually_so),
            Self::Not(inner) => matches!(**inner, Self::Target(State::Type(kind)) if kind != "humanoid"),
            Self::Target(State::NoLargerThan(size)) => *size >= MEDIUM,
            Self::Target(State::Type(kind)) => *kind == "humanoid",
            _ => false,
        }
    }
}

impl State {
    fn named(word: &str) -> Option<Self> {
        (STATES.iter().find(|(own, _)| *own == word).map(|(_, state)| state.clone()))
            .or_else(|| word.parse().ok().map(Self::Condition))
            .or_else(|| Bound::named(word.strip_prefix("hp-")?).map(Self::HitPoints))
            .or_else(|| Some(Self::Bearing(word.strip_prefix("bearing-")?.replace('-', " "))))
    }

    fn of_a_target(word: &str) -> Option<Self> {
        let size = word.strip_suffix("-or-smaller").unwrap_or(if word == SIZES[0] { word } else { "" });
        Self::named(word)
            .or_else(|| STATES_OF_A_TARGET.iter().find(|(own, _)| *own == word).map(|(_, own)| own.clone()))
            .or_else(|| SIZES.iter().position(|own| *own == size).map(Self::NoLargerThan))
            .or_else(|| CREATURE_TYPES.into_iter().find(|own| *own == word).map(Self::Type))
    }
}

impl Bound {
    fn named(word: &str) -> Option<Self> {
        match word.split_once("-or-")? {
            (number, "more") => number.parse().ok().map(Self::AtLeast),
            (number, "less") => number.parse().ok().map(Self::AtMost),
            _ => None,
        }
    }

    pub fn allows(self, number: i32) -> bool {
        match self {
            Self::AtLeast(least) => number >= least,
            Self::AtMost(most) => number <= most,
        }
    }
}

impl fmt::Display for Circumstance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All(parts) => out.write_str(&joined(parts, " and ")),
            Self::Any(parts) => out.write_str(&joined(parts, " or ")),
            Self::Not(inner) => write!(out, "not {inner}"),
            Self::Own(state) => write!(out, "{state}"),
            Self::Target(state) => write!(out, "{OF_THE_TARGET}{state}"),
            Self::Ability(ability) => write!(out, "{ability}"),
            Self::Against(condition) => write!(out, "against-{condition}"),
            Self::DamageType(damage_type) => write!(out, "{damage_type}"),
            Self::FelledBy(damage_type) => write!(out, "target-felled-by-{damage_type}"),
            Self::Damage(bound) => write!(out, "damage-{bound}"),
            Self::Using(action) => write!(out, "using-{}", action.replace(' ', "-")),
            Self::Other(word) => out.write_str(word),
            _ => out.write_str(WORDS.iter().find(|(_, known)| known == self).map_or("", |(word, _)| word)),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(condition) => write!(out, "{condition}"),
            Self::HitPoints(bound) => write!(out, "hp-{bound}"),
            Self::Bearing(effect) => write!(out, "bearing-{}", effect.replace(' ', "-")),
            Self::NoLargerThan(0) => out.write_str(SIZES[0]),
            Self::NoLargerThan(size) => write!(out, "{}-or-smaller", SIZES[*size]),
            Self::Type(kind) => out.write_str(kind),
            _ => {
                let mut all = STATES.iter().chain(&STATES_OF_A_TARGET);
                out.write_str(all.find(|(_, state)| state == self).map_or("", |(word, _)| word))
            }
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(out, "{least}-or-more"),
            Self::AtMost(most) => write!(out, "{most}-or-less"),
        }
    }
}
