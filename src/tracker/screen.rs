//! What the players may know of a fight. Only this leaves the DM's machine, so whatever is not here cannot leak.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::dm::Dm;
use super::refused::Reason;
use super::rows::{Tracker, readable, sheets};
use crate::combat::{Combatant, Id, Life};
use crate::content::Effect;
use crate::dice::Roller;
use crate::model::{Encounter, Fight, FightRow, File, Lineup, Source, split_number};
use crate::rules::{Condition, Consequence};
use crate::text::{joined, key};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Screen {
    /// `None` while there is no fight to show.
    round: Option<i32>,
    over: bool,
    rows: Vec<Shown>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Shown {
    name: String,
    turn: bool,
    character: bool,
    health: Option<Health>,
    /// A character's own figures, which their player knows.
    detail: Option<String>,
    conditions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Health {
    Unhurt,
    Hurt,
    Bloodied,
    Down,
}

impl Screen {
    /// `None` if the fight has an error: a misspelt `hidden` must not give anyone away.
    pub fn of(file: &File, encounter: usize) -> Option<Self> {
        let (encounter, fight) = match readable(file, encounter) {
            Ok(found) => found,
            Err(refused) => return (refused.reason == Reason::NoFight).then(Self::default),
        };
        let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
        let tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
        let combatants = tracker.battle.combatants();
        let seen: Vec<Id> =
            (0..combatants.len()).filter(|&id| !is_secret(file, encounter, &fight.rows[id])).collect();
        // The screen goes on as if no one were hidden, since a mark that lingered would tell.
        let (mut round, mut marked) = (fight.round, fight.turn());
        if let Some(turn) = marked.filter(|turn| !seen.contains(turn)) {
            let mut able = seen.iter().copied().filter(|&id| !combatants[id].is_out());
            marked = able.clone().find(|&id| id > turn).or_else(|| able.next());
            round += i32::from(marked.is_some_and(|id| id < turn));
        }
        let names = shown_names(encounter, fight, &seen);
        let rows =
            seen.iter().zip(names).map(|(&id, name)| Shown::of(name, &combatants[id], marked == Some(id)));
        Some(Self { round: Some(round), over: encounter.is_over(), rows: rows.collect() })
    }
}

fn is_secret(file: &File, encounter: &Encounter, row: &FightRow) -> bool {
    let is_a_trap = matches!(row.source, Some(Source::Hazard(index)) if encounter.hazards[index].is_trap);
    let may_be_hidden =
        row.written(&file.document).is_some_and(|row| row.effects().any(Effect::suggests_hiding));
    row.hidden || is_a_trap || may_be_hidden
}

/// The names of the rows that are seen, numbered as if the others of their kind did not exist.
fn shown_names(encounter: &Encounter, fight: &Fight, seen: &[Id]) -> Vec<String> {
    let mut numbers = HashMap::<String, Numbers>::new();
    let rows =
        fight.rows.iter().enumerate().map(|(id, row)| (row.name.as_str(), seen.binary_search(&id).is_ok()));
    let lineup = Lineup::fullest(encounter).map(|lineup| lineup.combatants).unwrap_or_default();
    let yet_to_come = lineup.iter().filter(|one| one.hidden || one.wave.is_some());
    for (name, is_seen) in yet_to_come.map(|one| (one.name.as_str(), false)).chain(rows) {
        if let (kind, Some(number)) = split_number(name) {
            numbers.entry(key(kind)).or_default().insert(number, is_seen);
        }
    }
    let shown = |row: &FightRow| {
        let (kind, number) = split_number(&row.name);
        let (Some(number), Some(kin)) = (number, numbers.get(&key(kind))) else { return row.name.clone() };
        let number = number.saturating_sub(kin.range(..number).filter(|(_, is_seen)| !**is_seen).count());
        let is_alone = number == 1 && kin.values().filter(|is_seen| **is_seen).count() == 1;
        if is_alone && kin.len() > 1 { kind.to_owned() } else { format!("{kind} {number}") }
    };
    seen.iter().map(|&id| shown(&fight.rows[id])).collect()
}

/// For each number that a creature of one kind has, whether the players see it.
type Numbers = BTreeMap<usize, bool>;

impl Shown {
    fn of(name: String, combatant: &Combatant, turn: bool) -> Self {
        let (character, max) = (combatant.sheet.is_character, combatant.status.max_hp);
        let health = match combatant.base_max_hp {
            _ if combatant.hp == 0 || combatant.life == Life::Dead => Some(Health::Down),
            None => None,
            Some(_) if combatant.hp >= max => Some(Health::Unhurt),
            Some(_) => Some(if combatant.is_bloodied() { Health::Bloodied } else { Health::Hurt }),
        };
        let detail = match combatant.life {
            Life::Dead => Some("dead".to_owned()),
            Life::Stable => Some("stable".to_owned()),
            Life::Dying { successes, failures } if combatant.hp == 0 => {
                Some(format!("saves: {successes} made, {failures} failed"))
            }
            _ => combatant.base_max_hp.map(|_| format!("{}/{max}", combatant.hp)),
        };
        let temp = (combatant.temp > 0).then(|| format!("+{} temp", combatant.temp));
        let detail = Some(joined(detail.iter().chain(&temp), " ")).filter(|detail| !detail.is_empty());
        let borne = combatant
            .effects
            .iter()
            .map(|active| active.effect.conditions())
            .fold(enumset::EnumSet::empty(), std::ops::BitOr::bitor)
            & combatant.status.conditions;
        let named = |condition: Condition| match condition {
            Condition::Exhaustion if character => format!("exhaustion {}", combatant.status.exhaustion),
            _ => condition.to_string(),
        };
        let concentrating =
            (character && combatant.concentration.is_some()).then(|| "concentrating".to_owned());
        let fled = combatant.has(Consequence::NoTurns).then(|| "fled".to_owned());
        let conditions =
            enumset::EnumSet::<Condition>::iter(&borne).map(named).chain(concentrating).chain(fled).collect();
        Self { name, turn, character, health, detail: if character { detail } else { None }, conditions }
    }
}
