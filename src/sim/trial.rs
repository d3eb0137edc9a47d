//! One fight from initiative to its end. A trial is used again and again, so that a fight seldom allocates.

use std::cmp::Reverse;
use std::ops::Range;

use super::participants::Role;
use super::scenario::{Scenario, Tactic};
use super::tactics::{Tactics, take_sides};
use super::tally::{Harm, Tally};
use super::turn::Turn;
use crate::bestiary::library_effect;
use crate::cancel::Cancel;
use crate::combat::initiative::{self, Rank, Standing};
use crate::combat::{Battle, Combatant, Id, Life, Mark, ResourceId};
use crate::dice::Roller;
use crate::rules::Consequence;

/// A fight that lasts this long is a draw.
pub const MOST_ROUNDS: i32 = 100;

/// A fight that takes more than this is refused.
pub const MOST_DICE: i64 = 500_000;

/// Fights are played in batches, each with dice of its own. So a seed gives one result on any number of cores.
pub(super) const BATCH: u64 = 250;

/// Why a simulation came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Cancelled,
    TooLong,
}

pub(super) struct Trial<'a> {
    scenario: &'a Scenario<'a>,
    pub battle: Battle<'a, Tactics<'a>>,
    /// Everyone as each fight finds them, with what they have cast beforehand.
    start: Vec<Combatant<'a>>,
    places: Vec<Place>,
    /// Those whose wave has yet to arrive.
    waiting: Vec<Id>,
    /// Those who have legendary actions.
    legends: Vec<Id>,
    /// The traps that go off as it starts.
    traps: Vec<Id>,
    /// What is kept for later fights counts as spent, until someone drops.
    pub reserve: Vec<(Id, ResourceId, i32)>,
}

/// The higher goes first. Rows keep the order that the DM gave their ties, and any tie that is left goes to luck.
type Place = (i32, Option<Reverse<Id>>, Rank, u32);

impl Scenario<'_> {
    /// The batches that make up so many fights.
    pub fn batches(fights: u64) -> Range<u64> {
        0..fights.div_ceil(BATCH)
    }

    /// Plays one batch of `fights` in all.
    pub fn play(
        &self,
        tactic: Tactic,
        seed: u64,
        batch: u64,
        fights: u64,
        cancel: &Cancel,
    ) -> Result<Tally, Stopped> {
        let mut roller = Roller::of_stream(seed, 1 + 2 * batch + tactic as u64);
        let (mut trial, mut tally) = (Trial::new(self, tactic, &mut roller), Tally::default());
        for _ in batch * BATCH..fights.min((batch + 1) * BATCH) {
            cancel.check().ok_or(Stopped::Cancelled)?;
            trial.play(&mut tally)?;
        }
        Ok(Tally { by_action: trial.battle.decider.harm, ..tally })
    }
}

impl<'a> Trial<'a> {
    pub fn new(scenario: &'a Scenario<'a>, tactic: Tactic, roller: &'a mut Roller) -> Self {
        let (participants, tactics) = (scenario.participants, Tactics::new(scenario, tactic));
        let is_a_legend =
            |&id: &Id| !scenario.plans[participants.members[id].kind].repertoire.legendary.is_empty();
        let mut battle =
            Battle::new(participants.edition, scenario.combatants.clone(), roller, tactics, MOST_DICE);
        battle.order.retain(|&id| participants.members[id].role != Role::Bystander);
        take_sides(&mut battle);
        for id in battle.order.clone() {
            Turn::of(&mut battle, id).prepare_for_the_fight(id < scenario.scores.len());
        }
        let surprise = participants
            .members
            .iter()
            .any(|one| one.is_surprised)
            .then(|| library_effect("surprised", participants.edition));
        for id in (0..participants.members.len()).filter(|&id| participants.members[id].is_surprised) {
            surprise.flatten().into_iter().for_each(|effect| {
                _ = battle.restore(id, Mark::Effect(battle.activate(id, effect, None, None, false)))
            });
            battle.finish_restoring(id);
        }
        Self {
            scenario,
            traps: (0..participants.members.len())
                .filter(|&id| participants.members[id].acts_first)
                .collect(),
            reserve: Vec::new(),
            start: battle.combatants().to_vec(),
            battle,
            places: vec![Place::default(); participants.members.len()],
            waiting: Vec::new(),
            legends: (0..participants.members.len()).filter(is_a_legend).collect(),
        }
    }

    fn play(&mut self, tally: &mut Tally) -> Result<(), Stopped> {
        self.reset();
        let rounds = self.fight()?;
        self.record(rounds, tally);
        Ok(())
    }

    /// Rolls initiative and plays to the end. It gives the number of rounds.
    pub fn fight(&mut self) -> Result<i32, Stopped> {
        self.set_up();
        let standing = self.battle.decider.standing[0].len();
        self.traps.iter().for_each(|&trap| Turn::of(&mut self.battle, trap).go_off());
        let (first_round, mut actor) = (self.battle.round, self.battle.actor());
        let mut last_round = first_round;
        // A round's number stops growing at its limit, so turns are counted too.
        for _ in 0..=MOST_ROUNDS as usize * self.places.len() {
            if self.is_decided() {
                break;
            }
            let Some(id) = actor.take().or_else(|| self.battle.next_turn()) else { break };
            if self.battle.round >= first_round + MOST_ROUNDS {
                break;
            } else if self.battle.round > last_round {
                last_round = self.battle.round;
                if !self.waiting.is_empty() {
                    self.bring_in_at_the_top();
                }
            }
            // An aura or a burn may have ended the fight as the turn started.
            if self.is_decided() {
                break;
            }
            if !self.reserve.is_empty() && self.battle.decider.standing[0].len() < standing {
                self.release_reserve();
            }
            if self.battle.decider.states[id].is_hazard {
                Turn::of(&mut self.battle, id).go_off();
                continue;
            }
            Turn::of(&mut self.battle, id).take();
            for &legend in self.legends.iter().filter(|&&legend| legend != id) {
                Turn::of(&mut self.battle, legend).take_legendary_action();
            }
            if self.battle.has_passed_its_limit() {
                return Err(Stopped::TooLong);
            }
        }
        Ok(last_round - first_round + 1)
    }

    pub fn release_reserve(&mut self) {
        for (id, resource, count) in self.reserve.drain(..) {
            self.battle.restore(id, Mark::Spent(resource, -count));
        }
    }

    /// Makes everyone as they are before the fight.
    pub fn reset(&mut self) {
        self.battle.reset(&self.start, MOST_DICE);
        self.battle.decider.reset();
        self.reserve.clear();
    }

    pub fn set_up(&mut self) {
        let (scenario, participants) = (self.scenario, self.scenario.participants);
        (self.battle.round, self.battle.turn) = (scenario.round, None);
        self.battle.order.clear();
        self.waiting.clear();
        let (mut entry, mut count, mut group_roll) = (None, u32::MAX, None);
        for (id, member) in participants
            .members
            .iter()
            .enumerate()
            .filter(|(_, member)| member.role != Role::Bystander && !member.acts_first)
        {
            if member.entry.map(|(own, _)| own) != entry {
                entry = member.entry.map(|(own, _)| own);
                let uncertain = participants.counts.iter().find(|&&(own, _)| Some(own) == entry);
                (count, group_roll) =
                    (uncertain.map_or(u32::MAX, |(_, amount)| amount.roll(self.battle.roller)), None);
            }
            let row = scenario.scores.get(id).copied();
            let (written, own) = (row.flatten(), member.initiative);
            let score = written.or(own.fixed).unwrap_or_else(|| {
                let adjustment = self.battle.initiative_adjustment(id);
                initiative::roll(own, adjustment, group_roll, self.battle.roller).total
            });
            if member.shares_initiative {
                group_roll = Some(score - own.modifier);
            }
            let luck = if written.or(own.fixed).is_none() { self.battle.roller.die(1 << 19) } else { 0 };
            let rank = Standing { score: Some(score), initiative: own, is_new: true }.rank();
            self.places[id] = (score, written.map(|_| Reverse(id)), rank, luck);
            let is_there = if row.is_some() {
                !self.battle[id].has(Consequence::NoTurns)
            } else {
                member.entry.is_none_or(|(_, place)| place < count)
            };
            if is_there {
                (if member.wave.is_some() { &mut self.waiting } else { &mut self.battle.order }).push(id);
            }
            if self.battle[id].hp == 0 {
                self.battle.settle(id);
            }
        }
        self.sort(scenario.turn);
        self.bring_in_due_waves();
    }

    fn sort(&mut self, actor: Option<Id>) {
        self.battle.order.sort_unstable_by(|&one, &other| self.places[other].cmp(&self.places[one]));
        self.battle.turn = actor.and_then(|actor| self.battle.order.iter().position(|&id| id == actor));
        take_sides(&mut self.battle);
    }

    fn next_wave(&self) -> Option<usize> {
        self.waiting.iter().filter_map(|&id| self.scenario.participants.members[id].wave).min()
    }

    fn bring_in_due_waves(&mut self) {
        let arrivals = &self.scenario.participants.arrivals;
        while let Some(wave) = self.next_wave()
            && arrivals[wave].is_some_and(|round| round <= self.battle.round)
        {
            self.bring_in(wave);
        }
    }

    /// A round's first turn has started. Those of a wave who rank above it have theirs first.
    #[cold]
    fn bring_in_at_the_top(&mut self) {
        let waiting = self.waiting.clone();
        self.bring_in_due_waves();
        let Some(turn) = self.battle.turn else { return };
        for place in 0..turn {
            let id = self.battle.order[place];
            if waiting.contains(&id) {
                self.battle.turn = Some(place);
                Turn::of(&mut self.battle, id).take();
            }
        }
        self.battle.turn = Some(turn);
    }

    fn bring_in(&mut self, wave: usize) {
        let (actor, members) = (self.battle.actor(), &self.scenario.participants.members);
        self.battle.order.extend(self.waiting.extract_if(.., |&mut id| members[id].wave == Some(wave)));
        self.sort(actor);
    }

    /// Whether no one is standing on the party's side, and on the enemies'.
    pub fn are_down(&self) -> [bool; 2] {
        self.battle.decider.standing.each_ref().map(Vec::is_empty)
    }

    /// If the field is clear and a wave is left, that comes at once.
    pub fn is_decided(&mut self) -> bool {
        while self.are_down() == [false, true] {
            let Some(wave) = self.next_wave() else { break };
            self.bring_in(wave);
        }
        self.are_down().contains(&true)
    }

    /// Winners tend their fallen. After a defeat, the dying are left to their death saves.
    fn record(&mut self, rounds: i32, tally: &mut Tally) {
        let [is_lost, is_clear] = self.are_down();
        let members = self.scenario.participants.members.iter().enumerate();
        let (mut any_down, mut any_dead) = (false, false);
        for (place, (id, _)) in members.filter(|(_, member)| member.role == Role::Character).enumerate() {
            let hp_lost = (self.scenario.combatants[id].hp - self.battle[id].hp).max(0).unsigned_abs();
            while is_lost && matches!(self.battle[id].life, Life::Dying { .. }) {
                self.battle.death_save(id, None);
            }
            let state = self.battle.decider.states[id];
            let (down, dead) = (state.has_dropped, self.battle[id].life == Life::Dead);
            (any_down, any_dead) = (any_down || down, any_dead || dead);
            if tally.characters.len() == place {
                tally.characters.push(Harm::default());
            }
            let harm = &mut tally.characters[place];
            harm.down += u64::from(down);
            harm.dead += u64::from(dead);
            harm.hp_lost += u64::from(hp_lost);
            harm.damage_dealt = state.damage_dealt;
        }
        tally.fights += 1;
        tally.wins += u64::from(is_clear && !is_lost);
        tally.draws += u64::from(!is_clear && !is_lost);
        tally.any_down += u64::from(any_down);
        tally.any_dead += u64::from(any_dead);
        tally.rounds += u64::from(rounds.unsigned_abs());
    }
}
