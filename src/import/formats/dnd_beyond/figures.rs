//! Hit points, initiative and saves.

use serde_json::Value;

use super::character::{CONSTITUTION, Character, Custom, DEXTERITY};
use super::modifiers::Origin;
use crate::import::formats::value::{ABILITY_NAMES, items, total, whole};
use crate::import::sheet::Figure;

/// The preference for fixed hit points over rolled ones.
const FIXED: i32 = 1;

pub fn hit_points(character: &Character) -> Figure {
    let data = character.data;
    if let Some(most) = whole(&data["overrideHitPoints"]).filter(|&most| most > 0) {
        return Ok(most);
    }
    // With fixed hit points, the sheet ignores the stored ones, which may be from an earlier level.
    let dice = if whole(&data["preferences"]["hitPointType"]) == Some(FIXED) {
        fixed_dice(data)
    } else {
        whole(&data["baseHitPoints"])
    };
    let mut parts = vec![
        dice.ok_or("the source has none.")?,
        character.modifier(CONSTITUTION)? * character.level,
        whole(&data["bonusHitPoints"]).unwrap_or(0),
    ];
    for modifier in character.having("bonus", "hit-points-per-level") {
        let levels = match modifier.origin {
            Origin::Class(class) => whole(&class["level"]).unwrap_or(0),
            _ => character.level,
        };
        parts.push(character.amount(modifier)? * levels);
    }
    // One with dice is healing.
    let mut others = character.having("bonus", "hit-points");
    others.retain(|modifier| modifier.data["dice"].is_null());
    parts.push(character.sum(others)?);
    Ok(total(parts))
}

fn fixed_dice(data: &Value) -> Option<i32> {
    let mut sum = 0;
    for class in items(&data["classes"]) {
        let sides = whole(&class["definition"]["hitDice"])?;
        let each = sides / 2 + 1;
        sum += each * whole(&class["level"])?;
        if class["isStartingClass"] == true {
            sum += sides - each;
        }
    }
    Some(sum)
}

pub fn initiative(character: &Character) -> Figure {
    let bonuses = character.having("bonus", "initiative");
    let has_proficiency = bonuses.iter().any(|bonus| items(&bonus.data["bonusTypes"]).contains(&1.into()));
    // The proficiency bonus is added only once, whole or halved.
    let share = if has_proficiency {
        0
    } else if character.has("proficiency", "initiative") {
        character.proficiency
    } else if character.has("half-proficiency-round-up", "initiative") {
        (character.proficiency + 1) / 2
    } else if character.has("half-proficiency", "initiative") {
        character.proficiency / 2
    } else {
        0
    };
    Ok(character.modifier(DEXTERITY)? + character.sum(bonuses)? + share)
}

pub fn save(character: &Character, ability: usize) -> Figure {
    let custom = |kind| character.custom_number(kind, &(ability + 1).to_string());
    if let Some(save) = custom(Custom::Save)? {
        return Ok(save);
    }
    let subject = format!("{}-saving-throws", ABILITY_NAMES[ability]);
    let is_proficient = character.modifiers.iter().any(|one| {
        one.kind() == "proficiency" && [subject.as_str(), "saving-throws"].contains(&one.subject())
    });
    let proficiency = match custom(Custom::SaveProficiency)? {
        Some(2) => character.proficiency / 2,
        Some(3) => character.proficiency,
        Some(4) => character.proficiency * 2,
        None if is_proficient => character.proficiency,
        _ => 0,
    };
    let typed = custom(Custom::OtherSaveBonus)?.unwrap_or(0) + custom(Custom::MagicSaveBonus)?.unwrap_or(0);
    let bonuses = character.bonus(&subject)? + character.bonus("saving-throws")?;
    Ok(character.modifier(ability)? + proficiency + bonuses + typed)
}
