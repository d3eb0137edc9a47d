//! `cargo bench --bench odds`: exact odds beside icepool, which `python3` must be able to import.
//! Our time is that of the whole program. icepool's leaves out starting Python and importing it.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod measure;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

const ENC: &str = env!("CARGO_BIN_EXE_enc");
const RUNS: usize = 5;

/// A name, our steps, and the same for icepool.
const CASES: [(&str, &str, &str); 7] = [
    ("4d6kh3", "4d6kh3", "d(6).highest(4, 3)"),
    ("300d6", "300d6", "300 @ d(6)"),
    ("1000d6", "1000d6", "1000 @ d(6)"),
    ("100d20", "100d20", "100 @ d(20)"),
    ("40d20kh20", "40d20kh20", "d(20).highest(40, 20)"),
    ("100d10kh50", "100d10kh50", "d(10).highest(100, 50)"),
    (
        "chain of 200 dice",
        "200 dice\npass 3+\npass 4+\nfail 5+\nx 1d3\nfail 5+",
        "((((200 @ (d(6) >= 3)) @ (d(6) >= 4)) @ (d(6) < 5)) @ d(3)) @ (d(6) < 5)",
    ),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut is_met) = (folder.path().join("a.enc"), true);
    for (name, steps, expression) in CASES {
        std::fs::write(&file, format!("odds\n{steps}\n")).unwrap();
        let mut ours = Command::new(ENC);
        let printed: Value =
            serde_json::from_slice(&ours.arg("odds").arg(&file).arg("--json").output().unwrap().stdout)
                .unwrap();
        let found = chances(&printed["odds"][0]["distribution"]);
        let (times, peaks): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| measure::run(&mut ours)).unzip();
        let (time, peak) = (measure::median(times), peaks.into_iter().max().unwrap());
        let (their_time, expected) = icepool(expression);
        let chance = |all: &BTreeMap<i64, f64>, total| all.get(total).copied().unwrap_or_default();
        let gap = expected
            .keys()
            .chain(found.keys())
            .map(|total| (chance(&found, total) - chance(&expected, total)).abs())
            .fold(0.0, f64::max);
        let ratio = their_time.as_secs_f64() / time.as_secs_f64();
        println!(
            "{name:>18}: enc {time:.1?} in {peak} MiB, icepool {their_time:.1?}, {ratio:.0} times as long; largest difference {gap:.0e}"
        );
        is_met &= gap < 1e-9 && peak < 50 && (ratio >= 20.0 || their_time < Duration::from_millis(100));
    }
    assert!(is_met, "wanted: within 1e-9, under 50 MiB, and 20 times faster where icepool takes over 100 ms");
}

/// A new process, since icepool keeps what it has worked out.
fn icepool(expression: &str) -> (Duration, BTreeMap<i64, f64>) {
    let script = format!(
        "import json, sys, time\nfrom icepool import *\nsys.setrecursionlimit(10000)\nstart = time.perf_counter()\ndie = {expression}\n\
         print(json.dumps([time.perf_counter() - start, [[int(total), ways / die.denominator()] for total, ways in die.items()]]))"
    );
    let output = Command::new("python3").args(["-c", &script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    (Duration::from_secs_f64(printed[0].as_f64().unwrap()), chances(&printed[1]))
}

fn chances(pairs: &Value) -> BTreeMap<i64, f64> {
    serde_json::from_value::<Vec<(i64, f64)>>(pairs.clone()).unwrap().into_iter().collect()
}
