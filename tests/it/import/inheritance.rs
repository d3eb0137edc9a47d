//! Monsters that change others.

use serde_json::json;

use super::imported;
use crate::support::{assert_says, enc};

fn fences(bodies: &[&str]) -> String {
    bodies.iter().map(|body| format!("```statblock\n{body}\n```\n")).collect()
}

const ZAP: &str =
    r#"[{name: Zap, desc: "Ranged Spell Attack: +6 to hit, range 60 ft. Hit: 7 (2d6) fire damage."}]"#;

#[test]
fn new_dexterity_gives_new_initiative_unless_the_base_has_a_modifier() {
    let quick = |base| format!("monster: {base}\nname: Quick\nstats: [12, 20, 12, 3, 12, 6]");
    assert_says(&imported(&fences(&[&quick("Wolf")])), &["like Wolf", "init +5"]);
    assert_says(&imported(&fences(&[&quick("Old"), "monster: Wolf\nname: Old"])), &["like Old", "init +5"]);
    assert!(
        !imported(&fences(&[&quick("Slow"), "name: Slow\ncr: 1\nhit_dice: 1d4\nmodifier: -3"]))
            .contains("+5")
    );
    for (source, init) in [("MM", "init +5"), ("XMM", "init +13")] {
        let copy = json!({"name": "Quick", "_copy": {"name": "Aboleth", "source": source}, "dex": 20});
        assert_says(&imported(&copy.to_string()), &[init]);
    }
}

#[test]
fn actions_join_those_of_the_base_unless_they_are_taken_away() {
    let ogre = |line: String| imported(&fences(&[&format!("monster: Ogre\nname: Zapper\n{line}")]));
    assert_says(&ogre(format!("actions+: {ZAP}")), &["like Ogre action Zap"]);
    assert_says(&ogre(format!("actions: {ZAP}")), &["like Ogre action Zap"]);
    let text = ogre("actions-: [{name: Javelin}]".to_owned());
    assert_says(
        &text,
        &["2024 Ogre, without Javelin", "cr 2, type giant, size large ac 11, hp 8d10+24", "str 19"],
    );
    assert!(text.contains("action Greatclub") && !text.contains("action Javelin"), "{text}");
}

#[test]
fn a_copy_keeps_words_and_rules_with_their_feature_and_loses_them_with_it() {
    let without = |base: &str, action: &str| {
        imported(&fences(&[&format!("monster: {base}\nname: Other\nactions-: [{{name: {action}}}]")]))
    };
    // The lines from the first that starts so, up to the next feature.
    let lines_of = |text: &str, start: &str| {
        let mut lines = text.lines().skip_while(|line| !line.starts_with(start));
        let first = lines.next();
        first
            .into_iter()
            .chain(lines.take_while(|line| line.starts_with("    ")))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let data = std::fs::read_to_string("src/bestiary/data/srd-5.2.1.enc").unwrap().replace("\r\n", "\n");
    let swallow = lines_of(data.split("creature Behir\n").nth(1).unwrap(), "  bonus Swallow");
    assert_says(&swallow, &["also", "detail:"]);
    let behir = without("Behir", "Lightning Breath");
    assert_eq!(lines_of(&behir, "  bonus Swallow"), swallow);
    assert_says(&behir, &["2024 Behir, without Lightning Breath."]);
    let mage = without("Mage", "Spellcasting");
    assert_says(&mage, &["without Spellcasting.", "casts Misty Step"]);
    assert!(!mage.contains("  spells") && !mage.contains("Mage Armor"), "{mage}");
}

#[test]
fn a_copy_replaces_lists_of_a_base_that_may_come_later() {
    let attack = |name| json!([{"name": name, "entries": ["{@atk mw} {@hit 4} to hit. {@h}1 fire damage."]}]);
    let file = json!({"monster": [
        {"name": "Chick", "_copy": {"name": "Hen"}, "action": attack("Peck"), "speed": {"walk": 10}, "immune": null},
        {"name": "Hen", "cr": "1", "speed": {"walk": 20, "fly": 30}, "immune": ["fire"], "conditionImmune": ["prone"], "action": attack("Claw")},
    ]});
    let text = imported(&file.to_string());
    let chick = text.split("creature Hen").next().unwrap();
    assert_says(chick, &["cr 1 speed 10 immune prone", "action Peck"]);
    assert!(!chick.contains("action Claw") && !chick.contains("  fly"), "{chick}");
}

#[test]
fn the_last_of_several_bases_counts_and_the_others_are_listed() {
    assert_says(
        &imported(&fences(&["name: Mix\nextends: [Wolf, Ogre]"])),
        &["like Ogre", "Not read: Also extends Wolf"],
    );
}

#[test]
fn a_fence_with_no_name_of_its_own_leaves_the_monster_as_it_is() {
    let text = imported(&(fences(&["monster: Goblin", "monster: Goblin\nhp: 30"]) + "`encounter: Goblin`"));
    assert_eq!(text, "encounter\n  Goblin\n\ncreature Changed Goblin\n  like Goblin\n  hp 30\n");
}

#[test]
fn bases_that_go_round_in_a_circle_are_reported() {
    let run = enc(&["import", "-"], &fences(&["name: Hen\nmonster: Egg", "name: Egg\nmonster: Hen\ncr: 0"]));
    assert_says(&run.err, &["builds on Hen"]);
    enc(&["check", "-"], &run.out).ok();
}
