//! `enc build`, and `Make this Moderate`.

use serde_json::{Value, json};

use crate::support::{Client, Run, assert_says, each, enc, encounter, show};

fn build(party: &str, target: &str, more: &[&str]) -> Run {
    let seed: &[&str] = if more.contains(&"--seed") { &[] } else { &["--seed", "1"] };
    enc(&[&["build", "--party", party, "--target", target], seed, more].concat(), "")
}

#[track_caller]
fn refused(party: &str, target: &str, more: &[&str], pieces: &[&str]) {
    let run = build(party, target, more);
    assert_eq!((run.status, run.out.as_str()), (1, ""), "{}", run.err);
    assert_says(&run.err, pieces);
}

fn names(text: &str) -> Vec<String> {
    serde_json::from_value(each(&encounter(text)["creatures"], "name")).unwrap()
}

const EDITIONS: [(&str, &[&str]); 2] = [
    ("2024", &["Trivial", "Low", "Moderate", "High"]),
    ("2014", &["Trivial", "Easy", "Medium", "Hard", "Deadly"]),
];

fn party_of(level: usize, turn: usize) -> String {
    format!("{}x level {level}", [4, 1, 6, 3, 5, 2, 8][(level + turn) % 7])
}

/// Takes many encounters in one text, so that the bestiary is read once.
#[track_caller]
fn assert_built(text: &str, tiers: &[&str]) {
    let shown = show(text);
    let tiers: Vec<String> = tiers.iter().map(|tier| tier.to_lowercase()).collect();
    assert_eq!(each(&shown["encounters"], "difficulty/tier"), json!(tiers));
    assert_eq!(shown["diagnostics"], json!([]));
    assert_eq!(enc(&["fmt", "-"], text).ok(), text);
    for difficulty in each(&shown["encounters"], "difficulty").as_array().unwrap() {
        assert_eq!(difficulty["over_budget"], false);
        let budget = difficulty["budget"][difficulty["tier"].as_str().unwrap()].as_f64();
        let spent = difficulty["rated_xp"].as_f64().unwrap();
        assert!(budget.is_none_or(|budget| spent >= 0.75 * budget), "{difficulty}");
    }
}

#[test]
fn every_level_gets_a_clean_canonical_file_of_its_tier() {
    for (edition, tiers) in EDITIONS {
        let wanted: Vec<&str> = tiers.iter().copied().cycle().take(20).collect();
        let built = |(level, tier): (usize, &&str)| {
            let run = build(&party_of(level, 0), tier, &["--edition", edition, "--seed", &level.to_string()]);
            assert_eq!(run.err, "", "level {level}, {tier}");
            run.ok()
        };
        assert_built(&(1..).zip(&wanted).map(built).collect::<Vec<_>>().join("\n"), &wanted);
    }
}

/// Through one server, which is far quicker than a run for each.
#[test]
fn every_tier_can_be_built_at_every_level() {
    for (edition, tiers) in EDITIONS {
        let (mut client, mut texts, mut wanted) = (Client::editing(""), Vec::new(), Vec::new());
        for level in 1..=20 {
            for (turn, &tier) in tiers.iter().enumerate() {
                let empty = format!("edition {edition}\n\nparty {}\n\nencounter\n", party_of(level, turn));
                client.change((0, 0), (client.text().lines().count(), 0), &empty);
                let mut command =
                    client.move_to("$0encounter").action(&format!("Make this {tier}"))["command"].take();
                command["arguments"][0]["seed"] = json!(texts.len());
                assert_eq!(client.execute(&command), Ok(()), "{empty}");
                texts.push(client.text().to_owned());
                wanted.push(tier);
            }
        }
        assert_built(&texts.join("\n"), &wanted);
    }
}

#[test]
fn a_seed_repeats_and_others_differ() {
    let with_seed = |seed: u32| build("4x level 3", "moderate", &["--seed", &seed.to_string()]).ok();
    assert_eq!(with_seed(3), with_seed(3));
    assert!((0..8).map(with_seed).collect::<std::collections::HashSet<_>>().len() > 4);
    let unseeded = enc(&["build", "--party", "4x level 3", "--target", "moderate", "--json"], "").json();
    assert_eq!(unseeded["text"], with_seed(unseeded["seed"].as_u64().unwrap() as u32));
    assert_eq!(unseeded["encounter"], encounter(unseeded["text"].as_str().unwrap()));
}

#[test]
fn a_party_and_a_tier_take_the_spellings_of_a_file() {
    for party in ["3, 3, 4, 5", "4 x lvl 3", "Aria: level 3", "500x level 20"] {
        let text = build(party, "Moderate", &[]).ok();
        assert_eq!((show(&text)["diagnostics"].take(), enc(&["fmt", "-"], &text).ok()), (json!([]), text));
    }
    let run = build("4x level 3", "hard", &[]);
    assert_says(&run.err, &["The 2024 rules have no Hard, so this is Moderate"]);
    assert_says(&run.out, &["target moderate"]);
    assert_eq!(
        encounter(&build("4x level 3", "low", &["--edition", "5e"]).ok())["difficulty"]["tier"],
        "medium"
    );
}

#[test]
fn a_type_and_given_creatures_choose_the_company() {
    let undead = each(&enc(&["monsters", "--type", "undead", "--json"], "").json()["monsters"], "name");
    for seed in ["1", "2", "3", "4"] {
        let built = |more: &[&str]| build("4x level 4", "moderate", &[more, &["--seed", seed]].concat()).ok();
        assert!(
            names(&built(&["--type", "undead"]))
                .iter()
                .all(|name| undead.as_array().unwrap().contains(&json!(name)))
        );
        let at_sea = names(&built(&["--with", "reef sharks"]));
        assert!(
            at_sea
                .iter()
                .all(|name| ["Shark", "Sahuagin", "Merrow", "Sea Hag"].iter().any(|sea| name.contains(sea)))
        );
        let text = built(&["--with", "2 worgs"]);
        assert_says(&text, &["\n  2 Worg\n"]);
        assert_eq!(names(&text).iter().filter(|name| *name == "Worg").count(), 1);
    }
}

#[test]
fn what_the_given_creatures_force_is_said() {
    let run = build("4x level 1", "high", &["--with", "Ogre"]);
    assert_says(&run.err, &["CR 2 is above the party's level", "450 XP, which is past the party's 400"]);
    assert_eq!(names(&run.ok()), ["Ogre"]);
}

#[test]
fn a_target_out_of_reach_is_refused_with_the_reason() {
    refused("4x level 1", "low", &["--type", "giant"], &["No giant is weak enough", "Ogre"]);
    refused("4x level 20", "high", &["--type", "ooze"], &["No ooze is strong enough", "Black Pudding"]);
    refused(
        "4x level 17",
        "high",
        &["--with", "Wolf"],
        &["No monster of the same type as yours is strong enough"],
    );
    refused("4x level 1", "low", &["--with", "Ogre"], &["already High on its own"]);
    refused("4x level 9", "high", &["--with", "8 Wolf"], &["comes to 400 XP", "caution"]);
}

#[test]
fn mistakes_get_the_nearest_word() {
    refused("4x level 3", "low", &["--with", "Owlbaer"], &["Did you mean `Owlbear`?"]);
    refused("4x level 3", "low", &["--with", "allies"], &["is not a creature"]);
    refused("4x level 3", "low", &["--with", "Wolf\nOgre"], &["one line"]);
    refused("4x level 21", "low", &[], &["In the party", "21"]);
    refused("4", "low", &[], &["one character"]);
    refused("", "low", &[], &["no character with a level"]);
    assert_says(&build("4x level 3", "low", &["--type", "undaed"]).err, &["did you mean undead?"]);
    assert_says(&build("4x level 3", "modrate", &[]).err, &["did you mean moderate?"]);
}

/// For this party, Low is 300 to 600 XP, Moderate up to 900 and High up to 1,600.
const HEAD: &str = "party 4x level 3\nencounter\n";

#[track_caller]
fn made(settings: &str, before: &str, tier: &str, after: &str) {
    let mut client = Client::editing(&format!("{HEAD}{before}{settings}"));
    assert_eq!(
        client.move_to("$0encounter").run_action(&format!("Make this {tier}")),
        format!("{HEAD}{after}{settings}")
    );
}

fn offered(text: &str, place: &str) -> Vec<Value> {
    let actions = Client::editing(text).move_to(place).actions();
    let is_ours = |action: &&Value| action["title"].as_str().unwrap().starts_with("Make this");
    actions.as_array().unwrap().iter().filter(is_ours).cloned().collect()
}

#[test]
fn the_fewest_creatures_change_and_no_caution_is_added() {
    made("", "  4 wolves  # hungry\n  Ogre\n", "Low", "  3 wolves  # hungry\n  Ogre\n");
    made("", "  4 Wolf\n  Ogre\n", "High", "  4 Wolf\n  2 Ogre\n");
    made("", "  7 Wolf\n  Ogre\n", "High", "  6 Wolf\n  2 Ogre\n");
    made("", "  4 Wolf\n", "Moderate", "  13 Wolf\n");
    made("", "  4 Wolf\n  Ogre \"Grug\"\n", "High", "  10 Wolf\n  Ogre \"Grug\"\n");
    made("", "  4 Wolf\n  Ogre\n", "Trivial", "  4 Wolf\n");
    made("", "  10000 Wolf\n", "Low", "  12 Wolf\n");
}

#[test]
fn allies_waves_uncertain_counts_and_other_rules_are_minded() {
    made("", "  2 Worg\n  allies: Scout\n", "Low", "  4 Worg\n  allies: Scout\n");
    made("", "  2 Worg\n  wave 2\n    5 Worg\n", "Moderate", "  2 Worg\n  wave 2\n    7 Worg\n");
    made("", "  8 Worg\n  wave 2\n    7 Worg\n", "Low", "  6 Worg\n  wave 2\n    6 Worg\n");
    made(
        "",
        "  4 Worg\n  wave 2: round 2\n    Wolf\n",
        "Moderate",
        "  6 Worg\n  wave 2: round 2\n    Wolf\n",
    );
    made("", "  1d4+1 Worg\n", "Moderate", "  1d4+3 Worg\n");
    made("", "  2-4 Worg\n", "Moderate", "  5-7 Worg\n");
    made("", "  2d6 Worg\n", "Low", "  1-6 Worg\n");
    made("edition 2014\n", "  2 Orc\n", "Hard", "  5 Orc\n");
    made("edition 2014\n", "  2 Orc: minor\n", "Hard", "  9 Orc: minor\n");
    made("tiers threshold\n", "  2 Worg\n", "Low", "  6 Worg\n");
}

#[test]
fn the_target_comes_first_is_the_quick_fix_and_follows_another_choice() {
    let text = format!("{HEAD}  target hard\n  4 Worg\n");
    let titles = |place| each(&json!(offered(&text, place)), "title");
    assert_eq!(titles("$0encounter"), json!(["Make this Moderate", "Make this Trivial", "Make this High"]));
    assert_eq!(titles("$0target"), titles("$0encounter"));
    let fix = &offered(&text, "$0target")[0];
    assert_eq!((&fix["kind"], &fix["diagnostics"][0]["code"]), (&json!("quickfix"), &json!("off-target")));
    assert_eq!(
        Client::editing(&text).move_to("$0target").run_action("Make this Moderate"),
        text.replace("4 Worg", "7 Worg")
    );
    made("", "  target low\n  4 Worg\n", "Moderate", "  target moderate\n  7 Worg\n");
}

#[test]
fn an_encounter_with_no_enemies_gets_a_roster() {
    let texts = [
        "party 4x level 3\n$0encounter",
        "party 4x level 3\n$0encounter Ford\n  target low\n  allies\n    Knight\n",
        "encounter\n  $0party\n    4x level 3\n",
    ];
    for text in texts {
        let mut client = Client::editing(text);
        let shown = show(client.run_action("Make this Moderate"));
        assert_eq!(
            (&shown["encounters"][0]["difficulty"]["tier"], &shown["diagnostics"]),
            (&json!("moderate"), &json!([]))
        );
    }
}

#[test]
fn lines_at_the_top_of_a_file_can_go() {
    let mut client = Client::editing("$0Ogre\nOwlbear\nWolf\nparty 4x level 3\n");
    assert_eq!(client.run_action("Make this Trivial"), "Wolf\nparty 4x level 3\n");
}

#[test]
fn nothing_is_offered_in_a_fight_after_one_or_with_an_error() {
    for body in ["  Wolf\n  initiative\n  > 9 Wolf\n", "  Wolf\n  played 2026-03-14\n", "  Wolf\n  Oger\n"] {
        assert_eq!(offered(&format!("{HEAD}  target high\n{body}"), "$0target"), [json!(null); 0], "{body}");
    }
    assert!(offered("encounter\n  Wolf\n", "$0encounter").is_empty());
}

#[test]
fn counts_that_cannot_reach_the_tier_are_refused_with_the_reason() {
    let many: String = (0..400).map(|index| format!("  3 Foe{index}: xp {}\n", index + 1)).collect();
    let cases = [
        ("  Troll\n", "Low", "One Troll alone is High"),
        ("  Rat\n", "High", "more than 40 of a kind"),
        ("  Ogre \"Grug\"\n", "High", "never doubled"),
        ("  Foe: xp 500\n", "Moderate", "falls short or goes over"),
        (&many, "Low", "too many entries"),
    ];
    for (body, tier, reason) in cases {
        let mut client = Client::editing(&format!("{HEAD}{body}"));
        let action = client.move_to("$0encounter").action(&format!("Make this {tier}"));
        assert_says(&client.execute(&action["command"]).unwrap_err(), &[reason]);
    }
}

#[test]
fn the_same_creature_can_be_asked_for_twice() {
    let words = [
        "build",
        "--party",
        "4x level 5",
        "--target",
        "high",
        "--with",
        "Owlbear",
        "--with",
        "Owlbear",
        "--seed",
        "1",
    ];
    assert_eq!(
        crate::support::encounter(&crate::support::enc(&words, "").ok())["difficulty"]["tier"],
        "high"
    );
}
