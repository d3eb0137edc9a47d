//! From combatants back to rows, changing only what has changed.

use super::Tracker;
use crate::combat::{ActiveEffect, Casting, Expiry, Id, Life, MarkKind, ResourceId};
use crate::content::{Duration, Effect, Modifier};
use crate::dice::Plain;
use crate::rules::Condition;
use crate::syntax::{Property, RowItem, aimed_spell};
use crate::text::{Cols, Edit, Word};
use crate::tracker::order;

impl Tracker<'_> {
    /// The rows stay in their order.
    pub fn edits(&self) -> Vec<Edit> {
        let (document, fight) = (self.document, self.fight);
        let mut edits: Vec<Edit> = (0..self.texts.len()).filter_map(|id| self.row_edit(id)).collect();
        edits.extend(order::move_mark(document, fight, self.battle.actor()));
        edits.extend(fight.group_changes.iter().map(|&line| document.remove_statement(line)));
        if let Some(header) = document.line(fight.line)
            && self.battle.round != fight.round
        {
            let start = header.keyword.map_or(header.layout.code.end, |(_, at)| at.end);
            let after_keyword = Cols::new(start, header.layout.code.end);
            edits.push(Edit::replace(after_keyword.on(fight.line), format!(" round {}", self.battle.round)));
        }
        edits
    }

    fn row_edit(&self, id: Id) -> Option<Edit> {
        let (text, line) = (&self.texts[id], self.fight.rows[id].line);
        let now = self.describe(id);
        let text_in = |state: &[(MarkKind, String)], kind| {
            state.iter().find(|(own, _)| *own == kind).map(|(_, text)| text.clone())
        };
        let is_changed = |kind| text_in(&text.as_read, kind) != text_in(&now, kind);
        let typed: Vec<String> =
            text.written.items.iter().map(|item| self.document.slice(item.at.on(line)).to_string()).collect();
        let mut items = Vec::new();
        for (place, item, kind) in self.items(id).filter(|(place, ..)| !text.removed.contains(place)) {
            match kind.filter(|&kind| is_changed(kind) || self.needs_a_round(id, place, item)) {
                Some(_) if text.kinds[..place].contains(&kind) => {}
                Some(kind) => items.extend(text_in(&now, kind)),
                None => items.push(typed[place].clone()),
            }
        }
        for (kind, item) in
            now.iter().filter(|&&(kind, _)| is_changed(kind) && !text.kinds.contains(&Some(kind)))
        {
            items.insert(if *kind == MarkKind::HitPoints { 0 } else { items.len() }, item.clone());
        }
        let tallies =
            self.battle.decider.record.tallies.iter().filter(|(name, _)| name == self.battle.name(id));
        items.extend(
            text.notes
                .iter()
                .cloned()
                .chain(tallies.map(|(_, change)| RowItem::Change(change.clone()).to_string())),
        );
        let after_name = Cols::new(text.written.name_at.end, self.document.line(line)?.layout.code.end);
        let colon = if items.is_empty() { "" } else { ": " };
        (items != typed).then(|| Edit::replace(after_name.on(line), format!("{colon}{}", items.join(", "))))
    }

    pub(super) fn describe(&self, id: Id) -> Vec<(MarkKind, String)> {
        self.state(id).into_iter().map(|(kind, item)| (kind, item.to_string())).collect()
    }

    /// All that there is to write of a combatant.
    pub(in crate::tracker) fn state(&self, id: Id) -> Vec<(MarkKind, RowItem)> {
        let combatant = &self.battle[id];
        let (sheet, left) = (combatant.sheet, combatant.legendary_left);
        let life = match combatant.life {
            Life::Up | Life::Down => None,
            Life::Dying { successes, failures } => Some(RowItem::DeathSaves { successes, failures }),
            Life::Stable => Some(RowItem::Stable),
            Life::Dead => Some(RowItem::Dead),
        };
        let is_counted = left != sheet.legendary_uses || self.has_legendary_item(id);
        let form = combatant.form.filter(|form| !form.is_over);
        let like =
            form.and(self.fight.rows[id].block.as_ref()).map(|block| Property::Like(Word::new(&block.name)));
        let singles = [
            (
                MarkKind::HitPoints,
                combatant.base_max_hp.map(|max| RowItem::Hp { current: combatant.hp, max: Some(max) }),
            ),
            (MarkKind::Temp, (combatant.temp > 0).then_some(RowItem::Temp(combatant.temp))),
            (MarkKind::Form, like.map(RowItem::Property)),
            (
                MarkKind::FormHitPoints,
                form.and_then(|own| own.hit_points).map(|(current, max)| RowItem::Form { current, max }),
            ),
            (MarkKind::Life, life),
            (
                MarkKind::Concentration,
                combatant.concentration.map(|own| RowItem::Concentrating(own.on.map(Word::new))),
            ),
            (MarkKind::Casting, combatant.casting.as_ref().map(|casting| self.casting_item(casting))),
            (
                MarkKind::Legendary,
                is_counted.then_some(RowItem::Legendary {
                    left,
                    of: Some(sheet.legendary_uses).filter(|&of| of > 0),
                }),
            ),
            (MarkKind::At, combatant.at.map(RowItem::At)),
        ];
        let used =
            sheet.resources.iter().zip(&combatant.spent).enumerate().map(|(index, (resource, &spent))| {
                let text =
                    if spent == 1 { resource.name.to_string() } else { format!("{} {spent}", resource.name) };
                (MarkKind::Spent(ResourceId(index)), (spent > 0).then(|| RowItem::Used(Word::new(text))))
            });
        let effects = combatant
            .effects
            .iter()
            .map(|active| (MarkKind::Effect(active.id), Some(self.effect_item(id, active))));
        singles
            .into_iter()
            .chain(used)
            .chain(effects)
            .filter_map(|(kind, item)| Some((kind, item?)))
            .collect()
    }

    /// `for 3 rounds` must become a round's number, or it would start afresh on every reading.
    /// A duration that only a spell's name implies waits until time has passed, so that the row stays as it was typed.
    fn needs_a_round(&self, id: Id, place: usize, item: &RowItem) -> bool {
        let (RowItem::Effect(written) | RowItem::Casting(written)) = item else { return false };
        let is_written = written.duration.is_some();
        match self.fight.rows[id].effect_at(place, written).duration {
            None | Some(Duration::Until { .. }) => false,
            Some(Duration::For(_)) => is_written || self.battle.round != self.fight.round,
            Some(_) => {
                is_written
                    || self.battle.round != self.fight.round
                    || self.battle.actor() != self.fight.turn()
            }
        }
    }

    /// Once written it stays, since it may be all that says how many uses there are.
    fn has_legendary_item(&self, id: Id) -> bool {
        let items = self.fight.rows[id].written(self.document).into_iter().flat_map(|row| &row.items);
        { items }.any(|item| matches!(item.value, RowItem::Legendary { .. }))
    }

    fn effect_item(&self, bearer: Id, active: &ActiveEffect) -> RowItem {
        // No row can name someone who has none.
        let has_a_row = |id: &Id| self.fight.rows[*id].written(self.document).is_some();
        let active = &ActiveEffect {
            source: active.source.filter(has_a_row),
            sustained_by: active.sustained_by.filter(has_a_row),
            expiry: active
                .expiry
                .map(|own| Expiry { turn_of: Some(own.turn_of).filter(has_a_row).unwrap_or(bearer), ..own }),
            ..*active
        };
        let mut effect = Effect { circumstance: None, ..active.effect.clone() };
        let name = |id| self.battle.name(id).to_owned();
        // No rule asks who knocked someone down.
        let is_a_fall = effect.condition == Some(Condition::Prone)
            && active.expiry.is_none()
            && active.sustained_by.is_none();
        if let Some(source) = active.source {
            // A spell's bare name needs its caster, to say whose concentration it takes.
            let is_needed = source != bearer || (effect.spell.is_some() && active.sustained_by.is_some());
            effect.source = (is_needed && (!is_a_fall || effect.source.is_some())).then(|| name(source));
        }
        effect.duration = active.expiry.map(|expiry| Duration::Until {
            round: expiry.round,
            through: expiry.through,
            turn_of: (expiry.turn_of != active.source.unwrap_or(bearer)).then(|| name(expiry.turn_of)),
        });
        if effect.condition == Some(Condition::Exhaustion) {
            effect.level = Some(active.level);
        }
        // A drain counts so many times over, and is written as one.
        for modifier in &mut effect.modifiers {
            if let Modifier::Bonus { amount, .. } = modifier
                && effect.level.is_none()
                && active.level > 1
                && let Ok(total) = Plain::flat(-active.level).try_into()
            {
                *amount = total;
            }
        }
        effect.modifiers.retain(|own| *own != Modifier::NoSaveThisTurn);
        if active.skips_a_save {
            effect.modifiers.push(Modifier::NoSaveThisTurn);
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
        RowItem::Casting(Box::new(Effect { name, duration, ..Effect::default() }))
    }
}
