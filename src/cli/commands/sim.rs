//! `enc sim`

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cancel::Cancel;
use crate::cli::diagnostics::{self, Format};
use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, choose, json, terminal};
use crate::ide::sim::{DayForecast, DaySimulation, Forecast, Simulation, USUAL_FIGHTS};
use crate::model::{Encounter, Refusal};
use crate::sim::{DayTally, Scenario, Stopped, Tactic, Tally};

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
        let mut days = Vec::new();
        for day in input.file.analysis.days.iter().filter(|_| self.encounter.is_none()) {
            let place = format!("{}:{}", input.name, day.line + 1);
            let forecast = DaySimulation::of(&input.file, day)
                .and_then(|own| own.map(|own| self.day_forecast(&own, seed)).transpose());
            match forecast {
                Ok(Some(forecast)) if self.json => days.push(SimulatedDay::new(&input, day.line, forecast)),
                Ok(Some(forecast)) => {
                    let card = forecast.card(day.title.as_deref().unwrap_or("Adventuring day"));
                    terminal::print(&format!("\n{}", terminal::card(&card, &place)))?;
                }
                Ok(None) => {}
                Err(Refusal(message)) => status = Failure::bad_input(format!("{place}: {message}")).report(),
            }
        }
        if self.json {
            terminal::print_json(&AllSimulated {
                encounters: simulated,
                days,
                seed,
                diagnostics: json::Diagnostic::all(&input).collect(),
            })?;
        }
        Ok(status)
    }

    fn forecast(&self, simulation: &Simulation, seed: u64) -> Result<Forecast, Refusal> {
        let (progress, cancel) = (Progress::new(self.fights), Cancel::default());
        let forecast = simulation.run(|scenario, tactic| {
            self.in_batches(tactic, &progress, Tally::plus, |batch, fights| {
                scenario.play(tactic, seed, batch, fights, &cancel)
            })
        });
        forecast.map_err(|_| Simulation::too_long())
    }

    fn day_forecast(&self, simulation: &DaySimulation, seed: u64) -> Result<DayForecast, Refusal> {
        let (progress, cancel) = (Progress::new(self.fights), Cancel::default());
        let forecast = simulation.run(|day, tactic| {
            self.in_batches(tactic, &progress, DayTally::plus, |batch, days| {
                day.play(tactic, seed, batch, days, &cancel)
            })
        });
        forecast.map_err(|_| Simulation::too_long())
    }

    /// Plays one tactic's half on all the cores.
    fn in_batches<T: Default + Send>(
        &self,
        tactic: Tactic,
        progress: &Progress,
        plus: fn(T, T) -> T,
        play: impl Fn(u64, u64) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let fights = if tactic == Tactic::Spread { self.fights.div_ceil(2) } else { self.fights / 2 };
        let (batches, each) = (Scenario::batches(fights), fights / Scenario::batches(fights).end.max(1));
        let tallies =
            batches.into_par_iter().map(|batch| play(batch, fights)).inspect(|_| progress.add(each));
        tallies.try_reduce(T::default, |sum, more| Ok(plus(sum, more)))
    }
}

struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Progress {
    fn new(fights: u64) -> Self {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        bar.set_length(fights);
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} left") {
            bar.set_style(style);
        }
        Self { bar, started: Instant::now(), shown: Once::new() }
    }

    fn add(&self, fights: u64) {
        self.bar.inc(fights);
        if self.started.elapsed() > PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct AllSimulated {
    /// Each is played from fresh, or from its own rows.
    encounters: Vec<Simulated>,
    days: Vec<SimulatedDay>,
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

/// It has the encounters that are still ahead.
#[derive(Serialize, JsonSchema)]
struct SimulatedDay {
    file: String,
    line: usize,
    title: Option<String>,
    /// The chance of getting through it all.
    win: f64,
    any_dead: f64,
    /// The place among `encounters` of the one where it most often goes wrong.
    worst: Option<usize>,
    encounters: Vec<SimulatedRoom>,
}

#[derive(Serialize, JsonSchema)]
struct SimulatedRoom {
    title: Option<String>,
    reached: f64,
    /// These two are shares of the party's maximum, on the days that reach it.
    hp_before: f64,
    hp_left: f64,
    /// The chance that the day ends here, and that someone dies here.
    ends: f64,
    any_dead: f64,
}

impl SimulatedDay {
    fn new(input: &Input, line: usize, forecast: DayForecast) -> Self {
        let (worst, tally) = (forecast.worst(), &forecast.tally);
        let rooms = forecast.titles.iter().zip(&tally.rooms).map(|(title, room)| SimulatedRoom {
            title: title.clone(),
            reached: tally.chance(room.reached),
            hp_before: room.share(room.hp_before),
            hp_left: room.share(room.hp_left),
            ends: tally.chance(room.ended),
            any_dead: tally.chance(room.deaths),
        });
        Self {
            file: input.name.clone(),
            line: line + 1,
            title: forecast.title.clone(),
            win: tally.chance(tally.wins),
            any_dead: tally.chance(tally.any_dead),
            worst,
            encounters: rooms.collect(),
        }
    }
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
