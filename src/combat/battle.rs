//! A fight's whole state.

use enumset::EnumSet;

use super::combatant::{ActiveEffect, Combatant, EffectId, Expiry, Id, Life};
use crate::content::Stage;
use crate::dice::Roller;
use crate::rules::Edition;

pub struct Battle<'a, D> {
    pub edition: Edition,
    pub(super) combatants: Vec<Combatant<'a>>,
    pub order: Vec<Id>,
    pub round: i32,
    /// A place in the order. There is none before the first turn.
    pub turn: Option<usize>,
    pub roller: &'a mut Roller,
    pub decider: D,
    /// How many more dice may be rolled. Below 0 nothing more is done, so that no stat block can keep the engine busy.
    pub(super) dice_left: i64,
    /// Someone has spent what comes back as the next turn starts.
    pub(super) has_turn_limits_spent: bool,
    /// The moments at which some effect may end by itself, so that most turns need not look for one.
    pub(super) expiries: Vec<Expiry>,
    /// Someone has borne an effect that does something turn after turn.
    pub(super) has_recurring_effects: bool,
    /// How many triggers are being played, one inside the other.
    pub(super) trigger_depth: u8,
    /// The stages that anyone has a trigger for.
    pub(super) stages: EnumSet<Stage>,
}

impl<'a, D> Battle<'a, D> {
    /// An action or a turn counts as this many dice toward the limit.
    pub const DICE_FOR_AN_ACTION: i64 = 25;

    /// The combatants stand in their order. It stops short once it has rolled `most_dice`.
    pub fn new(
        edition: Edition,
        combatants: Vec<Combatant<'a>>,
        roller: &'a mut Roller,
        decider: D,
        most_dice: i64,
    ) -> Self {
        let mut battle = Self {
            edition,
            order: (0..combatants.len()).collect(),
            stages: combatants.iter().flat_map(|combatant| combatant.sheet.stages).collect(),
            combatants,
            round: 1,
            turn: None,
            roller,
            decider,
            dice_left: most_dice,
            has_turn_limits_spent: true,
            expiries: Vec::new(),
            has_recurring_effects: false,
            trigger_depth: 0,
        };
        battle.watch_all_effects();
        battle
    }

    /// Starts over with the same combatants, as they stand in `start`.
    pub fn reset(&mut self, start: &[Combatant<'a>], most_dice: i64) {
        self.combatants.iter_mut().zip(start).for_each(|(combatant, start)| combatant.reset_to(start));
        (self.dice_left, self.has_turn_limits_spent) = (most_dice, true);
        self.watch_all_effects();
    }

    fn watch_all_effects(&mut self) {
        let effects = || self.combatants.iter().flat_map(|combatant| &combatant.effects);
        self.has_recurring_effects = effects().any(|active| active.effect.recurs());
        self.expiries.clear();
        self.expiries.extend(effects().filter_map(|active| active.expiry));
    }

    /// Every effect comes to its bearer through this.
    pub(super) fn put_effect(&mut self, bearer: Id, active: ActiveEffect<'a>) -> EffectId {
        if let Some(expiry) = active.expiry.filter(|own| !self.expiries.contains(own)) {
            self.expiries.push(expiry);
        }
        self.has_recurring_effects |= active.effect.recurs();
        let combatant = &mut self.combatants[bearer];
        combatant.last_effect.0 += 1;
        combatant.effects.push(ActiveEffect { id: combatant.last_effect, ..active });
        combatant.last_effect
    }

    /// If it has, its state is of no use.
    #[inline]
    pub fn has_passed_its_limit(&self) -> bool {
        self.dice_left < 0
    }

    #[inline]
    pub fn combatants(&self) -> &[Combatant<'a>] {
        &self.combatants
    }

    pub fn name(&self, id: Id) -> &'a str {
        self.combatants[id].name
    }

    /// Whose turn it is.
    pub fn actor(&self) -> Option<Id> {
        self.order.get(self.turn?).copied()
    }

    /// Those in the order who stand against someone, and have not dropped.
    pub(super) fn enemies_of(&self, id: Id) -> impl Iterator<Item = Id> {
        let is_an_enemy =
            move |&other: &Id| self[other].is_enemy != self[id].is_enemy && self[other].life == Life::Up;
        self.order.iter().copied().filter(is_an_enemy)
    }

    /// Whether someone's turn in this round is still to come.
    pub(super) fn acts_later(&self, id: Id) -> bool {
        self.order.iter().position(|&own| own == id) > self.turn
    }

    pub(super) fn distance(&self, one: Id, other: Id) -> Option<i32> {
        Some((self.combatants[one].at? - self.combatants[other].at?).abs())
    }
}

impl<'a, D> std::ops::Index<Id> for Battle<'a, D> {
    type Output = Combatant<'a>;

    #[inline]
    fn index(&self, id: Id) -> &Combatant<'a> {
        &self.combatants[id]
    }
}
