//! A day's fights one after another, each from what the last one left.

use super::participants::Role;
use super::scenario::{Scenario, Tactic};
use super::trial::{BATCH, Stopped, Trial};
use super::turn::Turn;
use crate::cancel::Cancel;
use crate::combat::{Cost, Id, Life, Mark, ResourceId, Restorer};
use crate::dice::Roller;
use crate::rules::{Rest, Xp};

/// One of a day's encounters.
pub struct Room<'a> {
    pub scenario: &'a Scenario<'a>,
    /// The rests just before it. Before the first, only the hit dice of those are still to be spent.
    pub rests: &'a [Rest],
    /// The party shares what it has among the fights by this.
    pub xp: Xp,
}

pub struct Day<'a> {
    rooms: Vec<Room<'a>>,
    /// Each room's characters.
    parties: Vec<Vec<Member>>,
}

struct Member {
    id: Id,
    /// Their last room before this one, their place in it, and whether they have the same sheet there.
    earlier: Option<(usize, Id, bool)>,
    /// What they can spend at will, each with the share of what is left that is for this fight.
    shares: Vec<(ResourceId, f32)>,
}

/// What many days came to.
#[derive(Clone, Debug, Default)]
pub struct DayTally {
    pub days: u64,
    pub wins: u64,
    pub any_dead: u64,
    pub rooms: Vec<RoomTally>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RoomTally {
    pub reached: u64,
    /// The days that ended here.
    pub ended: u64,
    /// The days on which someone died here.
    pub deaths: u64,
    /// The party's hit points as it came in and as the fight ended, and their maximum, added up over those that reached it.
    pub hp_before: u64,
    pub hp_left: u64,
    pub max_hp: u64,
}

impl<'a> Day<'a> {
    pub fn new(rooms: Vec<Room<'a>>) -> Self {
        let characters = |room: usize| {
            let members = rooms[room].scenario.participants.members.iter().enumerate();
            members.filter(|(_, member)| member.role == Role::Character)
        };
        let creature = |room: usize, kind: usize| &rooms[room].scenario.participants.kinds[kind].creature;
        let party = |room: usize| {
            let members = characters(room).map(|(id, member)| {
                let earlier = (0..room).rev().find_map(|earlier| {
                    let (id, same) = characters(earlier).find(|(_, other)| other.name == member.name)?;
                    Some((earlier, id, creature(earlier, same.kind) == creature(room, member.kind)))
                });
                Member { id, earlier, shares: shares(&rooms[room..], id) }
            });
            members.collect()
        };
        Self { parties: (0..rooms.len()).map(party).collect(), rooms }
    }

    /// Plays one batch of `days` in all.
    pub fn play(
        &self,
        tactic: Tactic,
        seed: u64,
        batch: u64,
        days: u64,
        cancel: &Cancel,
    ) -> Result<DayTally, Stopped> {
        let stream = |room: usize| ((room as u64 + 1) << 40) + 2 * batch + tactic as u64;
        let mut rollers: Vec<Roller> =
            (0..self.rooms.len()).map(|room| Roller::of_stream(seed, stream(room))).collect();
        let mut trials: Vec<Trial> = self
            .rooms
            .iter()
            .zip(&mut rollers)
            .map(|(room, roller)| Trial::new(room.scenario, tactic, roller))
            .collect();
        let mut tally = DayTally { rooms: vec![RoomTally::default(); trials.len()], ..DayTally::default() };
        for _ in batch * BATCH..days.min((batch + 1) * BATCH) {
            cancel.check().ok_or(Stopped::Cancelled)?;
            let (mut is_through, mut any_dead) = (true, false);
            for room in 0..trials.len() {
                let deaths = tally.rooms[room].deaths;
                is_through = self.play_room(&mut trials[..=room], &mut tally.rooms[room])?;
                any_dead |= tally.rooms[room].deaths > deaths;
                if !is_through {
                    break;
                }
            }
            tally.days += 1;
            tally.wins += u64::from(is_through);
            tally.any_dead += u64::from(any_dead);
        }
        Ok(tally)
    }

    /// Plays the last of `trials`, and returns whether the party won.
    fn play_room(&self, trials: &mut [Trial], tally: &mut RoomTally) -> Result<bool, Stopped> {
        let room = trials.len() - 1;
        let (party, (earlier, here)) = (&self.parties[room], trials.split_at_mut(room));
        let trial = &mut here[0];
        self.rest(earlier);
        trial.reset();
        for member in party {
            match member.earlier {
                Some((room, id, is_same)) => {
                    trial.battle.take_over(member.id, &earlier[room].battle[id], is_same)
                }
                None if self.rooms[room].rests.contains(&Rest::Short) => {
                    trial.battle.spend_hit_dice(member.id)
                }
                None => {}
            }
            trial.battle.come_to(member.id);
            hold_back(trial, member);
        }
        let hp = |trial: &Trial| {
            party
                .iter()
                .map(|one| &trial.battle[one.id])
                .map(|one| one.hp.min(one.base_max_hp.unwrap_or(1)).unsigned_abs())
                .map(u64::from)
                .sum::<u64>()
        };
        let dead = |trial: &Trial| party.iter().filter(|one| trial.battle[one.id].life == Life::Dead).count();
        let dead_before = dead(trial);
        tally.reached += 1;
        tally.hp_before += hp(trial);
        tally.max_hp += party
            .iter()
            .map(|one| u64::from(trial.battle[one.id].base_max_hp.unwrap_or(1).unsigned_abs()))
            .sum::<u64>();
        trial.fight()?;
        let [is_lost, is_clear] = trial.are_down();
        tally.hp_left += hp(trial);
        for member in party.iter().filter(|_| is_lost) {
            while matches!(trial.battle[member.id].life, Life::Dying { .. }) {
                trial.battle.death_save(member.id, None);
            }
        }
        tally.deaths += u64::from(dead(trial) > dead_before);
        tally.ended += u64::from(is_lost || !is_clear);
        if let (Some(next), false, true) = (self.rooms.get(room + 1), is_lost, is_clear) {
            trial.battle.end_fight();
            party.iter().for_each(|one| Turn::of(&mut trial.battle, one.id).tend(!next.rests.is_empty()));
            trial.release_reserve();
            // With no cure left, the party waits for its fallen.
            party.iter().for_each(|one| trial.battle.come_to(one.id));
        }
        Ok(is_clear && !is_lost)
    }

    /// Takes the rests that follow the last of `trials`. Someone who missed that fight rests where they last fought.
    fn rest(&self, trials: &mut [Trial]) {
        let next = trials.len();
        for &rest in self.rooms[next].rests {
            for (room, trial) in trials.iter_mut().enumerate() {
                let later = self.parties[next..].iter().flatten().filter_map(|one| one.earlier);
                let mut resting = later.filter(|&(own, ..)| own == room).map(|(_, id, _)| id).peekable();
                if resting.peek().is_some() {
                    trial.battle.rest(rest);
                    resting.filter(|_| rest == Rest::Short).for_each(|id| trial.battle.spend_hit_dice(id));
                }
            }
        }
    }
}

/// `rooms` start with this fight. It gets its share of the XP that is ahead before each resource comes back.
fn shares(rooms: &[Room], id: Id) -> Vec<(ResourceId, f32)> {
    let sheet = rooms[0].scenario.combatants()[id].sheet;
    let share = |ends_it: &dyn Fn(&Rest) -> bool| {
        let later = rooms[1..].iter().take_while(|room| !room.rests.iter().any(ends_it));
        let all = rooms[0].xp + later.map(|room| room.xp).sum::<Xp>();
        if all == Xp(0) { 1.0 } else { rooms[0].xp.0 as f32 / all.0 as f32 }
    };
    let mut shares = Vec::new();
    for (index, resource) in sheet.resources.iter().enumerate() {
        let own = ResourceId(index);
        // What only answers a blow or a failed save is used when that comes.
        let mut chosen = sheet.actions.iter().filter(|action| action.trigger.is_none());
        let is_chosen = chosen.any(|action| {
            action.uses == Some(own) || action.costs.iter().any(|&(cost, _)| cost == Cost::Pool(own))
        });
        if let (Restorer::Rest(some), true) = (resource.restored_by, is_chosen) {
            shares.push((own, share(&|rest| *rest == Rest::Long || some >= resource.size)));
        }
    }
    shares.retain(|&(_, share)| share < 1.0);
    shares
}

/// A share is rounded up or down by luck, so that a single high slot is not always spent first.
fn hold_back(trial: &mut Trial, member: &Member) {
    for &(resource, share) in &member.shares {
        let (left, luck) =
            (trial.battle[member.id].left_of(resource), trial.battle.roller.die(100) as f32 / 101.0);
        let kept = left - (left as f32 * share + luck) as i32;
        if kept > 0 {
            trial.battle.restore(member.id, Mark::Spent(resource, kept));
            trial.reserve.push((member.id, resource, kept));
        }
    }
}

impl DayTally {
    pub fn plus(mut self, other: Self) -> Self {
        self.rooms.resize(self.rooms.len().max(other.rooms.len()), RoomTally::default());
        for (own, more) in self.rooms.iter_mut().zip(other.rooms) {
            own.reached += more.reached;
            own.ended += more.ended;
            own.deaths += more.deaths;
            own.hp_before += more.hp_before;
            own.hp_left += more.hp_left;
            own.max_hp += more.max_hp;
        }
        Self {
            days: self.days + other.days,
            wins: self.wins + other.wins,
            any_dead: self.any_dead + other.any_dead,
            ..self
        }
    }

    /// The share of all the days.
    pub fn chance(&self, count: u64) -> f64 {
        count as f64 / self.days.max(1) as f64
    }
}

impl RoomTally {
    /// Some hit points, as a share of the party's maximum.
    pub fn share(&self, hp: u64) -> f64 {
        hp as f64 / self.max_hp.max(1) as f64
    }
}
