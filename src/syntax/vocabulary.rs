//! The words that can start an item in each place, as messages and completions list them.

pub const OF_CREATURE: &[&str] = &[
    "cr",
    "xp",
    "ac",
    "hp",
    "init",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "like",
    "scale cr",
    "lair",
    "minor",
    "group",
    "hidden",
    "surprised",
];

pub const OF_CHARACTER: &[&str] = &[
    "level", "ac", "hp", "init", "str", "dex", "con", "int", "wis", "cha", "like", "start", "joined", "left",
    "subclass", "species", "feats", "items",
];

pub const OF_CHARACTER_BLOCK: &[&str] = &[
    "subclass",
    "species",
    "feats",
    "items",
    "spells",
    "ac",
    "hp",
    "init",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "save",
    "resist",
    "immune",
    "front line",
    "back line",
    "trait",
    "action",
    "bonus",
    "reaction",
    "multiattack",
    "pool",
];

pub const OF_HAZARD: &[&str] = &["xp", "cr", "init", "ac", "hp", "hidden"];

pub const OF_STAT_BLOCK: &[&str] = &[
    "cr",
    "xp",
    "like",
    "scale cr",
    "type",
    "size",
    "ac",
    "hp",
    "speed",
    "fly",
    "swim",
    "climb",
    "burrow",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "save",
    "init",
    "resist",
    "immune",
    "vulnerable",
    "senses",
    "skill",
    "languages",
    "spells",
    "text:",
    "detail:",
    "also",
    "trait",
    "multiattack",
    "action",
    "bonus",
    "reaction",
    "legendary",
    "pool",
];

pub const OF_ACTION: &[&str] = &[
    "attack",
    "reach",
    "range",
    "save",
    "half",
    "targets",
    "cone",
    "line",
    "cube",
    "sphere",
    "cylinder",
    "emanation",
    "heal",
    "effect",
    "concentration",
    "recharge",
    "uses",
    "cost",
    "cast",
    "use",
    "requires",
    "when",
    "always",
    "only if",
    "once a turn",
    "once a round",
    "casts",
    "spell dc",
    "spellcasting",
    "drain",
    "leech",
    "temp",
    "ends",
    "on success",
    "holds",
    "improves",
];

pub const OF_SPELL: &[&str] = &[
    "level",
    "cantrip",
    "school",
    "ritual",
    "casting time",
    "range",
    "duration",
    "concentration",
    "action:",
    "bonus:",
    "reaction:",
    "also",
    "text:",
    "detail:",
];

pub const OF_ROW: &[&str] =
    &["hp", "temp", "concentrating", "saves", "stable", "dead", "used", "legendary", "casting", "at"];

pub const OF_REST: &[&str] = &["hp", "used", "regains", "temp"];

/// A row can also override these of its creature's figures.
pub const OVERRIDDEN_ON_ROW: &[&str] =
    &["like", "cr", "ac", "hp", "init", "str", "dex", "con", "int", "wis", "cha", "hidden"];

pub const OF_CLASS: &[&str] = &[
    "level",
    "hit die",
    "saves",
    "spellcasting",
    "slots",
    "from level",
    "spells",
    "armor",
    "trait",
    "action",
    "bonus",
    "reaction",
    "multiattack",
    "pool",
];

pub const OF_STEP: &[&str] = &["attack", "save", "roll", "need", "pass", "fail"];

pub const OF_STEP_DETAIL: &[&str] =
    &["advantage", "disadvantage", "half", "crit", "reroll 1s", "reroll failed"];

/// In `4 characters, level 3`, that is not their name.
pub const FOR_CHARACTERS: &[&str] = &["character", "pc", "player", "adventurer"];
