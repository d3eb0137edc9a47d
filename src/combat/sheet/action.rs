//! A feature laid out for play: its clauses, sorted into what it needs and what it does.

use enumset::EnumSet;

use super::resource::{Cost, ResourceId};
use crate::content::{
    Circumstance, Damage, Effect, FeatureKind, Requirement, Response, SavingThrow, Shape, Stage, Step, Terms,
    Trigger,
};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};

#[derive(Debug, Default)]
pub struct Action<'a> {
    pub name: &'a str,
    pub kind: FeatureKind,
    pub trigger: Option<&'a Trigger>,
    pub responses: EnumSet<Response>,
    pub uses: Option<ResourceId>,
    pub once_a_turn: Option<ResourceId>,
    /// The damage that stops its trigger, and the resource that is spent while it is stopped.
    pub stopped_by: Option<(EnumSet<DamageType>, ResourceId)>,
    /// Its trigger fires even at 0 hit points.
    pub from_zero: bool,
    pub costs: Vec<(Cost, i32)>,
    pub requires: Vec<&'a Requirement>,
    pub casting_rounds: i32,
    pub concentration: bool,
    /// It is a spell, or magical in some other way.
    pub magical: bool,
    pub reach: Option<i32>,
    /// The normal range and the long one.
    pub range: Option<(i32, i32)>,
    /// The size is in feet.
    pub area: Option<(Shape, i32)>,
    pub targets: Option<i32>,
    pub attack: Option<i32>,
    /// What a hit brings, or what happens in any case if there is no roll.
    pub outright: Outcome<'a>,
    pub save: Option<SavingThrow>,
    pub on_failure: Outcome<'a>,
    pub half: bool,
    pub heal: Option<(&'a Dice, Terms)>,
    pub on_self: Vec<&'a Effect>,
    /// The other actions that it is made of, as a multiattack is.
    pub steps: Vec<Step<'a>>,
}

#[derive(Debug, Default)]
pub struct Outcome<'a> {
    pub damage: Vec<&'a Damage>,
    pub effects: Vec<&'a Effect>,
}

impl Outcome<'_> {
    pub fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.effects.is_empty()
    }
}

impl<'a> Action<'a> {
    #[inline]
    pub fn stage(&self) -> Option<Stage> {
        self.trigger.map(|trigger| trigger.stage)
    }

    pub fn is_harmful(&self) -> bool {
        self.attack.is_some()
            || (self.save.is_some() && !self.responses.contains(Response::Survive))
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

    /// Whether the DM can use it. A trait that is only a name, or that only changes a roll, has nothing to use.
    pub fn does_anything(&self) -> bool {
        self.kind != FeatureKind::Trait || self.is_aimed() || self.uses.is_some() || !self.on_self.is_empty()
    }

    pub fn is_a_cure(&self) -> bool {
        self.heal.is_some() && !self.is_harmful()
    }

    /// Whether using it now may keep its owner from using something later.
    pub fn has_a_price(&self) -> bool {
        self.uses.is_some() || !self.costs.is_empty() || self.kind != FeatureKind::Trait
    }

    pub fn does_more_than_its_steps(&self) -> bool {
        !self.outright.is_empty()
            || !self.on_failure.is_empty()
            || self.heal.is_some()
            || !self.on_self.is_empty()
            || self.concentration
    }

    /// Whether it deals no damage.
    pub fn only_hinders(&self) -> bool {
        self.outright.damage.is_empty() && self.on_failure.damage.is_empty() && self.steps.is_empty()
    }

    /// Whether all that it does is to add damage, as Sneak Attack does.
    pub fn only_adds_damage(&self) -> bool {
        !self.outright.damage.is_empty()
            && self.outright.effects.is_empty()
            && self.attack.is_none()
            && self.save.is_none()
            && self.area.is_none()
    }

    /// All that it can give a target.
    pub fn conditions(&self) -> EnumSet<Condition> {
        let effects = self.outright.effects.iter().chain(&self.on_failure.effects);
        effects.flat_map(|effect| effect.conditions()).collect()
    }

    /// What each of its figures depends on, if anything.
    pub fn figure_circumstances(&self) -> impl Iterator<Item = Option<&'a Circumstance>> {
        let damage = self.outright.damage.iter().chain(&self.on_failure.damage);
        let effects = self.outright.effects.iter().chain(&self.on_failure.effects).chain(&self.on_self);
        damage
            .map(|damage| damage.circumstance.as_ref())
            .chain(effects.map(|effect| effect.circumstance.as_ref()))
    }

    /// The words after each `if` and `unless` in it.
    pub fn circumstances(&self) -> impl Iterator<Item = &'a Circumstance> {
        self.trigger.into_iter().flat_map(Trigger::circumstances).chain(self.figure_circumstances().flatten())
    }

    /// How far away a target can be, if that is written.
    pub fn furthest(&self) -> Option<i32> {
        let (range, area) = (self.range.map(|(_, long)| long), self.area.map(|(_, size)| size));
        range.zip(area).map(|(range, area)| range + area).or(range).or(area).max(self.reach)
    }

    /// An area has no such limit, and nor has a multiattack, which takes its targets one at a time.
    pub fn most_targets(&self) -> Option<i32> {
        self.targets.or((self.area.is_none() && self.steps.is_empty()).then_some(1))
    }
}
