//! `enc sim`

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::cli::diagnostics::{self, Format};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, choose, json, terminal};
use crate::ide::sim::{Forecast, Simulation, USUAL_FIGHTS};
use crate::model::{Encounter, Refusal};
use crate::sim::{Scenario, Tactic, Tally};

/// A run that is over by then shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc sim ford.enc\n  enc sim marsh.enc --encounter \"The ford\" --fights 1000000 --seed 1"
)]
pub struct Sim {
    /// A file, or - for standard input
    file: PathBuf,
    /// Only this encounter: its title, part of it, or its number
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// How many times to play each. Half have the monsters spread their attacks, and half focus them
    #[arg(long, value_name = "N", default_value_t = USUAL_FIGHTS, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    fights: u64,
    /// Get the same result every time, on any number of cores
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Sim {
    pub fn run(self) -> Outcome {
        let input = Input::read(&self.file)?;
        let all = input.file.analysis.encounters.as_slice();
        let chosen = match &self.encounter {
            None if !all.is_empty() => all,
            wanted => std::slice::from_ref(&all[choose::encounter(&input, wanted.as_deref())?]),
        };
        let (seed, mut status, mut simulated) =
            (self.seed.unwrap_or_else(rand::random), input.status(), Vec::new());
        if !self.json && input.file.analysis.has_errors() {
            terminal::remark(&diagnostics::render(&input, Format::Full));
        }
        let mut said = HashSet::new();
        for encounter in chosen {
            let place = format!("{}:{}", input.name, encounter.line() + 1);
            match Simulation::of(&input.file, encounter)
                .and_then(|simulation| self.forecast(&simulation, seed))
            {
                Ok(forecast) => {
                    if !self.json {
                        let gap = if simulated.is_empty() { "" } else { "\n" };
                        terminal::print(&format!(
                            "{gap}{}",
                            terminal::card(&forecast.card(encounter.name(), &mut said), &place)
                        ))?;
                    }
                    simulated.push(Simulated::new(&input, encounter, forecast));
                }
                Err(Refusal(message)) => status = Failure::bad_input(format!("{place}: {message}")).report(),
            }
        }
        if self.json {
            terminal::print_json(&AllSimulated {
                encounters: simulated,
                seed,
                diagnostics: json::Diagnostic::all(&input).collect(),
            })?;
        }
        Ok(status)
    }

    fn forecast(&self, simulation: &Simulation, seed: u64) -> Result<Forecast, Refusal> {
        let (progress, started, cancel) = (ProgressBar::hidden(), Instant::now(), Cancel::default());
        progress.set_length(self.fights);
        if let Ok(style) =
            ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} fights, {eta} left")
        {
            progress.set_style(style);
        }
        let shown = std::sync::Once::new();
        let forecast = simulation.run(|scenario, tactic| {
            let fights = if tactic == Tactic::Spread { self.fights.div_ceil(2) } else { self.fights / 2 };
            let tallies = Scenario::batches(fights)
                .into_par_iter()
                .map(|batch| scenario.play(tactic, seed, batch, fights, &cancel));
            let counted = tallies.inspect(|tally| {
                progress.inc(tally.as_ref().map_or(0, |tally| tally.fights));
                if started.elapsed() > PATIENCE {
                    shown.call_once(|| progress.set_draw_target(ProgressDrawTarget::stderr()));
                }
            });
            counted.try_reduce(Tally::default, |sum, more| Ok(sum.plus(more)))
        });
        progress.finish_and_clear();
        forecast.map_err(|_| Simulation::too_long())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct AllSimulated {
    encounters: Vec<Simulated>,
    seed: u64,
    diagnostics: Vec<json::Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
struct Simulated {
    file: String,
    line: usize,
    title: Option<String>,
    from_round: Option<i32>,
    #[serde(flatten)]
    overall: Results,
    tactics: BTreeMap<String, Results>,
    most_at_risk: Option<String>,
    most_harm: Option<MostHarm>,
    assumed: Vec<String>,
    not_simulated: Vec<String>,
}

/// Each share is of all the damage that the enemies deal.
#[derive(Serialize, JsonSchema)]
struct MostHarm {
    monster: String,
    share: f64,
    action: String,
    action_share: f64,
}

#[derive(Serialize, JsonSchema)]
struct Results {
    fights: u64,
    win: f64,
    draw: f64,
    any_down: f64,
    any_dead: f64,
    rounds: f64,
    hp_lost: f64,
    margins: BTreeMap<&'static str, f64>,
    characters: Vec<CharacterRisk>,
}

#[derive(Serialize, JsonSchema)]
struct CharacterRisk {
    name: String,
    ac: Option<i32>,
    max_hp: i32,
    down: f64,
    dead: f64,
    hp_lost: f64,
    damage_dealt: f64,
}

impl Simulated {
    fn new(input: &Input, encounter: &Encounter, forecast: Forecast) -> Self {
        let played = Tactic::ALL.iter().zip(&forecast.tallies).filter(|(_, tally)| tally.fights > 0);
        Self {
            file: input.name.clone(),
            line: encounter.line() + 1,
            title: encounter.title.clone(),
            from_round: forecast.from_round,
            overall: Results::new(&forecast.total(), &forecast),
            tactics: played
                .map(|(tactic, tally)| (tactic.to_string(), Results::new(tally, &forecast)))
                .collect(),
            most_at_risk: forecast.most_at_risk().map(|place| forecast.characters[place].name.clone()),
            most_harm: forecast.worst_harm.clone().map(|[(monster, share), (action, action_share)]| {
                MostHarm { monster, share, action, action_share }
            }),
            assumed: forecast.assumptions().cloned().collect(),
            not_simulated: forecast.not_simulated.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Results {
    fn new(tally: &Tally, forecast: &Forecast) -> Self {
        let characters = forecast.characters.iter().zip(&tally.characters).map(|(one, harm)| CharacterRisk {
            name: one.name.clone(),
            ac: one.ac,
            max_hp: one.max_hp,
            damage_dealt: tally.mean(harm.damage_dealt),
            down: tally.mean(harm.down),
            dead: tally.mean(harm.dead),
            hp_lost: tally.mean(harm.hp_lost),
        });
        let counts = [("win", tally.wins), ("any_down", tally.any_down), ("any_dead", tally.any_dead)];
        Self {
            fights: tally.fights,
            win: tally.mean(tally.wins),
            draw: tally.mean(tally.draws),
            any_down: tally.mean(tally.any_down),
            any_dead: tally.mean(tally.any_dead),
            rounds: tally.mean(tally.rounds),
            hp_lost: tally.mean(tally.hp_lost()),
            margins: counts.map(|(name, count)| (name, tally.margin(count))).into(),
            characters: characters.collect(),
        }
    }
}
