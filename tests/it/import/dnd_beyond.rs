//! D&D Beyond's characters, whose figures come from their modifiers.

use serde_json::{Value, json};

use super::{fixture, imported};
use crate::support::{assert_says, enc};

/// Of level 5, with modifiers of -1, +3, +2, 0, +1 and +4. The modifiers are those of a class feature.
fn character(class: &str, modifiers: &[Value], inventory: &[Value]) -> Value {
    let stats: Vec<_> =
        (1..).zip([8, 16, 14, 10, 12, 18]).map(|(id, value)| json!({"id": id, "value": value})).collect();
    let mut modifiers = modifiers.to_vec();
    modifiers.iter_mut().for_each(|modifier| modifier["componentId"] = 10.into());
    let class = json!({
        "level": 5, "isStartingClass": true, "definition": {"name": class, "hitDice": 8},
        "classFeatures": [{"definition": {"id": 10, "name": "Fighting Style", "requiredLevel": 1}}],
    });
    json!({
        "name": "Marek", "baseHitPoints": 30, "stats": stats, "classes": [class],
        "modifiers": {"class": modifiers}, "inventory": inventory,
    })
}

fn modifier(kind: &str, subject: &str, value: i32) -> Value {
    json!({"type": kind, "subType": subject, "value": value})
}

fn of_ability(kind: &str, subject: &str, ability: u8) -> Value {
    json!({"type": kind, "subType": subject, "statId": ability})
}

fn armor(name: &str, kind: u8, ac: u8, bonus: i32) -> Value {
    json!({"equipped": true, "definition": {
        "name": if bonus == 0 { name.to_owned() } else { format!("{name}, +{bonus}") }, "baseArmorName": name,
        "armorTypeId": kind, "armorClass": ac, "grantedModifiers": [modifier("bonus", "armor-class", bonus)],
    }})
}

#[track_caller]
fn assert_gives(character: &Value, pieces: &[&str]) {
    assert_says(&imported(&character.to_string()), pieces);
}

#[test]
fn a_character_has_the_figures_of_their_sheet() {
    // The increase of level 8, the amulet and the potion count for nothing.
    let expected = "\
party
  Aria: level 5, wizard

character Aria
  subclass School of Evocation, species High Elf
  ac 13, hp 32, init +7
  str 8, dex 14, con 14, int 18, wis 12, cha 10
  save str +0, save dex +3, save con +3, save int +8, save wis +5, save cha +1
  feats Alert
  items +1 Light Crossbow, Ring of Protection
  spells Fire Bolt, Fireball
  spells 1/day: Misty Step
  # The source uses the 2014 rules, which `edition 2014` selects.
  # Not attuned: Amulet of Health
  # Not prepared: Alarm
";
    let source = fixture("dnd-beyond.json");
    assert_eq!(imported(&source), expected);
    assert_eq!(imported(&serde_json::from_str::<Value>(&source).unwrap()["data"].to_string()), expected);
}

#[test]
fn the_best_armor_and_the_best_shield_count() {
    let (scale, plate, shield) =
        (armor("Scale Mail", 2, 14, 0), armor("Plate", 3, 18, 1), armor("Shield", 4, 2, 0));
    let defense = [modifier("bonus", "armored-armor-class", 1)];
    assert_gives(&character("Fighter", &defense, &[]), &["ac 13,"]);
    assert_gives(&character("Fighter", &defense, &[armor("Leather", 1, 11, 0)]), &["ac 15,"]);
    assert_gives(&character("Fighter", &[], &[scale.clone(), shield.clone()]), &["ac 18,"]);
    assert_gives(
        &character("Fighter", &[modifier("set", "ac-max-dex-armored-modifier", 3)], &[scale]),
        &["ac 17,"],
    );
    let all = [armor("Leather", 1, 11, 2), plate, shield, armor("Shield", 4, 2, 1)];
    assert_gives(&character("Fighter", &[], &all), &["ac 22,", "+1 Plate Armor"]);
}

#[test]
fn an_unarmored_defense_needs_no_armor_and_may_forbid_a_shield() {
    let defense = |ability| [of_ability("set", "unarmored-armor-class", ability)];
    let shield = [armor("Shield", 4, 2, 0)];
    assert_gives(&character("Barbarian", &defense(3), &shield), &["ac 17,"]);
    assert_gives(&character("Barbarian", &defense(3), &[armor("Leather", 1, 11, 0)]), &["ac 14,"]);
    assert_gives(&character("Monk", &defense(5), &[]), &["ac 14,"]);
    assert_gives(&character("Monk", &defense(5), &shield), &["ac 15,", "D&D Beyond may show more"]);
    assert_gives(&character("Wizard", &[modifier("bonus", "unarmored-armor-class", 2)], &[]), &["ac 15,"]);
    let mut shelled = character("Fighter", &[], &shield);
    shelled["modifiers"]["race"] =
        json!([modifier("set", "unarmored-armor-class", 7), modifier("ignore", "unarmored-dex-ac-bonus", 0)]);
    assert_gives(&shelled, &["ac 19,"]);
}

#[test]
fn what_the_player_typed_over_the_sheet_counts() {
    for (kind, of, value, expected) in [
        (1, None, json!(20), "ac 20,"),
        (1, None, json!(null), "ac 13,"),
        (1, None, json!("lots"), "Not read: AC: lots"),
        (2, None, json!("2"), "ac 15,"),
        (4, None, json!(16), "ac 16,"),
        (38, Some("2"), json!(9), "save dex +9,"),
        (39, Some("2"), json!(1), "save dex +4,"),
        (41, Some("2"), json!(3), "save dex +6,"),
    ] {
        let mut character = character("Rogue", &[], &[]);
        character["characterValues"] = json!([{"typeId": kind, "valueId": of, "value": value}]);
        assert_gives(&character, &[expected]);
    }
}

#[test]
fn a_score_stops_at_its_maximum_and_has_one_origin() {
    let increase = modifier("bonus", "charisma-score", 4);
    let mut raised = increase.clone();
    raised["restriction"] = "+4 to score maximum".into();
    assert_gives(&character("Bard", &[raised], &[]), &["cha 22\n"]);
    let mut bard = character("Bard", &[increase, modifier("set", "strength-score", 19)], &[]);
    assert_gives(&bard, &["str 19,", "cha 20\n"]);
    bard["bonusStats"] = json!([{"id": 6, "value": 1}]);
    bard["overrideStats"] = json!([{"id": 1, "value": 6}]);
    bard["modifiers"]["race"] = json!([modifier("bonus", "wisdom-score", 2)]);
    assert_gives(&bard, &["str 6,", "wis 14, cha 21\n"]);
    bard["background"] = json!({"definition": {"grantedFeats": [{"name": "Ability Scores"}]}});
    assert_gives(&bard, &["wis 12,"]);
}

#[test]
fn a_second_class_gives_its_own_hit_points_and_no_saves() {
    let mut proficiency = modifier("proficiency", "constitution-saving-throws", 0);
    proficiency["availableToMulticlass"] = false.into();
    let mut both = character("Sorcerer", &[modifier("bonus", "hit-points-per-level", 1), proficiency], &[]);
    assert_gives(&both, &["hp 45,", "save con +5,"]);
    both["classes"][0]["isStartingClass"] = false.into();
    let fighter =
        json!({"level": 2, "isStartingClass": true, "definition": {"name": "Fighter", "hitDice": 10}});
    both["classes"].as_array_mut().unwrap().push(fighter);
    both["modifiers"]["feat"] = json!([modifier("bonus", "hit-points-per-level", 2)]);
    // 30 rolled, 14 for Constitution, 5 for the class and 14 for the feat.
    assert_gives(&both, &["Marek: fighter 2 / sorcerer 5", "hp 63,", "save con +2,"]);
    // 10 + 6 + 5 × 5 in place of the 30.
    both["preferences"] = json!({"hitPointType": 1});
    assert_gives(&both, &["hp 74,"]);
    both["overrideHitPoints"] = 50.into();
    assert_gives(&both, &["hp 50,"]);
}

#[test]
fn a_bonus_may_be_an_ability_or_the_proficiency_bonus() {
    assert_gives(&character("Paladin", &[of_ability("bonus", "saving-throws", 6)], &[]), &["save str +3,"]);
    let (alert, half) = (
        json!({"type": "bonus", "subType": "initiative", "bonusTypes": [1]}),
        modifier("half-proficiency", "initiative", 0),
    );
    assert_gives(&character("Bard", std::slice::from_ref(&half), &[]), &["init +4"]);
    assert_gives(&character("Bard", &[alert, half], &[]), &["init +6"]);
}

#[test]
fn what_holds_at_times_or_is_rolled_is_flagged() {
    let mut ward = modifier("bonus", "armor-class", 2);
    ward["restriction"] = "against arrows".into();
    let rolled =
        json!({"type": "bonus", "subType": "initiative", "dice": {"diceCount": 1, "diceString": "1d8"}});
    assert_gives(
        &character("Rogue", &[ward, rolled, modifier("resistance", "fire", 0)], &[]),
        &[
            "ac 13, hp 40\n",
            "resist fire",
            "Not read: Initiative: bonus initiative 1d8",
            "Not read: Bonus armor class +2, which holds only at times: against arrows",
        ],
    );
}

#[test]
fn a_modifier_of_no_feature_is_flagged_and_not_counted() {
    let mut character = character("Rogue", &[modifier("bonus", "armor-class", 2)], &[]);
    character["modifiers"]["class"][0]["componentId"] = 99.into();
    assert_gives(&character, &["ac 13,", "Not read: Bonus armor class +2: no class feature"]);
}

#[test]
fn styles_known_spells_and_named_weapons_are_listed() {
    let sword = json!({"equipped": true, "definition": {"name": "Ember, the Last", "filterType": "Weapon", "type": "Longsword"}});
    let mut ranger = character("Ranger", &[], &[sword]);
    ranger["options"] = json!({"class": [{"componentId": 10, "definition": {"id": 30, "name": "Archery"}}]});
    ranger["classSpells"] = json!([{"spells": [{"definition": {"name": "Longstrider", "level": 1}, "countsAsKnownSpell": true}]}]);
    assert_gives(
        &ranger,
        &[
            "feats Archery",
            "items \"Ember, the Last\"",
            "spells Longstrider",
            "Not read: Attack with Ember, the Last",
        ],
    );
}

#[test]
fn a_private_character_is_explained() {
    let run = enc(&["import", "-"], r#"{"success": false, "message": "No.", "data": {"errorCode": "x"}}"#);
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["Make the character public"]);
}
