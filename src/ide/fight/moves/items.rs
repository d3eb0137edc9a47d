//! Putting an item on rows, and taking one off.

use super::object;
use crate::combat::{Ending, Event, Id, Life, Log};
use crate::diagnostic::quoted;
use crate::ide::fight::table::Slot;
use crate::ide::fight::{Refused, Rulings, Table, naming};
use crate::model::{Encounter, Source};
use crate::rules::Condition;
use crate::syntax::{Effect, RowItem};
use crate::text::{is_same_name, key, nearest};

pub(super) fn add<'a>(
    table: &mut Table<'a>,
    rows: &[Id],
    items: &'a [RowItem],
    rulings: &Rulings,
) -> Result<(), Refused> {
    for item in items {
        for &id in rows {
            match item {
                RowItem::Effect(effect) => add_effect(table, id, effect, rulings)?,
                RowItem::Change(change) => table.battle.change(id, change),
                RowItem::Concentrating(on) => {
                    table.battle.concentrate(id, on.as_ref().map(|on| on.text.as_str()))
                }
                _ => add_plainly(table, id, item)?,
            }
            table.battle.settle(id);
        }
    }
    Ok(())
}

fn add_effect<'a>(
    table: &mut Table<'a>,
    id: Id,
    effect: &'a Effect,
    rulings: &Rulings,
) -> Result<(), Refused> {
    for name in effect.people() {
        table.names.one(&name.text).map_err(naming::misnamed)?;
    }
    if let Some(condition) = table.battle.immunity(id, effect) {
        object(
            table,
            rulings,
            "immune",
            format!("{} is immune to being {condition}.", table.battle.name(id)),
        )?;
    }
    let (active, name) = (table.activate(id, effect), effect.name.text.as_str());
    if let Some(caster) = active.sustained_by {
        let on = table.battle.fighters[caster].concentration.map(|own| own.on);
        if on.is_none_or(|on| on.is_some_and(|on| !is_same_name(on, name))) {
            table.battle.concentrate(caster, Some(name));
        }
    }
    // `exhaustion 2` says how much there is, and `exhaustion` adds a level.
    if effect.level.is_some() {
        table.battle.fighters[id].effects.retain(|old| old.effect.condition != Some(Condition::Exhaustion));
    }
    table.battle.impose(id, active);
    active.sustained_by.into_iter().for_each(|caster| table.battle.settle(caster));
    Ok(())
}

fn add_plainly<'a>(table: &mut Table<'a>, id: Id, item: &'a RowItem) -> Result<(), Refused> {
    let fighter = &mut table.battle.fighters[id];
    let target = fighter.name;
    match *item {
        RowItem::Hp { current, max } => {
            (fighter.base_max_hp, fighter.hp) = (max.or(fighter.base_max_hp).or(Some(current)), current);
            fighter.refresh(table.battle.edition);
            if current > fighter.status.max_hp {
                let message = format!(
                    "{current} hit points are more than {target}'s maximum of {}.",
                    fighter.status.max_hp
                );
                return Err(Refused::new("not-understood", message));
            }
        }
        RowItem::Stable | RowItem::DeathSaves { .. } if fighter.hp > 0 && fighter.base_max_hp.is_some() => {
            return Err(Refused::new("not-dying", format!("{target} is not at 0 hit points.")));
        }
        RowItem::Property(ref property) if property.name().starts_with("init") => {
            return Err(Refused::new("not-understood", "A score is set like `init NAME N`."));
        }
        RowItem::DeathSaves { .. } if fighter.life == Life::Stable => fighter.life = Life::Down,
        _ => {}
    }
    if let RowItem::Property(new) = item {
        let is_same = |old: &RowItem| matches!(old, RowItem::Property(old) if old.name() == new.name());
        let replaced = table.items(id).find(|(_, old, _)| is_same(old));
        replaced.into_iter().for_each(|(place, ..)| table.strike(id, place));
    }
    if table.put_on(id, item).is_none() {
        table.note(id, item);
    }
    // Temporary hit points do not add up: the higher number stays.
    let item =
        if let RowItem::Temp(_) = item { &RowItem::Temp(table.battle.fighters[id].temp) } else { item };
    table.battle.log.hear(Event::Noted { target, item: &item.to_string(), added: true });
    Ok(())
}

/// Of several rows, it is enough that one has it.
pub(super) fn remove(
    table: &mut Table,
    encounter: &Encounter,
    rows: &[Id],
    name: &str,
) -> Result<(), Refused> {
    let removed: Vec<bool> = rows.iter().map(|&id| remove_from(table, id, name)).collect();
    let Some(&id) = rows.first().filter(|_| !removed.contains(&true)) else { return Ok(()) };
    let row = &table.fight.rows[id];
    let message = match row.source {
        Some(Source::Creature(index)) if row.hidden && key(name) == "hidden" => {
            format!(
                "{} is hidden by line {}. Remove `hidden` there.",
                row.name,
                encounter.creatures[index].at.line + 1
            )
        }
        _ => {
            let likely = nearest(name, row.effects.iter().map(String::as_str));
            format!("There is no {} on {}.{}", quoted(name), row.name, naming::did_you_mean(likely))
        }
    };
    Err(Refused::new("unknown-name", message))
}

fn remove_from(table: &mut Table, id: Id, name: &str) -> bool {
    let wanted = key(if key(name) == "concentration" { "concentrating" } else { name });
    let is_meant = |text: &str| format!("{} ", key(text)).starts_with(&format!("{wanted} "));
    let is_named =
        |effect: &Effect| is_same_name(&effect.name.text, name) || key(&effect.to_string()) == wanted;
    if table.battle.end_effects(id, Ending::Removed, |active| is_named(active.effect)) {
        return true;
    }
    let is_removable =
        |item: &RowItem| !matches!(item, RowItem::Effect(_) | RowItem::Hp { .. } | RowItem::Change(_));
    let found = table.items(id).find(|(_, item, _)| is_removable(item) && is_meant(&item.to_string()));
    let Some((place, item, slot)) = found else { return false };
    let fighter = &mut table.battle.fighters[id];
    match slot {
        Some(Slot::Concentration) => table.battle.end_concentration(id),
        Some(Slot::Casting) => table.battle.interrupt(id),
        other => {
            match other {
                Some(Slot::Temp) => fighter.temp = 0,
                Some(Slot::At) => fighter.at = None,
                Some(Slot::Used(resource)) => fighter.spent[resource] = 0,
                Some(Slot::Legendary) => fighter.legendary_left = fighter.sheet.legendary_uses,
                Some(Slot::Life) => {
                    (fighter.life, fighter.hp) = (Life::Up, fighter.base_max_hp.map_or(1, |_| fighter.hp))
                }
                _ => table.strike(id, place),
            }
            let target = table.battle.name(id);
            table.battle.log.hear(Event::Noted { target, item: &item.to_string(), added: false });
        }
    }
    table.battle.settle(id);
    true
}
