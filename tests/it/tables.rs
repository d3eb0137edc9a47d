//! Random tables.

use serde_json::{Value, json};

use crate::support::{Client, assert_says, each, enc, problems, show};

fn table(text: &str) -> (Value, Vec<String>) {
    let mut shown = show(&format!("party 4x level 3\n{text}"));
    (shown["tables"][0].take(), problems(&shown))
}

#[test]
fn rows_are_read_as_dms_write_them() {
    let rows = "  01-20: 2 Ogre\n  21–40 Wolf tracks, long cold.\n  41. A wolf\n  42 to 60 - 3 merchants\n  | 61-99 | 2d4 wolves |\n  00: nothing\n";
    for header in ["table Road: d100", "Table Road (1d100)", "table Road d%", "table Road"] {
        let (road, problems) = table(&format!("{header}\n{rows}"));
        assert_eq!((problems, &road["title"]), (vec![], &json!("Road")), "{header}");
        assert_eq!(each(&road["rows"], "to"), json!([20, 40, 41, 60, 99, 100]));
        let rated = road["rows"].as_array().unwrap().iter().map(|row| row["difficulty"]["rated_xp"].clone());
        assert_eq!(rated.collect::<Value>(), json!([900, null, 50, null, 400, null]));
    }
}

#[test]
fn gaps_overlaps_and_misspelt_monsters_are_pointed_out() {
    let said = |rows: &str| enc(&["check", "-"], &format!("party 4x level 3\ntable Road: 2d4\n{rows}")).out;
    assert_says(&said("  2-3: Wolf\n  7+: Rat\n"), &["No row is for a roll of 4-6"]);
    assert_says(
        &said("  1: Bat\n  2-5: Wolf\n  5-8: Rat\n"),
        &["2d4 never comes to this", "A roll of 5 is already taken by line 4"],
    );
    assert_says(&said("  2-8: 2 Oger\n"), &["read as plain words", "Did you mean `Ogre`?"]);
    assert_says(&said("  8-2: Wolf\n  Wolf\n"), &["runs backwards", "starts with its roll"]);
}

#[test]
fn the_header_has_the_chance_of_each_tier_and_each_row_its_rating() {
    let hints = Client::editing("party 4x level 3\ntable Road: 2d4\n  2-4: 1d2 Ogre\n  5-8: rain\n").hints();
    assert_eq!(hints[1..], ["1: none 63% · Low 19% · Moderate 19%", "2: ▰▰▱ Low–Moderate · 450–900 XP"]);
}

#[test]
fn a_roll_becomes_an_encounter_where_the_party_is() {
    let (first, rest) =
        ("party 4x level 3\nday\nencounter A\n  played 2026-03-14\n  Rat\n", "encounter B\n  Rat\ntable Ro");
    let mut client = Client::editing(&format!("{first}{rest}$0ad: d4\n  1-4: 1d1+1 Wolf\n"));
    assert!(
        client
            .run_action("Roll on this table")
            .starts_with(&format!("{first}\nencounter Road\n  2 Wolf\n{rest}"))
    );
    let again = enc(&["roll", "-", "--table", "road", "--json"], client.text()).json();
    assert_eq!(
        (&again["encounter"]["title"], &again["events"][0]["event"]),
        (&json!("Road #2"), &json!("table-rolled"))
    );
    let words = "table Sky\n  1: rain\n";
    assert_eq!(enc(&["roll", "-", "--table", "Sky"], words).ok(), words);
}

#[test]
fn names_that_start_like_the_words_for_a_day_stay_monsters() {
    let shown = show(
        "party 4x level 3\nencounter\nTable Mimic: cr 2\nPhase Spider\nSurprised Imp: cr 1\nLong Rest Hag: cr 1\n",
    );
    assert_eq!(each(&shown["encounters"][0]["creatures"], "xp"), json!([450, 700, 200, 200]));
}

#[test]
fn a_monster_with_words_in_brackets_is_never_taken_for_plain_words() {
    assert_eq!(table("table Den: d2\n  1-2: Owlbear (sleeping)\n").1, ["unknown-creature@3"]);
}
