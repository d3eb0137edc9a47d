//! What one combatant does with a turn: of the moves that the rules allow, those that are worth most.

use std::cmp::Ordering;

use super::appraisal::{Move, Plan};
use super::repertoire::{Purpose, catches, is_a_later_rule, shares_a_feature};
use super::tactics::{Spent, Tactics};
use super::targets::Survey;
use super::weighing::Pick;
use crate::combat::{Action, Attempt, Battle, Choice, Id, Life, Moment, Targets};
use crate::content::{ActionId, FeatureKind};
use crate::rules::{Consequence, fit_in_one_turn};

pub(super) struct Turn<'b, 'a> {
    pub battle: &'b mut Battle<'a, Tactics<'a>>,
    pub id: Id,
    pub plan: &'a Plan,
    pub is_enemy: bool,
}

impl<'b, 'a> Turn<'b, 'a> {
    #[inline]
    pub fn of(battle: &'b mut Battle<'a, Tactics<'a>>, id: Id) -> Self {
        let state = &battle.decider.states[id];
        Self { plan: state.plan, is_enemy: state.is_enemy, battle, id }
    }

    pub fn take(mut self) {
        if !self.battle[self.id].can_act() {
            return;
        }
        self.battle.decider.spent = Spent::default();
        self.battle.stand_up(self.id);
        self.bring_back_the_banished();
        let own = &self.plan.repertoire;
        let mut taken = None;
        if self.plan.is_plain && !self.has_someone_to_cure() {
            if let Some(pick) = self.best_attack(&own.actions) {
                self.carry_out(pick);
            }
        } else if let Some(survey) = self.survey() {
            taken = self.prepare_and_act(&survey);
        }
        if !self.battle.decider.spent.bonus_action && !self.battle[self.id].has(Consequence::OneAction) {
            self.do_the_best(&own.bonus_actions);
        }
        for &free in &own.free {
            let is_just_cast = |cast| {
                is_a_later_rule(self.action(free)) && shares_a_feature(self.action(cast), self.action(free))
            };
            if self.can_take(free) && !taken.is_some_and(is_just_cast) {
                self.do_the_best(&[free]);
            }
        }
    }

    /// This is for the end of another's turn.
    pub fn take_legendary_action(mut self) {
        if self.battle[self.id].legendary_left > 0 && self.battle[self.id].life == Life::Up {
            self.do_the_best(&self.plan.repertoire.legendary);
        }
    }

    /// A trap or an event catches some of the party, at random.
    #[cold]
    pub fn go_off(self) {
        let action = self.action(ActionId::default());
        let mut targets: Targets = self.battle.decider.standing[0].iter().copied().collect();
        let count = catches(action).min(targets.len());
        for place in 0..count {
            let other = place + self.battle.roller.die((targets.len() - place) as u32) as usize - 1;
            targets.swap(place, other);
        }
        if count > 0 && self.battle.can_afford(self.id, action).is_ok() {
            self.battle.befall(&Attempt { actor: self.id, action: action.id, targets: &targets[..count] });
        }
    }

    /// After a fight, the cheapest cures go to the fallen, and unless `only_the_fallen`, to the bloodied too.
    pub fn tend(self, only_the_fallen: bool) {
        const MOST_CURES: usize = 6;
        let own = &self.plan.repertoire;
        for _ in 0..if self.plan.can_cure { MOST_CURES } else { 0 } {
            let mut wounded = self.wounded();
            wounded.retain(|one| !only_the_fallen || one.lost_threat.is_some());
            if wounded.is_empty() {
                return;
            }
            let is_of_use = |&&cure: &&ActionId| {
                self.plan.moves[cure.0].purpose == Purpose::Cure
                    && !self.reached_by(cure, &wounded).is_empty()
                    && self.battle.can_afford(self.id, self.action(cure)).is_ok()
            };
            let cost = |cure: &ActionId| (self.plan.moves[cure.0].price, -self.plan.moves[cure.0].healing);
            let cures = own.actions.iter().chain(&own.preparations).filter(is_of_use);
            let cheapest =
                cures.min_by(|one, other| cost(one).partial_cmp(&cost(other)).unwrap_or(Ordering::Equal));
            let Some(&cure) = cheapest else { return };
            let targets = self.in_need_of(cure);
            self.battle.act_beforehand(&Attempt { actor: self.id, action: cure, targets: &targets });
        }
    }

    /// With `only_auras`, the fight is under way, and its rows say which spells are up.
    pub fn prepare_for_the_fight(self, only_auras: bool) {
        for &id in &self.plan.repertoire.beforehand {
            let action = self.action(id);
            if (!only_auras || action.kind == FeatureKind::Trait)
                && self.battle[self.id].can_act()
                && self.can_take(id)
            {
                let targets = self.friends_for(id);
                if !targets.is_empty() || !action.is_aimed() {
                    self.battle.act_beforehand(&Attempt { actor: self.id, action: id, targets: &targets });
                }
            }
        }
    }

    #[inline]
    pub fn action(&self, action: ActionId) -> &'a Action<'a> {
        &self.battle[self.id].sheet[action]
    }

    /// A bonus action that helps comes first, unless it would keep a better action from being taken.
    fn prepare_and_act(&mut self, survey: &Survey) -> Option<ActionId> {
        let own = &self.plan.repertoire;
        let mut action = self.best(&own.actions, survey, None);
        if let Some(bonus) = self.best(&own.preparations, survey, None) {
            let fits = action.is_none_or(|own| self.go_together(bonus.action, own.action));
            let beside = if fits { action } else { self.best(&own.actions, survey, Some(bonus.action)) };
            let value = |pick: Option<Pick>| pick.map_or(0.0, |own| own.value);
            if bonus.value + value(beside) > value(action) {
                self.carry_out(bonus);
                let is_a_cure = |own: &Pick| self.plan.moves[own.action.0].purpose == Purpose::Cure;
                action = match beside {
                    _ if self.battle[self.id].has(Consequence::OneAction) => None,
                    _ if beside.as_ref().is_none_or(is_a_cure) => {
                        self.survey().and_then(|now| self.best(&self.plan.repertoire.actions, &now, None))
                    }
                    _ => beside,
                };
            }
        }
        let action = action?;
        if self.plan.moves[action.action.0].purpose == Purpose::Harm
            && let Some(stance) = self.best(&own.stances, survey, None)
        {
            self.carry_out(stance);
        }
        self.carry_out(action);
        Some(action.action)
    }

    pub fn go_together(&self, bonus: ActionId, action: ActionId) -> bool {
        let (moves, edition) = (&self.plan.moves, self.battle.edition);
        fit_in_one_turn(moves[bonus.0].spell, moves[action.0].spell, edition)
            && !(self.action(bonus).concentration && self.action(action).concentration)
    }

    #[inline]
    fn do_the_best(&mut self, choices: &[ActionId]) {
        if !choices.is_empty()
            && let Some(pick) = self.pick(choices)
        {
            self.carry_out(pick);
        }
    }

    fn pick(&mut self, choices: &[ActionId]) -> Option<Pick> {
        let mut open = choices.iter().filter(|&&id| self.can_take(id)).peekable();
        open.peek()?;
        if open.all(|id| self.plan.moves[id.0].is_plain) {
            return self.best_attack(choices);
        }
        let survey = self.survey()?;
        self.best(choices, &survey, None)
    }

    #[cfg(test)]
    pub fn choose(&mut self, choices: &[ActionId]) -> Option<Choice> {
        let pick = self.pick(choices)?;
        self.choice(pick)
    }

    pub fn choose_step(&mut self, choices: &[ActionId]) -> Option<Choice> {
        if let Some(pick) = self.best_attack(choices) {
            return self.choice(pick);
        }
        // A bite that needs a grapple is worth nothing on paper, and is tried all the same.
        let only = choices.first().copied().filter(|&only| self.can_take(only))?;
        let target = if self.action(only).is_a_cure() { self.id } else { self.pick_target(true)? };
        self.battle.can_aim(self.id, self.action(only), target).ok()?;
        Some(Choice { action: only, targets: self.foes_for(only, target)? })
    }

    #[inline]
    fn carry_out(&mut self, pick: Pick) {
        let mut targets = Targets::new();
        if !self.aim(pick.action, pick.target, &mut targets) {
            return;
        }
        let (spell, kind) = (self.plan.moves[pick.action.0].spell, self.action(pick.action).kind);
        let spent = &mut self.battle.decider.spent;
        match kind {
            FeatureKind::Bonus => (spent.bonus_action, spent.bonus_spell) = (true, spell),
            FeatureKind::Action => spent.action_spell = spell,
            _ => {}
        }
        self.battle.act(&Attempt { actor: self.id, action: pick.action, targets: &targets });
    }

    /// Fills in the targets, and returns whether it can be taken. An action with steps picks them as it takes each one.
    #[inline(always)]
    fn aim(&mut self, id: ActionId, target: Id, targets: &mut Targets) -> bool {
        let own = &self.plan.moves[id.0];
        match own.purpose {
            Purpose::Harm if own.takes_a_target => {
                let target = self.within_reach(id, target);
                return self.add_targets(id, target, targets);
            }
            Purpose::Harm => {}
            Purpose::Cure => *targets = self.in_need_of(id),
            Purpose::Boon => {
                self.battle.decider.states[self.id].done |=
                    if self.action(id).is_aimed() { bit(id) } else { 0 };
                *targets = self.friends_for(id);
            }
        }
        true
    }

    #[inline]
    fn choice(&mut self, pick: Pick) -> Option<Choice> {
        let mut choice = Choice { action: pick.action, targets: Targets::new() };
        self.aim(pick.action, pick.target, &mut choice.targets).then_some(choice)
    }

    #[inline(always)]
    pub fn can_take(&self, id: ActionId) -> bool {
        let (action, own) = (self.action(id), &self.plan.moves[id.0]);
        (own.is_always_wanted || self.is_wanted(action, own))
            && self.battle.can_afford(self.id, action).is_ok()
    }

    fn is_wanted(&self, action: &Action, own: &Move) -> bool {
        self.battle.decider.states[self.id].done & bit(action.id) == 0
            && !(own.concentrates && self.is_keeping_something_up())
            && (own.spell.is_none() || self.has_room_for_a_spell(action, own))
            && !(own.lasts && self.battle[self.id].bearing(&action.on_self[0].name).is_some())
    }

    fn has_room_for_a_spell(&self, action: &Action, own: &Move) -> bool {
        let (spent, edition) = (self.battle.decider.spent, self.battle.edition);
        match action.kind {
            FeatureKind::Bonus => fit_in_one_turn(own.spell, spent.action_spell, edition),
            FeatureKind::Action if self.battle.actor() == Some(self.id) => {
                fit_in_one_turn(spent.bonus_spell, own.spell, edition)
            }
            _ => true,
        }
    }

    #[inline]
    pub fn is_keeping_something_up(&self) -> bool {
        let is_kept_up =
            |&other: &Id| self.battle[other].effects.iter().any(|own| own.sustained_by == Some(self.id));
        self.battle[self.id].concentration.is_some()
            && self.battle.decider.standing.iter().flatten().any(is_kept_up)
    }

    /// Once no one else is left to fight, waiting for a banishment to end would gain nothing.
    #[inline]
    fn bring_back_the_banished(&mut self) {
        let is_sent_away = |&foe: &Id| {
            self.battle[foe].has(Consequence::Away)
                && self.battle[foe].effects.iter().any(|own| own.sustained_by == Some(self.id))
        };
        if self.battle[self.id].concentration.is_some()
            && self.foes().iter().all(|&foe| self.battle[foe].has(Consequence::Away))
            && self.foes().iter().any(is_sent_away)
        {
            self.battle.end_concentration(self.id);
        }
    }

    /// Nothing is added to a hit that drops its target anyway, and a turn spends one slot on its hits at most.
    pub fn adds_to_a_hit(&mut self, extra: &Action, moment: &Moment) -> bool {
        let Some(target) = moment.other.map(|target| &self.battle[target]) else { return false };
        let is_in_vain = match extra.adds_to_a_hit() {
            true => moment.damage >= target.hp + target.temp,
            false => extra.only_hinders() && !target.can_act(),
        };
        let (own, spent) = (&self.plan.moves[extra.id.0], self.battle.decider.spent);
        let is_a_bonus_action = extra.kind == FeatureKind::Bonus;
        let has_no_room = (is_a_bonus_action && (spent.bonus_action || !self.can_take(extra.id)))
            || (own.spell.is_some() && spent.smite);
        if target.life != Life::Up || is_in_vain || has_no_room {
            return false;
        }
        let spent = &mut self.battle.decider.spent;
        spent.bonus_action |= is_a_bonus_action;
        spent.smite |= own.spell.is_some();
        true
    }
}

#[inline]
pub(super) fn bit(action: ActionId) -> u128 {
    1_u128.unbounded_shl(action.0 as u32)
}
