//! The code action on a pasted stat block.

use super::{fixture, imported};
use crate::support::{Client, assert_says};

const TITLE: &str = "Turn into a creature block";

#[test]
fn in_a_file_it_replaces_only_the_stat_block() {
    let (pasted, below) = (fixture("pasted-2024.txt"), "\nencounter Lamp\n  2 Giant Cinder Moth\n");
    let mut client = Client::editing(&format!("party 4x level 1\n\n{pasted}{below}"));
    assert!(!client.actions(0).to_string().contains(TITLE));
    assert_eq!(client.run_action(9, TITLE), format!("party 4x level 1\n\n{}{below}", imported(&pasted)));
    assert!(!client.actions(4).to_string().contains(TITLE));
}

#[test]
fn in_a_note_it_makes_a_fence() {
    let mut client = Client::editing("");
    client.open("kiln.md", &fixture("pasted-2014.md"));
    let pieces =
        ["# The kiln > ```enc > creature Kiln Drake", "recharge 5 > ``` ## Afterwards Everyone goes home."];
    assert_says(client.run_action(2, TITLE), &pieces);
}
