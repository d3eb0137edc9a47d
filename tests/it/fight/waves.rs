//! Who comes and goes: waves, phases, traps, surprise and flight.

use serde_json::json;

use super::Fight;
use crate::support::{Client, assert_says, each, enc, encounter, show};

fn fight(roster: &str, rows: &str) -> Fight {
    Fight::of(&format!("party\n  Ana: level 5, ac 10, hp 40\nencounter\n{roster}\n  initiative {rows}\n"))
}

#[test]
fn phases_add_their_xp_and_not_their_number() {
    let rating = &encounter("edition 2014\nparty 4x level 5\nencounter\n  2 Ogre\n  phase 2\n    Troll\n")["difficulty"];
    assert_eq!((&rating["enemy_xp"], &rating["multiplier"]), (&json!(2700), &json!(1.5)));
}

#[test]
fn a_phase_is_called_for_as_the_one_above_falls() {
    let fight = fight("  Wolf\n  phase 2\n    Ogre", "round 1\n  > 9 Ana\n    5 Wolf");
    assert!(fight.events("damage Wolf 1", "phase-due").is_empty());
    assert_eq!(fight.events("damage Wolf 99", "phase-due")[0]["phase"], 2);
    assert_eq!(each(&fight.events("join", "joined").into(), "actor"), json!(["Ogre"]));
}

#[test]
fn a_wave_above_the_top_row_has_its_turn_in_the_round_that_it_comes() {
    let roster = "  Troll\n  wave 2: round 3\n    Ogre: init fixed 30";
    let fight = fight(roster, "round 2\n    9 Troll: hp 10/94\n  > 5 Ana");
    fight.play("next");
    assert_says(&fight.play("join"), &["It is Ogre's turn, in round 3."]);
    assert_says(&fight.play("next"), &["It is Troll's turn, in round 3."]);
    assert_eq!(fight.row("Troll"), "hp 25/94");
}

#[test]
fn deleted_rows_stay_gone_and_the_slain_are_not_rolled_again() {
    let fight = fight("  3 Wolf\n  wave 2\n    Ogre", "round 3\n  > 9 Ana\n    77 Wolf 2: hp 0/11");
    assert_eq!(each(&fight.events("join", "joined").into(), "actor"), json!(["Ogre"]));
    let rolled = fight.0.enc(&["roll", "a.enc", "--json"]).json();
    assert_eq!(each(&rolled["rolls"], "name"), json!(["Ogre"]));
}

#[test]
fn the_editor_asks_before_it_rolls_again_in_mid_fight() {
    let mut client = Client::editing(&fight("  Wolf", "round 3\n  > 9 Ana\n    77 Wolf").text());
    let roll = json!({"command": "enc.roll", "arguments": [{"uri": client.uri_of("a.enc"), "line": 3}]});
    client.request("workspace/executeCommand", roll.clone());
    assert_says(
        client.take("window/showMessageRequest", |_| true)["message"].as_str().unwrap(),
        &["round 3"],
    );
    client.settle();
    assert_says(client.text(), &["77 Wolf"]);
    client.answers.push_back(json!({"title": "Roll again"}));
    client.execute(&roll).unwrap();
    assert!(!client.text().contains("77 Wolf"));
}

#[test]
fn a_lost_turn_mark_is_pointed_out() {
    let fight = fight("  Wolf", "round 3\n    9 Ana\n    5 Wolf");
    assert_eq!(each(&show(&fight.text())["diagnostics"], "code"), json!(["no-turn"]));
    assert_says(&fight.play("next"), &["No row had the `>`"]);
}

#[test]
fn the_end_leaves_out_a_wave_that_never_came_and_names_who_is_standing() {
    let fight = fight(
        "  3 Wolf\n  wave 2\n    1d4 Ogre",
        "round 1\n  > 9 Ana\n    5 Wolf 1: hp 0/11\n    5 Wolf 2: fled\n    5 Wolf 3",
    );
    assert_says(&fight.play("end"), &["for 150 XP", "Wave 2 never joined", "counted in the XP: Wolf 3."]);
}

#[test]
fn one_who_has_fled_is_no_target() {
    let fight = fight("  2 Wolf", "round 1\n  > 9 Ana\n    5 Wolf 1\n    5 Wolf 2");
    fight.play("fled Wolf 1");
    fight.play("damage Wolves 3");
    assert_eq!([fight.hp("Wolf 1"), fight.hp("Wolf 2")], [[11, 11], [8, 11]]);
    for words in ["damage Wolf 1 3", "use Wolf 1 Bite Ana", "use Wolf 2 Bite Wolf 1"] {
        assert_says(&fight.refusal(words), &["Wolf 1 has left the fight"]);
    }
}

#[test]
fn traps_and_events_are_played_with_or_without_a_row() {
    let roster = "  Wolf\n  trap: Pit, save dex 99, 7 piercing, restrained for 1 minute\n  event: Flood, init fixed 5, save str 0, 8 cold, half";
    let fight = fight(roster, "round 1\n  > 9 Ana\n    5 Flood\n    1 Wolf");
    fight.play("use Pit Ana");
    assert_eq!(fight.row("Ana"), "hp 33/40, restrained until round 11");
    assert_says(&fight.reminders("next"), &["DC 0", "`use Flood NAMES`"]);
    fight.play("use Flood Ana, Wolf --saved Ana --failed Wolf");
    assert_eq!([fight.hp("Ana")[0], fight.hp("Wolf")[0]], [29, 3]);
}

#[test]
fn surprise_reaches_the_rows_from_a_side_an_entry_or_a_name() {
    for (line, names) in [
        ("surprised party", json!(["Ana"])),
        ("party: surprised", json!(["Ana"])),
        ("monsters: surprised", json!(["Wolf"])),
        ("surprised Ana, wolves", json!(["Ana", "Wolf"])),
        ("Rat (surprised)", json!(["Rat"])),
    ] {
        let text = format!("party\n  Ana: level 5\nencounter\n  Wolf\n  {line}\n");
        let order = enc(&["roll", "-", "--json"], &text).json()["fight"]["order"].take();
        let mut found: Vec<_> = order
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row["effects"] == json!(["surprised"]))
            .map(|row| row["name"].to_string())
            .collect();
        found.sort();
        assert_eq!(format!("[{}]", found.join(",")), names.to_string(), "{line}");
    }
}

#[test]
fn surprise_costs_the_first_turn_in_2014_and_only_that() {
    let fight = Fight::of(
        "edition 2014\nparty\n  Ana: level 5\nencounter\n  Wolf\n  initiative\n  > 9 Wolf: surprised\n    5 Ana\n",
    );
    assert_says(&fight.refusal("use Wolf Bite Ana"), &["surprised leaves Wolf no actions"]);
    fight.turns(2);
    assert_says(&fight.play("use Wolf Bite Ana"), &["Wolf uses Bite"]);
}

#[test]
fn the_simulator_plays_surprise_and_lair_actions() {
    let lost = |line: &str| {
        let text = format!("edition 2014\nparty 4x level 3\nencounter\n  2 Ogre\n  {line}\n");
        crate::simulator::sim(&text, 300)["hp_lost"].as_f64().unwrap()
    };
    let losses = ["surprised monsters", "", "surprised party"].map(lost);
    assert!(losses[0] * 1.3 < losses[1] && losses[1] * 1.3 < losses[2], "{losses:?}");
    assert!(lost("event: Gas, init fixed 20, save con 99, 3 poison") > losses[1] + 20.0);
}

#[test]
fn the_last_rows_of_an_entry_stay_gone_too_unless_they_are_asked_for() {
    let fight = fight("  3 Ogre", "round 5\n  > 9 Ana\n    5 Ogre 1: hp 1/68");
    assert!(crate::simulator::sim(&fight.text(), 100)["hp_lost"].as_f64().unwrap() < 10.0);
    let rolled = fight.0.enc(&["roll", "a.enc", "--json"]).json();
    assert_eq!(each(&rolled["rolls"], "name"), json!(["Ogre 1"]));
    assert_eq!(each(&fight.events("join", "joined").into(), "actor"), json!(["Ogre 2", "Ogre 3"]));
}

#[test]
fn a_phase_whose_rows_were_deleted_earns_its_xp_if_a_later_one_came() {
    let roster = "  Wolf\n  phase 2\n    Ogre\n  phase 3\n    Ghoul";
    assert_says(&fight(roster, "round 5\n  > 9 Ana\n    5 Ghoul: hp 0/22").play("end"), &["for 700 XP"]);
}
