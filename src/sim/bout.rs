//! One fight from initiative to its end. A bout is used again and again, so that a fight seldom allocates.

use std::cmp::Reverse;

use super::cast::Role;
use super::tally::Harm;
use super::{MOST_ROUNDS, Scenario, Tactic, Tally};
use crate::combat::{Battle, Id, Life, RollsFor, Silent};
use crate::dice::Roller;

pub(super) struct Bout<'a> {
    pub scenario: &'a Scenario<'a>,
    pub tactic: Tactic,
    pub battle: Battle<'a, Silent>,
    /// Those who are standing: the party and its allies, and then the enemies.
    pub standing: [Vec<Id>; 2],
    pub states: Vec<State>,
    /// Of the latest action.
    pub targets: Vec<Id>,
    /// Those whose wave has yet to arrive.
    waiting: Vec<Id>,
    legends: Vec<Id>,
}

/// What the simulator keeps of a fighter, beyond what the engine does.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pub is_enemy: bool,
    pub kind: usize,
    /// A bit for each action that is not to be taken again in this fight, and for each rider used this turn.
    pub done: u64,
    pub riders_used: u64,
    has_dropped: bool,
    rank: i64,
}

impl<'a> Bout<'a> {
    pub fn new(scenario: &'a Scenario<'a>, tactic: Tactic, roller: &'a mut Roller) -> Self {
        let members = &scenario.cast.members;
        Self {
            scenario,
            tactic,
            battle: Battle::new(
                scenario.cast.edition,
                scenario.fighters.clone(),
                RollsFor::Everyone,
                roller,
                Silent,
            ),
            standing: Default::default(),
            states: members
                .iter()
                .map(|one| State { is_enemy: one.role == Role::Enemy, kind: one.kind, ..State::default() })
                .collect(),
            targets: Vec::new(),
            waiting: Vec::new(),
            legends: (0..members.len())
                .filter(|&id| !scenario.repertoires[members[id].kind].legendary.is_empty())
                .collect(),
        }
    }

    pub fn play(&mut self, tally: &mut Tally) {
        self.set_up();
        let (first_round, mut actor) = (self.battle.round, self.battle.actor());
        let mut last_round = first_round;
        // A round's number stops growing at its limit, so turns are counted too.
        for _ in 0..=MOST_ROUNDS as usize * self.states.len() {
            if self.is_decided() {
                break;
            }
            let Some(id) = actor.take().or_else(|| self.battle.next_turn()) else { break };
            if self.battle.round >= first_round + MOST_ROUNDS {
                break;
            } else if self.battle.round > last_round {
                last_round = self.battle.round;
                self.bring_in_due_waves();
            }
            self.look_around();
            self.take_turn(id);
            for index in 0..self.legends.len() {
                self.take_legendary_action(self.legends[index], id);
            }
        }
        self.record(last_round - first_round + 1, tally);
    }

    fn set_up(&mut self) {
        let (scenario, cast) = (self.scenario, self.scenario.cast);
        self.battle
            .fighters
            .iter_mut()
            .zip(&scenario.fighters)
            .for_each(|(fighter, start)| fighter.reset_to(start));
        (self.battle.round, self.battle.turn) = (scenario.round, None);
        self.battle.order.clear();
        self.waiting.clear();
        let (mut entry, mut count, mut group_score) = (None, u32::MAX, None);
        for (id, member) in
            cast.members.iter().enumerate().filter(|(_, member)| member.role != Role::Bystander)
        {
            let written = scenario.scores.get(id).copied();
            if member.entry.map(|(own, _)| own) != entry {
                entry = member.entry.map(|(own, _)| own);
                let uncertain = cast.counts.iter().find(|&&(own, _)| Some(own) == entry);
                (count, group_score) =
                    (uncertain.map_or(u32::MAX, |(_, amount)| amount.roll(self.battle.roller)), None);
            }
            let initiative = member.initiative;
            let known =
                written.flatten().or(initiative.fixed).or(group_score.filter(|_| member.shares_initiative));
            let score =
                known.unwrap_or_else(|| self.battle.roller.die(20).cast_signed() + initiative.modifier);
            group_score = Some(score);
            // Rows keep the order that the DM gave their ties. A new tie goes to the higher modifier, and then to luck.
            let tie = match written.flatten() {
                Some(_) => (1 << 31) - id as i64,
                None if initiative.fixed.is_some() => 0,
                None => {
                    (i64::from(initiative.modifier.clamp(-200, 200)) + 256) << 20
                        | i64::from(self.battle.roller.die(1 << 19))
                }
            };
            self.states[id] = State {
                done: 0,
                has_dropped: false,
                rank: (i64::from(score) << 32) + tie,
                ..self.states[id]
            };
            if written.is_some() || member.entry.is_none_or(|(_, place)| place < count) {
                (if member.wave.is_some() { &mut self.waiting } else { &mut self.battle.order }).push(id);
            }
            if self.battle.fighters[id].hp == 0 {
                self.battle.settle(id);
            }
        }
        self.sort(scenario.turn);
        self.bring_in_due_waves();
        self.look_around();
    }

    fn sort(&mut self, actor: Option<Id>) {
        self.battle.order.sort_unstable_by_key(|&id| Reverse(self.states[id].rank));
        self.battle.turn = actor.and_then(|actor| self.battle.order.iter().position(|&id| id == actor));
    }

    fn next_wave(&self) -> Option<usize> {
        self.waiting.iter().filter_map(|&id| self.scenario.cast.members[id].wave).min()
    }

    fn bring_in_due_waves(&mut self) {
        while let Some(wave) = self
            .next_wave()
            .filter(|&wave| self.scenario.cast.arrivals[wave].is_some_and(|round| round <= self.battle.round))
        {
            self.bring_in(wave);
        }
    }

    fn bring_in(&mut self, wave: usize) {
        let (actor, members) = (self.battle.actor(), &self.scenario.cast.members);
        self.battle.order.extend(self.waiting.extract_if(.., |&mut id| members[id].wave == Some(wave)));
        self.sort(actor);
        self.look_around();
    }

    /// If the field is clear and a wave is left, that comes at once.
    fn is_decided(&mut self) -> bool {
        while self.standing[1].is_empty() && !self.standing[0].is_empty() {
            let Some(wave) = self.next_wave() else { break };
            self.bring_in(wave);
        }
        self.standing.iter().any(Vec::is_empty)
    }

    /// After anything that may have dropped someone, or raised them.
    pub fn look_around(&mut self) {
        self.standing.iter_mut().for_each(Vec::clear);
        for &id in &self.battle.order {
            match self.battle.fighters[id].life {
                Life::Up => self.standing[usize::from(self.states[id].is_enemy)].push(id),
                _ => self.states[id].has_dropped = true,
            }
        }
    }

    /// Winners tend their fallen. After a defeat, the dying are left to their death saves.
    fn record(&mut self, rounds: i32, tally: &mut Tally) {
        let [is_lost, is_clear] = [0, 1].map(|side| self.standing[side].is_empty());
        let members = self.scenario.cast.members.iter().enumerate();
        let (mut any_down, mut any_dead) = (false, false);
        for (place, (id, _)) in members.filter(|(_, member)| member.role == Role::Character).enumerate() {
            let hp_lost = (self.scenario.fighters[id].hp - self.battle.fighters[id].hp).max(0).unsigned_abs();
            while is_lost && matches!(self.battle.fighters[id].life, Life::Dying { .. }) {
                self.battle.death_save(id, None);
            }
            let (down, dead) = (self.states[id].has_dropped, self.battle.fighters[id].life == Life::Dead);
            (any_down, any_dead) = (any_down || down, any_dead || dead);
            if tally.characters.len() == place {
                tally.characters.push(Harm::default());
            }
            let harm = &mut tally.characters[place];
            *harm = Harm {
                down: harm.down + u64::from(down),
                dead: harm.dead + u64::from(dead),
                hp_lost: harm.hp_lost + u64::from(hp_lost),
            };
        }
        tally.fights += 1;
        tally.wins += u64::from(is_clear && !is_lost);
        tally.draws += u64::from(!is_clear && !is_lost);
        tally.any_down += u64::from(any_down);
        tally.any_dead += u64::from(any_dead);
        tally.rounds += u64::from(rounds.unsigned_abs());
    }
}
