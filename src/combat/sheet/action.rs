//! An action's clauses, sorted into what it needs and what it does.

use enumset::EnumSet;

use super::{Knack, Resource, Sheet};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};
use crate::syntax::{
    Amount, Attacks, BuiltInPool, Clause, Damage, Effect, Feature, FeatureKind, Measure, SavingThrow, Stat,
};
use crate::text::{Word, key};

const USUAL_LEGENDARY_USES: i32 = 3;

#[derive(Debug, Default)]
pub struct Action<'a> {
    pub name: &'a str,
    pub kind: FeatureKind,
    pub knack: Option<Knack>,
    /// Its own uses, as an index into the resources.
    pub uses: Option<usize>,
    pub costs: Vec<(Cost, i32)>,
    pub requires: Vec<Requirement<'a>>,
    pub casting_rounds: i32,
    pub concentration: bool,
    /// It is a spell, or magical in some other way.
    pub magical: bool,
    pub reach: Option<i32>,
    /// Normal and long.
    pub range: Option<(i32, i32)>,
    /// Its shape, and its size in feet.
    pub area: Option<(Measure, i32)>,
    pub targets: Option<i32>,
    pub attack: Option<i32>,
    /// What a hit brings, or what happens in any case if there is no roll.
    pub outright: Payload<'a>,
    pub save: Option<SavingThrow>,
    pub on_failure: Payload<'a>,
    pub half: bool,
    pub heal: Option<&'a Dice>,
    /// What stops a regeneration, and whether it works at 0 hit points.
    pub unless: EnumSet<DamageType>,
    pub from_zero: bool,
    pub on_self: Vec<&'a Effect>,
    /// The other actions that it is made of, as a multiattack is.
    pub steps: Vec<Step<'a>>,
}

#[derive(Debug, Default)]
pub struct Payload<'a> {
    pub damage: Vec<&'a Damage>,
    pub effects: Vec<&'a Effect>,
}

#[derive(Debug)]
pub struct Step<'a> {
    pub count: &'a Amount,
    pub written: &'a [Word],
    /// Indices into the sheet's actions, for those names that it has.
    pub choices: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    HitPoints,
    Legendary,
    /// An index into the resources.
    Pool(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Requirement<'a> {
    Condition(Condition),
    Bloodied,
    Effect(&'a str),
}

impl Payload<'_> {
    pub fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.effects.is_empty()
    }
}

impl Action<'_> {
    pub fn is_harmful(&self) -> bool {
        self.attack.is_some()
            || self.save.is_some()
            || !self.outright.damage.is_empty()
            || !self.steps.is_empty()
    }

    /// Whether it does anything to a target.
    pub fn is_aimed(&self) -> bool {
        self.is_harmful() || self.heal.is_some() || !self.outright.effects.is_empty()
    }

    /// With no dice to show, there would be nothing to it without one.
    pub fn needs_a_target(&self) -> bool {
        !self.is_harmful() && self.heal.is_none() && !self.outright.effects.is_empty()
    }

    /// A trait that is only a name does not.
    pub fn does_anything(&self) -> bool {
        self.kind != FeatureKind::Trait || self.is_aimed() || self.uses.is_some() || !self.on_self.is_empty()
    }

    pub fn is_a_cure(&self) -> bool {
        self.heal.is_some() && !self.is_harmful()
    }

    pub fn does_more_than_its_steps(&self) -> bool {
        !self.outright.is_empty()
            || !self.on_failure.is_empty()
            || self.heal.is_some()
            || !self.on_self.is_empty()
    }

    /// It deals no damage.
    pub fn only_hinders(&self) -> bool {
        self.outright.damage.is_empty() && self.on_failure.damage.is_empty() && self.steps.is_empty()
    }

    /// All that it can give a target.
    pub fn conditions(&self) -> EnumSet<Condition> {
        self.outright
            .effects
            .iter()
            .chain(&self.on_failure.effects)
            .flat_map(|effect| effect.conditions())
            .collect()
    }

    /// The words after each `if` in it.
    pub fn circumstances(&self) -> impl Iterator<Item = &str> {
        let payloads = || [&self.outright, &self.on_failure].into_iter();
        let effects = payloads()
            .flat_map(|payload| &payload.effects)
            .chain(&self.on_self)
            .map(|effect| &effect.circumstance);
        payloads()
            .flat_map(|payload| &payload.damage)
            .map(|damage| &damage.circumstance)
            .chain(effects)
            .filter_map(Option::as_deref)
    }

    /// How far away a target can be. `None` if that is not written.
    pub fn furthest(&self) -> Option<i32> {
        let (range, area) = (self.range.map(|(_, long)| long), self.area.map(|(_, size)| size));
        range.zip(area).map(|(range, area)| range + area).or(range).or(area).max(self.reach)
    }

    /// `None` for an area, and for a multiattack, which takes its targets one at a time.
    pub fn most_targets(&self) -> Option<i32> {
        self.targets.or((self.area.is_none() && self.steps.is_empty()).then_some(1))
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn add_actions(&mut self, stats: &[&'a Stat], in_lair: bool) {
        const NAMES: [&str; 4] = ["Multiattack", "Multiattack 2", "Multiattack 3", "Multiattack 4"];
        let routines = stats
            .iter()
            .filter_map(|stat| if let Stat::Multiattack(parts) = stat { Some(parts) } else { None });
        for (parts, name) in routines.zip(NAMES) {
            let step =
                |part: &'a Attacks| Step { count: &part.count, written: &part.choices, choices: Vec::new() };
            self.actions.push(Action { name, steps: parts.iter().map(step).collect(), ..Action::default() });
        }
        for stat in stats {
            if let Stat::Feature(feature) = stat {
                let action = self.action(feature, in_lair);
                self.actions.push(action);
            }
        }
        // Actions come first, since a legendary action may have the name of the one that it uses.
        self.actions.sort_by_key(|action| (action.kind == FeatureKind::Trait, action.kind as u8));
        if self.legendary_uses == 0 && self.actions.iter().any(|action| action.kind == FeatureKind::Legendary)
        {
            self.legendary_uses = USUAL_LEGENDARY_USES;
        }
        self.link_actions();
    }

    /// A step is never made of steps itself, so no action can lead back to itself.
    fn link_actions(&mut self) {
        let known: Vec<_> = self
            .actions
            .iter()
            .map(|action| (key(action.name), action.kind, action.steps.is_empty()))
            .collect();
        let simple = |name: &Word| {
            let names = crate::text::readings(&name.text);
            names
                .iter()
                .find_map(|name| known.iter().position(|(own, _, is_simple)| *is_simple && own == name))
        };
        let is_trait =
            |name: &str| known.iter().any(|(own, kind, _)| *kind == FeatureKind::Trait && *own == key(name));
        for action in &mut self.actions {
            action
                .steps
                .iter_mut()
                .for_each(|step| step.choices = step.written.iter().filter_map(simple).collect());
            action.requires.retain(|needed| !matches!(needed, Requirement::Effect(name) if is_trait(name)));
        }
    }

    fn action(&mut self, feature: &'a Feature, in_lair: bool) -> Action<'a> {
        let (name, kind) = (feature.name.text.as_str(), feature.kind);
        let knack = Knack::named(name).filter(|_| kind == FeatureKind::Trait);
        let mut action = Action { name, kind, knack, ..Action::default() };
        let (mut uses, mut lair_uses, mut recharge) = (None, None, None);
        for clause in &feature.clauses {
            let payload = if action.save.is_some() { &mut action.on_failure } else { &mut action.outright };
            match clause {
                Clause::Measure(measure, number) => match measure {
                    Measure::Attack => action.attack = Some(*number),
                    Measure::Reach => action.reach = Some(*number),
                    Measure::Targets => action.targets = Some(*number),
                    Measure::Uses => uses = Some(*number),
                    Measure::Lair => lair_uses = Some(*number),
                    Measure::Recharge => recharge = Some(*number),
                    Measure::SpellDc | Measure::SpellAttack => action.magical = true,
                    Measure::Dc => {}
                    shape => action.area = Some((*shape, *number)),
                },
                Clause::Range { normal, long } => action.range = Some((*normal, long.unwrap_or(*normal))),
                Clause::Save(save) => action.save = action.save.or(Some(*save)),
                Clause::Half => action.half = true,
                Clause::Damage(damage) => payload.damage.push(damage),
                Clause::Heal(dice) => action.heal = Some(dice),
                Clause::Effect { on_self: true, effect } => action.on_self.push(effect),
                Clause::Effect { effect, .. } => payload.effects.push(effect),
                Clause::Concentration => action.concentration = true,
                Clause::FromZero => action.from_zero = true,
                // Being stopped is kept as its one use being spent.
                Clause::Unless(types) => (action.unless, uses) = (types.iter().copied().collect(), Some(1)),
                Clause::RechargeOnRest => uses = uses.or(Some(1)),
                Clause::Cost { amount, pool } => action.costs.push((self.cost(pool), *amount)),
                Clause::Cast(length) => action.casting_rounds = length.rounds(),
                Clause::Use(names) => {
                    action.steps.push(Step { count: &Amount::Fixed(1), written: names, choices: Vec::new() })
                }
                Clause::Requires(name) => action.requires.push(requirement(&name.text)),
            }
        }
        if let Some(size) = lair_uses.filter(|_| in_lair).or(uses).or(recharge.map(|_| 1)) {
            action.uses = Some(self.resources.len());
            self.resources.push(Resource { name, size, recharge });
        }
        action.finished()
    }

    /// A pool that no `pool` line gives is empty.
    fn cost(&mut self, pool: &'a str) -> Cost {
        match (self.resource(pool), BuiltInPool::named(pool)) {
            (Some(index), _) => Cost::Pool(index),
            (None, Some(BuiltInPool::HitPoints)) => Cost::HitPoints,
            (None, Some(BuiltInPool::Legendary)) => Cost::Legendary,
            (None, None) => {
                self.resources.push(Resource { name: pool, size: 0, recharge: None });
                Cost::Pool(self.resources.len() - 1)
            }
        }
    }
}

impl Action<'_> {
    /// Fills in what goes without saying.
    fn finished(mut self) -> Self {
        if self.kind == FeatureKind::Legendary && !self.costs.iter().any(|&(cost, _)| cost == Cost::Legendary)
        {
            self.costs.push((Cost::Legendary, 1));
        }
        // In `4d6 poison, save con 13, half` there is no hit for the damage to come from.
        if self.attack.is_none() && self.save.is_some() && self.on_failure.is_empty() {
            self.on_failure = std::mem::take(&mut self.outright);
        }
        let payloads = [&self.outright, &self.on_failure];
        let mut effects = payloads.iter().flat_map(|payload| &payload.effects).chain(&self.on_self);
        self.concentration |= effects.any(|effect| effect.needs_concentration());
        self.magical |= self.concentration
            || payloads.iter().flat_map(|payload| &payload.damage).any(|damage| damage.magical);
        self
    }
}

fn requirement(name: &str) -> Requirement<'_> {
    match name.parse() {
        Ok(condition) => Requirement::Condition(condition),
        Err(_) if name.eq_ignore_ascii_case("bloodied") => Requirement::Bloodied,
        Err(_) => Requirement::Effect(name),
    }
}
