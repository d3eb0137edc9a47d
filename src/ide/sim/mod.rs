//! The simulator as a DM sees it: a forecast for an encounter, from its start or from where its fight stands.

mod day;
mod forecast;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

pub use day::{DayForecast, DaySimulation};
pub(super) use day::{day_job, rooms};
pub use forecast::Forecast;

use super::background_job::{BackgroundJob, Finding};
use crate::bestiary::StatBlock;
use crate::cards::Card;
use crate::combat::{MarkKind, Sheet};
use crate::dice::Roller;
use crate::model::{Day, Encounter, Fight, FightRow, File, Refusal};
use crate::rules::Edition;
use crate::sim::{MOST_COMBATANTS, MOST_DICE, Participants, Role, Scenario, Stopped, Tactic, Tally};
use crate::syntax::{Document, Side};
use crate::text::{joined, thousands};
use crate::tracker::{Arrival, Dm, Tracker, arrival};

pub const USUAL_FIGHTS: u64 = 10_000;

/// In the editor it is fixed, so that a hint does not flicker.
const SEED: u64 = 1;

/// In the editor, a fight of more combatants than this is played fewer times.
const SMALL_FIGHT: u64 = 20;

/// All that a simulation needs. It owns that, so that it can run while the text changes.
pub struct Simulation {
    encounter: Encounter,
    edition: Edition,
    /// The text is kept only for a fight that plays on from its rows.
    document: Option<Document>,
    /// What the party brings, for a fight that has no rows.
    arrival: Option<Arrival>,
    /// Other fights may come before it, and what they cost is left out.
    is_only_if_fresh: bool,
}

impl Simulation {
    pub fn of(file: &File, encounter: &Encounter) -> Result<Self, Refusal> {
        check(file, encounter)?;
        if !has_a_threat(encounter) {
            return Err(Refusal("Nothing was simulated, because there are no enemies.".to_owned()));
        }
        let document = fight_in_play(encounter).map(|_| file.document.clone());
        let day = file.analysis.history().day_of(encounter);
        let is_later = |day: &Day| {
            day.carry_over.is_some()
                || file.analysis.encounters[day.encounters.start].line() < encounter.line()
        };
        let is_only_if_fresh =
            document.is_none() && (encounter.carry_over.is_some() || day.is_some_and(is_later));
        Ok(Self { is_only_if_fresh, ..Self::new(file, encounter, document) })
    }

    fn new(file: &File, encounter: &Encounter, document: Option<Document>) -> Self {
        let edition = file.analysis.settings.edition;
        Self { encounter: encounter.clone(), edition, document, arrival: None, is_only_if_fresh: false }
    }

    /// `play` is given each tactic in turn, and runs its batches as it sees fit.
    pub fn run(
        &self,
        mut play: impl FnMut(&Scenario, Tactic) -> Result<Tally, Stopped>,
    ) -> Result<Forecast, Stopped> {
        let (participants, rows) = self.participants()?;
        let (sheets, mut roller) = (participants.sheets(), Roller::seeded(SEED));
        let arrival = self.arrival.as_ref().map(|own| (own, |_: &str| true));
        let scenario = self.scenario(&participants, &sheets, rows.as_ref(), arrival, &mut roller);
        let tallies = [play(&scenario, Tactic::Spread)?, play(&scenario, Tactic::Focused)?];
        Ok(Forecast::new(&scenario, tallies, rows.as_ref().map(|fight| fight.round), self.is_only_if_fresh))
    }

    /// Gives them with the rows that it plays on from, if any.
    fn participants(&self) -> Result<(Participants, Option<Fight>), Stopped> {
        let fight = self.encounter.fight.as_ref().filter(|_| self.document.is_some());
        let participants = Participants::of(&self.encounter, fight, self.edition).ok_or(Stopped::TooLong)?;
        let rows = fight.map(|fight| with_hit_points(fight, &participants));
        Ok((participants, rows))
    }

    /// `arrival` comes with a test of whom it is for.
    fn scenario<'a>(
        &'a self,
        participants: &'a Participants,
        sheets: &'a [Sheet<'a>],
        rows: Option<&'a Fight>,
        arrival: Option<(&'a Arrival, impl Fn(&str) -> bool)>,
        roller: &'a mut Roller,
    ) -> Scenario<'a> {
        let mut scenario = Scenario::new(participants, sheets);
        if let Some((fight, document)) = rows.zip(self.document.as_ref()) {
            let sheets = scenario.combatants().iter().map(|one| one.sheet);
            let mut tracker = Tracker::of(document, self.edition, fight, sheets, Dm::default(), roller);
            tracker.apply_pending();
            // The simulator has no map, so no one is ever out of reach.
            (0..fight.rows.len()).for_each(|id| tracker.battle.remove_mark(id, MarkKind::At));
            let scores = fight.rows.iter().map(|row| row.score).collect();
            scenario.resume(tracker.battle.combatants().to_vec(), scores, fight.round, fight.turn());
        } else if let Some((arrival, is_meant)) = arrival {
            let combatants = arrival.apply(scenario.combatants().to_vec(), is_meant, self.edition, roller);
            scenario.resume(combatants, Vec::new(), 1, None);
        }
        scenario
    }

    pub fn too_long() -> Refusal {
        Refusal(format!(
            "Nothing was simulated, because one fight would be past the limit of {} dice.",
            thousands(MOST_DICE)
        ))
    }
}

fn check(file: &File, encounter: &Encounter) -> Result<(), Refusal> {
    let rows = encounter.fight.iter().flat_map(|fight| &fight.rows).filter(|row| row.source.is_none()).count()
        as u64;
    let counts = encounter
        .creatures
        .iter()
        .map(|one| one.count.most())
        .chain(encounter.characters.iter().map(|one| one.count()));
    let size = counts.map(u64::from).sum::<u64>() + rows + encounter.hazards.len() as u64;
    let cause = match encounter.broken_definition() {
        _ if !encounter.is_readable() => return Err(file.unreadable(encounter, "simulated")),
        Some(name) => format!("the definition of {name} has an error"),
        _ if size > MOST_COMBATANTS as u64 => {
            format!("{} combatants are past the limit of {MOST_COMBATANTS}", thousands(size))
        }
        _ if !encounter.characters.iter().any(|one| one.level.is_some() || one.block.is_some()) => {
            "there is no character with a level".to_owned()
        }
        _ => return Ok(()),
    };
    Err(Refusal(format!("Nothing was simulated, because {cause}.")))
}

fn has_a_threat(encounter: &Encounter) -> bool {
    encounter.side(Side::Enemy).any(|enemy| enemy.count.most() > 0)
        || encounter.hazards.iter().any(|own| own.action().is_some())
}

/// The rows of a fight that is over are only a record.
fn fight_in_play(encounter: &Encounter) -> Option<&Fight> {
    encounter.fight.as_ref().filter(|fight| !fight.rows.is_empty() && !encounter.is_over())
}

/// Rows with no hit points get those that are assumed, so that their tallies count.
fn with_hit_points(fight: &Fight, participants: &Participants) -> Fight {
    let fill = |(id, row): (usize, &FightRow)| {
        if participants.members[id].role == Role::Hazard {
            return row.clone();
        }
        let is_down = row.has_fallen && row.hp.is_none();
        FightRow {
            hp: row.hp.or(Some(if is_down { 0 } else { participants.max_hp(id) })),
            max_hp: row.max_hp.or(Some(participants.max_hp(id))),
            ..row.clone()
        }
    };
    Fight { rows: fight.rows.iter().enumerate().map(fill).collect(), ..fight.clone() }
}

/// Prepares the editor's forecast. Its hints are a long one and a short one. It gives `None` if there is nothing to
/// foresee.
pub(super) fn job(file: &File, encounter: &Encounter) -> Option<BackgroundJob> {
    if encounter.played.is_some() {
        return None;
    }
    let mut simulation = Simulation::of(file, encounter).ok()?;
    if simulation.document.is_none() {
        simulation.arrival = arrival(file, encounter).ok().flatten();
        simulation.is_only_if_fresh &= simulation.arrival.is_none();
    }
    let question =
        (fingerprint(file, encounter), brought(simulation.arrival.as_ref()), simulation.is_only_if_fresh);
    Some(BackgroundJob::new(question, move |cancel| {
        let forecast = simulation.run(|scenario, tactic| {
            let fights =
                USUAL_FIGHTS / 2 * SMALL_FIGHT / SMALL_FIGHT.max(scenario.participants.members.len() as u64);
            Scenario::batches(fights).try_fold(Tally::default(), |sum, batch| {
                Ok(sum.plus(scenario.play(tactic, SEED, batch, fights, cancel)?))
            })
        });
        match forecast {
            Ok(forecast) => Some(Finding {
                hints: forecast.hints(),
                card: forecast.card("If it is played out", &mut HashSet::new()),
            }),
            Err(Stopped::TooLong) => {
                let mut card = Card::default();
                card.text(Simulation::too_long().0);
                Some(Finding { hints: Vec::new(), card })
            }
            Err(Stopped::Cancelled) => None,
        }
    }))
}

/// Each one's name, last fight and state, which a forecast depends on.
fn brought(arrival: Option<&Arrival>) -> Vec<[String; 3]> {
    let people = arrival.iter().flat_map(|own| &own.people);
    people.map(|one| [one.name.clone(), one.from.clone(), joined(&one.items, ",")]).collect()
}

/// Of all that the result depends on, and not of where it stands, its title or its comments.
fn fingerprint(file: &File, encounter: &Encounter) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (number, line) in file.document.statements(encounter.lines.clone()) {
        if line.keyword() != Some(crate::syntax::Keyword::Encounter) {
            line.layout.code.of(&file.document.line_text(number)).hash(&mut hasher);
        }
    }
    let block = |block: &Option<Arc<StatBlock>>| {
        block.as_ref().map(|block| (block.name.clone(), Arc::clone(&block.content)))
    };
    for one in encounter.characters.iter() {
        (one.label(), one.count(), one.level, one.is_surprised).hash(&mut hasher);
        one.hash_their_rules(&mut hasher);
    }
    for one in &encounter.creatures {
        (one.label(), &one.count, one.side, one.lair, one.group, &one.figures, block(&one.block))
            .hash(&mut hasher);
    }
    for row in encounter.fight.iter().flat_map(|fight| &fight.rows) {
        (&row.figures, block(&row.block), &row.implied).hash(&mut hasher);
    }
    file.analysis.settings.edition.hash(&mut hasher);
    hasher.finish()
}
