//! Changes that cannot be read as they stand. No edit may come from a text that differs from the editor's.

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, at, each};

const TEXT: &str = "encounter A\n  Ogre\nencounter B\n  Wolf\n";

/// Sends a change that a JSON library would not write. The test client's own text stays as it is.
fn insert_raw(client: &mut Client, line: usize, column: usize, text: &[u8]) {
    let change = json!({"range": {"start": at(line, column), "end": at(line, column)}, "text": "TEXT"});
    let params = json!({"textDocument": {"uri": client.uri, "version": 1}, "contentChanges": [change]});
    let message = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}).to_string();
    let (before, after) = message.rsplit_once("TEXT").unwrap();
    client.send_body(&[before.as_bytes(), text, after.as_bytes()].concat());
}

fn roll(client: &Client, line: usize) -> Value {
    json!({"command": "enc.roll", "arguments": [{"uri": client.uri, "line": line}]})
}

fn warning(client: &mut Client) -> String {
    client.take("window/showMessage", |_| true)["message"].as_str().unwrap().to_owned()
}

#[test]
fn a_change_with_half_a_surrogate_pair_or_a_stray_byte_keeps_its_lines_and_columns() {
    let cases: [(&[u8], usize); 6] = [
        (br"\ud83d", 1),
        (br"\uDC09\ud83d\udc09", 3),
        (br"\\ud83d\ud83d", 7),
        (b"\xED\xA0\xBD", 1),
        (b"\xE0", 1),
        (b"\xF0\x9F", 2),
    ];
    for (broken, width) in cases {
        let mut client = Client::editing(TEXT);
        client.edit_refusal = Some(json!({"result": {"applied": false}}));
        insert_raw(&mut client, 1, 6, &[b" # ", broken, br"\n\n"].concat());
        let hints = client.ask("inlayHint", json!({"range": {"start": at(1, 0), "end": at(2, 0)}}));
        assert_eq!(each(&hints, "label"), json!(["CR 2 · 450 XP"]));
        client.request("workspace/executeCommand", roll(&client, 5));
        let edit = client.take("workspace/applyEdit", |_| true)["edit"]["documentChanges"][0]["edits"].take();
        assert_says(&edit.to_string(), &["Wolf: hp"]);
        assert!(edit[0]["range"]["start"]["line"].as_u64() >= Some(5), "{edit}");
        let tokens =
            client.ask("semanticTokens/range", json!({"range": {"start": at(1, 0), "end": at(2, 0)}}));
        assert_eq!(tokens["data"][7], 2 + width, "the comment's length");
    }
}

#[test]
fn a_broken_character_is_never_written_back() {
    let text = "encounter\n  Ogre \"Grum🐉\"\n";
    let mut two_halves = Client::editing(&text.replace('🐉', ""));
    insert_raw(&mut two_halves, 1, 12, br"\ud83d");
    insert_raw(&mut two_halves, 1, 13, br"\udc09");
    let mut split = Client::editing(text);
    insert_raw(&mut split, 1, 13, b"x");
    for (mut client, shown) in [(two_halves, "Grum��"), (split, "Grum�x�")] {
        assert_says(&client.execute(&roll(&client, 1)).unwrap_err(), &[shown, "broken character"]);
        let range = json!({"start": at(1, 12), "end": at(1, 8 + shown.chars().count())});
        let retyped = json!([{"range": range, "text": "🐉"}]);
        client.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": client.uri, "version": 1}, "contentChanges": retyped}),
        );
        client.execute(&roll(&client, 1)).unwrap();
        assert_says(client.text(), &["Grum🐉: hp"]);
    }
}

#[test]
fn after_a_change_that_cannot_be_read_nothing_is_edited_until_the_file_is_opened_again() {
    let losses: [fn(&mut Client); 4] = [
        |client| client.notify("textDocument/didChange", json!({"textDocument": {"uri": client.uri}})),
        |client| client.notify("textDocument/didChange", json!({"textDocument": 3})),
        |client| insert_raw(client, 0, 0, br"\x"),
        |client| client.send_bytes(b"Content-Length: some\r\n\r\n{\"method\":\"textDocument/didChange\"}"),
    ];
    let text = "party\n  Aria: level 3\nEncounter\n  Ogre\n";
    for lose_a_change in losses {
        let mut client = Client::editing(text);
        lose_a_change(&mut client);
        assert_eq!(client.move_to("Og$0re").ask_here("completion", json!({})), Value::Null);
        assert_says(&warning(&mut client), &["enc missed a change to a.enc"]);
        assert_says(&client.execute(&roll(&client, 3)).unwrap_err(), &["missed a change"]);
        let params = json!({
            "textDocument": {"uri": client.uri},
            "position": client.move_to("A$0ria").cursor(),
            "newName": "Zoë",
            "options": {"tabSize": 2, "insertSpaces": true},
        });
        for method in ["textDocument/rename", "textDocument/formatting"] {
            assert_says(
                &client.try_request(method, params.clone()).unwrap_err().to_string(),
                &["missed a change"],
            );
        }
        // A refusal to format is also shown, since not every editor shows the error.
        assert_says(&warning(&mut client), &["missed a change"]);
        client.close();
        client.open("a.enc", text);
        assert_says(client.move_to("$0Ogre").run_action("Roll initiative"), &["? Aria"]);
    }
}

#[test]
fn a_missed_change_stops_edits_across_its_campaign_until_the_whole_text_is_sent() {
    let party = "party\n  Aria: level 3\n";
    let mut client = Client::in_folder(Folder::with(&[("marsh/campaign.enc", party)]));
    client.open("marsh/campaign.enc", party);
    let campaign = json!({"uri": client.uri, "version": 2});
    client.notify("textDocument/didChange", json!({"textDocument": campaign, "contentChanges": 3}));
    warning(&mut client);
    client.open("elsewhere.enc", TEXT);
    client.execute(&roll(&client, 1)).unwrap();
    client.open("marsh/a.enc", TEXT);
    assert_says(&client.execute(&roll(&client, 1)).unwrap_err(), &["missed a change to campaign.enc"]);
    let whole = json!([{"text": party.replace("Aria", "Brom")}]);
    client.notify("textDocument/didChange", json!({"textDocument": campaign, "contentChanges": whole}));
    assert_says(client.move_to("$0Ogre").run_action("Roll initiative"), &["? Brom"]);
}
