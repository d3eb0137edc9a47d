//! Improved Initiative's data file: one flat object of creatures, characters and saved encounters.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::losses::{Detail, Losses};
use super::titles::distinct_titles;
use super::with_spells;
use super::{Selection, Written, lineup};
use crate::content::{DefenceKind, FeatureKind};
use crate::describe::Subject;
use crate::model::{Character, Encounter, Source};
use crate::rules::Ability;
use crate::syntax::Side;
use crate::text::{capitalised, joined};

const VERSION: &str = "3.0.0";

pub fn write(selection: &Selection, losses: &mut Losses) -> Written {
    use Detail::*;
    losses.details_except(&[Hidden, Group, Wounds], selection);
    let mut store = Map::new();
    let mut keep = |list: &str, item: Value| {
        store.insert(format!("{list}.{}", item["Id"].as_str().unwrap_or_default()), item);
    };
    for monster in &selection.homebrew {
        losses.lair_xp(monster);
        count_guesses(monster, losses);
        keep("Creatures", identified(stat_block(monster)));
    }
    for character in selection.characters() {
        losses.add(
            missing_defences(&as_monster(character, "")) * character.count() as usize,
            DEFENCES.0,
            DEFENCES.1,
        );
        character.names().for_each(|name| keep("PersistentCharacters", persistent(character, &name)));
    }
    for (encounter, title) in selection.encounters.iter().zip(distinct_titles(selection.encounters, losses)) {
        // Homebrew that an entry leaves as it is has been counted.
        let monsters = encounter.creatures.iter().map(Subject::of_entry);
        monsters.filter(|one| !selection.homebrew.contains(one)).for_each(|one| count_guesses(&one, losses));
        keep("SavedEncounters", saved_encounter(encounter, &title)?);
    }
    Ok(format!("{:#}\n", Value::Object(store)))
}

const DEFENCES: (&str, &str) = ("unknown figure", " for AC or hit points, written as AC 10 or 1 hit point");

fn missing_defences(monster: &Subject) -> usize {
    usize::from(monster.figures.ac.is_none()) + usize::from(monster.figures.hp.is_none())
}

fn count_guesses(monster: &Subject, losses: &mut Losses) {
    losses.add(missing_defences(monster), DEFENCES.0, DEFENCES.1);
    losses.add(monster.scores().contains(&None), "creature", " with unknown ability scores, written as 10");
    losses.add(monster.has_own_xp(), "XP figure", " that the CR does not give");
}

/// An import replaces whatever has the same id. So the id comes from the content, and only its like is replaced.
fn identified(mut item: Value) -> Value {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    item["Id"] = format!("enc-{:016x}", item.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, fnv)).into();
    item
}

fn stat_block(monster: &Subject) -> Value {
    let figures = monster.figures;
    let score = |ability| figures.score(ability).unwrap_or(10);
    let short = |ability: Ability| capitalised(ability.into());
    let abilities: Map<_, _> = Ability::VARIANTS.iter().map(|&one| (short(one), score(one).into())).collect();
    let saves: Vec<_> =
        monster.saves().map(|(one, bonus)| json!({"Name": short(one), "Modifier": bonus})).collect();
    let skill = |&(name, bonus): &(&str, i32)| json!({"Name": capitalised(name), "Modifier": bonus});
    let skills: Vec<_> = monster.content().skills.iter().map(skill).collect();
    let section = |kind| -> Vec<Value> {
        let uses = if kind == FeatureKind::Legendary { monster.legendary_uses() } else { None };
        let features = with_spells(monster, kind).into_iter().map(|one| (one.title.clone(), one.plain()));
        let all = uses.map(|text| (String::new(), text)).into_iter().chain(features);
        all.map(|(name, text)| json!({"Name": name, "Content": text, "Usage": ""})).collect()
    };
    // It has no field for XP. At CR 0, the CR does not tell.
    let xp = monster.xp.filter(|&xp| figures.cr.is_none_or(|cr| cr.eighths() == 0 || cr.xp() != xp));
    json!({
        "Name": monster.name, "Path": "", "Version": VERSION, "Source": "enc", "Type": monster.sort(),
        "Challenge": joined(figures.cr, ""), "Player": "", "Description": joined(xp.map(|xp| format!("XP: {}", xp.0)), ""), "ImageURL": "",
        "HP": {"Value": figures.max_hp().unwrap_or(1), "Notes": joined(monster.hit_dice().map(|dice| format!("({dice})")), "")},
        "AC": {"Value": figures.ac.unwrap_or(10), "Notes": ""},
        "InitiativeModifier": beyond_dexterity(monster, monster.initiative()),
        "Speed": monster.speeds(), "Abilities": abilities, "Saves": saves,
        "Skills": skills, "Senses": monster.senses(), "Languages": monster.languages(), "MythicActions": [],
        "DamageVulnerabilities": monster.damage_defences(DefenceKind::Vulnerable),
        "DamageResistances": monster.damage_defences(DefenceKind::Resist),
        "DamageImmunities": monster.damage_defences(DefenceKind::Immune),
        "ConditionImmunities": monster.condition_immunities(),
        "Traits": section(FeatureKind::Trait), "Actions": section(FeatureKind::Action),
        "BonusActions": section(FeatureKind::Bonus), "Reactions": section(FeatureKind::Reaction),
        "LegendaryActions": section(FeatureKind::Legendary),
    })
}

/// Improved Initiative adds the Dexterity modifier itself.
fn beyond_dexterity(monster: &Subject, initiative: i32) -> i32 {
    initiative - monster.figures.score(Ability::Dexterity).map_or(0, Ability::modifier)
}

fn as_monster<'a>(character: &'a Character, name: &'a str) -> Subject<'a> {
    Subject { name, figures: &character.figures, xp: None, block: character.block.as_deref() }
}

fn persistent(character: &Character, name: &str) -> Value {
    let monster = as_monster(character, name);
    let mut block = stat_block(&monster);
    block["Player"] = "player".into();
    // Every number in `Challenge` is added to the level, so the classes go elsewhere.
    block["Challenge"] = joined(character.level, "").into();
    block["Type"] = joined(character.level.map(|level| character.classes.summary(level)), "").into();
    block["InitiativeModifier"] =
        beyond_dexterity(&monster, character.figures.initiative(character.level).modifier).into();
    identified(json!({
        "Name": name, "Path": "", "Version": VERSION, "LastUpdateMs": 0, "Notes": "",
        "CurrentHP": current_hp(&monster), "StatBlock": identified(block),
    }))
}

fn current_hp(monster: &Subject) -> i32 {
    monster.figures.hp.as_ref().map_or(1, |hp| hp.current.unwrap_or(hp.max))
}

fn combatant(number: usize, stat_block: Value, current_hp: i32) -> Value {
    json!({
        "Id": format!("c{number}"), "StatBlock": stat_block, "CurrentHP": current_hp, "TemporaryHP": 0,
        "Initiative": 0, "Alias": "", "IndexLabel": 1, "Tags": [], "Hidden": false, "RevealedAC": false,
        "InterfaceVersion": VERSION,
    })
}

fn saved_encounter(encounter: &Encounter, title: &str) -> Written<Value> {
    let lineup = lineup(encounter)?;
    let mut combatants: Vec<Value> = Vec::new();
    let mut alike = HashMap::<String, usize>::new();
    for character in encounter.characters.iter() {
        for name in character.names() {
            let mut known = persistent(character, &name);
            let mut one = combatant(
                combatants.len(),
                known["StatBlock"].take(),
                current_hp(&as_monster(character, &name)),
            );
            one["PersistentCharacterId"] = known["Id"].take();
            combatants.push(one);
            *alike.entry(name).or_default() += 1;
        }
    }
    for member in &lineup.combatants {
        let Source::Creature(index) = member.source else { continue };
        let creature = &encounter.creatures[index];
        let monster = Subject::of_entry(creature);
        let mut one = combatant(combatants.len(), identified(stat_block(&monster)), current_hp(&monster));
        let number = alike.entry(monster.name.to_owned()).or_default();
        *number += 1;
        let wave = (creature.wave > encounter.first_wave())
            .then(|| capitalised(&encounter.wave_name(creature.wave)));
        let side = (creature.side != Side::Enemy).then(|| capitalised(&creature.side.to_string()));
        one["Tags"] = side.into_iter().chain(wave).map(tag).collect();
        one["IndexLabel"] = (*number).into();
        one["Alias"] = creature.nickname.as_ref().map_or("", |_| member.name.as_str()).into();
        one["Hidden"] = creature.hidden.into();
        one["InitiativeGroup"] = creature.group.then(|| format!("group{index}")).into();
        combatants.push(one);
    }
    Ok(identified(json!({"Name": title, "Path": "", "Version": VERSION, "Combatants": combatants})))
}

fn tag(text: String) -> Value {
    json!({"Text": text, "DurationRemaining": 0, "DurationTiming": "StartOfTurn", "DurationCombatantId": "", "Hidden": true})
}
