//! `cargo bench --bench sim`: what a fight costs, which needs `valgrind`, and the manual's table of outcomes.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod measure;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const ENC: &str = env!("CARGO_BIN_EXE_enc");
const AMBUSH: &str = "party 4x level 3\nencounter\n  4 Goblin Warrior\n  Goblin Boss\n";
const MOST_INSTRUCTIONS: u64 = 60_000;
const BUILT: u64 = 40;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.enc");
    std::fs::write(&file, AMBUSH).unwrap();
    let each = instructions(&file, 20_000) / 20_000;
    println!("{each} instructions a fight, start-up included");
    let peaks = [100_000, 1_000_000].map(|fights| {
        let (time, peak) = measure::run(sim(&mut Command::new(ENC), &file, fights));
        println!("{fights} fights on one core: {time:.2?} in {peak} MiB");
        peak
    });
    outcomes(&file);
    assert!(
        each <= MOST_INSTRUCTIONS && peaks[1] <= peaks[0] + 1,
        "wanted: {MOST_INSTRUCTIONS} instructions, and flat memory"
    );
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

/// For each level and tier, over many built encounters: the mean for each tactic, and where the hardest tenth of them starts.
fn outcomes(file: &Path) {
    println!(
        "\n| Level | Tier | Wins | Someone drops | Someone dies | Drops, hardest tenth |\n|---|---|---|---|---|---|"
    );
    for (level, tier) in [1, 3, 5, 10, 15, 20]
        .into_iter()
        .flat_map(|level| ["Low", "Moderate", "High"].map(|tier| (level, tier)))
    {
        let play = |seed: u64| -> Value {
            let arguments = [
                "build",
                "--party",
                &format!("4x level {level}"),
                "--target",
                tier,
                "--seed",
                &seed.to_string(),
            ];
            std::fs::write(file, Command::new(ENC).args(arguments).output().unwrap().stdout).unwrap();
            serde_json::from_slice::<Value>(
                &sim(&mut Command::new(ENC), file, 1_000).output().unwrap().stdout,
            )
            .unwrap()["encounters"][0]
                .take()
        };
        let results: Vec<Value> = (0..BUILT).map(play).collect();
        let range = |key: &str| {
            let mean = |tactic: &str| {
                results.iter().map(|result| result["tactics"][tactic][key].as_f64().unwrap()).sum::<f64>()
                    * 100.0
                    / BUILT as f64
            };
            format!("{:.0} / {:.0}", mean("spread"), mean("focused"))
        };
        let mut drops: Vec<f64> =
            results.iter().map(|result| result["any_down"].as_f64().unwrap() * 100.0).collect();
        drops.sort_by(f64::total_cmp);
        println!(
            "| {level} | {tier} | {} | {} | {} | {:.0} |",
            range("win"),
            range("any_down"),
            range("any_dead"),
            drops[drops.len() * 9 / 10]
        );
    }
}
