//! `cargo bench --bench import`: importing takes time in proportion to the monsters, and little memory.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod measure;

use std::process::Command;

use serde_json::{Value, json};

const ENC: &str = env!("CARGO_BIN_EXE_enc");
const RUNS: usize = 9;
const BITE: &str =
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage.";
const BREATH: &str = "Ash fills a 15-foot cone. Each creature there must make a DC 12 Dexterity saving throw, \
    taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one.";

fn homebrew(count: usize) -> String {
    let monster = |number| {
        json!({
            "name": format!("Kiln Drake {number}"), "size": ["L"], "type": "dragon", "cr": "3", "ac": [16],
            "hp": {"average": 45, "formula": "6d10 + 12"}, "speed": {"walk": 30, "fly": 60}, "immune": ["fire"],
            "str": 16, "dex": 12, "con": 14, "int": 6, "wis": 10, "cha": 8, "senses": ["darkvision 60 ft."],
            "action": [
                {"name": "Multiattack", "entries": ["The drake makes two bite attacks."]},
                {"name": "Bite", "entries": [BITE]},
                {"name": "Ash Breath {@recharge 5}", "entries": [BREATH]},
            ],
        })
    };
    json!({"monster": (0..count).map(monster).collect::<Value>()}).to_string()
}

fn pasted(count: usize) -> String {
    let monster = |number| {
        format!(
            "## Kiln Drake {number}\nLarge dragon\nArmor Class 16\nHit Points 45 (6d10 + 12)\nChallenge 3\n\
             ### Actions\nBite. {BITE}\nAsh Breath (Recharge 5-6). {BREATH}\n\n"
        )
    };
    (0..count).map(monster).collect()
}

/// All have one name, which is the worst case for renaming.
fn spreadsheet(count: usize) -> String {
    (1..=count).fold("name,cr,ac,hp\n".to_owned(), |text, hp| text + &format!("Kiln Drake,3,16,{hp}\n"))
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("| Format | 500 monsters | 5,000 monsters | Ratio | Memory |\n|---|---|---|---|---|");
    for (name, source) in
        [("5etools", homebrew as fn(usize) -> String), ("Markdown", pasted), ("CSV", spreadsheet)]
    {
        let paths = [500, 5000].map(|count| {
            let path = folder.path().join(count.to_string());
            std::fs::write(&path, source(count)).unwrap();
            path
        });
        // The two take turns, so that a busy machine slows them alike.
        let runs = [(); RUNS]
            .map(|()| paths.each_ref().map(|path| measure::run(Command::new(ENC).arg("import").arg(path))));
        let [few, many] = [0, 1].map(|size| measure::median(runs.iter().map(|run| run[size].0).collect()));
        let mib = runs.iter().map(|[_, (_, peak)]| *peak).max().unwrap();
        let ratio = many.as_secs_f64() / few.as_secs_f64();
        println!("| {name} | {few:.2?} | {many:.2?} | {ratio:.1} | {mib} MiB |");
        assert!(ratio <= 12.0 && mib < 200, "{name} is over its budget");
    }
}
