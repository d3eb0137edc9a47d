//! The data files that a DM can open, to read them or to copy from them.

use super::Collection;
use crate::content::OptionKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFile {
    Creatures(Collection),
    /// Each class's rules and guesses. This and the options are for both editions.
    Classes,
    Options(OptionKind),
}

impl DataFile {
    /// What a copy of it is called.
    pub fn name(self) -> String {
        match self {
            Self::Creatures(Collection::Srd(edition)) => format!("bestiary-{edition}.enc"),
            Self::Creatures(Collection::Published) => "bestiary-published.enc".to_owned(),
            _ => format!("built-in-{}.enc", self.keyword()),
        }
    }

    /// The word that starts each of its blocks.
    pub fn keyword(self) -> String {
        match self {
            Self::Creatures(_) => "creature".to_owned(),
            Self::Classes => "class".to_owned(),
            Self::Options(kind) => kind.to_string(),
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Creatures(collection) => collection.bestiary().source,
            Self::Classes => include_str!("data/class-features.enc"),
            Self::Options(OptionKind::Subclass) => include_str!("data/subclasses.enc"),
            Self::Options(OptionKind::Species) => include_str!("data/species.enc"),
            Self::Options(OptionKind::Feat) => include_str!("data/feats.enc"),
            Self::Options(OptionKind::Item) => include_str!("data/items.enc"),
        }
    }
}
