//! Whatever a name holds, the result is canonical, has no error, and counts every creature.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::imported;
use crate::support::{assert_says, enc, show};

const PIECES: &[&str] = &[
    "Wolf", "wolves", "goblin", "Red", "Ünï", "a", "Two", "dozen", "and", "or", "to", "like", "cr", "xp",
    "hp", "x", "d6", "party", "wave", "note", "trap", "allies", "played", "creature", "lair", "level", " ",
    " ", " ", " ", " ", "2", "1/4", ":", ": ", ", ", ";", "#", "**", "_", "`", "\"", "'", "(", ")", "[[",
    "]]", "|", "+", "-", "—", "=", ".", ">", "×", "\n",
];

fn name() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 1..6)
        .prop_map(|pieces| pieces.concat())
        .prop_filter("is a name", |name| name.contains(char::is_alphanumeric))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn any_name_gives_a_clean_file(names in prop::collection::vec(name(), 30)) {
        let records = names.iter().zip(names.iter().cycle().skip(1)).flat_map(|(name, other)| {
            let monster = json!({"StatBlock": {"Name": name, "Challenge": "1"}});
            let nicknamed = json!({"Alias": other, "Hidden": true, "StatBlock": monster["StatBlock"]});
            let character = json!({"StatBlock": {"Name": other, "Player": "yes", "Challenge": "3"}});
            [
                json!({"Name": other, "Combatants": [monster, monster, nicknamed, character]}),
                json!({"name": format!("Young {name}"), "_copy": {"name": name}}),
            ]
        });
        let text = enc(&["import", "-"], &json!(records.collect::<Vec<_>>()).to_string()).ok();
        enc(&["check", "-"], &text).ok();
        let formatted = enc(&["fmt", "-"], &text).ok();
        prop_assert_eq!(text.lines().zip(formatted.lines()).find(|(one, other)| one != other), None);
        for encounter in show(&text)["encounters"].as_array().unwrap() {
            prop_assert_eq!(encounter["creatures"].as_array().unwrap().len(), 2, "{}", encounter);
        }
    }
}

#[test]
fn a_name_is_spelled_as_its_stat_block_spells_it() {
    assert_says(&imported("Encounter,Name,CR,Count\n__Ford__,Imp,1,1\n"), &["encounter Ford Imp"]);
    let note = "`encounter: 3: goblin, 2: Wolves, 2: bog imps`\n```statblock\nname: Bog Imp\ncr: 1\n```";
    assert_says(&imported(note), &["3 Goblin 2 Wolf 2 Bog Imp"]);
    assert_eq!(imported(r#"{"items": [{"h": "will-o'-wisp_mm"}]}"#).lines().last(), Some("  Will-o'-Wisp"));
    assert_says(
        &imported("Name,CR\nDragon: Red,1\n**Big**,1\n"),
        &["\"Dragon: Red\" cr 1 creature Big cr 1"],
    );
    assert_says(
        &imported("```encounter\ncreatures:\n  - Goblin 2, 7, 15, 2, 50\n```"),
        &["Goblin #2: xp 50"],
    );
}
