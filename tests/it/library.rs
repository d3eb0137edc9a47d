//! The DM's own creatures, which every campaign sees.

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, each, problems};

const BOOK: &str = "# Hags\n\ncreature Mire Hag # the plain one\n  cr 3, ac 15, hp 52, wis 14\n  spells at will: Bog Lights\n\n\
    spell Bog Lights\n  level 1, range 60\n  action: save wis, 2d6 psychic\n\ncreature Elder Hag: like Mire Hag, cr 5, hp 90\n";
const FIGHT: &str = "party 4x level 5\n\nencounter\n  2 $0elder hags\n";

fn shown(folder: &Folder, text: &str) -> Value {
    folder.write("a.enc", text.replace("$0", ""));
    folder.enc(&["show", "a.enc", "--json"]).json()
}

fn crs(shown: &Value) -> Value {
    each(&shown["encounters"][0]["creatures"], "cr")
}

#[test]
fn it_comes_after_the_campaign_and_before_the_built_in_monsters() {
    let library = "creature Hag: cr 1\ncreature Imp: cr 2\ncreature Ogre: cr 3\ncreature Mind Flayer: cr 4\n";
    let folder = Folder::with(&[(".library/own.enc", library)]);
    let text = "creature Hag: cr 9\nencounter\n  Hag\n  Imp\n  2 ogres\n  Mind Flayer\n  Wolf\n";
    // Outside a campaign, only a name that would have meant a built-in creature is pointed out.
    let alone = shown(&folder, text);
    assert_eq!(crs(&alone), json!(["9", "2", "3", "4", "1/4"]));
    assert_eq!(problems(&alone), ["from-library@4", "from-library@5"]);
    folder.write("campaign.enc", "creature Imp: cr 8\n");
    let inside = shown(&folder, text);
    assert_eq!(crs(&inside), json!(["9", "8", "3", "4", "1/4"]));
    assert_eq!(problems(&inside), ["from-library@5", "from-library@6"]);
}

#[test]
fn one_file_of_it_cannot_change_another() {
    let folder = Folder::with(&[
        (".library/a.enc", "creature Wolf: cr 9\n"),
        (".library/b.enc", "creature Pup: like Wolf\n"),
    ]);
    assert_eq!(crs(&shown(&folder, "encounter\n  Pup\n  Wolf\n")), json!(["1/4", "9"]));
}

#[test]
fn a_changed_file_and_a_damaged_catalogue_are_noticed() {
    let folder = Folder::with(&[(".library/hags.enc", BOOK)]);
    assert_eq!([crs(&shown(&folder, FIGHT)), crs(&shown(&folder, FIGHT))], [json!(["5"]), json!(["5"])]);
    folder.write(".library/hags.enc", BOOK.replace("cr 5", "cr 11").replace('\n', "\r\n"));
    assert_eq!(crs(&shown(&folder, FIGHT)), json!(["11"]));
    let cache = folder.path(concat!(".cache/enc/", env!("CARGO_PKG_VERSION")));
    let catalogue = cache.read_dir().unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&catalogue).unwrap();
    std::fs::write(&catalogue, &whole[..whole.len() - 20]).unwrap();
    assert_eq!(crs(&shown(&folder, FIGHT)), json!(["11"]));
}

#[test]
fn its_mistakes_are_told_where_they_matter() {
    let folder =
        Folder::with(&[(".library/hags.enc", "\ncreature Hag: cr 99\n"), (".library/z.enc", "\0\0\0\u{1}")]);
    let said = shown(&folder, "encounter\n  Hag\n  Bog Thing\n")["diagnostics"].to_string();
    assert_says(&said, &["line 2 of hags.enc has an error", "In your library, z.enc is a binary file"]);
}

#[test]
fn the_fix_copies_all_that_it_needs_so_that_the_campaign_stands_alone() {
    let mut client = Client::in_folder(Folder::with(&[(".library/hags.enc", BOOK), ("campaign.enc", "")]));
    client.open("a.enc", FIGHT);
    assert_eq!(each(&client.diagnostics(), "code")[0], "from-library");
    let action = client.action("Copy Elder Hag to the campaign's bestiary");
    assert_eq!(action["kind"], "quickfix");
    assert_says(&client.execute(&action["command"]).unwrap_err(), &["now in bestiary/elder-hag.enc"]);
    assert!(!client.actions().to_string().contains("Copy Elder Hag"));
    let copy = client.folder.read("bestiary/elder-hag.enc");
    assert_says(&copy, &["creature Elder Hag", "creature Mire Hag # the plain one", "spell Bog Lights"]);
    let elsewhere = Folder::with(&[("campaign.enc", ""), ("bestiary/elder-hag.enc", &copy)]);
    let shown = shown(&elsewhere, FIGHT);
    assert_eq!((crs(&shown), problems(&shown)), (json!(["5"]), Vec::new()));
}

#[test]
fn the_fix_is_refused_if_the_copy_would_be_another_creature() {
    let files = [(".library/hags.enc", BOOK), ("campaign.enc", "creature Mire Hag: cr 1, ac 9\n")];
    let mut client = Client::in_folder(Folder::with(&files));
    client.open("a.enc", FIGHT);
    let action = client.action("Copy Elder Hag to the campaign's bestiary");
    assert_says(&client.execute(&action["command"]).unwrap_err(), &["Nothing was copied"]);
    assert!(!client.folder.path("bestiary").exists());
}

#[test]
fn a_file_in_no_campaign_takes_the_copy_itself() {
    let mut client = Client::in_folder(Folder::with(&[(".library/own.enc", "creature Ogre: cr 3\n")]));
    client.open("a.enc", "encounter\n  $0Ogre\n");
    assert_eq!(client.run_action("Copy Ogre into this file"), "encounter\n  Ogre\n\ncreature Ogre: cr 3\n");
}

#[test]
fn the_editor_completes_its_names_goes_to_them_and_sees_new_ones() {
    let mut client = Client::in_folder(Folder::with(&[(".library/hags.enc", BOOK)]));
    client.open("a.enc", "encounter\n  Elder H$0ag\n  Bog Thing\n");
    assert_says(&client.ask_here("completion", json!({})).to_string(), &["Elder Hag", "CR 5"]);
    let place = client.ask_here("definition", json!({}));
    assert!(
        place["uri"].as_str().unwrap().ends_with("hags.enc") && place["range"]["start"]["line"] == 10,
        "{place}"
    );
    let rename =
        json!({"textDocument": {"uri": client.uri_of("a.enc")}, "position": client.cursor(), "newName": "X"});
    assert_says(
        &client.try_request("textDocument/rename", rename).unwrap_err().to_string(),
        &["in your library"],
    );
    assert_says(&client.diagnostics().to_string(), &["unknown-creature"]);
    client.folder.write(".library/new.enc", "creature Bog Thing: cr 1\n");
    client.take("textDocument/publishDiagnostics", |own| !own.to_string().contains("unknown-creature"));
}

#[test]
fn import_writes_to_it_and_never_over_a_file_unasked() {
    let folder =
        Folder::with(&[("cats.csv", "Name,CR\nReed Cat,1\n"), ("more.csv", "Name,CR\nReed Cat,2\n")]);
    assert_says(
        &folder.enc(&["import", "cats.csv", "--library"]).err,
        &["cats.enc, which every campaign now sees"],
    );
    assert_eq!(folder.enc(&["import", "cats.csv", "--library"]).status, 2);
    folder.enc(&["import", "cats.csv", "--library", "--force"]).ok();
    assert_says(&folder.enc(&["import", "more.csv", "--library"]).err, &["Reed Cat, from cats.enc"]);
    assert_eq!(each(&folder.enc(&["monsters", "reed", "--json"]).json()["monsters"], "cr"), json!(["1"]));
}

#[test]
fn a_copy_that_is_like_its_built_in_namesake_leans_on_the_library_no_more() {
    let wolf = "creature Wolf: like Wolf, hp 30\n";
    let folder = Folder::with(&[(".library/a.enc", wolf), ("campaign.enc", ""), ("bestiary/wolf.enc", wolf)]);
    assert_eq!(folder.enc(&["check", "--strict"]).status, 0);
}
