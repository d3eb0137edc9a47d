//! From rows to combatants.

use std::sync::LazyLock;

use super::{MOST_DICE, RowText, Tracker};
use crate::combat::{
    ActiveEffect, Battle, Casting, Combatant, Form, Id, Life, Mark, MarkKind, ResourceId, Sheet,
};
use crate::content::Effect;
use crate::dice::Roller;
use crate::model::{Fight, FightRow, File, RowNames};
use crate::rules::Edition;
use crate::syntax::{Document, Located, Property, Row, RowItem};
use crate::text::{Word, is_same_name};
use crate::tracker::dm::Dm;

impl<'a> Tracker<'a> {
    pub fn read(
        file: &'a File,
        fight: &'a Fight,
        sheets: &'a [Sheet<'a>],
        dm: Dm,
        roller: &'a mut Roller,
    ) -> Self {
        Self::of(&file.document, file.analysis.settings.edition, fight, sheets.iter(), dm, roller)
    }

    pub fn of(
        document: &'a Document,
        edition: Edition,
        fight: &'a Fight,
        sheets: impl Iterator<Item = &'a Sheet<'a>>,
        dm: Dm,
        roller: &'a mut Roller,
    ) -> Self {
        static BLANK: LazyLock<Row> = LazyLock::new(Row::default);
        let combatant = |(row, sheet): (&'a FightRow, &'a Sheet<'a>)| {
            Combatant::new(&row.name, sheet, row.is_enemy, row.max_hp, row.hp)
        };
        let mut battle = Battle::new(
            edition,
            fight.rows.iter().zip(sheets).map(combatant).collect(),
            roller,
            dm,
            MOST_DICE,
        );
        (battle.round, battle.turn) = (fight.round, fight.turn());
        let mut tracker = Self { battle, fight, names: RowNames::of(fight), document, texts: Vec::new() };
        for (id, row) in fight.rows.iter().enumerate() {
            let written = row.written(document).unwrap_or(&BLANK);
            let restore = |(place, item): (usize, &'a Located<RowItem>)| match &item.value {
                RowItem::Effect(effect) => {
                    let active = tracker.activate(id, row.effect_at(place, effect));
                    Some(tracker.battle.restore(id, Mark::Effect(active)))
                }
                RowItem::Property(Property::Like(_)) => row.form.map(|own| {
                    let form = Form { hit_points: own.hit_points, own_ac: own.own_ac, is_over: false };
                    tracker.battle.restore(id, Mark::Form(form))
                }),
                RowItem::Form { .. } => row.form.map(|_| MarkKind::FormHitPoints),
                other => tracker.restore(id, other),
            };
            let kinds = written.items.iter().enumerate().map(restore).collect();
            // A spell's name on another row can say that it concentrates.
            if row.concentrating && tracker.battle[id].concentration.is_none() {
                let mut spells = fight.rows.iter().flat_map(|row| &row.implied).map(|(_, effect)| effect);
                let is_its_own = |spell: &&Effect| {
                    spell.needs_concentration()
                        && spell.source.as_ref().is_some_and(|name| tracker.names.one(name).ok() == Some(id))
                };
                let on = spells.find(is_its_own).map(|spell| spell.name.as_str());
                tracker.battle.restore(id, Mark::Concentration(on));
            }
            tracker.battle.finish_restoring(id);
            let as_read = tracker.describe(id);
            tracker.texts.push(RowText {
                written,
                kinds,
                as_read,
                removed: Default::default(),
                notes: Vec::new(),
            });
        }
        tracker
    }

    fn restore(&mut self, id: Id, item: &'a RowItem) -> Option<MarkKind> {
        match self.mark(id, item)? {
            // The model has read these already, with the maximum that the row may leave out.
            Mark::HitPoints { .. } => Some(MarkKind::HitPoints),
            mark => Some(self.battle.restore(id, mark)),
        }
    }

    /// What an item on someone's row means to the engine, if anything.
    pub fn mark(&self, id: Id, item: &'a RowItem) -> Option<Mark<'a>> {
        let sheet = self.battle[id].sheet;
        Some(match item {
            &RowItem::Hp { current, max } => Mark::HitPoints { current, max },
            RowItem::Temp(points) => Mark::Temp(*points),
            RowItem::Dead => Mark::Life(Life::Dead),
            RowItem::Stable => Mark::Life(Life::Stable),
            &RowItem::DeathSaves { successes, failures } => Mark::Life(Life::Dying { successes, failures }),
            RowItem::Effect(effect) => Mark::Effect(self.activate(id, effect)),
            RowItem::Casting(effect) => Mark::Casting(self.casting(sheet, effect)),
            RowItem::Concentrating(on) => Mark::Concentration(on.as_ref().map(|on| on.text.as_str())),
            RowItem::Used(used) => {
                spent(sheet, &used.text).map(|(resource, count)| Mark::Spent(resource, count))?
            }
            RowItem::Legendary { left, .. } => Mark::Legendary(*left),
            RowItem::At(feet) => Mark::At(*feet),
            RowItem::Change(_) | RowItem::Property(_) | RowItem::Form { .. } | RowItem::Regains(_) => {
                return None;
            }
        })
    }

    fn activate(&self, bearer: Id, effect: &'a Effect) -> ActiveEffect<'a> {
        let row = |name: Option<&String>| self.names.one(name?).ok();
        let (turn_of, source) = (row(effect.turn_of()), row(effect.source.as_ref()));
        let mut active = self.battle.activate(bearer, effect, source, turn_of, false);
        // A source that has yet to join is not the bearer.
        if source.is_none() && effect.source.is_some() {
            active.sustained_by = None;
        }
        active
    }

    /// Reads `Ritual on Aria and Brom until round 5`.
    fn casting(&self, sheet: &'a Sheet<'a>, effect: &'a Effect) -> Casting<'a> {
        let until_round =
            self.battle.activate(0, effect, None, None, false).expiry.map(|expiry| expiry.round);
        let action_named =
            |name: &str| sheet.each_action().find(|(_, action)| is_same_name(action.name, name));
        let words = Word::new(&effect.name);
        let (spell, targets) = self.names.aimed(&words, |name| action_named(name).is_some());
        let targets: Option<Vec<Id>> = targets.iter().map(|name| self.names.one(&name.text).ok()).collect();
        match action_named(spell).zip(targets) {
            Some(((id, action), targets)) => {
                Casting { name: action.name, action: Some(id), targets, until_round }
            }
            None => Casting { name: &effect.name, action: None, targets: Vec::new(), until_round },
        }
    }
}

/// The resource in `used Hex 2`, and how much of it.
pub(in crate::tracker) fn spent(sheet: &Sheet, used: &str) -> Option<(ResourceId, i32)> {
    sheet.resource(used).map(|resource| (resource, 1)).or_else(|| {
        let (name, count) = used.rsplit_once(' ')?;
        Some((sheet.resource(name)?, count.parse().ok().filter(|&count| count >= 0)?))
    })
}
