//! `cargo bench --bench memory`: checking a long file takes little memory, and no file within the limits takes 2 GiB.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod measure;

use std::process::Command;

const ENC: &str = env!("CARGO_BIN_EXE_enc");
const ROOM: &str = "encounter Room @\n  3 Goblin Warrior\n  Thing @: cr 2\n\n";

struct Case {
    name: &'static str,
    /// With each `@` numbered, so that no two are the same.
    block: &'static str,
    repeats: usize,
    status: i32,
    most_mib: u64,
}

const CASES: [Case; 4] = [
    Case { name: "Encounters of two lines", block: ROOM, repeats: 49_600, status: 0, most_mib: 100 },
    Case { name: "The same, up to the limit", block: ROOM, repeats: 166_000, status: 0, most_mib: 2_048 },
    Case {
        name: "Unknown names, up to the limit",
        block: "2 Gloop@ of Gloom\n",
        repeats: 499_000,
        status: 1,
        most_mib: 2_048,
    },
    Case { name: "Past the limit", block: "Rat\n", repeats: 8_000_000, status: 1, most_mib: 100 },
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.enc");
    println!("| File | Size | Time | Peak memory |\n|---|---|---|---|");
    for Case { name, block, repeats, status, most_mib } in CASES {
        let mut text = "party 4x level 3\nencounter\n".to_owned();
        text.extend((0..repeats).map(|number| block.replace('@', &number.to_string())));
        std::fs::write(&path, &text).unwrap();
        let (time, mib) = measure::run_to(status, Command::new(ENC).arg("check").arg(&path));
        println!("| {name} | {:.1} MB | {time:.1?} | {mib} MiB |", text.len() as f64 / 1e6);
        assert!(mib < most_mib, "{name} is over its budget");
    }
}
