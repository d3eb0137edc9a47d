//! A character's figures: what is written of them, and what is typical of the rest.

use serde_json::{Value, json};

use crate::simulator::sim;
use crate::support::{Client, Folder, assert_says, enc, problems, show};

fn figures(line: &str, more: &str) -> Value {
    let aria = &sim(&format!("party\n  Aria: {line}\n{more}\nencounter\n  Rat\n"), 2)["characters"][0];
    json!([aria["ac"], aria["max_hp"]])
}

fn hover(line: &str, more: &str) -> String {
    Client::editing(&format!("party\n  A$0ria: {line}\n{more}")).hover()
}

#[test]
fn ac_and_hit_points_follow_from_armor_scores_species_and_items() {
    // Chain mail and Defense. 10 hit points, and 2 for Constitution.
    assert_eq!(figures("level 1, fighter", ""), json!([17, 12]));
    assert_eq!(figures("level 1, dwarf fighter", ""), json!([17, 13]));
    assert_eq!(figures("level 1, fighter, con 18, items Plate Armor, +1 Shield", ""), json!([22, 14]));
    assert_eq!(figures("level 3, barbarian, dex 16, con 18", ""), json!([17, 38]));
    assert_eq!(figures("level 3, rogue, dex 20, items Half Plate, Ring of Protection", ""), json!([18, 24]));
    assert_eq!(figures("fighter 1 / wizard 2, con 10", "")[1], 18);
}

#[test]
fn every_class_takes_its_ability_increase_at_levels_4_8_12_16_and_19() {
    let scores = |class: &str, level: u32| -> u32 {
        let said = hover(&format!("level {level}, {class}, items Dagger"), "");
        let score = |name: &str| said.split(name).nth(1)?.split([',', '\n']).next()?.parse::<u32>().ok();
        [", str ", ", dex ", ", con ", ", int ", ", wis ", ", cha "]
            .map(|name| score(name).expect(&said))
            .iter()
            .sum()
    };
    for class in
        "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard".split(' ')
    {
        for level in [4, 8, 12, 16, 19] {
            assert_eq!(scores(class, level), scores(class, level - 1) + 2, "{class} {level}");
        }
    }
}

#[test]
fn the_line_wins_over_the_block_and_the_block_over_what_is_typical() {
    let block = "character Aria\n  ac 13, hp 33\n  items Cloak of Protection";
    assert_eq!(figures("level 5, wizard", block), json!([13, 33]));
    assert_eq!(figures("level 5, wizard, ac 11", block), json!([11, 33]));
}

#[test]
fn a_block_in_the_campaign_holds_in_its_files() {
    let folder = Folder::with(&[
        ("campaign.enc", "party\n  Aria: level 5, wizard\ncharacter Aria\n  hp 77\n"),
        ("a.enc", "encounter\n  Rat\n"),
    ]);
    let rolled = folder.enc(&["roll", "a.enc"]).ok();
    assert_says(&rolled, &["77/77"]);
}

#[test]
fn slots_follow_each_editions_tables_alone_and_together() {
    for (edition, line, slots) in [
        (2024, "level 5, wizard", "4 of level 1, 3 of level 2, 2 of level 3\n"),
        (2024, "level 1, paladin", "2 of level 1\n"),
        (2014, "level 5, ranger", "4 of level 1, 2 of level 2\n"),
        (2024, "paladin 3 / sorcerer 3", "4 of level 1, 3 of level 2, 2 of level 3\n"),
        (2014, "paladin 3 / sorcerer 3", "4 of level 1, 3 of level 2\n"),
        (2024, "level 11, warlock", "3 of level 5\n"),
    ] {
        assert_says(&hover(line, &format!("edition {edition}\n")), &[&format!("Slots: {slots}")]);
    }
    assert!(!hover("level 1, paladin", "edition 2014\n").contains("Slots"));
}

#[test]
fn the_hover_tells_what_is_written_from_what_is_assumed_and_what_is_not_played() {
    let said = hover("level 7, elf rogue, subclass Rune Carver, dex 18", "");
    assert_says(
        &said,
        &[
            "subclass Rune Carver (not simulated)",
            "species elf",
            "Assumed: AC 16, 52 hit points, str 8, con 14",
        ],
    );
    assert_says(&said, &["+1 Shortsword", "Uncanny Dodge", "Fey Ancestry", "Not automated: Cunning Strike"]);
    assert_says(&hover("fighter 2 / cleric 3", ""), &["Action Surge", "Healing Word"]);
    assert_says(&hover("level 3", ""), &["Those with no class are taken for"]);
}

#[test]
fn a_subclass_or_an_item_of_your_own_is_played() {
    let own = "item Bog Amulet\n  trait Bog Amulet: always (ac +3)\nsubclass Mire Knight\n  of fighter\n  from level 3: trait Thick: always (hp +level*10)";
    assert_eq!(figures("level 3, fighter, subclass Mire Knight, items Bog Amulet", own), json!([20, 58]));
}

#[test]
fn words_that_now_start_blocks_are_still_monsters_with_a_capital_or_a_cr() {
    let shown =
        show("party 4x level 3\nencounter\nCharacter Actor: cr 1\nitem Mimic: cr 2\nFeat Eater: cr 1\n");
    assert_eq!(
        (problems(&shown), &shown["encounters"][0]["difficulty"]["rated_xp"]),
        (Vec::new(), &json!(850))
    );
}

#[test]
fn a_block_for_no_one_and_a_level_in_a_block_are_pointed_out() {
    let said = enc(&["check", "-"], "party\n  Aria: level 3\ncharacter Arai\n  level 4\n");
    assert_says(
        &(said.out + &said.err),
        &["No one in a party is called", "Aria", "goes on their line in the party"],
    );
}

#[test]
fn hit_points_from_a_lower_level_get_a_fix() {
    let mut client = Client::editing("party\n  Aria: level 5, wizard, con 14, h$0p 26 at level 4\n");
    assert_says(client.run_action("Add the usual 6 hit points"), &["hp 32 at level 5"]);
    let earned =
        "advancement xp\nparty\n  Aria: wizard, con 14, start level 3, h$0p 20\naward 2026-01-01: level 4\n";
    assert_says(Client::editing(earned).run_action("Add the usual 6 hit points"), &["hp 26 at level 4"]);
}
