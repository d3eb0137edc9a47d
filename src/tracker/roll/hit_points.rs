//! Rolls hit dice in place of their average. Damage that was already taken stays taken.

use super::creatures_meant;
use crate::dice::{Dice, Roller};
use crate::model::{CreatureEntry, Encounter, FightRow, File, Source};
use crate::text::{Cols, Edit};

enum Target<'a> {
    /// One roll for all of an entry.
    Entry(&'a CreatureEntry),
    Row(&'a FightRow),
}

pub fn has_hit_dice(encounter: &Encounter, line: usize) -> bool {
    !targets(encounter, line).is_empty()
}

pub(super) fn roll(file: &File, encounter: &Encounter, line: usize, roller: &mut Roller) -> Vec<Edit> {
    let edit = |(target, dice): (Target, &Dice)| {
        let max = i32::try_from(dice.roll(roller).total.max(1)).ok()?;
        match target {
            Target::Entry(creature) => entry_edit(file, creature, max),
            Target::Row(row) => row_edit(file, row, max),
        }
    };
    targets(encounter, line).into_iter().filter_map(edit).collect()
}

/// Once creatures have rows, their hit points are kept there, one for each.
fn targets(encounter: &Encounter, line: usize) -> Vec<(Target<'_>, &Dice)> {
    let rows = encounter
        .fight
        .as_ref()
        .filter(|fight| fight.readable)
        .map(|fight| fight.rows.as_slice())
        .unwrap_or_default();
    let creature_of =
        |row: &FightRow| if let Some(Source::Creature(index)) = row.source { Some(index) } else { None };
    let meant = creatures_meant(encounter, line);
    let mut targets = Vec::new();
    for row in rows
        .iter()
        .filter(|row| row.line == line || creature_of(row).is_some_and(|index| meant.contains(&index)))
    {
        let own = row.figures.hp.as_ref().and_then(|points| points.dice.as_deref());
        let dice = own.or_else(|| dice(&encounter.creatures[creature_of(row)?], row.line == line));
        targets.extend(dice.map(|dice| (Target::Row(row), dice)));
    }
    for index in meant.filter(|&index| !rows.iter().any(|row| creature_of(row) == Some(index))) {
        let creature = &encounter.creatures[index];
        targets.extend(dice(creature, creature.at.line == line).map(|dice| (Target::Entry(creature), dice)));
    }
    targets
}

/// Hit points that the DM wrote as a number are only rolled over when asked for on that very line.
fn dice(creature: &CreatureEntry, pointed_at: bool) -> Option<&Dice> {
    let printed = match &creature.block {
        Some(block) if pointed_at => block.figures.hp.as_ref(),
        _ => None,
    };
    creature.figures.hp.iter().chain(printed).find_map(|points| points.dice.as_deref())
}

fn entry_edit(file: &File, creature: &CreatureEntry, max: i32) -> Option<Edit> {
    let (entry, line) = (file.document.entry(creature.at)?, creature.at.line);
    let text = match creature.figures.hp.as_ref().and_then(|points| Some((points.current?, points.max))) {
        Some((current, old_max)) => format!("hp {}/{max}", after_damage(current, old_max, max)),
        None => format!("hp {max}"),
    };
    Some(
        entry
            .property("hp")
            .map_or_else(|| entry.append(line, &text), |written| Edit::replace(written.at.on(line), &text)),
    )
}

fn row_edit(file: &File, row: &FightRow, max: i32) -> Option<Edit> {
    let written = file.document.line(row.line)?.row()?;
    let text = format!("hp {}/{max}", after_damage(row.hp?, row.max_hp?, max));
    Some(match (written.hp_item(), written.items.first()) {
        (Some(item), _) => Edit::replace(item.at.on(row.line), text),
        (None, Some(first)) => {
            Edit::replace(Cols::new(written.name_at.end, first.at.start).on(row.line), format!(": {text}, "))
        }
        (None, None) => Edit::insert(written.name_at.on(row.line).end(), format!(": {text}")),
    })
}

/// A roll neither kills a creature nor raises one.
fn after_damage(current: i32, old_max: i32, max: i32) -> i32 {
    if current == 0 { 0 } else { (max - (old_max - current)).max(1) }
}
