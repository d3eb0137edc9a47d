//! Inlay hints, hovers and the status bar.

use serde_json::json;

use super::FORD;
use crate::support::{Client, assert_says};

#[test]
fn hints_follow_the_typing() {
    let mut client = Client::editing(FORD);
    assert_eq!(
        client.hints(),
        [
            "0: Low 600 · Moderate 900 · High 1,600",
            "4: ▰▰▱ Moderate · 850 of 900 XP",
            "5: CR 1/4 · 200 XP",
            "6: CR 1 · 200 XP",
            "7: CR 2 · 450 XP"
        ]
    );
    client.change((5, 2), (5, 3), "1d8");
    assert_eq!(client.hints()[1..3], ["4: ▰▰▰ Moderate–High · 700–1,050 XP", "5: CR 1/4 · 50–400 XP"]);
    client.change((7, 15), (7, 16), "99");
    assert_eq!(client.hints()[1], "4: ▰▱▱ Trivial–Low · 250–600 XP · incomplete");
}

#[test]
fn waves_and_sides_have_hints_of_their_own() {
    let mut client = Client::editing(
        "edition 2014\nparty: 3, 3, 3, 2\nencounter\n  1 bugbear, 3 hobgoblins\n  wave 2\n  Ogre\n  neutral\n  Cat\n",
    );
    let hints = [
        "1: Easy–Deadly 275 / 550 / 825 / 1,400",
        "2: ▰▰▱ Hard · 1,000 XP (500 ×2) · wave 1",
        "3: CR 1, 1/2 · 500 XP",
        "4: ▱▱▱ Easy · 450 XP (450 ×1)",
        "5: CR 2 · 450 XP",
        "7: CR 0 · not counted",
    ];
    assert_eq!(client.hints(), hints);
}

#[test]
fn no_line_has_more_than_43_characters_of_hints() {
    for edition in [2014, 2024] {
        let text = format!(
            "edition {edition}\n1-10000 Tarrasque, 9999 Kraken, 5 Lich, 6 Rat, 7 Bat, 8 Wolf\nwave 2\n10000 Tarrasque\nparty 10000x level 20, 1x level 99\n"
        );
        let hints = Client::editing(&text).hints();
        assert_eq!(hints.iter().map(|hint| &hint[..1]).collect::<String>(), "1234");
        assert!(
            hints.iter().all(|hint| hint.chars().count() <= 3 + 43) && hints[0].ends_with("incomplete"),
            "{hints:?}"
        );
    }
}

#[test]
fn hovers() {
    let mut client = Client::editing(FORD);
    assert_says(
        &client.move_to("Fo$0rd").hover(),
        &[
            "**Ford**",
            "| 4 Goblin Warrior | 1/4 | 50 | 200 |",
            "| Total | | | 850 |",
            "51 XP more would make it High",
            "212 for each",
        ],
    );
    assert_says(
        &client.move_to("Go$0blin Boss").hover(),
        &[
            "Snik (Goblin Boss)",
            "AC 17 · HP 21 (6d6)",
            "Initiative +2 (passive 12)",
            "**Scimitar.** Melee Attack Roll: +4",
        ],
    );
    assert_says(&client.move_to("Mi$0re Hag").hover(), &["Initiative +0, assumed"]);
    assert_says(&client.move_to("$0party").hover(), &["| Total | | 600 | 900 | 1,600 |"]);
    assert_says(&client.move_to("A$0ria").hover(), &["Aria", "Low 150"]);
    client.change((8, 0), (8, 0), "  allies\n");
    assert_says(&client.move_to("a$0llies").hover(), &["fight beside the party"]);
}

#[test]
fn a_users_text_stays_text_in_a_hover() {
    let hover =
        Client::editing("party level 1\n$0encounter <img src=x> ![a](b)\n  Wolf \"a|b_c_\"\n").hover();
    assert_says(&hover, &[r"\<img src=x\> !\[a\](b)", r"a\|b\_c\_"]);
}

#[test]
fn the_status_is_the_rating_at_the_cursor() {
    let mut client = Client::editing(FORD);
    let status = client.move_to("$0Goblin Boss").ask_here("enc/status", json!({}));
    assert_eq!(
        json!([status["title"], status["tier"], status["bars"], status["label"]]),
        json!(["Ford", "moderate", 2, "▰▰▱ Moderate · 850 of 900 XP"])
    );
    assert_eq!(client.move_to("$0Aria").ask_here("enc/status", json!({})), json!(null));
}
