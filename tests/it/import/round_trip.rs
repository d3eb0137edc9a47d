//! What `enc export` writes reads back.

use std::collections::BTreeSet;

use super::imported;
use crate::support::{assert_says, enc};

const FILE: &str = "party\n  Aria: level 3, ac 12, hp 20\nencounter Bog\n  2 Reed Cat\n  allies\n    Guard\n  wave 2\n    3 Wolf\n    neutral\n      Rat
creature Reed Cat\n  cr 1/4, ac 13, hp 2d8+2, dex 14, init +4\n  multiattack 2 Claw\n  action Claw: attack +4, reach 5, 1d4+2 slashing
  legendary uses 2\n  legendary Swipe: use Claw\n";

fn by_way_of(format: &str) -> String {
    imported(&enc(&["export", "-", "--to", format], FILE).ok())
}

#[test]
fn stat_blocks() {
    for format in ["obsidian", "improved-initiative", "markdown"] {
        let pieces = [
            "cr 1/4",
            "ac 13, hp 2d8+2",
            "init +4",
            "multiattack 2 Claw",
            "Claw: attack +4, reach 5, 1d4+2 slashing",
            "legendary uses 2",
        ];
        assert_says(&by_way_of(format), &pieces);
    }
    for format in ["kobold", "csv"] {
        assert_says(&by_way_of(format), &["cr 1/4", "ac 13, hp 11 init +4"]);
    }
}

#[test]
fn sides_and_waves() {
    for format in ["improved-initiative", "csv"] {
        assert_says(
            &by_way_of(format),
            &["encounter Bog", "2 Reed Cat allies Guard wave 2 3 Wolf neutral Rat"],
        );
    }
}

/// Each line for a feature or a pool, after its creature's name. The order of most clauses has no meaning.
fn features(text: &str) -> BTreeSet<String> {
    let (mut creature, mut found) = ("", BTreeSet::new());
    for line in text.lines().map(str::trim) {
        match line.split_once(' ').unwrap_or_default() {
            ("creature", name) => creature = name.trim_matches('"'),
            ("trait" | "action" | "bonus" | "reaction" | "legendary" | "multiattack" | "pool", _) => {
                let (name, clauses) = line.split_once(": ").unwrap_or((line, ""));
                // What follows a save happens only when it fails.
                let stages = clauses.split("save ").map(|stage| stage.split(", ").map(str::trim));
                let mut clauses: Vec<_> = stages
                    .enumerate()
                    .flat_map(|(at, stage)| {
                        stage.map(move |one| (one, if one.starts_with(char::is_numeric) { at } else { 0 }))
                    })
                    .filter(|(one, _)| !one.is_empty())
                    .collect();
                clauses.sort_unstable();
                found.insert(format!("{creature}, {} {clauses:?}", name.replace(" or ", "/")));
            }
            _ => {}
        }
    }
    found
}

#[test]
fn every_built_in_feature() {
    // The glabrezu's multiattack names a trait, and the importer says that it did not read it.
    for (edition, unread) in [("5.1", &["Glabrezu: Multiattack"][..]), ("5.2.1", &[])] {
        let source = std::fs::read_to_string(format!("src/bestiary/data/srd-{edition}.enc")).unwrap();
        let back = enc(&["import", "-"], &enc(&["export", "-", "--to", "obsidian"], &source).ok());
        assert_says(&back.err, unread);
        let (before, after) = (features(&source), features(&back.out));
        let lost: Vec<_> =
            before.difference(&after).filter(|one| !one.starts_with("Glabrezu, multiattack")).collect();
        assert!(before.len() > 1000 && lost.is_empty(), "{lost:#?}");
    }
}

#[test]
fn homebrew_figures_come_back_or_are_reported() {
    let kept = [
        "trait Regeneration: heal 10, unless fire, from 0",
        "pool spite 2",
        "action Rays: attack +5, range 120, targets 3, 1d8+2d6+3 magical fire, cost 1 spite",
        "action Glare: range 30, stunned save ends con 12 if target-frightened, cost 5 hp",
        "action Balm: reach 5, heal 7",
    ];
    let unread = [
        "action Hex: range 60, effect Hexed (ac -2) for 1 minute",
        "action Rage: self effect Rage (attack +2)",
        "action Ward: self effect Ward (resist fire)",
        "action Rite: range 30, 2d6 fire, cast 1 minute",
        "action Maul: attack +5, reach 5, 1d6 piercing, 1d6 fire if raging",
    ];
    let source =
        format!("creature Hag\n  cr 1, ac 12, hp 9\n  {}\n  {}\n", kept.join("\n  "), unread.join("\n  "));
    for format in ["obsidian", "improved-initiative", "markdown"] {
        let back = imported(&enc(&["export", "-", "--to", format], &source).ok());
        assert_says(&back, &kept);
        assert_says(
            &back,
            &["Not read: Hex", "Not read: Rage", "Not read: Ward", "Not read: Rite", "Not read: Maul"],
        );
    }
}
