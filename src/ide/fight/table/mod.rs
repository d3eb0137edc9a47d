//! A fight's rows, together with the battle that they stand for.

mod read;
mod write;

use std::collections::HashSet;

use super::Record;
use crate::combat::{Battle, Id, Sheet};
use crate::ide::File;
use crate::model::{Encounter, Fight, FightRow, RowNames, Source};
use crate::syntax::{Document, Effect, Row, RowItem, Statement};

pub(in crate::ide) struct Table<'a> {
    pub battle: Battle<'a, Record>,
    pub fight: &'a Fight,
    pub names: RowNames<'a>,
    document: &'a Document,
    seats: Vec<Seat<'a>>,
}

/// One row's text.
struct Seat<'a> {
    written: &'a Row,
    /// What each item stands for. The engine knows nothing of those with none.
    slots: Vec<Option<Slot>>,
    /// Its fighter as it was read. What is still the same is left as the DM typed it.
    as_read: Vec<(Slot, String)>,
    /// Of the items without a slot, those to take away, and new ones.
    struck: HashSet<usize>,
    notes: Vec<String>,
}

/// A part of a fighter's state that is written as one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ide) enum Slot {
    Hp,
    Temp,
    Life,
    Concentration,
    Casting,
    Legendary,
    At,
    /// An index into the sheet's resources.
    Used(usize),
    /// An effect is known by where its text is, and by its source.
    Effect(*const Effect, Option<Id>),
}

/// One for each row.
pub(in crate::ide) fn sheets<'a>(file: &File, encounter: &'a Encounter, fight: &'a Fight) -> Vec<Sheet<'a>> {
    let in_lair = |index: usize| encounter.creatures[index].lair;
    let sheet = |row: &'a FightRow| {
        let mut sheet = match row.source {
            Some(Source::Character(index)) => {
                Sheet::of_character(&encounter.characters[index], &row.figures, row.block.as_deref())
            }
            Some(Source::Creature(index)) => {
                Sheet::of_creature(&row.figures, row.block.as_deref(), in_lair(index))
            }
            _ => Sheet::of_creature(&row.figures, row.block.as_deref(), false),
        };
        let own = |item: &RowItem| if let RowItem::Legendary { of, .. } = item { *of } else { None };
        sheet.legendary_uses =
            row.written(&file.document).and_then(|row| row.find(own)).unwrap_or(sheet.legendary_uses);
        sheet
    };
    fight.rows.iter().map(sheet).collect()
}

impl<'a> Table<'a> {
    /// Applies what is pending, from the top down, and says to whom. A tally on a row without hit points stays.
    pub fn fold(&mut self) -> Vec<Id> {
        let mut pending = Vec::new();
        for (id, (row, seat)) in self.fight.rows.iter().zip(&mut self.seats).enumerate() {
            for (place, item) in seat.written.items.iter().enumerate().filter(|_| row.hp.is_some()) {
                if let RowItem::Change(change) = &item.value {
                    seat.struck.insert(place);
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
        (0..self.seats.len()).for_each(|id| self.battle.settle(id));
        pending.iter().for_each(|&(_, id, change)| self.battle.change(id, change));
        pending.into_iter().map(|(_, id, _)| id).collect()
    }

    /// A row's items as they were read, each with its place and its slot.
    pub fn items(&self, id: Id) -> impl Iterator<Item = (usize, &'a RowItem, Option<Slot>)> {
        let seat = &self.seats[id];
        seat.written
            .items
            .iter()
            .zip(&seat.slots)
            .enumerate()
            .map(|(place, (item, &slot))| (place, &item.value, slot))
    }

    pub fn strike(&mut self, id: Id, place: usize) {
        self.seats[id].struck.insert(place);
    }

    pub fn note(&mut self, id: Id, item: &RowItem) {
        self.seats[id].notes.push(item.to_string());
    }
}
