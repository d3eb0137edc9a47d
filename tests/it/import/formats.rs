//! Each format gives its figures.

use super::{fixture, imported};
use crate::support::assert_says;

#[track_caller]
fn check(name: &str, pieces: &[&str]) {
    assert_says(&imported(&fixture(name)), pieces);
}

#[test]
fn markdown_in_the_2014_layout() {
    check(
        "pasted-2014.md",
        &[
            "cr 3, type dragon, size large",
            "ac 16, hp 6d10+12, speed 30, fly 60, hover",
            "save dex +3, save con +4",
            "resist cold, resist nonmagical bludgeoning piercing slashing",
            "trait Glaze text: Whenever it sneezes, it sheds 1d6 scales.",
            "multiattack 2 Bite",
            "action Bite: attack +5, reach 5, 2d6+3 piercing",
            "action Ash Breath: save dex 12, cone 15, 4d6 fire, half, recharge 5",
        ],
    );
}

#[test]
fn wrapped_text_in_the_2024_layout() {
    check(
        "pasted-2024.txt",
        &[
            "creature Giant Cinder Moth cr 1/2, type elemental, size small",
            "# Small Elemental, Neutral",
            "ac 13, hp 4d6",
            "save dex +5, init +5",
            "immune fire poison exhaustion poisoned",
            "action Singe: attack +5, reach 5, 1d6+3 fire",
            "action Dust: save con 11, cone 10, 2d4 poison, half, uses 2",
            "bonus Flit",
        ],
    );
}

#[test]
fn an_obsidian_note() {
    check(
        "vault.md",
        &[
            "encounter Imps of the bog # Players: Aria 1d4+1 Bog Imp Ogre: hidden",
            "allies 2 Wolf \"Fang\": xp 75, ac 14, hp 9, init +3",
            "encounter 3 Bog Imp Wolf",
            "creature Bog Imp cr 1/4 ac 12, hp 2d8+2",
            "action Pinch: attack +4, 1d4+2 piercing",
        ],
    );
}

#[test]
fn five_etools() {
    check(
        "5etools.json",
        &[
            "ac 13, hp 2d8+2, speed 40",
            "save dex +4, init +4",
            "resist fire, resist nonmagical piercing slashing",
            "action Bite: attack +4, reach 5, 1d6+2 fire",
            "action Howl: save wis 11, range 30, frightened for 1 minute, recharge 5",
            "creature Old Wolf like Wolf, cr 1/2",
        ],
    );
    check("5etools-encounter.json", &["party 4x level 3 3 Dire Wolf"]);
}

#[test]
fn improved_initiative_old_and_new() {
    let text = imported(&fixture("improved-initiative.json"));
    assert_says(
        &text,
        &["Aria: level 3, ac 12, hp 20, init +1", "2 Slag Rat Slag Rat \"Nip\": hp 4/9", "init +3", "Wet"],
    );
    assert_eq!(text.matches("creature ").count(), 1);
}

#[test]
fn open5e() {
    check(
        "open5e.json",
        &["cr 2, type fey, size tiny ac 14, hp 4d8 init +3", "Spark: attack +5, range 30, 2d6 fire, uses 2"],
    );
}

#[test]
fn foundry_works_its_figures_out() {
    check(
        "foundry.yml",
        &["ac 16, hp 4d8", "save str +5, init +5", "Poker: attack +5, reach 5, 1d8+3 piercing, 1d4 fire"],
    );
}

#[test]
fn kobold() {
    let json = r#"{"monsters": [{"name": "Newt", "cr": 0, "ac": "11 in water, 9 on land", "init": -1, "sources": "Kiln: 4"}]}"#;
    assert_says(&imported(json), &["cr 0, xp 10", "ac 11 init -1 # AC: 11 in water, 9 on land"]);
}

#[test]
fn a_spreadsheet_as_excel_saves_it() {
    check(
        "excel.csv",
        &["creature Reed Cat cr 1/4 hp 9 # Home: marsh", "=Mud", "cr 1/2", "creature Peat Man cr 1/8"],
    );
    for date in ["4-Jan", "1/4/2026", "04.01.26", "2026-01-04 00:00:00"] {
        assert_says(&imported(&format!("Monster\tChallenge\nCat\t{date}\n")), &["cr 1/4"]);
    }
}
