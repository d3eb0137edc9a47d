//! Playing a fight many times.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Client, ENC, assert_says, enc, run};

pub fn sim(text: &str, fights: u32) -> Value {
    let run = enc(&["sim", "-", "--json", "--seed", "1", "--fights", &fights.to_string()], text);
    assert_eq!(run.status, 0, "{text}{}{}", run.out, run.err);
    run.json()["encounters"][0].take()
}

pub fn figure(text: &str, key: &str) -> f64 {
    sim(text, 1_500)[key].as_f64().unwrap()
}

/// Two against two, evenly matched, with more lines for each side's stat block and for the encounter.
fn match_with(hero: &str, rival: &str, encounter: &str) -> String {
    let block = |name, more: &str| {
        format!(
            "creature {name}\n  cr 1, ac 14, hp 24, con 14\n  action Blade: attack +4, 1d8+2 slashing\n  {}\n",
            more.replace("; ", "\n  ")
        )
    };
    let party = "party\n  Aria: level 3, like Hero\n  Brom: level 3, like Hero\n";
    format!(
        "{}{}{party}encounter\n  2 Rival\n  {}\n",
        block("Hero", hero),
        block("Rival", rival),
        encounter.replace("; ", "\n  ")
    )
}

#[test]
fn a_duel_comes_out_as_arithmetic_says() {
    // Each hits 19 times in 20 and kills. Aria goes first in 309 rolls of 400, as she wins ties.
    let block = |name, init| {
        format!("creature {name}\n  cr 1, ac 1, hp 1, init +{init}\n  action Blade: attack +8, 5\n")
    };
    let result = sim(
        &format!("{}{}party\n  Aria: level 3, like A\nencounter\n  B\n", block("A", 6), block("B", 0)),
        20_000,
    );
    let first = 309.0 / 400.0;
    let exact = first * 20.0 / 21.0 + (1.0 - first) / 21.0;
    let [win, down, margin] =
        [&result["win"], &result["any_down"], &result["margins"]["win"]].map(|value| value.as_f64().unwrap());
    assert!(
        (win - exact).abs() < 2.0 * margin && (win + down - 1.0).abs() < 1e-12 && margin < 0.007,
        "{win} for {exact}"
    );
}

#[test]
fn each_rule_moves_the_odds_the_right_way() {
    let hold = "action Hold: save wis 16, paralyzed for 2 rounds, uses 1";
    let spell = "action Bolt: save dex 13, 1d10 magical fire, half";
    let ongoing = "action Hold: save wis 16, paralyzed for 9 rounds, uses 1";
    // What the hero has, and then the rival's weaker and stronger form.
    for (hero, weaker, stronger) in [
        ("", "init -9", "init +9"),
        ("", "", "multiattack 2 Blade"),
        ("", "", "bonus Kick: attack +4, 1d6"),
        ("", "", "resist slashing"),
        ("", "vulnerable slashing", ""),
        ("", "", "trait Pack Tactics"),
        ("", "", "trait Regeneration: heal 4"),
        ("", "trait Regeneration: heal 4, unless slashing", "trait Regeneration: heal 4"),
        ("", "", "trait Undead Fortitude; save con +9"),
        ("", "", "trait Sneak Attack: 2d6 if sneak-attack"),
        ("", "", "trait Fire Aura: emanation 5, 2 fire"),
        ("", "", "legendary Swipe: use Blade, cost 3 legendary"),
        ("", "", "bonus Mend: heal 12, uses 1"),
        ("", "", "bonus Frenzy: self effect Frenzied (damage +3), uses 1"),
        (
            "",
            "action Breath: save dex 13, 3d6, uses 1",
            "action Breath: save dex 13, cone 30, 3d6, half, uses 1",
        ),
        (
            "",
            "action Breath: save dex 15, 4d6, half, uses 1",
            "action Breath: save dex 15, 4d6, half, recharge 4",
        ),
        ("", "", hold),
        ("", &format!("{ongoing}, concentration; save con -9"), ongoing),
        ("", &ongoing.replace("rounds", "rounds save ends wis 5"), ongoing),
        (hold, "", "trait Legendary Resistance: uses 1"),
        (hold, "", "immune paralyzed"),
        (spell, "", "trait Magic Resistance"),
        (spell, "", "trait Evasion"),
    ] {
        let [easier, harder] = [weaker, stronger].map(|rival| figure(&match_with(hero, rival, ""), "win"));
        assert!(easier > harder + 0.04, "{stronger}: {harder} is not below {easier}");
    }
}

#[test]
fn allies_waves_counts_and_healing_move_the_odds_too() {
    let win = |hero, encounter| figure(&match_with(hero, "", encounter), "win");
    let in_order = [
        win("", "wave 2: round 2; Rival"),
        win("", "wave 2; Rival"),
        win("", "wave 2; 0-1 Rival"),
        win("", "neutral; 9 Rival"),
        win("", "allies; Rival"),
    ];
    assert!(in_order.windows(2).all(|pair| pair[0] + 0.01 < pair[1]), "{in_order:?}");
    assert!(win("bonus Mend: heal 9, uses 2", "") > win("", "") + 0.04);
}

#[test]
fn focused_attacks_drop_more_and_death_saves_spare_some() {
    let result = sim("party 4x level 3\nencounter\n  4 Goblin Warrior\n  2 Ogre\n", 2_001);
    let chance = |tactic: &str, key: &str| result["tactics"][tactic][key].as_f64().unwrap();
    assert!(chance("focused", "any_down") > chance("spread", "any_down") + 0.05);
    assert!((0.001..chance("focused", "any_down") / 2.0).contains(&chance("focused", "any_dead")));
    assert_eq!((&result["fights"], &result["most_at_risk"]), (&json!(2_001), &json!("Character 2")));
    assert_says(
        &result["assumed"].to_string(),
        &["1 fights as a level 3 fighter (Champion)", "2 fights as a level 3 cleric", "3 rogue", "3 wizard"],
    );
    assert_eq!(result["not_simulated"], json!([]));
    assert_eq!(
        sim("party 4x level 3\nencounter\n  Goblin Boss\n", 9)["not_simulated"],
        json!(["Goblin Boss: Redirect Attack"])
    );
}

#[test]
fn it_plays_on_from_the_rows_with_what_is_pending() {
    let rows = |aria, rival| {
        match_with(
            "",
            "",
            &format!(
                "initiative round 4; > 20 Aria: {aria}; 15 Brom; 9 Rival 1: {rival}; 5 Rival 2: {rival}"
            ),
        )
    };
    assert!(figure(&rows("prone", "hp 24/24, -23"), "win") > 0.99);
    assert!(figure(&rows("hp 0/24, dead", "hp 24/24"), "win") < 0.15);
    assert_eq!(figure(&rows("hp 0/24, saves 0/1", "hp 1/24"), "any_down"), 1.0);
    assert_eq!(sim(&rows("temp 1", "hp 1/24"), 10)["from_round"], 4);
}

#[test]
fn what_the_dm_wrote_wins_and_what_was_assumed_is_said() {
    let result = sim(
        "party\n  Aria: level 3, wizard, ac 20, hp 99\nencounter\n  Mire Hag: cr 2\n  trap: Pit, xp 50\n",
        10,
    );
    assert_says(
        &result["assumed"].to_string(),
        &[
            "wizard (Evoker), with AC 20 and 99 hit points",
            "Mire Hag has the typical AC, hit points and attacks for CR 2",
        ],
    );
    assert_says(&result["not_simulated"].to_string(), &["Pit", "Mire Hag"]);
    // As a level 20 fighter she would win at once.
    assert!(figure("party\n  Aria: level 20, fighter, like Commoner\nencounter\n  Ogre\n", "win") < 0.01);
}

#[test]
fn an_action_that_requires_an_effect_is_used_after_it_or_else_named() {
    let hag = |more| {
        format!(
            "party 4x level 3\ncreature Hag\n  cr 3, ac 15, hp 152\n  action Rend: attack +5, 4d6+3 slashing, requires Frenzied\n  {more}\nencounter\n  Hag\n"
        )
    };
    assert!(figure(&hag("bonus Frenzy: self effect Frenzied for 1 minute"), "hp_lost") > 5.0);
    assert_eq!(sim(&hag(""), 9)["not_simulated"], json!(["Hag: Rend (requires Frenzied)"]));
    let idle = sim("creature Idler: ac 12, hp 9\nparty\n  Aria: level 3, like Idler\nencounter\n  Rat\n", 9);
    assert_says(&idle["assumed"].to_string(), &["Aria never attacks"]);
}

#[test]
fn a_fight_that_no_one_can_win_is_a_draw_and_a_huge_one_is_refused() {
    let result = sim(&match_with("immune slashing", "immune slashing", ""), 20);
    assert_eq!(
        (&result["draw"], &result["win"], &result["rounds"]),
        (&json!(1.0), &json!(0.0), &json!(100.0))
    );
    for (text, says) in [
        ("party 4x level 3\n9000 Rat\n", "limit of 200"),
        ("Ogre\n", "no character"),
        ("party 4x level 3\nencounter\n  Orge\n", "has an error"),
    ] {
        let run = enc(&["sim", "-"], &text.replace("3\n9", "3\nencounter\n9"));
        assert_eq!(run.status, 1);
        assert_says(&run.err, &[says]);
    }
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_cores() {
    let on = |cores: &str| {
        let mut command = Command::new(ENC);
        run(
            command
                .args(["sim", "-", "--json", "--seed", "7", "--fights", "1300"])
                .env("RAYON_NUM_THREADS", cores),
            &match_with("", "", ""),
        )
        .ok()
    };
    assert_eq!(on("1"), on("5"));
}

#[test]
fn the_editor_gets_a_hint_later_keeps_it_through_other_edits_and_can_switch_it_off() {
    let mut client = Client::editing("party\n  Aria: level 1, wizard\nenc$0ounter\n  Ogre\n");
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {}}}));
    client.take("workspace/inlayHint/refresh", |_| true);
    assert!(!client.hover().contains("simulated"));
    assert_eq!(client.all_hints().len(), 3);
    // Neither asking twice nor typing in another file loses the news.
    client.all_hints();
    let own = client.uri.clone();
    client.open("b.enc", "");
    client.change((0, 0), (0, 0), "#");
    client.uri = own;
    client.take("workspace/inlayHint/refresh", |_| true);
    let hint = client.all_hints().pop().unwrap();
    assert!(hint.starts_with("3: wins "), "{hint}");
    assert_says(
        &client.move_to("e$0ncounter").hover(),
        &["10,000 simulated fights", "The party wins", "Most at risk: Aria"],
    );
    client.change((2, 9), (2, 9), " Cave  # soon");
    assert_eq!(client.all_hints().pop(), Some(hint));
    client
        .notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {"hints": {"sim": false}}}}));
    assert_eq!(client.all_hints().len(), 3);
}

#[test]
fn an_action_keeps_its_own_damage_beside_its_steps_and_a_step_that_heals_is_for_its_user() {
    let win = |rival| figure(&match_with("", rival, ""), "win");
    assert!(win("action Smash: attack +4, 2d8, use Blade") < win("") - 0.1);
    assert!(win("multiattack 1 Blade, 1 Mend; action Mend: heal 3") < win("") - 0.04);
}

#[test]
fn the_rows_settle_an_uncertain_count_and_a_traps_turn_passes_on() {
    let text = "creature One\n  cr 1, ac 1, hp 1\n  action Hit: 9\nparty\n  Aria: level 1, like One\nencounter\n  1d4 One\n  \
                trap: Pit, init fixed 9\n  initiative\n    20 One 1\n  > 9 Pit\n    3 Aria\n";
    assert_eq!(figure(text, "win"), 1.0);
}
