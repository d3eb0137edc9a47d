//! The YAML of Obsidian's Fantasy Statblocks.

use serde_json::Value;

use super::value::{ability, defences, features, first, items, pairs, rest, speeds, text};
use crate::import::prose::Kind;
use crate::import::record::Monster;
use crate::text::joined;

const KNOWN: &str =
    "name monster creature extends cr xp size type ac hp hit_dice speed stats saves modifier spells
    damage_resistances damage_immunities condition_immunities damage_vulnerabilities legendary_description
    traits actions bonus_actions reactions legendary_actions traits+ actions+ bonus_actions+ reactions+
    legendary_actions+ actions- statblock layout columns";

pub fn monster(value: &Value) -> Monster {
    let like = [&value["monster"], &value["creature"], &value["extends"]];
    let mut monster = Monster {
        name: first([&value["name"], like[0], like[1]]),
        like: first(like),
        cr: text(&value["cr"]),
        // The tracker takes an XP of 0 to mean none.
        xp: Some(text(&value["xp"])).filter(|xp| xp != "0").unwrap_or_default(),
        sort: format!("{} {}", text(&value["size"]), text(&value["type"])),
        ac: text(&value["ac"]),
        hp: text(&value["hp"]),
        hit_dice: text(&value["hit_dice"]),
        speed: speeds(&value["speed"]),
        scores: std::array::from_fn(|index| text(&value["stats"][index])),
        init: text(&value["modifier"]),
        defences: defences(value, |value, key| text(&value[key])),
        legendary: text(&value["legendary_description"]),
        notes: rest(value, KNOWN),
        ..Monster::default()
    };
    for (name, bonus) in items(&value["saves"]).iter().flat_map(pairs) {
        match ability(name) {
            Some(index) => monster.saves[index] = text(bonus),
            None => monster.doubts.push(format!("Save: {name} {}", text(bonus))),
        }
    }
    monster.doubts.extend(value["saves"].as_str().map(|saves| format!("Saves: {saves}")));
    monster
        .doubts
        .extend(items(&value["actions-"]).iter().map(|action| format!("Without: {}", text(action))));
    for (kind, key) in [
        (Kind::Trait, "traits"),
        (Kind::Action, "actions"),
        (Kind::Bonus, "bonus_actions"),
        (Kind::Reaction, "reactions"),
        (Kind::Legendary, "legendary_actions"),
    ] {
        features(&mut monster, kind, &value[key]);
        features(&mut monster, kind, &value[format!("{key}+")]);
    }
    let spell_line = |line: &Value| match pairs(line).next() {
        Some((heading, spells)) => format!("{heading}: {}", text(spells)),
        None => text(line),
    };
    let spells = joined(items(&value["spells"]).iter().map(spell_line), "\n");
    if !spells.is_empty() {
        monster.feature(Kind::Trait, "Spellcasting".to_owned(), spells);
    }
    monster
}
