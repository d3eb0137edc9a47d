//! Which of some moves is worth most, as the fight stands.

use super::appraisal::lesser;
use super::repertoire::Purpose;
use super::targets::{Foe, Survey, Wound};
use super::turn::Turn;
use crate::combat::Id;
use crate::content::ActionId;

/// Damage that is kept off the side's main target brings the end of the fight a little less near.
const OFF_THE_MAIN_TARGET: f32 = 0.8;

/// Healing matters only so far as it keeps someone up.
const HEALING_THAT_COUNTS: f32 = 0.6;

/// Raising someone who is dying gives back about so many of their turns, and may save their life.
const TURNS_REGAINED: f32 = 1.5;
const A_LIFE_AT_STAKE: f32 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub action: ActionId,
    pub target: Id,
    pub value: f32,
}

impl Turn<'_, '_> {
    /// Of some attacks, the one that does most to the usual target. A target that none can hurt is passed over.
    #[inline]
    pub fn best_attack(&mut self, choices: &[ActionId]) -> Option<Pick> {
        let is_melee = matches!(choices, [only] if self.plan.moves[only.0].is_melee);
        let first = self.pick_target(is_melee)?;
        if let [action] = *choices
            && self.plan.worth[self.battle.decider.states[first].kind][action.0].damage > 0.0
            && self.can_take(action)
            && self.is_open_to(action, first)
        {
            return Some(Pick { action, target: first, value: 1.0 });
        }
        self.compare_attacks(choices, first)
    }

    fn compare_attacks(&self, choices: &[ActionId], first: Id) -> Option<Pick> {
        let best = |target: Id| {
            let worth = &self.plan.worth[self.battle.decider.states[target].kind];
            let (mut best, mut most) = (None, 0.0);
            for &action in choices {
                let (own, worth) = (&self.plan.moves[action.0], worth[action.0]);
                let caught = if own.catches > 1 { self.number_caught(action, self.foes().len()) } else { 1 };
                let value =
                    (worth.damage + worth.each_round * lesser(worth.rounds, 1.5)) * caught as f32 * own.share;
                if value > most && self.can_take(action) && self.is_open_to(action, target) {
                    (best, most) = (Some(Pick { action, target, value }), value);
                }
            }
            best
        };
        best(first).or_else(|| self.foes().iter().find_map(|&other| best(other)))
    }

    /// With `beside`, only what goes together with that bonus action is weighed.
    #[inline]
    pub fn best(&self, choices: &[ActionId], survey: &Survey, beside: Option<ActionId>) -> Option<Pick> {
        if choices.is_empty() { None } else { self.weigh(choices, survey, beside) }
    }

    fn weigh(&self, choices: &[ActionId], survey: &Survey, beside: Option<ActionId>) -> Option<Pick> {
        let (mut best, mut most) = (None, 0.0);
        for &action in choices {
            let own = &self.plan.moves[action.0];
            if own.most <= most {
                break;
            } else if own.concentrates && survey.is_keeping_something_up {
                continue;
            }
            let (value, target) = match own.purpose {
                Purpose::Harm => self.harm(action, survey),
                Purpose::Cure if !survey.wounded.is_empty() => (self.cure(action, survey), self.id),
                Purpose::Cure => continue,
                Purpose::Boon => (0.0, self.id),
            };
            let value = (value + own.gain * lesser(own.rounds, survey.horizon)) * own.share - own.price;
            if value > most
                && beside.is_none_or(|bonus| self.go_together(bonus, action))
                && self.can_take(action)
            {
                let target = if own.purpose == Purpose::Harm {
                    self.open_target(action, target)
                } else {
                    Some(target)
                };
                if let Some(target) = target {
                    (best, most) = (Some(Pick { action, target, value }), value);
                }
            }
        }
        best.or_else(|| self.any_attack(choices, survey))
    }

    /// If the main target is immune to everything, someone else may not be.
    #[cold]
    fn any_attack(&self, choices: &[ActionId], survey: &Survey) -> Option<Pick> {
        let is_an_attack = |id: &&ActionId| {
            self.plan.moves[id.0].purpose == Purpose::Harm && self.plan.moves[id.0].price == 0.0
        };
        choices.iter().filter(is_an_attack).find_map(|&action| {
            let is_hurt = |&&foe: &&Id| {
                self.plan.worth[self.battle.decider.states[foe].kind][action.0].damage > 0.0
                    && self.is_open_to(action, foe)
            };
            let &target =
                self.can_take(action).then(|| survey.foes.iter().map(|foe| &foe.id).find(is_hurt))??;
            Some(Pick { action, target, value: 0.0 })
        })
    }

    #[inline]
    fn harm(&self, action: ActionId, survey: &Survey) -> (f32, Id) {
        let against = |foe: &Foe| foe.worth[action.0].against(foe.hp, survey.horizon);
        let (main, largest) = (&survey.foes[survey.main], &survey.foes[survey.largest]);
        if self.plan.moves[action.0].catches > 1 {
            let foes = survey.foes.len();
            let sum: f32 = survey.foes.iter().map(against).sum();
            return (sum * self.number_caught(action, foes) as f32 / foes as f32, main.id);
        }
        let (on_main, on_largest) = (against(main), against(largest) * OFF_THE_MAIN_TARGET);
        if on_largest > on_main && self.plan.moves[action.0].price > 0.0 {
            (on_largest, largest.id)
        } else {
            (on_main, main.id)
        }
    }

    #[inline]
    fn cure(&self, action: ActionId, survey: &Survey) -> f32 {
        let healing = self.plan.moves[action.0].healing;
        let need = |wound: &Wound| {
            let healed = lesser(healing, wound.missing) * HEALING_THAT_COUNTS * self.plan.exchange;
            healed
                + wound
                    .lost_threat
                    .map_or(0.0, |own| own * lesser(TURNS_REGAINED, survey.horizon) + A_LIFE_AT_STAKE)
        };
        self.reached_by(action, &survey.wounded).iter().map(need).sum()
    }
}
