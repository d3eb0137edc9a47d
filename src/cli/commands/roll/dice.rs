//! `enc roll DICE`

use serde::Serialize;

use crate::cli::{Failure, Outcome, terminal};
use crate::diagnostic::quoted;
use crate::dice::{Dice, DiceError, Roller, Throw};
use crate::text::{joined, thousands};

#[derive(Serialize)]
struct RolledDice {
    dice: String,
    total: i64,
    rolls: Vec<Throw>,
}

pub fn roll(text: &str, json: bool, roller: &mut Roller) -> Outcome<()> {
    let dice: Dice = text.parse().map_err(|error: DiceError| {
        Failure::bad_input(format!("{} {error}. Dice are written like `2d6+3`.", quoted(text)))
    })?;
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
