//! The choices that the rules leave open, and whoever makes them.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::Id;
use super::event::Log;
use super::sheet::{Action, Sheet};
use crate::content::{ActionId, Circumstance, Stage, Step};
use crate::rules::{Ability, DamageType, RollMode};

pub type Targets = SmallVec<[Id; 8]>;

/// Who tries what on whom.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'t> {
    pub actor: Id,
    pub action: ActionId,
    pub targets: &'t [Id],
}

/// An action, and whom it is aimed at.
pub struct Choice {
    pub action: ActionId,
    pub targets: Targets,
}

/// What is going on as a feature is played. An `if` is judged against this.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// The feature's owner.
    pub owner: Id,
    /// Its target, or whoever set its trigger off.
    pub other: Option<Id>,
    /// How the attack was rolled.
    pub mode: RollMode,
    pub is_hit: bool,
    pub is_critical: bool,
    pub is_melee: Option<bool>,
    pub is_magical: Option<bool>,
    /// The ability of the save.
    pub ability: Option<Ability>,
    /// The damage after defences.
    pub damage: i32,
    pub damage_types: EnumSet<DamageType>,
    /// Making the save would keep an effect off, or end one.
    pub has_an_effect_at_stake: bool,
}

/// Makes every choice in a battle, and hears its events. It chooses, and never rules.
pub trait Decider<'a>: Log + Sized {
    /// Whether someone's concentration, death saves and repeated saves are rolled. Otherwise they get a reminder.
    fn rolls_for(&self, sheet: &Sheet) -> bool;

    /// Whether one of an attacker's allies stands next to its target, if that is known.
    fn has_ally_adjacent(&self, attacker: Id) -> Option<bool>;

    /// Whether a feature that is limited is used, now that its trigger has come.
    fn uses(battle: &Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> bool;

    /// What is done for one of an action's steps, if anything. `place` is the decider's own, and starts at 0.
    fn choose_step(
        battle: &mut Battle<'a, Self>,
        attempt: &Attempt,
        step: &Step<'a>,
        place: &mut usize,
    ) -> Option<Choice>;

    /// Who is caught by a trigger's area, or by what an action does after its steps. With `None`, it is not done.
    fn choose_targets(battle: &mut Battle<'a, Self>, attempt: &Attempt) -> Option<Targets>;

    /// Whether the DM says that it is so, whatever the rows show.
    #[inline]
    fn declares(&self, _: &Circumstance) -> bool {
        false
    }

    /// Whether the DM gives an attack advantage, and whether they give it disadvantage.
    #[inline]
    fn advantage_and_disadvantage(&self) -> (bool, bool) {
        (false, false)
    }

    /// Whether a save that was rolled at the table was made.
    #[inline]
    fn rolled_save(&self, _: Id) -> Option<bool> {
        None
    }

    /// Hears that someone has dropped, or has got back up.
    fn life_changed(_: &mut Battle<'a, Self>, _: Id) {}
}

impl Action<'_> {
    /// The choice that any table would make, if there is one. Legendary Resistance is kept for saves against an effect.
    pub fn is_plainly_worth_using(&self, moment: &Moment) -> Option<bool> {
        match self.stage()? {
            Stage::SaveFails => Some(moment.has_an_effect_at_stake),
            Stage::Dropping | Stage::Slain | Stage::TurnStarts | Stage::TurnEnds => Some(true),
            _ => None,
        }
    }
}
