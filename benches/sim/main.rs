//! `cargo bench --bench sim`: what a fight costs, which needs `valgrind`, and the manual's table of outcomes.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

#[path = "../measure/mod.rs"]
mod measure;
mod outcomes;

use std::path::Path;
use std::process::Command;

const ENC: &str = env!("CARGO_BIN_EXE_enc");
const GOBLINS: &str = "party 4x level 3\nencounter\n  4 Goblin Warrior\n  Goblin Boss\n";
const GIANTS: &str = "party 4x level 11\nencounter\n  2 Fire Giant\n  3 Hell Hound\n";
const DAY: &str = "party 4x level 5
day
encounter\n  4 Ghoul
encounter\n  2 Ogre\n  2 Wolf
short rest
encounter\n  Troll
encounter\n  Bandit Captain\n  6 Bandit
short rest
encounter\n  2 Wight
encounter\n  Owlbear\n  2 Brown Bear
";
const MOST_FOR_A_DAY: f64 = 1.3;
const FIGHTS: u64 = 20_000;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut misses) = (folder.path().join("a.enc"), Vec::new());
    // `enc sim` plays a day's fights alone too, so the day's own cost is what its `day` line adds.
    let [both, alone] = [DAY, &DAY.replace("day\n", "").replace("short rest\n", "")].map(|text| {
        std::fs::write(&file, text).unwrap();
        instructions(&file, FIGHTS / 10) as f64
    });
    let ratio = (both - alone) / alone;
    println!("a day of six fights: {ratio:.2} times the instructions of its fights alone");
    misses.extend(
        (ratio > MOST_FOR_A_DAY).then(|| format!("a day costs more than {MOST_FOR_A_DAY} times its fights")),
    );
    for (name, text, most) in [("giants", GIANTS, 200_000), ("goblins", GOBLINS, 60_000)] {
        std::fs::write(&file, text).unwrap();
        let each = instructions(&file, FIGHTS) / FIGHTS;
        println!("{name}: {each} instructions a fight, start-up included");
        misses.extend((each > most).then(|| format!("{name}: more than {most} instructions")));
    }
    let peaks = [100_000, 1_000_000].map(|fights| {
        let (time, peak) = measure::run(sim(&mut Command::new(ENC), &file, fights));
        println!("{fights} fights on one core: {time:.2?} in {peak} MiB");
        peak
    });
    misses.extend((peaks[1] > peaks[0] + 1).then(|| "memory grows with the fights".to_owned()));
    misses.extend(outcomes::print(&file));
    assert!(misses.is_empty(), "{misses:#?}");
}

fn sim<'a>(command: &'a mut Command, file: &Path, fights: u64) -> &'a mut Command {
    command
        .arg("sim")
        .arg(file)
        .args(["--json", "--seed", "1", "--fights", &fights.to_string()])
        .env("RAYON_NUM_THREADS", "1")
}

fn instructions(file: &Path, fights: u64) -> u64 {
    let (mut valgrind, report) = (Command::new("valgrind"), file.with_extension("out"));
    valgrind.args(["--tool=callgrind", &format!("--callgrind-out-file={}", report.display()), ENC]);
    measure::run(sim(&mut valgrind, file, fights));
    std::fs::read_to_string(report)
        .unwrap()
        .lines()
        .find_map(|line| line.strip_prefix("summary: ")?.parse().ok())
        .unwrap()
}
