//! Spells that are cast from a higher slot than their stat block gives.

use std::sync::Arc;

use super::refused::{Refused, not_understood};
use super::verb::{Request, Verb};
use crate::combat::Combatant;
use crate::content::{Modifier, slot_level};
use crate::model::{Fight, RowNames};
use crate::syntax::Document;
use crate::text::is_same_name;

/// The fight with such spells at their levels, if there are any: the one that is asked for, and those that still last.
pub(super) fn upcast(
    fight: &Fight,
    document: &Document,
    request: &Request,
) -> Result<Option<Fight>, Refused> {
    let names = RowNames::of(fight);
    let mut upcast = None;
    let mut cast = |caster: usize, spell: &str, level| {
        let row = &mut upcast.get_or_insert_with(|| fight.clone()).rows[caster];
        row.creature.with_slot(spell, level).map(|creature| row.creature = Arc::new(creature))
    };
    let asked = match (&request.verb, request.rulings.slot) {
        (&Verb::Use { actor, action, .. }, Some(level)) => Some((actor, action, level)),
        _ => None,
    };
    for (bearer, row) in fight.rows.iter().enumerate() {
        for effect in row.written(document).into_iter().flat_map(|row| row.effects()) {
            let caster = effect.source.as_ref().map_or(Some(bearer), |name| names.one(name).ok());
            for modifier in &effect.modifiers {
                if let (Modifier::Level(level), Some(caster)) = (modifier, caster) {
                    cast(caster, &effect.name, *level);
                }
            }
        }
    }
    if let Some((actor, action, level)) = asked {
        let actions = fight.rows[actor].creature.actions();
        // The slot of a weapon's attack is for what it is made `--with`, such as a smite.
        let added =
            actions.iter().filter(|own| request.rulings.with.iter().any(|name| is_same_name(name, own.name)));
        let casting =
            [&actions[action.0]].into_iter().chain(added).find_map(|own| own.whole?.casting.as_ref());
        let name = actions[action.0].name;
        casting.and_then(|own| cast(actor, &own.spell.feature.name, level)).ok_or_else(|| {
            not_understood(match casting.map(|own| own.spell.level) {
                None => format!("{name} is not a spell that we know, so it takes no --slot."),
                Some(0) => format!("{name} takes no slot."),
                Some(least) => format!("{name} takes a slot of level {least} to 9."),
            })
        })?;
    }
    Ok(upcast)
}

/// The lowest level above an empty pool's at which a caster has a slot left.
pub(super) fn next_higher(caster: &Combatant, empty: &str) -> Option<u8> {
    let least = slot_level(empty)?;
    let left = caster.sheet.resources.iter().zip(&caster.spent).filter(|(pool, spent)| **spent < pool.size);
    left.filter_map(|(pool, _)| slot_level(&pool.name)).filter(|&level| level > least).min()
}
