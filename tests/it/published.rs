//! Monsters from the books outside the SRD.

use serde_json::json;

use crate::support::{Client, Folder, assert_says, each, enc, encounter, problems, show};

const FIGHT: &str = "edition 2014\nparty 4x level 5\nencounter\n  Mind Flayer\n  3 twig blights\n";

#[test]
fn a_name_gives_the_figures_and_the_page() {
    let shown = show(FIGHT);
    assert_eq!(problems(&shown), [""; 0]);
    let creatures = &shown["encounters"][0]["creatures"];
    assert_eq!(each(creatures, "xp"), json!([2900, 25]));
    assert_eq!(each(creatures, "source"), json!(["Monster Manual 222", "Monster Manual 32"]));
    assert_says(
        &Client::editing(FIGHT).move_to("Mi$0nd Flayer").hover(),
        &["CR 7", "Monster Manual 222", "AC 15 · HP 71", "in the book"],
    );
    assert_eq!(encounter("Beholder: lair")["creatures"][0]["xp"], 11_500);
    assert_says(
        &enc(&["monsters", "stench kow"], "").ok(),
        &["CR 1/4", "It is CR 1/2 in Monsters of the Multiverse 72."],
    );
}

#[test]
fn every_one_is_found_by_its_name() {
    let all = enc(&["monsters", "--published", "--json"], "").json()["monsters"].take();
    let names = each(&all, "name");
    let roster: String =
        names.as_array().unwrap().iter().map(|name| format!("  {}\n", name.as_str().unwrap())).collect();
    let shown = show(&format!("edition 2014\nencounter\n{roster}"));
    assert_eq!(problems(&shown), [""; 0]);
    assert_eq!(each(&shown["encounters"][0]["creatures"], "name"), names);
    assert_eq!(names.as_array().unwrap().len(), 755);
}

#[test]
fn an_entry_with_its_own_worth_takes_nothing_from_the_list() {
    let shown = show("encounter 2 Banshees\n  2 Banshee: cr 5\n  Yeti 2: xp 10\n  Grell: like Ogre\n");
    assert_eq!(problems(&shown), [""; 0]);
    assert_eq!(each(&shown["encounters"][0]["creatures"], "hp"), json!([null, null, 68]));
    assert_eq!(each(&shown["encounters"][0]["creatures"], "source"), json!([null, null, null]));
}

#[test]
fn a_2024_file_is_told_that_the_figures_are_older() {
    assert_says(
        &enc(&["check", "-", "--format", "short"], "Grell").ok(),
        &["info[other-edition]: Grell has its 2014 figures"],
    );
}

#[test]
fn it_is_rolled_and_tracked_and_whatever_needs_actions_says_so() {
    let folder = Folder::with(&[("a.enc", FIGHT)]);
    folder.enc(&["roll", "a.enc", "--players"]).ok();
    folder.enc(&["play", "a.enc", "damage", "Mind Flayer", "11"]).ok();
    assert!(folder.read("a.enc").contains("Mind Flayer: hp 60/71"));
    assert_says(&folder.enc(&["play", "a.enc", "use", "Mind Flayer", "Tentacles"]).err, &["has no actions"]);
    assert_says(
        &folder.enc(&["sim", "a.enc", "--fights", "10"]).ok(),
        &["Mind Flayer has the typical attacks for CR 7"],
    );
    for format in ["html", "markdown"] {
        assert_says(
            &folder.enc(&["export", "a.enc", "--to", format]).ok(),
            &["traits and actions are in Monster Manual 222"],
        );
    }
}

#[test]
fn an_unknown_name_is_offered_a_cr_and_never_a_namesake() {
    for name in ["Elder Troll", "Guard Wyrm", "Zombie Lord", "2 zombie lords", "Ink Horror"] {
        let mut client = Client::editing(&format!("encounter\n  $0{name}\n"));
        assert_says(client.diagnostics()[0]["message"].as_str().unwrap(), &["books up to 2022"]);
        let actions = client.actions();
        let fixes: Vec<_> =
            actions.as_array().unwrap().iter().filter(|one| one["kind"] == "quickfix").collect();
        assert_eq!(each(&json!(fixes), "title"), json!(["Give it a CR"]), "{name}");
        assert_eq!(client.run_action("Give it a CR"), format!("encounter\n  {name}: cr \n"));
    }
}

#[test]
fn a_search_shows_an_exact_name_and_finds_the_campaigns_creatures() {
    assert_says(
        &enc(&["monsters", "mage"], "").ok(),
        &["Arcane Burst", "Also with that in their name: Archmage."],
    );
    assert_says(&enc(&["monsters", "beholder"], "").ok(), &["Monster Manual 28", "Beholder Zombie"]);
    let folder = Folder::with(&[("campaign.enc", ""), ("bestiary/a.enc", "creature Mire Hag: cr 3\n")]);
    let found = folder.enc(&["monsters", "hag", "--json"]).json();
    assert_eq!(each(&found["monsters"], "name"), json!(["Sea Hag", "Mire Hag", "Green Hag", "Night Hag"]));
}
