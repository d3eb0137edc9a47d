//! The last diagnostics that an editor gets for a file are the right ones.

use serde_json::{Value, json};

use crate::support::{Client, Folder};

const PUBLISH: &str = "textDocument/publishDiagnostics";
const CAMPAIGN: &str = "party 4x level 3\ncreature Mire Hag: cr 2\n";
const ENCOUNTER: &str = "encounter\n  Mire Hag\n";
const FILES: [&str; 6] = ["s1.enc", "s2.enc", "s3.enc", "s4.enc", "s5.enc", "s6.enc"];

/// The campaign's own file is the current one.
fn with_every_file_open() -> Client {
    let mut client = Client::in_folder(Folder::with(&[("campaign.enc", CAMPAIGN)]));
    for name in FILES {
        client.open(name, ENCOUNTER);
    }
    client.open("campaign.enc", CAMPAIGN);
    client.diagnostics();
    client
}

/// Each file must first have had diagnostics for this version, and none that follow may have anything in them.
fn assert_every_file_ends_clean(client: &mut Client, version: Value) {
    let mut published = Vec::new();
    let has_come = |published: &[Value], uri: String| {
        published.iter().any(|params| params["uri"] == uri && params["version"] == version)
    };
    while !FILES.iter().all(|name| has_come(&published, client.uri_of(name))) {
        published.push(client.take(PUBLISH, |_| true));
    }
    // Each answer leaves room for another message that was held up.
    for _ in FILES {
        client.hints();
    }
    published.extend(client.take_all(PUBLISH));
    for name in FILES {
        let last = published.iter().rfind(|params| params["uri"] == client.uri_of(name)).unwrap();
        assert_eq!((&last["version"], &last["diagnostics"]), (&version, &json!([])), "{name}");
    }
}

#[test]
fn a_rename_across_open_files_ends_with_no_stale_diagnostic() {
    let mut client = with_every_file_open();
    let edit = client.move_to("M$0ire Hag").ask_here("rename", json!({"newName": "Bog Witch"}));
    client.at_once(|client| client.apply_workspace_edit(&edit));
    assert_every_file_ends_clean(&mut client, json!(2));
}

#[test]
fn no_diagnostic_follows_the_close_of_its_file() {
    let mut client = with_every_file_open();
    client.at_once(|client| {
        client.change((1, 9), (1, 17), "Bog Witch");
        for name in FILES {
            client.uri = client.uri_of(name);
            client.close();
        }
    });
    client.uri = client.uri_of("campaign.enc");
    assert_every_file_ends_clean(&mut client, Value::Null);
}
