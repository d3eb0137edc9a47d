//! A fight's rows, together with the battle that they stand for.

mod read;
mod write;

use std::collections::HashSet;

pub(super) use read::spent;

use super::dm::Dm;
use super::refused::{Reason, Refused};
use crate::combat::{Battle, Id, MarkKind, Sheet};
use crate::model::{Encounter, Fight, FightRow, File, RowNames, Source};
use crate::syntax::{Document, Row, RowItem, Statement};

/// One move rolls no more than this.
pub(super) const MOST_DICE: i64 = 100_000;

pub struct Tracker<'a> {
    pub battle: Battle<'a, Dm>,
    pub fight: &'a Fight,
    pub names: RowNames<'a>,
    document: &'a Document,
    texts: Vec<RowText<'a>>,
}

struct RowText<'a> {
    written: &'a Row,
    /// What each item stands for. The engine knows nothing of an item that has no kind.
    kinds: Vec<Option<MarkKind>>,
    /// Its combatant as it was read. What is still the same is left as the DM typed it.
    as_read: Vec<(MarkKind, String)>,
    /// The places of items with no kind that are to be taken away.
    removed: HashSet<usize>,
    /// New items with no kind.
    notes: Vec<String>,
}

/// The encounter and its fight, if all of it could be read.
pub fn readable(file: &File, encounter: usize) -> Result<(&Encounter, &Fight), Refused> {
    let no_fight = || {
        Refused::new(Reason::NoFight, "This encounter has no initiative order yet. Roll initiative first.")
    };
    let encounter = file.analysis.encounters.get(encounter).ok_or_else(no_fight)?;
    if !encounter.is_readable() {
        return Err(Refused::unreadable(file.unreadable(encounter, "changed")));
    }
    if let Some(broken) = encounter.broken_definition() {
        return Err(Refused::new(
            Reason::Unreadable,
            format!("Nothing was changed, because the definition of {broken} has an error."),
        ));
    }
    Ok((encounter, encounter.fight.as_ref().filter(|fight| !fight.rows.is_empty()).ok_or_else(no_fight)?))
}

/// Gives one for each row.
pub fn sheets<'a>(document: &Document, encounter: &'a Encounter, fight: &'a Fight) -> Vec<Sheet<'a>> {
    let sheet = |row: &'a FightRow| {
        let mut sheet = match row.source {
            Some(Source::Character(_)) => Sheet::of_character(&row.figures, &row.creature),
            Some(Source::Creature(index)) => {
                Sheet::of_creature(&row.figures, &row.creature, encounter.creatures[index].lair)
            }
            _ => Sheet::of_creature(&row.figures, &row.creature, false),
        };
        let own = |item: &RowItem| if let RowItem::Legendary { of, .. } = item { *of } else { None };
        sheet.legendary_uses =
            row.written(document).and_then(|row| row.find(own)).unwrap_or(sheet.legendary_uses);
        sheet
    };
    fight.rows.iter().map(sheet).collect()
}

impl<'a> Tracker<'a> {
    /// Applies what is pending, from the top down, and says to whom. A tally on a row without hit points stays.
    pub fn apply_pending(&mut self) -> Vec<Id> {
        let mut pending = Vec::new();
        for (id, (row, text)) in self.fight.rows.iter().zip(&mut self.texts).enumerate() {
            for (place, item) in text.written.items.iter().enumerate() {
                if let RowItem::Change(change) = &item.value
                    && row.hp.is_some()
                {
                    text.removed.insert(place);
                    pending.push((row.line, id, change));
                }
            }
        }
        for &line in &self.fight.group_changes {
            if let Some(Statement::GroupChange(group)) = self.document.line(line).map(|line| &line.statement)
            {
                let mut seen = HashSet::new();
                let rows = self.names.each(&group.names()).into_iter().flatten().flatten();
                pending.extend(rows.filter(|&id| seen.insert(id)).map(|id| (line, id, &group.change)));
            }
        }
        pending.sort_by_key(|&(line, ..)| line);
        (0..self.texts.len()).for_each(|id| self.battle.settle(id));
        pending.iter().for_each(|&(_, id, change)| self.battle.change(id, change));
        pending.into_iter().map(|(_, id, _)| id).collect()
    }

    /// A row's items as they were read, each with its place and its kind.
    pub(super) fn items(&self, id: Id) -> impl Iterator<Item = (usize, &'a RowItem, Option<MarkKind>)> {
        let text = &self.texts[id];
        text.written
            .items
            .iter()
            .zip(&text.kinds)
            .enumerate()
            .map(|(place, (item, &kind))| (place, &item.value, kind))
    }

    pub(super) fn remove_item(&mut self, id: Id, place: usize) {
        self.texts[id].removed.insert(place);
    }

    pub(super) fn note(&mut self, id: Id, item: &RowItem) {
        self.texts[id].notes.push(item.to_string());
    }
}
