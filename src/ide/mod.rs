//! What a DM sees and does: hints, hovers, actions and rolls.
//!
//! Everything here is a plain function of a [`File`], in our own types. The terminal and the language server
//! both call these, so a feature is written once.

mod actions;
mod anchor;
pub mod cards;
mod file;
mod hints;
mod hover;
pub mod indicator;
pub mod roll;

pub use actions::{Action, Work, actions};
pub use anchor::Anchor;
pub use file::File;
pub use hints::{Hint, HintKinds, hints};
pub use hover::hover;
