//! The panel, the server's questions, the log, completion after a command, and the editor's own players' screen.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, at, each};

const LAIR: &str = "party
  Aria: level 9, fighter, ac 12, hp 200
  Thorin: level 9, fighter, ac 18, hp 200
encounter Lair
  Adult Red Dragon \"Cinder\"
  3 Wolf: hidden
  wave 2 round 3
  Ogre
  initiative round 1
  > 20 Cinder: hp 256/256
    17 Aria: hp 200/200
    12 Thorin: hp 200/200
     9 Wolf 1: hp 11/11
     8 Wolf 2: hp 11/11
     7 Wolf 3: hp 11/11
";

/// An editor with a plugin of ours.
fn at_the_table(text: &str) -> Client {
    let capabilities = json!({
        "workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
        "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
        "experimental": {"enc": {"asks": true, "picksSeveral": true, "showsResults": true}},
    });
    let mut client = Client::start(Folder::with(&[]), capabilities);
    client.open("a.enc", text);
    client
}

fn send(client: &mut Client, words: &str, seed: u64, answers: Value) {
    client.answers = answers.as_array().unwrap().iter().cloned().collect();
    let arguments = json!([{"uri": client.uri, "line": 4, "words": words, "ask": true, "seed": seed}]);
    client.request("workspace/executeCommand", json!({"command": "enc.play", "arguments": arguments}));
}

/// Gives the prompts that were asked, and the sentences that came of it.
fn play(client: &mut Client, words: &str, answers: Value) -> (Vec<String>, String) {
    send(client, words, 1, answers);
    let events = client.take("enc/events", |_| true);
    assert!(client.answers.is_empty(), "{words}: {:?} were not asked for", client.answers);
    let prompts =
        client.take_all("enc/ask").iter().map(|own| own["prompt"].as_str().unwrap().to_owned()).collect();
    (prompts, each(&events["events"], "text").to_string())
}

fn fight(client: &mut Client) -> Value {
    client.ask("enc/fight", json!({"position": at(4, 0)}))
}

#[test]
fn an_area_asks_who_is_caught_and_which_players_saved() {
    let mut client = at_the_table(LAIR);
    let (prompts, said) =
        play(&mut client, "use Cinder Fire Breath", json!([["The whole party", "Wolf 1"], ["Thorin"]]));
    assert_eq!(
        prompts,
        ["Who is caught by Fire Breath?", "Who made the DC 21 Dex save against Fire Breath?"]
    );
    let rows = fight(&mut client)["panel"]["rows"].take();
    let lost = |row: usize| {
        200 - rows[row]["hp"].as_str().unwrap().split('/').next().unwrap().parse::<i32>().unwrap()
    };
    assert!(lost(1) > 17 && lost(2) == lost(1) / 2, "{said}");
    assert_says(&said, &["Wolf 1 fails a DC 21 Dex save"]);
    assert_says(client.text(), &["used Fire Breath", "Wolf 2: hp 11/11"]);
}

#[test]
fn backing_out_of_a_question_spends_nothing() {
    for answers in [json!([null]), json!([[]]), json!([["Aria"], null])] {
        let mut client = at_the_table(LAIR);
        send(&mut client, "use Cinder Fire Breath", 1, answers.clone());
        answers.as_array().unwrap().iter().for_each(|_| _ = client.take("enc/ask", |_| true));
        client.settle();
        assert_eq!(fight(&mut client)["log"], json!([]));
        assert_eq!(client.text(), LAIR);
    }
}

#[test]
fn any_editor_is_asked_about_an_area_with_the_protocols_own_messages() {
    let mut client = Client::editing(&LAIR.replace("17 Aria", "17 A$0ria"));
    client.answers =
        ["[ ] Aria", "[ ] Thorin", "[x] Aria", "Done", "Failed"].map(|title| json!({"title": title})).into();
    let command = client.action("Cinder: Fire Breath…")["command"].take();
    client.execute(&command).unwrap();
    assert_says(client.text(), &["used Fire Breath", "Aria: hp 200/200"]);
    assert!(!client.text().contains("Thorin: hp 200/200"));
}

#[test]
fn a_reaction_is_asked_for_only_when_it_would_matter_and_the_dice_stay_the_same() {
    let text = "party\n  Mira: level 5, wizard, ac 12, hp 90\n\nencounter\n  Ogre\n  initiative\n  > 9 Ogre: hp 68/68\n    5 Mira: hp 90/90\n";
    let mut asked = 0;
    for seed in 0..20 {
        let mut client = at_the_table(text);
        send(&mut client, "use Ogre Greatclub", seed, json!([["Mira"], ["Yes"]]));
        let events = client.take("enc/events", |_| true)["events"].take();
        let attack = events.as_array().unwrap().iter().find(|own| own["critical"].is_boolean()).unwrap();
        let is_close = (12..17).contains(&attack["roll"]["total"].as_i64().unwrap());
        assert_eq!(client.answers.is_empty(), is_close, "{events}");
        assert_eq!(client.text().contains("used reaction"), is_close);
        assert!(!is_close || attack["event"] == "miss");
        asked += usize::from(is_close);
    }
    assert!(asked > 0);
}

#[test]
fn one_command_asks_for_each_players_initiative_and_keeps_what_was_typed() {
    let text = "party\n  Aria: level 3\n  Brom: level 3\n  Cade: level 3\nencounter\n  Ogre\n";
    let mut client = at_the_table(text);
    let (prompts, _) = play(&mut client, "init", json!([["l7"], ["17"], [""], null]));
    assert_eq!(
        prompts,
        [
            "Aria's initiative",
            "`l7` cannot be rolled. Aria's initiative",
            "Brom's initiative",
            "Cade's initiative"
        ]
    );
    assert_says(client.text(), &["    17 Aria\n", "     ? Brom\n", "Ogre: hp 68/68"]);
    assert_eq!(client.take_all("workspace/applyEdit").len(), 1);
    assert_eq!(
        play(&mut client, "init", json!([["3"], ["4"]])).0,
        ["Brom's initiative", "Cade's initiative"]
    );
}

#[test]
fn the_panel_has_the_turn_its_buttons_and_what_is_due() {
    let mut client = at_the_table(LAIR);
    let panel = fight(&mut client)["panel"].take();
    assert_eq!(
        (&panel["turn"], &panel["next"], &panel["state"]),
        (&json!("Cinder"), &json!("Aria"), &json!("Round 1"))
    );
    assert_says(
        &panel["actions"][0].to_string(),
        &["\"use Cinder Multiattack\"", "\"use Cinder Fire Breath\""],
    );
    assert_eq!(
        each(&panel["due"], "text"),
        json!(["Wave 2 comes in round 3.", "Cinder's Fire Breath is ready."])
    );
    assert_eq!(panel["card"][0], json!({"kind": "title", "value": "Cinder (Adult Red Dragon)"}));

    play(&mut client, "add Aria Held (restrained) save ends str 13", json!([]));
    play(&mut client, "add Cinder used Fire Breath", json!([]));
    play(&mut client, "next", json!([]));
    let due = fight(&mut client)["panel"]["due"].to_string();
    assert_says(
        &due,
        &["DC 13", "remove Aria: Held", "recharges on 5–6", "3 legendary uses left", "use Cinder Pounce"],
    );
}

#[test]
fn every_button_is_understood() {
    fn words_in(value: &Value, found: &mut Vec<String>) {
        if let (Some(words), Some(false)) = (value["words"].as_str(), value["unfinished"].as_bool()) {
            found.push(words.to_owned());
        }
        let inner = value
            .as_object()
            .into_iter()
            .flat_map(|own| own.values())
            .chain(value.as_array().into_iter().flatten());
        inner.for_each(|own| words_in(own, found));
    }
    for (monster, turn) in [("Lich", "> 9 X"), ("Vampire", "> 5 Mira"), ("Pirate Captain", "> 5 Mira")] {
        let rows = "    9 X: hp 99/99, prone\n    5 Mira: hp 90/90, concentrating\n"
            .replace(&turn.replace('>', " "), turn);
        let text = format!(
            "party\n  Mira: level 5, cleric, hp 90\n\nencounter\n  {monster} \"X\"\n  initiative\n{rows}"
        );
        let (mut client, mut all) = (at_the_table(&text), Vec::new());
        words_in(&fight(&mut client), &mut all);
        assert!(all.len() > 10, "{all:?}");
        for (number, words) in all.iter().enumerate() {
            client.open(&format!("{number}.enc"), &text);
            send(&mut client, words, 1, json!([]));
            client.hints();
            let refusals = client.take_all("window/showMessage");
            assert!(refusals.is_empty(), "{words}: {refusals:?}");
        }
    }
}

#[test]
fn an_undone_step_leaves_the_log_and_a_redone_one_returns() {
    let mut client = at_the_table(LAIR);
    let steps = |client: &mut Client| fight(client)["log"].as_array().unwrap().len();
    let mut texts = vec![LAIR.to_owned()];
    for words in ["damage Aria 5", "heal Aria 5", "roll 1d20+4", "damage Th 2d6"] {
        play(&mut client, words, json!([]));
        texts.push(client.text().to_owned());
    }
    let log = fight(&mut client)["log"].take();
    assert_says(&log[2].to_string(), &["Rolled 1d20+4"]);
    assert_eq!(each(&log[3], "kind"), json!(["working", "result"]));
    for (text, left) in [(3, 3), (1, 1), (3, 3), (4, 4)] {
        client.change((0, 0), (99, 0), &texts[text]);
        assert_eq!(steps(&mut client), left, "{text}");
    }
}

#[test]
fn one_of_a_hidden_group_is_revealed() {
    for entry in ["3 Wolf: hidden", "3 Wolf: hidden, ac 12", "3 Wolf: ac 12, hidden", "3 Wolf (hidden)"] {
        let mut client = at_the_table(&LAIR.replace("3 Wolf: hidden", entry));
        play(&mut client, "remove w2 hidden", json!([]));
        let roster = if entry.contains("ac") { "  3 Wolf: ac 12\n" } else { "  3 Wolf\n" };
        assert_says(
            client.text(),
            &[roster, "Wolf 1: hp 11/11, hidden\n", "Wolf 2: hp 11/11\n", "Wolf 3: hp 11/11, hidden\n"],
        );
    }
}

#[test]
fn a_short_name_will_do_only_where_it_fits_one() {
    let mut client = at_the_table(LAIR);
    play(&mut client, "damage w1-2, Th 3", json!([]));
    assert_says(
        client.text(),
        &["Wolf 1: hp 8/11", "Wolf 2: hp 8/11", "Wolf 3: hp 11/11", "Thorin: hp 197/200"],
    );
    for (words, refusal) in
        [("damage w 3", "could be"), ("damage w4 3", "No one"), ("damage Thorn 3", "No one")]
    {
        assert_says(&play(&mut client, words, json!([])).1, &[refusal]);
    }
}

#[test]
fn words_are_completed_after_a_verb() {
    let mut client = at_the_table(LAIR);
    for (typed, wanted) in [
        ("dea", json!(["deathsave"])),
        ("use c", json!(["Cinder"])),
        ("use Cinder Fire B", json!(["Breath"])),
        ("use Cinder Scor", json!(["Scorching Ray"])),
        ("use Cinder Rend Wolf ", json!(["1", "2", "3"])),
        ("use Cinder Fire Breath Aria T", json!(["Thorin"])),
        ("damage Aria 7 fi", json!(["fire"])),
        ("save w1-3 d", json!(["dex"])),
        ("add Aria pr", json!(["prone"])),
        ("remove w2 ", json!(["hidden"])),
        ("use Cinder Rend Aria --ad", json!(["--advantage"])),
    ] {
        assert_eq!(client.ask("enc/words", json!({"position": at(4, 0), "typed": typed})), wanted, "{typed}");
    }
}

#[test]
fn rows_show_their_ac_and_a_boss_what_it_has_left() {
    let text = LAIR.replace("256/256", "256/256, legendary 1/3, used Legendary Resistance");
    assert_says(
        &at_the_table(&text).hints().join("\n"),
        &["9: AC 19 · legendary 1/3 · resists 2 · ◀ turn", "10: AC 12\n"],
    );
}

#[test]
fn a_score_typed_over_its_question_mark_stays_in_line() {
    let text = "party\n  Aria: level 3\nencounter\n  Ogre\n  initiative\n    12 Ogre\n     ? Aria\n";
    let mut client = at_the_table(text);
    client.change((6, 5), (6, 6), "1");
    client.change((6, 6), (6, 6), "7");
    client.settle();
    assert_eq!(client.text(), text.replace(" ?", "17"));
}

#[test]
fn a_fight_has_only_its_own_menu_and_a_finished_one_gets_no_advice() {
    let titles = |text: &str| each(&Client::editing(text).actions(), "title");
    assert_eq!(
        titles(&LAIR.replace("  Ogre", "  Og$0re")),
        json!(["Next turn", "Bring in wave 2", "End the fight"])
    );
    let text = "party 4x level 1\nenc$0ounter\n  target low\n  played 2026-03-14\n  9 Ogre\n";
    let mut client = Client::editing(text);
    assert_eq!((client.diagnostics(), client.actions()), (json!([]), json!([])));
    assert!(!client.hover().contains("Over budget"));
    assert_eq!(
        Client::editing(&text.replace("  played 2026-03-14\n", "")).diagnostics().as_array().unwrap().len(),
        3
    );
}

#[test]
fn a_fence_has_a_card_and_its_first_monster_has_its_own_hover() {
    let mut client = Client::in_folder(Folder::with(&[]));
    client.open("a.md", "```enc\nparty 4x level 3\n```\n\n```enc\n2 Og$0re\nWolf\n```\n");
    assert!(client.hover().starts_with("**Ogre**"));
    let previews = client.ask("enc/preview", json!({}));
    assert_eq!(each(&previews, "line"), json!([1, 5]));
    assert_says(&previews[1].to_string(), &["High", "2 Ogre"]);
}

#[test]
fn the_screen_follows_the_unsaved_fight_that_was_last_played_in() {
    let other = "encounter Road\n  Bandit\n  initiative round 7\n  > 5 Bandit: hp 11/11\n";
    let mut client = at_the_table(&format!("{LAIR}{other}"));
    let address = client.request("enc/screen", json!({"uri": client.uri, "line": 16}));
    assert_eq!(address["shared"], Value::Null);
    let host = address["url"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
    let mut page = TcpStream::connect(host).unwrap();
    page.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    write!(page, "GET /events HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    let mut lines = BufReader::new(page).lines().map_while(Result::ok);
    let mut sees = |wanted: &str| assert!(lines.any(|line| line.contains(wanted)), "{wanted}");
    sees("\"round\":7");
    play(&mut client, "add Aria temp 5", json!([]));
    sees("200/200 +5 temp");
    play(&mut client, "end", json!([]));
    sees("\"over\":true");
    assert_eq!(client.request("enc/screen", json!({"audience": "nobody"})), Value::Null);
    assert!(lines.all(|line| !line.contains("data:")));
}
