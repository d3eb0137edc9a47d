//! Foundry's characters, whose figures come from their classes, items and effects.

use serde_json::{Value, json};

use super::{fixture, imported};
use crate::support::{assert_says, enc};

/// A wizard of level 5 with modifiers of -1, +3, +2, +4, +1 and 0, and so with 32 hit points.
fn actor(items: &[Value]) -> Value {
    let taken = json!({"1": "max", "2": "avg", "3": "avg", "4": "avg", "5": "avg"});
    let advancement = json!([
        {"type": "HitPoints", "value": taken},
        {"type": "ScaleValue", "configuration": {"identifier": "thick-skin", "scale": {"2": {"value": 2}, "6": {"value": 4}}}},
    ]);
    let class = json!({"name": "Wizard", "type": "class", "system": {
        "levels": 5, "hitDice": "d6", "source": {"rules": "2024"}, "advancement": advancement,
    }});
    let abilities = json!({
        "str": {"value": 8}, "dex": {"value": 16}, "con": {"value": 14},
        "int": {"value": 18, "proficient": 1}, "wis": {"value": 12}, "cha": {"value": 10},
    });
    let items: Vec<_> = [&class].into_iter().chain(items).collect();
    let system = json!({"abilities": abilities, "attributes": {"ac": {"calc": "default"}}});
    json!({"name": "Aria", "type": "character", "system": system, "items": items})
}

fn effect(changes: &[(&str, u8, &str)]) -> Value {
    let changes: Vec<_> =
        changes.iter().map(|(key, mode, value)| json!({"key": key, "mode": mode, "value": value})).collect();
    json!({"name": "Ward", "transfer": true, "changes": changes})
}

fn changed(changes: &[(&str, u8, &str)]) -> Value {
    actor(&[json!({"name": "Gift", "type": "feat", "system": {}, "effects": [effect(changes)]})])
}

fn armor(kind: &str, armor: Value) -> Value {
    json!({"name": "Armor", "type": "equipment", "system": {"equipped": true, "type": {"value": kind}, "armor": armor}})
}

#[track_caller]
fn assert_gives(actor: &Value, pieces: &[&str]) {
    assert_says(&imported(&actor.to_string()), pieces);
}

const BONUS: &str = "system.attributes.ac.bonus";

#[test]
fn a_character_has_the_figures_of_their_sheet() {
    // AC is 14 + 1 + 2 for Dexterity + 2 + 1 + 1. Hit points are 10 + 6 + 6 + 9 + 3, and 1 for each level.
    let expected = "\
party
  Marek: fighter 4 / rogue 1

character Marek
  subclass Champion, species Hill Dwarf
  ac 21, hp 39, init +3
  str 16, dex 16, con 13, int 10, wis 12, cha 8
  save str +7, save dex +4, save con +5, save int +1, save wis +2, save cha +0
  resist poison
  feats Defense
  items +1 Scale Mail, Shield, +1 Longsword, Cloak of Protection
  spells Light
  spells 1/day: Misty Step
  # Not equipped: Javelin
";
    assert_eq!(imported(&fixture("foundry-character.yml")), expected);
}

#[test]
fn each_calculation_gives_its_armor_class() {
    for (ac, expected) in [
        (json!({"calc": "default"}), "ac 15,"),
        (json!({"calc": "mage"}), "ac 18,"),
        (json!({"calc": "draconic"}), "ac 18,"),
        (json!({"calc": "unarmoredMonk"}), "ac 16,"),
        (json!({"calc": "unarmoredBarb"}), "ac 17,"),
        (json!({"calc": "unarmoredBard"}), "ac 15,"),
        (json!({"calc": "natural", "flat": 17}), "ac 19,"),
        (json!({"calc": "flat", "flat": 17}), "ac 17,"),
        (
            json!({"calc": "custom", "formula": "@attributes.ac.armor + min(@abilities.int.mod, 3) - (1 - 2)"}),
            "ac 16,",
        ),
        (json!({"calcs": ["unarmored", "armored", "unarmoredMonk"]}), "ac 15,"),
        (
            json!({"calcs": ["unarmored", "armored", "mage"], "formulas": [{"formula": "20", "armored": true}]}),
            "ac 18,",
        ),
        (json!({"calcs": ["unarmored"], "override": 12}), "ac 12,"),
        (json!({"calc": "custom", "formula": "@attributes.luck"}), "Not read: AC:"),
        (json!({"calc": "bladesong"}), "Not read: AC:"),
    ] {
        let mut actor = actor(&[armor("shield", json!({"value": 2}))]);
        actor["system"]["attributes"]["ac"] = ac;
        assert_gives(&actor, &[expected]);
    }
}

#[test]
fn armor_limits_dexterity_and_its_magic_may_need_attunement() {
    assert_gives(&actor(&[armor("light", json!({"value": 12, "dex": null}))]), &["ac 15,"]);
    assert_gives(&actor(&[armor("medium", json!({"value": 14, "dex": 2}))]), &["ac 16,"]);
    let mut plate = armor("heavy", json!({"value": 18, "magicalBonus": 2}));
    assert_gives(&actor(&[plate.clone()]), &["ac 20,"]);
    plate["system"]["attunement"] = "required".into();
    plate["system"]["type"]["baseItem"] = "plate".into();
    assert_gives(&actor(&[plate]), &["ac 18,", "items Plate Armor", "Not attuned:"]);
}

#[test]
fn an_effect_counts_only_while_it_is_in_force() {
    let ring = |system: Value, (key, value): (&str, bool)| {
        let mut effect = effect(&[(BONUS, 2, "1")]);
        effect[key] = value.into();
        actor(&[
            json!({"_id": "ring", "name": "Ring", "type": "equipment", "system": system, "effects": [effect]}),
        ])
    };
    let (worn, on) = (json!({"equipped": true}), ("disabled", false));
    assert_gives(&ring(worn.clone(), on), &["ac 14,"]);
    assert_gives(&ring(worn.clone(), ("disabled", true)), &["ac 13,"]);
    assert_gives(&ring(worn.clone(), ("transfer", false)), &["ac 13,"]);
    assert_gives(&ring(json!({"equipped": false}), on), &["ac 13,"]);
    assert_gives(&ring(json!({"equipped": true, "attunement": "required"}), on), &["ac 13,"]);
    assert_gives(&ring(json!({"equipped": true, "attunement": 1}), on), &["ac 13,"]);
    for (system, expected) in [(worn, "ac 14,"), (json!({"equipped": false}), "ac 13,")] {
        let mut old = ring(system, on);
        old["effects"] = json!([effect(&[(BONUS, 2, "1")])]);
        old["effects"][0]["origin"] = "Actor.aria.Item.ring".into();
        assert_gives(&old, &[expected]);
    }
    let mut cast_on = actor(&[]);
    cast_on["effects"] = json!([effect(&[("system.attributes.ac.calc", 5, "mage")])]);
    assert_gives(&cast_on, &["ac 16,", "include the effect Ward, which may not last"]);
}

#[test]
fn effects_change_scores_and_all_that_follows_from_them() {
    let constitution = "system.abilities.con.value";
    assert_gives(&changed(&[(constitution, 4, "19")]), &["hp 42,", "con 19,", "save con +4,"]);
    assert_gives(&changed(&[(constitution, 3, "17"), (constitution, 2, "4")]), &["hp 37,", "con 17,"]);
    assert_gives(&changed(&[("system.attributes.hp.bonuses.level", 2, "2")]), &["hp 42,"]);
    assert_gives(
        &changed(&[("system.attributes.hp.bonuses.overall", 2, "@classes.wizard.levels")]),
        &["hp 37,"],
    );
    assert_gives(&changed(&[("system.attributes.hp.max", 5, "50")]), &["hp 50,"]);
    assert_gives(&changed(&[("system.attributes.ac.min", 5, "17")]), &["ac 17,"]);
    assert_gives(&changed(&[(BONUS, 2, "@scale.wizard.thick-skin"), (BONUS, 2, "-1")]), &["ac 14,"]);
    assert_gives(&changed(&[(BONUS, 2, "ceil(@prof / 2)")]), &["ac 15,"]);
    assert_gives(&changed(&[("system.attributes.prof", 2, "1")]), &["save int +8,"]);
    assert_gives(
        &changed(&[("system.bonuses.abilities.save", 2, "max(1, @abilities.cha.mod)")]),
        &["save str +0,"],
    );
    assert_gives(&changed(&[("system.traits.dr.value", 2, "fire")]), &["resist fire"]);
}

#[test]
fn initiative_follows_the_edition() {
    for (flag, rules, expected) in [
        ("initiativeAlert", "2024", "init +6"),
        ("initiativeAlert", "2014", "init +8"),
        ("initiativeAlert", "", "Not read: Initiative"),
        ("jackOfAllTrades", "2024", "init +3"),
        ("jackOfAllTrades", "2014", "init +4"),
        ("remarkableAthlete", "2014", "init +5"),
    ] {
        let mut actor = changed(&[(&format!("flags.dnd5e.{flag}"), 5, "true")]);
        actor["items"][0]["system"]["source"]["rules"] = rules.into();
        assert_gives(&actor, &[expected]);
    }
}

#[test]
fn what_cannot_be_worked_out_is_left_out_and_listed() {
    let unread = |actor: &Value| {
        let run = enc(&["import", "-", "--json"], &actor.to_string()).json();
        let messages = crate::support::each(&run["summary"]["unread"], "message");
        (run["text"].as_str().unwrap().to_owned(), messages)
    };
    let (text, messages) = unread(&changed(&[("system.abilities.dex.value", 0, "2")]));
    assert_says(&text, &["\n  hp 32\n  str 8, con 14,", "save str -1, save con +2"]);
    assert_eq!(messages, json!(["Aria: AC", "Aria: Initiative", "Aria: Score of dex", "Aria: Save of dex"]));
    assert_eq!(unread(&changed(&[(BONUS, 2, "1d4")])).1, json!(["Aria: AC"]));
    assert_eq!(unread(&changed(&[("system.attributes.ac.value", 2, "1")])).1, json!(["Aria: AC"]));
    assert_eq!(unread(&changed(&[("system.attributes.hp.max", 2, "5")])).1, json!(["Aria: Hit points"]));
    let mut unfinished = actor(&[]);
    unfinished["items"][0]["system"]["levels"] = 6.into();
    assert_gives(&unfinished, &["Not read: Hit points: none were taken for level 6 of Wizard."]);
}

#[test]
fn only_the_spells_that_can_be_cast_today_are_listed() {
    let spell = |name: &str, system: Value| json!({"name": name, "type": "spell", "system": system});
    let daily = json!({"max": "1", "recovery": [{"period": "lr"}]});
    let mut of_a_wand = spell("Web", json!({"level": 2, "method": "spell"}));
    of_a_wand["flags"] = json!({"dnd5e": {"cachedFor": ".Item.wand.Activity.cast"}});
    let spells = [
        spell("Sleep", json!({"level": 1, "preparation": {"mode": "prepared", "prepared": true}})),
        spell("Alarm", json!({"level": 1, "preparation": {"mode": "prepared", "prepared": false}})),
        spell("Shield", json!({"level": 1, "method": "spell", "prepared": 2, "uses": daily})),
        spell("Mage Armor", json!({"level": 1, "method": "atwill"})),
        of_a_wand,
    ];
    assert_gives(
        &actor(&spells),
        &[
            "spells Sleep, Shield\n  spells at will: Mage Armor\n  spells 1/day: Shield\n",
            "Not prepared: Alarm",
            "Not read: Spells of items and features: Web",
        ],
    );
}

#[test]
fn huge_and_deep_changes_do_no_harm() {
    let (deep, nested) =
        (format!("system{}", ".a".repeat(50_000)), format!("{}1{}", "(".repeat(400), ")".repeat(400)));
    let mut changes =
        vec![(deep.as_str(), 5, "1"), (BONUS, 2, nested.as_str()), ("system.abilities", 5, "1")];
    changes.extend([("system.abilities.str.value", 1, "32767"); 5]);
    changes
        .extend([("system.attributes.hp.bonuses.level", 2, "9999"), ("system.attributes.prof", 5, "32767")]);
    assert_gives(&changed(&changes), &["Not read: AC", "Not read: Hit points", "Not read: Score of str"]);
}
