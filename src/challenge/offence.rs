//! The damage that a creature deals in a round if all of it lands, over the first rounds of a fight.

use crate::content::{
    BuiltInPool, Circumstance, Clause, Creature, FeatureKind, LEAST_DC, Listed, Modifier, RecurringKind,
    Stage,
};
use crate::dice::Dice;
use crate::text::key;

/// Most fights are decided by then.
const ROUNDS: usize = 3;
/// An area is taken to catch so many, and no action to harm more.
const MOST_CAUGHT: f64 = 2.0;
/// What needs a circumstance, such as a charge, counts for this share.
const SOMETIMES: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offence {
    pub damage: f64,
    /// The attack bonus behind the damage. A save DC counts as the bonus that goes with it.
    pub attack: Option<f64>,
}

/// One use of an action.
#[derive(Clone, Copy, Default)]
struct Harm {
    damage: f64,
    /// The part of the damage that needs a roll.
    rolled: f64,
    /// Each part of that, times its attack bonus.
    weighted_attack: f64,
}

impl Harm {
    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            damage: self.damage + other.damage * times,
            rolled: self.rolled + other.rolled * times,
            weighted_attack: self.weighted_attack + other.weighted_attack * times,
        }
    }

    fn greatest(all: impl Iterator<Item = Self>) -> Self {
        all.max_by(|one, other| one.damage.total_cmp(&other.damage)).unwrap_or_default()
    }
}

impl Offence {
    pub fn of(creature: &Creature) -> Self {
        let actions = creature.actions();
        let harms: Vec<Harm> = actions.iter().map(|action| whole_harm(action, &actions)).collect();
        let of_kind = |kind: FeatureKind| {
            let is_chosen = move |action: &Listed| action.kind == kind && !is_triggered(action);
            actions.iter().zip(harms.iter().copied()).filter(move |(action, _)| is_chosen(action))
        };
        let mut total = Harm::default();
        for kind in [FeatureKind::Action, FeatureKind::Bonus] {
            total = total.plus(best_turns(of_kind(kind), creature), 1.0 / ROUNDS as f64);
        }
        total = total.plus(legendary_round(of_kind(FeatureKind::Legendary), creature), 1.0);
        let passive = actions.iter().zip(&harms).filter(|(action, _)| is_passive(action));
        for (action, &harm) in passive {
            total = total.plus(harm, times_a_round(action));
        }
        Self {
            damage: total.damage,
            attack: (total.rolled > 0.0).then(|| total.weighted_attack / total.rolled),
        }
    }
}

fn clauses<'a>(action: &Listed<'a>) -> impl Iterator<Item = &'a Clause> + use<'a> {
    action.feature.into_iter().flat_map(|feature| feature.all_clauses())
}

fn is_triggered(action: &Listed) -> bool {
    action.feature.is_some_and(|feature| feature.trigger().is_some())
}

/// Whether it happens beside whatever the creature chooses to do.
fn is_passive(action: &Listed) -> bool {
    let is_a_spell = action.whole.is_some_and(|whole| whole.casting.is_some());
    !is_a_spell && (is_triggered(action) || matches!(action.kind, FeatureKind::Trait | FeatureKind::Reaction))
}

fn times_a_round(action: &Listed) -> f64 {
    let each_turn = Stage::TurnStarts | Stage::TurnEnds | Stage::EnemyTurnStarts | Stage::EnemyTurnEnds;
    let is_regular = action.feature.is_some_and(|own| !own.stages().is_disjoint(each_turn | Stage::Hitting));
    if is_regular { 1.0 } else { SOMETIMES }
}

/// The best choice on each turn, added up. What is limited runs out.
fn best_turns<'a>(choices: impl Iterator<Item = (&'a Listed<'a>, Harm)>, creature: &Creature) -> Harm {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_by(|(_, one), (_, other)| other.damage.total_cmp(&one.damage));
    let (mut total, mut turns, mut spent) = (Harm::default(), ROUNDS, Vec::new());
    for (action, harm) in choices {
        let (source, size) = limit(action, creature);
        let taken = turns.min(size.saturating_sub(spent.iter().filter(|own| **own == source).count()));
        spent.extend(std::iter::repeat_n(source, taken));
        (total, turns) = (total.plus(harm, taken as f64), turns - taken);
    }
    total
}

/// What an action is paid from, and how many times that can be done in a fight.
fn limit(action: &Listed, creature: &Creature) -> (String, usize) {
    let count = |number: i32| usize::try_from(number).unwrap_or(0);
    let mut limit = (key(action.name), ROUNDS);
    for clause in clauses(action) {
        match clause {
            Clause::Uses(uses) => limit.1 = count(uses.fixed),
            Clause::Recharge(_) | Clause::RechargeOnRest | Clause::Requires(_) => limit.1 = 1,
            Clause::Cost { amount, pool } if BuiltInPool::named(pool).is_none() => {
                let found = creature.pools.iter().find(|own| key(&own.name) == key(pool));
                limit = (key(pool), count(found.map_or(1, |own| own.size.fixed / (*amount).max(1))));
            }
            _ => {}
        }
    }
    limit
}

/// Spends a round's legendary uses on whatever deals the most for each.
fn legendary_round<'a>(choices: impl Iterator<Item = (&'a Listed<'a>, Harm)>, creature: &Creature) -> Harm {
    let cost = |action: &Listed| {
        let written = clauses(action).find_map(|clause| match clause {
            Clause::Cost { amount, pool } if BuiltInPool::named(pool) == Some(BuiltInPool::Legendary) => {
                Some(*amount)
            }
            _ => None,
        });
        written.unwrap_or(1).max(1)
    };
    let mut choices: Vec<_> = choices.map(|(action, harm)| (action, harm, cost(action))).collect();
    let for_each_use = |&(_, harm, cost): &(&Listed, Harm, i32)| harm.damage / f64::from(cost);
    choices.sort_by(|one, other| for_each_use(other).total_cmp(&for_each_use(one)));
    let (mut total, mut uses) = (Harm::default(), creature.legendary_uses(false));
    for (action, harm, cost) in choices {
        let is_once = clauses(action).any(|clause| *clause == Clause::OnceARound);
        let times = (uses / cost).min(if is_once { 1 } else { uses });
        (total, uses) = (total.plus(harm, times.into()), uses - times * cost);
    }
    total
}

/// With its steps. No action leads back to itself, so this ends.
fn whole_harm(action: &Listed, all: &[Listed]) -> Harm {
    action.steps.iter().fold(own_harm(action), |total, step| {
        let best = Harm::greatest(step.choices.iter().map(|choice| whole_harm(&all[choice.0], all)));
        total.plus(best, (f64::from(step.count.least()) + f64::from(step.count.most())) / 2.0)
    })
}

fn own_harm(action: &Listed) -> Harm {
    let share = |own: Option<&Circumstance>| {
        if own.is_none_or(Circumstance::is_usually_so) { 1.0 } else { SOMETIMES }
    };
    let (mut damage, mut targets, mut weight) = (0.0, 1.0, 1.0);
    let (mut attack, mut dc) = (None, None);
    let is_a_spell = action.whole.is_some_and(|whole| whole.casting.is_some());
    for clause in clauses(action).take_while(|clause| **clause != Clause::OnSuccess) {
        match clause {
            Clause::Attack(bonus) => attack = Some(bonus.fixed),
            Clause::Save(save, _) => dc = dc.or(Some(save.dc.fixed)),
            Clause::Area(..) => targets = MOST_CAUGHT,
            Clause::Targets(count) => targets = f64::from(*count),
            Clause::Cast(length) => weight /= 1.0 + f64::from(length.rounds()),
            Clause::Damage(own) if !own.instead => {
                damage += mean(&own.dice) * share(own.circumstance.as_ref())
            }
            Clause::Effect { on_self: false, effect } => {
                for modifier in &effect.modifiers {
                    if let Modifier::Recurring(own) = modifier
                        && matches!(own.kind, RecurringKind::Damage(_))
                    {
                        damage += mean(&own.dice) * SOMETIMES;
                    }
                }
            }
            _ => {}
        }
    }
    let has_rays = is_a_spell && dc.is_none();
    let damage = damage * weight * if has_rays { targets } else { targets.min(MOST_CAUGHT) };
    let bonus = attack.or(dc.map(|dc| dc - LEAST_DC)).map(f64::from);
    Harm { damage, rolled: bonus.map_or(0.0, |_| damage), weighted_attack: bonus.unwrap_or(0.0) * damage }
}

fn mean(dice: &Dice) -> f64 {
    (dice.min().max(0) as f64 + dice.max().max(0) as f64) / 2.0
}
