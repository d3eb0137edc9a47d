use serde_json::{Value, json};

use super::Fight;
use crate::support::{Client, assert_says, each};

const ARIA: &str = "18 $0Aria";

fn editing(rows: [&str; 3]) -> Client {
    Client::editing(&Fight::with(rows).text())
}

fn command(client: &Client, name: &str, mut arguments: Value) -> Value {
    arguments["uri"] = client.uri_of("a.enc").into();
    json!({"command": name, "arguments": [arguments]})
}

#[test]
fn hints_show_what_is_pending_and_the_ac_in_force() {
    let mut client = editing(["temp 30, concentrating, -24", "-7 fire, -60", "Haste (ac +2)"]);
    let rows: Vec<String> = client.hints().into_iter().rev().take(3).collect();
    assert_eq!(
        rows,
        [
            "21: AC 18",
            "20: → 0/52 · down · resistant · AC 15",
            "19: → 30/30 · Con save DC 12 · temp 6 · AC 12"
        ]
    );
}

#[test]
fn a_hover_says_what_a_condition_does_in_this_edition() {
    let mut client = editing(["exhaustion 3", "Hold (paralyzed) by Aria through round 4", ""]);
    assert_says(&client.move_to("exhaus$0tion").hover(), &["Exhaustion 3", "6 off every d20", "2024"]);
    assert_says(
        &client.move_to("Ho$0ld").hover(),
        &["Paralyzed", "incapacitated", "Aria's turn ends in round 4"],
    );
}

#[test]
fn the_likeliest_actions_come_first_and_those_against_the_rules_last() {
    let mut client = editing(["prone", "", ""]);
    client.move_to(ARIA).run_action("Next turn");
    let titles = each(&client.actions(), "title");
    let titles: Vec<&str> = titles.as_array().unwrap().iter().map(|title| title.as_str().unwrap()).collect();
    assert_eq!(titles[..3], ["Next turn", "Hag: Multiattack on Aria", "Hag: Claw on Aria"]);
    let place = |title| titles.iter().position(|own| *own == title).unwrap();
    assert!(place("End prone on Aria") < place("Hag: Rend on Aria, though it requires Frenzied"));
    assert!(
        client.run_action("Hag: Rend on Aria, though it requires Frenzied").contains("Aria: hp 26/30, prone")
    );
    let lenses = client.ask("codeLens", json!({}));
    assert_eq!(each(&each(&lenses, "command"), "title"), json!(["Next turn", "End the fight"]));
}

#[test]
fn commands_edit_the_text_and_send_their_events() {
    let mut client = editing(["", "-7", ""]);
    client.execute(&command(&client, "enc.next", json!({}))).unwrap();
    assert!(client.text().contains("    18 Aria\n  > 12 Hag: hp 45/52\n"));
    assert_eq!(each(&client.take("enc/events", |_| true)["events"], "event"), json!(["damage", "turn"]));
    let refusal = client.execute(&command(&client, "enc.play", json!({"words": "use Hag Rend Brom"})));
    assert_eq!(
        refusal.unwrap_err(),
        "Hag cannot use Rend: it requires Frenzied. Add --force to do it anyway."
    );
    assert_eq!(client.take("enc/events", |_| true)["events"][0]["reason"], "requires");
    client
        .execute(&command(&client, "enc.play", json!({"words": ["use", "Hag", "Rend", "Brom --force"]})))
        .unwrap();
    assert_says(
        client.take("window/showMessage", |_| true)["message"].as_str().unwrap(),
        &["Overruled", "Brom takes 4 slashing"],
    );
}
