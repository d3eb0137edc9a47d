//! The simulator's decider: what it knows of the field, and its answers to what the engine asks.

use super::appraisal::Plan;
use super::participants::Role;
use super::scenario::{Scenario, Tactic};
use super::turn::Turn;
use crate::combat::{Action, Attempt, Battle, Choice, Decider, Event, Id, Life, Log, Moment, Sheet, Targets};
use crate::content::{ActionId, FeatureKind, Stage, Step};

pub(super) struct Tactics<'a> {
    pub scenario: &'a Scenario<'a>,
    pub tactic: Tactic,
    /// Those who are in the order: the party and its allies, and then the enemies.
    pub sides: [Vec<Id>; 2],
    /// The same, but only those who are standing.
    pub standing: [Vec<Id>; 2],
    /// Those of the party's front line who are standing.
    pub front: Vec<Id>,
    pub states: Vec<State<'a>>,
    /// What whoever has the turn has used of it.
    pub spent: Spent,
    /// The hit points that each action has cost its targets, at [`Scenario::place_of`].
    pub harm: Vec<u64>,
}

/// What the simulator keeps of a combatant, beyond what the engine does.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub plan: &'a Plan,
    pub kind: usize,
    pub threat: f32,
    pub is_enemy: bool,
    pub is_hazard: bool,
    pub has_dropped: bool,
    /// It has a bit for each action that is not to be taken again in this fight.
    pub done: u128,
    /// Over all the fights so far.
    pub damage_dealt: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    pub bonus_action: bool,
    /// The levels of the spells that the bonus action and the action have cast.
    pub bonus_spell: Option<u8>,
    pub action_spell: Option<u8>,
    /// A hit has had a slot spent on it.
    pub smite: bool,
}

impl<'a> Tactics<'a> {
    pub fn new(scenario: &'a Scenario<'a>, tactic: Tactic) -> Self {
        let states = scenario.participants.members.iter().map(|one| State {
            plan: &scenario.plans[one.kind],
            kind: one.kind,
            threat: scenario.plans[one.kind].strength.threat,
            is_enemy: one.role == Role::Enemy,
            is_hazard: one.role == Role::Hazard,
            has_dropped: false,
            done: 0,
            damage_dealt: 0,
        });
        Self {
            scenario,
            tactic,
            sides: Default::default(),
            standing: Default::default(),
            front: Vec::new(),
            states: states.collect(),
            spent: Spent::default(),
            harm: vec![0; scenario.places_of_harm()],
        }
    }

    pub fn reset(&mut self) {
        for state in &mut self.states {
            (state.has_dropped, state.done) = (false, 0);
        }
    }
}

/// This is for whenever the order has changed.
pub(super) fn take_sides<'a>(battle: &mut Battle<'a, Tactics<'a>>) {
    let Tactics { states, sides, .. } = &mut battle.decider;
    sides.iter_mut().for_each(Vec::clear);
    battle
        .order
        .iter()
        .filter(|&&id| !states[id].is_hazard)
        .for_each(|&id| sides[usize::from(states[id].is_enemy)].push(id));
    update_standing(battle, false);
    update_standing(battle, true);
}

fn update_standing<'a>(battle: &mut Battle<'a, Tactics<'a>>, are_enemies: bool) {
    let side = usize::from(are_enemies);
    let mut standing = std::mem::take(&mut battle.decider.standing[side]);
    standing.clear();
    standing.extend(battle.decider.sides[side].iter().filter(|&&id| battle[id].life == Life::Up));
    let Tactics { states, front, sides, .. } = &mut battle.decider;
    if !are_enemies {
        front.clear();
        front.extend(standing.iter().filter(|&&id| states[id].plan.is_in_front));
        if standing.len() < sides[side].len() {
            sides[side].iter().for_each(|id| states[*id].has_dropped |= !standing.contains(id));
        }
    }
    battle.decider.standing[side] = standing;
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

    /// Everything is spent as soon as it would change something.
    fn uses(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> bool {
        if let Some(answer) = action.is_plainly_worth_using(moment) {
            answer
        } else if action.waits_for(Stage::Hitting) && action.steps.is_empty() {
            Turn::of(battle, moment.owner).adds_to_a_hit(action, moment)
        } else if action.waits_for(Stage::SaveFails) {
            moment.has_an_effect_at_stake || battle[moment.owner].is_bloodied()
        } else if action.kind == FeatureKind::Bonus && battle.actor() == Some(moment.owner) {
            !std::mem::replace(&mut battle.decider.spent.bonus_action, true)
        } else {
            !(action.waits_for(Stage::EnemyCasts) && moment.spell_level == Some(0))
        }
    }

    #[inline]
    fn choose_step(
        battle: &mut Battle<'a, Self>,
        attempt: &Attempt,
        step: &Step<'a>,
        _: &mut usize,
    ) -> Option<Choice> {
        Turn::of(battle, attempt.actor).choose_step(&step.choices)
    }

    fn choose_targets(battle: &mut Battle<'a, Self>, attempt: &Attempt) -> Option<Targets> {
        let mut turn = Turn::of(battle, attempt.actor);
        let target = turn.pick_target(false)?;
        turn.foes_for(attempt.action, target)
    }

    fn choose_caught(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> Option<Targets> {
        Self::choose_targets(battle, &Attempt { actor: moment.owner, action: action.id, targets: &[] })
    }

    /// An aura holds as many of the foes as an area of its size would catch. It is kept off those who are held asleep.
    fn is_within(battle: &mut Battle<'a, Self>, aura: &Action<'a>, moment: &Moment) -> Option<bool> {
        let turn = Turn::of(battle, moment.owner);
        let foes = turn.foes().len();
        if moment.other.is_some_and(|other| turn.is_best_left_alone(other)) {
            return Some(false);
        }
        let caught = if aura.area.is_some() { turn.number_caught(aura.id, foes) } else { foes };
        Some(caught >= foes || battle.roller.die(foes as u32) as usize <= caught)
    }

    #[inline]
    fn harm_done(&mut self, source: Id, action: Option<ActionId>, lost: i32) {
        let (state, lost) = (&mut self.states[source], u64::from(lost.max(0).unsigned_abs()));
        state.damage_dealt += lost;
        self.harm[self.scenario.place_of(state.kind, action)] += lost;
    }

    fn life_changed(battle: &mut Battle<'a, Self>, id: Id) {
        update_standing(battle, battle[id].is_enemy);
    }
}
