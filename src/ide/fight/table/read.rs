//! From rows to fighters.

use std::sync::LazyLock;

use super::{Seat, Slot, Table};
use crate::combat::{Active, Battle, Casting, Concentration, Fighter, Id, Life, RollsFor, Sheet};
use crate::dice::Roller;
use crate::ide::File;
use crate::ide::fight::Record;
use crate::model::{Fight, FightRow, RowNames};
use crate::rules::Edition;
use crate::syntax::{Document, Duration, Effect, Row, RowItem};
use crate::text::{Word, is_same_name};

impl<'a> Table<'a> {
    pub fn read(
        file: &'a File,
        fight: &'a Fight,
        sheets: &'a [Sheet<'a>],
        rolls_for: RollsFor,
        roller: &'a mut Roller,
    ) -> Self {
        Self::of(&file.document, file.analysis.settings.edition, fight, sheets.iter(), rolls_for, roller)
    }

    pub fn of(
        document: &'a Document,
        edition: Edition,
        fight: &'a Fight,
        sheets: impl Iterator<Item = &'a Sheet<'a>>,
        rolls_for: RollsFor,
        roller: &'a mut Roller,
    ) -> Self {
        static BLANK: LazyLock<Row> = LazyLock::new(Row::default);
        let fighter = |(row, sheet): (&'a FightRow, &'a Sheet<'a>)| {
            let hp = row.hp.unwrap_or(1);
            // A character who was set to 0 by hand drops once the rows are settled.
            let life = if hp == 0 && !sheet.is_character { Life::Down } else { Life::Up };
            Fighter { hp, life, ..Fighter::new(&row.name, sheet, row.max_hp) }
        };
        let fighters = fight.rows.iter().zip(sheets).map(fighter).collect();
        let battle = Battle::new(edition, fighters, rolls_for, roller, Record::default());
        let battle = Battle { round: fight.round, turn: fight.turn(), ..battle };
        let names = RowNames::of(fight);
        let mut table = Self { battle, fight, names, document, seats: Vec::new() };
        for (id, row) in fight.rows.iter().enumerate() {
            let written = row.written(document).unwrap_or(&BLANK);
            let slots = written.items.iter().map(|item| table.put_on(id, &item.value)).collect();
            table.battle.fighters[id].refresh(table.battle.edition);
            let as_read = table.describe(id);
            table.seats.push(Seat { written, slots, as_read, struck: Default::default(), notes: Vec::new() });
        }
        table
    }

    /// Makes a fighter as an item says, and draws no conclusions.
    pub fn put_on(&mut self, id: Id, item: &'a RowItem) -> Option<Slot> {
        let sheet = self.battle.fighters[id].sheet;
        match item {
            RowItem::Effect(effect) => {
                let active = self.activate(id, effect);
                self.battle.fighters[id].effects.push(active);
                return Some(Slot::Effect(active.effect, active.source));
            }
            RowItem::Casting(effect) => self.battle.fighters[id].casting = Some(self.casting(sheet, effect)),
            _ => {}
        }
        let fighter = &mut self.battle.fighters[id];
        let mut fall = |life| {
            fighter.life =
                if fighter.life == Life::Dead || (fighter.life == Life::Stable && life != Life::Dead) {
                    fighter.life
                } else {
                    life
                };
            fighter.hp = if fighter.base_max_hp.is_none() { 0 } else { fighter.hp };
            Slot::Life
        };
        Some(match item {
            RowItem::Dead => fall(Life::Dead),
            RowItem::Stable => fall(Life::Stable),
            &RowItem::DeathSaves { successes, failures } => fall(Life::Dying { successes, failures }),
            RowItem::Hp { .. } => Slot::Hp,
            RowItem::Casting(_) => Slot::Casting,
            RowItem::Temp(points) => {
                fighter.temp = fighter.temp.max(*points);
                Slot::Temp
            }
            RowItem::Concentrating(on) => {
                fighter.concentration = Some(Concentration { on: on.as_ref().map(|on| on.text.as_str()) });
                Slot::Concentration
            }
            RowItem::Used(used) => {
                let (resource, count) = spent(sheet, used)?;
                fighter.spent[resource] = fighter.spent[resource].saturating_add(count);
                Slot::Used(resource)
            }
            RowItem::Legendary { left, .. } => {
                fighter.legendary_left = *left;
                Slot::Legendary
            }
            RowItem::At(feet) => {
                fighter.at = Some(*feet);
                Slot::At
            }
            RowItem::Effect(_) | RowItem::Change(_) | RowItem::Property(_) => return None,
        })
    }

    pub fn activate(&self, bearer: Id, effect: &'a Effect) -> Active<'a> {
        let row = |name: Option<&Word>| self.names.one(&name?.text).ok();
        let turn_of = if let Some(Duration::Until { turn_of, .. }) = &effect.duration {
            turn_of.as_ref()
        } else {
            None
        };
        let source = row(effect.source.as_ref());
        let active = self.battle.activate(bearer, effect, source, row(turn_of), false);
        // A source that has yet to join is not the bearer.
        Active {
            sustained_by: active.sustained_by.filter(|_| source.is_some() || effect.source.is_none()),
            ..active
        }
    }

    /// `Ritual on Aria and Brom until round 5`.
    fn casting(&self, sheet: &'a Sheet<'a>, effect: &'a Effect) -> Casting<'a> {
        let until_round =
            self.battle.activate(0, effect, None, None, false).expiry.map(|expiry| expiry.round);
        let action_named =
            |name: &str| sheet.actions.iter().position(|action| is_same_name(action.name, name));
        let note = Casting { name: &effect.name.text, action: None, targets: Vec::new(), until_round };
        let (spell, targets) = self.names.aimed(&effect.name, |name| action_named(name).is_some());
        let targets: Option<Vec<Id>> = targets.iter().map(|name| self.names.one(&name.text).ok()).collect();
        match action_named(spell).zip(targets) {
            Some((action, targets)) => {
                Casting { name: sheet.actions[action].name, action: Some(action), targets, until_round }
            }
            None => note,
        }
    }
}

/// The resource in `used Hex 2`, and how much of it.
fn spent(sheet: &Sheet, used: &Word) -> Option<(usize, i32)> {
    sheet.resource(&used.text).map(|resource| (resource, 1)).or_else(|| {
        let (name, count) = used.text.rsplit_once(' ')?;
        Some((sheet.resource(name)?, count.parse().ok().filter(|&count| count >= 0)?))
    })
}
