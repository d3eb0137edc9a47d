//! Whether the rules allow an action. Asking changes nothing.

use super::sheet::{Cost, Requirement};
use super::{Action, Attempt, Battle, Id, Life, Log};
use crate::rules::{Condition, Consequence};
use crate::syntax::FeatureKind;
use crate::text::{counted, is_same_name, thousands};

/// What the rules have against an action. Its name is the `reason` in a `refused` event.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Objection<'a> {
    CannotAct,
    Casting(&'a str),
    Spent,
    Requires(&'a str),
    Cost { pool: &'a str, needs: i32, has: i32 },
    OutOfRange { target: Id, distance: i32, furthest: i32 },
    TooManyTargets(i32),
    Charmed(Id),
}

impl<'a, L: Log> Battle<'a, L> {
    pub fn validate(&self, attempt: &Attempt) -> Result<(), Objection<'a>> {
        let (sheet, actor) = (self.fighters[attempt.actor].sheet, attempt.actor);
        let action = &sheet.actions[attempt.action];
        self.can_afford(actor, action)?;
        if let Some(most) = action.most_targets().filter(|&most| attempt.targets.len() > most as usize) {
            return Err(Objection::TooManyTargets(most));
        }
        attempt.targets.iter().try_for_each(|&target| self.can_aim(actor, action, target))?;
        // Of several steps, one that can be taken is enough.
        let choices = action.steps.iter().flat_map(|step| &step.choices);
        let mut verdicts = choices.map(|&choice| self.validate(&attempt.step(choice, 0)));
        verdicts
            .next()
            .map_or(Ok(()), |first| if verdicts.any(|verdict| verdict.is_ok()) { Ok(()) } else { first })
    }

    /// All that does not depend on a target.
    #[inline]
    pub fn can_afford(&self, actor: Id, action: &Action<'a>) -> Result<(), Objection<'a>> {
        let fighter = &self.fighters[actor];
        if action.kind != FeatureKind::Trait {
            if !fighter.can_act() {
                return Err(Objection::CannotAct);
            } else if let Some(casting) = &fighter.casting {
                return Err(Objection::Casting(casting.name));
            }
        }
        if action.uses.is_some_and(|uses| fighter.left_of(uses) == 0) {
            return Err(Objection::Spent);
        }
        for requirement in &action.requires {
            let (is_met, name) = match *requirement {
                Requirement::Condition(condition) => (fighter.is(condition), condition.into()),
                Requirement::Bloodied => (fighter.is_bloodied(), "bloodied"),
                Requirement::Effect(name) => {
                    (fighter.effects.iter().any(|active| is_same_name(&active.effect.name.text, name)), name)
                }
            };
            is_met.then_some(()).ok_or(Objection::Requires(name))?;
        }
        for &(cost, needs) in &action.costs {
            let (pool, has) = self.balance(actor, cost);
            // No one pays with their last hit point. Hit points that are not written down cannot be checked.
            let is_short = if cost == Cost::HitPoints {
                fighter.base_max_hp.is_some() && has <= needs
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
        let fighter = &self.fighters[actor];
        match cost {
            Cost::HitPoints => ("hp", fighter.hp),
            Cost::Legendary => ("legendary", fighter.legendary_left),
            Cost::Pool(pool) => (fighter.sheet.resources[pool].name, fighter.left_of(pool)),
        }
    }

    #[inline]
    pub fn can_aim(&self, actor: Id, action: &Action, target: Id) -> Result<(), Objection<'a>> {
        match self.distance(actor, target).and_then(|distance| Some((distance, action.furthest()?))) {
            Some((distance, furthest)) if distance > furthest => {
                Err(Objection::OutOfRange { target, distance, furthest })
            }
            _ if self.fighters[actor].owes(Consequence::SparesSource, target, self.edition)
                && action.is_harmful() =>
            {
                Err(Objection::Charmed(target))
            }
            _ => Ok(()),
        }
    }

    /// Completes the sentence "Hag cannot use Hex: …".
    pub fn explain(&self, attempt: &Attempt, objection: Objection) -> String {
        let fighter = &self.fighters[attempt.actor];
        let (actor, uses) = (fighter.name, fighter.sheet.actions[attempt.action].uses);
        match objection {
            Objection::CannotAct if fighter.life == Life::Dead => format!("{actor} is dead"),
            Objection::CannotAct if fighter.life != Life::Up => format!("{actor} is at 0 hit points"),
            Objection::CannotAct => {
                let cause =
                    fighter.status.conditions.iter().find(|condition| !condition.implies().is_empty());
                format!("{actor} is {}", cause.unwrap_or(Condition::Incapacitated))
            }
            Objection::Casting(other) => format!("{actor} is still casting {other}"),
            Objection::Spent if uses.is_some_and(|uses| fighter.sheet.resources[uses].recharge.is_some()) => {
                "it has not recharged".to_owned()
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
