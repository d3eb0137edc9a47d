//! Exact odds, in the terminal and in the editor.

use serde_json::{Value, json};

use crate::support::{Client, assert_says, enc, problems, show};

fn odds(steps: &str) -> Value {
    let run = enc(&["odds", "-", "--json"], &format!("odds\n  {}\n", steps.replace("; ", "\n  ")));
    assert_eq!(run.status, 0, "{steps}: {}", run.out);
    run.json()["odds"][0].take()
}

#[test]
fn means_are_exact_fractions() {
    for (steps, mean) in [
        ("roll 4d6kh3", "15869/1296"),
        ("8d6 / 2", "55/4"),
        ("roll 1000d6", "3500"),
        ("roll d6 * d6 - 1", "45/4"),
        ("7 dice", "7"),
        ("12 dice; pass 5+", "4"),
        ("12 dice; fail 5+", "8"),
        ("12 dice; pass 7+", "0"),
        ("12 dice; fail 7+; pass 1+", "12"),
        ("12 dice; x2; pass 6+; x 1d3; fail 3+", "8/3"),
        ("20 dice; pass 15+ on d20", "6"),
        ("36 dice; pass 5+, reroll 1s", "14"),
        ("36 dice; pass 5+, reroll failed", "20"),
        ("36 dice; fail 5+, reroll failed", "16"),
        ("1d4-2 dice", "3/4"),
        ("200 dice; party: pass 3+; monsters: pass 4+; note: fail 5+; a: b: x2; odds: fail 5+", "1600/27"),
        ("attack +0 vs ac 30, 1d4-2", "3/20"),
        ("attack +50 vs ac 10", "19/20"),
        ("attack +0 vs ac 30, 1d6+3, crit 19", "1"),
        ("3x attack +0 vs ac 11, disadvantage", "3/4"),
        ("attack +0 vs ac 11, advantage, disadvantage", "1/2"),
        ("save +0 vs dc 11, 9, half", "13/2"),
        ("save +0 vs dc 1, 3 fire, 3 cold, half", "2"),
        ("SAVE 2 vs. DC13, 8 fire damage, advantage", "2"),
    ] {
        assert_eq!(odds(steps)["mean_exact"], mean, "{steps}");
    }
}

#[test]
fn a_result_has_its_spread_its_percentiles_and_a_chance_that_is_0_only_if_impossible() {
    let two_dice = odds("2d6; need 10");
    assert!((two_dice["need"]["chance"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-15);
    assert!((two_dice["standard_deviation"].as_f64().unwrap().powi(2) - 35.0 / 6.0).abs() < 1e-12);
    assert_eq!(
        two_dice["percentiles"],
        json!({"5": 3, "10": 4, "25": 5, "50": 7, "75": 9, "90": 10, "95": 11})
    );
    for (need, chance) in [("500", "100%"), ("501", ">99.9%"), ("3000", "<0.1%"), ("3001", "0%")] {
        assert_says(
            &enc(&["odds", "500d6", "--need", need], "").ok(),
            &[&format!(": {chance}\n"), "500–3,000"],
        );
    }
}

#[test]
fn bad_steps_get_a_diagnostic_and_no_answer() {
    for (steps, code) in [
        ("roll d0", "invalid-value"),
        ("roll 2d6/(d4-1)", "invalid-value"),
        ("roll 2d6kh3", "invalid-value"),
        ("pass 3+", "misplaced"),
        ("roll d6\nx2", "misplaced"),
        ("5 dice\nroll d6", "misplaced"),
        ("5 dice\n6 dice", "misplaced"),
        ("d6\nneed 1\nneed 2", "misplaced"),
        ("5 dice\npass 3+ on d0", "invalid-value"),
        ("5 dice\npass 3+, reroll 2s", "unknown-property"),
        ("attack +4 vs ac 12, 1d6, half", "unknown-property"),
        ("attack +4", "invalid-value"),
        ("roll 1000d1000", "limit"),
        ("1000 dice\nx 1000\nx 1000\nx 1d6", "limit"),
        ("1000000 dice\nx1000000\nx1000000\nx1000000", "limit"),
    ] {
        let run = enc(&["odds", "-", "--json"], &format!("odds\n{steps}\n"));
        assert_eq!(
            (run.status, &run.json()["odds"], &run.json()["diagnostics"][0]["code"]),
            (1, &json!([]), &json!(code)),
            "{steps}"
        );
        assert_eq!(problems(&run.json()).len(), 1, "{steps}");
    }
    assert_says(&enc(&["odds", "1000d1000"], "").err, &["past the limit"]);
}

#[test]
fn an_attack_can_be_given_on_the_command_line() {
    assert_eq!(enc(&["odds", "attack +0 vs ac 11, 4", "--json"], "").json()["odds"][0]["mean_exact"], "2");
}

#[test]
fn steps_have_one_canonical_form() {
    let typed = "Odds: Volley\n- 2D6 Dice\n- To hit : PASS 3 + on a d6, re-roll ones\n- X 2\nodds\n2 attacks 4 vs AC12, 1d6 + 2 fire damage, crit 19-20\n1d4\nneed 5+\n";
    let canonical = "odds Volley\n  2d6 dice\n  To hit: pass 3+, reroll 1s\n  x2\nodds\n  2x attack +4 vs ac 12, 1d6+2 fire, crit 19\n  roll 1d4\n  need 5\n";
    assert_eq!(enc(&["fmt", "-"], typed).ok(), canonical);
}

#[test]
fn a_picture_keeps_a_title_as_text() {
    let svg = enc(&["odds", "-", "--svg"], "odds <b>Gus</b> & co\n  2d6\n").ok();
    assert_says(&svg, &["<svg xmlns=", "&lt;b&gt;Gus&lt;/b&gt; &amp; co", "<title>7: 16.7%</title>"]);
}

#[test]
fn hints_give_the_running_mean_and_a_large_block_gets_them_later() {
    let mut client =
        Client::editing("odds\n  10 dice\n  pass 3+\n  x2\n  need 20\nodds\n  attack +4 vs ac 12, 10\n");
    let hints = [
        "0: mean 13.33 · 0–20",
        "1: mean 10",
        "2: mean 6.67 (20/3)",
        "3: mean 13.33 (40/3)",
        "4: 1.7%",
        "5: mean 6.5 · 0–10",
        "6: hits 65% · mean 6.5",
    ];
    assert_eq!(client.hints(), hints);
    client.open("large.enc", "odds\n  roll 300d6\n");
    assert_eq!(client.hints(), [""; 0]);
    client.take("workspace/inlayHint/refresh", |_| true);
    assert_eq!(client.hints(), ["0: mean 1,050 · 300–1,800", "1: mean 1,050"]);
}

#[test]
fn any_dice_anywhere_have_a_histogram() {
    let mut client = Client::editing(
        "encounter\n  1d4 + 2 wolves, 3 rats\n  note: it deals 2d6 + 3 fire\n  # or 4d6kh3.\n  Ogre: hp 8d10+24\n",
    );
    for (place, title) in [
        ("deals 2d$06", "2d6+3"),
        ("2d6 + 3$0", "2d6+3"),
        ("4$0d6kh3", "4d6kh3"),
        ("8$0d10", "8d10+24"),
        ("1$0d4", "1d4+2"),
    ] {
        assert_says(&client.move_to(place).hover(), &[title, "Mean", "█"]);
    }
    assert!(!client.move_to("it de$0als").hover().contains("Mean"));
}

#[test]
fn a_monster_shows_what_it_can_do_to_each_character_and_an_encounter_the_chance_of_each_tier() {
    let text = "party\n  Aria: level 3, ac 12, hp 20\n  Brom: level 3\ncreature Brute\n  cr 1, hp 9\n  multiattack 2 Club or Slap\n  \
                action Club: attack +6, 10\n  action Slap: attack +6, 1\n  action Roar: save con 11, 40, half, recharge 5\nencounter\n  1d4 Brute\n";
    let hover =
        Client::editing(text).move_to("1d4 Br$0ute").hover().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_says(
        &hover,
        &[
            "One turn of Multiattack",
            "| Aria | 12 | 75% | 15 | 56.3% |",
            "One turn of Roar",
            "| Aria | 12 | 50% | 30 | 100% |",
        ],
    );
    assert_eq!(problems(&show(text)), [""; 0]);
    assert_says(&enc(&["show", "-"], text).ok(), &["The chance of each: Low 25% · Moderate 25% · High 50%."]);
}
