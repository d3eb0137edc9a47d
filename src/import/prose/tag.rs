//! The word after `if`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Advantage,
    AllyAdjacent,
    Bloodied,
    Charging,
    Deflected,
    Dies,
    Enlarged,
    FailedBadly,
    InsteadOfDamage,
    Ongoing,
    Ranged,
    SecondFailure,
    Shillelagh,
    SmallForm,
    SneakAttack,
    SpellSlot,
    Swallowed,
    /// The target has this condition.
    Target(&'static str),
    TargetBloodied,
    TargetDropped,
    TargetHighHp,
    TargetLowHp,
    TargetSurprised,
    Thrown,
    Touched,
    TwoHanded,
    Underwater,
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Target(condition) => return write!(f, "target-{condition}"),
            Self::Advantage => "advantage",
            Self::AllyAdjacent => "ally-adjacent",
            Self::Bloodied => "bloodied",
            Self::Charging => "charging",
            Self::Deflected => "deflected",
            Self::Dies => "dies",
            Self::Enlarged => "enlarged",
            Self::FailedBadly => "failed-badly",
            Self::InsteadOfDamage => "instead-of-damage",
            Self::Ongoing => "ongoing",
            Self::Ranged => "ranged",
            Self::SecondFailure => "second-failure",
            Self::Shillelagh => "shillelagh",
            Self::SmallForm => "small-form",
            Self::SneakAttack => "sneak-attack",
            Self::SpellSlot => "spell-slot",
            Self::Swallowed => "swallowed",
            Self::TargetBloodied => "target-bloodied",
            Self::TargetDropped => "target-dropped",
            Self::TargetHighHp => "target-high-hp",
            Self::TargetLowHp => "target-low-hp",
            Self::TargetSurprised => "target-surprised",
            Self::Thrown => "thrown",
            Self::Touched => "touched",
            Self::TwoHanded => "two-handed",
            Self::Underwater => "underwater",
        })
    }
}
