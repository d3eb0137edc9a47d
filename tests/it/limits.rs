//! Input that is small on disk, and large once it is read. Each is cheap, or is refused with its limit.

#![cfg(target_os = "linux")]

use serde_json::json;

use crate::support::{Folder, Run, assert_says};

/// The cap is on the heap, since a debug build's own code is much larger than a released one's.
fn within(mib: usize, folder: &Folder, arguments: &str) -> Run {
    folder.in_shell(&format!("ulimit -d {}; \"$0\" {arguments}", mib * 1024))
}

#[track_caller]
fn assert_refused(run: Run, limit: &str) {
    assert_eq!(run.status, 1, "{}", run.err);
    assert_says(&(run.out + &run.err), &[limit]);
}

fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('@', &number.to_string())).collect()
}

fn guild() -> String {
    format!("advancement xp\nparty\n{}", numbered(1_000, "  Hero@: wizard\n"))
}

#[test]
fn checking_a_long_file_takes_little_memory() {
    let text = format!("party 4x level 3\n{}", numbered(10_000, "encounter Room @\n  2 Wolf\n  Ogre\n"));
    within(12, &Folder::with(&[("a.enc", &text)]), "check --no-cautions").ok();
}

/// `check` lets go of most encounters as it reads, and `show` keeps them all.
#[test]
fn check_finds_all_that_show_does() {
    let plain = "encounter\n  Wolf\n".repeat(2);
    let parts = [
        "encounter\n  Wolf\n  party 2x level 3\n",
        "encounter\n  Wolf\n  party 2x level 3\nencounter\n  party 1x level 1\n  Wolf\n",
        "encounter\nWolf\ncreature Unused: cr 1\n",
        "encounter\n  Used\n",
        "encounter\nWolf\ncreature Used: cr 1\n",
        "encounter Twice\n  played 2026-01-01\n  2-3 Wolf\n",
        "day 3 Ogres\nencounter\n  3 Ogre\n",
    ];
    for top in ["encounter\n  party 2x level 3\n  Wolf\n", "advancement xp\nparty\n  Aria: wizard\n"] {
        let folder = Folder::with(&[("a.enc", &format!("{top}{plain}{}", parts.join(&plain)))]);
        let [checked, shown] = ["check", "show"].map(|command| folder.enc(&[command, "--json"]).json());
        assert!(shown["diagnostics"].as_array().unwrap().len() >= 3);
        assert_eq!(checked["diagnostics"], shown["diagnostics"]);
    }
}

#[test]
fn a_file_that_says_too_much_is_refused() {
    let party = |entry| format!("party\n{}", numbered(1_000, entry));
    for (text, limit) in [
        ("a\n".repeat(1 << 20), "limit of 500,000"),
        (format!("encounter\n{}", format!("{}\n", "1 Rat,".repeat(500)).repeat(5_000)), "limit of 500,000"),
        (party("  H@: level 1\n") + &"encounter\n  absent H1\n".repeat(5_000), "limit of 1,000,000"),
        (party("  Pet@: cr 1\n") + &"encounter\n".repeat(5_000), "limit of 1,000,000"),
        (format!("advancement xp\n{}", "party 100x level 1\n".repeat(50_000)), "limit of 100,000 characters"),
    ] {
        let folder = Folder::with(&[("a.enc", &text)]);
        for command in ["check", "fmt"] {
            assert_refused(within(100, &folder, command), limit);
        }
    }
}

#[test]
fn a_note_of_nothing_but_markup_is_refused() {
    let note = format!("{}\n", "*a".repeat(500)).repeat(12_000);
    assert_refused(within(100, &Folder::with(&[("a.md", &note)]), "check"), "limit of 5,000,000 punctuation");
}

#[test]
fn a_long_heading_is_not_copied_whole_for_each_fence() {
    let note = format!("# {}\n{}", "a".repeat(100_000), "```enc\nRat\n```\n".repeat(2_000));
    within(40, &Folder::with(&[("a.md", &note)]), "check").ok();
}

#[test]
fn a_ledger_stops_at_its_limit() {
    let folder = Folder::with(&[("a.enc", &(guild() + &"award 2026-01-01: 1 xp\n".repeat(10_000)))]);
    assert_refused(within(200, &folder, "check --format short"), "limit of 1,000,000 shares");
}

#[test]
fn the_limit_of_a_ledger_is_for_all_its_files_together() {
    let awards = "award 2026-01-01: 1 xp\n".repeat(600);
    let folder = Folder::with(&[("campaign.enc", &guild()), ("a.enc", &awards), ("b.enc", &awards)]);
    assert_refused(
        within(200, &folder, "check campaign.enc --strict --format short"),
        "limit of 1,000,000 shares",
    );
}

#[test]
fn json_is_imported_one_record_at_a_time() {
    let monster = json!({"name": "Drake", "cr": "1", "ac": [12], "hasFluff": vec![json!({"a": 0}); 1_000]});
    let list = vec![monster.to_string(); 200].join(",");
    for text in
        [format!("[{list}]"), format!("{{\"monster\": [{list}]}}"), format!("{{\"results\": [{list}]}}")]
    {
        assert_says(
            &within(40, &Folder::with(&[("a.json", &text)]), "import a.json").ok(),
            &["creature Drake"],
        );
    }
}

#[test]
fn an_import_has_limits_on_its_records() {
    let many = vec!["{\"a\":0}"; 200_000].join(",");
    for (text, limit) in [
        (format!("[{{\"name\": \"Drake\", \"cr\": 1}}, {many}]"), "limit of 100,000 records"),
        (format!("{{\"monster\": [{many}]}}"), "limit of 100,000 records"),
        (format!("{{\"name\": \"Drake\", \"action\": [{many}]}}"), "limit of 250,000 values"),
        (format!("{{\"Creatures.a\": {{\"Actions\": [{many}]}}}}"), "limit of 250,000 values"),
        (format!("name,cr\n{}", "Drake,1\n".repeat(200_000)), "limit of 100,000 records"),
        (format!("{{\"packages\": [{many}]}}"), "No monster or encounter was found"),
    ] {
        assert_refused(within(100, &Folder::with(&[("a.json", &text)]), "import a.json"), limit);
    }
}

#[test]
fn an_export_does_not_list_an_army() {
    let party = format!("party 10000x level 1\n{}", "encounter\n  Ogre\n".repeat(500));
    let fights = "encounter\n  2000 Rat\n".repeat(500);
    for (text, formats) in [
        (&party, ["html", "improved-initiative", "markdown", "obsidian"].as_slice()),
        (&fights, &["html", "improved-initiative"]),
    ] {
        let folder = Folder::with(&[("a.enc", text)]);
        for format in formats {
            assert_refused(within(40, &folder, &format!("export a.enc --to {format}")), "the limit for");
        }
        within(40, &folder, "export a.enc --to csv").ok();
    }
    assert_refused(within(200, &Folder::with(&[("a.enc", &party)]), "show --json"), "limit of 1,000,000");
}

#[test]
fn a_party_of_millions_is_refused() {
    let party = format!("party\n{}encounter\n  Ogre\n", numbered(500, "  10000 Host@: level 1\n"));
    let folder = Folder::with(&[("a.enc", &party)]);
    for command in ["export a.enc --to markdown", "show --json", "ledger a.enc"] {
        assert_refused(within(40, &folder, command), "limit of 100,000 characters");
    }
}
