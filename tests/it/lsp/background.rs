//! Slow work, and when it stops.

use serde_json::json;

use crate::support::{Client, Folder};

const SMALL: &str = "party\n  Aria: level 1, wizard\nencounter\n  Ogre\n";

/// Each of its encounters is a long simulation of its own.
fn large() -> String {
    let encounters: String = (40..44).map(|count| format!("encounter\n  {count} Troll\n")).collect();
    format!("party 40x level 8\n{encounters}")
}

fn simulating() -> Client {
    let mut client = Client::in_folder(Folder::with(&[]));
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {}}}));
    client.take("workspace/inlayHint/refresh", |_| true);
    client
}

fn simulated(client: &mut Client) -> usize {
    client.all_hints().len() - client.hints().len()
}

fn wait_for_the_simulator(client: &mut Client) {
    while simulated(client) == 0 {
        client.take("workspace/inlayHint/refresh", |_| true);
    }
}

#[test]
fn closing_a_file_stops_its_slow_work_and_other_files_do_not_wait_for_it() {
    let mut client = simulating();
    client.open("large.enc", &large());
    client.all_hints();
    client.close();
    client.open("small.enc", SMALL);
    wait_for_the_simulator(&mut client);
    client.open("large.enc", &large());
    assert_eq!(simulated(&mut client), 0);
}

#[test]
fn a_question_that_two_files_asked_outlasts_one_of_them() {
    let mut client = simulating();
    for (name, text) in [("large.enc", large().as_str()), ("first.enc", SMALL), ("second.enc", SMALL)] {
        client.open(name, text);
        client.all_hints();
    }
    for name in ["first.enc", "large.enc"] {
        client.uri = client.uri_of(name);
        client.close();
    }
    client.take("workspace/inlayHint/refresh", |_| true);
    client.uri = client.uri_of("second.enc");
    assert_eq!(simulated(&mut client), 1);
}
