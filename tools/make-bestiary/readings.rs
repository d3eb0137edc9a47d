//! Features whose wording is too singular for [`crate::prose`], read in advance.
//!
//! Unlike the errata, these correct nothing. Usage notes still come from the feature's name.

use crate::model::Edition;

/// The creature, the feature, and its clauses as they are written out. A multiattack has one line a routine.
pub type Reading = (&'static str, &'static str, &'static str);

pub fn of(edition: Edition) -> &'static [Reading] {
    match edition {
        Edition::Srd51 => SRD_5_1,
        Edition::Srd521 => SRD_5_2_1,
    }
}

#[rustfmt::skip]
const SRD_5_1: &[Reading] = &[
    ("Aboleth", "Mucous Cloud", "save con 14, range 5"),
    ("Aboleth", "Psychic Drain", "3d6 psychic if target-charmed"),
    ("Air Elemental", "Whirlwind", "save str 13, 3d8+2 bludgeoning, half, prone, 1d6 bludgeoning if thrown"),
    ("Barbed Devil", "Barbed Hide", "1d10 piercing if touched"),
    ("Chain Devil", "Unnerving Mask", "save wis 14, range 30, frightened for 1 round"),
    ("Chimera", "Multiattack", "1 Bite or Fire Breath, 1 Horns, 1 Claws\n1 Bite, 1 Horns or Fire Breath, 1 Claws"),
    ("Clay Golem", "Haste", "self effect Haste (ac +2) for 1 round"),
    ("Dragon Turtle", "Multiattack", "1 Bite, 2 Claw\n1 Bite, 1 Tail"),
    ("Fire Elemental", "Fire Form", "1d10 fire if touched, 1d10 fire if ongoing"),
    ("Gelatinous Cube", "Ooze Cube", "dc 12, 3d6 acid if touched"),
    ("Glabrezu", "Multiattack", "2 Pincer, 2 Fist\n2 Pincer, 1 Innate Spellcasting"),
    // Its beak follows only a hit, which a multiattack cannot say.
    ("Grick", "Multiattack", "1 Tentacles"),
    ("Half-Red Dragon Veteran", "Multiattack", "2 Longsword, 1 Shortsword"),
    ("Homunculus", "Bite", "attack +4, reach 5, 1 piercing, save con 10, poisoned for 1 minute, unconscious for 5 minutes if failed-badly"),
    ("Hydra", "Multiattack", "5 Bite"),
    ("Ice Devil", "Wall of Ice", "save dex 17, range 60, 10d6 cold, half"),
    ("Kraken", "Multiattack", "3 Tentacle or Fling"),
    ("Kraken", "Fling", "range 60, prone if target-grappled, 1d6 bludgeoning if thrown, save dex 18, prone if thrown"),
    ("Kraken", "Lightning Storm", "save dex 23, range 120, targets 3, 4d10 lightning, half"),
    ("Lizardfolk", "Multiattack", "1 Bite, 1 Heavy Club or Javelin or Spiked Shield\n1 Heavy Club, 1 Javelin or Spiked Shield\n1 Javelin, 1 Spiked Shield"),
    ("Medusa", "Petrifying Gaze", "save con 14, emanation 30, restrained for 1 round, petrified if failed-badly, petrified if second-failure"),
    // It grapples and engulfs only after two hits.
    ("Shambling Mound", "Multiattack", "2 Slam"),
    ("Shambling Mound", "Engulf", "blinded if target-grappled, restrained if target-grappled, save con 14, 2d8+4 bludgeoning if ongoing"),
    ("Shield Guardian", "Shield", "range 5, effect Shield (ac +2)"),
    ("Stone Giant", "Rock Catching", "dc 10"),
    ("Stone Golem", "Slow", "save wis 17, emanation 10"),
    ("Tarrasque", "Multiattack", "1 Frightful Presence, 1 Bite or Swallow, 2 Claw, 1 Horns, 1 Tail"),
    ("Vampire", "Multiattack", "1 Unarmed Strike, 1 Unarmed Strike or Bite"),
    ("Vampire Spawn", "Multiattack", "1 Claws, 1 Claws or Bite"),
    ("Veteran", "Multiattack", "2 Longsword, 1 Shortsword"),
    ("Werebear", "Multiattack", "2 Claw\n2 Greataxe"),
    ("Wereboar", "Multiattack", "1 Maul, 1 Maul or Tusks"),
    ("Wererat", "Multiattack", "1 Shortsword or Hand Crossbow, 1 Shortsword or Hand Crossbow or Bite"),
    ("Weretiger", "Multiattack", "2 Scimitar\n2 Longbow\n2 Claw"),
    ("Werewolf", "Multiattack", "2 Spear\n1 Bite, 1 Claws"),
    ("Wight", "Multiattack", "1 Longsword, 1 Longsword or Life Drain\n2 Longbow"),
    ("Will-o'-Wisp", "Consume Life", "save con 10, range 5"),
    ("Wyvern", "Multiattack", "1 Bite or Claws, 1 Stinger\n1 Bite, 1 Stinger or Claws"),
];

#[rustfmt::skip]
const SRD_5_2_1: &[Reading] = &[
    // It heals only while it holds or charms someone.
    ("Aboleth", "Psychic Drain", "use Consume Memories"),
    ("Barbed Devil", "Barbed Hide", "1d10 piercing if target-grappled"),
    ("Chain Devil", "Unnerving Gaze", "save wis 15, range 30, frightened for 1 round"),
    // The third slam needs Hasten on the same turn.
    ("Clay Golem", "Multiattack", "2 Slam"),
    ("Fire Elemental", "Fire Form", "1d10 fire if touched"),
    ("Gelatinous Cube", "Ooze Cube", "dc 12, 3d6 acid if touched"),
    ("Giant Frog", "Swallow", "blinded for 1 round if swallowed, restrained for 1 round if swallowed, 2d4 acid if swallowed"),
    ("Hydra", "Multiattack", "5 Bite"),
    ("Incubus", "Nightmare", "save wis 15, range 60, 4d8 psychic if target-high-hp, unconscious for 1 hour if target-low-hp"),
    ("Kraken", "Fling", "save dex 25, range 60, 4d8 bludgeoning if target-grappled, half, prone if target-grappled"),
    ("Lamia", "Corrupting Touch", "save wis 13, range 5, 3d8 psychic, charmed for 1 hour, poisoned for 1 hour"),
    ("Lich", "Deathly Teleport", "emanation 10, 2d10 necrotic"),
    ("Mummy Lord", "Whirlwind of Sand", "emanation 5, self effect Whirlwind of Sand (ac +2), blinded for 1 round"),
    // Its save comes after a long rest, not with the bite.
    ("Otyugh", "Bite", "attack +6, reach 5, 2d8+3 piercing, poisoned"),
    ("Shield Guardian", "Protection", "range 5, effect Protection (ac +5) for 1 round"),
    ("Sphinx of Valor", "Multiattack", "2 Claw, 1 First Roar or Second Roar or Third Roar"),
    ("Stone Giant", "Deflect Missile", "save dex 17, range 60, 1d10+6 force if deflected"),
    ("Tarrasque", "World-Shaking Movement", "emanation 60, prone"),
    ("Unicorn", "Shimmering Shield", "range 60, effect Shimmering Shield (ac +2) for 1 round"),
    ("Will-o'-Wisp", "Consume Life", "save con 10, range 5"),
    ("Young Brass Dragon", "Multiattack", "3 Rend\n1 Rend, 1 Sleep Breath"),
];
