//! What the players' screen is sent. `tests/browser` has how it looks.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{ENC, Folder, assert_says, problems, show};

/// The round, and then each row's name, with `>` before the one that has the turn.
fn screen(text: &str) -> String {
    let folder = Folder::with(&[("a.enc", text)]);
    let mut command = Command::new(ENC);
    command.args(["view", "a.enc", "--port", "0"]).current_dir(folder.root()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let mut printed = BufReader::new(server.stdout.take().unwrap()).lines();
    let first = printed.next().unwrap().unwrap();
    let address = first.split("http://").nth(1).unwrap().trim_end_matches('/');
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET /events HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
    let data = BufReader::new(stream).lines().map(Result::unwrap).find(|line| line.starts_with("data:"));
    server.kill().unwrap();
    server.wait().unwrap();
    let sent: Value = serde_json::from_str(&data.unwrap()["data:".len()..]).unwrap();
    let row = |row: &Value| {
        format!("{}{}", if row["turn"] == true { ">" } else { "" }, row["name"].as_str().unwrap())
    };
    let rows: Vec<String> = sent["rows"].as_array().unwrap().iter().map(row).collect();
    format!("{}: {}", sent["round"], rows.join(", "))
}

fn fight(roster: &str, rows: &str) -> String {
    format!("party\n  Aria: level 3\nencounter\n  {roster}\n  initiative round 2\n{rows}\n")
}

#[test]
fn a_row_that_may_be_hidden_is_kept_off_with_a_warning() {
    let text = |items: &str| fight("Wolf", &format!("  > 12 Aria\n     9 Wolf: {items}"));
    for items in
        ["hidden in the reeds", "prone hidden", "Hiding", "hiden behind the cart", "Hidden (invisible)"]
    {
        assert_eq!(screen(&text(items)), "2: >Aria", "{items}");
        assert_says(&problems(&show(&text(items))).join(" "), &["doubtful-name@7"]);
    }
    for items in ["Hideous Laughter", "Thick Hide"] {
        assert_eq!(screen(&text(items)), "2: >Aria, Wolf", "{items}");
    }
}

#[test]
fn numbers_do_not_count_the_hidden() {
    let rows = "  > 12 Aria\n     9 Wolf 1\n     8 Wolf 2\n     7 Wolf 3";
    assert_eq!(screen(&fight("2 Wolf: hidden\n  Wolf", rows)), "2: >Aria, Wolf");
    assert_eq!(
        screen(&fight("3 Wolf", &rows.replace("Wolf 2", "Wolf 2: hidden"))),
        "2: >Aria, Wolf 1, Wolf 2"
    );
    let with_a_wave = fight("Wolf\n  wave 2\n    Wolf", "  > 12 Aria\n     9 Wolf 1");
    assert_eq!(screen(&with_a_wave), "2: >Aria, Wolf");
    assert_eq!(screen(&fight("3 Wolf", &rows.replace("     8 Wolf 2\n", ""))), "2: >Aria, Wolf 1, Wolf 3");
}

#[test]
fn the_mark_moves_on_past_a_hidden_turn() {
    let roster = "Ogre\n  Wolf: hidden";
    assert_eq!(screen(&fight(roster, "    12 Aria\n  >  9 Wolf\n     5 Ogre")), "2: Aria, >Ogre");
    assert_eq!(screen(&fight(roster, "    12 Aria\n     9 Ogre\n  >  5 Wolf")), "3: >Aria, Ogre");
}
