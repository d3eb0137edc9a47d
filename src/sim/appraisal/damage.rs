//! The damage to expect from each action of one sheet against another.

use super::{USUAL_HITS, attacks, is_limited};
use crate::combat::{Action, Outcome, Sheet};
use crate::content::{ActionId, Circumstance, FeatureKind, Quality, Response, Stage, State};
use crate::odds::{Attack, Test};
use crate::rules::{AttackResult, RollMode};
use crate::sim::repertoire::{awaited, is_usual};

/// Against a foe who can choose to succeed, a failed save mostly just uses that up.
const PAST_LEGENDARY_RESISTANCE: f32 = 0.15;

pub(super) struct Matchup<'s, 'a> {
    pub sheet: &'s Sheet<'a>,
    pub foe: &'s Sheet<'a>,
}

impl Matchup<'_, '_> {
    pub fn damage_of_each_action(&self) -> Vec<f32> {
        let sheet = self.sheet;
        let mut all: Vec<f32> = sheet.actions.iter().map(|action| self.own_damage(action)).collect();
        // An action's steps may have steps of their own, which are added up first.
        let mut in_order: Vec<&Action> = sheet.actions.iter().collect();
        in_order.sort_by_key(|action| {
            action.steps.iter().flat_map(|step| &step.choices).any(|&choice| !sheet[choice].steps.is_empty())
        });
        for action in in_order {
            let best = |choices: &[ActionId]| choices.iter().map(|choice| all[choice.0]).fold(0.0, f32::max);
            let steps = action
                .steps
                .iter()
                .map(|step| (step.count.least() + step.count.most()) as f32 / 2.0 * best(&step.choices));
            all[action.id.0] += steps.sum::<f32>();
        }
        // What is added to a hit, as Sneak Attack is, makes attacking worth more than casting.
        let extras = sheet.triggers.iter().map(|&id| &sheet[id]);
        let extras = extras
            .filter(|own| own.waits_for(Stage::Hitting) && !is_limited(own) && awaited(own).next().is_none());
        let extras: Vec<(f32, bool)> =
            extras.map(|own| (all[own.id.0], own.turn_limits.is_empty())).collect();
        for action in
            sheet.actions.iter().filter(|own| own.kind == FeatureKind::Action && own.spell_level.is_none())
        {
            let hits = attacks(sheet, action) * USUAL_HITS;
            if all[action.id.0] > 0.0 {
                let more = extras
                    .iter()
                    .map(|&(damage, is_for_each)| damage * if is_for_each { hits } else { hits.min(1.0) });
                all[action.id.0] += more.sum::<f32>();
            }
        }
        all
    }

    fn own_damage(&self, action: &Action) -> f32 {
        if !self.may_affect(action) {
            return 0.0;
        }
        let (hits, fails) = (self.chance_to_hit(action), self.chance_to_fail(action));
        let (outright, on_failure) =
            (self.mean(action, &action.outright), self.mean(action, &action.on_failure));
        let landed = outright + on_failure * if action.half { (1.0 + fails) / 2.0 } else { fails };
        let missed = action
            .graze
            .map_or(if action.half_on_miss { outright / 2.0 } else { 0.0 }, |own| own.max() as f32);
        (hits * landed + (1.0 - hits) * missed) * action.rays as f32 / (1 + action.casting_rounds) as f32
    }

    /// It is 1 for an action that makes no attack.
    pub fn chance_to_hit(&self, action: &Action) -> f32 {
        action.attack.map_or(1.0, |bonus| {
            let (ac, critical_from) = (self.foe.ac.unwrap_or(10), AttackResult::CRITICAL_FACE);
            Attack { bonus, ac, mode: RollMode::Straight, critical_from }.chance_to_hit() as f32
        })
    }

    /// It is 1 for an action that allows no save.
    pub fn chance_to_fail(&self, action: &Action) -> f32 {
        let Some(save) = action.save else { return 1.0 };
        let resists_magic = self.foe.triggers.iter().map(|&id| &self.foe[id]).any(|own| {
            own.waits_for(Stage::Saving)
                && own.responses.contains(Response::Advantage)
                && own.circumstances().eq([&Circumstance::Magical])
        });
        let mode = RollMode::of(resists_magic && action.magical, false);
        Test::saving_throw(self.foe.saves[save.ability as usize].unwrap_or_default(), save.dc.fixed, mode)
            .chance_to_fail() as f32
    }

    pub fn share_not_shrugged_off(&self, action: &Action) -> f32 {
        let can_succeed =
            self.foe.triggers.iter().any(|&id| self.foe[id].responses.contains(Response::Succeed));
        if can_succeed && action.save.is_some() { PAST_LEGENDARY_RESISTANCE } else { 1.0 }
    }

    /// Only the foe's type is known before the fight.
    pub fn may_affect(&self, action: &Action) -> bool {
        action.only_if.is_none_or(|own| self.holds(own) != Some(false))
    }

    fn holds(&self, circumstance: &Circumstance) -> Option<bool> {
        let each = |parts: &[Circumstance]| parts.iter().map(|part| self.holds(part)).collect::<Vec<_>>();
        match circumstance {
            Circumstance::All(parts) => each(parts).contains(&Some(false)).then_some(false),
            Circumstance::Any(parts) => each(parts).iter().all(|own| *own == Some(false)).then_some(false),
            Circumstance::Not(inner) => self.holds(inner).map(|holds| !holds),
            Circumstance::Target(State::Type(wanted)) => {
                Some(self.foe.creature_type.unwrap_or("humanoid").contains(wanted))
            }
            _ => None,
        }
    }

    fn mean(&self, action: &Action, outcome: &Outcome) -> f32 {
        let counts = |own: Option<&Circumstance>| {
            is_usual(own) || (action.trigger.is_some() && own == Some(&Circumstance::SneakAttack))
        };
        let each = outcome.damage.iter().filter(|own| !own.instead && counts(own.circumstance.as_ref())).map(
            |damage| {
                let qualities = if damage.magical { Quality::Magical.into() } else { self.sheet.qualities() };
                let mean = (damage.dice.min().max(0) + damage.dice.max().max(0)) as f32 / 2.0;
                self.foe.defences.against(damage.types.first().copied(), qualities).of_mean(mean)
            },
        );
        each.sum()
    }
}
