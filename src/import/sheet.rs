//! A player's character sheet, whose figures its reader has worked out.

use crate::content::DefenceKind;
use crate::rules::{Edition, Level};

/// A number, or the words for why there is none.
pub type Figure = Result<i32, String>;

pub struct SourceSheet {
    pub name: String,
    /// Each has its levels. The first class comes first.
    pub classes: Vec<(String, Level)>,
    /// If the source says which.
    pub edition: Option<Edition>,
    pub figures: SheetFigures,
    pub lists: SheetLists,
}

/// Each includes all that items and effects give.
pub struct SheetFigures {
    pub ac: Figure,
    pub hp: Figure,
    pub init: Figure,
    /// From Strength to Charisma.
    pub scores: [Figure; 6],
    pub saves: [Figure; 6],
}

#[derive(Default)]
pub struct SheetLists {
    pub subclasses: Vec<String>,
    pub species: String,
    /// Each is a list as stat blocks print it.
    pub defences: Vec<(DefenceKind, String)>,
    pub feats: Vec<String>,
    pub items: Vec<SourceItem>,
    pub spells: Vec<(Casting, String)>,
    /// What has no place in a `character` block.
    pub notes: Vec<String>,
    /// What may change a figure, but could not be worked in.
    pub doubts: Vec<String>,
}

/// A weapon, armor, a shield or a magic item.
pub struct SourceItem {
    pub name: String,
    /// The ordinary weapon, armor or shield that it is, if the source says.
    pub base: String,
    pub bonus: i32,
    pub is_weapon: bool,
    pub is_equipped: bool,
    pub lacks_attunement: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Casting {
    /// A cantrip, or a spell that takes a slot.
    Prepared,
    AtWill,
    Daily(i32),
    Unprepared,
    /// An item or a feature casts it, on terms of its own.
    Granted,
}

/// The character's level. An error is a sentence for the DM.
pub fn level(name: &str, classes: &[(String, Level)]) -> Result<Level, String> {
    let sum: i64 = classes.iter().map(|(_, levels)| i64::from(levels.get())).sum();
    match Level::new(sum) {
        Some(level) => Ok(level),
        None if sum == 0 => {
            Err(format!("{name} has no class level. Give them a class, and export them again."))
        }
        None => Err(format!("{name} has {sum} class levels, and a character has at most 20.")),
    }
}

/// The levels in one class.
pub fn class_levels(name: &str, class: &str, levels: Option<i32>) -> Result<Level, String> {
    levels
        .and_then(|levels| Level::new(levels.into()))
        .ok_or_else(|| format!("{name} has no level from 1 to 20 in the class {class}."))
}
