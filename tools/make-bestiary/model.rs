//! A stat block, before and after its sentences become figures, and a class.

pub use crate::prose::Edition;
use crate::prose::defences::Defence;
use crate::prose::{Clause, Dice, Kind, Passage, Pool, Routine};

/// Errors are only ever shown to the person who runs the program.
pub type Result<T> = std::result::Result<T, String>;

/// What a source reader gives.
pub struct Block {
    pub stats: Stats,
    pub passages: Vec<Passage>,
}

/// What the writer takes.
pub struct Creature {
    pub stats: Stats,
    pub pools: Vec<Pool>,
    pub multiattacks: Vec<Routine>,
    pub features: Vec<Feature>,
}

/// Everything above a stat block's traits.
pub struct Stats {
    pub name: String,
    pub cr: String,
    pub xp: u32,
    pub lair_xp: Option<u32>,
    pub creature_type: String,
    pub swarm: bool,
    pub size: String,
    pub ac: u32,
    pub hp: Dice,
    pub speeds: Speeds,
    /// In the order of [`crate::prose::ABILITIES`].
    pub abilities: Vec<Ability>,
    pub initiative: Option<i32>,
    pub defences: Vec<Defence>,
    pub legendary: Option<LegendaryUses>,
}

#[derive(Default)]
pub struct Speeds {
    pub walk: u32,
    pub fly: Option<u32>,
    pub hover: bool,
    pub swim: Option<u32>,
    pub climb: Option<u32>,
    pub burrow: Option<u32>,
}

impl Speeds {
    pub fn set(&mut self, mode: &str, feet: u32) -> Result<()> {
        match mode {
            "walk" => self.walk = feet,
            "fly" => self.fly = Some(feet),
            "swim" => self.swim = Some(feet),
            "climb" => self.climb = Some(feet),
            "burrow" => self.burrow = Some(feet),
            _ => return Err(format!("unknown speed `{mode}`")),
        }
        Ok(())
    }
}

pub struct Ability {
    pub score: i32,
    pub save: i32,
}

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

pub struct LegendaryUses {
    pub uses: u32,
    pub in_lair: Option<u32>,
}

pub struct Feature {
    pub kind: Kind,
    pub name: String,
    /// Clauses from the table of readings, which stand in for those of the text.
    pub given: Option<&'static str>,
    pub clauses: Vec<Clause>,
}

pub struct Class {
    pub name: String,
    /// The number of faces.
    pub hit_die: u32,
    /// In the order of [`crate::prose::ABILITIES`].
    pub saves: Vec<&'static str>,
    /// Only those that give a feature.
    pub levels: Vec<Level>,
}

pub struct Level {
    pub number: u32,
    pub features: Vec<String>,
}
