//! Reads a feature's clauses into an [`Action`], and gives it the resources that it needs.

use std::borrow::Cow;

use super::action::Action;
use super::resource::{Cost, Resource, ResourceId, Restorer};
use crate::content::{BuiltInPool, Circumstance, Clause, FeatureKind, Listed, Stage, Trigger};
use crate::text::key;

#[derive(Default)]
struct Limits {
    uses: Option<i32>,
    lair_uses: Option<i32>,
    restored_by: Option<Restorer>,
    is_once_a_turn: bool,
}

pub(super) fn read<'a>(listed: Listed<'a>, in_lair: bool, resources: &mut Vec<Resource<'a>>) -> Action<'a> {
    let Listed { name, kind, feature, steps } = listed;
    let (mut action, mut limits) = (Action { name, kind, steps, ..Action::default() }, Limits::default());
    for clause in feature.iter().flat_map(|feature| feature.all_clauses()) {
        let outcome = if action.save.is_some() { &mut action.on_failure } else { &mut action.outright };
        match clause {
            Clause::When(trigger) => action.trigger = Some(trigger),
            Clause::Response(response) => action.responses |= *response,
            Clause::Attack(bonus) => action.attack = Some(bonus.fixed),
            Clause::Reach(feet) => action.reach = Some(*feet),
            Clause::Range { normal, long } => action.range = Some((*normal, long.unwrap_or(*normal))),
            Clause::Area(shape, feet) => action.area = Some((*shape, *feet)),
            Clause::Targets(count) => action.targets = Some(*count),
            Clause::Save(save) => action.save = action.save.or(Some(*save)),
            Clause::Half => action.half = true,
            Clause::Damage(damage) => outcome.damage.push(damage),
            Clause::Heal(dice, terms) => action.heal = Some((dice, *terms)),
            Clause::Effect { on_self: true, effect } => action.on_self.push(effect),
            Clause::Effect { effect, .. } => outcome.effects.push(effect),
            Clause::Concentration => action.concentration = true,
            Clause::Cast(length) => action.casting_rounds = length.rounds(),
            Clause::Requires(requirement) => action.requires.push(requirement),
            Clause::Uses(uses) => limits.uses = Some(uses.fixed),
            Clause::LairUses(uses) if in_lair => limits.lair_uses = Some(*uses),
            Clause::OnceATurn => limits.is_once_a_turn = true,
            Clause::Recharge(least) => limits.restored_by = Some(Restorer::Recharge(*least)),
            Clause::RechargeOnRest => limits.restored_by = limits.restored_by.or(Some(Restorer::ShortRest)),
            Clause::Cost { amount, pool } => action.costs.push((cost(pool, resources), *amount)),
            Clause::Unless(types) => {
                let stopped = add(resources, name.into(), 1, Restorer::Trigger);
                action.stopped_by = Some((types.iter().copied().collect(), stopped));
            }
            Clause::FromZero => action.from_zero = true,
            Clause::SpellDc(_) | Clause::SpellAttack(_) => action.magical = true,
            Clause::Use(_) | Clause::Grows(_) | Clause::LairUses(_) | Clause::Dc(_) => {}
        }
    }
    fill_in(&mut action, &mut limits);
    if let Some(size) = limits.lair_uses.or(limits.uses).or(limits.restored_by.map(|_| 1)) {
        action.uses =
            Some(add(resources, name.into(), size, limits.restored_by.unwrap_or(Restorer::LongRest)));
    }
    if limits.is_once_a_turn {
        action.once_a_turn = Some(add(resources, format!("{name} this turn").into(), 1, Restorer::AnyTurn));
    }
    action
}

/// Adds what goes without saying.
fn fill_in(action: &mut Action, limits: &mut Limits) {
    static ON_A_HIT: Trigger = Trigger::at(Stage::Hitting);
    if action.kind == FeatureKind::Legendary && !action.costs.iter().any(|&(cost, _)| cost == Cost::Legendary)
    {
        action.costs.push((Cost::Legendary, 1));
    }
    // In `4d6 poison, save con 13, half` there is no hit for the damage to come from.
    if action.attack.is_none() && action.save.is_some() && action.on_failure.is_empty() {
        action.on_failure = std::mem::take(&mut action.outright);
    }
    let needs_a_hit = |circumstance: &Circumstance| {
        matches!(circumstance, Circumstance::Hit | Circumstance::SneakAttack | Circumstance::AllyAdjacent)
    };
    // `trait Sneak Attack: 2d6 if sneak-attack` is short for `when hitting` and `once a turn`.
    if action.kind == FeatureKind::Trait
        && action.trigger.is_none()
        && action.save.is_none()
        && action.circumstances().next().is_some_and(needs_a_hit)
    {
        (action.trigger, limits.is_once_a_turn) = (Some(&ON_A_HIT), true);
    }
    let outcomes = [&action.outright, &action.on_failure];
    let mut effects = outcomes.iter().flat_map(|outcome| &outcome.effects).chain(&action.on_self);
    action.concentration |= effects.any(|effect| effect.needs_concentration());
    action.magical |= action.concentration
        || outcomes.iter().flat_map(|outcome| &outcome.damage).any(|damage| damage.magical);
}

/// A pool that no `pool` line gives is empty.
fn cost<'a>(pool: &'a str, resources: &mut Vec<Resource<'a>>) -> Cost {
    match (resource_named(resources, pool), BuiltInPool::named(pool)) {
        (Some(resource), _) => Cost::Pool(resource),
        (None, Some(BuiltInPool::HitPoints)) => Cost::HitPoints,
        (None, Some(BuiltInPool::Legendary)) => Cost::Legendary,
        (None, None) => Cost::Pool(add(resources, pool.into(), 0, Restorer::LongRest)),
    }
}

/// An action may be paid for from another's uses before that one has been read, so an empty pool of its name is taken over.
fn add<'a>(
    resources: &mut Vec<Resource<'a>>,
    name: Cow<'a, str>,
    size: i32,
    restored_by: Restorer,
) -> ResourceId {
    let awaited = resource_named(resources, &name).filter(|id| resources[id.0].size == 0);
    let resource = Resource { name, size, restored_by };
    if let Some(id) = awaited {
        resources[id.0] = resource;
        return id;
    }
    resources.push(resource);
    ResourceId(resources.len() - 1)
}

pub(super) fn resource_named(resources: &[Resource], name: &str) -> Option<ResourceId> {
    let wanted = key(name);
    resources.iter().position(|resource| key(&resource.name) == wanted).map(ResourceId)
}
