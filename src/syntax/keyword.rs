//! The words that start a statement.

use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::content::OptionKind;
use crate::rules::{Reading, Rest, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Keyword {
    Edition,
    Tiers,
    Advancement,
    Party,
    Encounter,
    Creature,
    Class,
    Spell,
    Character,
    Subclass,
    Species,
    Feat,
    Item,
    Odds,
    Day,
    #[strum(serialize = "short rest")]
    ShortRest,
    #[strum(serialize = "long rest")]
    LongRest,
    Table,
    #[strum(to_string = "monsters", serialize = "enemies")]
    Monsters,
    Allies,
    #[strum(to_string = "neutral", serialize = "neutrals")]
    Neutral,
    Wave,
    Phase,
    Initiative,
    Target,
    Played,
    Absent,
    Surprised,
    #[strum(serialize = "carry over")]
    CarryOver,
    Trap,
    Event,
    Award,
    #[strum(to_string = "note", serialize = "notes")]
    Note,
    #[strum(to_string = "treasure", serialize = "treasures")]
    Treasure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    #[default]
    Enemy,
    Ally,
    Neutral,
}

impl Keyword {
    pub fn example(self) -> &'static str {
        match self {
            Self::Edition => "edition 2014",
            Self::Tiers => "tiers threshold",
            Self::Advancement => "advancement xp",
            Self::Party => "party 4x level 3",
            Self::Encounter => "encounter Ambush at the ford",
            Self::Creature => "creature Mire Hag",
            Self::Class => "class Warden",
            Self::Spell => "spell Bog Bolt",
            Self::Character => "character Aria",
            Self::Subclass => "subclass Rune Carver",
            Self::Species => "species Marshfolk",
            Self::Feat => "feat Tough",
            Self::Item => "item Bog Amulet",
            Self::Odds => "odds Volley",
            Self::Day => "day Into the marsh",
            Self::ShortRest => "short rest\n  Aria: +11, 2 hit dice",
            Self::LongRest => "long rest",
            Self::Table => "table Wandering dead: d6\n  1-3: 2d4 Skeleton\n  4-6: nothing",
            Self::Phase => "phase 2",
            Self::Surprised => "surprised party",
            Self::CarryOver => "carry over",
            Self::Monsters => "monsters",
            Self::Allies => "allies",
            Self::Neutral => "neutral",
            Self::Wave => "wave 2: round 3",
            Self::Initiative => "initiative round 1",
            Self::Target => "target moderate",
            Self::Played => "played 2026-03-14",
            Self::Absent => "absent Brom, Cade",
            Self::Trap => "trap: Spiked pit, xp 200",
            Self::Event => "event: Lair action, init fixed 20",
            Self::Award => "award 2026-03-14: 150 xp",
            Self::Note => "note: They flee at half strength",
            Self::Treasure => "treasure: 120 gp",
        }
    }

    /// The words that can follow it, if it takes one from a list.
    pub fn arguments(self) -> Vec<String> {
        match self {
            Self::Tiers => Reading::VARIANTS.iter().map(Reading::to_string).collect(),
            Self::Advancement => vec!["xp".to_owned(), "milestone".to_owned()],
            Self::Target => Tier::VARIANTS.iter().map(|tier| tier.keyword()).collect(),
            _ => Vec::new(),
        }
    }

    /// Its line ends the block above it, if it stands at the margin.
    pub fn starts_block(self) -> bool {
        matches!(self, Self::Party | Self::Encounter | Self::Odds | Self::Day | Self::Table)
            || self.rest().is_some()
            || self.defines()
    }

    pub fn rest(self) -> Option<Rest> {
        match self {
            Self::ShortRest => Some(Rest::Short),
            Self::LongRest => Some(Rest::Long),
            _ => None,
        }
    }

    /// Its block gives a name a meaning.
    pub fn defines(self) -> bool {
        matches!(self, Self::Creature | Self::Class | Self::Spell | Self::Character)
            || self.option().is_some()
    }

    pub fn option(self) -> Option<OptionKind> {
        match self {
            Self::Subclass => Some(OptionKind::Subclass),
            Self::Species => Some(OptionKind::Species),
            Self::Feat => Some(OptionKind::Feat),
            Self::Item => Some(OptionKind::Item),
            _ => None,
        }
    }

    pub fn needs_encounter(self) -> bool {
        matches!(
            self,
            Self::Initiative | Self::Target | Self::Played | Self::Surprised | Self::Trap | Self::Event
        )
    }

    /// The keyword that a text starts with, whether or not the rest fits it.
    pub fn starting(text: &str) -> Option<Self> {
        let mut ends = text.match_indices([' ', ':']).map(|(end, _)| end).chain([text.len()]).take(2);
        ends.find_map(|end| text[..end].parse().ok())
    }

    pub fn feeds_ledger(self) -> bool {
        matches!(self, Self::Played | Self::Award)
    }

    pub fn needs_colon(self) -> bool {
        matches!(self, Self::Trap | Self::Event | Self::Note | Self::Treasure)
    }

    /// It is about the whole file, even when it stands in a block.
    pub fn belongs_to_file(self) -> bool {
        matches!(self, Self::Edition | Self::Tiers | Self::Advancement | Self::Award)
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::Monsters | Self::Wave | Self::Phase => Some(Side::Enemy),
            Self::Allies => Some(Side::Ally),
            Self::Neutral => Some(Side::Neutral),
            _ => None,
        }
    }
}

impl Side {
    pub fn keyword(self) -> Keyword {
        match self {
            Self::Enemy => Keyword::Monsters,
            Self::Ally => Keyword::Allies,
            Self::Neutral => Keyword::Neutral,
        }
    }
}
