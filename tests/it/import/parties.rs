//! Characters from any tool, as one party.

use super::{fixture, imported};
use crate::support::{Folder, assert_says, enc};

#[test]
fn the_characters_of_a_folder_are_one_party() {
    let (aria, marek) = (fixture("dnd-beyond.json"), fixture("foundry-character.yml"));
    let folder = Folder::with(&[("in/a.json", &aria), ("in/b.yml", &marek), ("in/c.json", &aria)]);
    let run = folder.enc(&["import", "in"]);
    assert_says(&run.err, &["Imported 3 characters.", "Another Aria came first, so this one is Aria v2."]);
    let party =
        "party\n  Aria: level 5, wizard\n  Marek: fighter 4 / rogue 1\n  Aria v2: level 5, wizard\n\n";
    assert_says(&run.ok(), &[party, "\ncharacter Aria v2\n"]);
}

#[test]
fn a_character_needs_a_level() {
    for (source, message) in [
        (fixture("foundry-character.yml").replace("type: class", "type: loot"), "Marek has no class level."),
        (fixture("foundry-character.yml").replace("levels: 4", "levels: 20"), "Marek has 21 class levels"),
        (
            fixture("dnd-beyond.json").replace("\"level\": 5", "\"level\": 0"),
            "Aria has no level from 1 to 20",
        ),
    ] {
        let run = enc(&["import", "-"], &source);
        assert_eq!((run.status, run.out.as_str()), (1, ""));
        assert_says(&run.err, &[message]);
    }
}

#[test]
fn a_class_that_is_not_built_in_gives_only_its_level() {
    let text = imported(&fixture("dnd-beyond.json").replace("Wizard", "Bog Witch"));
    assert_says(&text, &["Aria: level 5\n", "ac 13, hp 32", "Not read: Class: bog witch 5"]);
}

#[test]
fn a_bonus_may_be_only_in_the_name() {
    let source = fixture("foundry-character.yml").replace("magicalBonus: 1, ", "");
    assert_says(&imported(&source), &["+1 Longsword"]);
}

#[test]
fn odd_names_read_back_as_themselves() {
    for name in ["2 Socks", "Aria, the Bold", "Aria: level 9", "party", "Aria (hp 3)", "# 1", "Ária 火", ""]
    {
        let source = fixture("dnd-beyond.json");
        let text =
            imported(&["Aria", "Alert", "High Elf", "Fireball"].iter().fold(source, |source, plain| {
                source.replace(&format!("\"{plain}\""), &format!("\"{name}\""))
            }));
        assert!(!text.contains("Not read"), "{text}");
    }
}
