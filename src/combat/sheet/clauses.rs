//! Reads a feature's clauses into an [`Action`], and gives it the resources that it needs.

use std::borrow::Cow;

use enumset::enum_set;

use super::action::Action;
use super::resource::{Cost, Resource, ResourceId, Restorer};
use crate::content::{
    BuiltInPool, Circumstance, Clause, Effect, FeatureKind, Listed, Modified, Pool, Response, Rider, Stage,
    Trigger,
};
use crate::text::key;

const MOST_RAYS: i32 = 100;

#[derive(Default)]
struct Limits {
    uses: Option<i32>,
    lair_uses: Option<i32>,
    recharge: Option<i32>,
    rest_restores: i32,
    is_once_a_turn: bool,
    is_once_a_round: bool,
}

pub(super) fn read<'a>(listed: Listed<'a>, in_lair: bool, resources: &mut Vec<Resource<'a>>) -> Action<'a> {
    let is_an_also = listed.is_an_also();
    let Listed { name, kind, feature, whole, text, steps } = listed;
    let mut action = Action { name, kind, feature, whole, text, steps, rays: 1, ..Action::default() };
    if let Some(casting) = whole.and_then(|whole| whole.casting.as_ref()) {
        (action.magical, action.spell_level) = (true, (!is_an_also).then_some(casting.level));
        action.is_sustained = casting.spell.needs_concentration;
    }
    let makes_its_damage_magical = feature.is_some_and(|own| own.stages().contains(Stage::DealingDamage));
    let (mut limits, mut has_succeeded) = (Limits::default(), false);
    for clause in feature.iter().flat_map(|feature| feature.all_clauses()) {
        let outcome = match action.save {
            Some(_) if has_succeeded => &mut action.on_success,
            Some(_) => &mut action.on_failure,
            None => &mut action.outright,
        };
        match clause {
            Clause::When(trigger) => action.trigger = Some(trigger),
            Clause::Response(Response::Magical) if !makes_its_damage_magical => action.magical = true,
            Clause::SaveMode(mode, circumstance) => action.save_modes.push((*mode, circumstance.as_ref())),
            Clause::Holds(capacity) => action.capacity = Some(*capacity),
            Clause::Response(response) => action.responses |= *response,
            Clause::Attack(bonus) => action.attack = Some(bonus.fixed),
            Clause::Reach(feet) => action.reach = Some(*feet),
            Clause::Range { normal, long } => action.range = Some((*normal, long.unwrap_or(*normal))),
            Clause::Area(shape, feet) => action.area = Some((*shape, *feet)),
            Clause::Targets(count) => action.targets = Some(*count),
            Clause::Save(save, circumstance) if action.save.is_none() => {
                (action.save, action.save_if) = (Some(*save), circumstance.as_ref())
            }
            Clause::OnSuccess => has_succeeded = true,
            Clause::ImmuneAfter { only_on_success } => {
                let marker = Effect { name: format!("Immune to {name}"), ..Effect::default() };
                action.immunity = Some((marker, *only_on_success));
            }
            Clause::OwnSave(save) => action.own_save = Some(*save),
            Clause::OnlyIf(circumstance) => action.only_if = Some(circumstance),
            Clause::Willing => action.is_for_the_willing = true,
            Clause::Reduce(dice, _) => action.reduce = Some(dice),
            Clause::Add(dice, _) => action.add = Some(dice),
            Clause::Graze(dice, _) => action.graze = Some(dice),
            Clause::RestRestores(uses) => limits.rest_restores = *uses,
            Clause::Always(_) => action.spares_its_owner = true,
            Clause::Chance { times, out_of } => action.chance = Some((*times, *out_of)),
            Clause::Rider(rider) => outcome.riders.push(rider),
            Clause::OnceARound => limits.is_once_a_round = true,
            Clause::HalfOnMiss => action.half_on_miss = true,
            Clause::FriendOrFoe => action.catches_allies = true,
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
            Clause::Recharge(least) => limits.recharge = Some(*least),
            Clause::RechargeOnRest => limits.rest_restores = Pool::ALL,
            Clause::Cost { amount, pool } => action.costs.push((cost(pool, resources), *amount)),
            Clause::Unless(types) => {
                let stopped = add(resources, name.into(), 1, Restorer::Trigger);
                action.stopped_by = Some((types.iter().copied().collect(), stopped));
            }
            Clause::Threshold(damage) => {
                action.tally =
                    Some(add(resources, format!("{name} damage").into(), *damage, Restorer::AnyTurn));
            }
            Clause::FromZero => action.from_zero = true,
            Clause::SpellDc(_) | Clause::SpellAttack(_) | Clause::Spellcasting(_) => action.magical = true,
            Clause::Use(_) | Clause::Grows(_) | Clause::LairUses(_) | Clause::Dc(_) | Clause::Save(..) => {}
            Clause::CasterLevel(_) | Clause::Casts(_) | Clause::CriticalOn(_) => {}
            Clause::Improves(_) | Clause::WithMastery => {}
        }
    }
    fill_in(&mut action, &mut limits);
    let comes_back = limits.recharge.is_some() || limits.rest_restores > 0;
    if let Some(size) = limits.lair_uses.or(limits.uses).or(comes_back.then_some(1)) {
        let restored_by = limits.recharge.map_or(Restorer::Rest(limits.rest_restores), Restorer::Recharge);
        action.uses = Some(add(resources, name.into(), size, restored_by));
    }
    if kind == FeatureKind::Reaction {
        action.turn_limits.push(ResourceId::REACTION);
    }
    if limits.is_once_a_turn {
        action.turn_limits.push(add(resources, format!("{name} this turn").into(), 1, Restorer::AnyTurn));
    }
    if limits.is_once_a_round {
        action.turn_limits.push(add(resources, format!("{name} this round").into(), 1, Restorer::OwnTurn));
    }
    action.stages = action.trigger.map(|own| own.stages).unwrap_or_default();
    action.is_at_will = action.uses.is_none()
        && action.turn_limits.is_empty()
        && action.costs.is_empty()
        && action.requires.is_empty();
    let outcomes = [&action.outright, &action.on_failure, &action.on_success];
    action.only_deals_damage = action.immunity.is_none()
        && outcomes.iter().all(|own| own.effects.is_empty() && own.riders.is_empty());
    action
}

/// Adds what goes without saying.
fn fill_in(action: &mut Action, limits: &mut Limits) {
    static ON_A_HIT: Trigger = Trigger::at(enum_set!(Stage::Hitting));
    if action.kind == FeatureKind::Legendary && !action.costs.iter().any(|&(cost, _)| cost == Cost::Legendary)
    {
        action.costs.push((Cost::Legendary, 1));
    }
    // In `4d6 poison, save con 13, half` there is no hit for the damage to come from.
    if action.attack.is_none() {
        let is_own = |rider: &mut &Rider| rider.on_self;
        action.own_riders = action.outright.riders.extract_if(.., is_own).collect();
        if action.save.is_some() && action.on_failure.is_empty() {
            action.on_failure = std::mem::take(&mut action.outright);
        }
    }
    fill_in_a_parry(action);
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
    action.is_sustained |= action.concentration;
    action.magical |= action.concentration
        || outcomes.iter().flat_map(|outcome| &outcome.damage).any(|damage| damage.magical);
    if action.magical && action.save.is_none() && action.area.is_none() && !action.outright.damage.is_empty()
    {
        action.rays = action.targets.map_or(1, |rays| rays.clamp(1, MOST_RAYS) as usize);
    }
}

/// A reaction that only raises its owner's AC answers a hit. If it names no duration, it is for that attack alone.
fn fill_in_a_parry(action: &mut Action) {
    static ABOUT_TO_BE_HIT: Trigger = Trigger::at(enum_set!(Stage::AboutToBeHit));
    let guard = Effect::bonus(action.on_self.iter().map(|&effect| (effect, 1)), Modified::Ac);
    if action.kind == FeatureKind::Reaction && action.trigger.is_none() && guard > 0 && !action.is_aimed() {
        action.trigger = Some(&ABOUT_TO_BE_HIT);
    }
    if action.trigger.is_some_and(|own| own.stages.contains(Stage::AboutToBeHit)) {
        action.guard = guard;
        action.on_self.retain(|effect| effect.duration.is_some());
    }
}

/// A pool that no `pool` line gives is empty.
fn cost<'a>(pool: &'a str, resources: &mut Vec<Resource<'a>>) -> Cost {
    match (resource_named(resources, pool), BuiltInPool::named(pool)) {
        (Some(resource), _) => Cost::Pool(resource),
        (None, Some(BuiltInPool::HitPoints)) => Cost::HitPoints,
        (None, Some(BuiltInPool::Legendary)) => Cost::Legendary,
        (None, None) => Cost::Pool(add(resources, pool.into(), 0, Restorer::Rest(0))),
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
