//! One of the figures that a feature is made of.

use strum::{Display, EnumString};

use super::{
    Circumstance, Effect, Improvement, KnownSpell, Length, Modifier, Number, Response, Rider, RiderKind,
    SavingThrow, Terms, Trigger, Values,
};
use crate::dice::{Dice, Plain};
use crate::rules::{Ability, Condition, DamageType, Level};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    When(Trigger),
    Response(Response),
    /// The damage that set the trigger off is less by this much.
    Reduce(Dice, Terms),
    /// The failed save that set the trigger off is higher by this much.
    Add(Dice, Terms),
    /// Its owner's attacks are critical hits from this roll up.
    CriticalOn(i32),
    /// A miss still deals this much, of the type that a hit would.
    Graze(Dice, Terms),
    Improves(Improvement),
    /// What follows it is only for a wielder who has mastered the weapon.
    WithMastery,
    /// The trigger fires only so many times out of so many.
    Chance {
        times: i32,
        out_of: i32,
    },
    /// The damage that sets it off is added up, and it fires as a turn ends in which that came to so much.
    Threshold(i32),
    /// Its owner has these at all times.
    Always(Vec<Modifier>),
    /// It can be aimed only at someone of whom this is so.
    OnlyIf(Circumstance),
    /// It can be aimed only at someone who is willing.
    Willing,
    /// Its trigger catches its owner's allies too.
    FriendOrFoe,
    /// The feature happens only if its owner fails this save.
    OwnSave(SavingThrow),
    Attack(Number),
    Reach(i32),
    Range {
        normal: i32,
        long: Option<i32>,
    },
    /// The size is in feet.
    Area(Shape, i32),
    Targets(i32),
    /// What follows it happens when the save fails. With a circumstance, there is a save only then.
    Save(SavingThrow, Option<Circumstance>),
    /// The target makes the save with advantage, or with disadvantage.
    SaveMode(Response, Option<Circumstance>),
    Half,
    /// An attack that misses deals half of its damage, and does nothing else.
    HalfOnMiss,
    /// What follows it happens when the save succeeds.
    OnSuccess,
    /// A target is not affected by this feature again, once it has made the save, or once it has been a target at all.
    ImmuneAfter {
        only_on_success: bool,
    },
    Holds(Capacity),
    Rider(Box<Rider>),
    Damage(Damage),
    Heal(Dice, Terms),
    Effect {
        on_self: bool,
        effect: Box<Effect>,
    },
    /// It enlarges the nearest damage, healing, number of targets or amount in an effect before it.
    Grows(Growth),
    /// The feature is made of one of these other actions.
    Use(Vec<String>),
    Concentration,
    Cast(Length),
    Requires(Requirement),
    Uses(Number),
    LairUses(i32),
    OnceATurn,
    /// It comes back as its owner's turn starts.
    OnceARound,
    /// It comes back on this roll of a d6, or more.
    Recharge(i32),
    RechargeOnRest,
    /// A short rest brings so many of its uses back.
    RestRestores(i32),
    Cost {
        amount: i32,
        pool: String,
    },
    /// Damage of these types stops a trigger the next time that it would fire.
    Unless(Vec<DamageType>),
    /// A trigger fires even at 0 hit points.
    FromZero,
    /// The DC of an ability check.
    Dc(i32),
    SpellDc(Number),
    SpellAttack(i32),
    Spellcasting(Ability),
    /// The level that its owner's cantrips go by.
    CasterLevel(i32),
    /// The feature casts one of these.
    Casts(Vec<KnownSpell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Shape {
    Cone,
    Line,
    Cube,
    Sphere,
    Cylinder,
    Emanation,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Damage {
    pub dice: Dice,
    pub terms: Terms,
    /// Several are a choice, and none is untyped damage.
    pub types: Vec<DamageType>,
    pub magical: bool,
    /// It is written with `or`, and replaces the feature's first damage.
    pub instead: bool,
    pub circumstance: Option<Circumstance>,
}

/// How many can bear a feature's first effect at a time, such as its grapple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capacity {
    pub most: i32,
    /// When it is full, the feature cannot be aimed at anyone else. Otherwise they are only spared its effects.
    pub is_exclusive: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    pub by: Plain,
    /// It grows at each of these levels. With none, it grows as a spell does: by its slot, or as a cantrip.
    pub levels: Vec<Level>,
}

/// What a feature's user must have or be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Requirement {
    Condition(Condition),
    Bloodied,
    /// An effect or a trait of this name.
    Named(String),
}

impl Clause {
    pub fn circumstance(&self) -> Option<&Circumstance> {
        match self {
            Self::Damage(damage) => damage.circumstance.as_ref(),
            Self::Effect { effect, .. } => effect.circumstance.as_ref(),
            Self::Rider(rider) => rider.circumstance.as_ref(),
            Self::When(trigger) => trigger.circumstance.as_ref(),
            Self::Save(_, circumstance) | Self::SaveMode(_, circumstance) => circumstance.as_ref(),
            Self::OnlyIf(circumstance) => Some(circumstance),
            _ => None,
        }
    }

    pub fn effect(&self) -> Option<&Effect> {
        if let Self::Effect { effect, .. } = self { Some(effect) } else { None }
    }

    pub fn effect_mut(&mut self) -> Option<&mut Effect> {
        if let Self::Effect { effect, .. } = self { Some(effect) } else { None }
    }

    /// Whether it makes a fight roll or change something.
    pub fn is_played(&self) -> bool {
        match self {
            Self::Effect { effect, .. } => effect.is_felt(),
            Self::Response(Response::Magical) => false,
            Self::Response(_) | Self::Reduce(..) | Self::Always(_) | Self::Attack(_) | Self::Save(..) => true,
            Self::Damage(_) | Self::Heal(..) | Self::Rider(_) | Self::Use(_) => true,
            Self::Add(..) | Self::CriticalOn(_) | Self::Graze(..) | Self::Improves(_) => true,
            _ => false,
        }
    }

    pub fn is_about_casting(&self) -> bool {
        matches!(
            self,
            Self::SpellDc(_)
                | Self::SpellAttack(_)
                | Self::Spellcasting(_)
                | Self::CasterLevel(_)
                | Self::Casts(_)
        )
    }

    /// Whether it has a figure that only a character or a caster can fill in.
    pub fn needs_a_user(&self) -> bool {
        let mut filled = self.clone();
        matches!(self, Self::Grows(_) | Self::Improves(_) | Self::WithMastery)
            || filled.fill_in(&Values::default()).is_none()
            || filled != *self
    }

    /// Fills in whatever depends on its user. It fails if one of those figures is not known.
    pub(super) fn fill_in(&mut self, values: &Values) -> Option<()> {
        match self {
            Self::Attack(bonus) => bonus.fill_in(values, values.spell_attack),
            Self::Save(SavingThrow { dc, .. }, _)
            | Self::OwnSave(SavingThrow { dc, .. })
            | Self::SpellDc(dc) => dc.fill_in(values, values.spell_dc),
            Self::Uses(uses) => uses.fill_in(values, None),
            Self::Damage(Damage { dice, terms, .. })
            | Self::Heal(dice, terms)
            | Self::Add(dice, terms)
            | Self::Graze(dice, terms)
            | Self::Reduce(dice, terms) => terms.add_to(dice, values),
            Self::Always(modifiers) => modifiers.iter_mut().try_for_each(|own| own.fill_in(values)),
            Self::Improves(improvement) => improvement.fill_in(values),
            Self::Rider(rider) => match &mut rider.kind {
                RiderKind::Damage(Damage { dice, terms, .. })
                | RiderKind::Heal(dice, terms)
                | RiderKind::Temp(dice, terms) => terms.add_to(dice, values),
                _ => Some(()),
            },
            Self::Effect { effect, .. } => {
                effect.modifiers.iter_mut().try_for_each(|own| own.fill_in(values))?;
                let mut dcs =
                    effect.save_ends.iter_mut().map(|save| &mut save.dc).chain(&mut effect.escape_dc);
                dcs.try_for_each(|dc| dc.fill_in(values, values.spell_dc))
            }
            _ => Some(()),
        }
    }
}

impl Damage {
    pub fn new(dice: Dice, types: Vec<DamageType>) -> Self {
        Self { dice, terms: Terms::default(), types, magical: false, instead: false, circumstance: None }
    }
}

impl Requirement {
    pub fn named(name: &str) -> Self {
        match name.parse() {
            Ok(condition) => Self::Condition(condition),
            Err(_) if name.eq_ignore_ascii_case("bloodied") => Self::Bloodied,
            Err(_) => Self::Named(name.to_owned()),
        }
    }
}
