//! What `enc export` writes reads back.

use std::collections::{BTreeMap, BTreeSet};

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

#[derive(Debug, Default)]
struct Written {
    /// Each has the number of saves before it if it is damage, since what follows a save happens only when it fails.
    clauses: BTreeSet<(String, usize)>,
    has_text: bool,
}

/// Each feature, pool and list of spells, by its creature and its name.
fn features(text: &str) -> BTreeMap<String, Written> {
    let (mut creature, mut name, mut found) = ("", String::new(), BTreeMap::<String, Written>::new());
    for line in text.lines().map(str::trim) {
        let (head, clauses) = line.split_once(": ").unwrap_or((line, ""));
        let clauses = match line.split([' ', ':']).next().unwrap_or_default() {
            "creature" => {
                (creature, name) = (line, String::new());
                continue;
            }
            "text" => {
                found.entry(name.clone()).or_default().has_text = true;
                continue;
            }
            "also" => line,
            word @ ("multiattack" | "spells") => {
                name = format!("{creature}, {word}");
                line
            }
            "trait" | "action" | "bonus" | "reaction" | "legendary" | "pool" => {
                name = format!("{creature}, {}", head.replace(" or ", "/"));
                clauses
            }
            _ => continue,
        };
        let (own, mut saves) = (found.entry(name.clone()).or_default(), 0);
        // The ability follows from the DC, and is not exported for a feature that casts one spell.
        for clause in clauses.split(", ").filter(|own| !own.is_empty() && !own.starts_with("spellcasting ")) {
            saves += usize::from(clause.starts_with("save "));
            own.clauses.insert((
                clause.to_lowercase(),
                if clause.starts_with(char::is_numeric) { saves } else { 0 },
            ));
        }
    }
    found.remove("");
    found
}

#[test]
fn every_built_in_feature_comes_back_with_its_figures_or_with_its_words() {
    for edition in ["5.1", "5.2.1"] {
        let source = std::fs::read_to_string(format!("src/bestiary/data/srd-{edition}.enc")).unwrap();
        let back = enc(&["import", "-"], &enc(&["export", "-", "--to", "obsidian"], &source).ok()).out;
        let (before, after) = (features(&source), features(&back));
        let (mut whole, mut lost) = (0, Vec::new());
        for (name, written) in &before {
            // A multiattack that is not read comes back as a trait, and a trait with a rule of its own as a variant.
            let names =
                [name.clone(), name.replace("multiattack", "trait Multiattack"), format!("{name} (variant)")];
            match names.iter().find_map(|name| after.get(name)) {
                Some(own) if own.clauses == written.clauses => whole += 1,
                Some(own) if own.has_text => {}
                other => lost.push((name, written, other)),
            }
        }
        assert!(lost.is_empty(), "{lost:#?}");
        assert!(before.len() > 1000 && whole * 100 > before.len() * 80, "{whole} of {}", before.len());
    }
}

#[test]
fn senses_spells_and_library_traits_come_back_as_they_were() {
    let body = "  cr 6
  ac 12, hp 40
  str 9, dex 14, con 11, int 17, wis 12, cha 11
  init +2
  senses darkvision 60, telepathy 30, skill arcana +6, languages Common \"Giant (understood, not spoken)\"
  trait Magic Resistance
  trait Undead Fortitude
  action Spellcasting: spellcasting int, spell dc 14
  spells at will: Light, Mage Armor (self only)
  spells 2/day: Fireball at level 4
  action Gaze: save con 12, cone 30, restrained (then petrified) save ends con 12, recharge 5
  bonus Blink: casts Misty Step, uses 3
  reaction Ward: casts Counterspell or Shield, uses 3
";
    let source = format!("creature Hag\n{body}");
    assert_eq!(imported(&enc(&["export", "-", "--to", "obsidian"], &source).ok()), source);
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
    // Each comes back with these words.
    let unread = [
        ("action Hex: range 60, effect Hexed (ac -2) for 1 minute", "bears Hexed"),
        ("action Rage: self effect Rage (attack +2)", "action Rage text: The hag gains a +2 bonus"),
        ("action Ward: self effect Ward (resist fire)", "action Ward text: The hag has Resistance to fire"),
        ("action Rite: range 30, 2d6 fire, cast 1 minute", "2d6 fire text: Casting it takes 1 minute"),
        ("action Maul: attack +5, reach 5, 1d6 piercing, 1d6 fire if raging", "Fire damage if raging"),
    ];
    let source = format!(
        "creature Hag\n  cr 1, ac 12, hp 9\n  {}\n  {}\n",
        kept.join("\n  "),
        unread.map(|(line, _)| line).join("\n  ")
    );
    for format in ["obsidian", "improved-initiative", "markdown"] {
        let back = imported(&enc(&["export", "-", "--to", format], &source).ok());
        assert_says(&back, &kept);
        assert_says(&back, &unread.map(|(_, words)| words));
    }
}
