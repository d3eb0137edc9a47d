//! Headers move to their margin as they are typed. `⏎` is Enter in an editor that keeps the last line's indentation.
//! `↵` is the same, but the editor does not indent after a header.

use serde_json::json;

use crate::support::{Client, Folder};

/// Types at the end of `line`. With `waits`, the typist is slower than the server.
fn type_keys(client: &mut Client, mut line: usize, keys: &str, waits: bool) {
    for key in keys.chars() {
        let so_far = client.text().split('\n').nth(line).unwrap().to_owned();
        let end = (line, so_far.len());
        if key == '⏎' || key == '↵' {
            let code = so_far.trim_start_matches([' ', '>']);
            let is_header = code.starts_with("encounter")
                || so_far.starts_with("creature")
                || so_far.starts_with("spell ")
                || ["party", "allies", "wave 2"].contains(&code);
            let indentation = &so_far[..so_far.len() - code.len()];
            client.change(
                end,
                end,
                &format!("\n{indentation}{}", if is_header && key == '⏎' { "  " } else { "" }),
            );
            line += 1;
        } else {
            client.change(end, end, &key.to_string());
        }
        if waits && !key.is_alphabetic() {
            client.settle();
        }
    }
    client.settle();
}

#[track_caller]
fn gives(keys: &str, text: &str) {
    for waits in [true, false] {
        let mut client = Client::editing("");
        type_keys(&mut client, 0, keys, waits);
        let lines: Vec<&str> = client.text().lines().map(str::trim_end).collect();
        assert_eq!(lines.join("\n"), text, "waiting: {waits}");
    }
}

#[test]
fn a_header_below_monsters_goes_back_to_the_margin() {
    gives(
        "encounter A⏎Owlbear⏎⏎party 4x level 5⏎⏎encounter B⏎Troll",
        "encounter A\n  Owlbear\n\nparty 4x level 5\n\nencounter B\n  Troll",
    );
    gives(
        "encounter⏎allies⏎Guard⏎wave 2⏎Ogre⏎party⏎Aria: 3",
        "encounter\n  allies\n    Guard\n  wave 2\n    Ogre\nparty\n  Aria: 3",
    );
    gives("encounter⏎Imp⏎⏎creature Bog Imp⏎cr 1/4", "encounter\n  Imp\n\ncreature Bog Imp\n  cr 1/4");
    gives("encounter⏎Ogre⏎creature Hag: cr 1", "encounter\n  Ogre\ncreature Hag: cr 1");
}

#[test]
fn a_spell_is_a_header_but_a_creatures_lines_about_spells_are_not() {
    gives("encounter⏎Imp⏎spell bog bolt⏎level 1", "encounter\n  Imp\nspell bog bolt\n  level 1");
    gives("creature Hag⏎cr 1⏎spell Bog Bolt⏎level 1", "creature Hag\n  cr 1\nspell Bog Bolt\n  level 1");
    for keys in [
        "creature Hag⏎spells at will: Light⏎action Hex: 1d6 acid⏎text: A spell of hers.⏎also: prone",
        "creature Hag⏎spell dc 13⏎cr 1",
        "encounter⏎Spell Eater: cr 1⏎Ogre",
    ] {
        gives(keys, &keys.replace('⏎', "\n  "));
    }
}

#[test]
fn an_encounters_own_party_and_names_that_start_like_headers_stay() {
    let keys = "encounter⏎party 4x level 5⏎Party Guest: cr 1⏎Day Hag: cr 2⏎daylight imp: cr 1";
    gives(keys, &keys.replace('⏎', "\n  "));
}

#[test]
fn lines_below_a_header_are_indented_if_the_editor_did_not() {
    gives(
        "encounter A↵Ogre↵allies↵Guard↵wave 2↵Wolf↵creature Hag↵cr 1↵party 4x level 3↵Rat",
        "encounter A\n  Ogre\n  allies\n    Guard\n  wave 2\n    Wolf\ncreature Hag\n  cr 1\nparty 4x level 3\nRat",
    );
}

#[test]
fn indentation_that_the_dm_took_away_is_not_given_back() {
    let mut client = Client::editing("");
    type_keys(&mut client, 0, "encounter A⏎", true);
    client.change((1, 0), (1, 2), "");
    type_keys(&mut client, 1, "2 Ogre⏎Wolf", true);
    assert_eq!(client.text(), "encounter A\n2 Ogre\nWolf");
}

#[test]
fn a_header_that_is_indented_again_or_pasted_stays() {
    let mut client = Client::editing("encounter\n  Ogre\n  ");
    type_keys(&mut client, 2, "party 4x", true);
    client.change((2, 0), (2, 0), "  ");
    type_keys(&mut client, 2, " level 5⏎", true);
    client.change((3, 2), (3, 2), "Wolf\n  party 2x level 1\n");
    client.settle();
    assert_eq!(client.text(), "encounter\n  Ogre\n  party 4x level 5\n  Wolf\n  party 2x level 1\n");
}

#[test]
fn in_a_callout_the_margin_is_the_fences() {
    let mut client = Client::in_folder(Folder::with(&[]));
    client.open("n.md", "> ```enc\n> encounter\n>   Ogre\n> ```\n");
    type_keys(&mut client, 2, "⏎party 4x level 5", true);
    assert_eq!(client.text(), "> ```enc\n> encounter\n>   Ogre\n> party 4x level 5\n> ```\n");
}

#[test]
fn a_setting_switches_it_off() {
    let mut client = Client::editing("encounter\n  Ogre");
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {"outdent": false}}}));
    type_keys(&mut client, 1, "⏎party 4x level 5", true);
    assert_eq!(client.text(), "encounter\n  Ogre\n  party 4x level 5");
}

#[test]
fn a_characters_block_leaves_the_party_and_keeps_its_own_subclass() {
    gives(
        "party⏎Aria: level 3⏎character Aria↵subclass Evoker⏎items Shield⏎⏎item Bog Amulet↵resist acid",
        "party\n  Aria: level 3\ncharacter Aria\n  subclass Evoker\n  items Shield\n\nitem Bog Amulet\n  resist acid",
    );
}
