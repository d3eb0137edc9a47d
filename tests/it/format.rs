//! `enc fmt`. Its property tests are in `src/ide/properties.rs`.

use crate::support::{Folder, assert_says, enc};

#[track_caller]
fn check(before: &str, after: &str) {
    assert_eq!(enc(&["fmt", "-"], before).ok(), after);
    assert_eq!(enc(&["fmt", "-"], after).ok(), after);
}

#[test]
fn a_scribble_becomes_canonical() {
    check(
        "EDITION: 5e\nParty:\n- Aria lvl 3   # wizard\n- 2 3rd-level characters\n\n\nEncounter: Ford  \n- wolves (3), and an ogre\n- **Hag** (CR 0.5; 7 HP)\nAllies: two scouts\nWave 2 - late\n1d4 + 1 [[wolf|Wolves]]\nTARGET: Hard\nTrap: Pit (50 xp)",
        "edition 2014\nparty\n  Aria: level 3   # wizard\n  2x level 3\n\n\nencounter Ford\n  3 Wolf\n  1 Ogre\n  Hag: cr 1/2, hp 7\n  allies\n    2 Scout\n  wave 2: late\n    1d4+1 [[wolf|Wolves]]\n  target hard\n  trap: Pit, xp 50\n",
    );
}

#[test]
fn rows_and_stat_blocks() {
    check(
        "Creature Hag\nCR=3; HP 8d8 + 16\nAction Claw: attack +5 , 2d6 + 3 Slashing\nencounter\nHag\nOgre\nInitiative: round 2\n>9 Hag: HP 3 / 52 -7 fire\nOgre\n",
        "creature Hag\n  cr 3, hp 8d8+16\n  action Claw: attack +5, 2d6+3 slashing\nencounter\n  Hag\n  Ogre\n  initiative round 2\n  >  9 Hag: hp 3/52, -7 fire\n     ? Ogre\n",
    );
}

#[test]
fn lines_that_cannot_be_read_keep_their_words() {
    check(
        "My title!\nencounter\n- Foe (CR 1/3)\n- owlbaers (2)\n- Total: 450 XP\n- wolves (2)\n",
        "My title!\nencounter\n  - Foe (CR 1/3)\n  - owlbaers (2)\n  - Total: 450 XP\n  2 Wolf\n",
    );
}

#[test]
fn names_that_need_their_count_their_quotes_or_their_old_spelling_keep_them() {
    let text =
        "encounter\n  1 Party Crasher: cr 1\n  \"Elf, Old\": cr 1\n  Two Headed Troll: cr 5\n  2 Goblin\n";
    check(text, text);
}

#[test]
fn check_and_diff_change_nothing() {
    let folder = Folder::with(&[("a.enc", "encounter\r\n- wolves (3)\r\n")]);
    assert_eq!(
        (folder.enc(&["fmt", "--check"]).status, folder.enc(&["fmt", "--check"]).out.as_str()),
        (1, "a.enc\n")
    );
    assert_says(&folder.enc(&["fmt", "--diff"]).out, &["-- wolves (3)", "+  3 Wolf"]);
    assert_eq!(folder.enc(&["fmt", "--json"]).json()["changed"][0], "a.enc");
    assert_eq!(
        (folder.read("a.enc").as_str(), folder.enc(&["fmt", "--check"]).status),
        ("encounter\r\n  3 Wolf\r\n", 0)
    );
}

#[test]
fn a_stat_blocks_name_keeps_the_quotes_that_it_needs() {
    let formatted =
        enc(&["fmt", "-"], "creature  \"Dragon: Red\": cr 1\ncreature \"Imp\":  like \"Dragon: Red\"\n").ok();
    assert_says(&formatted, &["creature \"Dragon: Red\": cr 1", "creature Imp: like \"Dragon: Red\""]);
}

#[test]
fn lines_left_of_their_fence_are_brought_into_it() {
    let folder = Folder::with(&[("a.md", "  ```enc\nencounter\nOgre\n\n  ```\n")]);
    folder.enc(&["fmt", "a.md"]).ok();
    assert_eq!(folder.read("a.md"), "  ```enc\n  encounter\n    Ogre\n\n  ```\n");
}
