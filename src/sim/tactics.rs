//! The simulator's decider: what each one does with a turn, and to whom. The engine does the rest.

use super::participants::Role;
use super::repertoire::{Repertoire, catches, legendary_cost};
use super::scenario::{Scenario, Tactic};
use crate::combat::{Action, Attempt, Battle, Choice, Decider, Event, Id, Life, Log, Moment, Sheet, Targets};
use crate::content::{ActionId, FeatureKind, Stage, Step};
use crate::rules::Consequence;

pub(super) struct Tactics<'a> {
    scenario: &'a Scenario<'a>,
    tactic: Tactic,
    /// Those who are standing: the party and its allies, and then the enemies.
    pub standing: [Vec<Id>; 2],
    states: Vec<State>,
}

/// What the simulator keeps of a combatant, beyond what the engine does.
#[derive(Clone, Copy, Default)]
struct State {
    is_enemy: bool,
    kind: usize,
    is_standing: bool,
    has_dropped: bool,
    /// It has a bit for each action that is not to be taken again in this fight.
    done: u64,
}

/// One combatant making its choices.
pub(super) struct Turn<'b, 'a> {
    battle: &'b mut Battle<'a, Tactics<'a>>,
    id: Id,
}

impl<'a> Tactics<'a> {
    pub fn new(scenario: &'a Scenario<'a>, tactic: Tactic) -> Self {
        let members = scenario.participants.members.iter();
        let states = members.map(|one| State {
            is_enemy: one.role == Role::Enemy,
            kind: one.kind,
            ..State::default()
        });
        Self { scenario, tactic, standing: Default::default(), states: states.collect() }
    }

    pub fn reset(&mut self) {
        for state in &mut self.states {
            (state.is_standing, state.has_dropped, state.done) = (false, false, 0);
        }
    }

    pub fn has_dropped(&self, id: Id) -> bool {
        self.states[id].has_dropped
    }
}

pub(super) fn update_standing<'a>(battle: &mut Battle<'a, Tactics<'a>>) {
    battle.decider.standing.iter_mut().for_each(Vec::clear);
    for place in 0..battle.order.len() {
        let id = battle.order[place];
        let is_standing = battle[id].life == Life::Up;
        let state = &mut battle.decider.states[id];
        (state.is_standing, state.has_dropped) = (is_standing, state.has_dropped || !is_standing);
        if is_standing {
            battle.decider.standing[usize::from(state.is_enemy)].push(id);
        }
    }
}

impl Log for Tactics<'_> {
    const LISTENS: bool = false;

    fn hear(&mut self, _: Event<'_>) {}
}

impl<'a> Decider<'a> for Tactics<'a> {
    const ALLIES_KEEP_CLEAR: bool = true;

    fn rolls_for(&self, _: &Sheet) -> bool {
        true
    }

    /// With no map, any ally who is standing is taken to be there.
    fn has_ally_adjacent(&self, attacker: Id) -> Option<bool> {
        Some(self.standing[usize::from(self.states[attacker].is_enemy)].len() > 1)
    }

    /// Everything is spent as soon as it can be, but nothing is added to a hit that drops its target anyway.
    fn uses(battle: &Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> bool {
        let survives = |target: Id| {
            battle[target].life == Life::Up && moment.damage < battle[target].hp + battle[target].temp
        };
        let is_wasted = (action.waits_for(Stage::Hitting)
            && action.steps.is_empty()
            && !moment.other.is_some_and(survives))
            || (action.waits_for(Stage::EnemyCasts) && moment.spell_level == Some(0));
        action.is_plainly_worth_using(moment).unwrap_or(!is_wasted)
    }

    #[inline]
    fn choose_step(
        battle: &mut Battle<'a, Self>,
        attempt: &Attempt,
        step: &Step<'a>,
        _: &mut usize,
    ) -> Option<Choice> {
        let mut turn = Turn::of(battle, attempt.actor);
        if let Some((action, target)) = turn.best_with_target(&step.choices) {
            return turn.aim(action, target);
        }
        // A bite that needs a grapple is worth nothing on paper, and is tried all the same.
        let only = step.choices.first().copied().filter(|&only| turn.can_take(only))?;
        let target = if turn.action(only).is_a_cure() { attempt.actor } else { turn.pick_target()? };
        turn.battle.can_aim(attempt.actor, turn.action(only), target).ok()?;
        turn.aim(only, target)
    }

    fn choose_targets(battle: &mut Battle<'a, Self>, attempt: &Attempt) -> Option<Targets> {
        let mut turn = Turn::of(battle, attempt.actor);
        let target = turn.pick_target()?;
        turn.targets(attempt.action, target)
    }

    fn choose_caught(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> Option<Targets> {
        Self::choose_targets(battle, &Attempt { actor: moment.owner, action: action.id, targets: &[] })
    }

    /// An aura holds as many of the foes as an area of its size would catch.
    fn is_within(battle: &mut Battle<'a, Self>, aura: &Action<'a>, moment: &Moment) -> Option<bool> {
        let turn = Turn::of(battle, moment.owner);
        let (caught, foes) =
            (if aura.area.is_some() { turn.number_caught(aura) } else { usize::MAX }, turn.foes().len());
        Some(caught >= foes || battle.roller.die(foes as u32) as usize <= caught)
    }

    fn life_changed(battle: &mut Battle<'a, Self>, _: Id) {
        update_standing(battle);
    }
}

impl<'b, 'a> Turn<'b, 'a> {
    pub fn of(battle: &'b mut Battle<'a, Tactics<'a>>, id: Id) -> Self {
        Self { battle, id }
    }

    pub fn take(mut self) {
        if !self.battle[self.id].can_act() {
            return;
        }
        self.battle.stand_up(self.id);
        let own = self.repertoire();
        let cure = own.cures.iter().find_map(|&cure| self.cure(cure));
        let has_bonus_action =
            cure != Some(FeatureKind::Bonus) && !own.boons.iter().any(|&boon| self.take_boon(boon));
        if cure != Some(FeatureKind::Action) {
            self.do_the_best(&own.actions);
        }
        if has_bonus_action && !self.battle[self.id].has(Consequence::OneAction) {
            self.do_the_best(&own.bonus_actions);
        }
        for free in &own.free {
            self.do_the_best(std::slice::from_ref(free));
        }
    }

    /// This is for the end of another's turn.
    pub fn take_legendary_action(mut self) {
        if self.battle[self.id].legendary_left > 0 && self.state().is_standing {
            self.do_the_best(&self.repertoire().legendary);
        }
    }

    fn state(&self) -> &State {
        &self.battle.decider.states[self.id]
    }

    pub fn repertoire(&self) -> &'a Repertoire {
        &self.battle.decider.scenario.repertoires[self.state().kind]
    }

    fn action(&self, action: ActionId) -> &'a Action<'a> {
        &self.battle[self.id].sheet[action]
    }

    fn foes(&self) -> &[Id] {
        &self.battle.decider.standing[usize::from(!self.state().is_enemy)]
    }

    fn is_spreading(&self) -> bool {
        self.battle.decider.tactic == Tactic::Spread && self.state().is_enemy
    }

    fn act(&mut self, action: ActionId, targets: &[Id]) {
        self.battle.act(&Attempt { actor: self.id, action, targets });
    }

    /// Raises a dying friend. Otherwise it is only for oneself when bloodied, and a character keeps an action for attacking.
    fn cure(&mut self, id: ActionId) -> Option<FeatureKind> {
        let (action, healer) = (self.action(id), &self.battle[self.id]);
        let is_for_oneself = action.furthest() == Some(0);
        let is_in_need = |&other: &Id| {
            self.battle.decider.states[other].is_enemy == self.state().is_enemy
                && matches!(self.battle[other].life, Life::Dying { .. } | Life::Stable)
        };
        let dying = if is_for_oneself { None } else { self.battle.order.iter().copied().find(is_in_need) };
        let is_cheap =
            !healer.sheet.is_character && (action.uses.is_some() || action.kind == FeatureKind::Bonus);
        let is_worth_it = healer.is_bloodied() && (is_for_oneself || is_cheap);
        let target = dying.or(is_worth_it.then_some(self.id))?;
        self.battle.can_afford(self.id, action).ok()?;
        self.act(id, &[target]);
        Some(action.kind)
    }

    fn take_boon(&mut self, id: ActionId) -> bool {
        let gives = |name: &String| self.action(id).on_self.iter().any(|own| own.name == *name);
        let has_it = self.battle[self.id].effects.iter().any(|active| gives(&active.effect.name));
        let is_taken = !has_it && self.can_take(id);
        if is_taken {
            self.act(id, &[]);
        }
        is_taken
    }

    #[inline]
    fn can_take(&self, id: ActionId) -> bool {
        let action = self.action(id);
        let would_end_another = action.concentration && self.battle.sustains_anything(self.id);
        self.state().done & bit(id) == 0
            && !would_end_another
            && self.battle.can_afford(self.id, action).is_ok()
    }

    fn do_the_best(&mut self, choices: &[ActionId]) {
        if let Some(choice) = self.choose(choices) {
            self.act(choice.action, &choice.targets);
        }
    }

    pub fn choose(&mut self, choices: &[ActionId]) -> Option<Choice> {
        let (action, target) = self.best_with_target(choices)?;
        self.aim(action, target)
    }

    /// Of some actions, the one that is worth most against a target. A target that none can hurt is passed over.
    fn best_with_target(&mut self, choices: &[ActionId]) -> Option<(ActionId, Id)> {
        if choices.is_empty() {
            return None;
        }
        let first = self.pick_target()?;
        let best = |target: Id| Some((self.best(choices, target)?, target));
        best(first).or_else(|| self.foes().iter().find_map(|&other| best(other)))
    }

    fn best(&self, choices: &[ActionId], target: Id) -> Option<ActionId> {
        let (worth, victim) =
            (&self.repertoire().worth[self.battle.decider.states[target].kind], &self.battle[target]);
        if self.battle.are_apart(self.id, target) {
            return None;
        }
        let (mut best, mut most) = (None, 0.0);
        for &id in choices {
            let (action, mut value) = (self.action(id), worth[id.0]);
            if action.area.is_some() || action.targets.is_some() {
                value *= (self.number_caught(action) * action.rays) as f32;
            }
            if action.kind == FeatureKind::Legendary {
                value /= legendary_cost(action);
            }
            let is_wasted = || {
                action.only_hinders()
                    && (!victim.can_act() || action.conditions().is_subset(victim.status.conditions))
            };
            let is_spared = || {
                (action.only_if.is_some() || action.immunity.is_some() || action.capacity.is_some())
                    && self.battle.passes_over(action, self.id, target)
            };
            if value > most
                && self.can_take(id)
                && (victim.effects.is_empty() || !is_wasted())
                && !is_spared()
            {
                (best, most) = (Some(id), value);
            }
        }
        best
    }

    /// An area catches half of the foes, or two, unless the monsters are focused. Then it catches all that it can.
    fn number_caught(&self, action: &Action) -> usize {
        let foes = self.foes().len();
        let is_scattered = action.area.is_some() && (self.is_spreading() || !self.state().is_enemy);
        catches(action).min(foes).min(if is_scattered { foes.div_ceil(2).max(2) } else { foes })
    }

    fn pick_target(&mut self) -> Option<Id> {
        if !self.is_spreading() {
            return self.foes().iter().copied().min_by_key(|&foe| self.battle[foe].hp);
        }
        let place = self.battle.roller.die(self.foes().len() as u32) as usize - 1;
        self.foes().get(place).copied()
    }

    /// An action with steps picks its targets as it takes each one.
    #[inline]
    fn aim(&mut self, action: ActionId, target: Id) -> Option<Choice> {
        let targets =
            if self.action(action).steps.is_empty() { self.targets(action, target)? } else { Targets::new() };
        Some(Choice { action, targets })
    }

    #[inline]
    fn targets(&mut self, id: ActionId, first: Id) -> Option<Targets> {
        let (action, mut targets) = (self.action(id), Targets::new());
        targets.push(first);
        if first != self.id && (action.area.is_some() || action.targets.is_some()) {
            self.add_targets(action, &mut targets);
        }
        // Whoever saves against a dragon's presence is done with it, so what only hinders an area is tried once.
        if action.area.is_some() && action.uses.is_none() && action.only_hinders() && action.trigger.is_none()
        {
            self.battle.decider.states[self.id].done |= bit(id);
        }
        if self.battle[self.id].has(Consequence::SparesSource) {
            targets.retain(|&mut target| self.battle.can_aim(self.id, action, target).is_ok());
        }
        (!targets.is_empty()).then_some(targets)
    }

    fn add_targets(&mut self, action: &Action, targets: &mut Targets) {
        let (first, count) = (targets[0], self.number_caught(action));
        targets.extend(self.foes().iter().copied().filter(|&other| other != first));
        for place in 1..count {
            let other = place + self.battle.roller.die((targets.len() - place) as u32) as usize - 1;
            targets.swap(place, other);
        }
        targets.truncate(count);
        for _ in 1..action.rays {
            targets.extend(self.pick_target());
        }
    }
}

fn bit(action: ActionId) -> u64 {
    1_u64.unbounded_shl(action.0 as u32)
}
