//! How editors spell the addresses of files.

use serde_json::json;

use super::FORD;
use crate::support::{Client, Folder, assert_says, each};

const PARTY: &str = "party 4x level 3\n";
const OGRE: &str = "encounter\n  Ogre\n";

#[test]
fn a_path_with_spaces_and_accents_finds_its_campaign() {
    let mut client = Client::in_folder(Folder::with(&[("la forêt/campaign.enc", PARTY)]));
    client.open("la forêt/séance 1.enc", OGRE);
    assert_says(&client.hints()[0], &["450 of 600 XP"]);
}

#[test]
fn characters_that_were_left_unescaped_are_read_and_the_editor_gets_its_own_spelling_back() {
    for name in ["[act 1]^", "100% forêt {x}"] {
        let campaign = format!("{name}/campaign.enc");
        let mut client =
            Client::in_folder(Folder::with(&[(&campaign, "party 4x level 3\ncreature Hag: cr 2\n")]));
        client.open(&format!("{}{name}/a.enc", client.uri_of("")), "encounter\n  $0Hag\n");
        assert_eq!(client.diagnostics(), json!([]));
        assert_says(&client.hints()[0], &["450 of 600 XP"]);
        assert_says(client.run_action("Roll initiative"), &["initiative round 1"]);
        let found = client.ask_here("references", json!({"context": {"includeDeclaration": true}}));
        assert_eq!(found[0]["uri"], client.uri);
        assert_eq!(found.as_array().unwrap().last().unwrap()["uri"], client.uri_of(&campaign));
    }
}

#[test]
fn an_edit_without_versions_has_the_editors_spelling_too() {
    let mut client = Client::start(Folder::with(&[]), json!({}));
    client.open(&format!("{}[1].enc", client.uri_of("")), FORD);
    let edit = client.move_to("A$0ria").ask_here("rename", json!({"newName": "Zoë"}));
    assert_eq!(each(&edit["changes"][&client.uri], "newText"), json!(["Zoë"]));
}

#[test]
#[cfg(unix)]
fn a_file_on_another_host_is_not_taken_for_the_one_here() {
    let mut client = Client::in_folder(Folder::with(&[("campaign.enc", PARTY)]));
    for (host, has_a_party) in [("localhost", true), ("server", false)] {
        client.open(&client.uri_of("a.enc").replace("file://", &format!("file://{host}")), OGRE);
        assert_eq!(client.hints()[0].contains("of 600 XP"), has_a_party, "{host}");
    }
}
