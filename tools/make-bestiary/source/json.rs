//! Reads SRD 5.1 from the 5e-database JSON.
//!
//! Features are taken from their sentences. The structured fields beside them list occasional damage as if
//! it always applied.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::model::{Ability, Block, LegendaryUses, Result, Speeds, Stats, modifier};
use crate::prose::{ABILITIES, Dice, Kind, Passage, number};
use crate::{defences, errata};

/// The JSON leaves out the number of legendary actions, which is the same throughout SRD 5.1.
const LEGENDARY_USES: u32 = 3;

pub fn read(text: &str, errata: &mut errata::Pending) -> Result<Vec<Block>> {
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
fn merge_forms(blocks: Vec<Block>) -> Result<Vec<Block>> {
    let mut merged = Vec::new();
    let mut other_forms = Vec::new();
    for mut block in blocks {
        match block.stats.name.split_once(", ") {
            None => merged.push(block),
            Some((name, "Human Form" | "Vampire Form")) => {
                block.stats.name = name.to_owned();
                merged.push(block);
            }
            Some((name, _)) => other_forms.push((name.to_owned(), block.passages)),
        }
    }
    for (name, passages) in other_forms {
        let block = merged.iter_mut().find(|block| block.stats.name == name);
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

fn block(monster: Monster) -> Result<Block> {
    let (creature_type, swarm) = super::creature_type(&monster.r#type)?;
    let conditions = monster.condition_immunities.iter().map(|condition| &condition.index);
    let mut defences = defences::read("resist", monster.damage_resistances.iter().map(String::as_str))?;
    defences.extend(defences::read(
        "immune",
        monster.damage_immunities.iter().chain(conditions).map(String::as_str),
    )?);
    defences.extend(defences::read("vulnerable", monster.damage_vulnerabilities.iter().map(String::as_str))?);
    let stats = Stats {
        name: monster.name.clone(),
        cr: match monster.challenge_rating {
            0.125 => "1/8".to_owned(),
            0.25 => "1/4".to_owned(),
            0.5 => "1/2".to_owned(),
            whole => number::<u32>(&whole.to_string())?.to_string(),
        },
        xp: monster.xp,
        lair_xp: None,
        creature_type,
        swarm,
        size: super::size(&monster.size)?,
        ac: armor_class(&monster.armor_class)?,
        hp: Dice::with_average(&monster.hit_points_roll, monster.hit_points)?,
        speeds: speeds(&monster.speed)?,
        abilities: abilities(&monster),
        initiative: None,
        defences,
        legendary: (!monster.legendary_actions.is_empty())
            .then_some(LegendaryUses { uses: LEGENDARY_USES, in_lair: None }),
    };
    let sections = [
        (Kind::Trait, monster.special_abilities),
        (Kind::Action, monster.actions),
        (Kind::Reaction, monster.reactions),
        (Kind::Legendary, monster.legendary_actions),
    ];
    let passages = sections
        .into_iter()
        .flat_map(|(kind, entries)| entries.into_iter().map(move |entry| passage(kind, entry)))
        .collect();
    Ok(Block { stats, passages })
}

/// A later value is the printed AC when it adds a shield, and otherwise holds only under a spell or condition.
fn armor_class(values: &[ArmorClass]) -> Result<u32> {
    match values {
        [only] => Ok(only.value),
        [_, shielded] if shielded.r#type == "armor" => Ok(shielded.value),
        [usual, other] if matches!(other.r#type.as_str(), "spell" | "condition") => Ok(usual.value),
        _ => Err("cannot tell which armor class is the printed one".to_owned()),
    }
}

fn speeds(modes: &BTreeMap<String, Value>) -> Result<Speeds> {
    let mut speeds = Speeds::default();
    for (mode, value) in modes {
        match value {
            Value::Bool(hover) if mode == "hover" => speeds.hover = *hover,
            Value::String(feet) => speeds.set(mode, number(feet.trim_end_matches(" ft."))?)?,
            _ => return Err(format!("unknown speed `{mode}: {value}`")),
        }
    }
    Ok(speeds)
}

fn abilities(monster: &Monster) -> Vec<Ability> {
    let Monster { strength, dexterity, constitution, intelligence, wisdom, charisma, .. } = *monster;
    ABILITIES
        .into_iter()
        .zip([strength, dexterity, constitution, intelligence, wisdom, charisma])
        .map(|(ability, score)| {
            let index = format!("saving-throw-{ability}");
            let listed = monster.proficiencies.iter().find(|entry| entry.proficiency.index == index);
            Ability { score, save: listed.map_or(modifier(score), |entry| entry.value) }
        })
        .collect()
}

/// Puts the usage back into the name, where a printed stat block has it.
fn passage(kind: Kind, Entry { name, desc, usage }: Entry) -> Passage {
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
    challenge_rating: f64,
    xp: u32,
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
    value: u32,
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
