//! Flags, exit statuses and the shape of the output.

use std::process::Command;

use serde_json::json;

use crate::support::{ENC, Folder, assert_says, each, enc, run, show};

#[test]
fn the_json_of_show_is_a_promise() {
    let shown = show("party\n  Zoë: level 3\n\nencounter Ford\n  2 wolves \"Fang\"\n  Café: cr 99\n");
    assert_eq!(
        shown,
        json!({
            "encounters": [{
                "file": "<stdin>", "line": 4, "title": "Ford", "edition": "2024",
                "party": [{"name": "Zoë", "level": 3}],
                "creatures": [{"name": "Wolf", "nickname": "Fang", "side": "enemy", "count": 2, "source": null, "cr": "1/4", "xp": 50, "ac": 12, "hp": 11, "initiative": 2}],
                "difficulty": {
                    "tier": "low", "bars": 1, "enemy_xp": 100, "ally_xp": 0, "multiplier": null, "rated_xp": 100,
                    "budget": {"low": 150, "moderate": 225, "high": 400}, "over_budget": false, "complete": false,
                },
                "easiest": null, "waves": [], "award": {"xp": 100, "each": 100}, "played": null, "notes": [], "fight": null,
            }],
            "days": [],
            "tables": [],
            "stat_blocks": [],
            "diagnostics": [{
                "file": "<stdin>", "line": 6, "column": 12, "severity": "error", "code": "invalid-cr",
                "message": "`99` is not a challenge rating",
                "help": "A CR is 0, 1/8, 1/4, 1/2 or a whole number from 1 to 30. Did you mean `30`?",
            }],
        })
    );
}

#[test]
fn check_fails_on_errors_and_with_strict_on_warnings() {
    let status = |flags: &[&str], text| enc(&[&["check", "-"], flags].concat(), text).status;
    assert_eq!(
        [
            status(&[], "Ogre"),
            status(&[], "party\n Aria"),
            status(&["--strict"], "party\n Aria"),
            status(&[], "2 Oger")
        ],
        [0, 0, 1, 1]
    );
    assert_eq!([status(&["--nonsense"], ""), enc(&["show", "nowhere.enc"], "").status], [2, 2]);
}

#[test]
fn check_has_three_formats() {
    let printed = |format| enc(&["check", "-", "--format", format], "party\n  Zoë: level 0%\n").out;
    assert_says(
        &printed("full"),
        &["error[invalid-level]", "[<stdin>:2:14]", "2 │ Zoë: level 0%", "help: A level is"],
    );
    assert!(
        printed("short").starts_with("<stdin>:2:14: error[invalid-level]: `0%` is not a level. A level is")
    );
    assert!(
        printed("github")
            .starts_with("::error file=<stdin>,line=2,col=14,title=invalid-level::`0%25` is not")
    );
}

#[test]
fn show_prints_results_to_standard_output_and_mistakes_to_standard_error() {
    let shown = enc(&["show", "-"], "party level 3\nencounter\n  Ogre\n  Oger\n");
    assert_eq!(
        (shown.status, shown.out.contains("450"), shown.out.contains("Oger"), shown.err.contains("Oger")),
        (1, true, false, true)
    );
}

#[test]
fn colour_honours_no_color_and_a_users_text_never_acts_on_the_terminal() {
    let text =
        "party level 3\nencounter Fog \u{1b}[2J over the long and winding road to the ford\n  Ogre\n  Oger\n";
    let printed = |variable| {
        let shown = run(
            Command::new(ENC)
                .args(["show", "-"])
                .env_remove("NO_COLOR")
                .env("CLICOLOR_FORCE", "1")
                .env(variable, "1"),
            text,
        );
        shown.out + &shown.err
    };
    assert!(
        printed("TERM_IS_COLOURFUL").contains("\u{1b}[31m")
            && !printed("TERM_IS_COLOURFUL").contains("\u{1b}[2J")
    );
    assert!(!printed("NO_COLOR").contains('\u{1b}'));
}

#[test]
fn roll_needs_to_be_told_which_of_several_encounters() {
    let text = "encounter The ford\n  Wolf\nencounter The cave\n  Ogre\n";
    let folder = Folder::with(&[("a.enc", text)]);
    let unsure = folder.enc(&["roll", "a.enc"]);
    assert_eq!(unsure.status, 2);
    assert_says(&unsure.err, &["--encounter", "`The ford` (1) or `The cave` (2)"]);
    for choice in ["the CAVE", "cave", "2"] {
        assert_says(
            &folder.enc(&["roll", "a.enc", "--encounter", choice, "--dry-run"]).ok(),
            &["Ogre 68/68"],
        );
    }
    assert_eq!(folder.read("a.enc"), text);
}

#[test]
fn dice() {
    let total = |dice: &str| enc(&["roll", "--json", "--", dice], "").json()["total"].take();
    assert_eq!(
        ["2d1 + 3", "(3d1+1)*2", "7/2", "(0-7)/2", "3d6min6", "4d1dl1"].map(total),
        [5, 8, 3, -4, 18, 3].map(|total| json!(total))
    );
    let rolled = enc(&["roll", "200d6kh3", "--json", "--seed", "1"], "").json();
    assert_eq!(
        (
            &rolled["total"],
            each(&rolled["rolls"], "kept").as_array().unwrap().iter().filter(|kept| **kept == true).count()
        ),
        (&json!(18), 3)
    );
    for (dice, cause) in [
        ("2d0", "no sides"),
        ("1/0", "divide by zero"),
        ("2d6kh3", "more dice than"),
        ("1001d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("2d6+", "neither"),
    ] {
        let refused = enc(&["roll", dice], "");
        assert_eq!(refused.status, 1);
        assert_says(&refused.err, &[cause]);
    }
}

#[test]
fn help_completions_and_man_pages() {
    assert_says(&enc(&["--help"], "").ok(), &["Examples:", "enc show ford.enc"]);
    assert_says(&enc(&["completions", "zsh"], "").ok(), &["#compdef enc", "--dry-run"]);
    let folder = Folder::with(&[]);
    folder.enc(&["man", "man1"]).ok();
    assert_says(&folder.read("man1/enc-roll.1"), &["initiative"]);
}
