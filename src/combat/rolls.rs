//! Rolling dice in a battle, and telling of it.

use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::{Combatant, Id};
use super::decider::Decider;
use super::event::{D20, Event};
use crate::content::{Effect, Modified, Modifier, clamped};
use crate::dice::{Dice, Roller};
use crate::rules::{Ability, RollMode};

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// The event is only made if someone is listening.
    #[inline(always)]
    pub(super) fn tell<'e>(&mut self, event: impl FnOnce(&[Combatant<'a>]) -> Event<'e>) {
        if D::LISTENS {
            self.decider.hear(event(&self.combatants));
        }
    }

    pub(super) fn rolls_for(&self, id: Id) -> bool {
        self.decider.rolls_for(self.combatants[id].sheet)
    }

    /// `times` is 2 on a critical hit.
    #[inline]
    pub fn roll(&mut self, id: Id, dice: &Dice, times: u32, purpose: &str) -> i32 {
        self.dice_left -= i64::from(dice.count() * times);
        if self.has_passed_its_limit() {
            return 0;
        }
        if !D::LISTENS || dice.is_fixed() {
            return clamped(dice.total(times, self.roller));
        }
        let (rolled, actor) = (dice.roll_times(times, self.roller), self.name(id));
        let total = clamped(rolled.total);
        self.decider.hear(Event::Roll {
            actor,
            purpose,
            dice: &dice.to_string(),
            rolls: &rolled.throws,
            total,
        });
        total
    }

    /// What effects add to one roll, with any dice among them rolled.
    #[inline(always)]
    pub(super) fn roll_modifiers(
        &mut self,
        id: Id,
        figure: Modified,
        save: Option<Ability>,
        times: u32,
    ) -> i32 {
        if !self.combatants[id].status.bonuses.contains(figure) {
            return 0;
        }
        self.roll_bonuses(id, figure, save, times)
    }

    fn roll_bonuses(&mut self, id: Id, figure: Modified, save: Option<Ability>, times: u32) -> i32 {
        let fits = |own: &Modifier| matches!(*own, Modifier::Bonus { to, ability, .. } if to == figure && (ability.is_none() || ability == save));
        let mut amounts = SmallVec::<[(&Dice, i32); 4]>::new();
        Effect::each_in_force(self.combatants[id].effects_with_levels(), fits, |own, count| {
            if let Modifier::Bonus { amount, .. } = own {
                amounts.push((amount, count));
            }
        });
        clamped(
            amounts
                .into_iter()
                .map(|(amount, count)| {
                    i64::from(count) * i64::from(self.roll(id, amount, times, "a modifier"))
                })
                .sum(),
        )
    }
}

impl D20 {
    #[inline]
    pub fn roll(mode: RollMode, modifier: i32, roller: &mut Roller) -> Self {
        let first = roller.die(20).cast_signed();
        let second = if mode == RollMode::Straight { first } else { roller.die(20).cast_signed() };
        let natural = mode.keep(first, second);
        let dropped = (mode != RollMode::Straight).then_some(first + second - natural);
        Self { natural, dropped, mode, modifier, total: natural + modifier }
    }
}
