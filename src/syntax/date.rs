//! Dates as people write them.

use jiff::civil::Date;

use super::value::{self, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::Word;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub(super) fn read(word: &Word) -> Read<Date> {
    let invalid = || {
        value::not_a(Code::InvalidDate, word, "a date")
            .help("Write a day that exists, like `2026-03-14` or `14 March 2026`.")
    };
    let text = word.text.to_lowercase();
    let numbers: Vec<&str> =
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let month = text
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|name| name.len() >= 3)
        .find_map(|name| MONTHS.iter().position(|month| month.starts_with(name)));
    match (numbers.as_slice(), month) {
        (&[day, year], Some(month)) => date(year, &(month + 1).to_string(), day).ok_or_else(invalid),
        (&[year, month, day], None) if year.len() == 4 => date(year, month, day).ok_or_else(invalid),
        (&[day, month, year], None) if text.contains('.') => date(year, month, day).ok_or_else(invalid),
        (&[first, second, year], None) => match (date(year, second, first), date(year, first, second)) {
            (Some(one), Some(other)) if one != other => Err(ambiguous(word, one, other)),
            (one, other) => one.or(other).ok_or_else(invalid),
        },
        _ => Err(invalid()),
    }
}

fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    if year.len() != 4 {
        return None;
    }
    Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
}

fn ambiguous(word: &Word, one: Date, other: Date) -> Diagnostic {
    let spelled = |date: Date| date.strftime("%-d %B").to_string();
    Diagnostic::at(
        Code::AmbiguousDate,
        word.at,
        format!("{} could be {} or {}", quoted(&word.text), spelled(one), spelled(other)),
    )
    .help(format!("Write `{one}` or `{other}`."))
    .rewrite(word.at, one.to_string())
    .rewrite(word.at, other.to_string())
}
