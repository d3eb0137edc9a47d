//! Carries a request out on a table, or says why the rules do not allow it.

mod items;

use super::{Refused, Request, Rulings, Table, Verb, naming, refused};
use crate::combat::{Attempt, Event, Id, Life, Log};
use crate::diagnostic::quoted;
use crate::ide::ranking;
use crate::model::Encounter;
use crate::syntax::Change;
use crate::text::{list, nearest};

pub(super) fn make<'a>(
    table: &mut Table<'a>,
    encounter: &Encounter,
    request: &'a Request,
) -> Result<(), Refused> {
    let rulings = &request.rulings;
    match &request.verb {
        Verb::Next => next_turn(table, encounter, rulings)?,
        Verb::End => table.battle.turn = None,
        Verb::Change { rows, change, dice } => {
            let purpose = if change.heals { "healing" } else { "damage" };
            let rolled = dice
                .as_ref()
                .zip(rows.first())
                .map(|(dice, &first)| table.battle.roll(first, dice, 1, purpose).max(0));
            let change = Change { amount: rolled.unwrap_or(change.amount), ..change.clone() };
            let saves = saves(table, rulings, rows)?;
            for &row in rows {
                if change.heals && table.battle.fighters[row].life == Life::Dead {
                    object(
                        table,
                        rulings,
                        "dead",
                        format!("{} is dead, and cannot be healed.", table.battle.name(row)),
                    )?;
                    table.battle.fighters[row].life = Life::Down;
                }
                let half = change.half || saves.contains(&(row, true));
                table.battle.change(row, &Change { half, ..change.clone() });
            }
        }
        Verb::Add { rows, items } => {
            items::add(table, rows, items, rulings)?;
        }
        Verb::Remove { rows, name } => items::remove(table, encounter, rows, name)?,
        Verb::Use { actor, action, targets } => act(table, Attempt::new(*actor, *action, targets), rulings)?,
        &Verb::DeathSave { row, natural } => death_save(table, row, natural, rulings)?,
        Verb::Apply | Verb::Sort | Verb::Score { .. } | Verb::Join(_) => {}
    }
    Ok(())
}

/// Something that the rules forbid, and that the DM may overrule.
fn object(
    table: &mut Table,
    rulings: &Rulings,
    reason: &'static str,
    message: String,
) -> Result<(), Refused> {
    if !rulings.force {
        return Err(Refused { reason, message, can_be_overruled: true });
    }
    table.battle.log.hear(Event::Overruled { reason, message: &message });
    Ok(())
}

fn next_turn(table: &mut Table, encounter: &Encounter, rulings: &Rulings) -> Result<(), Refused> {
    if let Some(played) = encounter.played.filter(|_| table.battle.turn.is_none()) {
        object(table, rulings, "ended", format!("This fight is over: it was played on {}.", played.date))?;
    }
    let (battle, rows) = (&mut table.battle, &table.fight.rows);
    let (actor, round) = (battle.actor(), battle.round);
    battle.order = ranking::rows(table.fight, None).into_iter().map(|(id, _)| id).collect();
    battle.turn = battle.order.iter().position(|&id| Some(id) == actor);
    battle.next_turn().ok_or_else(|| Refused::new("no-one-left", "No one is left to take a turn."))?;
    let unscored: Vec<&str> = rows
        .iter()
        .filter(|row| actor.is_none() && row.score.is_none())
        .map(|row| row.name.as_str())
        .collect();
    if !unscored.is_empty() {
        let message = &format!(
            "No initiative yet, and so last: {}. Type each roll over its `?`, or use `init NAME N`.",
            list(unscored, "and")
        );
        battle.log.hear(Event::Warning { message });
    }
    let is_due = |&wave: &usize| {
        encounter.waves.get(wave).and_then(|wave| wave.round).is_some_and(|due| due <= battle.round)
    };
    if let Some(wave) =
        encounter.waiting_wave().filter(is_due).filter(|_| actor.is_none() || battle.round > round)
    {
        battle.log.hear(Event::WaveDue { wave: encounter.wave_number(wave) });
    }
    Ok(())
}

/// Who rolled their own save, and whether they made it.
fn saves(table: &Table, rulings: &Rulings, targets: &[Id]) -> Result<Vec<(Id, bool)>, Refused> {
    let mut saves = Vec::new();
    for (names, success) in [(&rulings.saved, true), (&rulings.failed, false)] {
        saves
            .extend(naming::rows(&table.names, &naming::split(names))?.into_iter().map(|row| (row, success)));
    }
    match saves.iter().find(|(saver, _)| !targets.contains(saver)) {
        Some(&(saver, _)) => {
            Err(refused::not_understood(format!("{} is not among the targets.", table.battle.name(saver))))
        }
        None => Ok(saves),
    }
}

fn act(table: &mut Table, attempt: Attempt, rulings: &Rulings) -> Result<(), Refused> {
    let saves = saves(table, rulings, attempt.targets)?;
    let attempt = Attempt {
        helped: rulings.advantage,
        hindered: rulings.disadvantage,
        overruled: rulings.force,
        circumstances: &rulings.circumstances,
        saves: &saves,
        ..attempt
    };
    let (actor, action) = (
        table.battle.name(attempt.actor),
        &table.battle.fighters[attempt.actor].sheet.actions[attempt.action],
    );
    check_circumstances(table, &attempt)?;
    match table.battle.validate(&attempt) {
        Ok(()) => table.battle.log.hear(Event::Validated { actor, action: action.name }),
        Err(objection) => {
            let message =
                format!("{actor} cannot use {}: {}.", action.name, table.battle.explain(&attempt, objection));
            object(table, rulings, objection.into(), message)?;
        }
    }
    if attempt.targets.is_empty() && action.needs_a_target() {
        return Err(Refused::new("no-target", format!("{} needs a target. Name one after it.", action.name)));
    }
    table.battle.act(&attempt);
    Ok(())
}

/// One that bears on nothing is a slip, and the action would quietly come out wrong.
fn check_circumstances(table: &Table, attempt: &Attempt) -> Result<(), Refused> {
    let actions = &table.battle.fighters[attempt.actor].sheet.actions;
    let action = &actions[attempt.action];
    let parts = action.steps.iter().flat_map(|step| &step.choices).map(|&choice| &actions[choice]);
    let known: Vec<&str> = parts.chain([action]).flat_map(|part| part.circumstances()).collect();
    let unknown =
        attempt.circumstances.iter().find(|told| !known.iter().any(|own| own.eq_ignore_ascii_case(told)));
    let Some(told) = unknown else { return Ok(()) };
    let likely = refused::did_you_mean(nearest(told, known.iter().copied()));
    Err(refused::not_understood(format!("Nothing in {} depends on {}.{likely}", action.name, quoted(told))))
}

fn death_save(table: &mut Table, row: Id, natural: Option<i32>, rulings: &Rulings) -> Result<(), Refused> {
    let fighter = &table.battle.fighters[row];
    let message = format!("{} is not dying, so there is no death save to make.", fighter.name);
    match fighter.life {
        Life::Dying { .. } => {}
        Life::Down | Life::Stable => object(table, rulings, "not-dying", message)?,
        // With no hit points written down, only the DM knows that they have run out.
        Life::Up if fighter.base_max_hp.is_none() => table.battle.fighters[row].hp = 0,
        Life::Up | Life::Dead => return Err(Refused::new("not-dying", message)),
    }
    table.battle.death_save(row, natural);
    Ok(())
}
