//! A feature laid out for play: its clauses, sorted into what it needs and what it does.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::resource::{Cost, ResourceId};
use crate::content::{
    ActionId, Capacity, Circumstance, Damage, Effect, Feature, FeatureKind, Requirement, Response, Rider,
    SavingThrow, Shape, Stage, Step, Terms, Trigger,
};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType, Edition};

#[derive(Debug, Default)]
pub struct Action<'a> {
    pub id: ActionId,
    pub name: &'a str,
    pub kind: FeatureKind,
    /// A multiattack has none.
    pub feature: Option<&'a Feature>,
    /// The feature that it is an `also` of, or else its own.
    pub whole: Option<&'a Feature>,
    /// The words that are for the DM to play.
    pub text: Vec<&'a String>,
    pub trigger: Option<&'a Trigger>,
    /// These three follow from the rest, and are here because every turn asks for them.
    pub(super) stages: EnumSet<Stage>,
    pub(in crate::combat) is_at_will: bool,
    pub(in crate::combat) only_deals_damage: bool,
    pub responses: EnumSet<Response>,
    /// What it adds to its owner's AC, against an attack that is about to hit.
    pub guard: i32,
    pub reduce: Option<&'a Dice>,
    /// What it adds to a failed save.
    pub add: Option<&'a Dice>,
    /// What a miss still deals.
    pub graze: Option<&'a Dice>,
    /// Its trigger fires so many times out of so many.
    pub chance: Option<(i32, i32)>,
    pub uses: Option<ResourceId>,
    /// Its limits that come back by themselves: a reaction, `once a turn` and `once a round`.
    pub turn_limits: SmallVec<[ResourceId; 2]>,
    /// The damage that stops its trigger, and the resource that is spent while it is stopped.
    pub stopped_by: Option<(EnumSet<DamageType>, ResourceId)>,
    /// The resource that adds up the damage of a turn, and is spent once there has been enough.
    pub tally: Option<ResourceId>,
    /// Its trigger fires even at 0 hit points.
    pub from_zero: bool,
    pub costs: Vec<(Cost, i32)>,
    pub requires: Vec<&'a Requirement>,
    pub casting_rounds: i32,
    pub concentration: bool,
    /// Its effects end with its owner's concentration, which it starts, or which its spell has started.
    pub is_sustained: bool,
    /// It is a spell, or magical in some other way.
    pub magical: bool,
    /// The level that it is cast at, if it is the casting of a spell.
    pub spell_level: Option<u8>,
    /// It follows from one of several castings of its spell, and needs the effect that has this slot's mark.
    pub follows_slot: Option<Option<u8>>,
    /// Its owner has what it gives others at all times.
    pub spares_its_owner: bool,
    pub only_if: Option<&'a Circumstance>,
    pub is_for_the_willing: bool,
    /// It happens only if its owner fails this.
    pub own_save: Option<SavingThrow>,
    pub reach: Option<i32>,
    /// The normal range and the long one.
    pub range: Option<(i32, i32)>,
    /// The size is in feet.
    pub area: Option<(Shape, i32)>,
    pub targets: Option<i32>,
    /// How many times a spell like Scorching Ray strikes. Its rays may share a target.
    pub rays: usize,
    pub attack: Option<i32>,
    /// What a hit brings, or what happens in any case if there is no roll.
    pub outright: Outcome<'a>,
    pub save: Option<SavingThrow>,
    /// There is a save only then.
    pub save_if: Option<&'a Circumstance>,
    /// What gives the save advantage or disadvantage.
    pub save_modes: Vec<(Response, Option<&'a Circumstance>)>,
    pub capacity: Option<Capacity>,
    pub on_failure: Outcome<'a>,
    pub on_success: Outcome<'a>,
    /// The effect that marks someone as done with it, and whether only a successful save brings that.
    pub immunity: Option<(Effect, bool)>,
    pub half: bool,
    pub catches_allies: bool,
    pub half_on_miss: bool,
    pub heal: Option<(&'a Dice, Terms)>,
    pub on_self: Vec<&'a Effect>,
    /// They befall its owner once, whatever the targets.
    pub own_riders: Vec<&'a Rider>,
    /// The other actions that it is made of, as a multiattack is.
    pub steps: Vec<Step<'a>>,
}

#[derive(Debug, Default)]
pub struct Outcome<'a> {
    pub damage: Vec<&'a Damage>,
    pub effects: Vec<&'a Effect>,
    pub riders: Vec<&'a Rider>,
}

impl Outcome<'_> {
    pub fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.effects.is_empty() && self.riders.is_empty()
    }
}

impl<'a> Action<'a> {
    #[inline]
    pub fn waits_for(&self, stage: Stage) -> bool {
        self.stages.contains(stage)
    }

    pub fn is_harmful(&self) -> bool {
        self.attack.is_some()
            || (self.save.is_some() && !self.responses.contains(Response::Survive))
            || !self.outright.damage.is_empty()
            || !self.steps.is_empty()
            || self.outright.riders.iter().any(|rider| rider.harms_a_target())
    }

    /// Whether it does anything to a target.
    pub fn is_aimed(&self) -> bool {
        self.is_harmful() || self.heal.is_some() || !self.outright.is_empty()
    }

    /// With no dice to show, there would be nothing to it without one.
    pub fn needs_a_target(&self) -> bool {
        !self.is_harmful() && self.heal.is_none() && !self.outright.is_empty()
    }

    /// Whether it brings damage, healing, an effect or anything else that changes a row.
    pub fn has_figures(&self) -> bool {
        self.is_aimed() || !self.on_self.is_empty() || !self.own_riders.is_empty()
    }

    /// Whether it changes the roll, the damage or the spell that sets it off.
    pub fn is_a_response(&self) -> bool {
        !self.responses.is_empty() || self.reduce.is_some() || self.add.is_some() || self.guard != 0
    }

    /// Whether the DM can use it. A trait that is only a name, or that only changes a roll, has nothing to use.
    pub fn does_anything(&self) -> bool {
        self.kind != FeatureKind::Trait || self.has_figures() || self.uses.is_some()
    }

    /// Whether it is an `also` that goes by its feature's name.
    pub fn repeats_a_name(&self) -> bool {
        self.feature.is_some_and(|feature| feature.name.is_empty())
    }

    /// Its name, with its kind in front if an earlier action has the same name.
    pub fn typed_name(&self, sheet: &super::Sheet) -> String {
        let is_shared = sheet.actions[..self.id.0].iter().any(|other| other.name == self.name);
        if is_shared { format!("{} {}", self.kind, self.name) } else { self.name.to_owned() }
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
            || !self.own_riders.is_empty()
            || self.concentration
    }

    /// Whether it can be aimed only at someone close by.
    pub fn is_melee(&self) -> bool {
        const LONGEST_REACH: i32 = 15;
        let reach = self.reach.or(self.attack.map(|_| 0));
        self.range.is_none() && self.area.is_none() && reach.is_some_and(|feet| feet <= LONGEST_REACH)
    }

    /// The level of its spell, as the limit on spells in one turn counts it.
    pub fn level_for_the_turn(&self, edition: Edition) -> Option<u8> {
        let takes_a_slot = self.feature.is_some_and(|own| own.slot().is_some());
        self.spell_level.map(|level| if takes_a_slot || edition == Edition::Of2014 { level } else { 0 })
    }

    /// Whether it deals no damage.
    pub fn only_hinders(&self) -> bool {
        self.outright.damage.is_empty() && self.on_failure.damage.is_empty() && self.steps.is_empty()
    }

    /// Whether it adds damage to the hit that sets it off, as Sneak Attack does.
    pub fn adds_to_a_hit(&self) -> bool {
        !self.outright.damage.is_empty() && self.attack.is_none() && self.area.is_none()
    }

    /// The damage of a hit or a failed save.
    pub fn damage(&self) -> impl Iterator<Item = &'a Damage> {
        self.outright.damage.iter().chain(&self.on_failure.damage).copied()
    }

    /// The effects of a hit or a failed save.
    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> {
        self.outright.effects.iter().chain(&self.on_failure.effects).copied()
    }

    /// All that it can give a target.
    pub fn conditions(&self) -> EnumSet<Condition> {
        self.effects().flat_map(|effect| effect.conditions()).collect()
    }

    /// What each of its figures depends on, if anything.
    pub fn figure_circumstances(&self) -> impl Iterator<Item = Option<&'a Circumstance>> {
        let effects = self.effects().chain(self.on_self.iter().copied());
        let riders = self.outright.riders.iter().chain(&self.on_failure.riders).chain(&self.own_riders);
        (self.damage().map(|damage| damage.circumstance.as_ref()))
            .chain(effects.map(|effect| effect.circumstance.as_ref()))
            .chain(riders.map(|rider| rider.circumstance.as_ref()))
    }

    /// The words after each `if` in it.
    pub fn circumstances(&self) -> impl Iterator<Item = &'a Circumstance> + use<'a> {
        self.feature.into_iter().flat_map(Feature::circumstances)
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
