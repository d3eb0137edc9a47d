//! The one printer of `.enc`. Reading what is written here gives the same thing back.

mod blocks;
mod features;
mod items;
mod names;

use std::fmt::{self, Display, Formatter};

pub use blocks::{creature_lines, spell_lines};
pub use names::{aimed_spell, block_name, option_name, spell_name, written_name};

/// Writes `before` and the value, if there is one.
fn optional(out: &mut Formatter<'_>, before: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(out, "{before}{value}"))
}
