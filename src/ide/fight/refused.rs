//! Saying why a fight was left as it is.

use super::Told;
use crate::combat::Event;
use crate::diagnostic::quoted;
use crate::ide::Refusal;
use crate::model::Misnamed;

/// Nothing was changed. `reason` is for scripts, and `message` for the DM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    pub reason: &'static str,
    pub message: String,
    pub(super) can_be_overruled: bool,
}

impl Refused {
    pub(super) fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), can_be_overruled: false }
    }

    pub(super) fn unreadable(Refusal(message): Refusal) -> Self {
        Self::new("unreadable", message)
    }

    /// The words are wrong, whatever the fight.
    pub fn is_misuse(&self) -> bool {
        ["unknown-verb", "usage"].contains(&self.reason)
    }

    pub fn with_advice(&self) -> String {
        format!(
            "{}{}",
            self.message,
            if self.can_be_overruled { " Add --force to do it anyway." } else { "" }
        )
    }

    pub fn told(&self) -> Told {
        Told::of(Event::Refused { reason: self.reason, message: &self.message })
    }
}

pub(super) fn not_understood(message: String) -> Refused {
    Refused::new("not-understood", message)
}

pub(super) fn misused(message: String) -> Refused {
    Refused::new("usage", message)
}

pub(super) fn misnamed(wrong: Misnamed) -> Refused {
    Refused::new("unknown-name", format!("{}.{}", wrong.message, did_you_mean(wrong.likely.as_deref())))
}

pub(in crate::ide) fn did_you_mean(likely: Option<&str>) -> String {
    likely.map(|likely| format!(" Did you mean {}?", quoted(likely))).unwrap_or_default()
}
