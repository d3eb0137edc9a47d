//! Plays what happens between one fight and a later one.

use super::{Arrival, Arriving};
use crate::combat::{Id, Life, Mark, MarkKind};
use crate::content::{Change, Duration};
use crate::dice::Roller;
use crate::model::{Encounter, File, Lineup, LineupMember, RestBlock, Step};
use crate::rules::Rest;
use crate::syntax::{Document, RowItem};
use crate::text::is_same_name;
use crate::tracker::dm::Dm;
use crate::tracker::record::Weight;
use crate::tracker::rows::{Tracker, sheets, spent};

/// Someone whose state is carried, with what their row says that the engine knows nothing of.
struct Carrier<'a> {
    id: Id,
    member: &'a LineupMember<'a>,
    /// The damage of someone whose hit points are not written down.
    tally: i32,
    /// Uses of things that their sheet lacks, which only a long rest brings back.
    unknown: Vec<RowItem>,
}

/// Moves those of `wanted` who have a row in `fought` to the arrival. `later` is all that has happened since.
pub(super) fn carry<'a>(
    file: &File,
    fought: &Encounter,
    later: &[(&File, Step)],
    lineup: &Lineup,
    wanted: &mut Vec<&'a LineupMember<'a>>,
    arrival: &mut Arrival,
) {
    let Some(fight) = &fought.fight else { return };
    let row_of = |name: &str| {
        fight.rows.iter().position(|row| {
            row.source.is_some_and(|own| fought.is_of_party(own)) && is_same_name(&row.name, name)
        })
    };
    let found: Vec<_> = wanted.extract_if(.., |one| row_of(&one.name).is_some()).collect();
    if found.is_empty() {
        return;
    }
    let (sheets, mut roller) = (sheets(&file.document, fought, fight), Roller::seeded(0));
    let mut tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
    tracker.apply_pending();
    let mut carriers: Vec<Carrier> = found
        .into_iter()
        .filter_map(|member| Some(Carrier::new(row_of(&member.name)?, member, &tracker)))
        .collect();
    tracker.battle.end_fight();
    tracker.battle.decider.record.events.clear();
    for &(own_file, step) in later {
        match step {
            Step::Fight(_) => tracker.battle.end_fight(),
            Step::Rest(rest) => take_rest(&mut tracker, &mut carriers, rest, &own_file.document),
        }
    }
    let told = tracker.battle.decider.record.events.iter().filter(|own| own.weight == Weight::Urgent);
    let is_about_them = |text: &&String| carriers.iter().any(|one| text.starts_with(&one.member.name));
    arrival.warnings.extend(told.map(|own| &own.text).filter(is_about_them).cloned());
    for one in &carriers {
        let (name, from) = (one.member.name.clone(), fought.name().to_owned());
        arrival.people.push(Arriving { name, from, items: one.items(&tracker, lineup) });
    }
}

/// Healing comes first, since it may be what lets someone rest. What is spent or set comes last, so that it stays.
fn take_rest<'t>(
    tracker: &mut Tracker<'t>,
    carriers: &mut [Carrier],
    rest: &RestBlock,
    document: &'t Document,
) {
    for one in carriers.iter_mut() {
        for item in rest.items_of(&one.member.name, document) {
            match item {
                RowItem::Change(change) => {
                    one.add_to_tally(change);
                    tracker.battle.change(one.id, change)
                }
                RowItem::Hp { .. } => one.mark(item, tracker),
                _ => {}
            }
        }
    }
    tracker.battle.rest(rest.kind);
    for one in carriers {
        if rest.kind == Rest::Long {
            (one.tally, one.unknown) = (0, Vec::new());
        }
        rest.items_of(&one.member.name, document).into_iter().for_each(|item| one.mark(item, tracker));
    }
}

impl<'a> Carrier<'a> {
    fn new(id: Id, member: &'a LineupMember<'a>, tracker: &Tracker) -> Self {
        let mut one = Self { id, member, tally: 0, unknown: Vec::new() };
        for (_, item, kind) in tracker.items(id) {
            match item {
                RowItem::Change(change) => one.add_to_tally(change),
                RowItem::Used(_) if kind.is_none() => one.unknown.push(item.clone()),
                _ => {}
            }
        }
        one
    }

    fn add_to_tally(&mut self, change: &Change) {
        let amount = change.amount >> u8::from(change.half);
        self.tally =
            self.tally.saturating_add(if change.heals { -amount } else { amount }).clamp(0, 1_000_000);
    }

    fn mark<'t>(&mut self, item: &'t RowItem, tracker: &mut Tracker<'t>) {
        let (id, sheet) = (self.id, tracker.battle[self.id].sheet);
        match (item, tracker.mark(id, item)) {
            (RowItem::Regains(name), _) => match spent(sheet, &name.text) {
                Some((resource, count)) => {
                    let count = count.min(tracker.battle[id].spent[resource.0]);
                    tracker.battle.restore(id, Mark::Spent(resource, -count));
                }
                None => {
                    let message =
                        format!("{} has nothing called `{}` to regain.", self.member.name, name.text);
                    tracker.battle.decider.record.warn(&message)
                }
            },
            (RowItem::Used(_), None) => self.unknown.push(item.clone()),
            (_, Some(mark)) => {
                if matches!(item, RowItem::Hp { current: 1.., .. }) && tracker.battle[id].life == Life::Dead {
                    tracker.battle.undo_death(id);
                }
                // Too many hit points come down to the maximum as they are settled.
                _ = tracker.battle.add_mark(id, mark);
                tracker.battle.settle(id);
                tracker.battle.stand_up(id);
            }
            _ => {}
        }
    }

    /// `lineup` is that of the fight which they come to.
    fn items(&self, tracker: &Tracker, lineup: &Lineup) -> Vec<RowItem> {
        let is_there = |name: &String| {
            lineup.combatants.iter().any(|one| one.is_character() && is_same_name(&one.name, name))
        };
        let is_dead = tracker.battle[self.id].life == Life::Dead;
        let mut items = Vec::new();
        for (kind, mut item) in tracker.state(self.id) {
            match &mut item {
                // After a new level, the wounds are the same and the maximum is not.
                RowItem::Hp { current, max: Some(max) } => {
                    let now = self.member.figures.max_hp().unwrap_or(*max);
                    (*current, *max) = (if *current == 0 { 0 } else { (*current + now - *max).max(1) }, now);
                }
                _ if is_dead && kind != MarkKind::Life => continue,
                RowItem::Legendary { .. } => continue,
                RowItem::Effect(effect) => {
                    if effect.source.take_if(|source| !is_there(source)).is_some()
                        && effect.needs_concentration()
                    {
                        continue;
                    }
                    if let Some(Duration::Until { turn_of, .. }) = &mut effect.duration {
                        turn_of.take_if(|name| !is_there(name));
                    }
                }
                _ => {}
            }
            items.push(item);
        }
        if !is_dead {
            let has_a_tally = self.tally > 0 && tracker.battle[self.id].base_max_hp.is_none();
            items.extend(
                has_a_tally.then(|| RowItem::Change(Change { amount: self.tally, ..Change::default() })),
            );
            items.extend(self.unknown.iter().cloned());
        }
        items
    }
}
