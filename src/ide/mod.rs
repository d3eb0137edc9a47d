//! What a DM sees and does: hints, hovers, actions and rolls.
//!
//! Everything here is a plain function of a [`File`], in our own types. The terminal and the language server
//! both call these, so a feature is written once.

mod actions;
mod anchor;
pub mod build;
pub mod cards;
mod completion;
pub mod fight;
mod file;
mod format;
mod hints;
pub mod homebrew;
mod hover;
pub mod indicator;
mod meaning;
pub mod names;
pub mod odds;
mod order;
mod outdent;
mod outline;
mod ownership;
pub mod pasted;
pub mod played;
#[cfg(test)]
mod properties;
mod ranking;
mod refusal;
pub mod roll;
pub mod sim;
mod slow;

pub use actions::{Action, Work, actions, lenses};
pub use anchor::Anchor;
pub use completion::{CompletionKind, completions};
pub use file::File;
pub use format::format;
pub use hints::{Hint, HintKinds, hints};
pub use hover::hover;
pub use outdent::Typing;
pub use outline::{Item, ItemKind, folds, outline};
pub use ownership::is_encrypted;
pub use refusal::Refusal;
use refusal::{encounter_for, unreadable};
pub use slow::{Finding, Findings, Slow};
