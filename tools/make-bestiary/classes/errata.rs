//! Where the transcriptions differ from the printed class tables.

use crate::errata::{Erratum, Pending};
use enc::rules::Edition;

/// These name a class and a level, and match that level's features joined by commas.
const SRD_5_1: &[Erratum] = &[
    // Parts of a feature, and subclass spells, which the tables do not list.
    ("Cleric 1", ", Domain Spells", ""),
    ("Cleric 2", ", Channel Divinity: Turn Undead", ""),
    ("Cleric 3", "Domain Spells", ""),
    ("Cleric 5", "Domain Spells, ", ""),
    ("Cleric 7", "Domain Spells", ""),
    ("Cleric 9", "Domain Spells", ""),
    ("Monk 2", ", Flurry of Blows, Patient Defense, Step of the Wind", ""),
    ("Paladin 3", ", Oath Spells, Channel Divinity", ""),
    ("Sorcerer 2", ", Flexible Casting: Creating Spell Slots", ""),
    ("Sorcerer 2", ", Flexible Casting: Converting Spell Slot", ""),
    // Another order.
    ("Bard 3", "Expertise, Bard College", "Bard College, Expertise"),
    ("Bard 10", "Expertise, Bardic Inspiration (d10)", "Bardic Inspiration (d10), Expertise"),
    ("Druid 1", "Spellcasting, Druidic", "Druidic, Spellcasting"),
    // Other words.
    ("Cleric 5", " or below", ""),
    ("Cleric 8", " or below", ""),
    ("Cleric 11", " or below", ""),
    ("Cleric 14", " or below", ""),
    ("Cleric 17", " or below", ""),
    ("Cleric 20", "Improvement", "improvement"),
    ("Druid 2", " (CR 1/4 or below, no flying or swim speed)", ""),
    ("Druid 4", "(CR 1/2 or below, no flying speed)", "improvement"),
    ("Druid 8", "(CR 1 or below)", "improvement"),
    ("Fighter 2", "1 use", "one use"),
    ("Fighter 9", "1 use", "one use"),
    ("Fighter 13", "2 uses", "two uses"),
    ("Fighter 17", "2 uses", "two uses"),
    ("Fighter 17", "3 uses", "three uses"),
    ("Monk 6", "Ki Empowered", "Ki-Empowered"),
    ("Monk 9", "Movement", "Movement improvement"),
    ("Ranger 1", " (1 type)", ""),
    ("Ranger 1", " (1 terrain type)", ""),
    ("Ranger 6", "(2 types),", "and"),
    ("Ranger 6", "(2 terrain types)", "improvements"),
    ("Ranger 10", "(3 terrain types)", "improvement"),
    ("Ranger 14", "(3 enemies)", "improvement"),
];

pub fn pending(edition: Edition) -> Pending {
    Pending::of(match edition {
        Edition::Of2014 => SRD_5_1,
        Edition::Of2024 => &[],
    })
}
