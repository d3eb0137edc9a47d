//! Reads SRD 5.1 from the 5e-database JSON.
//!
//! Features are taken from their sentences. The structured fields beside them list occasional damage as if
//! it always applied.

use std::collections::BTreeMap;

use enc::content::{Creature, DefenceKind, FeatureKind, Figures, LegendaryUses};
use enc::import::prose::{Passage, defences, number};
use enc::rules::{Ability, Xp};
use serde::Deserialize;
use serde_json::Value;
use strum::VariantArray;

use super::fields;
use crate::errata;
use crate::model::{Result, SourceBlock};

/// The JSON leaves out the number of legendary actions, which is the same throughout SRD 5.1.
const LEGENDARY_USES: i32 = 3;

pub fn read(text: &str, errata: &mut errata::Pending) -> Result<Vec<SourceBlock>> {
    let entries: Vec<Value> = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let mut blocks = Vec::new();
    for entry in entries {
        let name = entry["name"].as_str().ok_or("an entry has no name")?;
        let corrected = errata.apply(name, entry.to_string())?;
        let monster = serde_json::from_str(&corrected).map_err(|error| format!("{name}: {error}"))?;
        blocks.push(block(monster).map_err(|error| format!("{name}: {error}"))?);
    }
    merge_forms(blocks)
}

/// Joins `Werewolf, Human Form` and its siblings into one block with the true form's statistics.
fn merge_forms(blocks: Vec<SourceBlock>) -> Result<Vec<SourceBlock>> {
    let mut merged = Vec::new();
    let mut other_forms = Vec::new();
    for mut block in blocks {
        match block.name.split_once(", ") {
            None => merged.push(block),
            Some((name, "Human Form" | "Vampire Form")) => {
                block.name = name.to_owned();
                merged.push(block);
            }
            Some((name, _)) => other_forms.push((name.to_owned(), block.passages)),
        }
    }
    for (name, passages) in other_forms {
        let block = merged.iter_mut().find(|block| block.name == name);
        let block = block.ok_or_else(|| format!("{name} has no true form"))?;
        for passage in passages {
            match block
                .passages
                .iter()
                .find(|known| (known.kind, &known.name) == (passage.kind, &passage.name))
            {
                None => block.passages.push(passage),
                Some(known) if known.text == passage.text => {}
                Some(_) => return Err(format!("the forms of {name} disagree about {}", passage.name)),
            }
        }
        block.passages.sort_by_key(|passage| passage.kind);
    }
    Ok(merged)
}

fn block(monster: Monster) -> Result<SourceBlock> {
    let (creature_type, is_swarm) = fields::creature_type(&monster.r#type)?;
    let conditions = monster.condition_immunities.iter().map(|condition| &condition.index);
    let immunities = monster.damage_immunities.iter().chain(conditions);
    let defences = [
        defences::read(DefenceKind::Resist, monster.damage_resistances.iter().map(String::as_str))?,
        defences::read(DefenceKind::Immune, immunities.map(String::as_str))?,
        defences::read(DefenceKind::Vulnerable, monster.damage_vulnerabilities.iter().map(String::as_str))?,
    ];
    let mut creature = Creature {
        figures: Figures {
            cr: Some(fields::cr(&monster.challenge_rating.to_string())?),
            xp: Some(Xp(monster.xp)),
            ac: Some(armor_class(&monster.armor_class)?),
            hp: Some(fields::hit_points(&monster.hit_points_roll, monster.hit_points)?),
            ..Figures::default()
        },
        creature_type: Some(creature_type),
        is_swarm,
        size: Some(fields::size(&monster.size)?),
        defences: defences.concat(),
        legendary_uses: (!monster.legendary_actions.is_empty())
            .then_some(LegendaryUses { uses: LEGENDARY_USES, in_lair: None }),
        ..Creature::default()
    };
    set_speeds(&mut creature, &monster.speed)?;
    set_abilities(&mut creature, &monster);
    set_senses(&mut creature, &monster)?;
    let sections = [
        (FeatureKind::Trait, monster.special_abilities),
        (FeatureKind::Action, monster.actions),
        (FeatureKind::Reaction, monster.reactions),
        (FeatureKind::Legendary, monster.legendary_actions),
    ];
    let passages = sections
        .into_iter()
        .flat_map(|(kind, entries)| entries.into_iter().map(move |entry| passage(kind, entry)))
        .collect();
    Ok(SourceBlock { name: monster.name, creature, passages })
}

/// A later value is the printed AC when it adds a shield, and otherwise holds only under a spell or condition.
fn armor_class(values: &[ArmorClass]) -> Result<i32> {
    match values {
        [only] => Ok(only.value),
        [_, shielded] if shielded.r#type == "armor" => Ok(shielded.value),
        [usual, other] if matches!(other.r#type.as_str(), "spell" | "condition") => Ok(usual.value),
        _ => Err("cannot tell which armor class is the printed one".to_owned()),
    }
}

fn set_speeds(creature: &mut Creature, modes: &BTreeMap<String, Value>) -> Result<()> {
    for (mode, value) in modes {
        match value {
            Value::Bool(hovers) if mode == "hover" => creature.hovers = *hovers,
            Value::String(feet) => fields::set_speed(creature, mode, number(feet.trim_end_matches(" ft."))?)?,
            _ => return Err(format!("unknown speed `{mode}: {value}`")),
        }
    }
    Ok(())
}

fn set_abilities(creature: &mut Creature, monster: &Monster) {
    let Monster { strength, dexterity, constitution, intelligence, wisdom, charisma, .. } = *monster;
    let scores = [strength, dexterity, constitution, intelligence, wisdom, charisma];
    for (&ability, score) in Ability::VARIANTS.iter().zip(scores) {
        let index = format!("saving-throw-{ability}");
        let listed = monster.proficiencies.iter().find(|entry| entry.proficiency.index == index);
        fields::set_ability(creature, ability, score, listed.map(|entry| entry.value));
    }
}

fn set_senses(creature: &mut Creature, monster: &Monster) -> Result<()> {
    let skill = |entry: &Proficiency| {
        Some(format!(
            "{} {:+},",
            entry.proficiency.index.strip_prefix("skill-")?.replace('-', " "),
            entry.value
        ))
    };
    let sense = |(name, value): (&String, &Value)| {
        format!("{name} {},", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    let skills: String = monster.proficiencies.iter().filter_map(skill).collect();
    let senses: String = monster.senses.iter().map(sense).collect();
    fields::set_senses(creature, [&skills, &senses, &monster.languages])
}

/// Puts the usage back into the name, where a printed stat block has it.
fn passage(kind: FeatureKind, Entry { name, desc, usage }: Entry) -> Passage {
    let name = match usage {
        None => name,
        Some(Usage::PerDay { times }) => format!("{name} ({times}/Day)"),
        Some(Usage::Roll { min_value }) => format!("{name} (Recharge {min_value})"),
        Some(Usage::Rest {}) => format!("{name} (Recharges after a Short or Long Rest)"),
    };
    Passage { kind, name, text: desc }
}

#[derive(Deserialize)]
struct Monster {
    name: String,
    size: String,
    r#type: String,
    armor_class: Vec<ArmorClass>,
    hit_points: i32,
    hit_points_roll: String,
    speed: BTreeMap<String, Value>,
    strength: i32,
    dexterity: i32,
    constitution: i32,
    intelligence: i32,
    wisdom: i32,
    charisma: i32,
    proficiencies: Vec<Proficiency>,
    damage_vulnerabilities: Vec<String>,
    damage_resistances: Vec<String>,
    damage_immunities: Vec<String>,
    condition_immunities: Vec<Reference>,
    senses: BTreeMap<String, Value>,
    languages: String,
    challenge_rating: f64,
    xp: u64,
    #[serde(default)]
    special_abilities: Vec<Entry>,
    #[serde(default)]
    actions: Vec<Entry>,
    #[serde(default)]
    reactions: Vec<Entry>,
    #[serde(default)]
    legendary_actions: Vec<Entry>,
}

#[derive(Deserialize)]
struct ArmorClass {
    r#type: String,
    value: i32,
}

#[derive(Deserialize)]
struct Proficiency {
    value: i32,
    proficiency: Reference,
}

#[derive(Deserialize)]
struct Reference {
    index: String,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    desc: String,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Usage {
    #[serde(rename = "per day")]
    PerDay { times: u32 },
    #[serde(rename = "recharge on roll")]
    Roll { min_value: u32 },
    #[serde(rename = "recharge after rest")]
    Rest {},
}
