//! Armor Class: the best base that the character has, then a shield and the bonuses.

use std::collections::HashSet;

use serde_json::Value;

use super::character::{Character, Custom, DEXTERITY};
use super::modifiers::{Modifier, Origin, lacks_attunement};
use crate::import::formats::value::{items, text, total, whole};
use crate::import::sheet::Figure;

/// D&D Beyond's numbers for the kinds of armor.
const LIGHT: i32 = 1;
const MEDIUM: i32 = 2;
const HEAVY: i32 = 3;
const SHIELD: i32 = 4;

/// Each is compared with every other modifier. A real character has two or three.
const MOST_DEFENSES: usize = 20;

const UNDERSTOOD: [(&str, &str); 5] = [
    ("bonus", "armor-class"),
    ("bonus", "armored-armor-class"),
    ("bonus", "unarmored-armor-class"),
    ("bonus", "dual-wield-armor-class"),
    ("set", "unarmored-armor-class"),
];

pub fn class(character: &Character, notes: &mut Vec<String>) -> Figure {
    let custom = |kind| character.custom_number(kind, "");
    if let Some(ac) = custom(Custom::Ac)? {
        return Ok(ac);
    }
    let is_strange = |one: &&Modifier| {
        one.subject().ends_with("armor-class") && !UNDERSTOOD.contains(&(one.kind(), one.subject()))
    };
    if let Some(strange) =
        character.modifiers.iter().filter(is_strange).find(|one| one.restriction().is_empty())
    {
        return Err(strange.described());
    }
    let (armor, shield) = (best_armor(character)?, best_shield(character)?);
    let typed_base = custom(Custom::ArmorAndDexterity)?;
    let mut bases = Vec::new();
    match armor {
        Some(armor) => bases.push(typed_base.unwrap_or(armor) + character.bonus("armored-armor-class")?),
        None => bases.push(plain_base(character, typed_base, true)?),
    }
    let mut is_hampered = false;
    let defenses = character.having("set", "unarmored-armor-class");
    if defenses.len() > MOST_DEFENSES {
        return Err(format!("it has more than {MOST_DEFENSES} ways to work it out."));
    }
    for defense in defenses {
        let ignores = |part: &str| has_twin(character, defense, part);
        // Only natural armor can stand in for armor that is worn.
        let is_natural = matches!(defense.origin, Origin::Species) && !ignores("while-armored");
        if shield.is_some() && forbids_a_shield(defense) {
            is_hampered |= armor.is_none();
        } else if armor.is_none() || is_natural {
            bases.push(
                plain_base(character, typed_base, !ignores("dex-ac-bonus"))? + character.amount(defense)?,
            );
        }
    }
    let mut base = bases.into_iter().max().unwrap_or(10);
    if armor.is_none() && shield.is_none() {
        base += character.bonus("unarmored-armor-class")?;
    } else if armor.is_none() {
        is_hampered |= character.has("bonus", "unarmored-armor-class");
    }
    if is_hampered {
        notes.push(
            "The AC leaves out what does not work with a shield, so D&D Beyond may show more.".to_owned(),
        );
    }
    for shell in character.having("set", "minimum-base-armor") {
        base = base.max(character.amount(shell)?);
    }
    let other_hand = match shield {
        Some(shield) => shield,
        None if wields_two(character) => character.bonus("dual-wield-armor-class")?,
        None => 0,
    };
    // A piece of armor's own bonus is counted with it, so that a second piece adds nothing.
    let mut bonuses = character.having("bonus", "armor-class");
    bonuses.retain(|bonus| !matches!(bonus.origin, Origin::Item(item) if kind(item).is_some()));
    let typed = custom(Custom::MagicAcBonus)?.unwrap_or(0) + custom(Custom::OtherAcBonus)?.unwrap_or(0);
    Ok(base + other_hand + character.sum(bonuses)? + typed)
}

pub fn kind(item: &Value) -> Option<i32> {
    whole(&item["definition"]["armorTypeId"]).filter(|kind| (LIGHT..=SHIELD).contains(kind))
}

fn equipped<'a>(character: &Character<'a>) -> impl Iterator<Item = &'a Value> {
    items(&character.data["inventory"]).iter().filter(|item| item["equipped"] == true)
}

/// With the Dexterity that it allows.
fn best_armor(character: &Character) -> Result<Option<i32>, String> {
    let most_in_medium = dexterity_limit(character, "ac-max-dex-armored-modifier").unwrap_or(2).max(2);
    let mut best = None;
    for item in equipped(character) {
        let dexterity = match kind(item) {
            Some(LIGHT) => character.modifier(DEXTERITY)?,
            Some(MEDIUM) => character.modifier(DEXTERITY)?.min(most_in_medium),
            Some(HEAVY) => 0,
            None if item["definition"]["filterType"] == "Armor" => {
                return Err(format!("{} is of no known kind.", text(&item["definition"]["name"])));
            }
            _ => continue,
        };
        best = best.max(Some(worth(character, item)? + dexterity));
    }
    Ok(best)
}

fn best_shield(character: &Character) -> Result<Option<i32>, String> {
    let mut best = None;
    for shield in equipped(character).filter(|item| kind(item) == Some(SHIELD)) {
        best = best.max(Some(worth(character, shield)?));
    }
    Ok(best)
}

fn worth(character: &Character, item: &Value) -> Figure {
    let definition = &item["definition"];
    let own =
        whole(&definition["armorClass"]).ok_or_else(|| format!("{} has none.", text(&definition["name"])))?;
    let mut parts = vec![own];
    for data in items(&definition["grantedModifiers"]) {
        let modifier = Modifier { data, origin: Origin::Item(item) };
        if modifier.is("bonus", "armor-class") && !lacks_attunement(item) {
            parts.push(character.amount(&modifier)?);
        }
    }
    Ok(total(parts))
}

fn dexterity_limit(character: &Character, subject: &str) -> Option<i32> {
    let limits =
        character.having("set", subject).into_iter().chain(character.having("set", "ac-max-dex-modifier"));
    limits.filter_map(Modifier::fixed).max()
}

/// Without armor.
fn plain_base(character: &Character, typed: Option<i32>, has_dexterity: bool) -> Figure {
    if let Some(typed) = typed {
        return Ok(typed);
    }
    let most = dexterity_limit(character, "ac-max-dex-unarmored-modifier").unwrap_or(i32::MAX);
    Ok(if has_dexterity { 10 + character.modifier(DEXTERITY)?.min(most) } else { 10 })
}

/// Whether the same feature has an `ignore` modifier whose subject ends so.
fn has_twin(character: &Character, defense: &Modifier, ending: &str) -> bool {
    character.modifiers.iter().any(|one| {
        one.kind() == "ignore"
            && one.subject().ends_with(ending)
            && one.data["componentId"] == defense.data["componentId"]
    })
}

/// The file does not say so, and D&D Beyond's sheet adds the shield.
fn forbids_a_shield(defense: &Modifier) -> bool {
    matches!(defense.origin, Origin::Class(class) if class["definition"]["name"] == "Monk" || class["definition"]["name"] == "Bard")
}

fn wields_two(character: &Character) -> bool {
    let weapons = equipped(character).filter(|item| item["definition"]["filterType"] == "Weapon");
    let hands: HashSet<bool> =
        weapons.map(|weapon| character.custom(Custom::OffHand, &text(&weapon["id"])).is_some()).collect();
    hands.len() == 2
}
