//! The many ways to type the same thing.

use serde_json::{Value, json};

use crate::support::{each, encounter, problems, show};

/// Each line must mean the same as `canonical`, with nothing to report.
#[track_caller]
fn same(header: &str, key: &str, canonical: &str, lines: &[&str]) {
    let read = |line: &str| {
        let shown = show(&format!("{header}\n  {line}\nencounter\n"));
        assert_eq!(problems(&shown), [""; 0], "{line}");
        shown["encounters"][0][key].clone()
    };
    let expected = read(canonical);
    assert_ne!(expected, json!([]));
    lines.iter().for_each(|line| assert_eq!(read(line), expected, "{line}"));
}

#[track_caller]
fn same_creatures(canonical: &str, lines: &[&str]) {
    same("encounter", "creatures", canonical, lines);
}

fn names(text: &str) -> Value {
    each(&show(text)["encounters"], "creatures")
        .as_array()
        .unwrap()
        .iter()
        .map(|creatures| each(creatures, "name"))
        .collect()
}

#[test]
fn counts() {
    same_creatures(
        "3 Wolf",
        &[
            "3x Wolf",
            "3 × Wolf",
            "3×Wolf",
            "three wolves",
            "3: Wolf",
            "Wolf x3",
            "Wolf (x3)",
            "Wolves (3)",
            "Wolf: 3",
            "Wolf ×3",
            "x3 Wolf",
            "Wolf - 3",
        ],
    );
    same_creatures("Owlbear", &["an owlbear", "one Owlbear", "1 Owlbear"]);
    same_creatures(
        "4-6 Bandit",
        &["4–6 bandits", "4 to 6 bandits", "d6 bandits", "1d4 + 2 Bandit", "1d8 - 2 Bandit", "Bandits (1d6)"],
    );
    same_creatures("1000 Rat", &["1,000 rats"]);
}

#[test]
fn names_in_markdown_and_in_lists() {
    same_creatures(
        "2 Wolf",
        &[
            "2 WOLVES",
            "**2 Wolves**",
            "2 **Wolves**",
            "2 [[Wolf]]",
            "2 [[wolf-2024|Wolf]]",
            "2 [[Bestiary/Wolf#Actions]]",
            "2 [Wolf](https://example.com/a_(b))",
            "- 2 Wolf",
            "* 2 Wolf",
            "• 2 Wolf",
            "1. 2 Wolf",
            "\t2\u{a0}Wolf  # hungry",
        ],
    );
    same_creatures("Will-o'-Wisp", &["Will-o’-Wisp", "will o wisp"]);
    same_creatures("Goblin Boss \"Snik # 1\"", &["Goblin Boss “Snik # 1” # a comment"]);
    assert_eq!(names("encounter\n  Guard #2: cr 1/8 # asleep\n"), json!([["Guard #2"]]));
    assert_eq!(names("creature Zoe\u{308}: cr 1\nencounter\n  ZOË\n"), json!([["Zoe\u{308}"]]));
}

#[test]
fn plurals() {
    let plurals = "2 harpies\n2 swarms of rats\n2 liches\n2 werewolves\n2 zombies\n2 succubi\n2 homunculi\n2 sphinxes of lore\n2 violet fungi\n2 erinyes\n2 djinn\n2 Mice\n2 Swordsmen";
    let singulars = [
        "Harpy",
        "Swarm of Rats",
        "Lich",
        "Werewolf",
        "Zombie",
        "Succubus",
        "Homunculus",
        "Sphinx of Lore",
        "Violet Fungus",
        "Erinyes",
        "Djinni",
        "Mouse",
        "Swordsman",
    ];
    assert_eq!(
        names(&format!("creature Mouse: cr 0\ncreature Swordsman: cr 1\nencounter\n{plurals}")),
        json!([singulars])
    );
}

#[test]
fn properties() {
    same_creatures(
        "Mire Hag: cr 3",
        &[
            "Mire Hag cr 3",
            "Mire Hag (CR 3)",
            "Mire Hag, cr 3",
            "Mire Hag - CR 3",
            "Mire Hag: cr=3",
            "Mire Hag: cr: 3",
            "Mire Hag CR3",
            "Mire Hag (CR 3 each)",
            "**Mire Hag:** cr 3",
            "Mire Hag: CR 3 (700 XP)",
        ],
    );
    same_creatures(
        "Imp One: cr 1/4",
        &["Imp One: cr 0.25", "Imp One cr .25", "Imp One: cr 0,25", "Imp One: cr ¼"],
    );
    same_creatures(
        "Hag: xp 1100, hp 52, ac 15",
        &[
            "Hag: 1,100 xp (52 HP, 15 AC)",
            "Hag: xp 1,100; hp 8d8 + 16; ac 15",
            "Hag xp 1100 hp 52 ac 15",
            "Hag: 1100 xp, hp 52 (8d8+16), ac 15",
        ],
    );
}

#[test]
fn several_entries_on_a_line() {
    same_creatures(
        "2 Bandit\n3 Wolf\nOgre",
        &[
            "2 bandits, 3 wolves and an ogre",
            "bandits (2) + 3 wolves (11 hp), 1 ogre",
            "monsters: 2 bandits; 3 wolves, and one ogre",
        ],
    );
    same_creatures("Wolf: hp 10\n9 Rat", &["Wolf, 10 hp, 9 rats", "Wolf: hp 2d6 + 3 + 9 rats"]);
}

#[test]
fn characters() {
    same(
        "party",
        "party",
        "Aria: level 3",
        &[
            "Aria lvl 3",
            "Aria lv 3",
            "Aria (L3)",
            "Aria, 3rd level",
            "Aria: 3rd-level wizard",
            "Aria: 3",
            "Aria: fighter 2 / rogue 1",
            "Aria (Wizard 3)",
            "- Aria: Level: 3",
        ],
    );
    for party in [
        "party: 3, 3, 3, 3",
        "Party: 4 × lvl 3",
        "party 4x3",
        "party of 4, level 3",
        "party (4 players, level 3)",
        "party of four 3rd-level characters",
        "party\n  2x level 3\n  3, 3",
    ] {
        assert_eq!(
            each(&encounter(&format!("{party}\nencounter"))["party"], "level"),
            json!([3, 3, 3, 3]),
            "{party}"
        );
    }
    assert_eq!(
        encounter("party\n  Two Feathers: level 3\nencounter")["party"],
        json!([{"name": "Two Feathers", "level": 3}])
    );
}

#[test]
fn a_character_can_be_called_wave() {
    assert_eq!(each(&encounter("party\n  Wave: level 3\nencounter")["party"], "name"), json!(["Wave"]));
}

#[test]
fn editions() {
    for (edition, spellings) in [
        ("2014", ["edition 5e", "Edition: 5.0", "EDITION 5e14"]),
        ("2024", ["edition 5.5e", "edition 5.5", "edition 5E24"]),
    ] {
        spellings
            .iter()
            .for_each(|line| assert_eq!(encounter(&format!("{line}\nencounter"))["edition"], edition));
    }
}

#[test]
fn no_monster_vanishes_for_starting_with_a_keyword() {
    let monsters = [
        "Day Hag",
        "Creature of the Deep",
        "Target Dummy",
        "Wave Serpent",
        "Party Crasher",
        "Class Clown",
        "Absent Friend",
        "Allies of Old",
        "Two Headed Troll",
        "Odds Maker",
    ];
    let roster = |indent: &str, monsters: &[&str]| {
        monsters.iter().map(|name| format!("{indent}{name}: cr 1\n")).collect::<String>()
    };
    assert_eq!(names(&format!("encounter\n{}", roster("  ", &monsters))), json!([monsters]));
    assert_eq!(names(&format!("encounter\n{}", roster("- ", &monsters))), json!([monsters]));
    assert_eq!(names(&format!("encounter\n{}", roster("", &monsters[2..]))), json!([monsters[2..]]));
    assert_eq!(problems(&show("encounter\nOgre\nCreature of the Deep: cr 5\n")), ["monsters-in-title@3"]);
}

#[test]
fn monsters_need_no_header() {
    assert_eq!(
        names("Ogre\nallies\nScout\nparty 4x level 3\nmonsters\n  Wolf\n"),
        json!([["Ogre", "Scout"], ["Wolf"]])
    );
    let titled = show("A night in the marsh, week 12\n2026-03-14\ntarget low\n3 goblins\nparty 4x level 1\n");
    assert_eq!(
        (problems(&titled), &titled["encounters"][0]["line"]),
        (vec!["stray-text@1".to_owned(), "stray-text@2".to_owned()], &json!(3))
    );
}

#[test]
fn an_own_party_ends_at_a_line_no_deeper() {
    let own =
        encounter("encounter\n  party\n    Aria: level 3\n    note: cursed\n    Brom: level 4\n  Ogre\n");
    assert_eq!(
        (each(&own["party"], "level"), each(&own["creatures"], "name")),
        (json!([3, 4]), json!(["Ogre"]))
    );
}

#[test]
fn a_note_among_the_rows_does_not_turn_scores_into_counts() {
    for indent in ["", "  "] {
        let fight = encounter(&format!(
            "encounter\n{indent}Ogre\n{indent}Wolf\n{indent}initiative\n{indent}{indent}15 Wolf\n{indent}note: fog\n{indent}{indent}12 Ogre\n"
        ));
        assert_eq!(
            (each(&fight["creatures"], "count"), each(&fight["fight"]["order"], "score")),
            (json!([1, 1]), json!([15, 12]))
        );
    }
}
