//! What a DM sees and does: hints, hovers, completions, actions, navigation and formatting.
//!
//! Everything here is a plain function of a [`File`](crate::model::File), in our own types. The terminal and the language server
//! both call these, so a feature is written once.

mod actions;
mod anchor;
mod arrival;
mod background_job;
mod completion;
mod features_at;
mod fight_log;
mod format;
mod hints;
pub mod homebrew;
mod hover;
mod meaning;
pub mod names;
pub mod odds;
mod outdent;
mod outline;
mod ownership;
mod panel;
pub mod pasted;
mod preview;
#[cfg(test)]
mod properties;
pub mod sim;

pub use actions::{Action, Work, actions, lenses};
pub use anchor::Anchor;
pub use background_job::{BackgroundJob, Finding, Findings};
pub use completion::{CompletionKind, completions};
pub use fight_log::FightLog;
pub use format::format;
pub use hints::{Hint, HintKinds, hints};
pub use hover::hover;
pub use outdent::Typing;
pub use outline::{Item, ItemKind, folds, outline};
pub use ownership::is_encrypted;
pub use panel::{Panel, panel};
pub use preview::previews;
