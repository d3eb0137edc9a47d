//! Rolling initiative into the text.

use serde_json::{Value, json};

use crate::support::{assert_says, each, enc, encounter};

fn roll(text: &str, flags: &[&str]) -> String {
    enc(&[&["roll", "-", "--seed", "1"], flags].concat(), text).ok()
}

fn order(text: &str, key: &str) -> Value {
    each(&encounter(text)["fight"]["order"], key)
}

fn sorted_names(text: &str) -> Vec<String> {
    let mut names: Vec<String> = serde_json::from_value(order(text, "name")).unwrap();
    names.sort();
    names
}

/// This also pins the rolls for a seed, which must be the same on every machine and in every release.
#[test]
fn the_block_is_written_after_the_last_statement_and_nothing_else_changes() {
    let text = "party\n  Aria: level 3, hp 20\n  level 3\n\nencounter Ford\n  2 goblins  # hungry\n  Goblin Boss \"Snik\": hp 15/21\n  event: Flood, init fixed 30\n  trap: Pit, xp 50\n\n# next week\n";
    let block = "  initiative round 1\n    30 Flood\n    22 Goblin Warrior 1: hp 10/10\n    16 Goblin Warrior 2: hp 10/10\n     5 Snik: hp 15/21\n     ? Aria: hp 20/20\n     ? Character 1\n";
    assert_eq!(roll(text, &[]), text.replace("\n\n# next", &format!("\n{block}\n# next")));
}

#[test]
fn the_block_follows_the_files_own_layout() {
    assert_eq!(
        roll("Ogre: init fixed 5", &[]),
        "Ogre: init fixed 5\ninitiative round 1\n   5 Ogre: hp 68/68"
    );
    assert_eq!(
        roll("encounter\r\tOgre: init fixed 5\r", &[]),
        "encounter\r\tOgre: init fixed 5\r\tinitiative round 1\r\t   5 Ogre: hp 68/68\r"
    );
}

#[test]
fn several_of_a_kind_are_numbered_across_the_encounter_and_later_waves_wait() {
    let text = roll(
        "encounter\n  Wolf\n  Ogre\n  2 Rat \"Pup\"\n  Wolf \"Wolf 2\"\n  wave 2\n  2 wolves\n  allies\n  Wolf\n",
        &[],
    );
    assert_eq!(sorted_names(&text), ["Ogre", "Pup 1", "Pup 2", "Wolf 1", "Wolf 2", "Wolf 5"]);
    assert_eq!(sorted_names(&roll(&text, &["--only", "Wolf 3"])).len(), 8);
}

#[test]
fn rolling_again_changes_only_scores_and_order() {
    let head = "party\n  Aria: level 3\nencounter\n  Ogre: init fixed 4\n  Wolf: init fixed 40\n  initiative round 3\n";
    let before =
        "    # has the key\n  > 30 Ogre: hp 12/68, prone -7 # angry\n    25 Aria\n    damage 3: Ogre\n";
    let after = "    40 Wolf: hp 11/11\n    25 Aria\n    # has the key\n  >  4 Ogre: hp 12/68, prone -7 # angry\n    damage 3: Ogre\n";
    assert_eq!(roll(&format!("{head}{before}"), &["--players"]), format!("{head}{after}"));
}

#[test]
fn a_row_keeps_its_name_when_the_roster_changes() {
    assert_eq!(
        sorted_names(&roll("encounter\n  2 Wolf\n  initiative\n    9 Wolf: hp 3/11\n", &[])),
        ["Wolf", "Wolf 2"]
    );
    assert_eq!(
        sorted_names(&roll("encounter\n  2 Wolf\n  initiative\n    9 Wolf 1\n    8 Wolf 3\n", &[])),
        ["Wolf 1", "Wolf 3"]
    );
    assert_eq!(
        sorted_names(&roll("encounter\n  2 goblins\n  initiative\n    9 Goblin 1\n    8 Goblin 2\n", &[])),
        ["Goblin 1", "Goblin 2"]
    );
}

#[test]
fn new_ties_go_to_the_higher_modifier_a_fixed_score_loses_and_old_ties_stay() {
    let mut ties = 0;
    for seed in 0..30 {
        let text =
            "encounter\n  event: Bell, init fixed 11\n  10 Slow: cr 0, init -1\n  10 Quick: cr 0, init +1\n";
        let rows =
            enc(&["roll", "-", "--json", "--seed", &seed.to_string()], text).json()["fight"]["order"].take();
        let rank = |row: &Value| {
            (
                row["score"].as_i64(),
                ["Bell", "Slow", "Quick"]
                    .iter()
                    .position(|kind| row["name"].as_str().unwrap().starts_with(kind)),
            )
        };
        for pair in rows.as_array().unwrap().windows(2) {
            assert!(rank(&pair[0]) >= rank(&pair[1]), "{pair:?}");
            ties += usize::from(rank(&pair[0]).0 == rank(&pair[1]).0 && rank(&pair[0]) != rank(&pair[1]));
        }
    }
    assert!(ties > 30);
    let text =
        "party\n  Zed: level 3, init -1\nencounter\n  Wolf\n  Ogre\n  initiative\n    45 Zed\n    45 Wolf\n";
    assert_eq!(order(&roll(text, &["--only", "ogre"]), "name"), json!(["Zed", "Wolf", "Ogre"]));
}

#[test]
fn a_group_shares_one_roll_and_a_score_may_be_negative() {
    let scores = order(&roll("encounter\n  6 Zombie: group, init -30\n", &["--only", "Zombie 2"]), "score");
    assert!(
        scores
            .as_array()
            .unwrap()
            .iter()
            .all(|score| *score == scores[0] && score.as_i64() < Some(0) && !score.is_null()),
        "{scores}"
    );
}

#[test]
fn any_name_reads_back_from_its_row() {
    for name in ["A # B", "Sir, Yes: Sir", "-7", "hp 5", "Tom and Jerry", "> 3", "damage 3"] {
        assert_eq!(order(&roll(&format!("encounter\n  Ogre \"{name}\"\n"), &[]), "name"), json!([name]));
    }
}

#[test]
fn players_roll_only_when_asked() {
    let text = "party\n  Aria: level 3, init +50\nencounter\n  Ogre\n";
    assert_eq!(order(&roll(text, &[]), "score")[1], json!(null));
    assert!(order(&roll(text, &["--players"]), "score")[0].as_i64() > Some(50));
    assert_eq!(order(&roll(text, &["--only", "Aria"]), "score")[1], json!(null));
}

#[test]
fn uncertain_counts_are_settled_and_hit_points_rolled_on_request() {
    let text = roll("encounter\n  10d2 wolves + 3-3 rats, 1d1 Ogre\n", &["--hp"]);
    let rolled = encounter(&text);
    let wolves = rolled["creatures"][0]["count"].as_u64().unwrap();
    assert!(text.starts_with(&format!("encounter\n  {wolves} wolves + 3-3 rats, 1 Ogre\n")), "{text}");
    let rows = rolled["fight"]["order"].as_array().unwrap();
    let hit_points: std::collections::BTreeSet<_> =
        rows.iter().filter(|row| row["ac"] == 12).map(|row| row["max_hp"].as_u64().unwrap()).collect();
    assert_eq!(rows.len() as u64, wolves + 4);
    assert!(
        hit_points.len() > 2 && hit_points.iter().all(|points| (4..=18).contains(points)),
        "{hit_points:?}"
    );
}

#[test]
fn an_encounter_with_an_error_is_not_rolled() {
    for text in ["encounter\n  Ogre\n  Owlbaer\n", "encounter\n  Ogre\n  initiative\n  2 wolves\n"] {
        let refused = enc(&["roll", "-"], text);
        assert_eq!((refused.status, refused.out.as_str()), (1, ""));
        assert_says(&refused.err, &["Nothing was rolled"]);
    }
    assert_says(&enc(&["roll", "-", "--only", "Oger"], "Ogre").err, &["Did you mean `Ogre`?"]);
}

#[test]
fn rows_are_read_as_they_stand() {
    let rows = "  > 17 Aria: hp 14/20, temp 5, concentrating on Haste, at 30\n    12 Wolf: hp 4/11 -7 fire half, Haste (ac +2, concentration) by Aria until round 11, exhaustion 2\n    -1 Spirit: like Owlbear, used Hex 2\n";
    let fight =
        encounter(&format!("party\n  Aria: level 3, ac 12\nencounter\n  Wolf\n  initiative round 2\n{rows}"));
    assert_eq!(fight["award"]["xp"], 50);
    assert_eq!(
        fight["fight"],
        json!({"round": 2, "turn": "Aria", "order": [
            {"name": "Aria", "score": 17, "hp": 14, "max_hp": 20, "form_hp": null, "temp": 5, "ac": 12, "effects": [], "concentrating": true},
            {"name": "Wolf", "score": 12, "hp": 4, "max_hp": 11, "form_hp": null, "temp": 0, "ac": 14, "effects": ["Haste", "exhaustion"], "concentrating": false},
            {"name": "Spirit", "score": -1, "hp": 59, "max_hp": 59, "form_hp": null, "temp": 0, "ac": 13, "effects": [], "concentrating": false},
        ]})
    );
}
