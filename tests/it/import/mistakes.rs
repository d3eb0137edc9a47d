//! Bad records, odd names, and files that are in the way.

use super::{fixture, imported};
use crate::support::{Folder, assert_says, each, enc};

#[test]
fn a_bad_record_is_placed_and_stops_no_other() {
    let run = enc(&["import", "-"], "name,cr\nCat,1\nDog,1/3\nEel,46026\nFox,\nGnu,1,200\nHen,2\n");
    assert_eq!((run.status, run.out.matches("creature ").count()), (1, 2));
    assert_says(
        &run.err,
        &["line 3: The CR of Dog", "counts a date", "Fox has no CR", "line 6", "Left out 4 records"],
    );
}

#[test]
fn a_figure_that_is_not_plain_is_never_guessed() {
    let run = enc(&["import", "-"], "name,cr,ac,hp\nEcho,1,12 + PB,5 plus five a level\n");
    assert_says(&run.err, &["Echo: AC", "Echo: Hit points"]);
    assert_eq!(
        run.ok(),
        "creature Echo\n  cr 1\n  # Not read: AC: 12 + PB\n  # Not read: Hit points: 5 plus five a level\n"
    );
}

#[test]
fn odd_names_read_back() {
    let names = [
        "Wolf, Dire",
        "3 Eyes",
        "party",
        "Wave 2",
        "A #b",
        "Two\nLines",
        "Say \"hi\"",
        "Hag cr 3",
        "=1+1",
        "Ünï (2)",
        "Two Tails",
    ];
    let block = |name| serde_json::json!({"StatBlock": {"Name": name, "Challenge": "1"}});
    let text = imported(&serde_json::json!({"Combatants": names.map(block)}).to_string());
    let shown = crate::support::show(&text).to_string();
    for name in names {
        assert!(
            shown.contains(&format!("\"{}\"", name.replace('\n', " ").replace('"', "'"))),
            "{name} in {text}"
        );
    }
}

#[test]
fn a_repeat_is_written_once_and_a_namesake_is_renamed() {
    let text = imported("name,cr\nCat,1\nCat,1\ncat,2\n");
    assert_eq!(text, "creature Cat\n  cr 1\n\ncreature cat v2\n  cr 2\n");
}

#[test]
fn a_monster_that_is_only_named_is_listed() {
    let json = enc(&["import", "-", "--json"], "`encounter: Wolf, 2: Snark`").json();
    assert_eq!(json["summary"]["missing"], serde_json::json!(["Snark"]));
}

#[test]
fn broken_and_unknown_files_say_why() {
    let errors = |text| {
        each(&enc(&["import", "-", "--json"], text).json()["summary"]["errors"], "message").to_string()
    };
    assert_says(&errors("{\"monster\": ["), &["stops short"]);
    assert_says(&errors("Dear diary"), &["Name and CR"]);
    assert_says(&errors("```encounter\ncreatures: [\n```"), &["not valid YAML"]);
}

#[test]
fn a_folder_goes_to_a_file_which_is_not_overwritten_unasked() {
    let folder = Folder::with(&[
        ("in/a.csv", &fixture("excel.csv")),
        ("in/b.md", "Dear diary"),
        ("old.enc", "# mine\n"),
    ]);
    assert_eq!(folder.enc(&["import", "in", "-o", "old.enc"]).status, 2);
    assert_eq!(folder.enc(&["import", "in/b.md", "-o", "old.enc", "--force"]).status, 1);
    assert_eq!(folder.read("old.enc"), "# mine\n");
    folder.enc(&["import", "in", "-o", "old.enc", "--force"]).ok();
    folder.enc(&["import", "in", "-o", "new.enc"]).ok();
    assert_says(&folder.read("old.enc"), &["Reed Cat"]);
    assert_eq!(folder.read("old.enc"), folder.read("new.enc"));
}

#[test]
fn what_a_folder_holds_and_is_not_imported_is_named() {
    let folder = Folder::with(&[
        ("in/a.csv", "Name,CR\nCat,1"),
        ("in/b.md", "Dear diary"),
        ("in/c.xlsx", "PK\0"),
        ("in/d.ODS", "PK\0"),
    ]);
    let run = folder.enc(&["import", "in"]);
    assert_says(
        &run.err.replace('\\', "/"),
        &["no monster or encounter: in/b.md", "as CSV first: in/c.xlsx in/d.ODS"],
    );
    run.ok();
}

#[test]
fn spells_and_lairs_are_kept_as_comments() {
    let brew = r#"{"monster": [{"name": "Cat", "cr": "1"}], "spell": [{"name": "Purr", "entries": ["It soothes."]}],
        "legendaryGroup": [{"name": "Cat", "lairActions": ["The rug {@i slips}."]}]}"#;
    assert_says(&imported(brew), &["# Spell: Purr # Entries: It soothes.", "The rug slips."]);
    assert_eq!(enc(&["import", "-", "--json"], brew).json()["summary"]["comments"], 2);
    let export =
        r#"{"Creatures.a": {"Name": "Cat", "Challenge": "1"}, "Spells.b": {"Name": "Purr", "Level": 1}}"#;
    assert_says(&imported(export), &["# Spell: Purr # Level: 1"]);
}

#[test]
fn a_mistake_in_a_block_is_placed_at_its_line() {
    let places =
        |text: &str| each(&enc(&["import", "-", "--json"], text).json()["summary"]["errors"], "place");
    let note = "Text\n\n```encounter\nplayers:\n  - Aria\ncreatures:\n  - 2:\n    - Wolf\n  # later\n  - Ogre: 3\n---\ncreatures:\n- Rat\n- Ogre: 3\n```";
    assert_eq!(places(note), serde_json::json!(["<stdin>, line 10", "<stdin>, line 14"]));
    assert_eq!(places("```statblock\nname: Cat\ncr: 1\nac: 12: 13\nhp: 3\n```")[0], "<stdin>, line 4");
}

#[test]
fn a_key_given_twice_is_an_error_only_where_monsters_could_be_lost() {
    let note = |body: &str| format!("```encounter\n{body}\n```\n");
    assert_says(&imported(&note("players: false\nplayers: true")), &["# players: false # players: true"]);
    let run = enc(&["import", "-"], &note("creatures: [Wolf]\ncreatures: [Ogre]"));
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["line 3", "same key twice"]);
}
