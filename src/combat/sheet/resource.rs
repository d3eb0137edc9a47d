//! Whatever runs out, and what brings it back.

use std::borrow::Cow;

/// A place among a sheet's resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceId(pub usize);

impl ResourceId {
    /// Every sheet has this one first.
    pub const REACTION: Self = Self(0);
}

/// A pool, or an action's own uses.
#[derive(Debug)]
pub struct Resource<'a> {
    pub name: Cow<'a, str>,
    pub size: i32,
    pub restored_by: Restorer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restorer {
    /// The start of anyone's turn.
    AnyTurn,
    /// The start of its owner's turn.
    OwnTurn,
    /// The trigger that it has stopped coming round again.
    Trigger,
    /// A d6 that shows this or more, as its owner's turn starts.
    Recharge(i32),
    /// A long rest, and for so many of it a short one.
    Rest(i32),
    /// A long rest, for as many as the edition says.
    HitDice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    HitPoints,
    Legendary,
    Pool(ResourceId),
}
