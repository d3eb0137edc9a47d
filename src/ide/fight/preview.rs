//! What each row would come to if the pending changes were folded in. No die is rolled.

use super::{Table, sheets};
use crate::combat::{Fighter, Life, RollsFor};
use crate::dice::Roller;
use crate::ide::File;
use crate::model::{Encounter, Fight};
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
    let (sheets, mut roller) = (sheets(file, encounter, fight), Roller::seeded(0));
    let mut table = Table::read(file, fight, &sheets, RollsFor::NoOne, &mut roller);
    let mut changed = table.fold();
    changed.sort_unstable();
    changed.dedup();
    let outcome = |id: usize| {
        let fighter = &table.battle.fighters[id];
        let saves = table.battle.log.open_saves.iter().filter(|(name, _)| name == fighter.name);
        let dcs = joined(saves.map(|(_, dc)| dc), ", ");
        let is_moot = fighter.concentration.is_none() && fighter.life != Life::Down;
        let save = (!dcs.is_empty() && !is_moot).then(|| format!("Con save DC {dcs}"));
        let temp = (fighter.temp > 0 && fighter.base_max_hp.is_some())
            .then(|| format!("temp {}", thousands(fighter.temp)));
        let hp = fighter
            .base_max_hp
            .map(|_| format!("→ {}/{}", thousands(fighter.hp), thousands(fighter.status.max_hp)));
        let defence = table
            .battle
            .log
            .defences
            .iter()
            .find(|(name, _)| name == fighter.name)
            .map(|(_, defence)| defence.clone());
        (id, [hp, fate(fighter), save, defence, temp].into_iter().flatten().collect())
    };
    changed.into_iter().map(outcome).collect()
}

fn fate(fighter: &Fighter) -> Option<String> {
    match fighter.life {
        Life::Up | Life::Stable => None,
        Life::Down => Some("down".to_owned()),
        Life::Dying { successes: 0, failures: 0 } => Some("dying".to_owned()),
        Life::Dying { successes, failures } => Some(format!("saves {successes}/{failures}")),
        Life::Dead => Some("dead".to_owned()),
    }
}
