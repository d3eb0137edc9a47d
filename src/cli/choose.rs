//! What a command is about: a file or dice, and which of several encounters.

use std::path::Path;

use super::diagnostics::{self, Format};
use super::files::Input;
use super::{Failure, Outcome, terminal};
use crate::diagnostic::quoted;
use crate::dice::{Dice, DiceError};
use crate::text::{key, list};

/// As [`encounter`], but a fight that is under way need not be named.
pub fn fight(input: &Input, wanted: Option<&str>) -> Outcome<usize> {
    crate::ide::fight::running(&input.file)
        .filter(|_| wanted.is_none())
        .map_or_else(|| encounter(input, wanted), Ok)
}

/// Its index. `wanted` is a title, a number or part of a title, tried in that order.
pub fn encounter(input: &Input, wanted: Option<&str>) -> Outcome<usize> {
    let encounters = &input.file.analysis.encounters;
    let titled = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..encounters.len())
            .filter(|&index| encounters[index].title.as_ref().is_some_and(|title| matches(&key(title))))
            .collect()
    };
    let candidates = match wanted.map(key) {
        None => (0..encounters.len()).collect(),
        Some(wanted) => {
            let numbered = wanted
                .parse::<usize>()
                .ok()
                .filter(|number| (1..=encounters.len()).contains(number))
                .map(|number| number - 1);
            let ways = [
                titled(&|title| title == wanted),
                numbered.into_iter().collect(),
                titled(&|title| title.contains(&wanted)),
            ];
            ways.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
        }
    };
    let choices = (1..).zip(encounters).take(20).map(|(number, encounter)| {
        format!("{} ({number})", quoted(encounter.title.as_deref().unwrap_or("untitled")))
    });
    let problem = match (candidates.as_slice(), wanted) {
        ([index], _) => return Ok(*index),
        _ if encounters.is_empty() => {
            terminal::remark(&diagnostics::render(input, Format::Full));
            return Err(Failure::bad_input(format!("There is no encounter in {}.", input.name)));
        }
        ([], Some(title)) => format!("No encounter in {} is called {}", input.name, quoted(title)),
        _ => format!("Several encounters in {} could be meant", input.name),
    };
    Err(Failure::unusable(format!(
        "{problem}. Pick one with --encounter, by title or number: {}.",
        list(choices, "or")
    )))
}

/// `None` for dice. Whatever cannot be dice is a file, so that a wrong name is reported as one.
pub fn file_or_dice(text: &str) -> Option<&Path> {
    let fits = |letter: char| !letter.is_alphabetic() && letter != '.' || "dkhlromin".contains(letter);
    let could_be_dice = text.contains(|letter: char| letter.is_ascii_digit() || letter == '%')
        && text.to_lowercase().chars().all(fits);
    Some(Path::new(text)).filter(|path| path.exists() || !could_be_dice)
}

pub fn dice(text: &str) -> Outcome<Dice> {
    text.parse().map_err(|error: DiceError| {
        Failure::bad_input(format!("{} {error}. Dice are written like `2d6+3`.", quoted(text)))
    })
}
