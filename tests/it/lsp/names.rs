//! Go to definition, references and rename.

use serde_json::json;

use crate::support::{Client, assert_says, each, position_in};

const TEXT: &str = "\
party
  Aria: level 3
  Brom: level 3
creature Mire Hag: cr 3
encounter
  absent Brom
  2 mire hags
  Nan \"Gran\": like Mire Hag
  Wolf
  initiative
    12 Mire Hag 2: blinded by Aria through Gran's turn in round 2
    11 Gran
    ? Aria
    damage 3: Mire Hag 1-2, Gran
";

fn rename(place: &str, name: &str) -> Result<String, String> {
    let mut client = Client::editing(TEXT);
    client.move_to(place);
    let params = json!({"textDocument": {"uri": client.uri}, "position": client.cursor(), "newName": name});
    let edit =
        client.try_request("textDocument/rename", params).map_err(|error| error["message"].to_string())?;
    client.apply_workspace_edit(&edit);
    Ok(client.text().to_owned())
}

#[test]
fn definition_leads_to_homebrew_a_character_or_a_built_in_stat_block() {
    let mut client = Client::editing(TEXT);
    assert_eq!(
        client.move_to("2 mi$0re hags").ask_here("definition", json!({}))["range"]["start"],
        position_in(TEXT, "creature $0Mire")
    );
    assert_eq!(
        client.move_to("? A$0ria").ask_here("definition", json!({}))["range"]["start"],
        position_in(TEXT, "$0Aria: level")
    );
    let built_in = client.move_to("W$0olf").ask_here("definition", json!({}));
    let file = client.folder.read(
        built_in["uri"]
            .as_str()
            .unwrap()
            .split_once("/.cache")
            .map(|(_, rest)| format!(".cache{rest}"))
            .unwrap()
            .as_str(),
    );
    assert_eq!(
        file.lines().nth(built_in["range"]["start"]["line"].as_u64().unwrap() as usize),
        Some("creature Wolf")
    );
}

#[test]
fn references() {
    let mut client = Client::editing(TEXT);
    let mut lines = |all: bool| {
        each(
            &client
                .move_to("creature Mir$0e")
                .ask_here("references", json!({"context": {"includeDeclaration": all}})),
            "range/start/line",
        )
    };
    assert_eq!([lines(true), lines(false)], [json!([3, 6, 7, 10, 13]), json!([6, 7, 10, 13])]);
}

#[test]
fn rename_reaches_rosters_rows_and_effects() {
    assert_eq!(
        rename("2 mi$0re hags", "Bog Witch").unwrap(),
        TEXT.replace("Mire Hag", "Bog Witch").replace("mire hags", "Bog Witch")
    );
    assert_eq!(rename("A$0ria: level", "Zoë").unwrap(), TEXT.replace("Aria", "Zoë"));
    assert_eq!(rename("absent B$0rom", "Bram").unwrap(), TEXT.replace("Brom", "Bram"));
    assert_eq!(rename("11 G$0ran", "Old Nan").unwrap(), TEXT.replace("Gran", "Old Nan"));
}

#[test]
fn rename_refuses_what_would_change_the_meaning() {
    assert_says(&rename("W$0olf", "Hound").unwrap_err(), &["Wolf is built in"]);
    for (place, name) in [("creature Mir$0e", "Wolf"), ("A$0ria: level", "Brom"), ("A$0ria: level", "")] {
        assert_says(&rename(place, name).unwrap_err(), &["cannot be used"]);
    }
}

#[test]
fn renaming_a_creature_that_replaces_a_built_in_one_leaves_its_like_alone() {
    let mut client = Client::editing("creature Ogre\n  like Ogre, cr 5\nencounter\n  O$0gre\n");
    let edit = client.ask_here("rename", json!({"newName": "Brute"}));
    client.apply_workspace_edit(&edit);
    assert_eq!(client.text(), "creature Brute\n  like Ogre, cr 5\nencounter\n  Brute\n");
}

const EVERY_PLACE: &str = "\
party
  Aria: level 3
  Brom: level 3
award 2026-01-02: 50 xp, to Aria and Brom
creature Hag: cr 3
  action Call on Night: cast 1 round, targets 2, 3d6 fire
encounter
  2 Hag
  initiative
    12 Hag 1: casting Call on Night on Aria and Brom until round 3
    11 Hag 2: blinded by Aria through Aria's turn in round 2, casting Gossip on Aria
     9 Aria
     8 Brom
    damage 3: Aria, hags
";

fn renamed_everywhere(place: &str, name: &str) -> String {
    let mut client = Client::editing(EVERY_PLACE);
    let edit = client.move_to(place).ask_here("rename", json!({ "newName": name}));
    client.apply_workspace_edit(&edit);
    client.text().to_owned()
}

#[test]
fn rename_reaches_every_place_that_names_someone() {
    assert_eq!(renamed_everywhere("A$0ria: level", "Zoë"), EVERY_PLACE.replace("Aria", "Zoë"));
    assert_eq!(
        renamed_everywhere("creature H$0ag", "Crone"),
        EVERY_PLACE.replace("Hag", "Crone").replace("hags", "Crones")
    );
}

#[test]
fn a_name_that_would_be_misread_is_quoted_everywhere() {
    for name in ["Aria, the Bold", "3 Sisters", "Salt and Pepper", "Stand by Me"] {
        assert_eq!(
            renamed_everywhere("A$0ria: level", name),
            EVERY_PLACE.replace("Aria", &format!("\"{name}\""))
        );
    }
    assert_says(&renamed_everywhere("creature H$0ag", "Hag, Elder"), &["12 \"Hag, Elder 1\": casting"]);
}

#[test]
fn a_short_name_for_a_row_is_renamed_with_it() {
    let text = "party\n  Aria Vane: level 3\nencounter\n  Wolf\n  initiative\n    9 Aria Vane\n    5 Wolf: prone by Aria\n";
    let mut client = Client::editing(text);
    let edit = client.move_to("A$0ria Vane: level").ask_here("rename", json!({"newName": "Zed"}));
    client.apply_workspace_edit(&edit);
    assert_eq!(client.text(), text.replace("Aria Vane", "Zed").replace("Aria", "Zed"));
}

#[test]
fn rename_names_a_line_that_an_error_kept_it_from() {
    let mut client = Client::editing(&EVERY_PLACE.replace("blinded by Aria", "Hexed (ca -2) by Aria"));
    let edit = client.move_to("A$0ria: level").ask_here("rename", json!({"newName": "Aria Vane"}));
    client.apply_workspace_edit(&edit);
    assert_says(client.text(), &["9 Aria Vane", "(ca -2) by Aria through"]);
    let warning = client.take("window/showMessage", |_| true);
    assert_says(&warning.to_string(), &["`Aria` is still on line 11 of a.enc"]);
}

#[test]
fn a_class_or_an_item_leads_to_its_data_and_a_rename_takes_the_characters_block_along() {
    let mut client =
        Client::editing("party\n  Aria: level 3, wizard\ncharacter Aria\n  items Cloak of Protection\n");
    for (place, file) in [("wiz$0ard", "built-in-class.enc"), ("Clo$0ak", "built-in-item.enc")] {
        assert_says(
            client.move_to(place).ask_here("definition", json!({}))["uri"].as_str().unwrap(),
            &[file],
        );
    }
    assert_says(&client.hover(), &["Cloak of Protection", "AC"]);
    let edit = client.move_to("character A$0ria").ask_here("rename", json!({"newName": "Ada"}));
    client.apply_workspace_edit(&edit);
    assert_says(client.text(), &["Ada: level 3", "character Ada"]);
}
