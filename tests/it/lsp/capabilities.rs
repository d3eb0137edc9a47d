//! An editor is sent only what it has announced, and may announce anything.

use serde_json::{Value, json};

use super::FORD;
use crate::support::{Client, Folder, assert_says, each};

fn editing(text: &str, capabilities: Value) -> Client {
    let mut client = Client::start(Folder::with(&[]), capabilities);
    client.open("a.enc", text);
    client
}

fn kinds(list: &Value) -> Vec<u64> {
    serde_json::from_value(each(list, "kind")).unwrap()
}

#[test]
fn unknown_values_are_passed_over_and_the_rest_still_counts() {
    let mut client = editing(
        FORD,
        json!({
            "workspace": {"workspaceEdit": {"failureHandling": "shrug", "resourceOperations": ["copy"]}},
            "textDocument": {"hover": {"contentFormat": ["html", "markdown"]}, "foldingRange": 3},
        }),
    );
    assert_eq!(client.move_to("$0encounter").ask_here("hover", json!({}))["contents"]["kind"], "markdown");
}

#[test]
fn an_editor_that_announces_nothing_gets_only_the_plainest_forms() {
    let mut client = editing(&format!("{FORD}party\n  Brom: wiz"), json!({}));
    assert_eq!(client.capabilities["renameProvider"], true);
    assert_eq!(client.capabilities["codeActionProvider"], true);
    assert_eq!(client.move_to("$0encounter").ask_here("hover", json!({}))["contents"]["kind"], "plaintext");
    assert_eq!(client.move_to("$04 Goblin").actions(), json!([]));
    // The protocol's first version had 18 kinds of each.
    for list in [
        client.ask("documentSymbol", json!({})),
        client.request("workspace/symbol", json!({"query": ""})),
        client.move_to("wiz$0").ask_here("completion", json!({})),
    ] {
        assert!(kinds(&list).into_iter().max().unwrap() <= 18, "{list}");
    }
    let roll = json!({"command": "enc.roll", "arguments": [{"uri": client.uri, "line": 5}]});
    assert_says(&client.execute(&roll).unwrap_err(), &["this editor does not let a command change the text"]);
}

#[test]
fn an_editor_that_lists_its_kinds_gets_the_newer_ones() {
    let symbols = json!({"symbolKind": {"valueSet": [24]}});
    let mut client = editing("encounter\n  Ogre\n", json!({"textDocument": {"documentSymbol": symbols}}));
    assert_eq!(kinds(&client.ask("documentSymbol", json!({}))), [24, 19]);
}

#[test]
fn an_editor_that_takes_no_edits_later_gets_them_with_the_actions() {
    let literals = json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}});
    let mut client = editing("encounter\n  $0Oger\n", json!({"textDocument": {"codeAction": literals}}));
    assert!(!each(&client.actions(), "title").to_string().contains("Roll initiative"));
    let fix = client.action("Change to `Ogre`");
    assert_eq!([&fix["command"], &fix["isPreferred"]], [&Value::Null; 2]);
    client.apply_workspace_edit(&fix["edit"]);
    let roll = client.action("Roll initiative");
    client.apply_workspace_edit(&roll["edit"]);
    assert_says(client.text(), &["initiative round 1"]);
}

#[test]
fn an_editor_without_action_literals_gets_commands() {
    let mut client = editing(FORD, json!({"workspace": {"applyEdit": true}}));
    let roll = client.move_to("$04 Goblin").action("Roll initiative");
    client.execute(&roll).unwrap();
    assert_says(client.text(), &["initiative round 1"]);
}
