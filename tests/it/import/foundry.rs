//! Foundry's items, whose data counts for more than their descriptions.

use serde_json::{Value, json};

use super::imported;
use crate::support::assert_says;

fn actor_with(kind: &str, system: Value) -> String {
    let abilities = json!({"str": {"value": 16}, "dex": {"value": 18}, "con": {"value": 14}});
    let items = [json!({"name": "Axe", "type": kind, "system": system})];
    let system =
        json!({"abilities": abilities, "details": {"cr": 1}, "attributes": {"ac": {"calc": "default"}}});
    imported(&json!({"name": "Raider", "type": "npc", "system": system, "items": items}).to_string())
}

#[test]
fn a_stale_description_gives_way_to_what_foundry_rolls() {
    let axe = |hit: &str, parts: Value| {
        actor_with(
            "weapon",
            json!({
                "description": {"value": format!("<p>Melee Weapon Attack: +5 to hit. Hit: {hit}</p>")}, "magicalBonus": 2,
                "damage": {"base": {"number": 1, "denomination": 8, "types": ["slashing"]}},
                "activities": {"a": {"type": "attack", "damage": {"parts": parts}}},
            }),
        )
    };
    let (plain, fire) =
        ("7 (1d8 + 3) slashing damage", json!([{"number": 2, "denomination": 6, "types": ["fire"]}]));
    assert_says(&axe(plain, json!([])), &["attack +7, reach 5, 1d8+5 slashing", "Its description differs"]);
    assert_says(&axe(plain, fire.clone()), &["1d8+5 slashing, 2d6 fire"]);
    assert_says(&axe(&format!("{plain} plus 2 (1d4) fire damage."), fire), &["1d8+5 slashing, 2d6 fire"]);
    let versatile = format!("{plain}, or 8 (1d10 + 3) slashing damage if used with two hands.");
    assert_says(&axe(&versatile, json!([])), &["1d8+5 slashing, or 1d10+5 slashing if two-handed"]);
}

#[test]
fn an_old_item_holds_its_attack_itself() {
    let old = |action: &str, properties: Value| {
        actor_with(
            "weapon",
            json!({
                "description": {"value": "<p>It attacks.</p>"}, "activation": {"type": "action"}, "actionType": action,
                "attackBonus": "1", "proficient": true, "properties": properties, "range": {"value": 10},
                "damage": {"parts": [["1d12 + @mod", "slashing"], ["1d4[fire]", "fire"]]},
            }),
        )
    };
    assert_says(
        &old("mwak", json!({"fin": false})),
        &["Axe: attack +6, reach 10, 1d12+3 slashing, 1d4 fire"],
    );
    assert_says(&old("mwak", json!({"fin": true})), &["Axe: attack +7, reach 10, 1d12+4 slashing"]);
    assert_says(&old("rwak", json!([])), &["Axe: attack +7, range 10, 1d12+4 slashing"]);
}

#[test]
fn a_save_has_the_figures_of_its_data_or_is_listed() {
    let breath = |words: &str| {
        actor_with(
            "feat",
            json!({
                "description": {"value": words}, "activation": {"type": "action"}, "actionType": "save",
                "save": {"ability": "dex", "scaling": "con"}, "damage": {"parts": [["4d6", "fire"]]},
            }),
        )
    };
    let words = "Each creature in a 15-foot cone must make a DC 10 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save.";
    assert_says(&breath(words), &["Axe: save dex 12, cone 15, 4d6 fire"]);
    assert_says(&breath("It breathes."), &["Not read: Axe: DC 12 dex save, 14 (4d6) fire"]);
}
