//! A sheet's actions, sorted by when they are taken.

use crate::combat::{Action, Outcome, Sheet};
use crate::content::{
    ActionId, Automation, Circumstance, Clause, Effect, FeatureKind, Modifier, RecurringKind, Requirement,
    Rider, RiderKind, Shape, State,
};
use crate::rules::{Condition, Consequence};
use crate::text::{is_same_name, key};

/// A spell that lasts this many rounds, which is 8 hours, is cast before the fight.
const ALL_DAY: i32 = 4800;

#[derive(Clone, Default)]
pub(super) struct Repertoire {
    /// Spells that last all day, and auras that help friends.
    pub beforehand: Vec<ActionId>,
    /// Traits that cost no action and ready their user, as Reckless Attack does.
    pub stances: Vec<ActionId>,
    /// Bonus actions that help, and so come before the action.
    pub preparations: Vec<ActionId>,
    pub actions: Vec<ActionId>,
    pub bonus_actions: Vec<ActionId>,
    /// Traits that cost no action and do harm: an aura, or Action Surge.
    pub free: Vec<ActionId>,
    pub legendary: Vec<ActionId>,
    /// What is not used, or is used only in part.
    pub left_out: Vec<(ActionId, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Harm,
    Cure,
    /// It puts a helpful effect on its user, or on friends.
    Boon,
}

impl Repertoire {
    pub fn of(sheet: &Sheet) -> Self {
        let mut all = Self::default();
        for (index, action) in sheet.each_action() {
            let is_a_step =
                sheet.actions.iter().flat_map(|other| &other.steps).any(|step| step.choices.contains(&index));
            let is_passive = action.feature.is_some_and(|own| {
                own.has(|clause| {
                    matches!(clause, Clause::Always(_) | Clause::Improves(_) | Clause::CriticalOn(_))
                })
            });
            let is_used = all.list_for(sheet, action).map(|list| list.push(index)).is_some()
                || action.trigger.is_some()
                || is_passive
                || (is_a_step && action.is_aimed());
            let automation = action.feature.map_or(Automation::Full, |feature| feature.automation());
            let splits = action.own_riders.iter().any(|rider| rider.kind == RiderKind::Splits);
            let remark = match action.circumstances().find(|tag| !tag.is_seen_in_a_fight()) {
                _ if automation == Automation::NotNeeded || action.repeats_a_name() => continue,
                _ if is_a_later_rule(action) && !is_used => continue,
                _ if !is_used && all.beforehand.iter().any(|&other| sheet[other].name == action.name) => {
                    continue;
                }
                _ if !is_used || automation == Automation::None || splits => String::new(),
                Some(tag) => format!(" (if {tag})"),
                None if automation == Automation::Part => " (in part)".to_owned(),
                None => continue,
            };
            all.left_out.push((index, format!("{}{remark}", action.name)));
        }
        let lists = [
            &all.beforehand,
            &all.stances,
            &all.preparations,
            &all.actions,
            &all.bonus_actions,
            &sheet.triggers,
        ];
        let given = || lists.into_iter().flatten().flat_map(|&other| &sheet[other].on_self);
        for &index in [&all.actions, &all.bonus_actions, &all.legendary].into_iter().flatten() {
            let action = &sheet[index];
            let mut lacking =
                required(action).filter(|name| !given().any(|own| is_same_name(&own.name, name)));
            all.left_out
                .extend(lacking.next().map(|name| (index, format!("{} (requires {name})", action.name))));
        }
        all
    }

    fn list_for(&mut self, sheet: &Sheet, action: &Action) -> Option<&mut Vec<ActionId>> {
        // The engine plays a trigger by itself.
        let purpose = purpose(sheet, action).filter(|_| action.trigger.is_none())?;
        let spell = action.whole.and_then(|own| own.casting.as_ref()).map(|own| &own.spell);
        if purpose != Purpose::Harm
            && spell.and_then(|own| own.length()).is_some_and(|own| own.rounds() >= ALL_DAY)
        {
            let is_cast_already = self.beforehand.iter().any(|&other| sheet[other].name == action.name);
            return (!is_cast_already).then_some(&mut self.beforehand);
        }
        match (action.kind, purpose) {
            (FeatureKind::Action, _) if purpose == Purpose::Harm || action.casting_rounds == 0 => {
                Some(&mut self.actions)
            }
            (FeatureKind::Bonus, Purpose::Harm) if action.is_harmful() => Some(&mut self.bonus_actions),
            (FeatureKind::Bonus, _) => Some(&mut self.preparations),
            (FeatureKind::Legendary, Purpose::Harm) => Some(&mut self.legendary),
            (FeatureKind::Trait, Purpose::Boon) if action.is_for_the_willing => {
                (action.area.is_some() && !action.has_a_price()).then_some(&mut self.beforehand)
            }
            (FeatureKind::Trait, _) if !action.is_aimed() => Some(&mut self.stances),
            (FeatureKind::Trait, Purpose::Harm) => {
                // Of a spell's later rules, one that needs foes to walk into it stands in only if there is no other.
                let is_a_double = sheet.actions.iter().any(|other| {
                    other.id != action.id
                        && is_a_later_rule(other)
                        && shares_a_feature(other, action)
                        && does_harm(sheet, other)
                });
                let is_an_aura = action.area.is_some() && !(is_a_later_rule(action) && is_a_double);
                (is_an_aura || (action.uses.is_some() && !action.steps.is_empty())).then_some(&mut self.free)
            }
            _ => None,
        }
    }
}

/// There is none for an action that no tactic has a use for.
pub(super) fn purpose(sheet: &Sheet, action: &Action) -> Option<Purpose> {
    let has_words = !action.text.is_empty();
    let helps = |effect: &Effect| {
        is_usual(effect.circumstance.as_ref()) && (effect.is_felt() || has_words) && !hinders(effect)
    };
    // Its words say whom it takes hold of, so without them it would take everyone.
    let takes_hold_unasked =
        has_words && action.only_hinders() && action.attack.is_none() && action.save.is_none();
    if action.on_self.iter().any(|own| leaves_the_fight(own)) {
        None
    } else if healing(action) > 0.0 {
        Some(Purpose::Cure)
    } else if does_harm(sheet, action) {
        (!action.is_for_the_willing && !takes_hold_unasked).then_some(Purpose::Harm)
    } else if !action.is_for_the_willing && follow_ups(sheet, action).any(|later| does_harm(sheet, later)) {
        Some(Purpose::Harm)
    } else {
        let is_for_friends = action.is_for_the_willing && action.effects().any(helps);
        (is_for_friends || action.on_self.iter().any(|own| helps(own))).then_some(Purpose::Boon)
    }
}

/// The mean of what it gives each friend back.
pub(super) fn healing(action: &Action) -> f32 {
    let heals_all = action.outright.riders.iter().any(|rider| rider.kind == RiderKind::HealAll);
    match action.heal {
        _ if action.is_harmful() => 0.0,
        Some((dice, _)) => (dice.min() + dice.max()) as f32 / 2.0,
        None if heals_all => f32::MAX,
        None => 0.0,
    }
}

/// The other actions that wait for an effect which this one gives.
pub(super) fn follow_ups<'s, 'a>(
    sheet: &'s Sheet<'a>,
    action: &'s Action<'a>,
) -> impl Iterator<Item = &'s Action<'a>> {
    let given = action.on_self.iter().chain(&action.outright.effects).filter(|own| own.condition.is_none());
    let given: Vec<String> = given.map(|own| key(&own.name)).collect();
    let others = if given.is_empty() { &[] } else { &sheet.actions[..] };
    others.iter().filter(move |other| {
        other.id != action.id
            && (other.follows_slot.is_none() || shares_a_feature(other, action))
            && awaited(other).any(|name| given.contains(&key(name)))
    })
}

/// The names of the effects that its user must have.
fn required<'a>(action: &Action<'a>) -> impl Iterator<Item = &'a str> {
    action
        .requires
        .iter()
        .filter_map(|needed| if let Requirement::Named(name) = needed { Some(name.as_str()) } else { None })
}

/// The same, with those that its trigger looks for on its user or its target.
pub(super) fn awaited<'a>(action: &Action<'a>) -> impl Iterator<Item = &'a str> {
    let words =
        action.trigger.and_then(|own| own.circumstance.as_ref()).map(Circumstance::words).unwrap_or_default();
    let borne = words.into_iter().filter_map(|word| match word {
        Circumstance::Own(State::Bearing(name)) | Circumstance::Target(State::Bearing(name)) => {
            Some(name.as_str())
        }
        _ => None,
    });
    required(action).chain(borne)
}

/// Whether it is what a spell does after its casting.
pub(super) fn is_a_later_rule(action: &Action) -> bool {
    action.spell_level.is_none() && action.whole.is_some_and(|own| own.casting.is_some())
}

pub(super) fn shares_a_feature(one: &Action, other: &Action) -> bool {
    one.whole.zip(other.whole).is_some_and(|(one, other)| std::ptr::eq(one, other))
}

/// No tactic would know when to come back, or which form to take.
fn leaves_the_fight(effect: &Effect) -> bool {
    [Consequence::Away, Consequence::NewBody]
        .iter()
        .any(|&own| effect.modifiers.contains(&Modifier::Consequence(own)))
}

/// An estimate counts what needs no `if`, or only one that an ordinary target meets.
pub(super) fn is_usual(circumstance: Option<&Circumstance>) -> bool {
    circumstance.is_none_or(Circumstance::is_usually_so)
}

pub(super) fn kills(outcome: &Outcome) -> bool {
    let is_fatal =
        |rider: &&&Rider| matches!(rider.kind, RiderKind::Dies | RiderKind::Drops) && !rider.on_self;
    outcome.riders.iter().filter(is_fatal).any(|rider| is_usual(rider.circumstance.as_ref()))
}

fn does_harm(sheet: &Sheet, action: &Action) -> bool {
    let is_certain = |outcome: &Outcome| {
        outcome.damage.iter().any(|damage| is_usual(damage.circumstance.as_ref()) || action.trigger.is_some())
            || outcome.effects.iter().any(|effect| is_usual(effect.circumstance.as_ref()) && hinders(effect))
            || kills(outcome)
    };
    let mut steps = action.steps.iter().flat_map(|step| &step.choices);
    is_certain(&action.outright)
        || is_certain(&action.on_failure)
        || steps.any(|&step| does_harm(sheet, &sheet[step]))
}

pub(super) fn hinders(effect: &Effect) -> bool {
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
pub(super) fn catches(action: &Action) -> usize {
    let by_area = action.area.map(|(shape, feet)| match shape {
        Shape::Cone => (feet + 9) / 10,
        Shape::Line => (feet + 29) / 30,
        _ => (feet + 4) / 5,
    });
    let by_count = if action.rays == 1 { action.targets } else { None };
    by_count.or(by_area).unwrap_or(1).max(1) as usize
}
