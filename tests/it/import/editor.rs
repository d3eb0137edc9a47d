//! The code action on a pasted stat block.

use super::{fixture, imported};
use crate::support::{Client, Folder, assert_says};

const TITLE: &str = "Turn into a creature block";

#[test]
fn in_a_file_it_replaces_only_the_stat_block() {
    let (pasted, below) = (fixture("pasted-2024.txt"), "\nencounter Lamp\n  2 Giant Cinder Moth\n");
    let mut client = Client::editing(&format!("party 4x level 1\n\n{pasted}{below}"));
    assert!(!client.move_to("$0party").actions().to_string().contains(TITLE));
    assert_eq!(
        client.move_to("$0MOD SAVE MOD SAVE MOD").run_action(TITLE),
        format!("party 4x level 1\n\n{}{below}", imported(&pasted))
    );
    assert!(!client.move_to("$0cr ").actions().to_string().contains(TITLE));
}

#[test]
fn in_a_note_it_makes_a_fence() {
    let mut client = Client::editing("");
    client.open("kiln.md", &fixture("pasted-2014.md"));
    let pieces = [
        "# The kiln > ```enc > creature Kiln Drake",
        "on a successful one. > ``` ## Afterwards Everyone goes home.",
    ];
    assert_says(client.move_to("> ## $0Kiln Drake").run_action(TITLE), &pieces);
}

#[test]
fn in_a_roster_the_block_goes_below_the_encounter_and_no_monster_is_lost() {
    let pasted = fixture("pasted-2024.txt");
    let (above, below) = ("encounter Lamp\n  4 Goblin\n", "  2 Wolf\n  Bog Imp: cr 1\n  allies\n    Guard\n");
    let next = "\nencounter Next\n  Ogre\n";
    for place in ["$0Giant Cinder Moth\n", "$0HP 14", "$02 Wolf"] {
        let mut client = Client::editing(&format!("{above}{pasted}{below}{next}"));
        assert_eq!(client.move_to("$0HP 14").action(TITLE)["kind"], "quickfix");
        let meant = format!("{above}  Giant Cinder Moth\n{below}\n{}{next}", imported(&pasted));
        assert_eq!(client.move_to(place).run_action(TITLE), meant);
    }
}

#[test]
fn a_roster_that_names_it_already_gets_no_second_one() {
    let (pasted, above) = (fixture("pasted-2024.txt"), "```enc\n2 Giant Cinder Moths\n");
    let mut client = Client::editing("");
    client.open("n.md", &format!("{above}{pasted}Wolf\n```\n"));
    assert_eq!(
        client.move_to("$0Small Elemental").run_action(TITLE),
        format!("{above}Wolf\n\n{}```\n", imported(&pasted))
    );
}

#[test]
fn a_creature_moves_to_the_campaigns_bestiary_unless_it_needs_its_file() {
    let mut client = Client::in_folder(Folder::with(&[("campaign.enc", "party 4x level 3\n")]));
    let (roster, imp) =
        ("encounter\n  Mire Hag\n", "creature Imp Lord: like Bog Imp\ncreature Bog Imp: cr 1\n");
    client.open("a.enc", &format!("{imp}{roster}\ncreature Mire Hag\n  cr 3\n  # Smells.\n"));
    let refused = client.move_to("$0creature Imp Lord").action("Move Imp Lord to the campaign's bestiary");
    assert_says(&client.execute(&refused["command"]).unwrap_err(), &["No creature is called `Bog Imp`"]);
    assert_eq!(
        client.move_to("$0cr 3").run_action("Move Mire Hag to the campaign's bestiary"),
        format!("{imp}{roster}")
    );
    assert_eq!(client.folder.read("bestiary/mire-hag.enc"), "creature Mire Hag\n  cr 3\n  # Smells.\n");
    assert_eq!(client.diagnostics(), serde_json::json!([]));
}
