//! What can be done in a fight, the likeliest first.

use super::{Action, Work};
use crate::combat::{self, Attempt, Id, Life};
use crate::content::{ActionId, FeatureKind};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, FightRow, File};
use crate::syntax::RowItem;
use crate::tracker::{self, Dm, Request, Rulings, Tracker, Verb, sheets};

/// The turn, and what else is about the whole fight. `line` is the one that they stand on.
pub fn of_the_fight(file: &File, encounter: &Encounter, line: usize) -> Vec<Action> {
    let is_on = |fight: &&Fight| !fight.rows.is_empty() && !encounter.is_over();
    let Some(fight) = encounter.fight.as_ref().filter(is_on) else { return Vec::new() };
    let is_started = fight.turn().is_some();
    let has_change = |row: &FightRow| {
        let written = row.written(&file.document);
        row.hp.is_some()
            && written
                .is_some_and(|row| row.items.iter().any(|item| matches!(item.value, RowItem::Change(_))))
    };
    let is_pending = !fight.group_changes.is_empty() || fight.rows.iter().any(has_change);
    let is_unsorted = !fight.rows.is_sorted_by_key(|row| std::cmp::Reverse(row.score));
    let wave = encounter
        .waiting_wave()
        .map(|wave| (format!("Bring in {}", encounter.wave_name(wave)), Verb::Join(None)));
    let is_stale = !fight.has_begun && tracker::has_stale_rows(file, encounter);
    let mut offers = vec![
        Some((if is_started { "Next turn" } else { "Start the fight" }.to_owned(), Verb::Next)),
        is_pending.then(|| ("Apply changes".to_owned(), Verb::Apply)),
        is_unsorted.then(|| ("Sort by initiative".to_owned(), Verb::Sort)),
        wave,
        is_stale.then(|| ("Carry over again, from the latest fight".to_owned(), Verb::Carry)),
        is_started.then(|| ("End the fight".to_owned(), Verb::End)),
    ];
    if encounter.due_phase().is_some() {
        offers[..4].rotate_right(1);
    } else if encounter.waiting_wave().is_none()
        && !fight.rows.iter().any(|row| row.is_enemy && row.is_standing())
    {
        offers.rotate_right(1);
    }
    offers.into_iter().flatten().map(|(title, verb)| offer(title, line, verb)).collect()
}

/// With the cursor on a row: what whoever has the turn can do to it, and then what it can do itself.
pub(super) fn of_the_row(file: &File, encounter: &Encounter, line: usize) -> Vec<Action> {
    let Some(fight) = &encounter.fight else { return Vec::new() };
    if encounter.is_over() || !encounter.is_readable() {
        return Vec::new();
    }
    let Some(id) = fight.rows.iter().position(|row| row.line == line) else {
        return Vec::new();
    };
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
    let mut tracker = Tracker::read(file, fight, &sheets, Dm::default(), &mut roller);
    tracker.apply_pending();
    let (combatant, mut offers) = (&tracker.battle[id], Vec::new());
    let name = combatant.name;
    if let Life::Dying { .. } = combatant.life {
        offers.push((format!("Roll a death save for {name}"), Verb::DeathSave { row: id, natural: None }));
        offers
            .push((format!("Stabilise {name}"), Verb::Add { rows: vec![id], items: vec![RowItem::Stable] }));
    }
    let mut removal =
        |title, what: &str| offers.push((title, Verb::Remove { rows: vec![id], name: what.to_owned() }));
    for effect in combatant.effects.iter().map(|active| &active.effect.name) {
        removal(format!("End {effect} on {name}"), effect);
    }
    if combatant.concentration.is_some() {
        removal(format!("End {name}'s concentration"), "concentrating");
    }
    if let Some(casting) = &combatant.casting {
        removal(format!("Interrupt {}", casting.name), "casting");
    }
    if fight.rows[id].hidden {
        removal(format!("Reveal {name}"), "hidden");
    }
    let mut uses: Vec<Action> = fight
        .turn()
        .filter(|&actor| actor != id)
        .into_iter()
        .flat_map(|actor| aimed(&tracker, actor, id))
        .collect();
    uses.extend(own(&tracker, id));
    let (forced, allowed): (Vec<_>, Vec<_>) = uses.into_iter().partition(is_forced);
    let others = offers.into_iter().map(|(title, verb)| offer(title, line, verb));
    allowed.into_iter().chain(others).chain(forced).map(|action| Action { line, ..action }).collect()
}

pub(super) fn is_forced(action: &Action) -> bool {
    matches!(&action.work, Work::Play(request) | Work::Ask(request) if request.rulings.force)
}

/// Harm comes first against the other side, and help on one's own.
fn aimed(tracker: &Tracker, actor: Id, target: Id) -> Vec<Action> {
    let actions = tracker.battle[actor].sheet.each_action();
    let are_foes = tracker.battle[actor].is_enemy != tracker.battle[target].is_enemy;
    let mut fitting: Vec<_> = actions
        .filter(|(_, action)| {
            action.is_aimed() && action.kind != FeatureKind::Legendary && is_open(tracker, actor, action)
        })
        .collect();
    fitting.sort_by_key(|(_, action)| action.is_harmful() != are_foes);
    fitting.into_iter().map(|(action, _)| usage(tracker, actor, action, vec![target])).collect()
}

/// Out of its turn, a reaction or a legendary action is aimed at whoever has the turn.
fn own(tracker: &Tracker, actor: Id) -> Vec<Action> {
    let other = tracker.fight.turn().filter(|&turn| turn != actor);
    let actions = tracker.battle[actor]
        .sheet
        .each_action()
        .filter(|(_, action)| action.does_anything() && is_open(tracker, actor, action));
    let offers = actions.filter_map(|(index, action)| {
        let is_off_turn = matches!(action.kind, FeatureKind::Reaction | FeatureKind::Legendary);
        let targets: Vec<Id> =
            if action.is_harmful() || action.needs_a_target() { Vec::from_iter(other) } else { Vec::new() };
        let fits = if other.is_some() {
            is_off_turn || action.kind == FeatureKind::Trait
        } else {
            !is_off_turn && !action.needs_a_target()
        };
        fits.then(|| usage(tracker, actor, index, targets))
    });
    offers.collect()
}

/// What a spell lets its caster do later is offered only while the spell lasts.
fn is_open<'a>(tracker: &Tracker<'a>, actor: Id, action: &combat::Action<'a>) -> bool {
    !action.repeats_a_name() || tracker.battle.can_afford(actor, action).is_ok()
}

/// Whoever an area catches is asked for, since it is seldom the one row.
fn usage(tracker: &Tracker, actor: Id, action: ActionId, mut targets: Vec<Id>) -> Action {
    let (battle, own) = (&tracker.battle, &tracker.battle[actor].sheet[action]);
    let is_an_area = own.area.is_some() && own.is_aimed();
    targets.retain(|_| !is_an_area);
    let attempt = Attempt { actor, action, targets: &targets };
    let on = match targets.first() {
        Some(&target) => format!(" on {}", battle.name(target)),
        None => if is_an_area { "…" } else { "" }.to_owned(),
    };
    let kind = if own.kind == FeatureKind::Action { String::new() } else { format!(" ({})", own.kind) };
    let objection = battle
        .validate(&attempt)
        .err()
        .map(|objection| format!(", though {}", battle.explain(&attempt, objection)));
    let title =
        format!("{}: {}{kind}{on}{}", battle.name(actor), own.name, objection.as_deref().unwrap_or_default());
    let rulings = Rulings { force: objection.is_some(), ..Rulings::default() };
    let request = Box::new(Request { verb: Verb::Use { actor, action, targets }, rulings });
    Action {
        title,
        line: tracker.fight.line,
        work: if is_an_area { Work::Ask(request) } else { Work::Play(request) },
    }
}

/// The players' dice are rolled only where the title says so.
fn offer(title: String, line: usize, verb: Verb) -> Action {
    let rulings = Rulings { players: matches!(verb, Verb::DeathSave { .. }), ..Rulings::default() };
    Action { title, line, work: Work::Play(Box::new(Request { verb, rulings })) }
}
