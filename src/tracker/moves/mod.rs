//! Carries a request out, or says why the rules do not allow it.

mod harm;
mod items;

pub(super) use harm::with_its_feature;

use super::refused::{self, Reason, Refused};
use super::reminders::Reminder;
use super::rows::Tracker;
use super::slots;
use super::verb::{Request, Rulings, Verb};
use super::{naming, order};
use crate::combat::{Action, Attempt, Event, Id, Life, Log, Objection, ResourceId};
use crate::content::{ActionId, Circumstance};
use crate::diagnostic::quoted;
use crate::model::{Encounter, Source};
use crate::text::{is_same_name, list, nearest};

pub(super) fn make<'a>(
    tracker: &mut Tracker<'a>,
    encounter: &Encounter,
    request: &'a Request,
) -> Result<(), Refused> {
    let rulings = &request.rulings;
    match &request.verb {
        Verb::Next => next_turn(tracker, encounter, rulings)?,
        Verb::End => tracker.battle.turn = None,
        Verb::Change { rows, parts } => harm::change(tracker, rows, parts, rulings)?,
        Verb::Befall { source, targets, .. } => harm::befall(tracker, *source, targets, rulings)?,
        Verb::Add { rows, items } => {
            items::add(tracker, rows, items, rulings)?;
        }
        Verb::Remove { rows, name } => items::remove(tracker, encounter, rows, name)?,
        Verb::Use { actor, action, targets } => {
            act(tracker, Attempt { actor: *actor, action: *action, targets }, rulings)?
        }
        &Verb::DeathSave { row, natural } => death_save(tracker, row, natural, rulings)?,
        Verb::Apply | Verb::Carry | Verb::Sort | Verb::Score { .. } | Verb::Join(_) => {}
    }
    for id in std::mem::take(&mut tracker.battle.decider.reacting) {
        if tracker.battle[id].left_of(ResourceId::REACTION) > 0 {
            let message = &format!(
                "{} kept its reaction, since none that we play would have changed anything.",
                tracker.battle.name(id)
            );
            tracker.battle.decider.hear(Event::Warning { message });
        }
    }
    Ok(())
}

/// Something that the rules forbid, and that the DM may overrule.
fn object(tracker: &mut Tracker, rulings: &Rulings, reason: Reason, message: String) -> Result<(), Refused> {
    if !rulings.force {
        return Err(Refused { reason, message, can_be_overruled: true });
    }
    tracker.battle.decider.hear(Event::Overruled { reason: reason.into(), message: &message });
    Ok(())
}

fn next_turn(tracker: &mut Tracker, encounter: &Encounter, rulings: &Rulings) -> Result<(), Refused> {
    if let Some(played) = encounter.played
        && tracker.battle.turn.is_none()
    {
        object(
            tracker,
            rulings,
            Reason::Ended,
            format!("This fight is over: it was played on {}.", played.date),
        )?;
    }
    let (battle, rows) = (&mut tracker.battle, &tracker.fight.rows);
    let (actor, round) = (battle.actor(), battle.round);
    battle.order = order::ranked_rows(tracker.fight, None).into_iter().map(|(id, _)| id).collect();
    battle.turn = battle.order.iter().position(|&id| Some(id) == actor);
    if actor.is_none() && (round > 1 || rows.iter().any(|row| row.is_enemy && row.hp == Some(0))) {
        battle.decider.record.warn(&format!(
            "No row had the `>`, so round {round} starts from the top. If someone else has the turn, move the mark to their row."
        ));
    }
    let next = battle
        .next_turn()
        .ok_or_else(|| Refused::new(Reason::NoOneLeft, "No one is left to take a turn."))?;
    if let Some(Source::Hazard(index)) = rows[next].source
        && let Some(action) = encounter.hazards[index].action()
    {
        battle.decider.record.remind(Reminder::of_hazard(&rows[next].name, action));
    }
    let unscored: Vec<&str> = rows
        .iter()
        .filter(|row| actor.is_none() && row.score.is_none() && !row.is_dead)
        .map(|row| row.name.as_str())
        .collect();
    if !unscored.is_empty() {
        let message = &format!(
            "No initiative yet, and so last: {}. Type each roll over its `?`, or use `init NAME N`.",
            list(unscored, "and")
        );
        battle.decider.hear(Event::Warning { message });
    }
    let is_due = |&wave: &usize| {
        encounter.waves.get(wave).and_then(|wave| wave.round).is_some_and(|due| due <= battle.round)
    };
    if let Some(wave) = encounter.waiting_wave().filter(is_due)
        && (actor.is_none() || battle.round > round)
    {
        battle.decider.hear(Event::WaveDue { wave: encounter.wave_number(wave) });
    }
    Ok(())
}

/// Who rolled their own save, and whether they made it.
fn saves(tracker: &Tracker, rulings: &Rulings, targets: &[Id]) -> Result<Vec<(Id, bool)>, Refused> {
    let mut saves = Vec::new();
    for (names, success) in [(&rulings.saved, true), (&rulings.failed, false)] {
        saves.extend(
            naming::rows(&tracker.names, &naming::split(names))?.into_iter().map(|row| (row, success)),
        );
    }
    match saves.iter().find(|(saver, _)| !targets.contains(saver)) {
        Some(&(saver, _)) => {
            Err(refused::not_understood(format!("{} is not among the targets.", tracker.battle.name(saver))))
        }
        None => Ok(saves),
    }
}

/// The name of a spell that still lasts means what the spell lets its caster do now, and not a second casting.
fn meant(tracker: &Tracker, attempt: &Attempt) -> ActionId {
    let (named, sheet) = (tracker.battle.action(attempt), tracker.battle[attempt.actor].sheet);
    let follows = |own: &&Action| {
        own.repeats_a_name()
            && own.name == named.name
            && own.has_figures()
            && !own.is_a_response()
            && (!own.requires.is_empty() || own.only_if.is_some() || !named.has_figures())
            && (own.is_aimed() || attempt.targets.is_empty())
            && tracker.battle.validate(&Attempt { action: own.id, ..*attempt }).is_ok()
    };
    sheet.actions.iter().find(follows).unwrap_or(named).id
}

fn act(tracker: &mut Tracker, mut attempt: Attempt, rulings: &Rulings) -> Result<(), Refused> {
    if rulings.slot.is_none() {
        attempt.action = meant(tracker, &attempt);
    }
    let (actor, action) = (tracker.battle.name(attempt.actor), tracker.battle.action(&attempt));
    tracker.battle.decider.saves = saves(tracker, rulings, attempt.targets)?;
    tracker.battle.decider.already_down =
        attempt.targets.iter().copied().filter(|&id| tracker.battle[id].life != Life::Up).collect();
    check_rulings(tracker, &attempt, rulings)?;
    match tracker.battle.validate(&attempt) {
        Ok(()) => tracker.battle.decider.hear(Event::Validated { actor, action: action.name }),
        Err(objection) => {
            let cause = tracker.battle.explain(&attempt, objection);
            let mut message = format!("{actor} cannot use {}: {cause}.", action.name);
            if let Objection::Cost { pool, .. } = objection
                && let Some(level) = slots::next_higher(&tracker.battle[attempt.actor], pool)
            {
                message += &format!(" It has a higher slot left: give `--slot {level}`.");
            }
            object(tracker, rulings, objection.into(), message)?;
        }
    }
    if attempt.targets.is_empty() && action.needs_a_target() {
        return Err(Refused::new(
            Reason::NoTarget,
            format!("{} needs a target. Name one after it.", action.name),
        ));
    }
    if let choices @ [_, _, ..] = &tracker.battle.open_choices(&attempt)[..] {
        let flags = list(choices.iter().map(|word| format!("`--if {word}`")), "or");
        object(tracker, rulings, Reason::Requires, format!("{} needs a choice: give {flags}.", action.name))?;
    }
    let sheet = tracker.battle[attempt.actor].sheet;
    let steps = action.steps.iter().flat_map(|step| &step.choices).map(|&step| &sheet[step]);
    if sheet.guesses.attacks_and_dcs
        && steps.chain([action]).any(|own| own.attack.is_some() || own.save.is_some())
    {
        tracker.battle.decider.record.remind(Reminder::of_guesses(actor, action.name));
    }
    tracker.battle.act(&attempt);
    Ok(())
}

/// A ruling that bears on nothing is a slip, and the action would quietly come out wrong.
fn check_rulings(tracker: &Tracker, attempt: &Attempt, rulings: &Rulings) -> Result<(), Refused> {
    let (sheet, action) = (tracker.battle[attempt.actor].sheet, tracker.battle.action(attempt));
    let sheets = || attempt.targets.iter().map(|&id| tracker.battle[id].sheet).chain([sheet]);
    let triggers = || sheets().flat_map(|sheet| sheet.triggers.iter().map(|&id| &sheet[id]));
    if let Some(name) = rulings.with.iter().find(|name| !triggers().any(|own| is_same_name(own.name, name))) {
        let likely = refused::did_you_mean(nearest(name, triggers().map(|own| own.name)));
        let actor = tracker.battle.name(attempt.actor);
        return Err(refused::not_understood(format!(
            "{actor} has nothing called {} to add to an action.{likely}",
            quoted(name)
        )));
    }
    let steps = action.steps.iter().flat_map(|step| &step.choices).map(|&choice| &sheet[choice]);
    let inner_steps = steps
        .clone()
        .flat_map(|step| &step.steps)
        .flat_map(|step| &step.choices)
        .map(|&choice| &sheet[choice]);
    let parts = steps.chain(inner_steps).chain([action]).chain(triggers());
    let damage = parts.clone().flat_map(|part| part.damage());
    let choices = damage.filter(|damage| damage.types.len() > 1).flat_map(|damage| &damage.types);
    let choices: Vec<Circumstance> = choices.map(|&own| Circumstance::DamageType(own)).collect();
    let mut known: Vec<&Circumstance> = parts.flat_map(|part| part.circumstances()).chain(&choices).collect();
    if known.contains(&&Circumstance::SneakAttack) {
        known.push(&Circumstance::AllyAdjacent);
    }
    let Some(told) = rulings.circumstances.iter().find(|told| !known.contains(&&Circumstance::named(told)))
    else {
        return Ok(());
    };
    let words: Vec<String> = known.iter().map(ToString::to_string).collect();
    let likely = refused::did_you_mean(nearest(told, words.iter().map(String::as_str)));
    Err(refused::not_understood(format!("Nothing in {} depends on {}.{likely}", action.name, quoted(told))))
}

fn death_save(
    tracker: &mut Tracker,
    row: Id,
    natural: Option<i32>,
    rulings: &Rulings,
) -> Result<(), Refused> {
    let combatant = &tracker.battle[row];
    let message = format!("{} is not dying, so there is no death save to make.", combatant.name);
    match combatant.life {
        Life::Dying { .. } => {}
        Life::Down | Life::Stable => object(tracker, rulings, Reason::NotDying, message)?,
        Life::Up if combatant.base_max_hp.is_none() => {}
        Life::Up | Life::Dead => return Err(Refused::new(Reason::NotDying, message)),
    }
    tracker.battle.death_save(row, natural);
    Ok(())
}
