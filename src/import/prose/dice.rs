//! Dice as stat blocks print them.

use super::text::Result;
use crate::dice::Dice;

pub fn read(text: &str) -> Result<Dice> {
    text.replace(' ', "").parse().map_err(|_| format!("`{text}` cannot be rolled"))
}

/// Reads dice and checks them against the average printed beside them, which catches most typing errors.
pub fn with_average(text: &str, printed: i32) -> Result<Dice> {
    let dice = read(text)?;
    if dice.average() == Some(printed.into()) {
        Ok(dice)
    } else {
        Err(format!("{dice} does not average {printed}"))
    }
}
