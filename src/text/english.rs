//! The little English that names and messages need: plurals, lists and large numbers.

use std::fmt::Display;

use super::key;

/// Plural and singular endings that a plain `-s` or `-es` does not explain.
const ENDINGS: &[(&str, &str)] = &[
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("mice", "mouse"),
    ("lice", "louse"),
    ("oxen", "ox"),
    ("geese", "goose"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("children", "child"),
    ("people", "person"),
    ("cyclopes", "cyclops"),
    ("octopodes", "octopus"),
    ("sphinges", "sphinx"),
    ("magi", "mage"),
    ("djinn", "djinni"),
    ("efreet", "efreeti"),
    ("ices", "ex"),
    ("ae", "a"),
    ("i", "us"),
];

/// A name's [key], then every singular that it could be the plural of. Most of those are not words: look them up.
pub fn readings(name: &str) -> Vec<String> {
    let key = key(name);
    let mut found = vec![key.clone()];
    for (head, tail) in [Some((key.as_str(), "")), head_and_tail(&key)].into_iter().flatten() {
        for (plural, singular) in [("s", ""), ("es", "")].iter().chain(ENDINGS) {
            if let Some(stem) = head.strip_suffix(plural) {
                found.push(format!("{stem}{singular}{tail}"));
            }
        }
    }
    found
}

/// Whether a name's key reads as several, for a name that cannot be looked up.
pub fn looks_plural(key: &str) -> bool {
    let head = head_and_tail(key).map_or(key, |(head, _)| head);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| head.ends_with(ending));
    ends_in(&["s", "men", "mice", "oxen", "geese", "children", "people", "folk", "fungi", "ae"])
        && !ends_in(&["ss", "us", "is", "cyclops", "chaos", "specimen"])
}

/// In `swarms of rats` and `giant rats (diseased)`, the plural is not on the last word.
fn head_and_tail(key: &str) -> Option<(&str, &str)> {
    [" of ", " (", " in "].iter().filter_map(|joint| key.find(joint)).min().map(|at| key.split_at(at))
}

/// `1 character`, `4 characters`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// `a, b or c`, with the given last joint.
pub fn list(items: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Writes a number like `12,500`.
pub fn thousands(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Writes a number like `+1,200` or `-50`.
pub fn signed(number: i128) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, thousands(number))
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
