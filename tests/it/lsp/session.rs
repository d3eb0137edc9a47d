//! Starting, staying in step with the editor, settings, and stopping.

use serde_json::{Value, json};

use super::FORD;
use crate::support::{Client, assert_says, at, each};

#[test]
fn diagnostics_follow_every_change_in_utf_16_and_with_crlf() {
    let mut client = Client::editing("party\r\n  🐉 Zoë: level 3\r\nencounter\r\n  Wolf\r\n");
    assert_eq!(client.diagnostics(), json!([]));
    client.change((1, 17), (1, 17), "0");
    assert_eq!(each(&client.diagnostics(), "range")[0], json!({"start": at(1, 16), "end": at(1, 18)}));
    assert_eq!(
        client.move_to("$0🐉").run_action("Change to `20`"),
        "party\r\n  🐉 Zoë: level 20\r\nencounter\r\n  Wolf\r\n"
    );
    assert_eq!(client.diagnostics(), json!([]));
    assert!(
        !client.move_to("$0Wolf").run_action("Roll initiative").replace("\r\n", "").contains(['\r', '\n'])
    );
}

#[test]
fn edits_out_of_range_closed_files_and_wrong_commands_do_no_harm() {
    let mut client = Client::editing(FORD);
    client.change((7, 500), (900, 3), "\n  Ogre");
    assert_eq!(client.hints().last().unwrap(), "8: CR 2 · 450 XP");
    assert_eq!(client.ask("hover", json!({"position": at(900, 900)})), json!(null));
    for command in [json!({"command": "enc.nonsense"}), json!({"command": "enc.roll", "arguments": [3]})] {
        assert_eq!(client.try_request("workspace/executeCommand", command).unwrap_err()["code"], -32602);
    }
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(
        client.take("textDocument/publishDiagnostics", |params| params["version"].is_null())["diagnostics"],
        json!([])
    );
    assert_eq!(client.move_to("$0encounter").hover(), "");
    client.open("untitled:Untitled-1", FORD);
    assert_says(client.move_to("$04 Goblin").run_action("Roll initiative"), &["? Aria"]);
}

#[test]
fn settings_apply_at_once() {
    let mut client = Client::editing("party level 1\nencounter\n  Ogre\n");
    assert_eq!((each(&client.diagnostics(), "code"), client.hints().len()), (json!(["outmatched"]), 3));
    client.settings = json!({"edition": 2014, "hints": {"creatures": false, "party": false, "sim": false}, "cautions": {"outmatched": false}, "codeLens": false});
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    client.take("workspace/inlayHint/refresh", |_| true);
    assert_eq!(
        (client.diagnostics(), client.hints()),
        (json!([]), vec!["1: ▰▰▰ Deadly · 675 XP (450 ×1.5)".to_owned()])
    );
    assert_eq!(client.ask("codeLens", json!({})), json!([]));
    client.settings = json!({});
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    client.take("workspace/inlayHint/refresh", |_| true);
    assert_eq!(client.hints().len(), 3);
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {"edition": "2042"}}}));
    assert_says(
        client.take("window/showMessage", |_| true)["message"].as_str().unwrap(),
        &["must be 2024 or 2014"],
    );
}

#[test]
fn another_tools_settings_leave_ours_alone() {
    let mut client = Client::editing("party level 1\nencounter\n  Ogre\n");
    let mut hint_after = |settings: Value| {
        client.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
        // The second answer comes after the server has had the reply to its own question.
        client.hints();
        client.hints().remove(1)
    };
    assert_says(&hint_after(json!({"edition": 2014})), &["Deadly"]);
    assert_says(&hint_after(json!({"python": {"analysis": true}})), &["Deadly"]);
    assert_says(&hint_after(json!({"enc": {}})), &["High"]);
}

#[test]
fn an_unknown_request_gets_an_error_whatever_its_name() {
    let mut client = Client::editing(FORD);
    for method in ["$/unknown", "textDocument/unknown"] {
        assert_eq!(client.try_request(method, json!({})).unwrap_err()["code"], -32601);
    }
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    let mut client = Client::editing(FORD);
    client.request("shutdown", Value::Null);
    assert_eq!([client.exit(), Client::editing(FORD).exit()], [Some(0), Some(1)]);
}

#[test]
fn malformed_messages_and_cancellations_leave_the_server_answering() {
    let mut client = Client::editing(FORD);
    let before = client.hints();
    let bodies: [&[u8]; 6] = [
        b"{not json",
        b"[]",
        b"",
        b"\xff\xfe",
        br#"{"jsonrpc":"1.0","id":"x","method":3}"#,
        br#"{"jsonrpc":"2.0","id":"never asked","result":1}"#,
    ];
    for body in bodies {
        client.send_body(body);
        assert_eq!(client.hints(), before);
    }
    client.send_bytes(b"Content-Length: many\r\n\r\nnoise\r\n\r\nmore noise");
    client.notify("$/cancelRequest", json!({"id": 9_999}));
    client.notify("textDocument/didChange", json!({"textDocument": 3}));
    assert_eq!(
        client.try_request("textDocument/hover", json!({"position": "here"})).unwrap_err()["code"],
        -32602
    );
    assert_eq!(client.hints(), before);
}
