//! `enc export`, read back as each tool reads it.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_says, each, enc};

const MARSH: &str = r#"party
  Aria: level 3, wizard, ac 12, hp 20, dex 14, init +5
  Brom: fighter 2 / rogue 1

creature Mire Hag
  cr 3, lair xp 1100, type fey, size medium
  ac 15, hp 8d8+16, speed 30, swim 30
  str 16, dex 12, con 14, int 13, wis 14, cha 14
  save wis +4, init proficient
  resist cold fire, immune poison poisoned
  multiattack 2 Claw
  action Claw: attack +4, reach 5, 1d6+2 slashing
  action Fire Breath: save dex 13, cone 15, 4d6 fire, half, recharge 5

encounter The hut --- at night  # secret
  note: It smells of <i>peat</i>
  Mire Hag "Gran"
  2-3 Wolf: hidden
  Reed Imp: cr 1/4, init -1
  allies
    Guard
"#;

fn export(format: &str, text: &str) -> Run {
    enc(&["export", "-", "--to", format], text)
}

fn fences(note: &str, kind: &str) -> Vec<Value> {
    let bodies = note
        .split(&format!("```{kind}\n"))
        .skip(1)
        .map(|rest| rest.split("\n```").next().unwrap())
        .collect::<Vec<_>>();
    bodies.iter().map(|body| serde_saphyr::from_str(body).unwrap()).collect()
}

fn listed<'a>(store: &'a Value, list: &str) -> Vec<&'a Value> {
    let items = store.as_object().unwrap().iter().filter(|(key, _)| key.starts_with(list));
    items
        .inspect(|(key, item)| assert_eq!(**key, format!("{list}.{}", item["Id"].as_str().unwrap())))
        .map(|(_, item)| item)
        .collect()
}

#[test]
fn obsidian_gets_every_figure_on_the_line_and_a_stat_block_for_homebrew() {
    let run = export("obsidian", MARSH);
    assert_says(&run.err, &["2 characters without level", "1 XP figure for a lair", "1 comment"]);
    let note = run.ok();
    assert!(!note.split("```").nth(1).unwrap().contains("---"), "the tracker cuts a fence there");
    assert_eq!(
        fences(&note, "encounter"),
        [json!({"name": "The hut --- at night", "players": ["Aria", "Brom"], "creatures": [
            {"1": {"creature": "Mire Hag", "name": "Gran", "hp": 52, "ac": 15, "mod": 3, "xp": 700}},
            {"1d2+1": "Wolf, 11, 12, 2, 50, hidden"},
            {"1": {"creature": "Reed Imp", "mod": -1, "xp": 50}},
            {"1": "Guard, 11, 16, 1, 25, ally"},
        ]})]
    );
    assert!(note.starts_with("---\nstatblock: inline\n---\n"));
    let blocks = fences(&note, "statblock");
    assert_eq!(each(&json!(blocks), "cr"), json!(["3", "1/4"]));
    assert_eq!(blocks[0]["stats"], json!([16, 12, 14, 13, 14, 14]));
    assert_eq!(blocks[0]["saves"], json!([{"wisdom": 4}]));
    assert_eq!(
        each(&blocks[0]["actions"], "name"),
        json!(["Multiattack", "Claw", "Fire Breath (Recharge 5–6)"])
    );
}

#[test]
fn improved_initiative_adds_dexterity_itself() {
    let run = export("improved-initiative", MARSH);
    assert_says(&run.err, &["1 uncertain count, taken at the most", "1 line of notes", "1 allied creature"]);
    let store = run.json();
    assert_eq!([listed(&store, "Creatures").len(), listed(&store, "PersistentCharacters").len()], [2, 2]);
    let combatants = &listed(&store, "SavedEncounters")[0]["Combatants"];
    assert_eq!(each(combatants, "StatBlock/InitiativeModifier"), json!([3, 0, 2, 0, 0, 0, -1, 0]));
    assert_eq!(
        each(combatants, "StatBlock/Challenge"),
        json!(["3", "3", "3", "1/4", "1/4", "1/4", "1/4", "1/8"])
    );
    assert_eq!(each(combatants, "IndexLabel"), json!([1, 1, 1, 1, 2, 3, 1, 1]));
    assert_eq!(combatants[2]["Alias"], "Gran");
    let aria = format!("PersistentCharacters.{}", combatants[0]["PersistentCharacterId"].as_str().unwrap());
    assert_eq!(store[aria]["CurrentHP"], 20);
}

#[test]
fn kobold_gets_json_or_two_csv_files() {
    let run = export("kobold", MARSH);
    assert_says(&run.err, &["1 encounter, since it imports only monsters", "1 stat block cut down"]);
    let data = run.json();
    assert_eq!(each(&data["monsters"], "init"), json!([3, -1]));
    assert_eq!(data["monsters"][0]["sources"], data["sources"][0]["name"]);

    let folder = Folder::with(&[("marsh.enc", MARSH)]);
    folder.enc(&["export", "marsh.enc", "--to", "kobold", "-o", "k.csv"]).ok();
    assert_eq!(folder.read("k-sources.csv"), "name,type,shortname,link\nMarsh homebrew,Custom,ENC,");
    assert!(folder.read("k.csv").ends_with(
        "sources\nMire Hag,3,Medium,Fey,,,,,15,52,3,lair,,,Marsh homebrew\nReed Imp,1/4,,,,,,,,,-1,,,,Marsh homebrew"
    ));
    assert_eq!(export("kobold", "encounter\n  Wolf\n").status, 1);

    folder.write("comma.enc", "creature \"Hag, Mire\": cr 3\n");
    assert_says(
        &folder.enc(&["export", "comma.enc", "--to", "kobold", "-o", "c.csv"]).err,
        &["switched off"],
    );
    assert_says(&folder.read("c.csv"), &["\"Hag, Mire\",3,"]);
}

#[test]
fn a_scaled_entry_is_exported_with_its_new_attacks() {
    let note = export("obsidian", "encounter\n  Owlbear: scale cr 6\n").ok();
    let block = &fences(&note, "statblock")[0];
    assert_eq!((&block["name"], &block["cr"]), (&json!("Owlbear"), &json!("6")));
    assert_says(&block["actions"].to_string(), &["+8", "4d8 + 5"]);
}

#[test]
fn a_spreadsheet_has_nothing_that_would_become_a_date() {
    let table = export("csv", MARSH).ok();
    assert_says(
        &table,
        &["name,cr,xp,", "Wolf,0.25,50,12,11,2,Medium,beast,The hut --- at night,1,enemy,2 to 3,"],
    );
    assert_eq!(table.lines().count(), 5);
}

#[test]
fn names_stay_text() {
    for name in ["=1+1", "+cmd", "-x", "@SUM(A1)", "<b>Gus</b>", "no", "a\\b: c, d"] {
        let text = format!("encounter\n  1 \"{name}\": cr 1\n");
        let note = export("obsidian", &text).ok();
        assert_eq!(fences(&note, "encounter")[0]["creatures"][0]["1"]["creature"], name);
        assert_eq!(fences(&note, "statblock")[0]["name"], name);
        let table = export("csv", &text).ok();
        let row = csv::Reader::from_reader(table.as_bytes()).into_records().next().unwrap().unwrap();
        let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        assert_eq!(row[0], format!("{guard}{name}"));
        for format in ["html", "markdown"] {
            assert!(!export(format, &text).ok().contains("<b>"));
        }
    }
}

#[test]
fn actions_are_written_as_stat_blocks_word_them() {
    let text = format!(
        "{MARSH}creature Bog Knight\n  cr 2\n  multiattack 1 Spear, 2 Spear or Sting\n  multiattack 1 Glare\n\
         action Spear: attack +5, reach 5, range 20/60, 1d6+3 piercing, or 1d8+3 piercing if two-handed\n\
         action Sting: attack +5, reach 10, 1 piercing, 1d4 acid, grappled escape 13, save con 11, poisoned for 1 minute save ends con 11\n\
         action Glare: save wis 12, range 30, heal 1d4, 2d4 psychic, uses 2\n\
         bonus Hex: range 60, effect Hexed (ac -2) for 1 minute, concentration, cost 5 hp\n\
         legendary Lash: use Spear, cost 2 legendary\n"
    );
    assert_says(
        &export("markdown", &text).ok(),
        &[
            "The hag makes two Claw attacks.",
            "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage.",
            "***Fire Breath (Recharge 5–6).*** Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. \
             Failure: 14 (4d6) Fire damage. Success: Half damage.",
            "The knight makes one Spear attack and two attacks, using Spear or Sting in any combination, or it uses Glare.",
            "reach 5 ft. or range 20/60 ft. Hit: 6 (1d6 + 3) Piercing damage, or 7 (1d8 + 3) Piercing damage if used with two hands.",
            "Hit: 1 Piercing damage plus 2 (1d4) Acid damage. The target is Grappled (escape DC 13). \
             Constitution Saving Throw: DC 11. Failure: The target is Poisoned for 1 minute. It repeats the save",
            "(2/Day).*** Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure: 5 (2d4) Psychic damage. \
             Failure or Success: The knight regains 2 (1d4) Hit Points.",
            "It affects one creature within 60 feet. The target bears Hexed: it takes a -2 penalty to AC for 1 minute.",
            "***Lash (Costs 2 Actions).*** The knight makes one Spear attack.",
        ],
    );
}

#[test]
fn the_boxes_add_up_to_the_hit_points() {
    let sheet = export("html", "encounter\n  Ogre: hp 52\n").ok();
    assert!(sheet.contains(&format!("\"boxes\">{}<span>2</span></div>", "<span>5</span>".repeat(10))));
}

#[test]
fn one_encounter_brings_only_its_own_homebrew() {
    let text = format!("{MARSH}encounter The road\n  Bandit\n");
    let note = enc(&["export", "-", "--to", "obsidian", "--encounter", "road"], &text).ok();
    assert_eq!([fences(&note, "encounter").len(), fences(&note, "statblock").len()], [1, 0]);
}

#[test]
fn a_file_with_errors_is_refused() {
    let run = export("csv", "encounter\n  Wolff\n  Wolf\n");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert_says(&run.err, &["Wolff", "nothing was exported"]);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = Folder::with(&[("a.enc", MARSH), ("k-sources.csv", "mine")]);
    let to = |rest: &[&str]| folder.enc(&[&["export", "a.enc", "--to", "kobold", "-o"], rest].concat());
    assert_says(&to(&["k.csv"]).err, &["k-sources.csv exists already", "--force"]);
    assert!(!folder.path("k.csv").exists());
    assert_eq!(folder.read("k-sources.csv"), "mine");
    to(&["k.csv", "--force"]).ok();
    assert_ne!(folder.read("k-sources.csv"), "mine");
    assert_eq!(to(&["a.enc", "--force"]).status, 2);
    assert_eq!(folder.read("a.enc"), MARSH);
}

#[test]
fn a_creatures_own_words_reach_each_format_with_stat_blocks() {
    for format in ["obsidian", "improved-initiative", "markdown", "html"] {
        let text = "creature Hag\n  cr 1\n  text: She hates bells.\nencounter\n  Hag\n";
        assert_says(&export(format, text).ok(), &["She hates bells."]);
    }
}
