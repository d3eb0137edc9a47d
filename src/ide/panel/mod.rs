//! A fight at a glance, for a panel beside the text. Each button is only the words that a DM could type.

mod buttons;
mod due;

use buttons::{Button, Group};
use due::Due;
use serde::Serialize;

use crate::cards::{self, Card, indicator};
use crate::combat::{Id, Life};
use crate::dice::Roller;
use crate::model::{Encounter, File, Source};
use crate::tracker::{self, Dm, Reason, Tracker, sheets};

#[derive(Debug, Default, Serialize)]
pub struct Panel {
    /// The encounter's first line, which its buttons' commands take.
    line: usize,
    title: String,
    rating: Option<String>,
    /// Such as `Round 2`, or why the fight cannot be played.
    state: String,
    turn: Option<String>,
    next: Option<String>,
    moves: Vec<Button>,
    due: Vec<Due>,
    /// What the one who has the turn can do, and the traps that can be sprung.
    actions: Vec<Group>,
    /// The stat block of the one who has the turn.
    pub card: Option<Card>,
    rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
struct Row {
    name: String,
    score: Option<i32>,
    hp: Option<String>,
    ac: Option<i32>,
    turn: bool,
    enemy: bool,
    standing: bool,
    /// Damage and healing.
    changes: Vec<Button>,
    /// What it bears. Each button ends that.
    marks: Vec<Button>,
}

/// For the encounter at a line, or else the fight that is under way.
pub fn panel(file: &File, line: usize) -> Option<Panel> {
    let index = tracker::at_line(file, line).ok()?;
    let encounter = file.analysis.encounters.get(index)?;
    let mut panel = Panel {
        line: encounter.line(),
        title: encounter.name().to_owned(),
        rating: indicator::of_encounter(encounter, indicator::LONGEST_HINT),
        ..Panel::default()
    };
    let fight = match tracker::readable(file, index) {
        Err(refused) if refused.reason != Reason::NoFight => {
            return Some(Panel { state: refused.message, ..panel });
        }
        _ if encounter.is_over() => return Some(Panel { state: "The fight is over".to_owned(), ..panel }),
        Err(_) => {
            let moves = vec![Button::new("Roll initiative", "roll"), buttons::scores()];
            return Some(Panel { state: "Initiative is not rolled".to_owned(), moves, ..panel });
        }
        Ok((_, fight)) => fight,
    };
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
    let mut tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
    tracker.apply_pending();
    let turn = fight.turn();
    panel.state = if turn.is_some() { format!("Round {}", fight.round) } else { "Ready to start".to_owned() };
    panel.turn = turn.map(|id| fight.rows[id].name.clone());
    panel.next = tracker::up_next(&tracker).map(|id| fight.rows[id].name.clone());
    panel.moves = buttons::moves(file, encounter);
    panel.due = due::all(&tracker, encounter);
    panel.actions = buttons::actions(&tracker, encounter);
    panel.card = turn.and_then(|id| card(file, encounter, id));
    panel.rows = (0..fight.rows.len()).map(|id| row(&tracker, id)).collect();
    Some(panel)
}

fn card(file: &File, encounter: &Encounter, id: Id) -> Option<Card> {
    let row = &encounter.rows()[id];
    match row.source {
        Some(Source::Creature(index)) if row.form.is_none() => {
            Some(cards::creature(&encounter.creatures[index]))
        }
        _ => super::hover::of_row(file, encounter, row),
    }
}

fn row(tracker: &Tracker, id: Id) -> Row {
    let (row, one) = (&tracker.fight.rows[id], &tracker.battle[id]);
    let temp = if one.temp > 0 { format!(" +{}", one.temp) } else { String::new() };
    let hp = match one.life {
        Life::Dead => Some("dead".to_owned()),
        _ => one.base_max_hp.map(|_| format!("{}/{}{temp}", one.hp, one.status.max_hp)),
    };
    Row {
        name: row.name.clone(),
        score: row.score,
        hp,
        ac: one.status.ac,
        turn: row.has_turn,
        enemy: row.is_enemy,
        standing: one.life == Life::Up && !one.is_out(),
        changes: buttons::changes(&row.name),
        marks: buttons::marks(tracker, id),
    }
}
