//! `enc roll DICE`

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::{Outcome, choose, terminal};
use crate::dice::{Roller, Throw};
use crate::text::{joined, thousands};

#[derive(Serialize, JsonSchema)]
pub struct RolledDice {
    dice: String,
    total: i64,
    rolls: Vec<Throw>,
}

pub fn roll(text: &str, json: bool, roller: &mut Roller) -> Outcome<()> {
    let dice = choose::dice(text)?;
    let rolled = dice.roll(roller);
    if json {
        return terminal::print_json(&RolledDice {
            dice: dice.to_string(),
            total: rolled.total,
            rolls: rolled.throws,
        });
    }
    let faces = format!("{dice}: {}", joined(rolled.throws, " "));
    terminal::print(&format!(
        "{}  {}\n",
        terminal::styled(&thousands(rolled.total), terminal::BOLD),
        terminal::styled(faces.trim_end_matches(": "), terminal::DIM)
    ))
}
