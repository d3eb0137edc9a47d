//! `enc roll DICE`

use serde::Serialize;

use crate::cli::{Failure, Outcome, terminal};
use crate::diagnostic::quoted;
use crate::dice::{Dice, DiceError, Roller};
use crate::text::{joined, thousands};

#[derive(Serialize)]
struct RolledDice {
    dice: String,
    total: i64,
    rolls: Vec<RolledDie>,
}

#[derive(Serialize)]
struct RolledDie {
    sides: u32,
    face: u32,
    kept: bool,
}

pub fn roll(text: &str, json: bool, roller: &mut Roller) -> Outcome<()> {
    let dice: Dice = text.parse().map_err(|error: DiceError| {
        Failure::bad_input(format!("{} {error}. Dice are written like `2d6+3`.", quoted(text)))
    })?;
    let rolled = dice.roll(roller);
    if json {
        let rolls = rolled
            .throws
            .iter()
            .map(|throw| RolledDie { sides: throw.sides, face: throw.face, kept: throw.kept })
            .collect();
        return terminal::print_json(&RolledDice { dice: dice.to_string(), total: rolled.total, rolls });
    }
    let faces = rolled
        .throws
        .iter()
        .map(|throw| if throw.kept { throw.face.to_string() } else { format!("({})", throw.face) });
    let faces = format!("{dice}: {}", joined(faces, " "));
    terminal::print(&format!(
        "{}  {}\n",
        terminal::styled(&thousands(rolled.total), terminal::BOLD),
        terminal::styled(faces.trim_end_matches(": "), terminal::DIM)
    ))
}
