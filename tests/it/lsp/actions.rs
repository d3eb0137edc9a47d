//! Code actions, quick fixes, lenses and commands.

use serde_json::json;

use super::FORD;
use crate::support::{Client, Folder, assert_says, at, each, enc, encounter, unmarked};

#[track_caller]
fn check(before: &str, title: &str, after: &str) {
    assert_eq!(Client::editing(before).run_action(title), after);
}

#[test]
fn the_command_makes_the_same_edit_as_the_terminal() {
    let mut client = Client::editing(FORD);
    client
        .execute(&json!({"command": "enc.roll", "arguments": [{"uri": client.uri, "line": 6, "seed": 7}]}))
        .unwrap();
    assert_eq!(client.text(), enc(&["roll", "-", "--seed", "7"], FORD).ok());
}

#[test]
fn one_creature_can_be_rolled_alone_and_the_lens_rolls_everyone() {
    let mut client = Client::editing(FORD);
    let scored = |text: &str| {
        each(&encounter(text)["fight"]["order"], "score")
            .as_array()
            .unwrap()
            .iter()
            .filter(|score| !score.is_null())
            .count()
    };
    assert_eq!(scored(client.move_to("$0Goblin Boss").run_action("Roll initiative for Snik")), 1);
    let lenses = client.ask("codeLens", json!({}));
    client.execute(&lenses[0]["command"]).unwrap();
    assert_eq!(scored(client.text()), 6);
    assert_eq!(scored(client.move_to("$0encounter").run_action("Roll for the players too")), 10);
}

#[test]
fn an_outdated_action_works_on_the_text_as_it_is_or_not_at_all() {
    let mut client = Client::editing("encounter\n  Oger\nencounter\n  Wolf: init fixed 3\n");
    let (fix, roll) = (
        client.move_to("$0Oger").action("Change to `Ogre`"),
        client.move_to("$0Wolf").action("Roll initiative"),
    );
    assert_eq!((&fix["edit"], &roll["edit"]), (&json!(null), &json!(null)));
    client.change((0, 0), (0, 0), "# new\n# lines\n");
    client.change((5, 2), (5, 6), "Rat");
    client.execute(&roll["command"]).unwrap();
    assert_eq!(
        client.text(),
        "# new\n# lines\nencounter\n  Oger\nencounter\n  Rat: init fixed 3\n  initiative round 1\n     3 Rat: hp 1/1\n"
    );
    client.change((3, 2), (3, 6), "Troll");
    assert_says(&client.execute(&fix["command"]).unwrap_err(), &["The text has changed"]);
    client.change((2, 0), (4, 0), "");
    assert_says(&client.execute(&roll["command"]).unwrap_err(), &["The text has changed"]);
}

#[test]
fn a_roll_is_refused_with_its_cause() {
    let mut client = Client::editing("$0encounter\n  Oger\n");
    let roll = client.action("Roll initiative");
    assert_says(&client.execute(&roll["command"]).unwrap_err(), &["Line 2: No creature is called `Oger`"]);
}

#[test]
fn hit_points_and_counts_are_rewritten() {
    check("encounter\n  $02d1 Foe: cr 1, hp 3d1+2\n", "Roll count", "encounter\n  2 Foe: cr 1, hp 3d1+2\n");
    check(
        "$0encounter\n  Foe (cr 1, hp 3d1+2)\n  Ogre: hp 9\n",
        "Roll hit points",
        "encounter\n  Foe (cr 1, hp 5)\n  Ogre: hp 9\n",
    );
    check(
        "creature Foe: cr 1, hp 7d1\nencounter\n  $0Foe # big\n",
        "Roll hit points",
        "creature Foe: cr 1, hp 7d1\nencounter\n  Foe: hp 7 # big\n",
    );
    let fight = "encounter\n  $03 Foe: cr 1, hp 9d1\n  initiative\n";
    check(
        &format!("{fight}  3 Foe 1: hp 3/5\n  2 Foe 2: hp 0/5\n  1 Foe 3: prone\n"),
        "Roll hit points",
        &unmarked(&format!("{fight}  3 Foe 1: hp 7/9\n  2 Foe 2: hp 0/9\n  1 Foe 3: hp 9/9, prone\n")),
    );
}

#[test]
fn switching_the_edition() {
    check(
        "# Week 1\n\n# The ford\n$0Ogre\n",
        "Switch to the 2014 rules",
        "# Week 1\n\nedition 2014\n\n# The ford\nOgre\n",
    );
    check("$0Edition: 5e # old\nOgre\n", "Switch to the 2024 rules", "Edition: 2024 # old\nOgre\n");
}

#[test]
fn quick_fixes() {
    check(
        "encounter\n  $02 hungry wolves (9 hp)\n",
        "Change to `Hungry Wolf: like Wolf`",
        "encounter\n  2 Hungry Wolf (9 hp), like Wolf\n",
    );
    check("encounter\n  $0Wolf 2\n", "Change to `2 Wolf`", "encounter\n  2 Wolf\n");
    check("encounter\n  $0Wolf 2\n", "Change to `Wolf \"Wolf 2\"`", "encounter\n  Wolf \"Wolf 2\"\n");
    check("$0Ogre: init 7", "Change to `init fixed 7`", "Ogre: init fixed 7");
    check(
        "encounter\n  $0wave 2: 3 goblins # late\n",
        "Move the monsters to the next line",
        "encounter\n  wave 2 # late\n    3 goblins\n",
    );
    check(
        "encounter\n  Ogre\n  initiative\n    9 Ogre\n  $02 wolves",
        "Move this line to the roster",
        "encounter\n  Ogre\n  2 wolves\n  initiative\n    9 Ogre",
    );
    check(
        "encounter\n  Ogre\n  initiative\n    $09 Wolf: hp 3/11\n",
        "Add one Wolf to the roster",
        "encounter\n  Ogre\n  Wolf\n  initiative\n    9 Wolf: hp 3/11\n",
    );
}

#[test]
fn one_more_or_one_fewer() {
    check("encounter\n  $0- Ogre\n", "Add one Ogre", "encounter\n  - 2 Ogre\n");
    check("encounter\n  $0wolves (x3) + an ogre\n", "Add one Wolf", "encounter\n  wolves (x4) + an ogre\n");
    check(
        "encounter\n  $0Two Headed Troll: cr 5\n",
        "Add one Two Headed Troll",
        "encounter\n  2 Two Headed Troll: cr 5\n",
    );
    check(
        "encounter\n  $02 Wolf\n  initiative\n    9 Wolf 2\n    8 Wolf 1\n",
        "Remove one Wolf",
        "encounter\n  1 Wolf\n  initiative\n    8 Wolf 1\n",
    );
    check("encounter\n  $0three wolves\n", "Remove one Wolf", "encounter\n  2 wolves\n");
    check("encounter\n  $0Ogre\n  Wolf # keep me\n", "Remove one Ogre", "encounter\n  Wolf # keep me\n");
    check("encounter\n  Ogre\n  $0Wolf # keep me\n", "Remove one Wolf", "encounter\n  Ogre\n  # keep me\n");
}

#[test]
fn switching_sides() {
    check(
        "encounter\n  $0Scout # Pell\n  Ogre\n",
        "Make Scout an ally",
        "encounter\n  Ogre\n  allies\n    Scout # Pell\n",
    );
    check(
        "encounter\n  Ogre\n  allies\n    $0Scout\n    Guard\n",
        "Make Scout an enemy",
        "encounter\n  Ogre\n  Scout\n  allies\n    Guard\n",
    );
    check("$0Ogre\n", "Make Ogre neutral", "neutral\n  Ogre\n");
}

#[test]
fn levelling_the_party() {
    let party = "party\n  Aria: 3rd level\n  $0Brom: fighter 2 / rogue 1\n  Cade: level 20\n  2x L9\n";
    check(
        party,
        "Level the party up",
        "party\n  Aria: level 4\n  Brom: fighter 2 / rogue 2\n  Cade: level 20\n  2x L10\n",
    );
    check("$0party: 1, 2\n", "Level the party down", "party: 1, 1\n");
}

#[test]
fn a_copy_for_homebrew_takes_the_built_in_ones_place() {
    let text = "encounter\n  2 goblins\n\nencounter\n  Wolf\n";
    let copied =
        Client::editing(text).move_to("$02 goblins").run_action("Copy Goblin for homebrew").to_owned();
    assert!(
        copied.starts_with("encounter\n  2 goblins\n\ncreature Goblin\n  cr 1/4, type fey")
            && copied.ends_with("\n\nencounter\n  Wolf\n"),
        "{copied}"
    );
    assert_eq!(encounter(&copied.replace("ac 15", "ac 19"))["creatures"][0]["ac"], 19);
}

#[test]
fn an_outdated_action_never_lands_on_the_same_line_in_another_encounter() {
    let mut client = Client::editing("encounter A\n  $0Ogre\nencounter B\n  Wolf\n");
    let remove = client.action("Remove one Ogre");
    client.change((3, 2), (3, 6), "Ogre");
    client.change((1, 2), (1, 2), "2 ");
    assert_says(&client.execute(&remove["command"]).unwrap_err(), &["The text has changed"]);
}

#[test]
fn no_action_gives_a_row_to_another_creature_drops_the_turn_or_reads_a_score_as_a_count() {
    let titles = |text: &str| each(&Client::editing(text).actions(), "title").to_string();
    let twins = titles("encounter\n  $0Wolf\n  Wolf: ac 20\n  initiative\n    9 Wolf 1\n    8 Wolf 2\n");
    assert!(
        twins.contains("Roll initiative for Wolf") && !twins.contains("one Wolf") && !twins.contains("Make"),
        "{twins}"
    );
    let acting = titles("encounter\n  $0Wolf\n  initiative\n  > 9 Wolf\n");
    assert!(acting.contains("Next turn") && !acting.contains("Remove one"), "{acting}");
    let misspelt = titles("encounter\n  Ogre\n  initiative\n    $012 Orge\n");
    assert!(misspelt.contains("Change to `Ogre`") && !misspelt.contains("roster"), "{misspelt}");
}

#[test]
fn a_selection_that_ends_at_the_start_of_a_line_leaves_that_line_out() {
    let mut client = Client::editing("encounter\n  Wolf\n  Oger\n");
    for (column, has_the_fix) in [(0, false), (1, true)] {
        let range = json!({"start": at(1, 0), "end": at(2, column)});
        let actions = client.ask("codeAction", json!({"range": range, "context": {"diagnostics": []}}));
        assert_eq!(each(&actions, "title").to_string().contains("Change to `Ogre`"), has_the_fix);
    }
}

#[test]
fn an_edit_that_the_editor_refuses_is_reported_with_its_cause() {
    let mut client = Client::editing(FORD);
    let roll = client.move_to("$04 Goblin").action("Roll initiative");
    for (reply, cause) in [
        (json!({"result": {"applied": false, "failureReason": "it is locked"}}), "It says: it is locked."),
        (json!({"error": {"code": -32603, "message": "No such buffer."}}), "It says: No such buffer."),
        (json!({"result": {"applied": false}}), "or the file is read-only"),
    ] {
        client.edit_refusal = Some(reply);
        client.request("workspace/executeCommand", roll["command"].clone());
        let shown = client.take("window/showMessage", |_| true);
        assert_says(shown["message"].as_str().unwrap(), &["Nothing was done", cause]);
    }
}

#[test]
fn a_creature_that_was_copied_to_the_bestiary_but_not_removed_is_not_said_to_have_moved() {
    let mut client = Client::in_folder(Folder::with(&[("campaign.enc", "")]));
    client.open("a.enc", "$0creature Hag\n  cr 2\n");
    client.edit_refusal = Some(json!({"result": {"applied": false}}));
    let action = client.action("Move Hag to the campaign's bestiary");
    client.request("workspace/executeCommand", action["command"].clone());
    let shown = client.take("window/showMessage", |_| true);
    assert_says(shown["message"].as_str().unwrap(), &["bestiary/hag.enc", "still here too"]);
}
