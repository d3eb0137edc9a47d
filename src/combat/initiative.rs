//! Rolling initiative, and who goes before whom.

use super::battle::Battle;
use super::combatant::Id;
use super::decider::Decider;
use super::event::D20;
use crate::content::{Initiative, Modified};
use crate::dice::Roller;
use crate::rules::{Ability, Consequence, RollMode};

/// This keeps a score within what a row can hold.
const LARGEST_MODIFIER: i32 = 900;

/// What effects and conditions do to a roll for initiative.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjustment {
    mode: RollMode,
    bonus: i32,
}

/// Someone's place in the order.
#[derive(Clone, Copy)]
pub struct Standing {
    pub score: Option<i32>,
    pub initiative: Initiative,
    /// Its score is new, so its place among equals is too.
    pub is_new: bool,
}

/// The higher goes first. A tie goes to whoever rolled, and then to the higher modifier.
pub type Rank = Option<(i32, bool, i32)>;

/// `shared` is the die of a group that rolls once for all, if one of them has rolled it.
#[inline]
pub fn roll(initiative: Initiative, adjustment: Adjustment, shared: Option<i32>, roller: &mut Roller) -> D20 {
    let modifier = (initiative.modifier + adjustment.bonus).clamp(-LARGEST_MODIFIER, LARGEST_MODIFIER);
    shared.map_or_else(
        || D20::roll(adjustment.mode, modifier, roller),
        |natural| D20::straight(natural, modifier),
    )
}

impl Adjustment {
    /// A group's one die is changed only by what all of them bear.
    pub fn in_a_group(self, mut all: impl Iterator<Item = Self>) -> Self {
        if all.all(|other| other.mode == self.mode) {
            self
        } else {
            Self { mode: RollMode::Straight, ..self }
        }
    }
}

impl Standing {
    pub fn rank(self) -> Rank {
        Some((self.score?, self.initiative.fixed.is_none(), self.initiative.modifier))
    }
}

/// Sorts from high to low, with those with no score last. Equals who already stand together stay as the DM has put them.
pub fn ranked<T>(all: impl Iterator<Item = (T, Standing)>) -> Vec<T> {
    let (new, old): (Vec<_>, Vec<_>) = all.partition(|(_, standing)| standing.is_new);
    let (mut order, mut last) = (Vec::<(T, Standing)>::new(), 0);
    for (one, standing) in old.into_iter().chain(new) {
        last = match order.get(last) {
            Some((_, above)) if !standing.is_new && above.score == standing.score => last + 1,
            _ => order.iter().position(|(_, other)| standing.rank() > other.rank()).unwrap_or(order.len()),
        };
        order.insert(last, (one, standing));
    }
    order.into_iter().map(|(one, _)| one).collect()
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Initiative is a Dexterity check. Any dice among its modifiers are rolled now.
    #[inline]
    pub fn initiative_adjustment(&mut self, id: Id) -> Adjustment {
        let combatant = &self.combatants[id];
        if combatant.effects.is_empty() && combatant.sheet.consequences.is_empty() {
            return Adjustment::default();
        }
        let hindered =
            combatant.has(Consequence::InitiativeHindered) || combatant.has(Consequence::ChecksHindered);
        let mode = RollMode::of(combatant.has(Consequence::InitiativeHelped), hindered);
        let fixed = self.score_change(id, Ability::Dexterity) - combatant.status.d20_penalty;
        Adjustment { mode, bonus: fixed + self.roll_modifiers(id, Modified::Init, None, 1) }
    }
}
