//! Levels that follow from play, and class paths.

use serde_json::{Value, json};

use crate::support::{Folder, assert_says, each, enc, encounter, problems, show};

const PAIR: &str = "advancement xp\nparty\n  Aria\n  Brom\n";

fn ledger(text: &str) -> Value {
    enc(&["ledger", "-", "--json"], text).json()
}

fn balances(text: &str, key: &str) -> Value {
    each(&ledger(text)["characters"], key)
}

#[test]
fn an_old_encounter_keeps_the_party_that_it_had() {
    let played = "encounter Next\n  Ogre\nencounter Third\n  played 2026-03-21\n  Foe: xp 2\nencounter Second\n  played 2026-03-21\n  absent Brom\n  Foe: xp 700\nencounter First\n  played 2026-03-14\n  Foe: xp 601\n";
    let levels: Vec<Value> = show(&format!("{PAIR}{played}"))["encounters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| each(&one["party"], "level"))
        .collect();
    assert_eq!(json!(levels), json!([[3, 2], [2, 2], [2], [1, 1]]));
    assert_eq!(balances(&format!("{PAIR}{played}"), "xp"), json!([1001, 301]));
}

#[test]
fn written_xp_wins_and_a_guest_takes_a_share() {
    let text = format!("{PAIR}encounter\n  played 2026-01-10: 1,000 xp\n  Wolf\n  allies\n  Pell: level 3\n");
    assert_eq!(
        (balances(&text, "xp"), &encounter(&text)["award"]),
        (json!([333, 333]), &json!({"xp": 1000, "each": 333}))
    );
}

#[test]
fn awards_go_to_each_to_some_or_are_shared_and_can_take_a_level_back() {
    let after = |awards: &str, key| balances(&format!("{PAIR}{awards}"), key);
    assert_eq!(
        after(
            "award 2026-01-10: 100 xp\naward 2026-01-11: 101 xp, shared\naward 2026-01-12: 7 xp, to Brom, for the song",
            "xp"
        ),
        json!([150, 157])
    );
    assert_eq!(after("award 2026-01-17: -1 xp, to Aria\naward 2026-01-10: 2700 xp", "level"), json!([3, 4]));
    assert_eq!(after("award 2026-01-10: -50 xp\naward 2026-01-11: 10 xp", "xp"), json!([10, 10]));
    assert_eq!(
        after("award 2026-01-10: 1000 xp, to Aria\naward 2026-01-11: level 3", "xp"),
        json!([1000, 900])
    );
    assert_eq!(after("award 2026-01-10: 999999 xp", "next_level_xp"), json!([null, null]));
}

#[test]
fn milestones_ignore_xp_and_a_table_of_ones_own_has_its_own_end() {
    let events = "encounter\n  played 2026-01-10\n  Troll\naward 2026-01-17: level 3\naward 2026-01-18: level 2, to Brom\n";
    let by = |advancement: &str, key| balances(&format!("{}{events}", PAIR.replace("xp", advancement)), key);
    assert_eq!((by("milestone", "level"), by("milestone", "xp")), (json!([3, 2]), json!([null, null])));
    assert_eq!(
        (by("100, 250, 1,000", "level"), by("100 250 1000", "next_level_xp")),
        (json!([3, 3]), json!([1000, 1000]))
    );
    assert_eq!(problems(&show("advancement 100 250\nparty\n  Aria: start level 4\n")), ["invalid-level@3"]);
    assert_eq!(problems(&show("advancement 200,600,900\n")), ["invalid-value@1"]);
    assert_eq!(problems(&show("advancement 250 100\n")), ["invalid-value@1"]);
}

#[test]
fn the_days_of_joining_and_leaving_both_count() {
    let awards: String = (9..=13).map(|day| format!("award 2026-01-{day:02}: 1 xp\n")).collect();
    let text = format!(
        "advancement xp\nparty\n  Aria: joined 2026-01-10, left 12 January 2026\n  Brom: start xp 1200\n{awards}encounter\n  Ogre\nencounter\n  played 2026-01-12: 0 xp\n"
    );
    assert_eq!(balances(&text, "xp"), json!([3, 1205]));
    assert_eq!(each(&show(&text)["encounters"], "party/0/name"), json!(["Brom", "Aria"]));
}

#[test]
fn several_alike_are_followed_one_by_one() {
    assert_eq!(
        balances(
            "advancement xp\nparty 3x start level 2\nencounter\n  played 2026-01-10: 100 xp\n  absent Character 2\n",
            "xp"
        ),
        json!([350, 300, 350])
    );
}

#[test]
fn a_plain_level_means_today_and_never_feeds_the_ledger() {
    let text =
        "advancement xp\nparty\n  Aria: level 5\nencounter\n  Wolf\nencounter\n  played 2026-01-10\n  Wolf\n";
    assert_eq!(
        (problems(&show(text)), each(&show(text)["encounters"], "party/0/level")),
        (vec!["level-mismatch@3".to_owned()], json!([5, 1]))
    );
    assert_eq!(balances(text, "xp"), json!([50]));
    assert_eq!(balances("party\n  Aria: start level 3\n  Brom: level 4\n", "level"), json!([3, 4]));
}

#[test]
fn dates() {
    let read = |date: &str| {
        let shown = show(&format!("encounter\n  played {date}: 5 xp\n"));
        problems(&shown)
            .pop()
            .unwrap_or_else(|| shown["encounters"][0]["played"].as_str().unwrap().to_owned())
    };
    for date in [
        "2026-03-14",
        "2026/03/14",
        "14 March 2026",
        "March 14, 2026",
        "14.03.2026",
        "on 14th Mar 2026",
        "14/3/2026",
        "3/14/2026",
    ] {
        assert_eq!(read(date), "2026-03-14", "{date}");
    }
    assert_eq!(read("03/04/2026"), "ambiguous-date@2");
    for date in ["2026-02-29", "2026-13-01", "14 Marhc 2026", "14 March", "14.03.26", ""] {
        assert_eq!(read(date), "invalid-date@2", "{date}");
    }
}

#[test]
fn the_ledger_spans_the_campaign_and_leaves_a_one_shots_party_out() {
    let folder = Folder::with(&[
        ("campaign.enc", PAIR),
        ("z/first.md", "# Ford\n```enc\nplayed 2026-01-10\n3 Ogre\n```\n"),
        (
            "a/second.enc",
            "encounter Cave\n  played 2026-01-17\n  Ogre\nencounter Ford\n  played 2026-01-10: 0 xp\n",
        ),
        ("a/one-shot.enc", "party 4x level 9\nencounter\n  played 2026-01-11\n  Troll\n"),
        ("other/campaign.enc", &format!("{PAIR}award 2026-01-01: 9000 xp\n")),
    ]);
    let all = folder.enc(&["ledger", "a", "--json"]).json();
    assert_eq!(
        (each(&all["characters"], "xp"), each(&all["history"], "date")),
        (json!([900, 900]), json!(["2026-01-10", "2026-01-10", "2026-01-17"]))
    );
    assert_eq!(
        each(&folder.enc(&["show", "a", "--json"]).json()["encounters"], "party/0/level"),
        json!([9, 2, 1])
    );
    assert_eq!((&all["complete"], each(&all["outside"], "line")), (&json!(true), json!([3])));
    assert_eq!(problems(&folder.enc(&["check", "--json"]).json()), ["played-twice@3"]);
}

#[test]
fn whatever_is_left_out_is_said_beside_the_totals() {
    let troubles = [
        "award 2026-02-30: 5 xp",
        "award 2026-01-10: 5 xp, to Bram",
        "encounter\n  played 2026-01-10\n  Owlbaer",
        "encounter\n  played 2026-01-10\n  1d4 Wolf",
        "encounter\n  played 03/04/2026",
        "encounter\n  played yesterday",
    ];
    for trouble in troubles {
        let folder = Folder::with(&[("campaign.enc", PAIR), ("week.enc", trouble), ("next.enc", "Ogre")]);
        let run = folder.enc(&["ledger"]);
        assert_eq!(run.status, 1);
        assert_says(&run.out, &["Incomplete: these totals leave something out. week.enc:"]);
        assert_says(
            &folder.enc(&["check", "next.enc", "--format", "short"]).out,
            &["Levels may be wrong", "of week.enc"],
        );
    }
}

#[test]
fn the_csv_keeps_text_as_text() {
    let csv = enc(&["ledger", "-", "--csv"], "advancement xp\nparty\n  Aria: start level 2\nencounter =SUM(A1), \"x\"\n  played 2026-01-10: 5 xp\naward 2026-01-11: -3 xp\n").ok();
    assert_eq!(
        csv,
        "date,kind,title,character,gained,xp,level,file,line\n2026-01-10,encounter,\"'=SUM(A1), \"\"x\"\"\",Aria,5,305,2,<stdin>,5\n2026-01-11,award,Award,Aria,-3,302,2,<stdin>,6\n"
    );
}

#[test]
fn a_class_gives_its_last_title_and_every_feature_and_modifier() {
    let text = "advancement 100 250 500\nclass Warden\n  level 3: title Keeper, Bark Skin, ac +1, hp +5, init +2\n  level 1: title Initiate, Thorn Lash\n  level 4: title Elder\nparty\n  Aria: warden, ac 14, hp 12\n  Brom: warden, ac 14, hp 12\naward 2026-01-10: 250 xp, to Aria\n";
    assert_eq!(
        ["title", "features", "ac", "hp"].map(|key| balances(text, key)),
        [
            json!(["Keeper", "Initiate"]),
            json!([["Thorn Lash", "Bark Skin"], ["Thorn Lash"]]),
            json!([15, 14]),
            json!([17, 12])
        ]
    );
    let rolled = enc(&["roll", "-", "--players", "--json"], &format!("{text}encounter\n")).json();
    assert_eq!(each(&rolled["rolls"], "modifier"), json!([2, 0]));
}

#[test]
fn each_edition_has_its_twelve_classes() {
    let classes = [
        "barbarian",
        "bard",
        "cleric",
        "druid",
        "fighter",
        "monk",
        "paladin",
        "ranger",
        "rogue",
        "sorcerer",
        "warlock",
        "wizard",
    ];
    for (edition, wizard) in [
        (2014, json!(["Spellcasting", "Arcane Recovery"])),
        (2024, json!(["Spellcasting", "Ritual Adept", "Arcane Recovery"])),
    ] {
        let party: String = classes.iter().map(|class| format!("  Someone: {class} 20\n")).collect();
        let features = balances(&format!("edition {edition}\nparty\n{party}  Pip: wizard 1\n"), "features");
        assert!(
            features.as_array().unwrap()[..12].iter().all(|features| features.as_array().unwrap().len() > 10)
        );
        assert_eq!(features[12], wizard);
    }
}

#[test]
fn in_a_multiclass_the_class_without_a_number_takes_the_rest() {
    let text = "advancement xp\nparty\n  Aria: fighter / rogue 1, start level 5\n  Brom: fighter 2 / rogue 3, start level 5\n";
    assert_eq!(
        (problems(&show(text)), balances(text, "class")),
        (vec![], json!(["fighter 4 / rogue 1", "fighter 2 / rogue 3"]))
    );
    let features = balances(text, "features")[1].to_string();
    assert!(
        features.contains("Action Surge")
            && features.contains("Cunning Action")
            && !features.contains("Extra Attack"),
        "{features}"
    );
}
