//! Ratings, and the breakdown that explains them.

use serde_json::{Value, json};

use crate::support::{assert_says, each, enc, encounter, problems, show};

/// One key of the difficulty of several encounters, each with one line of monsters.
fn rate(head: &str, rosters: &[&str], key: &str) -> Value {
    let encounters: String = rosters.iter().map(|roster| format!("encounter\n  {roster}\n")).collect();
    each(&show(&format!("{head}\n{encounters}"))["encounters"], &format!("difficulty/{key}"))
}

fn breakdown(text: &str) -> String {
    enc(&["show", "-"], text).out
}

#[test]
fn each_2024_budget_is_a_ceiling() {
    let rosters = [
        "Foe: xp 99",
        "Foe: xp 100",
        "Foe: xp 200",
        "Foe: xp 201",
        "Foe: xp 300",
        "Foe: xp 301",
        "Foe: xp 400",
        "Foe: xp 401",
    ];
    assert_eq!(
        rate("party 4x level 1", &rosters, "tier"),
        json!(["trivial", "low", "low", "moderate", "moderate", "high", "high", "high"])
    );
    assert_eq!(rate("party 4x level 1", &rosters[6..], "over_budget"), json!([false, true]));
    assert_eq!(rate("tiers threshold\nparty 4x level 1", &rosters, "bars"), json!([0, 0, 1, 1, 2, 2, 3, 3]));
    assert_eq!(rate("tiers threshold\nparty 4x level 1", &rosters[6..], "over_budget"), json!([false, true]));
}

#[test]
fn each_2014_threshold_is_a_floor_and_nothing_is_over_budget() {
    let rosters = ["Foe: xp 99", "Foe: xp 100", "Foe: xp 200", "Foe: xp 299", "Foe: xp 300", "Foe: xp 9000"];
    assert_eq!(
        rate("edition 2014\nparty 4x level 1", &rosters, "tier"),
        json!(["trivial", "easy", "medium", "medium", "hard", "deadly"])
    );
    assert_eq!(rate("edition 2014\nparty 4x level 1", &rosters[5..], "over_budget"), json!([false]));
    assert_eq!(rate("edition 2014\nparty level 18", &["Ogre"], "budget/medium"), json!([4200]));
}

#[test]
fn the_multiplier_steps_where_the_table_says_and_rounds_down() {
    let rosters: Vec<String> =
        [1, 2, 3, 6, 7, 10, 11, 14, 15].iter().map(|count| format!("{count}x cr 1/8")).collect();
    let rosters: Vec<&str> = rosters.iter().map(String::as_str).collect();
    let multipliers = |size| rate(&format!("edition 2014\nparty {size}x level 5"), &rosters, "multiplier");
    assert_eq!(multipliers(2), json!([1.5, 2.0, 2.5, 2.5, 3.0, 3.0, 4.0, 4.0, 5.0]));
    assert_eq!(multipliers(3), json!([1.0, 1.5, 2.0, 2.0, 2.5, 2.5, 3.0, 3.0, 4.0]));
    assert_eq!(multipliers(5), multipliers(3));
    assert_eq!(multipliers(6), json!([0.5, 1.0, 1.5, 1.5, 2.0, 2.0, 2.5, 2.5, 3.0]));
    assert_eq!(
        rate(
            "edition 2014\nparty 4x level 5",
            &["7x cr 1/8", "Troll\n  8 Rat: minor", "8 Rat: minor"],
            "rated_xp"
        ),
        json!([437, 1880, 80])
    );
}

#[test]
fn allies_subtract_neutrals_do_nothing_and_neither_is_awarded() {
    let rated = encounter(
        "edition 2014\nparty 4x level 3\nencounter\n  Ogre\n  allies\n  2 Scout\n  neutral\n  9 Commoner\n  monsters\n  Ogre\n",
    );
    assert_eq!(each(&rated["creatures"], "side"), json!(["enemy", "ally", "neutral", "enemy"]));
    assert_eq!(
        (&rated["difficulty"]["rated_xp"], &rated["award"]),
        (&json!(1050), &json!({"xp": 900, "each": 225}))
    );
    assert_eq!(rate("party 4x level 3", &["Wolf\n  allies\n  cr 8"], "rated_xp"), json!([0]));
}

#[test]
fn an_ally_with_a_level_joins_the_party_and_a_party_member_with_a_cr_is_an_ally() {
    let shown = show(
        "party\n  2x level 3\n  Rex: cr 1/4\nencounter\n  Ogre\n  allies\n    Sir Pell: fighter 5\nencounter\n  absent Rex\n  Ogre\n",
    );
    assert_eq!(each(&shown["encounters"], "difficulty/budget/low"), json!([800, 300]));
    assert_eq!(each(&shown["encounters"], "difficulty/ally_xp"), json!([50, 0]));
    assert_eq!(each(&shown["encounters"], "award/each"), json!([150, 225]));
}

#[test]
fn an_encounter_takes_its_own_party_or_the_nearest_above_or_the_first_below() {
    let text = "encounter\n  Wolf\nparty level 1\nparty level 2\nencounter\n  party level 9\n  Wolf\nencounter\n  Wolf\n";
    assert_eq!(each(&show(text)["encounters"], "party/0/level"), json!([1, 9, 2]));
}

#[test]
fn the_absent_and_those_without_a_level_take_no_share() {
    let shown = show(
        "party\n  Aria: level 2\n  Brom: level 2\n  3x level 2\n  Pip\nencounter\n  absent brom and Character 2\n  Ogre\n",
    );
    assert_eq!(
        each(&shown["encounters"][0]["party"], "name"),
        json!(["Aria", "Character 1", "Character 3", "Pip"])
    );
    assert_eq!(
        (&shown["encounters"][0]["award"]["each"], problems(&shown)),
        (&json!(150), vec!["missing-level@5".to_owned()])
    );
}

#[test]
fn no_levels_or_no_enemies_means_no_rating() {
    let shown = show(
        "party\n  Aria\nencounter\n  Ogre\nparty 4x level 3\nencounter\n  allies\n  Scout\nencounter\n  0 Wolf\n",
    );
    assert_eq!(each(&shown["encounters"], "difficulty"), json!([null, null, null]));
    assert_eq!(shown["encounters"][0]["award"], json!({"xp": 450, "each": null}));
}

#[test]
fn overrides_lairs_and_cr_0() {
    let roster = "Mote: cr 0\nRat\nRat: cr 0\nOgre: cr 4\nOgre: xp 7, cr 4\nWolf: xp 0\nSmoky: like Adult Red Dragon, lair\nAboleth: lair, xp 5\nWolf: like Ogre";
    assert_eq!(
        each(&encounter(&format!("encounter\n{roster}"))["creatures"], "xp"),
        json!([0, 10, 10, 1100, 7, 0, 20_000, 5, 450])
    );
}

#[test]
fn uncertain_counts_run_from_few_enemies_and_many_allies_to_the_reverse() {
    let rated =
        encounter("party 4x level 1\nencounter\n  1d4+1 Wolf\n  2-4 Bandit\n  allies\n  1d2-1 Guard\n");
    assert_eq!((&rated["easiest"]["rated_xp"], &rated["difficulty"]["rated_xp"]), (&json!(125), &json!(350)));
    assert_eq!(encounter("party 4x level 1\nencounter\n  1d4-2 Wolf\n")["easiest"]["rated_xp"], 0);
    assert_eq!(encounter("party 4x level 1\nencounter\n  2 Wolf\n")["easiest"], json!(null));
}

#[test]
fn waves_are_rated_apart_unless_one_arrives_during_the_fight() {
    let rated = encounter(
        "edition 2014\nparty 4x level 3\nencounter\n  wave 1\n  4 Goblin\n  wave 2: the boss\n  Ogre\n  wave 3: from the well, round 2\n  Harpy\n  wave 4\n  Wolf\n  allies\n  Guard\n  trap: Pit, xp 100\n",
    );
    assert_eq!(each(&rated["waves"], "rated_xp"), json!([350, 937, 25]));
    assert_eq!((&rated["difficulty"]["tier"], &rated["award"]["xp"]), (&json!("hard"), &json!(1000)));
    assert_eq!(
        encounter("party 4x level 3\nencounter\n  2 Ogre\n  wave 2: round 2\n  4 Harpy\n")["waves"],
        json!([])
    );
}

#[test]
fn a_target_is_matched_by_bars() {
    let missed = |target: &str| {
        problems(&show(&format!("party 4x level 3\nencounter\n  target {target}\n  2 Ogre\n")))
    };
    assert_eq!(
        [missed("moderate"), missed("Hard"), missed("medium")],
        [vec![], vec![], vec!["off-target@3"]]
    );
}

#[test]
fn initiative_comes_from_the_entry_the_stat_block_or_dexterity() {
    let roster = "Adult Red Dragon\nAdult Red Dragon: init -1\nLump: cr 1, dex 5\nDuelist: cr 9, dex 17, init proficient\nBlur: cr 1/2, dex 14, init expert\nThing: cr 1\nWolf: init 0";
    assert_eq!(
        each(&encounter(&format!("encounter\n{roster}"))["creatures"], "initiative"),
        json!([12, -1, -3, 7, 6, 0, 0])
    );
    assert_eq!(encounter("edition 2014\nOgre: dex 18")["creatures"][0]["initiative"], 4);
}

#[test]
fn the_breakdown_gives_its_reasons() {
    assert_says(
        &breakdown("edition 2014\nparty: 10, 11\nencounter\n  cr 2\n  cr 9\n"),
        &["▰▰▰ Deadly · 10,900 XP (5,450 ×2)", "fewer than 3 characters", "2,725 for each"],
    );
    assert_says(
        &breakdown("edition 2014\nparty 6x level 3\nencounter\n  7 goblins\n"),
        &["6 or more characters", "200 XP more, after the multiplier, would make it Medium"],
    );
    assert_says(
        &breakdown("party 4x level 1\nencounter\n  Ogre\n  note: Hungry\n"),
        &["450 of 400 XP · over budget", "50 XP above High", "Note: Hungry"],
    );
    assert_says(
        &breakdown("tiers threshold\nparty 4x level 1\nencounter\n  Wolf: xp 290\n"),
        &["▰▱▱ Low", "as budgets, calls this Moderate"],
    );
    assert_says(
        &breakdown("party 6x level 2\nencounter\n  Ogre\n  Owlbaer\n"),
        &["incomplete", "one CR 2 alone may be deadly"],
    );
}

#[test]
fn cautions_are_hints_that_start_just_past_their_limits() {
    let cautions =
        |roster: &str| each(&show(&format!("party 2x level 2\nencounter\n{roster}"))["diagnostics"], "code");
    assert_eq!(cautions("Ogre\nWolf\n2 Rat"), json!([]));
    assert_eq!(
        cautions("Owlbear\nWolf\n3 Rat\nBandit"),
        json!(["outmatched", "many-creatures", "many-cr-0", "many-stat-blocks"])
    );
    let text = "party 2x level 1\nencounter\nOwlbear";
    assert_eq!(enc(&["check", "-", "--strict"], text).status, 0);
    assert_eq!(enc(&["check", "-", "--no-cautions"], text).ok(), "");
}
