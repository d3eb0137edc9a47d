//! From fighters back to rows, changing only what has changed.

use super::{Slot, Table};
use crate::combat::{Active, Casting, Id, Life};
use crate::ide::order;
use crate::rules::Condition;
use crate::syntax::{Duration, Effect, Modifier, RowItem, aimed_spell};
use crate::text::{Cols, Edit, Word};

impl Table<'_> {
    /// The rows stay in their order.
    pub fn edits(&self) -> Vec<Edit> {
        let (document, fight) = (self.document, self.fight);
        let mut edits: Vec<Edit> = (0..self.seats.len()).filter_map(|id| self.row_edit(id)).collect();
        edits.extend(order::move_mark(document, fight, self.battle.actor()));
        edits.extend(fight.group_changes.iter().map(|&line| document.remove_statement(line)));
        if let Some(header) = document.line(fight.line).filter(|_| self.battle.round != fight.round) {
            let start = header.keyword.map_or(header.layout.code.end, |(_, at)| at.end);
            let after_keyword = Cols::new(start, header.layout.code.end);
            edits.push(Edit::replace(after_keyword.on(fight.line), format!(" round {}", self.battle.round)));
        }
        edits
    }

    fn row_edit(&self, id: Id) -> Option<Edit> {
        let (seat, line) = (&self.seats[id], self.fight.rows[id].line);
        let now = self.describe(id);
        let text_in = |state: &[(Slot, String)], slot| {
            state.iter().find(|(own, _)| *own == slot).map(|(_, text)| text.clone())
        };
        let is_changed = |slot| text_in(&seat.as_read, slot) != text_in(&now, slot);
        let typed: Vec<String> =
            seat.written.items.iter().map(|item| self.document.slice(item.at.on(line)).to_string()).collect();
        let mut items = Vec::new();
        for (place, item, slot) in self.items(id).filter(|(place, ..)| !seat.struck.contains(place)) {
            match slot.filter(|&slot| is_changed(slot) || has_a_length(item)) {
                Some(_) if seat.slots[..place].contains(&slot) => {}
                Some(slot) => items.extend(text_in(&now, slot)),
                None => items.push(typed[place].clone()),
            }
        }
        for (slot, text) in
            now.iter().filter(|&&(slot, _)| is_changed(slot) && !seat.slots.contains(&Some(slot)))
        {
            items.insert(if *slot == Slot::Hp { 0 } else { items.len() }, text.clone());
        }
        let tallies = self.battle.log.tallies.iter().filter(|(name, _)| name == self.battle.name(id));
        items.extend(
            seat.notes
                .iter()
                .cloned()
                .chain(tallies.map(|(_, change)| RowItem::Change(change.clone()).to_string())),
        );
        let after_name = Cols::new(seat.written.name_at.end, self.document.line(line)?.layout.code.end);
        let colon = if items.is_empty() { "" } else { ": " };
        (items != typed).then(|| Edit::replace(after_name.on(line), format!("{colon}{}", items.join(", "))))
    }

    /// All that there is to write of a fighter.
    pub(super) fn describe(&self, id: Id) -> Vec<(Slot, String)> {
        let fighter = &self.battle.fighters[id];
        let (sheet, left) = (fighter.sheet, fighter.legendary_left);
        let life = match fighter.life {
            Life::Up | Life::Down => None,
            Life::Dying { successes, failures } => Some(RowItem::DeathSaves { successes, failures }),
            Life::Stable => Some(RowItem::Stable),
            Life::Dead => Some(RowItem::Dead),
        };
        let is_counted = left != sheet.legendary_uses || self.has_legendary_item(id);
        let singles = [
            (Slot::Hp, fighter.base_max_hp.map(|max| RowItem::Hp { current: fighter.hp, max: Some(max) })),
            (Slot::Temp, (fighter.temp > 0).then_some(RowItem::Temp(fighter.temp))),
            (Slot::Life, life),
            (
                Slot::Concentration,
                fighter.concentration.map(|own| RowItem::Concentrating(own.on.map(Word::new))),
            ),
            (Slot::Casting, fighter.casting.as_ref().map(|casting| self.casting_item(casting))),
            (
                Slot::Legendary,
                is_counted.then_some(RowItem::Legendary {
                    left,
                    of: Some(sheet.legendary_uses).filter(|&of| of > 0),
                }),
            ),
            (Slot::At, fighter.at.map(RowItem::At)),
        ];
        let used =
            sheet.resources.iter().zip(&fighter.spent).enumerate().map(|(index, (resource, &spent))| {
                let text =
                    if spent == 1 { resource.name.to_owned() } else { format!("{} {spent}", resource.name) };
                (Slot::Used(index), (spent > 0).then(|| RowItem::Used(Word::new(text))))
            });
        let effects = fighter
            .effects
            .iter()
            .map(|active| (Slot::Effect(active.effect, active.source), Some(self.effect_item(id, active))));
        singles
            .into_iter()
            .chain(used)
            .chain(effects)
            .filter_map(|(slot, item)| Some((slot, item?.to_string())))
            .collect()
    }

    /// Once written it stays, since it may be all that says how many uses there are.
    fn has_legendary_item(&self, id: Id) -> bool {
        let items = self.fight.rows[id].written(self.document).into_iter().flat_map(|row| &row.items);
        { items }.any(|item| matches!(item.value, RowItem::Legendary { .. }))
    }

    fn effect_item(&self, bearer: Id, active: &Active) -> RowItem {
        let mut effect = Effect { circumstance: None, ..active.effect.clone() };
        let name = |id| Word::new(self.battle.name(id));
        // No rule asks who knocked someone down.
        let is_a_fall = effect.condition == Some(Condition::Prone)
            && active.expiry.is_none()
            && active.sustained_by.is_none();
        if let Some(source) = active.source {
            effect.source =
                (source != bearer && (!is_a_fall || effect.source.is_some())).then(|| name(source));
        }
        effect.duration = active.expiry.map(|expiry| Duration::Until {
            round: expiry.round,
            through: expiry.through,
            turn_of: (expiry.turn_of != active.source.unwrap_or(bearer)).then(|| name(expiry.turn_of)),
        });
        if effect.condition == Some(Condition::Exhaustion) {
            effect.level = Some(active.level);
        }
        if active.sustained_by.is_some() && !effect.needs_concentration() {
            effect.modifiers.push(Modifier::Concentration);
        }
        RowItem::Effect(Box::new(effect))
    }

    fn casting_item(&self, casting: &Casting) -> RowItem {
        let name = aimed_spell(casting.name, casting.targets.iter().map(|&target| self.battle.name(target)));
        let duration =
            casting.until_round.map(|round| Duration::Until { round, through: false, turn_of: None });
        RowItem::Casting(Box::new(Effect { name: Word::new(name), duration, ..Effect::default() }))
    }
}

/// `for 3 rounds` must become a round's number, or it would start afresh on every reading.
fn has_a_length(item: &RowItem) -> bool {
    matches!(item, RowItem::Effect(effect) | RowItem::Casting(effect) if matches!(effect.duration, Some(Duration::For(_))))
}
