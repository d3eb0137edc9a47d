//! Saying why a fight was left as it is.

use super::record::Told;
use crate::combat::{Event, Objection};
use crate::diagnostic::quoted;
use crate::model::{Misnamed, Refusal};

/// Nothing was changed. `reason` is for scripts, and `message` for the DM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    pub reason: Reason,
    pub message: String,
    pub(super) can_be_overruled: bool,
}

/// Its name is the `reason` in a `refused` event, and so is a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    CannotAct,
    Casting,
    Charmed,
    Cost,
    Dead,
    Ended,
    Immune,
    Limit,
    NoFight,
    NoOneLeft,
    NoTarget,
    NoWave,
    NotDying,
    NotUnderstood,
    OutOfRange,
    OwnTurn,
    Requires,
    Spent,
    TooManyTargets,
    UnknownAction,
    UnknownName,
    UnknownVerb,
    Unreadable,
    Unwritable,
    Usage,
}

impl From<Objection<'_>> for Reason {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::CannotAct | Objection::Forbidden(_) => Self::CannotAct,
            Objection::OwnTurn => Self::OwnTurn,
            Objection::Casting(_) => Self::Casting,
            Objection::Spent => Self::Spent,
            Objection::Requires(_) | Objection::Unfit(_) | Objection::Full => Self::Requires,
            Objection::Cost { .. } => Self::Cost,
            Objection::OutOfRange { .. } | Objection::Apart(_) => Self::OutOfRange,
            Objection::TooManyTargets(_) => Self::TooManyTargets,
            Objection::Charmed(_) => Self::Charmed,
        }
    }
}

impl Refused {
    pub(super) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), can_be_overruled: false }
    }

    pub(super) fn unreadable(Refusal(message): Refusal) -> Self {
        Self::new(Reason::Unreadable, message)
    }

    /// The words are wrong, whatever the fight.
    pub fn is_misuse(&self) -> bool {
        matches!(self.reason, Reason::UnknownVerb | Reason::Usage)
    }

    pub fn with_advice(&self) -> String {
        format!(
            "{}{}",
            self.message,
            if self.can_be_overruled { " Add --force to do it anyway." } else { "" }
        )
    }

    pub fn told(&self) -> Told {
        Told::of(Event::Refused { reason: self.reason.into(), message: &self.message })
    }
}

pub(super) fn not_understood(message: String) -> Refused {
    Refused::new(Reason::NotUnderstood, message)
}

pub(super) fn misused(message: String) -> Refused {
    Refused::new(Reason::Usage, message)
}

pub(super) fn misnamed(wrong: Misnamed) -> Refused {
    Refused::new(Reason::UnknownName, format!("{}.{}", wrong.message, did_you_mean(wrong.likely.as_deref())))
}

pub(super) fn did_you_mean(likely: Option<&str>) -> String {
    likely.map(|likely| format!(" Did you mean {}?", quoted(likely))).unwrap_or_default()
}
