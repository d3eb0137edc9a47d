//! The YAML of Obsidian's Fantasy Statblocks.

use serde_json::Value;

use super::value::{ability, defences, features, first, has, items, pairs, rest, speeds, text};
use crate::content::FeatureKind;
use crate::import::record::{Base, Part, SourceMonster};
use crate::text::joined;

const KNOWN: &str =
    "name monster creature extends cr xp size type ac hp hit_dice speed stats saves modifier spells skillsaves senses languages
    damage_resistances damage_immunities condition_immunities damage_vulnerabilities legendary_description
    traits actions bonus_actions reactions legendary_actions traits+ actions+ bonus_actions+ reactions+
    legendary_actions+ traits- actions- bonus_actions- reactions- legendary_actions- mythic_actions statblock layout columns";

const SECTIONS: [(FeatureKind, &str); 5] = [
    (FeatureKind::Trait, "traits"),
    (FeatureKind::Action, "actions"),
    (FeatureKind::Bonus, "bonus_actions"),
    (FeatureKind::Reaction, "reactions"),
    (FeatureKind::Legendary, "legendary_actions"),
];

/// Whether the block only puts a monster from the bestiary on the page.
pub fn only_shows(value: &Value) -> bool {
    let shown = first([&value["monster"], &value["creature"]]);
    let display = "monster creature name statblock layout columns columnWidth columnHeight forceColumns dice render bestiary";
    !shown.is_empty()
        && first([&value["name"], &value["monster"], &value["creature"]]) == shown
        && pairs(value).all(|(key, _)| display.split(' ').any(|known| known == key))
}

pub fn monster(value: &Value) -> SourceMonster {
    let mut monster = SourceMonster {
        name: text(&value["name"]),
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
        skills: text(&value["skillsaves"]),
        senses: text(&value["senses"]),
        languages: text(&value["languages"]),
        notes: rest(value, KNOWN),
        ..SourceMonster::default()
    };
    for (name, bonus) in items(&value["saves"]).iter().flat_map(pairs) {
        match ability(name) {
            Some(index) => monster.saves[index] = text(bonus),
            None => monster.doubts.push(format!("Save: {name} {}", text(bonus))),
        }
    }
    monster.doubts.extend(value["saves"].as_str().map(|saves| format!("Saves: {saves}")));
    inherit(&mut monster, value);
    for (kind, key) in SECTIONS {
        features(&mut monster, kind, &value[key]);
        features(&mut monster, kind, &value[format!("{key}+")]);
    }
    super::value::mythic(&mut monster, |own| features(own, FeatureKind::Legendary, &value["mythic_actions"]));
    let spell_line = |line: &Value| match pairs(line).next() {
        Some((heading, spells)) => format!("{heading}: {}", text(spells)),
        None => text(line),
    };
    let spells = joined(items(&value["spells"]).iter().map(spell_line), "\n");
    if !spells.is_empty() {
        monster.feature(FeatureKind::Trait, "Spellcasting".to_owned(), spells);
    }
    monster
}

/// Each base overrides those before it, and `monster` overrides all that it `extends`.
fn inherit(monster: &mut SourceMonster, value: &Value) {
    let shown = first([&value["monster"], &value["creature"]]);
    let bases = items(&value["extends"]).iter().map(text).chain([shown.clone()]);
    let mut bases: Vec<_> = bases.filter(|name| !name.is_empty()).collect();
    let removed = SECTIONS.iter().flat_map(|&(kind, key)| {
        items(&value[format!("{key}-")]).iter().map(move |one| (kind, text(one.get("name").unwrap_or(one))))
    });
    let Some(name) = bases.pop() else {
        return monster.doubts.extend(removed.map(|(_, name)| format!("Without: {name}")));
    };
    monster.doubts.extend(
        bases
            .iter()
            .map(|other| format!("Also extends {other}: whatever {name} lacks would come from there.")),
    );
    if monster.name.is_empty() && !shown.is_empty() {
        // Under the base's name, it would change every encounter that has the base.
        monster.name = format!("Changed {name}");
    }
    let lists = [
        (Part::Speeds, "speed"),
        (Part::Saves, "saves"),
        (Part::Resistances, "damage_resistances"),
        (Part::Immunities, "damage_immunities"),
        (Part::ConditionImmunities, "condition_immunities"),
        (Part::Vulnerabilities, "damage_vulnerabilities"),
    ];
    // Actions and traits are not among them: the plugin merges those with the base's, by name.
    let replaced = lists.into_iter().filter(|(_, key)| has(value, key)).map(|(part, _)| part).collect();
    monster.base = Some(Base { name, edition: None, replaced, removed: removed.collect() });
}
