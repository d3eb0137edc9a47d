//! The inside of the `enc` program.
//!
//! **These modules are internal** and change without notice. What stays stable is the `.enc` format, the command
//! line, its JSON, and the language server's commands and settings. `docs/architecture.md` is the map.

mod bestiary;
mod builder;
mod cancel;
mod cards;
mod challenge;
pub mod cli;
mod combat;
#[doc(hidden)]
pub mod content;
mod describe;
mod diagnostic;
mod dice;
mod disk;
mod export;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod ide;
#[doc(hidden)]
pub mod import;
mod lsp;
mod model;
mod odds;
mod project;
#[doc(hidden)]
pub mod rules;
mod sim;
mod syntax;
mod text;
#[doc(hidden)]
pub mod tooling;
mod tracker;
mod view;
