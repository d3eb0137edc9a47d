//! Damage and healing that the DM enters, and what befalls someone without being anyone's action.

use std::sync::Arc;

use super::{check_rulings, object, saves};
use crate::combat::{Attempt, Event, Id, Life, Log};
use crate::content::{Change, Circumstance};
use crate::model::{Fight, FightRow};
use crate::rules::Consequence;
use crate::tracker::refused::{Reason, Refused};
use crate::tracker::rows::Tracker;
use crate::tracker::verb::{Part, Rulings, Verb};

pub(super) fn change(
    tracker: &mut Tracker,
    rows: &[Id],
    parts: &[Part],
    rulings: &Rulings,
) -> Result<(), Refused> {
    let (saves, rows) = (saves(tracker, rulings, rows)?, within_reach(tracker, rows, rulings)?);
    let Some(&first) = rows.first() else { return Ok(()) };
    let (heals, is_critical) =
        (parts.iter().all(|own| own.change.heals), parts.iter().any(|own| own.change.is_critical));
    let roll = |part: &Part| {
        let purpose = if heals { "healing" } else { "damage" };
        let amount = tracker.battle.roll(first, &part.dice, 1 + u32::from(is_critical), purpose).max(0);
        Change { amount, ..part.change.clone() }
    };
    let changes: Vec<Change> = parts.iter().map(roll).collect();
    // A reaction that answers only a hit would not be asked for if this were none.
    if !rulings.react.is_empty() {
        tracker.battle.decider.circumstances.push(Circumstance::Hit);
    }
    for row in rows {
        if !heals {
            let has_saved = saves.contains(&(row, true));
            let own: Vec<Change> =
                changes.iter().map(|own| Change { half: own.half || has_saved, ..own.clone() }).collect();
            tracker.battle.strike(row, &own);
            continue;
        } else if tracker.battle[row].life == Life::Dead {
            object(
                tracker,
                rulings,
                Reason::Dead,
                format!("{} is dead, and cannot be healed.", tracker.battle.name(row)),
            )?;
            tracker.battle.undo_death(row);
        }
        changes.iter().for_each(|change| tracker.battle.change(row, change));
    }
    Ok(())
}

/// Of several targets, those who have fled are passed over. Aiming only at such is a slip.
fn within_reach(tracker: &mut Tracker, rows: &[Id], rulings: &Rulings) -> Result<Vec<Id>, Refused> {
    let (fled, here): (Vec<Id>, Vec<Id>) =
        rows.iter().partition(|&&id| tracker.battle[id].has(Consequence::NoTurns));
    for id in fled {
        let name = tracker.battle.name(id);
        if here.is_empty() {
            object(tracker, rulings, Reason::OutOfRange, format!("{name} has left the fight."))?;
            return Ok(rows.to_vec());
        }
        tracker
            .battle
            .decider
            .hear(Event::Skipped { action: "the targets", what: &format!("{name}, who has left the fight") });
    }
    Ok(here)
}

/// The fight with a verb's feature given to its source, or else to one more row that is never written.
pub(in crate::tracker) fn with_its_feature(fight: &Fight, verb: &Verb) -> Option<Fight> {
    let Verb::Befall { feature, source, is_a_hazard, .. } = verb else { return None };
    if *is_a_hazard && source.is_some() {
        return None;
    }
    let mut fight = fight.clone();
    fight.rows.extend(
        source.is_none().then(|| FightRow::without_a_line(if *is_a_hazard { &feature.name } else { "" })),
    );
    let actor = source.unwrap_or(fight.rows.len() - 1);
    Arc::make_mut(&mut fight.rows[actor].creature).features.push(Arc::from(feature.clone()));
    Some(fight)
}

/// Plays the feature that [`with_its_feature`] has put last.
pub(super) fn befall(
    tracker: &mut Tracker,
    source: Option<Id>,
    targets: &[Id],
    rulings: &Rulings,
) -> Result<(), Refused> {
    let actor = source.unwrap_or(tracker.fight.rows.len() - 1);
    let last = tracker.fight.rows[actor].creature.features.last().map(Arc::as_ptr);
    let mut actions = tracker.battle[actor].sheet.actions.iter();
    let Some(action) = actions.find(|own| own.feature.map(std::ptr::from_ref) == last) else { return Ok(()) };
    tracker.battle.decider.saves = saves(tracker, rulings, targets)?;
    let mut targets = within_reach(tracker, targets, rulings)?;
    // A plural takes in the slain, who have no save to make.
    if targets.iter().any(|&id| !tracker.battle[id].is_out()) {
        targets.retain(|&id| !tracker.battle[id].is_out());
    }
    let attempt = Attempt { actor, action: action.id, targets: &targets };
    check_rulings(tracker, &attempt, rulings)?;
    if action.uses.is_some()
        && let Err(objection) = tracker.battle.can_afford(actor, action)
    {
        let message = format!("{} cannot act: {}.", action.name, tracker.battle.explain(&attempt, objection));
        object(tracker, rulings, objection.into(), message)?;
    }
    tracker.battle.befall(&attempt);
    Ok(())
}
