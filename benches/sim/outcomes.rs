//! What each tier comes to over many encounters, held against the bands in the manual.

use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::{ENC, sim};

const ENCOUNTERS: u64 = 100;
const FIGHTS: u64 = 400;
const MOST_MONSTERS: u64 = 8;

/// Each tier, with its bands for wins and for hit points lost, in per cent.
const TIERS: [(&str, RangeInclusive<f64>, RangeInclusive<f64>); 3] = [
    ("Low", 98.0..=100.0, 10.0..=35.0),
    ("Moderate", 90.0..=100.0, 20.0..=55.0),
    ("High", 65.0..=97.0, 35.0..=75.0),
];

/// The bands are for these levels and higher.
const FIRST_LEVEL_WITH_BANDS: u32 = 5;

/// Prints the table, and returns what lies outside its band.
pub fn print(file: &Path) -> Vec<String> {
    println!(
        "\n| Level | Tier | Wins, built | Wins, random | Hit points lost, built | Hit points lost, random |"
    );
    println!("|---|---|---|---|---|---|");
    let (monsters, mut misses) = (monsters(), Vec::new());
    for level in [1, 3, 5, 10, 15, 20] {
        let party = format!("4x level {level}");
        for (tier, wins, lost) in &TIERS {
            let built: Vec<Value> = (0..ENCOUNTERS).map(|seed| build(&party, tier, seed)).collect();
            let budget = built[0]["difficulty"]["budget"][tier.to_lowercase()].as_u64().unwrap();
            let mut dice = ChaCha8Rng::seed_from_u64(budget);
            let random = (0..ENCOUNTERS).map(|_| random_roster(&monsters, budget, &mut dice)).collect();
            let [built, random] =
                [built.iter().map(roster).collect(), random].map(|all| play(file, &party, all));
            println!(
                "| {level} | {tier} | {:.1} | {:.1} | {:.0} | {:.0} |",
                built.0, random.0, built.1, random.1
            );
            let is_out = |own: &(f64, f64)| !wins.contains(&own.0) || !lost.contains(&own.1);
            if level >= FIRST_LEVEL_WITH_BANDS && [built, random].iter().any(is_out) {
                misses.push(format!("level {level}, {tier}: outside its band"));
            }
        }
    }
    misses
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_slice(&Command::new(ENC).args(arguments).arg("--json").output().unwrap().stdout).unwrap()
}

/// The name and the XP of each 2024 monster that is not legendary.
fn monsters() -> Vec<(String, u64)> {
    let all = json(&["monsters"]);
    let is_legendary =
        |one: &Value| one["features"].as_array().unwrap().iter().any(|own| own["kind"] == "legendary");
    let plain = all["monsters"].as_array().unwrap().iter().filter(|one| !is_legendary(one));
    plain.map(|one| (one["name"].as_str().unwrap().to_owned(), one["xp"].as_u64().unwrap())).collect()
}

fn build(party: &str, tier: &str, seed: u64) -> Value {
    json(&["build", "--party", party, "--target", tier, "--seed", &seed.to_string()])["encounter"].take()
}

fn roster(encounter: &Value) -> String {
    let line = |one: &Value| format!("  {} {}\n", one["count"], one["name"].as_str().unwrap());
    encounter["creatures"].as_array().unwrap().iter().map(line).collect()
}

/// Up to three kinds, none of them a trifle, at 85 to 100% of the budget.
fn random_roster(monsters: &[(String, u64)], budget: u64, dice: &mut ChaCha8Rng) -> String {
    let fitting: Vec<_> = monsters.iter().filter(|(_, xp)| (budget / 30..=budget).contains(xp)).collect();
    loop {
        let kinds = dice.random_range(1..=3);
        let chosen: Vec<_> = fitting.sample(dice, kinds).collect();
        let counted: Vec<_> = chosen.into_iter().map(|one| (dice.random_range(1..=4), one)).collect();
        let xp: u64 = counted.iter().map(|(count, (_, xp))| count * xp).sum();
        let size: u64 = counted.iter().map(|(count, _)| count).sum();
        if (budget * 85 / 100..=budget).contains(&xp) && size <= MOST_MONSTERS {
            return counted.iter().map(|(count, (name, _))| format!("  {count} {name}\n")).collect();
        }
    }
}

/// The mean wins and hit points lost, in per cent, against spread attacks.
fn play(file: &Path, party: &str, rosters: Vec<String>) -> (f64, f64) {
    let encounters: String = rosters.iter().map(|roster| format!("encounter\n{roster}")).collect();
    std::fs::write(file, format!("party {party}\n{encounters}")).unwrap();
    let results: Value =
        serde_json::from_slice(&sim(&mut Command::new(ENC), file, FIGHTS).output().unwrap().stdout).unwrap();
    let all = results["encounters"].as_array().unwrap();
    assert_eq!(all.len(), rosters.len());
    let mean = |figure: fn(&Value) -> f64| {
        all.iter().map(|one| figure(&one["tactics"]["spread"])).sum::<f64>() * 100.0 / all.len() as f64
    };
    let lost = |one: &Value| {
        let characters = one["characters"].as_array().unwrap().iter();
        one["hp_lost"].as_f64().unwrap() / characters.map(|own| own["max_hp"].as_f64().unwrap()).sum::<f64>()
    };
    (mean(|one| one["win"].as_f64().unwrap()), mean(lost))
}
