//! What every format is read into. Figures are still text, as the source has them, and are empty if it has none.

use super::prose::Passage;
use super::sheet::SourceSheet;
use crate::content::{DefenceKind, FeatureKind};
use crate::rules::Edition;

/// An error is a sentence for the DM.
pub type Read<T> = Result<T, String>;

pub enum Record {
    Monster(Box<SourceMonster>),
    Encounter(SourceEncounter),
    Character(SourceCharacter),
    Sheet(Box<SourceSheet>),
    /// What belongs to none of those, and is kept as a comment.
    Aside(String),
}

#[derive(Clone, Default)]
pub struct SourceMonster {
    pub name: String,
    pub base: Option<Base>,
    pub cr: String,
    pub xp: String,
    pub lair_xp: String,
    /// Its size and type, and perhaps more: `Small fey (hag), neutral evil`.
    pub sort: String,
    pub ac: String,
    pub hp: String,
    pub hit_dice: String,
    pub speed: String,
    /// From Strength to Charisma.
    pub scores: [String; 6],
    pub saves: [String; 6],
    /// The whole modifier, with Dexterity in it.
    pub init: String,
    /// How many times the proficiency bonus is in that, if the source works it out.
    pub init_proficiency: Option<i32>,
    /// Each is a list as stat blocks print it.
    pub defences: Vec<(DefenceKind, String)>,
    /// These three are lists as stat blocks print them.
    pub skills: String,
    pub senses: String,
    pub languages: String,
    /// A number, or the paragraph above the legendary actions.
    pub legendary: String,
    pub passages: Vec<Passage>,
    /// The legendary actions that it gains in a second phase.
    pub mythic: Vec<Passage>,
    /// If the source says which rules it is for.
    pub edition: Option<Edition>,
    /// It is the only thing in a note, which has its name.
    pub is_named_by_its_file: bool,
    /// What has no place in a stat block.
    pub notes: Vec<String>,
    /// What may change a figure, but could not be worked in.
    pub doubts: Vec<String>,
}

/// The stat block that a monster changes.
#[derive(Clone, Debug, Default)]
pub struct Base {
    pub name: String,
    /// If the source says which.
    pub edition: Option<Edition>,
    /// The lists that the monster has in place of the base's.
    pub replaced: Vec<Part>,
    /// The names of single features that it lacks.
    pub removed: Vec<(FeatureKind, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Features(FeatureKind),
    Speeds,
    Saves,
    Resistances,
    Immunities,
    ConditionImmunities,
    Vulnerabilities,
}

impl SourceMonster {
    pub fn feature(&mut self, kind: FeatureKind, name: String, text: String) {
        // Tools with no field for the paragraph above the legendary actions list it as the first of them.
        let is_a_lead =
            name.is_empty() || name.starts_with("Legendary Action") || name.contains(" can take ");
        if kind == FeatureKind::Legendary && is_a_lead {
            self.legendary += format!(" {name} {text}").trim_end();
        } else if let Some(last) =
            self.passages.last_mut().filter(|last| last.kind == kind && offers(&last.text, &name))
        {
            last.text += &format!("\n{name}. {}", text.replace('\n', " "));
        } else {
            self.passages.push(Passage { kind, name, text });
        }
    }

    pub fn note(&mut self, label: &str, text: &str) {
        self.notes.extend((!text.is_empty()).then(|| format!("{label}: {text}")));
    }
}

/// `Frost Breath` belongs to the feature that `uses one of the following breath weapons`, and shares its recharge.
fn offers(text: &str, name: &str) -> bool {
    let last_word = name.rsplit(' ').next().unwrap_or(name).to_lowercase();
    let lead = text.lines().next().unwrap_or_default();
    let offer = lead.split_once("uses one of the following").map(|(_, what)| what);
    offer.or(lead.contains("as detailed below").then_some(lead)).is_some_and(|what| what.contains(&last_word))
}

impl From<SourceMonster> for Record {
    fn from(monster: SourceMonster) -> Self {
        Self::Monster(Box::new(monster))
    }
}

#[derive(Default)]
pub struct SourceEncounter {
    pub title: String,
    pub party: Vec<SourceCharacter>,
    pub entries: Vec<SourceEntry>,
    pub notes: Vec<String>,
    /// What may change a figure, but could not be worked in.
    pub doubts: Vec<String>,
}

#[derive(Default)]
pub struct SourceEntry {
    /// Empty if it is only known to be in its encounter.
    pub place: String,
    /// A number, a range or dice.
    pub count: String,
    pub name: String,
    pub nickname: String,
    /// Its stat block, if the source has more than a name.
    pub monster: Option<SourceMonster>,
    pub hp: String,
    pub current_hp: String,
    pub ac: String,
    pub init: String,
    pub xp: String,
    pub side: Side,
    /// Counted from 1. With 0, the source has no waves.
    pub wave: u8,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    #[default]
    Enemy,
    Ally,
    Neutral,
}

impl Side {
    pub fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "ally" | "allies" | "friend" | "friendly" => Some(Self::Ally),
            "neutral" => Some(Self::Neutral),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct SourceCharacter {
    /// For characters with no name.
    pub count: String,
    pub name: String,
    pub level: String,
    pub ac: String,
    pub hp: String,
    pub init: String,
    pub notes: Vec<String>,
}
