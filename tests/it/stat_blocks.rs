//! A stat block can be read whole, wherever it is shown, and says how much of it is played.

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, each, enc};

const EDITIONS: [&str; 2] = ["2014", "2024"];

fn all(what: &str, edition: &str) -> Vec<Value> {
    enc(&[what, "--json", "--edition", edition], "").json()[what].as_array().unwrap().clone()
}

fn features(edition: &str) -> Vec<Value> {
    all("monsters", edition).iter().flat_map(|one| one["features"].as_array().unwrap().clone()).collect()
}

/// How many are played in full, in part and not at all, and how many need no playing.
fn counts(all: &[Value]) -> [usize; 4] {
    ["full", "part", "none", "not-needed"].map(|how| all.iter().filter(|one| one["automated"] == how).count())
}

#[test]
fn every_built_in_feature_and_spell_says_what_it_does() {
    for (edition, number_of_spells) in [("2014", 319), ("2024", 339)] {
        let spells = all("spells", edition);
        assert_eq!(spells.len(), number_of_spells);
        for one in features(edition).iter().chain(&spells) {
            assert!(one["text"].as_str().unwrap().len() > 10, "{one}");
        }
    }
}

#[test]
fn nine_features_in_ten_are_played_in_full_and_the_manual_has_the_count() {
    let mut rows = String::new();
    for edition in EDITIONS {
        for (what, all) in [("features", features(edition)), ("spells", all("spells", edition))] {
            let [full, part, none, not_needed] = counts(&all);
            let share = 100 * full / (full + part + none);
            assert!(what == "spells" || share >= 90, "{edition}: {share}%");
            rows += &format!("| {edition} {what} | {share}% | {full} | {part} | {none} | {not_needed} |\n");
        }
    }
    assert!(include_str!("../../docs/stat-blocks.md").replace("\r\n", "\n").contains(&rows), "{rows}");
}

#[test]
fn a_monster_has_its_senses_skills_languages_and_spells() {
    let imp = &enc(&["monsters", "imp", "--json"], "").json()["monsters"][0];
    assert_eq!(imp["senses"], json!({"darkvision": 120, "passive perception": 11}));
    assert_eq!(imp["skills"], json!({"deception": 4, "insight": 3, "stealth": 5}));
    assert_eq!(imp["languages"], json!(["Common", "Infernal"]));
    assert_says(
        &enc(&["monsters", "mage"], "").ok(),
        &["2/day each: Fireball (level 4 version), Invisibility", "Counterspell or Shield", "31 (9d6) Fire"],
    );
}

const HAG: &str = "creature Hag
  cr 3, ac 15, hp 52
  trait Magic Resistance
  trait Bog Stride
    detail: Mud does not slow her.
  trait Odd Luck
  multiattack 2 Claw
  action Claw: attack +5, 2d6+3 slashing
    text: The target must tell a lie.
  action Spellcasting: spell dc 12
  spells at will: Hold Person
encounter
  Hag
  initiative
  > 12 Hag: used Claw, Bless
";

#[test]
fn how_much_is_played_follows_from_the_figures_and_the_words() {
    let found = Folder::with(&[("campaign.enc", HAG.split("encounter").next().unwrap())])
        .enc(&["monsters", "hag", "--json"])
        .json();
    let hag = found["monsters"].as_array().unwrap().iter().find(|one| one["name"] == "Hag").unwrap();
    assert_eq!(
        each(&hag["features"], "automated"),
        json!(["full", "not-needed", "none", "full", "part", "full"]),
        "{hag}"
    );
}

#[test]
fn the_hover_and_the_prep_sheet_have_the_same_sentences_with_the_attacks_first() {
    let hover = Client::editing(HAG).move_to("  H$0ag\n  initiative").hover();
    for shown in [hover, enc(&["export", "-", "--to", "html"], HAG).ok()] {
        let place = |words: &str| shown.find(words).unwrap_or_else(|| panic!("{words} is not in {shown}"));
        assert!(place("Hit: 10 (2d6 + 3) Slashing damage.") < place("Mud does not slow her."));
        assert_says(&shown, &["Not automated: The target must tell a lie.", "At will: Hold Person"]);
    }
}

#[test]
fn a_feature_or_a_spell_is_explained_wherever_it_is_named() {
    let mut client = Client::editing(HAG);
    for (place, says) in [
        ("trait Magic Res$0istance", "Advantage"),
        ("multiattack 2 Cl$0aw", "Melee Attack Roll: +5"),
        ("at will: Hold Pe$0rson", "Wisdom Saving Throw: DC 12"),
        ("used Cl$0aw", "The target must tell a lie."),
        ("Ble$0ss", "1d4"),
    ] {
        assert_says(&client.move_to(place).hover(), &[says]);
    }
}

#[test]
fn hitting_a_gelatinous_cube_does_no_harm() {
    for edition in EDITIONS {
        let text = format!("edition {edition}\nencounter\n  Gelatinous Cube\n");
        let sheet = enc(&["export", "-", "--to", "markdown"], &text).ok();
        assert!(sheet.contains("Ooze Cube") && !sheet.contains("touches or hits"), "{sheet}");
    }
}

#[test]
fn a_spell_is_looked_up_in_its_edition_and_its_source_can_be_copied() {
    assert_says(&enc(&["spells", "cure wounds"], "").ok(), &["Level 1 abjuration", "2d8"]);
    assert_says(
        &enc(&["spells", "cure wounds", "--edition", "2014"], "").ok(),
        &["Level 1 evocation", "1d8"],
    );
    assert_says(&enc(&["spells", "firebal"], "").ok(), &["Fireball"]);
    assert_says(&enc(&["spells", "fierball"], "").err, &["Did you mean Fireball?"]);
    let source = enc(&["spells", "hold person", "--source"], "").ok();
    assert_says(&source, &["spell Hold Person\n  level 2", "concentration"]);
    assert_eq!(enc(&["fmt", "-"], &source).ok(), source);
}

#[test]
fn any_space_will_do_between_the_words_of_a_phrase() {
    let lines = [
        "senses passive perception 14, languages Deep Speech",
        "action Spellcasting: spell dc 12, spell attack +4, caster level 3",
        "action Roar: save wis 12, save has advantage, blinded until end of turn save ends wis 12, on success, prone",
        "trait Reek: when enemy turn starts, friend or foe, from 0, save con 12, poisoned, immune after success",
        "action Splash: attack +4, 2 acid, half on miss",
    ];
    for (line, space) in lines.into_iter().flat_map(|line| ["\u{a0}", "  ", "\t"].map(|space| (line, space)))
    {
        let text = |line: &str| format!("creature Hag\n  cr 1\n  {line}\n");
        assert_eq!(
            enc(&["fmt", "-"], &text(&line.replace(' ', space))).ok(),
            enc(&["fmt", "-"], &text(line)).ok()
        );
    }
}
