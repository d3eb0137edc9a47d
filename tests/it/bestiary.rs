//! The built-in creatures, and homebrew.

use serde_json::{Value, json};

use crate::support::{assert_says, each, enc, encounter, problems, show};

fn monsters(arguments: &[&str]) -> Value {
    enc(&[&["monsters", "--json"], arguments].concat(), "").json()["monsters"].take()
}

#[test]
fn the_data_has_no_diagnostic_and_is_in_canonical_form() {
    assert_eq!(enc(&["check", "--strict", "src/bestiary/data"], "").ok(), "");
    assert_eq!(enc(&["fmt", "--diff", "src/bestiary/data"], "").ok(), "");
}

#[test]
fn every_monster_has_its_figures_is_worth_what_its_cr_says_and_can_be_rolled_for() {
    for (edition, count, worthless) in
        [("2014", 322, ["Frog", "Sea Horse"]), ("2024", 330, ["Seahorse", "Shrieker Fungus"])]
    {
        let all = monsters(&["--edition", edition]);
        let all = all.as_array().unwrap();
        assert_eq!(all.len(), count);
        let text = |line: &dyn Fn(&Value) -> String| {
            format!("edition {edition}\nencounter\n{}", all.iter().map(line).collect::<String>())
        };
        let by_name = text(&|monster| format!("  {}\n", monster["name"].as_str().unwrap()));
        let by_cr = encounter(&text(&|monster| format!("  cr {}\n", monster["cr"].as_str().unwrap())));
        for (monster, stand_in) in all.iter().zip(by_cr["creatures"].as_array().unwrap()) {
            let xp = if monster["cr"] == "0" && !worthless.contains(&monster["name"].as_str().unwrap()) {
                &json!(10)
            } else {
                &stand_in["xp"]
            };
            assert_eq!(monster["xp"], *xp, "{monster}");
            assert!(
                monster
                    .as_object()
                    .unwrap()
                    .iter()
                    .all(|(key, figure)| figure.is_null() == (key == "source")),
                "{monster}"
            );
        }
        assert_eq!(each(&encounter(&by_name)["creatures"], "name"), each(&json!(all), "name"));
        assert_eq!(
            enc(&["roll", "-", "--json"], &by_name).json()["fight"]["order"].as_array().unwrap().len(),
            count
        );
    }
}

#[test]
fn errata_are_applied() {
    let figures = |edition: &str, roster: &str, key: &str| {
        each(&encounter(&format!("edition {edition}\nencounter\n{roster}"))["creatures"], key)
    };
    assert_eq!(
        figures("2014", "Basilisk\nAzer\nLizardfolk\nWerewolf\nMage", "ac"),
        json!([15, 17, 15, 11, 12])
    );
    assert_eq!(figures("2014", "Cult Fanatic", "hp"), json!([33]));
    assert_eq!(figures("2024", "Archmage", "xp"), json!([8400]));
    assert_eq!(figures("2024", "Gray Ooze\nInvisible Stalker", "initiative"), json!([-2, 7]));
}

#[test]
fn a_name_is_found_in_the_file_the_edition_its_renames_and_the_other_edition() {
    let shown = show("creature Wolf: like Wolf, hp 30\nencounter\n  2 wolves\n  Goblin\n  Thug\n  Orc\n");
    assert_eq!(
        each(&shown["encounters"][0]["creatures"], "name"),
        json!(["Wolf", "Goblin Warrior", "Tough", "Orc"])
    );
    assert_eq!(each(&shown["encounters"][0]["creatures"], "hp"), json!([30, 10, 32, 15]));
    assert_eq!(each(&shown["diagnostics"], "code"), json!(["no-party", "other-edition"]));
    assert_eq!(
        encounter("creature Goblin Warrior: cr 5\nencounter\n  2 goblins")["creatures"][0]["xp"],
        1800
    );
    assert_eq!(
        each(&encounter("edition 2014\nGoblin Warrior\nIncubus")["creatures"], "name"),
        json!(["Goblin", "Succubus/Incubus"])
    );
}

#[test]
fn homebrew_builds_on_homebrew_in_any_order_and_a_loop_is_an_error() {
    let chain: String =
        (1..300).map(|step| format!("creature Hag {step}: like Hag {}\n", step + 1)).collect();
    let creature = &encounter(&format!(
        "{chain}creature Hag 300\n  like Ogre, cr 3, lair xp 900\nencounter\n  Hag 1: lair\n"
    ))["creatures"][0];
    assert_eq!((&creature["xp"], &creature["hp"]), (&json!(900), &json!(68)));
    assert_eq!(
        problems(&show("creature Hen: like Egg\ncreature Egg: like Hen\nencounter\n  Hen\n")),
        ["like-loop@2", "broken-creature@4"]
    );
}

#[test]
fn searching() {
    assert_eq!(
        each(&monsters(&["wolves", "--cr", "1/2-3", "--type", "beasts"]), "name"),
        json!(["Dire Wolf"])
    );
    assert_eq!(each(&monsters(&["thug"]), "name"), json!(["Tough"]));
    assert_says(
        &enc(&["monsters", "owlbear"], "").ok(),
        &[
            "CR 3 · 700 XP",
            "Initiative +1 (passive 11)",
            "Rend. Melee Attack Roll: +7, reach 5 ft. Hit: 14 (2d8 + 5) Slashing damage.",
        ],
    );
    assert_says(&enc(&["monsters", "owlbaer"], "").err, &["Did you mean Owlbear?"]);
    assert_eq!(
        [enc(&["monsters", "--cr", "1/3"], "").status, enc(&["monsters", "--type", "robot"], "").status],
        [2, 2]
    );
}

#[test]
fn the_credits_ship_with_the_binary() {
    assert_says(
        &enc(&["credits"], "").ok(),
        &["System Reference Document 5.1", "System Reference Document 5.2.1", "Lazy GM's"],
    );
}
