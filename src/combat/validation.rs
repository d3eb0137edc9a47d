//! Whether the rules allow an action. Asking changes nothing.

use enumset::{EnumSet, enum_set};

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id, Life};
use super::decider::{Attempt, Decider, Moment};
use super::sheet::{Action, Cost, ResourceId, Restorer};
use crate::content::{Circumstance, FeatureKind, Modifier, Requirement};
use crate::describe;
use crate::rules::{Condition, Consequence};
use crate::text::{counted, is_same_name, thousands};

const BANS: EnumSet<Consequence> = enum_set!(
    Consequence::NoActions | Consequence::NoBonusActions | Consequence::NoReactions | Consequence::NoSpells
);

/// What the rules have against an action.
#[derive(Clone, Copy, Debug)]
pub enum Objection<'a> {
    CannotAct,
    Casting(&'a str),
    /// An effect has this consequence, which forbids it.
    Forbidden(Consequence),
    OwnTurn,
    Spent,
    /// It is only for a target, or a user, of whom this is so.
    Unfit(&'a Circumstance),
    Requires(&'a str),
    Cost {
        pool: &'a str,
        needs: i32,
        has: i32,
    },
    OutOfRange {
        target: Id,
        distance: i32,
        furthest: i32,
    },
    TooManyTargets(i32),
    Charmed(Id),
    /// It holds all that it can.
    Full,
    /// Either it or this target is away.
    Apart(Id),
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    pub fn validate(&self, attempt: &Attempt) -> Result<(), Objection<'a>> {
        let (sheet, actor) = (self.combatants[attempt.actor].sheet, attempt.actor);
        let action = &sheet[attempt.action];
        self.can_afford(actor, action)?;
        if let Some(most) = action.most_targets().filter(|&most| attempt.targets.len() > most as usize) {
            return Err(Objection::TooManyTargets(most));
        }
        if let Some(only_if) = action.only_if
            && self.holds(only_if, &Moment { owner: actor, ..Moment::default() }) == Some(false)
        {
            return Err(Objection::Unfit(only_if));
        }
        attempt.targets.iter().try_for_each(|&target| self.can_aim(actor, action, target))?;
        // Of several steps, one that can be taken is enough.
        let choices = action.steps.iter().flat_map(|step| &step.choices);
        let targets = attempt.targets.get(..1).unwrap_or_default();
        let mut verdicts = choices.map(|&action| self.validate(&Attempt { actor, action, targets }));
        verdicts
            .next()
            .map_or(Ok(()), |first| if verdicts.any(|verdict| verdict.is_ok()) { Ok(()) } else { first })
    }

    /// The words that the DM must choose from, if a spell would do nothing without one.
    pub fn open_choices(&self, attempt: &Attempt) -> Vec<&'a Circumstance> {
        let (action, moment) = (self.action(attempt), Moment { owner: attempt.actor, ..Moment::default() });
        let mut choices = Vec::new();
        for circumstance in action.figure_circumstances() {
            match circumstance {
                Some(word @ Circumstance::Other(_)) if self.holds(word, &moment).is_none() => {
                    choices.extend((!choices.contains(&word)).then_some(word))
                }
                _ => return Vec::new(),
            }
        }
        if action.spell_level.is_some() && action.heal.is_none() { choices } else { Vec::new() }
    }

    /// Checks all that does not depend on a target.
    #[inline(always)]
    pub fn can_afford(&self, actor: Id, action: &Action<'a>) -> Result<(), Objection<'a>> {
        let combatant = &self.combatants[actor];
        let is_free = combatant.status.consequences.is_disjoint(BANS | Consequence::CannotAct)
            && combatant.casting.is_none();
        if action.is_at_will && is_free { Ok(()) } else { self.find_objection(actor, action) }
    }

    fn find_objection(&self, actor: Id, action: &Action<'a>) -> Result<(), Objection<'a>> {
        let combatant = &self.combatants[actor];
        if action.kind != FeatureKind::Trait {
            if !combatant.can_act() {
                return Err(Objection::CannotAct);
            } else if let Some(casting) = &combatant.casting {
                return Err(Objection::Casting(casting.name));
            } else if action.kind == FeatureKind::Legendary && self.actor() == Some(actor) {
                return Err(Objection::OwnTurn);
            } else if !combatant.status.consequences.is_disjoint(BANS) {
                let by_kind = match action.kind {
                    FeatureKind::Action | FeatureKind::Legendary => Some(Consequence::NoActions),
                    FeatureKind::Bonus => Some(Consequence::NoBonusActions),
                    FeatureKind::Reaction => Some(Consequence::NoReactions),
                    _ => None,
                };
                let mut bans = by_kind.into_iter().chain(action.spell_level.map(|_| Consequence::NoSpells));
                if let Some(ban) = bans.find(|&ban| combatant.has(ban)) {
                    return Err(Objection::Forbidden(ban));
                }
            }
        }
        let is_spent = |limit| combatant.left_of(limit) == 0;
        if action.uses.is_some_and(is_spent) || action.turn_limits.iter().copied().any(is_spent) {
            return Err(Objection::Spent);
        }
        for requirement in &action.requires {
            let (is_met, name) = match *requirement {
                Requirement::Condition(condition) => (combatant.is(*condition), condition.into()),
                Requirement::Bloodied => (combatant.is_bloodied(), "bloodied"),
                Requirement::Named(name) => {
                    let is_it = |own: &ActiveEffect| {
                        is_same_name(&own.effect.name, name)
                            && action.follows_slot.is_none_or(|slot| slot == own.effect.slot())
                    };
                    (combatant.effects.iter().any(is_it), name.as_str())
                }
            };
            if !is_met {
                return Err(Objection::Requires(name));
            }
        }
        for &(cost, needs) in &action.costs {
            let (pool, has) = self.balance(actor, cost);
            // No one pays with their last hit point. Hit points that are not written down cannot be checked.
            let is_short = if cost == Cost::HitPoints {
                combatant.base_max_hp.is_some() && has <= needs
            } else {
                has < needs
            };
            if is_short {
                return Err(Objection::Cost { pool, needs, has });
            }
        }
        Ok(())
    }

    pub(super) fn balance(&self, actor: Id, cost: Cost) -> (&'a str, i32) {
        let combatant = &self.combatants[actor];
        match cost {
            Cost::HitPoints => ("hp", combatant.hp),
            Cost::Legendary => ("legendary", combatant.legendary_left),
            Cost::Pool(pool) => (&combatant.sheet[pool].name, combatant.left_of(pool)),
        }
    }

    #[inline]
    pub fn can_aim(&self, actor: Id, action: &Action<'a>, target: Id) -> Result<(), Objection<'a>> {
        match self.distance(actor, target).and_then(|distance| Some((distance, action.furthest()?))) {
            Some((distance, furthest)) if distance > furthest => {
                Err(Objection::OutOfRange { target, distance, furthest })
            }
            _ if self.combatants[actor].has_from(Consequence::SparesSource, target, self.edition)
                && action.is_harmful() =>
            {
                Err(Objection::Charmed(target))
            }
            _ if action.area.is_none() && self.is_out_of_reach(action, actor, target) => {
                Err(Objection::Apart(target))
            }
            _ if action.area.is_none() && self.is_taken_up(action, actor, target) => Err(Objection::Full),
            _ => match action.only_if {
                Some(only_if) if action.area.is_none() && self.passes_over(action, actor, target) => {
                    Err(Objection::Unfit(only_if))
                }
                _ => Ok(()),
            },
        }
    }

    /// Completes the sentence "Hag cannot use Hex: …".
    pub fn explain(&self, attempt: &Attempt, objection: Objection) -> String {
        let combatant = &self.combatants[attempt.actor];
        let (actor, uses) = (combatant.name, combatant.sheet[attempt.action].uses);
        let limit =
            self.action(attempt).turn_limits.iter().copied().find(|&limit| combatant.left_of(limit) == 0);
        match objection {
            Objection::CannotAct if combatant.life == Life::Dead => format!("{actor} is dead"),
            Objection::CannotAct if combatant.life != Life::Up => format!("{actor} is at 0 hit points"),
            Objection::CannotAct => {
                let cause =
                    combatant.status.conditions.iter().find(|condition| !condition.implies().is_empty());
                format!("{actor} is {}", cause.unwrap_or(Condition::Incapacitated))
            }
            Objection::Casting(other) => format!("{actor} is still casting {other}"),
            Objection::Forbidden(ban) => {
                let cause = combatant
                    .effects
                    .iter()
                    .find(|own| own.effect.modifiers.contains(&Modifier::Consequence(ban)));
                if cause.is_some_and(|own| own.brings(Consequence::NoTurns, self.edition)) {
                    return format!("{actor} has left the fight");
                }
                let other = if combatant.form.is_some() { "this form" } else { "an effect" };
                let cause = cause.map_or(other, |own| &own.effect.name);
                format!("{cause} leaves {actor} {}", Modifier::spelling_of(ban))
            }
            Objection::Full => "it is holding someone else".to_owned(),
            Objection::Apart(target) if self[target].has(Consequence::NoTurns) => {
                format!("{} has left the fight", self.name(target))
            }
            Objection::Apart(target) => format!("{} is beyond its reach", self.name(target)),
            Objection::OwnTurn => "a legendary action comes after another's turn".to_owned(),
            Objection::Unfit(only_if) => describe::limit(only_if, actor),
            Objection::Spent if limit == Some(ResourceId::REACTION) => {
                format!("{actor} has no reaction left")
            }
            Objection::Spent
                if limit.is_some_and(|limit| combatant.sheet[limit].restored_by == Restorer::OwnTurn) =>
            {
                "it was already used this round".to_owned()
            }
            Objection::Spent
                if uses.is_some_and(|uses| {
                    matches!(combatant.sheet[uses].restored_by, Restorer::Recharge(_))
                }) =>
            {
                "it has not recharged".to_owned()
            }
            Objection::Spent if uses.is_none_or(|uses| combatant.left_of(uses) > 0) => {
                "it was already used this turn".to_owned()
            }
            Objection::Spent => "it has no uses left".to_owned(),
            Objection::Requires(name) => format!("it requires {name}"),
            Objection::Cost { pool, needs, has } => {
                format!("it costs {} {pool}, and {actor} has {}", thousands(needs), thousands(has))
            }
            Objection::OutOfRange { target, distance, furthest } => {
                format!(
                    "{} is {} feet away, and it reaches {}",
                    self.name(target),
                    thousands(distance),
                    thousands(furthest)
                )
            }
            Objection::TooManyTargets(most) => {
                format!("it takes {} at most", counted(most.unsigned_abs().into(), "target"))
            }
            Objection::Charmed(target) => format!("{actor} is charmed by {}", self.name(target)),
        }
    }
}
