//! The game's fixed lists of words.

use enumset::EnumSetType;
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

/// The twelve classes of the SRD, and the one that was published outside it.
pub const CLASSES: [&str; 13] = [
    "artificer",
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
];

pub const CREATURE_TYPES: [&str; 14] = [
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];

/// The place of an ordinary character's size among [`SIZES`].
pub const MEDIUM: usize = 2;

pub const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Ability {
    #[strum(to_string = "str", serialize = "strength")]
    Strength,
    #[strum(to_string = "dex", serialize = "dexterity")]
    Dexterity,
    #[strum(to_string = "con", serialize = "constitution")]
    Constitution,
    #[strum(to_string = "int", serialize = "intelligence")]
    Intelligence,
    #[strum(to_string = "wis", serialize = "wisdom")]
    Wisdom,
    #[strum(to_string = "cha", serialize = "charisma")]
    Charisma,
}

impl Ability {
    /// Gives the full name, such as `Strength`.
    pub fn name(self) -> &'static str {
        ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][self as usize]
    }

    pub fn modifier(score: i32) -> i32 {
        (score - 10).div_euclid(2)
    }
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Condition {
    Blinded,
    Charmed,
    Deafened,
    Exhaustion,
    Frightened,
    Grappled,
    Incapacitated,
    Invisible,
    Paralyzed,
    Petrified,
    Poisoned,
    Prone,
    Restrained,
    Stunned,
    Unconscious,
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum DamageType {
    Acid,
    Bludgeoning,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Piercing,
    Poison,
    Psychic,
    Radiant,
    Slashing,
    Thunder,
}

impl DamageType {
    /// Dice without the words that say what they deal: `8d6` for `8d6 fire damage` and for `8d6[fire]`.
    pub fn without_labels(dice: &str) -> String {
        let is_label = |word: &str| {
            word.eq_ignore_ascii_case("damage") || word.trim_end_matches(']').parse::<Self>().is_ok()
        };
        let mut kept = String::new();
        for piece in dice.split_inclusive([' ', '[', '+']) {
            let word = piece.trim_end_matches([' ', '[', '+']);
            if is_label(word) {
                kept.truncate(kept.trim_end_matches('[').len());
                kept += &piece[word.len()..];
            } else {
                kept += piece;
            }
        }
        kept
    }
}
