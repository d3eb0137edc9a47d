//! Every kind of diagnostic. Programs rely on these names, so one is never renamed or reused.

use strum::{Display, EnumString, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    AmbiguousCount,
    AmbiguousInit,
    ConflictingSettings,
    DuplicateName,
    InvalidCount,
    InvalidCr,
    InvalidEdition,
    InvalidLevel,
    InvalidValue,
    LikeLoop,
    Limit,
    Misplaced,
    MissingCr,
    MissingName,
    RepeatedProperty,
    UnknownCharacter,
    UnknownCombatant,
    UnknownCreature,
    UnknownProperty,

    AmbiguousParty,
    BrokenCreature,
    GroupXp,
    MissingLevel,
    MonstersInTitle,
    NoLair,
    NotACreature,
    NotSupported,
    OffTarget,
    SameName,
    StrayText,
    UnknownClass,

    NoParty,
    OtherEdition,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Self::AmbiguousParty
            | Self::BrokenCreature
            | Self::GroupXp
            | Self::MissingLevel
            | Self::MonstersInTitle
            | Self::NoLair
            | Self::NotACreature
            | Self::NotSupported
            | Self::OffTarget
            | Self::SameName
            | Self::StrayText
            | Self::UnknownClass => Severity::Warning,
            Self::NoParty | Self::OtherEdition => Severity::Info,
            _ => Severity::Error,
        }
    }
}
