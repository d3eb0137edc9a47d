//! Whether what an action says after an `if` is so.

use super::actions::Aim;
use super::{Battle, Log};
use crate::rules::{Condition, Edge};

impl<L: Log> Battle<'_, L> {
    /// Whether what follows an `if` is so. `None` if only the DM can know, and has not said.
    #[inline]
    pub(super) fn holds(&self, aim: Aim, circumstance: Option<&str>) -> Option<bool> {
        let Some(circumstance) = circumstance else { return Some(true) };
        if aim.attempt.circumstances.iter().any(|told| told.eq_ignore_ascii_case(circumstance)) {
            return Some(true);
        }
        let (subject, state) = match circumstance.strip_prefix("target-") {
            Some(state) => (&self.fighters[aim.target?], state),
            None => (&self.fighters[aim.attempt.actor], circumstance),
        };
        match state {
            "advantage" => Some(aim.edge == Edge::Advantage),
            "bloodied" => Some(subject.is_bloodied()),
            "dropped" => Some(subject.hp == 0),
            _ => state.parse::<Condition>().ok().map(|condition| subject.is(condition)),
        }
    }
}

/// When such a thing is not so, the DM is told, since it may be all that the action does.
pub(super) fn is_about_the_target(circumstance: Option<&str>) -> bool {
    circumstance.is_some_and(|circumstance| circumstance.starts_with("target-"))
}

/// Whether the engine can tell by itself if what follows an `if` is so.
pub fn is_seen_from_the_rows(circumstance: &str) -> bool {
    let state = circumstance.strip_prefix("target-").unwrap_or(circumstance);
    ["advantage", "bloodied", "dropped"].contains(&state) || state.parse::<Condition>().is_ok()
}
