//! Colours, the outline, workspace symbols, folding and formatting.

use serde_json::json;

use super::FORD;
use crate::support::{Client, Folder, each};

/// Each token as `text:type`.
fn tokens(text: &str) -> String {
    let mut client = Client::editing(text);
    let data: Vec<usize> =
        serde_json::from_value(client.ask("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let token = |token: &[usize]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let units: Vec<u16> =
            text.lines().nth(line).unwrap().encode_utf16().skip(column).take(token[2]).collect();
        let kind = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3]];
        format!("{}:{}", String::from_utf16(&units).unwrap(), kind.as_str().unwrap())
    };
    data.chunks(5).map(token).collect::<Vec<_>>().join(" ")
}

#[test]
fn semantic_tokens() {
    assert_eq!(
        tokens("party\n  🐉Zoë: level 3, wizard # hi"),
        "party:keyword 🐉Zoë:variable level:property 3:number wizard:enumMember # hi:comment"
    );
    assert_eq!(
        tokens("encounter Ford\n  2 Wave Serpent \"Sss\": cr 1"),
        "encounter:keyword Ford:string 2:number Wave Serpent:class \"Sss\":string cr:property 1:number"
    );
    assert_eq!(
        tokens("Ogre\ninitiative\n> 9 Ogre: prone, Hex"),
        "Ogre:class initiative:keyword >:operator 9:number Ogre:variable prone:enumMember Hex:function"
    );
}

#[test]
fn the_outline_has_each_encounters_tier() {
    let outline = Client::editing(&format!("{FORD}creature Hag\n  cr 3\n")).ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), json!(["Party", "Ford", "Hag"]));
    assert_eq!(each(&outline, "detail"), json!(["4 characters", "▰▰▱ Moderate · 850 of 900 XP", "CR 3"]));
    assert_eq!(each(&outline[1]["children"], "name"), json!(["Goblin Warrior", "Snik", "Mire Hag"]));
}

#[test]
fn a_spell_is_in_the_outline_and_folds() {
    let mut client = Client::editing("creature Hag: cr 3\nspell Bog Bolt\n  level 1\n  action: 2d6 acid\n");
    assert_eq!(each(&client.ask("documentSymbol", json!({})), "name"), json!(["Hag", "Bog Bolt"]));
    let folds = client.ask("foldingRange", json!({}));
    assert_eq!([each(&folds, "startLine"), each(&folds, "endLine")], [json!([1]), json!([3])]);
}

#[test]
fn workspace_symbols_come_from_open_files_and_from_disk() {
    let mut client = Client::in_folder(Folder::with(&[
        ("a.enc", "encounter Old ford\n"),
        ("the café/b.enc", "encounter Deep ford\nencounter Cave\n"),
    ]));
    client.open("a.enc", FORD);
    let found = client.request("workspace/symbol", json!({"query": "FORD"}));
    assert_eq!(
        (each(&found, "name"), &found[1]["location"]["uri"]),
        (json!(["Ford", "Deep ford"]), &json!(client.uri_of("the café/b.enc")))
    );
}

#[test]
fn a_flat_outline_has_the_characters_and_creatures_too() {
    let mut client = Client::start(Folder::with(&[]), json!({}));
    client.open("a.enc", "party\n  Aria: level 3\nencounter Ford\n  Ogre\n");
    let outline = client.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), json!(["Party", "Aria", "Ford", "Ogre"]));
    assert_eq!([&outline[1]["containerName"], &outline[3]["containerName"]], ["Party", "Ford"]);
}

#[test]
fn no_symbol_has_an_empty_name() {
    let mut client = Client::start(Folder::with(&[]), json!({}));
    client
        .open("a.enc", "creature \"\"\n  cr 1\nparty \" \"\n  \"\": level 1\nencounter \"\"\n  Ogre \" \"\n");
    let names: Vec<String> =
        serde_json::from_value(each(&client.ask("documentSymbol", json!({})), "name")).unwrap();
    assert_eq!(names[0], "Unnamed");
    assert!(names.iter().all(|name| !name.trim().is_empty()), "{names:?}");
}

#[test]
fn a_file_in_two_workspace_folders_is_listed_once() {
    let mut client = Client::in_folder(Folder::with(&[("marsh/a.enc", "encounter Ford\n")]));
    let event = json!({"added": [{"uri": client.uri_of("marsh"), "name": "marsh"}], "removed": []});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    assert_eq!(each(&client.request("workspace/symbol", json!({"query": "ford"})), "name"), json!(["Ford"]));
}

#[test]
fn blocks_and_their_parts_fold() {
    let folds = Client::editing(&format!("{FORD}  allies\n    Scout\n  initiative\n    9 Snik\n\n# end\n"))
        .ask("foldingRange", json!({}));
    assert_eq!(
        (each(&folds, "startLine"), each(&folds, "endLine")),
        (json!([0, 4, 8, 10]), json!([2, 11, 9, 11]))
    );
}

#[test]
fn formatting() {
    let mut client = Client::editing("Encounter:\r\n- wolves (3), 1 ogre");
    let edits = client.ask("formatting", json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    client.apply(&client.uri.clone(), &edits);
    assert_eq!(client.text(), "encounter\r\n  3 Wolf\r\n  1 Ogre\r\n");
}
