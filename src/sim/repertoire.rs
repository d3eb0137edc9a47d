//! A sheet's actions, sorted by when they are taken, and what each is worth against each kind of foe.

use enumset::EnumSet;

use crate::combat::{Action, Cost, Outcome, Sheet};
use crate::content::{
    ActionId, Automation, Circumstance, Clause, Effect, FeatureKind, Modifier, Occasion, Quality,
    RecurringKind, Requirement, Rider, RiderKind, Shape,
};
use crate::odds::{Attack, Test};
use crate::rules::{AttackResult, Condition, Consequence, Edition, RollMode};
use crate::text::is_same_name;

#[derive(Default)]
pub(super) struct Repertoire {
    pub actions: Vec<ActionId>,
    pub bonus_actions: Vec<ActionId>,
    pub legendary: Vec<ActionId>,
    /// Traits that cost no action: an aura, or Action Surge.
    pub free: Vec<ActionId>,
    /// Bonus actions that put an effect on their user.
    pub boons: Vec<ActionId>,
    pub cures: Vec<ActionId>,
    /// By the foe's kind, and then by action. It is in hit points, against one target.
    pub worth: Vec<Vec<f32>>,
    /// What is not used, or is used only in part.
    pub left_out: Vec<String>,
}

impl Repertoire {
    pub fn of(sheet: &Sheet) -> Self {
        let mut all = Self::default();
        for (index, action) in sheet.each_action() {
            let is_a_step =
                sheet.actions.iter().flat_map(|other| &other.steps).any(|step| step.choices.contains(&index));
            let list = match action.kind {
                // The engine plays these by itself.
                _ if action.trigger.is_some() || action.is_for_the_willing && !action.is_a_cure() => None,
                FeatureKind::Action | FeatureKind::Bonus if action.is_a_cure() => Some(&mut all.cures),
                _ if !does_harm(sheet, action) => (action.kind == FeatureKind::Bonus
                    && !action.on_self.iter().any(|own| leaves_the_fight(own))
                    && action.on_self.iter().any(|own| !own.modifiers.is_empty() || is_required(sheet, own)))
                .then_some(&mut all.boons),
                FeatureKind::Action => Some(&mut all.actions),
                FeatureKind::Bonus => Some(&mut all.bonus_actions),
                FeatureKind::Legendary => Some(&mut all.legendary),
                FeatureKind::Trait => (action.area.is_some()
                    || (action.uses.is_some() && !action.steps.is_empty()))
                .then_some(&mut all.free),
                FeatureKind::Reaction => None,
            };
            let unknown = action.circumstances().find(|tag| !tag.is_seen_in_a_fight());
            let is_used = list.map(|list| list.push(index)).is_some()
                || action.trigger.is_some()
                || (is_a_step && action.is_aimed());
            let automation = action.feature.map_or(Automation::Full, |feature| feature.automation());
            let splits = action.own_riders.iter().any(|rider| rider.kind == RiderKind::Splits);
            let is_passive =
                action.feature.is_some_and(|own| own.has(|clause| matches!(clause, Clause::Always(_))));
            let is_used = (is_used || is_passive) && automation != Automation::None && !splits;
            match unknown {
                _ if automation == Automation::NotNeeded || action.repeats_a_name() => {}
                _ if !is_used => all.left_out.push(action.name.to_owned()),
                Some(tag) => all.left_out.push(format!("{} (if {tag})", action.name)),
                None if automation == Automation::Part => {
                    all.left_out.push(format!("{} (in part)", action.name))
                }
                None => {}
            }
        }
        for &index in [&all.actions, &all.bonus_actions, &all.legendary].into_iter().flatten() {
            let action = &sheet[index];
            let used = all.boons.iter().chain(&all.actions).chain(&all.bonus_actions).chain(&sheet.triggers);
            let given = || used.clone().flat_map(|&other| &sheet[other].on_self);
            let mut lacking =
                required(action).filter(|name| !given().any(|own| is_same_name(&own.name, name)));
            all.left_out.extend(lacking.next().map(|name| format!("{} (requires {name})", action.name)));
        }
        all
    }

    /// `threat` is the damage that the foe deals in a turn, which is what stopping it is worth.
    pub fn appraise(sheet: &Sheet, foe: &Sheet, threat: f32, edition: Edition) -> Vec<f32> {
        let mut worth: Vec<f32> =
            sheet.actions.iter().map(|action| Appraisal { sheet, foe, threat, edition }.of(action)).collect();
        // An action's steps may have steps of their own, which are added up first.
        let mut in_order: Vec<_> = sheet.actions.iter().enumerate().collect();
        in_order.sort_by_key(|(_, action)| {
            action.steps.iter().flat_map(|step| &step.choices).any(|&choice| !sheet[choice].steps.is_empty())
        });
        for (index, action) in in_order {
            let best = |choices: &[ActionId]| {
                choices.iter().map(|&choice| worth[choice.0] * sheet[choice].rays as f32).fold(0.0, f32::max)
            };
            worth[index] += action
                .steps
                .iter()
                .map(|step| (step.count.least() + step.count.most()) as f32 / 2.0 * best(&step.choices))
                .sum::<f32>();
        }
        worth
    }
}

/// The names of the effects that its user must have.
fn required<'a>(action: &Action<'a>) -> impl Iterator<Item = &'a str> {
    action
        .requires
        .iter()
        .filter_map(|needed| if let Requirement::Named(name) = needed { Some(name.as_str()) } else { None })
}

/// No tactic would know when to come back.
fn leaves_the_fight(effect: &Effect) -> bool {
    effect.modifiers.contains(&Modifier::Consequence(Consequence::Away))
}

fn is_required(sheet: &Sheet, effect: &Effect) -> bool {
    sheet.actions.iter().flat_map(required).any(|name| is_same_name(name, &effect.name))
}

/// An estimate counts what needs no `if`, or only one that an ordinary target meets.
fn is_usual(circumstance: Option<&Circumstance>) -> bool {
    circumstance.is_none_or(Circumstance::is_usually_so)
}

fn kills(outcome: &Outcome) -> bool {
    let is_fatal =
        |rider: &&&Rider| matches!(rider.kind, RiderKind::Dies | RiderKind::Drops) && !rider.on_self;
    outcome.riders.iter().filter(is_fatal).any(|rider| is_usual(rider.circumstance.as_ref()))
}

fn does_harm(sheet: &Sheet, action: &Action) -> bool {
    let is_certain = |outcome: &Outcome| {
        outcome.damage.iter().any(|damage| is_usual(damage.circumstance.as_ref()))
            || outcome.effects.iter().any(|effect| is_usual(effect.circumstance.as_ref()) && hinders(effect))
            || kills(outcome)
    };
    let mut steps = action.steps.iter().flat_map(|step| &step.choices);
    is_certain(&action.outright)
        || is_certain(&action.on_failure)
        || steps.any(|&step| does_harm(sheet, &sheet[step]))
}

fn hinders(effect: &Effect) -> bool {
    let lowers = |modifier: &Modifier| match modifier {
        Modifier::Bonus { amount, .. } => amount.max() < 0,
        Modifier::Recurring(own) => matches!(own.kind, RecurringKind::Damage(_)),
        Modifier::Consequence(own) => matches!(
            own,
            Consequence::AttacksHindered
                | Consequence::NoActions
                | Consequence::OneAttack
                | Consequence::HalfDamage
        ),
        _ => false,
    };
    !(effect.conditions() - Condition::Invisible).is_empty() || effect.modifiers.iter().any(lowers)
}

/// How many different targets it can catch. With no map, an area's are estimated from its size.
#[inline]
pub(super) fn catches(action: &Action) -> usize {
    let by_area = action.area.map(|(shape, feet)| match shape {
        Shape::Cone => (feet + 9) / 10,
        Shape::Line => (feet + 29) / 30,
        _ => (feet + 4) / 5,
    });
    let by_count = if action.rays == 1 { action.targets } else { None };
    by_count.or(by_area).unwrap_or(1).max(1) as usize
}

pub(super) fn legendary_cost(action: &Action) -> f32 {
    action.costs.iter().find(|(cost, _)| *cost == Cost::Legendary).map_or(1, |&(_, amount)| amount.max(1))
        as f32
}

struct Appraisal<'s, 'a> {
    sheet: &'s Sheet<'a>,
    foe: &'s Sheet<'a>,
    threat: f32,
    edition: Edition,
}

impl Appraisal<'_, '_> {
    /// Roughly, since it only has to rank the actions.
    fn of(&self, action: &Action) -> f32 {
        let hit = |bonus| {
            Attack {
                bonus,
                ac: self.foe.ac.unwrap_or(10),
                mode: RollMode::Straight,
                critical_from: AttackResult::CRITICAL_FACE,
            }
            .chance_to_hit()
        };
        let fails = action.save.map_or(0.0, |save| {
            Test::saving_throw(
                self.foe.saves[save.ability as usize].unwrap_or_default(),
                save.dc.fixed,
                RollMode::Straight,
            )
            .chance_to_fail() as f32
        });
        let on_save = self.damage(&action.on_failure) * if action.half { (1.0 + fails) / 2.0 } else { fails };
        let landed = self.damage(&action.outright)
            + self.effects(&action.outright)
            + on_save
            + fails * self.effects(&action.on_failure);
        action.attack.map_or(1.0, hit) as f32 * landed / (1 + action.casting_rounds) as f32
    }

    fn damage(&self, outcome: &Outcome) -> f32 {
        let each =
            outcome.damage.iter().filter(|damage| is_usual(damage.circumstance.as_ref())).map(|damage| {
                let qualities = if damage.magical { Quality::Magical.into() } else { self.sheet.qualities() };
                let mean = (damage.dice.min().max(0) + damage.dice.max().max(0)) as f32 / 2.0;
                self.foe.defences.against(damage.types.first().copied(), qualities).of_mean(mean)
            });
        each.sum()
    }

    fn effects(&self, outcome: &Outcome) -> f32 {
        let share = |effect: &&Effect| {
            let conditions = effect.conditions() - self.foe.defences.conditions;
            let implied = conditions.iter().flat_map(|condition| condition.implies() | condition);
            let own = effect
                .modifiers
                .iter()
                .filter_map(|own| if let Modifier::Consequence(one) = own { Some(*one) } else { None });
            match implied
                .flat_map(|condition| condition.consequences(self.edition))
                .chain(own)
                .collect::<EnumSet<_>>()
            {
                // A fight soon breaks such a hold.
                _ if effect.ends_on(Occasion::Damage) || effect.ends_on(Occasion::HarmBySource) => 0.25,
                all if all.contains(Consequence::NoActions) => 1.0,
                all if all.contains(Consequence::CannotAct) => 1.5,
                all if !all.is_disjoint(Consequence::AttacksHindered | Consequence::EasyToHit) => 0.25,
                _ if hinders(effect) && conditions == effect.conditions() => 0.05,
                _ => 0.0,
            }
        };
        let usual = outcome.effects.iter().filter(|effect| is_usual(effect.circumstance.as_ref()));
        usual.map(share).fold(if kills(outcome) { 3.0 } else { 0.0 }, f32::max) * self.threat.max(1.0)
    }
}
