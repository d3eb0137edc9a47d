//! What can be seen ahead without a die: what pending changes come to, what a boss has left, and who is next.

use super::dm::Dm;
use super::rows::{Tracker, sheets};
use crate::combat::{Action, Combatant, Id, Life};
use crate::content::{FeatureKind, Response};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, File};
use crate::syntax::RowItem;
use crate::text::{joined, thousands};

/// For each row that something is pending on, its index and the parts of its outcome, the most needed first.
pub fn outcomes(file: &File, encounter: &Encounter, fight: &Fight) -> Vec<(usize, Vec<String>)> {
    let mut items =
        fight.rows.iter().filter_map(|row| row.written(&file.document)).flat_map(|row| &row.items);
    let is_pending =
        !fight.group_changes.is_empty() || items.any(|item| matches!(item.value, RowItem::Change(_)));
    if !is_pending || !encounter.is_readable() {
        return Vec::new();
    }
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
    let mut tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
    let mut changed = tracker.apply_pending();
    changed.sort_unstable();
    changed.dedup();
    let outcome = |id: usize| {
        let combatant = &tracker.battle[id];
        let saves =
            tracker.battle.decider.record.open_saves.iter().filter(|(name, _)| name == combatant.name);
        let dcs = joined(saves.map(|(_, dc)| dc), ", ");
        let is_moot = combatant.concentration.is_none() && combatant.life != Life::Down;
        let save = (!dcs.is_empty() && !is_moot).then(|| format!("Con save DC {dcs}"));
        let temp = (combatant.temp > 0 && combatant.base_max_hp.is_some())
            .then(|| format!("temp {}", thousands(combatant.temp)));
        let hp = combatant
            .base_max_hp
            .map(|_| format!("→ {}/{}", thousands(combatant.hp), thousands(combatant.status.max_hp)));
        let defence = tracker
            .battle
            .decider
            .record
            .defences
            .iter()
            .find(|(name, _)| name == combatant.name)
            .map(|(_, defence)| defence.clone());
        let form = combatant.form.and_then(|own| match own.hit_points? {
            _ if own.is_over => Some("own form".to_owned()),
            (hp, max) => Some(format!("form {hp}/{max}")),
        });
        (id, [hp, form, fate(combatant), save, defence, temp].into_iter().flatten().collect())
    };
    changed.into_iter().map(outcome).collect()
}

/// For each creature with legendary actions, its index, and the uses and the resistances that it has left.
pub fn legendary(file: &File, encounter: &Encounter, fight: &Fight) -> Vec<(usize, Vec<String>)> {
    let is_a_boss = |&id: &Id| {
        let row = &fight.rows[id];
        row.is_standing() && row.creature.features.iter().any(|own| own.kind == FeatureKind::Legendary)
    };
    let bosses: Vec<Id> = (0..fight.rows.len()).filter(is_a_boss).collect();
    if bosses.is_empty() || !encounter.is_readable() {
        return Vec::new();
    }
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
    let tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
    let left = |id: Id| {
        let boss = &tracker.battle[id];
        let resists = |own: &Action| own.uses.filter(|_| own.responses.contains(Response::Succeed));
        let resistances =
            boss.sheet.actions.iter().find_map(resists).map(|own| format!("resists {}", boss.left_of(own)));
        let uses = format!("legendary {}/{}", boss.legendary_left, boss.sheet.legendary_uses);
        (id, [uses].into_iter().chain(resistances).collect())
    };
    bosses.into_iter().map(left).collect()
}

/// Who has the turn after this one, as the rows stand.
pub fn up_next(tracker: &Tracker) -> Option<Id> {
    let mut order: Vec<Id> =
        super::order::ranked_rows(tracker.fight, None).into_iter().map(|(id, _)| id).collect();
    let actor = order.iter().position(|&id| Some(id) == tracker.fight.turn());
    order.rotate_left(actor.map_or(0, |place| place + 1));
    order.into_iter().find(|&id| !tracker.battle[id].is_out())
}

fn fate(combatant: &Combatant) -> Option<String> {
    match combatant.life {
        Life::Up | Life::Stable => None,
        Life::Down => Some("down".to_owned()),
        Life::Dying { successes: 0, failures: 0 } => Some("dying".to_owned()),
        Life::Dying { successes, failures } => Some(format!("saves {successes}/{failures}")),
        Life::Dead => Some("dead".to_owned()),
    }
}
