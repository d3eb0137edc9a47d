//! What each one does with a turn, and to whom. The engine does the rest.

use std::sync::LazyLock;

use super::Tactic;
use super::bout::Bout;
use super::repertoire::{ON_ANY_HIT, Repertoire, WITH_AN_ALLY, catches, legendary_cost, rays};
use crate::combat::{Action, Attempt, Ending, Id, Knack, Life};
use crate::rules::{Condition, Consequence, Strike};
use crate::syntax::FeatureKind;

/// The circumstances of a hit. The first holds for anyone, and the rest with an ally.
static OF_A_HIT: LazyLock<Vec<String>> =
    LazyLock::new(|| [ON_ANY_HIT].into_iter().chain(WITH_AN_ALLY).map(str::to_owned).collect());

impl<'a> Bout<'a> {
    pub fn take_turn(&mut self, id: Id) {
        let (fighter, own) = (&self.battle.fighters[id], self.repertoire(id));
        if !fighter.can_act() {
            return;
        } else if fighter.is(Condition::Prone) && !fighter.has(Consequence::NoSpeed) {
            self.battle
                .end_effects(id, Ending::Removed, |active| active.effect.condition == Some(Condition::Prone));
        }
        self.states[id].riders_used = 0;
        let cure = own.cures.iter().find_map(|&cure| self.cure(id, cure));
        let has_bonus_action =
            cure != Some(FeatureKind::Bonus) && !own.boons.iter().any(|&boon| self.take_boon(id, boon));
        if cure != Some(FeatureKind::Action) {
            self.do_the_best(id, &own.actions);
        }
        if has_bonus_action {
            self.do_the_best(id, &own.bonus_actions);
        }
        for free in &own.free {
            self.do_the_best(id, std::slice::from_ref(free));
        }
    }

    /// As another's turn ends.
    pub fn take_legendary_action(&mut self, id: Id, after: Id) {
        if id != after && self.battle.fighters[id].legendary_left > 0 && self.friends(id).contains(&id) {
            self.do_the_best(id, &self.repertoire(id).legendary);
        }
    }

    fn repertoire(&self, id: Id) -> &'a Repertoire {
        &self.scenario.repertoires[self.states[id].kind]
    }

    fn action(&self, id: Id, index: usize) -> &'a Action<'a> {
        &self.battle.fighters[id].sheet.actions[index]
    }

    fn friends(&self, id: Id) -> &[Id] {
        &self.standing[usize::from(self.states[id].is_enemy)]
    }

    fn foes(&self, id: Id) -> &[Id] {
        &self.standing[usize::from(!self.states[id].is_enemy)]
    }

    fn is_spreading(&self, id: Id) -> bool {
        self.tactic == Tactic::Spread && self.states[id].is_enemy
    }

    /// Raises a dying friend. Otherwise it is only for oneself when bloodied, and a character keeps an action for attacking.
    fn cure(&mut self, id: Id, index: usize) -> Option<FeatureKind> {
        let (action, fighters) = (self.action(id, index), &self.battle.fighters);
        let is_for_oneself = action.furthest() == Some(0);
        let is_in_need = |&&other: &&Id| {
            self.states[other].is_enemy == self.states[id].is_enemy
                && matches!(fighters[other].life, Life::Dying { .. } | Life::Stable)
        };
        let dying = self.battle.order.iter().filter(|_| !is_for_oneself).find(is_in_need).copied();
        let is_worth_it = fighters[id].is_bloodied()
            && (is_for_oneself
                || (!fighters[id].sheet.is_character
                    && (action.uses.is_some() || action.kind == FeatureKind::Bonus)));
        let target = dying.or(is_worth_it.then_some(id))?;
        self.battle.can_afford(id, action).ok()?;
        self.battle.act(&Attempt::new(id, index, &[target]));
        self.look_around();
        Some(action.kind)
    }

    fn take_boon(&mut self, id: Id, index: usize) -> bool {
        let (action, fighter) = (self.action(id, index), &self.battle.fighters[id]);
        let has_it = fighter
            .effects
            .iter()
            .any(|active| action.on_self.iter().any(|own| own.name.text == active.effect.name.text));
        let is_taken = !has_it && self.can_take(id, index);
        if is_taken {
            self.battle.act(&Attempt::new(id, index, &[]));
        }
        is_taken
    }

    #[inline]
    fn can_take(&self, id: Id, index: usize) -> bool {
        let action = self.action(id, index);
        let would_end_another = action.concentration && self.battle.sustains_anything(id);
        self.states[id].done & bit(index) == 0
            && !would_end_another
            && self.battle.can_afford(id, action).is_ok()
    }

    /// Of some actions, the one that is worth most against a target. One that it cannot hurt is passed over.
    fn do_the_best(&mut self, id: Id, choices: &[usize]) -> bool {
        let Some(first) = (!choices.is_empty()).then(|| self.pick_target(id)).flatten() else { return false };
        let best = |target: Id| Some((self.best(id, choices, target)?, target));
        let Some((index, target)) =
            best(first).or_else(|| self.foes(id).iter().find_map(|&other| best(other)))
        else {
            return false;
        };
        let action = self.action(id, index);
        if action.steps.is_empty() {
            self.strike(id, index, target);
            return true;
        }
        self.battle.pay(id, action);
        for step in &action.steps {
            for _ in 0..step.count.roll(self.battle.roller) {
                // A bite that needs a grapple is worth nothing on paper, and is tried all the same.
                if !self.do_the_best(id, &step.choices)
                    && let Some(&only) = step.choices.first().filter(|&&only| self.can_take(id, only))
                    && let Some(target) =
                        if self.action(id, only).is_a_cure() { Some(id) } else { self.pick_target(id) }
                {
                    self.strike(id, only, target);
                }
            }
        }
        if let Some(target) = action.does_more_than_its_steps().then(|| self.pick_target(id)).flatten() {
            self.strike(id, index, target);
        }
        true
    }

    fn best(&self, id: Id, choices: &[usize], target: Id) -> Option<usize> {
        let (worth, victim) =
            (&self.repertoire(id).worth[self.states[target].kind], &self.battle.fighters[target]);
        let (mut best, mut most) = (None, 0.0);
        for &index in choices {
            let action = self.action(id, index);
            let mut value = worth[index];
            if action.area.is_some() || action.targets.is_some() {
                value *= (self.number_caught(id, action) * rays(action)) as f32;
            }
            if action.kind == FeatureKind::Legendary {
                value /= legendary_cost(action);
            }
            let is_wasted = || {
                action.only_hinders()
                    && (!victim.can_act() || action.conditions().is_subset(victim.status.conditions))
            };
            if value > most && self.can_take(id, index) && (victim.effects.is_empty() || !is_wasted()) {
                (best, most) = (Some(index), value);
            }
        }
        best
    }

    /// An area catches half of the foes, or two, unless the monsters are focused. Then it catches all that it can.
    fn number_caught(&self, id: Id, action: &Action) -> usize {
        let foes = self.foes(id).len();
        let is_scattered = action.area.is_some() && (self.is_spreading(id) || !self.states[id].is_enemy);
        catches(action).min(foes).min(if is_scattered { foes.div_ceil(2).max(2) } else { foes })
    }

    fn pick_target(&mut self, id: Id) -> Option<Id> {
        if !self.is_spreading(id) {
            return self.foes(id).iter().copied().min_by_key(|&foe| self.battle.fighters[foe].hp);
        }
        let place = self.battle.roller.die(self.foes(id).len() as u32) as usize - 1;
        self.foes(id).get(place).copied()
    }

    fn strike(&mut self, id: Id, index: usize, target: Id) {
        let action = self.action(id, index);
        let mut targets = std::mem::take(&mut self.targets);
        targets.clear();
        targets.push(target);
        if target != id && (action.area.is_some() || action.targets.is_some()) {
            self.add_targets(id, action, &mut targets);
        }
        // Whoever saves against a dragon's presence is done with it, so what only hinders an area is tried once.
        if action.area.is_some() && action.uses.is_none() && action.only_hinders() {
            self.states[id].done |= bit(index);
        }
        let fighter = &self.battle.fighters[id];
        let has_an_ally = self.friends(id).len() > 1;
        let helped = has_an_ally && fighter.sheet.knacks.contains(Knack::PackTactics);
        if fighter.has(Consequence::SparesSource) {
            targets.retain(|&target| self.battle.can_aim(id, action, target).is_ok());
        }
        self.battle.last_strike = None;
        if !targets.is_empty() {
            let attempt = Attempt { helped, ..Attempt::new(id, index, &targets) };
            // One with steps was paid for before those.
            if action.steps.is_empty() { self.battle.act(&attempt) } else { self.battle.deliver(&attempt) }
        }
        if matches!(self.battle.last_strike, Some(Strike::Hit | Strike::Critical)) && targets.len() == 1 {
            self.add_riders(id, &targets, has_an_ally);
        }
        if targets.iter().any(|&target| self.battle.fighters[target].life != Life::Up) {
            self.look_around();
        }
        self.targets = targets;
    }

    fn add_targets(&mut self, id: Id, action: &Action, targets: &mut Vec<Id>) {
        let (first, count) = (targets[0], self.number_caught(id, action));
        targets.extend(self.foes(id).iter().filter(|&&other| other != first));
        for place in 1..count {
            let other = place + self.battle.roller.die((targets.len() - place) as u32) as usize - 1;
            targets.swap(place, other);
        }
        targets.truncate(count);
        for _ in 1..rays(action) {
            targets.extend(self.pick_target(id));
        }
    }

    fn add_riders(&mut self, id: Id, target: &[Id], has_an_ally: bool) {
        for &rider in &self.repertoire(id).riders {
            let circumstances = &OF_A_HIT[..if has_an_ally { OF_A_HIT.len() } else { 1 }];
            let holds =
                self.action(id, rider).circumstances().all(|tag| circumstances.iter().any(|own| own == tag));
            if holds
                && self.states[id].riders_used & bit(rider) == 0
                && self.battle.fighters[target[0]].life == Life::Up
                && self.can_take(id, rider)
            {
                self.states[id].riders_used |= bit(rider);
                self.battle.add_to_hit(&Attempt { circumstances, ..Attempt::new(id, rider, target) });
            }
        }
    }
}

fn bit(action: usize) -> u64 {
    1_u64.unbounded_shl(action as u32)
}
