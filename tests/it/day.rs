//! What carries from one fight to the next, and the day's forecast.

use serde_json::{Value, json};

use crate::support::{Client, Folder, assert_says, each, enc, problems, show};

const PARTY: &str = "party\n  Ana: level 5, wizard, hp 30\n  Bo: level 5, fighter, hp 44\n";

/// A played fight with these rows.
fn fought(title: &str, rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("    9 {row}\n")).collect();
    format!("encounter {title}\n  played 2026-03-14\n  Wolf\n  initiative round 2\n{rows}")
}

fn row_in(text: &str, title: &str, name: &str) -> String {
    let below = text.split(&format!("encounter {title}")).nth(1).unwrap();
    let row = below
        .lines()
        .find_map(|line| line.split_once(&format!(" {name}")).filter(|(start, _)| start.contains('?')));
    row.unwrap().1.trim_start_matches(": ").to_owned()
}

/// Ana's row in the second fight, after her row in the first and whatever stands between.
fn arrives(edition: u32, first: &str, between: &str) -> String {
    let text = format!(
        "edition {edition}\n{PARTY}day\n{}{between}\nencounter B\n  Ogre\n",
        fought("A", &[first, "Bo", "Wolf"])
    );
    row_in(&enc(&["roll", "-", "--encounter", "B"], &text).ok(), "B", "Ana")
}

#[test]
fn wounds_uses_and_lasting_effects_carry_and_what_belongs_to_the_fight_does_not() {
    for (first, second) in [
        (
            "Ana: hp 9/30, temp 3, exhaustion 2, used first-level slots 2",
            "hp 9/30, temp 3, used first-level slots 2, exhaustion 2",
        ),
        ("Ana: hp 9/30, -4, prone, used reaction, Bless by Bo, grappled by Wolf escape 12", "hp 5/30"),
        (
            "Ana: Venom (poisoned) by Wolf for 1 hour, stunned save ends con 12",
            "hp 30/30, Venom (poisoned) until round 501",
        ),
        ("Ana: hp 0/30, saves 1/2", "hp 0/30, stable"),
        ("Ana: hp 0/30, dead, poisoned", "hp 0/30, dead"),
        ("Ana: hp 20/26, used Lucky Coin", "hp 24/30, used Lucky Coin"),
    ] {
        assert_eq!(arrives(2024, first, ""), second, "{first}");
    }
}

#[test]
fn rests_follow_the_edition() {
    let worn = "Ana: hp 9/30, temp 3, exhaustion 2, used hit dice 5, used third-level slots 2";
    assert_eq!(arrives(2024, worn, "long rest"), "hp 30/30, exhaustion 1");
    assert_eq!(arrives(2014, worn, "long rest"), "hp 30/30, used hit dice 3, exhaustion 1");
    assert_eq!(arrives(2024, "Ana: hp 9/30, Drained (hp -6)", "long rest"), "hp 30/30");
    assert_eq!(arrives(2024, "Ana: hp 9/30, Venom (poisoned) for 1 hour", "short rest"), "hp 9/30");
    let rolled = "short rest\n  Ana: +11, 2 hit dice, regains third-level slots";
    assert_eq!(
        arrives(2024, "Ana: hp 9/30, used third-level slots 2", rolled),
        "hp 20/30, used third-level slots, used hit dice 2"
    );
    assert_eq!(arrives(2024, "Ana: hp 0/30, used hit dice", "long rest"), "hp 1/30, used hit dice");
    assert_eq!(arrives(2024, "Ana: hp 0/30", "long rest\n  Ana: +2"), "hp 30/30");
    assert_eq!(arrives(2024, "Ana: hp 0/30, dead", "long rest"), "hp 0/30, dead");
    assert_eq!(arrives(2024, "Ana: hp 0/30, dead", "short rest\n  Ana: hp 1"), "hp 1/30");
}

#[test]
fn a_short_rest_restores_only_what_says_so() {
    let first = fought("A", &["Bo: used Action Surge, used Second Wind 3"]);
    let rolled = enc(
        &["roll", "-", "--encounter", "B"],
        &format!("{PARTY}day\n{first}short rest\nencounter B\n  Ogre\n"),
    )
    .ok();
    assert_eq!(row_in(&rolled, "B", "Bo"), "hp 44/44, used Second Wind 2");
}

#[test]
fn the_tally_of_someone_with_no_hit_points_carries_too() {
    let text = format!(
        "party\n  Ana: level 3\nday\n{}encounter B\n  Ogre\n",
        fought("A", &["Ana: -7, -5 fire, +3"])
    );
    assert_eq!(row_in(&enc(&["roll", "-", "--encounter", "B"], &text).ok(), "B", "Ana"), "-9");
}

#[test]
fn skipped_rooms_change_nothing_and_the_absent_keep_their_own_wounds() {
    let second = fought("A2", &["Bo: hp 1/44"]).replace("  Wolf\n", "  absent Ana\n  Wolf\n");
    assert_eq!(arrives(2024, "Ana: hp 9/30", &format!("encounter Skipped\n  Rat\n{second}")), "hp 9/30");
}

#[test]
fn doubling_back_is_written_down_and_a_rest_counts_once() {
    let text = format!(
        "{PARTY}day\nencounter B\n  Ogre\nlong rest\n{}encounter D\n  Rat\n",
        fought("C", &["Ana: hp 9/30", "Bo"])
    );
    let folder = Folder::with(&[("a.enc", &text)]);
    assert_says(
        &folder.enc(&["roll", "a.enc", "--encounter", "B"]).ok(),
        &["Ana comes from C with hp 9/30."],
    );
    for words in [&["next"][..], &["damage", "Ana", "4"], &["end"]] {
        folder.enc(&[&["play", "a.enc"], words].concat()).ok();
    }
    assert_says(&folder.read("a.enc"), &["  carry over from C\n"]);
    folder.enc(&["roll", "a.enc", "--encounter", "D"]).ok();
    assert_eq!(row_in(&folder.read("a.enc"), "D", "Ana"), "hp 5/30");
}

#[test]
fn rows_that_were_rolled_ahead_catch_up_unless_the_dm_has_changed_them() {
    let text = |row: &str| {
        format!(
            "{PARTY}day\n{}encounter B\n  Ogre\n  initiative\n    ? Ana: {row}\n",
            fought("A", &["Ana: hp 9/30", "Bo"])
        )
    };
    let play = |row: &str, verb: &str| enc(&["play", "-", verb], &text(row));
    assert_eq!(row_in(&play("hp 30/30", "next").ok(), "B", "Ana"), "hp 9/30");
    let changed = play("hp 15/30", "next");
    assert_says(&changed.err, &["differ from what `A` left, for Ana"]);
    assert_eq!(row_in(&changed.ok(), "B", "Ana"), "hp 15/30");
    assert_eq!(row_in(&play("hp 15/30", "carry").ok(), "B", "Ana"), "hp 9/30");
}

#[test]
fn carry_over_reaches_the_latest_fight_of_another_file_and_so_does_a_death() {
    let later = fought("Late", &["Ana: hp 4/30", "Bo: hp 0/44, dead"]).replace("03-14", "03-21");
    let folder = Folder::with(&[
        ("campaign.enc", PARTY),
        ("1.enc", &format!("day\n{later}short rest\n  Ana: +5\n")),
        ("2.enc", &fought("Early", &["Ana: hp 20/30", "Bo"])),
        ("a.enc", "encounter B\n  carry over\n  Ogre\n"),
    ]);
    assert_says(&folder.enc(&["check", "--strict", "a.enc"]).out, &["Bo died in `Late` on 2026-03-21"]);
    folder.enc(&["roll", "a.enc"]).ok();
    assert_eq!(
        ["Ana", "Bo"].map(|name| row_in(&folder.read("a.enc"), "B", name)),
        ["hp 9/30", "hp 0/44, dead"]
    );
}

#[test]
fn a_state_that_cannot_be_carried_is_never_full_health_in_silence() {
    let codes = |text: &str| each(&show(&format!("{PARTY}{text}"))["diagnostics"], "code");
    assert_eq!(codes("encounter A\n  Rat\nshort rest\n"), json!(["misplaced"]));
    assert_eq!(codes("encounter A\n  carry over\n  Rat\n"), json!(["not-carried"]));
    assert_eq!(
        codes("day\nshort rest\n  Ana: 2 hit dice\n  Anna: +3\n"),
        json!(["not-carried", "not-carried", "unknown-character"])
    );
    let broken = format!("day\n{}encounter B\n  Rat\n", fought("A", &["Ana: hp 99/30"]));
    assert_eq!(codes(&broken), json!(["invalid-value", "not-carried"]));
    let refused = enc(&["roll", "-", "--encounter", "B"], &format!("{PARTY}{broken}"));
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
    assert_says(&refused.err, &["is not known", "Line 9"]);
}

#[test]
fn with_no_day_a_fight_says_that_it_starts_fresh_and_offers_the_fix() {
    let text = format!("{PARTY}{}encounter B\n  Ogre\n", fought("A", &["Ana: hp 9/30", "Bo"]));
    let rolled = enc(&["roll", "-", "--encounter", "B"], &text);
    assert_says(&rolled.err, &["The party starts fresh"]);
    let mut client = Client::editing(&rolled.ok());
    client.move_to("enc$0ounter B").run_action("Carry over from A");
    assert_eq!(row_in(client.run_action("Start the fight"), "B", "Ana"), "hp 9/30");
}

#[test]
fn hints_show_how_the_party_arrives_and_whether_it_gets_through() {
    let mut client = Client::editing(&format!(
        "{PARTY}day\n{}enc$0ounter B\n  Rat\n",
        fought("A", &["Ana: hp 9/30", "Bo"])
    ));
    client.notify("workspace/didChangeConfiguration", serde_json::json!({"settings": {"enc": {}}}));
    while !client.all_hints().join("\n").contains("gets through") {
        client.take("workspace/inlayHint/refresh", |_| true);
    }
    assert_says(&client.all_hints().join("\n"), &["3: gets through >99%", "10: arrives at 53/74 hp"]);
    assert_says(&client.hover(), &["Arriving from A", "hp 9/30"]);
}

#[test]
fn a_rooms_forecast_starts_from_what_the_party_brings_or_says_that_it_does_not() {
    let forecast = |above: &str| {
        let mut client = Client::editing(&format!("{PARTY}day\n{above}encounter B\n  2 Wight\n"));
        client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": {}}}));
        let line = format!("{}: ", above.lines().count() + 5);
        loop {
            match client.all_hints().into_iter().find(|own| own.starts_with(&line) && own.contains("wins")) {
                Some(hint) => return hint,
                None => client.take("workspace/inlayHint/refresh", |_| true),
            };
        }
    };
    assert_says(&forecast(&fought("A", &["Ana: hp 1/30", "Bo: hp 1/44"])), &["wipe likely"]);
    assert_says(&forecast("encounter A\n  Rat\n"), &["% if fresh"]);
    let text = format!("{PARTY}day\nencounter A\n  Rat\nencounter B\n  Rat\n");
    assert_eq!(enc(&["sim", "-", "--fights", "2"], &text).ok().matches("if it comes fresh").count(), 1);
}

#[test]
fn absence_holds_for_a_file_or_a_day() {
    let rooms = "encounter\n  Rat\n";
    let shown = show(&format!(
        "{PARTY}  Cy: level 5\nabsent Cy\n{rooms}day\n  absent Bo\n{rooms}{rooms}day\n{rooms}"
    ));
    assert_eq!(problems(&shown), [""; 0]);
    let sizes: Vec<usize> = shown["encounters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["party"].as_array().unwrap().len())
        .collect();
    assert_eq!(sizes, [2, 1, 1, 2]);
}

#[test]
fn a_guest_a_trap_and_a_lair_get_a_fix_that_writes_what_was_meant() {
    for (typed, fix, meant) in [
        (
            "encounter\n  Ca$0de: level 3\n  Ogre\n",
            "Make Cade a guest of the party",
            "encounter\n  Ogre\n  allies\n    Cade: level 3\n",
        ),
        (
            "encounter\n  pa$0rty\n    Cade: level 3\n  Ogre\n",
            "Make Cade a guest of the party",
            "encounter\n  Ogre\n  allies\n    Cade: level 3\n",
        ),
        ("encounter P$0it: xp 200\n", "Give the XP to a trap in it", "encounter Pit\n  trap: Pit, xp 200\n"),
        ("encounter\n  Pit t$0rap\n", "Make it a trap", "encounter\n  trap: Pit trap\n"),
        ("day\ntr$0ap: Pit\n", "Start an encounter here", "day\nencounter\ntrap: Pit\n"),
        (
            "edition 2014\nencounter\n  Ogre: la$0ir\n",
            "Add a lair action on 20",
            "edition 2014\nencounter\n  Ogre: lair\n  event: Lair action, init fixed 20\n",
        ),
    ] {
        let fixed = Client::editing(&format!("{PARTY}{typed}")).run_action(fix).to_owned();
        assert_eq!(fixed, format!("{PARTY}{meant}"));
        assert_eq!(problems(&show(&fixed)), [""; 0]);
    }
}

fn day(text: &str) -> Value {
    enc(&["sim", "-", "--fights", "300", "--seed", "1", "--json"], text).json()["days"][0].take()
}

#[test]
fn a_day_wears_the_party_down_and_rests_help() {
    let with = |between: &str| {
        day(&format!("party 4x level 3\nday\n{}", ["encounter\n  2 Ogre\n"; 4].join(between)))
    };
    let [none, short, long] = ["", "short rest\n", "long rest\n"].map(with);
    let [wins, left] = ["/win", "/encounters/3/hp_before"]
        .map(|at| [&none, &short, &long].map(|day| day.pointer(at).unwrap().as_f64().unwrap()));
    assert!(wins[0] + 0.1 < wins[1] && wins[1] < wins[2], "{wins:?}");
    assert!(left[0] < left[1] && left[1] < left[2] && left[2] > 0.9, "{left:?}");
    let (rooms, number) = (none["encounters"].as_array().unwrap(), |value: &Value| value.as_f64().unwrap());
    assert!((rooms.iter().map(|room| number(&room["ends"])).sum::<f64>() + wins[0] - 1.0).abs() < 1e-9);
}

#[test]
fn what_is_limited_is_kept_for_the_fight_that_needs_it() {
    let hero = "creature Hero\n  ac 99, hp 10, init +50\n  action Poke: attack +50, 1 force\n  action Nova: 500 force, uses 1\n";
    let rooms = "encounter\n  Rat: hp 2, xp 1\nencounter\n  Boss: xp 9999, hp 400, ac 1, like Doom\n";
    let doom = "creature Doom\n  cr 1\n  action End: 99 force\n";
    let played = day(&format!("party\n  Ana: level 1, like Hero\n{hero}{doom}day\n{rooms}")
        .replace("hp 2, xp 1", "hp 2, xp 1, like Dummy")
        .replace("day\n", "creature Dummy\n  cr 0\n  action Wave: attack -50, 0 force\nday\n"));
    assert!(played["win"].as_f64().unwrap() > 0.95, "{played}");
}

#[test]
fn the_forecast_plays_on_from_what_was_fought_and_springs_traps() {
    let text = format!(
        "{PARTY}day\n{}encounter Hall\n  event: Darts, save dex 99, 4 piercing\n",
        fought("A", &["Ana: hp 9/30", "Bo: hp 28/44"])
    );
    let rooms = day(&text)["encounters"].take();
    assert_eq!((each(&rooms, "title"), &rooms[0]["hp_before"]), (json!(["Hall"]), &json!(0.5)));
    assert!((rooms[0]["hp_left"].as_f64().unwrap() - 29.0 / 74.0).abs() < 0.03, "{rooms}");
}

#[test]
fn what_cannot_be_carried_is_said() {
    let rolling = |rooms: &str| {
        let run =
            enc(&["roll", "-", "--encounter", "C"], &format!("{PARTY}day\n{rooms}encounter C\n  Ogre\n"));
        run.out + &run.err
    };
    let deleted = fought("A", &["Ana", "Bo"]) + &fought("B", &["Bo"]);
    assert_says(&rolling(&deleted), &["Ana has no row in `B`, and so comes as `A` left them"]);
    let trap = "encounter Hall\n  trap: Pit, xp 50\n  initiative\n    9 Ana: hp 19/30\n";
    for earlier in [String::new(), fought("A", &["Ana", "Bo"])] {
        assert_says(&rolling(&(earlier + trap)), &["`Hall` is not marked as played"]);
    }
}

#[test]
fn a_line_under_a_rest_that_would_do_nothing_is_pointed_out() {
    let found =
        |line: &str| problems(&show(&format!("{PARTY}day\n{}short rest\n  {line}\n", fought("A", &["Ana"]))));
    assert_eq!(found("Ana: +11, poisoned, regains third-level slots"), [""; 0]);
    assert_eq!(found("Bo: -10"), ["not-carried@11"]);
    for words in ["regains 11 hp", "regains 3rd-level slot", "remove poisoned", "poisond"] {
        assert_eq!(found(&format!("Ana: {words}")), ["doubtful-name@11"], "{words}");
    }
}
