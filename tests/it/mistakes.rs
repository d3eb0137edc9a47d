//! Each mistake gets one diagnostic on the exact word, and the rest of the file is still rated.

use serde_json::json;

use crate::support::{Client, assert_says, each, enc, problems, show};

/// `line` marks the wrong word as «word». It stands under `header`, in a file that is otherwise fine.
#[track_caller]
fn marks(header: &str, line: &str, code: &str, says: &str) {
    let (before, rest) = line.split_once('«').unwrap();
    let (word, after) = rest.split_once('»').unwrap();
    let text = format!("{header}\n  {before}{word}{after}\nparty level 3\nencounter\n  Wolf\n");
    let diagnostics = Client::editing(&text).diagnostics();
    let serious: Vec<_> =
        diagnostics.as_array().unwrap().iter().filter(|one| one["severity"].as_u64() <= Some(2)).collect();
    let [only] = serious[..] else { panic!("{line}: {diagnostics:#}") };
    let start = 2 + before.chars().count();
    assert_eq!(
        json!([only["code"], only["range"]["start"]["character"], only["range"]["end"]["character"]]),
        json!([code, start, start + word.chars().count()]),
        "{line}"
    );
    assert_says(only["message"].as_str().unwrap(), &[says]);
}

#[test]
fn in_a_party() {
    let mistakes = [
        ("Aria: level «21»", "invalid-level", "from 1 to 20. Did you mean `20`?"),
        ("Zoë: level «2.5», ac 12", "invalid-level", "Did you mean `2`?"),
        ("Aria: level «three»", "invalid-level", "whole number"),
        ("Aria: «0»", "invalid-level", "Did you mean `1`?"),
        ("Aria: fighter 15 / rogue «6»", "invalid-level", "add up to level 21"),
        ("Aria: level 4, wizard «3»", "invalid-level", "given as 4"),
        ("Aria: «levle» 3", "unknown-property", "Did you mean `level`?"),
        ("Aria: level 3, «Brom»: level 4", "unknown-property", "of a character"),
        ("Aria: level 3, «wizzard»", "unknown-class", "Did you mean `wizard`?"),
        ("«1d4»x level 3", "invalid-count", "whole number"),
        ("«Aria»: ac 12", "missing-level", "left out of the budget"),
    ];
    mistakes.into_iter().for_each(|(line, code, says)| marks("party", line, code, says));
}

#[test]
fn in_a_roster() {
    let mistakes = [
        ("Foe: cr «1/3»", "invalid-cr", "Did you mean `1/4`?"),
        ("Foe (CR «31»)", "invalid-cr", "Did you mean `30`?"),
        ("Foe: cr «-1»", "invalid-cr", "0, 1/8, 1/4, 1/2"),
        ("Foe: «cr»", "invalid-cr", "needs a challenge rating"),
        ("Foe: cr 1, «cr 2»", "repeated-property", "twice"),
        ("Foe: xp «1.100»", "invalid-value", "whole number"),
        ("«-2» Wolf", "invalid-count", "Did you mean `2`?"),
        ("«2.5» Wolf", "invalid-count", "like `4-6`"),
        ("«6-4» Wolf", "invalid-count", "Did you mean `4-6`?"),
        ("«2d0» Wolf", "invalid-count", "no sides"),
        ("2 goblins («7»)", "invalid-count", "already has a count"),
        ("«10001» Wolf", "limit", "10,000"),
        ("«99999999999999999999999» Wolf", "limit", "10,000"),
        ("«1001d2» Wolf", "limit", "1,000 dice"),
        ("2 «Owlbaer»", "unknown-creature", "Did you mean `Owlbear`?"),
        ("«Red Dragon»", "unknown-creature", "`Adult Red Dragon`"),
        ("2 «hungry wolves»", "unknown-creature", "`Hungry Wolf: like Wolf`"),
        ("Rex: like «Wolff»", "unknown-creature", "Did you mean `Wolf`?"),
        ("«target hrad»", "unknown-creature", "Did you mean `target hard`?"),
        ("«Goblin 2»", "ambiguous-count", "`2 Goblin` for a count"),
        ("Ogre: «init 7»", "ambiguous-init", "`init fixed 7`"),
        ("Ogre: «hpp» 40", "unknown-property", "Did you mean `hp`?"),
        ("Ogre, «Wolf»", "unknown-property", "line of its own"),
        ("Rival: «level 3»", "unknown-property", "under `party` or `allies`"),
        ("Ogre: hp «70/68»", "invalid-value", "current and maximum"),
        ("Ogre: dex «+2»", "invalid-value", "Did you mean `14`?"),
        ("4 goblins («200 XP»)", "group-xp", "their total"),
        ("«Total: 450 xp»", "not-a-creature", "not counted"),
        ("Ogre: «lair»", "no-lair", "changes nothing"),
        ("wave 2: «3 goblins»", "monsters-in-title", "not counted"),
        ("absent «Bram»", "unknown-character", "No one in the party"),
        ("edition «2042»", "invalid-edition", "Did you mean `2024`?"),
        ("target: «tough»", "invalid-value", "trivial, low, moderate"),
    ];
    mistakes.into_iter().for_each(|(line, code, says)| marks("encounter", line, code, says));
}

#[test]
fn in_a_stat_block_or_on_a_row() {
    marks("creature Hag", "cr 3, «sped» 30", "unknown-property", "Did you mean `speed`?");
    marks("creature Hag", "resist «frie»", "invalid-value", "Did you mean `fire`?");
    marks(
        "creature Hag",
        "action Claw: «atack +5», 1d6 slashing",
        "unknown-property",
        "Did you mean `attack +5`?",
    );
    let fight = "encounter\n  Ogre\n  initiative";
    marks(fight, "  12 «Oger»", "unknown-combatant", "Did you mean `Ogre`?");
    marks(fight, "  12 Ogre: Hex by «Oger»", "unknown-combatant", "Did you mean `Ogre`?");
    marks(fight, "  12 Ogre: «pron», Branded", "doubtful-name", "Did you mean `prone`?");
    marks(fight, "2 «wolves»", "unknown-combatant", "More monsters go above it");
    marks(fight, "  12 Ogre: «hp 70/68»", "invalid-value", "more than the maximum");
}

#[test]
fn an_error_marks_only_the_encounters_that_it_bears_on() {
    let complete = |text: &str| each(&show(text)["encounters"], "difficulty/complete");
    assert_eq!(
        complete("party level 3\nencounter\n  Ogre\n  Owlbaer\nencounter\n  Ogre\n"),
        json!([false, true])
    );
    assert_eq!(
        complete("party: 3, 30\nencounter\n  Ogre\nparty level 3\nencounter\n  Ogre\n"),
        json!([false, true])
    );
    assert_eq!(complete("edition 2042\nparty level 3\nencounter\n  Ogre\n"), json!([false]));
    assert_eq!(
        complete(
            "creature Hag: like Ogre, crr 5\nparty level 3\nencounter\n  Ogre\n  Hag\nencounter\n  Ogre\n"
        ),
        json!([false, true])
    );
}

#[test]
fn a_title_that_only_mentions_monsters_is_left_in_peace() {
    assert_eq!(
        problems(&show(
            "encounter Bandits\n  4 Tough\nencounter Two ogres\n  2 Ogre\nencounter 3: Goblins\n  Worg\nencounter A Ghost\n  Specter\n"
        )),
        [""; 0]
    );
    assert_eq!(
        problems(&show("encounter: 2 orcs + 1 ogre\nencounter Owlbear\n")),
        ["monsters-in-title@1", "monsters-in-title@2"]
    );
}

#[test]
fn limits_are_refused_and_the_rest_is_read() {
    for line in [
        format!("Foe: cr 1, {}", "x".repeat(10_000)),
        format!("Foe: hp {}1{}", "(".repeat(33), ")".repeat(33)),
    ] {
        let shown = show(&format!("party level 3\nencounter\n  {line}\n  Ogre\n"));
        assert_eq!(
            (problems(&shown), &shown["encounters"][0]["difficulty"]["rated_xp"]),
            (vec!["limit@3".to_owned()], &json!(450))
        );
    }
    assert_says(&enc(&["roll", "-"], "2001 Rat").err, &["limit of 2,000 rows"]);
}

#[test]
fn only_the_first_hundred_diagnostics_get_suggestions_and_snippets() {
    let text = format!("encounter\n{}", "  Owlbaer\n".repeat(150));
    let printed = enc(&["check", "-"], &text).out;
    assert_eq!(
        (
            printed.matches("unknown-creature").count(),
            printed.matches("Owlbear").count(),
            printed.matches("╭─").count()
        ),
        (150, 100, 100)
    );
}

#[test]
fn nothing_that_looks_like_monsters_a_count_or_a_sum_passes_in_silence() {
    let doubts = [
        ("wave 2 (3 goblins)", "monsters-in-title"),
        ("wave 2: 3 goblins arrive", "monsters-in-title"),
        ("wave 2 (round 3): two dire wolves", "monsters-in-title"),
        ("wave 2: 3 Bog Lurkers", "monsters-in-title"),
        ("encounter Ambush: 3 goblins\nWolf", "monsters-in-title"),
        ("Encounter XP: 450\nWolf", "monsters-in-title"),
        ("day 1: 3 goblins", "monsters-in-title"),
        ("Day Hag: xp 500", "monsters-in-title"),
        ("Class Clown: xp 500", "monsters-in-title"),
        ("a dozen Cultists: cr 1/8", "doubtful-name"),
        ("2 wolves and Hag: cr 2", "doubtful-name"),
        ("Goblin Boss with 4 goblins (CR 1)", "ambiguous-roster"),
        ("trap Pit, xp 100", "doubtful-name"),
        ("award yesterday: 100 xp", "doubtful-name"),
        ("Adjusted XP: 900", "not-a-creature"),
        ("XP total: 450 xp", "not-a-creature"),
        ("party: Aria 3, Brom 4", "ambiguous-party"),
    ];
    for (line, code) in doubts {
        let text = format!("encounter\nOgre\n{line}\n");
        assert_eq!(problems(&show(&text)), [format!("{code}@3")], "{line}");
        assert_eq!(
            problems(&show(&enc(&["fmt", "-"], &text).ok())),
            [format!("{code}@3")],
            "{line}, formatted"
        );
    }
    assert_eq!(
        problems(&show(
            "party\n  Aria and Brom: level 3\nencounter Room 3 goblins\n  \"Few Words\": cr 1\n  initiative\n  2 Hags: cr 2\n"
        )),
        ["ambiguous-party@2", "doubtful-name@6"]
    );
}

#[test]
fn no_fix_folds_two_creatures_or_a_count_into_one_name() {
    for line in ["Ogre with 2 wolves", "2 wolves and ogre", "a dozen goblins", "Goblin riding Worg"] {
        let actions = Client::editing(&format!("encounter\n  $0{line}\n")).actions();
        for fix in actions.as_array().unwrap().iter().filter(|action| action["kind"] == "quickfix") {
            assert!(fix["title"].as_str().unwrap().starts_with("Count "), "{line}: {}", fix["title"]);
        }
    }
    assert_eq!(
        Client::editing("$0Ogre with 2 wolves").run_action("Count 2 Wolf too"),
        "Ogre + 2 Wolf # with 2 wolves"
    );
}

/// A rule that looked ahead for itself would take twice as long for each of these words.
#[test]
fn a_line_of_repeated_words_gets_an_answer() {
    let rows = format!("  1 Ogre: {}a\n  1 Wolf: {}a\n", "a by ".repeat(1_000), "a until ".repeat(1_000));
    assert_eq!(
        each(
            &show(&format!("encounter\n  Ogre\n  Wolf\n  initiative\n{rows}"))["encounters"][0]["fight"]["order"],
            "name"
        ),
        json!(["Ogre", "Wolf"])
    );
}
