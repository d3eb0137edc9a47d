//! Campaigns and Markdown notes in the editor.

use serde_json::json;

use crate::support::{Client, Folder, assert_says, each, position_in};

const CAMPAIGN: &str =
    "advancement xp\nparty\n  Aria: wizard, start xp 250\n  Brom: start level 1\ncreature Mire Hag: cr 1\n";
const NOTE: &str = "# Ford\nAria meets a Mire Hag.\n\n> ```enc\n> absent Brom\n> mire hags (2)\n> ```\n";

fn editing_note() -> Client {
    let mut client = Client::in_folder(Folder::with(&[("campaign.enc", CAMPAIGN), ("notes/ford.md", NOTE)]));
    client.open("notes/ford.md", NOTE);
    client
}

#[test]
fn an_unsaved_edit_to_the_campaign_moves_another_files_hint_until_it_is_discarded() {
    let mut client = editing_note();
    let note = client.uri.clone();
    assert_eq!(client.hints()[0], "4: ▰▰▰ High · 400 of 100 XP · over budget");
    client.open("campaign.enc", CAMPAIGN);
    client.change((2, 25), (2, 28), "2700");
    client.take("workspace/inlayHint/refresh", |_| true);
    let campaign = std::mem::replace(&mut client.uri, note);
    assert_eq!(client.hints()[0], "4: ▰▰▰ High · 400 of 500 XP");
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": campaign}}));
    assert_eq!(client.hints()[0], "4: ▰▰▰ High · 400 of 100 XP · over budget");
}

#[test]
fn changes_on_disk_are_noticed_without_being_told() {
    let mut client = editing_note();
    client.hints();
    client.folder.write("pulled.tmp", "award 2026-01-10: level 5\n");
    std::fs::rename(client.folder.path("pulled.tmp"), client.folder.path("pulled.enc")).unwrap();
    client.take("workspace/inlayHint/refresh", |_| true);
    assert_eq!(client.hints()[0], "4: ▰▱▱ Low · 400 of 500 XP");
    std::fs::remove_file(client.folder.path("campaign.enc")).unwrap();
    client.take("textDocument/publishDiagnostics", |params| {
        params["diagnostics"].to_string().contains("unknown-creature")
    });
}

#[test]
fn prose_gets_nothing_and_edits_keep_the_callout() {
    let mut client = editing_note();
    assert_eq!(
        (client.move_to("a M$0ire Hag").hover(), client.actions(), client.ask_here("completion", json!({}))),
        (String::new(), json!([]), json!(null))
    );
    assert_eq!(client.ask("semanticTokens/full", json!({}))["data"].as_array().unwrap()[..2], [4, 2]);
    assert_eq!(
        client.move_to("$0mire hags").run_action("Make Mire Hag an ally"),
        NOTE.replace("> mire", "> allies\n>   mire")
    );
    assert_says(
        client.move_to("$0mire hags").run_action("Switch to the 2014 rules"),
        &["> ```enc\n> edition 2014\n>\n> absent"],
    );
}

#[test]
fn definition_references_and_rename_cross_files() {
    let mut client = editing_note();
    let (note, campaign) = (client.uri.clone(), client.uri_of("campaign.enc"));
    let definition = client.move_to("mi$0re hags").ask_here("definition", json!({}));
    assert_eq!(
        (&definition["uri"], &definition["range"]["start"]),
        (&json!(campaign), &position_in(CAMPAIGN, "$0Mire"))
    );
    assert_eq!(
        each(
            &client
                .move_to("absent Bro$0m")
                .ask_here("references", json!({"context": {"includeDeclaration": true}})),
            "uri"
        ),
        json!([campaign, note])
    );
    let renamed = client.move_to("mi$0re hags").ask_here("rename", json!({"newName": "Bog Witch"}));
    assert_eq!(
        each(&renamed["documentChanges"], "textDocument"),
        json!([{"uri": campaign, "version": null}, {"uri": note, "version": 1}])
    );
    assert_eq!(
        each(&renamed["documentChanges"], "edits/0/range/start"),
        json!([position_in(CAMPAIGN, "$0Mire"), position_in(NOTE, "$0mire")])
    );
}

#[test]
fn marking_as_played_says_who_levels_up_and_the_ledger_follows() {
    let mut client = editing_note();
    let text =
        client.move_to("$0mire hags").run_action("Mark as played today (Aria reaches level 2)").to_owned();
    let date =
        text.lines().nth(5).unwrap().strip_prefix("> played ").unwrap().strip_suffix(": 400 xp").unwrap();
    assert_says(
        client.take("window/showMessage", |_| true)["message"].as_str().unwrap(),
        &["400 XP", "Aria reaches level 2."],
    );
    assert_eq!(client.hints()[..2], ["4: ▰▰▰ High · 400 of 100 XP · over budget", "5: +400 XP each"]);
    client.open("campaign.enc", CAMPAIGN);
    assert_eq!(
        client.hints()[1..],
        ["2: level 2 · 650 XP · 250 to level 3", "3: level 1 · 0 XP · 300 to level 2"]
    );
    assert_says(
        &client.move_to("A$0ria").hover(),
        &[
            "Level 3 brings Wizard Subclass",
            "| The start | 1 | | 250 |",
            &format!("| {date} | Ford | 2 | +400 | 650 |"),
        ],
    );
    assert_says(&client.move_to("wi$0zard").hover(), &["Hit die d6 · saves int, wis", "| 2 | Scholar |"]);
}

#[test]
fn a_level_that_the_ledger_does_not_bear_out_has_two_fixes() {
    let text = "advancement xp\nparty\n  Aria: level 5\n";
    assert_eq!(
        Client::editing(text).move_to("$0Aria").run_action("Change to `level 1`"),
        text.replace('5', "1")
    );
    assert_eq!(
        Client::editing(text).move_to("$0Aria").run_action("Change to `start level 5`"),
        text.replace("level", "start level")
    );
}

#[test]
fn a_day_has_a_hint_and_a_hover() {
    let mut client = Client::editing("party 4x level 3\nday M$0arsh\nencounter Ford\n  Ogre\n");
    assert_eq!(client.hints()[1], "1: 450 of 4,800 XP for the day");
    assert_says(&client.hover(), &["| Ford | Low | 450 |"]);
}
