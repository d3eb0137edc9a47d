//! The choices that the rules leave open, and whoever makes them.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id};
use super::event::Log;
use super::sheet::{Action, Sheet};
use crate::content::{ActionId, Circumstance, Feature, FeatureKind, Response, Spell, Stage, Step};
use crate::rules::{Ability, Condition, DamageType, RollMode};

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
    /// The hit points that the other had before any of this, if they are written down.
    pub other_hp: Option<i32>,
    /// The owner's action that is being played.
    pub using: Option<ActionId>,
    pub spell_level: Option<u8>,
    /// How the attack was rolled.
    pub mode: RollMode,
    pub is_hit: bool,
    pub is_critical: bool,
    pub is_melee: Option<bool>,
    pub is_close: Option<bool>,
    pub is_magical: Option<bool>,
    /// The ability of the save.
    pub ability: Option<Ability>,
    /// What the action itself gives the save: advantage, or disadvantage.
    pub save_modes: EnumSet<Response>,
    /// How far the save fell short, if it was rolled here.
    pub failed_by: Option<i32>,
    /// The conditions that making the save would keep off.
    pub conditions_at_stake: EnumSet<Condition>,
    /// The damage after defences.
    pub damage: i32,
    pub damage_types: EnumSet<DamageType>,
    /// The types of damage without which the other would not have dropped.
    pub felled_by: EnumSet<DamageType>,
    /// Making the save would keep an effect off, or end one.
    pub has_an_effect_at_stake: bool,
}

/// Why the DM is told of a feature that was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt<'a> {
    /// It could have been used, and the decider passed.
    Passed,
    /// It depends on this word, which only the DM can know.
    Unknown(&'a Circumstance),
    /// It depends on who is near.
    WhoIsNear,
    /// The DM entered damage, which may have come from a hit.
    PerhapsHit,
    /// The spell that was just cast lets its caster use it.
    Available,
    /// It has words for the DM to play.
    Text,
    /// The DM used it by itself, and it changes something that was rolled at the table.
    Rule,
}

impl Moment {
    /// The same moment, as its target sees it.
    #[inline]
    pub(super) fn seen_by(&self, target: Id) -> Self {
        Self { owner: target, other: Some(self.owner), other_hp: None, using: None, ..*self }
    }
}

/// Makes every choice in a battle, and hears its events. It chooses, and never rules.
pub trait Decider<'a>: Log + Sized {
    /// Whether everyone is taken to stay out of their allies' auras.
    const ALLIES_KEEP_CLEAR: bool = false;

    /// Whether someone's concentration, death saves and repeated saves are rolled. Otherwise they get a reminder.
    fn rolls_for(&self, sheet: &Sheet) -> bool;

    /// Whether one of an attacker's allies stands next to its target, if that is known.
    fn has_ally_adjacent(&self, attacker: Id) -> Option<bool>;

    /// Whether a feature that is limited is used, now that its trigger has come.
    fn uses(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> bool;

    /// What is done for one of an action's steps, if anything. `place` is the decider's own, and starts at 0.
    fn choose_step(
        battle: &mut Battle<'a, Self>,
        attempt: &Attempt,
        step: &Step<'a>,
        place: &mut usize,
    ) -> Option<Choice>;

    /// Whom an action is aimed at after its steps. With `None`, it does no more.
    fn choose_targets(battle: &mut Battle<'a, Self>, attempt: &Attempt) -> Option<Targets>;

    /// Who is caught by a trigger that the rows give no positions for. With `None`, that is not known.
    fn choose_caught(battle: &mut Battle<'a, Self>, action: &Action<'a>, moment: &Moment) -> Option<Targets>;

    /// Whether the one whose turn it is stands within an aura, if that is known. The rows give no positions.
    fn is_within(battle: &mut Battle<'a, Self>, aura: &Action<'a>, moment: &Moment) -> Option<bool>;

    /// Hears of a feature that was not played, and why. It is called only if the decider listens.
    fn remind(_: &mut Battle<'a, Self>, _: &Action<'a>, _: &Moment, _: Prompt<'a>) {}

    /// Hears of a save against an effect that a player must roll, where more hangs on it than an event can say.
    fn remind_of_save(_: &mut Battle<'a, Self>, _: Id, _: ActiveEffect<'a>) {}

    /// Hears of a spell on someone's row that leaves something to the DM: one of its later rules, or else its own words.
    fn remind_of_spell(_: &mut Battle<'a, Self>, _: Id, _: &Spell, _: Option<&Feature>) {}

    /// Adds the other half of someone who splits, and returns whether it could.
    fn add_half(&mut self, _: Id, _: i32) -> bool {
        false
    }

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

    /// Hears how many hit points someone's action, or else an effect of theirs, has cost a target.
    #[inline]
    fn harm_done(&mut self, _: Id, _: Option<ActionId>, _: i32) {}

    /// Hears that someone has dropped, or has got back up.
    fn life_changed(_: &mut Battle<'a, Self>, _: Id) {}
}

impl Action<'_> {
    /// The choice that any table would make, if there is one. Legendary Resistance is kept for saves against an effect.
    pub fn is_plainly_worth_using(&self, moment: &Moment) -> Option<bool> {
        let stages = self.trigger?.stages;
        let by_itself = Stage::Dropping | Stage::Slain | Stage::TurnStarts | Stage::TurnEnds;
        if self.kind != FeatureKind::Trait {
            None
        } else if self.responses.contains(Response::Succeed) {
            Some(moment.has_an_effect_at_stake)
        } else {
            stages.is_subset(by_itself).then_some(true)
        }
    }
}
