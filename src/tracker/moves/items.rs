//! Putting an item on rows, and taking one off.

use super::object;
use crate::combat::{Attempt, Ending, Event, Id, Log, MarkKind, Mismark};
use crate::content::Effect;
use crate::diagnostic::quoted;
use crate::model::{Encounter, Source};
use crate::rules::Consequence;
use crate::syntax::{Property, RowItem};
use crate::text::{is_same_name, key, nearest};
use crate::tracker::refused::{self, Reason, Refused};
use crate::tracker::rows::Tracker;
use crate::tracker::verb::Rulings;

pub(super) fn add<'a>(
    tracker: &mut Tracker<'a>,
    rows: &[Id],
    items: &'a [RowItem],
    rulings: &Rulings,
) -> Result<(), Refused> {
    for item in items {
        for &id in rows {
            match item {
                RowItem::Change(change) => tracker.battle.change(id, change),
                RowItem::Effect(effect) => check_effect(tracker, id, effect, rulings)?,
                RowItem::Property(property) => {
                    make_room_for(tracker, id, property)?;
                    if let Property::Like(_) = property {
                        change_shape(tracker, id, rulings)?;
                    }
                }
                _ => {}
            }
            if !matches!(item, RowItem::Change(_)) {
                add_one(tracker, id, item)?;
            }
            tracker.battle.settle(id);
        }
    }
    Ok(())
}

fn check_effect(tracker: &mut Tracker, id: Id, effect: &Effect, rulings: &Rulings) -> Result<(), Refused> {
    for name in effect.people() {
        tracker.names.one(name).map_err(refused::misnamed)?;
    }
    let Some(condition) = tracker.battle.immunity(id, effect) else { return Ok(()) };
    object(
        tracker,
        rulings,
        Reason::Immune,
        format!("{} is immune to being {condition}.", tracker.battle.name(id)),
    )
}

/// Someone who takes a form by a feature of their own uses that feature. A new form has all its hit points.
fn change_shape(tracker: &mut Tracker, id: Id, rulings: &Rulings) -> Result<(), Refused> {
    let old = tracker.items(id).find(|(_, item, _)| matches!(item, RowItem::Form { .. }));
    old.into_iter().for_each(|(place, ..)| tracker.remove_item(id, place));
    let (row, combatant) = (&tracker.fight.rows[id], &tracker.battle[id]);
    let is_under_way =
        combatant.has(Consequence::NewForm) || (combatant.has(Consequence::NewBody) && row.form.is_none());
    let Some(feature) = row.creature.shape_changing().filter(|_| !is_under_way && row.source.is_some())
    else {
        return Ok(());
    };
    let Some(action) = combatant.sheet.actions.iter().find(|own| own.feature == Some(feature)) else {
        return Ok(());
    };
    let attempt = Attempt { actor: id, action: action.id, targets: &[] };
    if let Err(objection) = tracker.battle.validate(&attempt) {
        let message = format!(
            "{} cannot use {}: {}.",
            row.name,
            action.name,
            tracker.battle.explain(&attempt, objection)
        );
        object(tracker, rulings, objection.into(), message)?;
    }
    tracker.battle.befall(&attempt);
    Ok(())
}

/// A row has one of each property.
fn make_room_for(tracker: &mut Tracker, id: Id, new: &Property) -> Result<(), Refused> {
    if matches!(new, Property::Init(_) | Property::FixedInit(_)) {
        return Err(Refused::new(Reason::NotUnderstood, "A score is set like `init NAME N`."));
    }
    let is_same = |old: &RowItem| matches!(old, RowItem::Property(old) if old.name() == new.name());
    let replaced = tracker.items(id).find(|(_, old, _)| is_same(old));
    if let Some((place, ..)) = replaced {
        tracker.remove_item(id, place);
    }
    Ok(())
}

fn add_one<'a>(tracker: &mut Tracker<'a>, id: Id, item: &'a RowItem) -> Result<(), Refused> {
    let target = tracker.battle.name(id);
    match tracker.mark(id, item).map(|mark| tracker.battle.add_mark(id, mark)) {
        None => tracker.note(id, item),
        Some(Ok(())) => {}
        Some(Err(Mismark::NotAtZero)) => {
            return Err(Refused::new(Reason::NotDying, format!("{target} is not at 0 hit points.")));
        }
        Some(Err(Mismark::AboveTheMaximum(max))) => {
            let message =
                format!("{} hit points are more than {target}'s maximum of {max}.", tracker.battle[id].hp);
            return Err(Refused::new(Reason::NotUnderstood, message));
        }
    }
    let item = match item {
        // The engine has told of these.
        RowItem::Effect(_) | RowItem::Concentrating(_) => return Ok(()),
        RowItem::Temp(_) => &RowItem::Temp(tracker.battle[id].temp),
        other => other,
    };
    tracker.battle.decider.hear(Event::Noted { target, item: &item.to_string(), added: true });
    Ok(())
}

/// Of several rows, it is enough that one has it.
pub(super) fn remove(
    tracker: &mut Tracker,
    encounter: &Encounter,
    rows: &[Id],
    name: &str,
) -> Result<(), Refused> {
    let removed: Vec<bool> = rows.iter().map(|&id| remove_from(tracker, id, name)).collect();
    let (Some(&id), false) = (rows.first(), removed.contains(&true)) else { return Ok(()) };
    let row = &tracker.fight.rows[id];
    let message = match row.source {
        Some(Source::Creature(index)) if row.hidden && key(name) == "hidden" => {
            format!(
                "{} is hidden by the words on line {}. Remove `hidden` there.",
                row.name,
                encounter.creatures[index].at.line + 1
            )
        }
        _ => {
            let likely = nearest(name, row.effects.iter().map(String::as_str));
            format!("There is no {} on {}.{}", quoted(name), row.name, refused::did_you_mean(likely))
        }
    };
    Err(Refused::new(Reason::UnknownName, message))
}

fn remove_from(tracker: &mut Tracker, id: Id, name: &str) -> bool {
    let wanted = key(if key(name) == "concentration" { "concentrating" } else { name });
    let is_meant = |text: &str| format!("{} ", key(text)).starts_with(&format!("{wanted} "));
    let is_named = |effect: &Effect| is_same_name(&effect.name, name) || key(&effect.to_string()) == wanted;
    if tracker.battle.end_effects(id, Ending::Removed, |active| is_named(active.effect)) {
        return true;
    }
    let is_its_form =
        tracker.fight.rows[id].block.as_ref().is_some_and(|block| is_same_name(&block.name, name));
    if tracker.battle[id].form.is_some() && (is_its_form || wanted == "form") {
        tracker.battle.end_form(id);
        return true;
    }
    let is_removable =
        |item: &RowItem| !matches!(item, RowItem::Effect(_) | RowItem::Hp { .. } | RowItem::Change(_));
    let found = tracker.items(id).find(|(_, item, _)| is_removable(item) && is_meant(&item.to_string()));
    let Some((place, item, kind)) = found else { return false };
    match kind {
        Some(kind) => tracker.battle.remove_mark(id, kind),
        None => tracker.remove_item(id, place),
    }
    if !matches!(kind, Some(MarkKind::Concentration | MarkKind::Casting | MarkKind::Form)) {
        let target = tracker.battle.name(id);
        tracker.battle.decider.hear(Event::Noted { target, item: &item.to_string(), added: false });
    }
    tracker.battle.settle(id);
    true
}
