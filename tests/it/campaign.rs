//! Campaign folders, Markdown notes, days, and `enc init`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_says, each, problems, show};

fn shown(folder: &Folder, file: &str) -> Value {
    folder.enc(&["show", file, "--json"]).json()
}

#[test]
fn the_nearest_campaign_gives_its_settings_party_and_homebrew_and_a_files_own_lines_win() {
    let folder = Folder::with(&[
        ("campaign.enc", "edition 2014\nparty 4x level 5\ncreature Old Hag: like Mire Hag, cr 4\n"),
        ("bestiary/fey/hags.enc", "creature Mire Hag: cr 3, hp 8d8+16\n"),
        ("marsh/ford.enc", "2 mire hags\nOld Hag\n"),
        ("marsh/own.enc", "edition 2024\nparty level 1\ncreature Mire Hag: cr 1\nencounter\n  Mire Hag\n"),
        ("other/campaign.enc", "party level 20\n"),
        ("other/far.enc", "2 mire hags\n"),
    ]);
    let ford = &shown(&folder, "other/../marsh/ford.enc")["encounters"][0];
    assert_eq!(
        (&ford["difficulty"]["rated_xp"], each(&ford["creatures"], "hp")),
        (&json!(5000), json!([52, 52]))
    );
    let own = &shown(&folder, "marsh/own.enc")["encounters"][0]["difficulty"];
    assert_eq!((&own["rated_xp"], &own["budget"]["low"]), (&json!(200), &json!(50)));
    assert_eq!(problems(&shown(&folder, "other/far.enc")), ["unknown-creature@1"]);
}

#[test]
fn a_name_defined_twice_and_a_loop_are_reported_where_they_stand() {
    let folder = Folder::with(&[
        ("campaign.enc", "creature Hen: like Egg\nclass Warden\n"),
        ("bestiary/a.enc", "creature Egg: like Hen\ncreature hen: cr 1\nclass Warden\n"),
        ("ford.enc", "Egg\n"),
    ]);
    assert_eq!(
        problems(&shown(&folder, "bestiary/a.enc")),
        ["like-loop@1", "duplicate-name@2", "duplicate-name@3"]
    );
    assert_says(
        &folder.enc(&["check", "bestiary", "--format", "short"]).out,
        &["already defined on line 1 of campaign.enc"],
    );
    assert_says(
        &folder.enc(&["check", "ford.enc", "--format", "short"]).out,
        &["its stat block on line 1 of a.enc has an error"],
    );
}

#[test]
fn a_broken_campaign_is_named_in_the_files_that_depend_on_it() {
    for (campaign, cause) in [
        ("party: 3, 30\n", "campaign.enc has an error on line 1"),
        ("edition 2042\nparty level 3", "`2042` is not an edition"),
        ("\0\u{1}", "campaign.enc is a binary file"),
    ] {
        let folder = Folder::with(&[
            ("campaign.enc", campaign),
            ("ford.enc", "encounter\n  Ogre\n  allies\n  Pell: level 3\n"),
        ]);
        let run = folder.enc(&["show", "ford.enc", "--json"]);
        assert_eq!(
            (run.status, problems(&run.json()), &run.json()["encounters"][0]["difficulty"]["complete"]),
            (1, vec!["broken-campaign@1".to_owned()], &json!(false))
        );
        assert_says(&run.out, &[cause]);
    }
    let unaffected = Folder::with(&[
        ("campaign.enc", "party: 3, 30\n"),
        ("ford.enc", "party level 3\nencounter\n  Ogre\n"),
    ]);
    assert_eq!(problems(&shown(&unaffected, "ford.enc")), [""; 0]);
}

const NOTE: &str = "\
---
title: 9 ogres
---
99 ogres is prose, and so is `Foe: cr 99`.
```enc
party level 2
```
## The *old* ford
1. First
   ```enc
   3 wolves: init fixed 9
   ```
```text
2 Owlbaer
```
Cave
----
> [!danger] Inside
> > ~~~ENC
> > Ogre: init fixed 3
> >
> > initiative
> > > 12 Ogre
> > ~~~
";

#[test]
fn fences_are_read_as_one_file_and_each_starts_afresh() {
    for ending in ["\n", "\r\n", "\r"] {
        let note = shown(&Folder::with(&[("week.md", &NOTE.replace('\n', ending))]), ".");
        assert_eq!(
            (problems(&note), each(&note["encounters"], "title")),
            (vec![], json!(["The old ford", "Cave"]))
        );
        assert_eq!(
            (each(&note["encounters"], "difficulty/rated_xp"), each(&note["encounters"], "line")),
            (json!([150, 450]), json!([11, 20]))
        );
        assert_eq!(note["encounters"][1]["fight"]["turn"], "Ogre");
    }
    let mistake = shown(&Folder::with(&[("a.md", "> ```enc\n> Foe: cr 99\n")]), "a.md");
    assert_eq!(
        json!([mistake["diagnostics"][0]["line"], mistake["diagnostics"][0]["column"]]),
        json!([2, 11])
    );
}

#[test]
fn rolling_and_formatting_stay_inside_the_fence_and_its_margin() {
    let folder = Folder::with(&[("week.md", NOTE), ("README.md", "Only prose.\n")]);
    folder.enc(&["roll", "week.md", "--encounter", "ford"]).ok();
    folder.enc(&["roll", "week.md", "--encounter", "cave"]).ok();
    let rows = "   initiative round 1\n      9 Wolf 1: hp 11/11\n      9 Wolf 2: hp 11/11\n      9 Wolf 3: hp 11/11\n      ? Character 1\n";
    let rolled = NOTE
        .replace("fixed 9\n", &format!("fixed 9\n{rows}"))
        .replace("> > > 12 Ogre\n", "> > >  3 Ogre\n> >    ? Character 1\n");
    assert_eq!(folder.read("week.md"), rolled);
    assert_says(&folder.enc(&["fmt"]).err, &["1 of 1 file changed"]);
    assert_eq!(folder.read("week.md"), rolled.replace("3 wolves", "3 Wolf"));
}

#[test]
fn a_day_totals_the_encounters_below_it() {
    let days = show(
        "edition 2014\nparty 4x level 3\nencounter\n  Troll\nday Marsh\nencounter\n  4 Goblin\n  wave 2\n  Wolf\nencounter\n  2 Ogre\nday\n",
    );
    assert_eq!(
        days["days"],
        json!([{"title": "Marsh", "rated_xp": 1800, "budget": 4800}, {"title": null, "rated_xp": 0, "budget": 4800}])
    );
    assert_eq!(
        problems(&show("day One\n3 goblins\nIt rains\nday 2 ogres\n")),
        ["misplaced@2", "stray-text@3", "monsters-in-title@4"]
    );
}

#[test]
fn waves_get_a_warning_just_past_a_third_of_a_2014_day() {
    let warnings = |edition, xp| {
        problems(&show(&format!(
            "edition {edition}\nparty 4x level 1\nencounter\n  Foe: xp 200\n  wave 2\n  Foe: xp {xp}\n"
        )))
    };
    assert_eq!(
        [warnings(2014, 200), warnings(2014, 201), warnings(2024, 201)],
        [vec![], vec!["long-waves@3"], vec![]]
    );
}

#[test]
fn init_starts_a_campaign_that_works_and_never_overwrites() {
    let folder = Folder::with(&[("marsh/bestiary/homebrew.enc", "creature Marsh Hound: cr 1\n")]);
    assert_eq!(folder.enc(&["init", "marsh", "--json"]).json()["kept"].as_array().unwrap().len(), 1);
    assert_eq!(shown(&folder, "marsh")["encounters"][0]["difficulty"]["rated_xp"], 300);
    folder.write("marsh/campaign.enc", "party level 9\n");
    assert_says(&folder.enc(&["init", "marsh"]).ok(), &["Kept"]);
    assert_eq!(folder.read("marsh/campaign.enc"), "party level 9\n");
    let fresh = Folder::with(&[]);
    for command in [&["init"][..], &["check", "--strict"], &["fmt", "--check"], &["ledger"]] {
        fresh.enc(command).ok();
    }
}

#[test]
fn a_fence_under_an_html_tag_is_read_and_one_that_is_cut_short_says_so() {
    let read = |note: &str| shown(&Folder::with(&[("a.md", note)]), "a.md");
    assert_eq!(
        each(
            &read("<details><summary>Fight</summary>\n```enc\nOgre\n```\n\n<!--\n```enc\nWolf\n```\n-->\n")["encounters"],
            "award/xp"
        ),
        json!([450])
    );
    assert_eq!(problems(&read("> ```enc\n> Ogre\nWolf\n> ```\n")), ["unclosed-fence@2"]);
    assert_eq!(problems(&read("> ```enc\n> Ogre\n> ```\nWolf\n\n```enc\nOgre\n")), [""; 0]);
}
