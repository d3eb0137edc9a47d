//! What a creature notices, and what it is good at.

use strum::{Display, EnumString};

use super::Creature;
use crate::rules::Ability;

pub const SKILLS: [&str; 18] = [
    "acrobatics",
    "animal handling",
    "arcana",
    "athletics",
    "deception",
    "history",
    "insight",
    "intimidation",
    "investigation",
    "medicine",
    "nature",
    PERCEPTION,
    "performance",
    "persuasion",
    "religion",
    "sleight of hand",
    "stealth",
    "survival",
];

const PERCEPTION: &str = "perception";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Sense {
    Blindsight,
    Darkvision,
    Tremorsense,
    Truesight,
    Telepathy,
    /// It is a score and not a distance. Without it, the score follows from the skill or from Wisdom.
    #[strum(serialize = "passive perception")]
    PassivePerception,
}

impl Creature {
    pub fn passive_perception(&self, wisdom: Option<i32>) -> Option<i32> {
        let written = self.senses.iter().find(|&&(sense, _)| sense == Sense::PassivePerception);
        let skill = self.skills.iter().find(|&&(skill, _)| skill == PERCEPTION).map(|&(_, bonus)| bonus);
        written.map(|&(_, score)| score).or(skill.or(wisdom.map(Ability::modifier)).map(|bonus| 10 + bonus))
    }
}
