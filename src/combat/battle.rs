//! A fight's whole state, and rolling dice in it.

use super::event::D20;
use super::fighter::within_reason;
use super::{Event, Fighter, Log};
use crate::dice::{Dice, Roller};
use crate::rules::{Ability, Edge, Edition, Strike};
use crate::syntax::{Modified, Modifier};

/// An index into a battle's fighters.
pub type Id = usize;

pub struct Battle<'a, L> {
    pub edition: Edition,
    pub fighters: Vec<Fighter<'a>>,
    pub order: Vec<Id>,
    pub round: i32,
    /// A place in the order. `None` before the first turn.
    pub turn: Option<usize>,
    pub rolls_for: RollsFor,
    /// How the latest attack roll came out.
    pub last_strike: Option<Strike>,
    pub roller: &'a mut Roller,
    pub log: L,
}

/// Whose concentration, death saves and repeated saves are rolled. The others get a reminder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollsFor {
    NoOne,
    Creatures,
    Everyone,
}

impl<'a, L: Log> Battle<'a, L> {
    /// The fighters stand in their order.
    pub fn new(
        edition: Edition,
        fighters: Vec<Fighter<'a>>,
        rolls_for: RollsFor,
        roller: &'a mut Roller,
        log: L,
    ) -> Self {
        Self {
            edition,
            order: (0..fighters.len()).collect(),
            fighters,
            round: 1,
            turn: None,
            last_strike: None,
            rolls_for,
            roller,
            log,
        }
    }

    pub fn name(&self, id: Id) -> &'a str {
        self.fighters[id].name
    }

    /// Whose turn it is.
    pub fn actor(&self) -> Option<Id> {
        self.order.get(self.turn?).copied()
    }

    pub(super) fn distance(&self, one: Id, other: Id) -> Option<i32> {
        Some((self.fighters[one].at? - self.fighters[other].at?).abs())
    }

    pub(super) fn rolls_itself(&self, id: Id) -> bool {
        match self.rolls_for {
            RollsFor::NoOne => false,
            RollsFor::Creatures => !self.fighters[id].sheet.is_character,
            RollsFor::Everyone => true,
        }
    }

    /// The event is only made if someone is listening.
    #[inline(always)]
    pub(super) fn tell<'e>(&mut self, event: impl FnOnce(&[Fighter<'a>]) -> Event<'e>) {
        if L::LISTENS {
            self.log.hear(event(&self.fighters));
        }
    }

    /// `times` is 2 on a critical hit.
    #[inline]
    pub fn roll(&mut self, id: Id, dice: &Dice, times: u32, purpose: &str) -> i32 {
        if !L::LISTENS || dice.is_fixed() {
            return within_reason(dice.total(times, self.roller));
        }
        let (rolled, actor) = (dice.roll_times(times, self.roller), self.name(id));
        let total = within_reason(rolled.total);
        self.log.hear(Event::Roll { actor, purpose, dice: &dice.to_string(), rolls: &rolled.throws, total });
        total
    }

    #[inline]
    pub(super) fn d20(&mut self, edge: Edge, modifier: i32) -> D20 {
        let first = self.roller.die(20).cast_signed();
        let second = if edge == Edge::Straight { first } else { self.roller.die(20).cast_signed() };
        let natural = edge.keep(first, second);
        let dropped = (edge != Edge::Straight).then_some(first + second - natural);
        D20 { natural, dropped, edge, modifier, total: natural + modifier }
    }

    /// What effects add to one roll, with any dice among them rolled.
    #[inline]
    pub(super) fn roll_modifiers(
        &mut self,
        id: Id,
        figure: Modified,
        save: Option<Ability>,
        times: u32,
    ) -> i32 {
        if !self.fighters[id].status.is_modified {
            return 0;
        }
        let mut sum = 0;
        // By index, since a roll needs the whole battle.
        for index in 0.. {
            let fitting = self.fighters[id].modifiers().filter_map(|modifier| match modifier {
                Modifier::Bonus { to, ability, amount }
                    if *to == figure && (ability.is_none() || *ability == save) =>
                {
                    Some(amount)
                }
                _ => None,
            });
            let Some(amount) = { fitting }.nth(index) else { break };
            sum += i64::from(self.roll(id, amount, times, "a modifier"));
        }
        within_reason(sum)
    }
}
