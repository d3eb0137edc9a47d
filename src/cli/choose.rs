//! What a command is about: a file or dice, and which of several encounters.

use std::path::Path;

use super::diagnostics::{self, Format};
use super::files::Input;
use super::{Failure, Outcome, terminal};
use crate::diagnostic::quoted;
use crate::dice::{self, Dice, DiceError};
use crate::model::Encounter;
use crate::rules::DamageType;
use crate::syntax::Flavor;
use crate::text::{key, list};

/// As [`encounter`], but a fight that is under way need not be named.
pub fn fight(input: &Input, wanted: Option<&str>) -> Outcome<usize> {
    match crate::tracker::running(&input.file) {
        Some(running) if wanted.is_none() => Ok(running),
        _ => encounter(input, wanted),
    }
}

/// The indices of those that `wanted` could mean. It is a title, a number or part of a title, tried in that order.
pub fn candidates(encounters: &[Encounter], wanted: &str) -> Vec<usize> {
    let wanted = key(wanted);
    let titled = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..encounters.len())
            .filter(|&index| encounters[index].title.as_ref().is_some_and(|title| matches(&key(title))))
            .collect()
    };
    let exact = titled(&|title| title == wanted);
    match wanted.parse::<usize>() {
        _ if !exact.is_empty() => exact,
        Ok(number) if (1..=encounters.len()).contains(&number) => vec![number - 1],
        _ => titled(&|title| title.contains(&wanted)),
    }
}

/// The index of the only one of the [`candidates`].
pub fn encounter(input: &Input, wanted: Option<&str>) -> Outcome<usize> {
    let encounters = &input.file.analysis.encounters;
    let candidates =
        wanted.map_or_else(|| (0..encounters.len()).collect(), |wanted| candidates(encounters, wanted));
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

/// `None` for dice, and for whatever was plainly meant as dice. Anything else is a file, so that a wrong name is
/// reported as one.
pub fn file_or_dice(text: &str) -> Option<&Path> {
    let path = Path::new(text);
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '%');
    let starts_as_dice = |word: &str| {
        let after_count = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let has_count = after_count.len() < word.len();
        after_count.strip_prefix(['d', 'D', 'w', 'W']).is_some_and(|sides| {
            sides.starts_with(|first: char| first.is_ascii_digit() || first == '%')
                || (has_count && sides.len() < 2)
        })
    };
    let is_arithmetic = text.contains(|digit: char| digit.is_ascii_digit())
        && !text.contains(|letter: char| letter == '.' || letter.is_alphabetic() && letter != 'd');
    let is_dice = Flavor::of(path).is_none() && (is_arithmetic || words.any(starts_as_dice));
    (path.exists() || !is_dice).then_some(path)
}

pub fn dice(text: &str) -> Outcome<Dice> {
    let dice = DamageType::without_labels(text);
    dice.parse().map_err(|error: DiceError| {
        Failure::bad_input(format!("{} {error}. {}", quoted(text), dice::advice(&dice)))
    })
}
