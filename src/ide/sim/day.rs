//! The forecast for a day: the fights that are still ahead, from where the party stands.

use super::forecast::{warning, whole_percent};
use super::{SEED, SMALL_FIGHT, Simulation, USUAL_FIGHTS, brought, check, fingerprint, has_a_threat};
use crate::cards::{Card, cells};
use crate::dice::Roller;
use crate::ide::background_job::{BackgroundJob, Finding};
use crate::model::{self, Encounter, File, Rating, Refusal};
use crate::rules::Rest;
use crate::sim::{Day, DayTally, Room, Scenario, Stopped, Tactic};
use crate::text::counted;
use crate::tracker::{Arrival, arrival};

/// More fights than this in one day are not simulated.
const MOST_ROOMS: usize = 100;

/// In the editor, a day of more fights than this is played fewer times.
const SHORT_DAY: u64 = 2;

pub struct DaySimulation {
    title: Option<String>,
    /// Each comes with the rests just before it.
    rooms: Vec<(Simulation, Vec<Rest>)>,
    arrival: Option<Arrival>,
}

pub struct DayForecast {
    pub title: Option<String>,
    pub titles: Vec<Option<String>>,
    pub tally: DayTally,
    /// The title of the fight that it plays on from.
    from: Option<String>,
}

/// The fight that is under way, and those below the furthest that the party has reached. The rest were skipped.
pub(in crate::ide) fn rooms<'a>(file: &'a File, day: &model::Day) -> Vec<&'a Encounter> {
    let all = &file.analysis.encounters[day.encounters.clone()];
    let under_way = file.analysis.history().in_order(all).pop().filter(|last| last.played.is_none());
    under_way
        .into_iter()
        .chain(&all[all.iter().rposition(|one| !one.is_ahead()).map_or(0, |last| last + 1)..])
        .collect()
}

impl DaySimulation {
    /// `None` if no fight is ahead.
    pub fn of(file: &File, day: &model::Day) -> Result<Option<Self>, Refusal> {
        let encounters = rooms(file, day);
        let Some(first) = encounters.first().filter(|_| encounters.iter().any(|one| has_a_threat(one)))
        else {
            return Ok(None);
        };
        if encounters.len() > MOST_ROOMS {
            return Err(Refusal(format!(
                "This day was not simulated, because it is past the limit of {MOST_ROOMS} encounters."
            )));
        }
        let arrival = arrival(file, first)?;
        let all = &file.analysis.encounters[day.encounters.clone()];
        let mut rooms = Vec::new();
        for encounter in &encounters {
            check(file, encounter)?;
            let above =
                all.iter().map(Encounter::line).rfind(|&line| line < encounter.line()).unwrap_or_default();
            let between = day.rests.iter().filter(|rest| (above..encounter.line()).contains(&rest.line));
            let rests = match rooms.is_empty() {
                true if !encounter.is_fought()
                    && arrival.as_ref().is_some_and(|own| own.follows_an_open_rest) =>
                {
                    vec![Rest::Short]
                }
                true => Vec::new(),
                false => between.map(|rest| rest.kind).collect(),
            };
            let document = encounter.is_fought().then(|| file.document.clone());
            rooms.push((Simulation::new(file, encounter, document), rests));
        }
        Ok(Some(Self { title: day.title.clone(), rooms, arrival }))
    }

    /// `play` is given each tactic in turn, and runs its batches as it sees fit.
    pub fn run(
        &self,
        mut play: impl FnMut(&Day, Tactic) -> Result<DayTally, Stopped>,
    ) -> Result<DayForecast, Stopped> {
        let casts = self.rooms.iter().map(|(room, _)| room.participants()).collect::<Result<Vec<_>, _>>()?;
        let sheets: Vec<_> = casts.iter().map(|(participants, _)| participants.sheets()).collect();
        let mut rollers: Vec<Roller> = casts.iter().map(|_| Roller::seeded(SEED)).collect();
        let mut scenarios = Vec::<Scenario>::new();
        for (place, roller) in rollers.iter_mut().enumerate() {
            let ((room, _), (participants, rows)) = (&self.rooms[place], &casts[place]);
            let is_new = |name: &str| {
                casts[..place].iter().all(|(earlier, _)| earlier.members.iter().all(|one| one.name != name))
            };
            let arrival = self.arrival.as_ref().map(|own| (own, is_new));
            scenarios.push(room.scenario(participants, &sheets[place], rows.as_ref(), arrival, roller));
        }
        let rooms = scenarios.iter().zip(&self.rooms).map(|(scenario, (room, rests))| Room {
            scenario,
            rests,
            xp: room.encounter.rating.as_ref().map(Rating::total_xp).unwrap_or_default(),
        });
        let day = Day::new(rooms.collect());
        let under_way = self.rooms.first().filter(|(room, _)| room.document.is_some());
        Ok(DayForecast {
            title: self.title.clone(),
            titles: self.rooms.iter().map(|(room, _)| room.encounter.title.clone()).collect(),
            tally: play(&day, Tactic::Spread)?.plus(play(&day, Tactic::Focused)?),
            from: under_way
                .map(|(room, _)| room.encounter.name())
                .or(self.arrival.as_ref().map(|own| own.from.as_str()))
                .map(str::to_owned),
        })
    }
}

impl DayForecast {
    fn name(&self, room: usize) -> &str {
        self.titles[room].as_deref().unwrap_or("Untitled encounter")
    }

    /// The room in which most days end, or else the one in which someone most often dies.
    pub fn worst(&self) -> Option<usize> {
        let risk = |&room: &usize| (self.tally.rooms[room].ended, self.tally.rooms[room].deaths);
        (0..self.tally.rooms.len()).rev().max_by_key(risk).filter(|room| risk(room) > (0, 0))
    }

    pub fn card(&self, title: &str) -> Card {
        let (mut card, tally) = (Card::titled(title), &self.tally);
        let chance = |count: u64| format!("{}%", whole_percent(tally.chance(count)));
        let from = self.from.as_ref().map(|from| format!(", playing on from {from}")).unwrap_or_default();
        card.text(format!(
            "The party gets through {} of {}{from}. Someone dies in {}.",
            chance(tally.wins),
            counted(tally.days, "simulated day"),
            chance(tally.any_dead)
        ));
        let rows = tally.rooms.iter().enumerate().map(|(place, room)| {
            let share = |hp| {
                if room.reached == 0 { String::new() } else { format!("{:.0}%", 100.0 * room.share(hp)) }
            };
            let reached = if room.reached == tally.days { "100%".to_owned() } else { chance(room.reached) };
            cells![
                self.name(place),
                reached,
                share(room.hp_before),
                share(room.hp_left),
                chance(room.deaths),
                chance(room.ended)
            ]
        });
        let header = cells!["Encounter", "Reached", "HP before", "HP after", "A death", "Day ends"];
        card.table(1, std::iter::once(header).chain(rows).collect());
        let worst = self.worst().map(|room| format!("It most often goes wrong in {}.", self.name(room)));
        let how = "The party takes every room in order, shares its slots among them, and never retreats.";
        card.list(worst.into_iter().chain([how.to_owned()]));
        card
    }
}

/// Prepares the editor's forecast. Its first hint is the day's, and then comes one for each of its [`rooms`].
pub(in crate::ide) fn day_job(file: &File, day: &model::Day) -> Option<BackgroundJob> {
    let simulation = DaySimulation::of(file, day).ok()??;
    let rooms = simulation.rooms.iter().map(|(room, rests)| {
        (fingerprint(file, &room.encounter), room.encounter.title.clone(), rests.clone())
    });
    let question = (rooms.collect::<Vec<_>>(), brought(simulation.arrival.as_ref()));
    let size = simulation
        .rooms
        .iter()
        .flat_map(|(room, _)| &room.encounter.creatures)
        .map(|one| u64::from(one.count.most()))
        .sum::<u64>();
    let days =
        USUAL_FIGHTS / 2 * SHORT_DAY / SHORT_DAY.max(simulation.rooms.len() as u64).max(size / SMALL_FIGHT);
    Some(BackgroundJob::new(question, move |cancel| {
        let forecast = simulation.run(|day, tactic| {
            Scenario::batches(days).try_fold(DayTally::default(), |sum, batch| {
                Ok(sum.plus(day.play(tactic, SEED, batch, days, cancel)?))
            })
        });
        let forecast = match forecast {
            Err(Stopped::Cancelled) => return None,
            Err(Stopped::TooLong) => return Some(Finding::default()),
            Ok(forecast) => forecast,
        };
        let (tally, through) = (&forecast.tally, forecast.tally.chance(forecast.tally.wins));
        let own = format!(
            "gets through {}%{}",
            whole_percent(through),
            warning(1.0 - through, tally.chance(tally.any_dead))
        );
        let arrivals = tally.rooms.iter().map(|room| match room.reached {
            0 => "never reached".to_owned(),
            _ => format!("arrives at ~{:.0}% hp", 100.0 * room.share(room.hp_before)),
        });
        Some(Finding {
            hints: std::iter::once(own).chain(arrivals).collect(),
            card: forecast.card("If the day is played out"),
        })
    }))
}
