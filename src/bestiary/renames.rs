//! Creatures whose name changed between the editions.
//!
//! A pair is the same creature under a new name, though its figures may differ. A creature that the 2024
//! bestiary dropped, such as the Orc, has no pair: a substitute would change an encounter in silence.
//! One old name can have two new ones.

pub(super) const RENAMES: &[(&str, &str)] = &[
    ("Acolyte", "Priest Acolyte"),
    ("Androsphinx", "Sphinx of Valor"),
    ("Azer", "Azer Sentinel"),
    ("Bugbear", "Bugbear Warrior"),
    ("Centaur", "Centaur Trooper"),
    ("Cult Fanatic", "Cultist Fanatic"),
    ("Flying Sword", "Animated Flying Sword"),
    ("Giant Poisonous Snake", "Giant Venomous Snake"),
    ("Giant Sea Horse", "Giant Seahorse"),
    ("Gnoll", "Gnoll Warrior"),
    ("Goblin", "Goblin Warrior"),
    ("Gynosphinx", "Sphinx of Lore"),
    ("Half-Red Dragon Veteran", "Half-Dragon"),
    ("Hobgoblin", "Hobgoblin Warrior"),
    ("Kobold", "Kobold Warrior"),
    ("Merfolk", "Merfolk Skirmisher"),
    ("Minotaur", "Minotaur of Baphomet"),
    ("Poisonous Snake", "Venomous Snake"),
    ("Quipper", "Piranha"),
    ("Rug of Smothering", "Animated Rug of Smothering"),
    ("Sahuagin", "Sahuagin Warrior"),
    ("Sea Horse", "Seahorse"),
    ("Shrieker", "Shrieker Fungus"),
    ("Succubus/Incubus", "Succubus"),
    ("Succubus/Incubus", "Incubus"),
    ("Swarm of Poisonous Snakes", "Swarm of Venomous Snakes"),
    ("Swarm of Quippers", "Swarm of Piranhas"),
    ("Thug", "Tough"),
    ("Tribal Warrior", "Warrior Infantry"),
    ("Veteran", "Warrior Veteran"),
];
