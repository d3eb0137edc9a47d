//! Monsters and counts that hide inside a title or a name, where they would not be counted.

use crate::bestiary::Found;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Shelf;
use crate::syntax::{Keyword, NUMBER_WORDS};
use crate::text::{Word, key};

/// A number after one of these is a label: `Room 3 goblins`.
const LABELS: [&str; 12] =
    ["room", "area", "round", "level", "wave", "day", "part", "scene", "session", "chapter", "floor", "week"];

const VAGUE_COUNTS: [&str; 6] = ["dozen", "dozens", "couple", "pair", "few", "several"];

/// The known creatures that stand after a number anywhere in a text: the goblins in `Ambush (3 goblins arrive)`.
pub(super) fn counted_in(text: &str, shelf: &Shelf) -> Vec<Found> {
    let is_number = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_digit())
            || NUMBER_WORDS[1..].iter().any(|number| number.eq_ignore_ascii_case(word))
    };
    let mut found = Vec::new();
    for phrase in text.split([':', ',', ';', '(', ')']) {
        let words: Vec<&str> = phrase.split_whitespace().take(40).collect();
        for index in (0..words.len()).filter(|&index| is_number(words[index])) {
            let is_label =
                index > 0 && LABELS.iter().any(|label| label.eq_ignore_ascii_case(words[index - 1]));
            let mut names =
                (index + 2..=words.len().min(index + 5)).rev().map(|end| words[index + 1..end].join(" "));
            found.extend(names.find_map(|name| shelf.find(&name)).filter(|_| !is_label));
        }
    }
    found
}

/// Why a name that is in no bestiary may be more than a name, as advice.
pub(in crate::model) fn doubt(name: &str, shelf: &Shelf) -> Option<&'static str> {
    if !name.contains(' ') {
        return None;
    }
    let key = key(name);
    let after_first = key.split_once(' ').map_or("", |(_, rest)| rest);
    if key.split(' ').take(2).any(|word| VAGUE_COUNTS.contains(&word)) {
        Some("If there are several, write how many in digits.")
    } else if !counted_in(after_first, shelf).is_empty()
        || key.split_once(" and ").is_some_and(|(one, other)| shelf.knows(one) || shelf.knows(other))
    {
        Some("If these are different creatures, give each a line of its own.")
    } else {
        None
    }
}

/// For an entry that is counted under a name of its own. `has_cr` is whether it says that it is a creature.
pub(super) fn check_name(line: usize, name: &Word, has_cr: bool, shelf: &Shelf) -> Option<Diagnostic> {
    let keyword = Keyword::starting(&name.text)
        .filter(|keyword| !has_cr && (keyword.needs_colon() || keyword.feeds_ledger()));
    let advice =
        keyword.map(|keyword| format!("As a keyword, `{keyword}` is written like `{}`.", keyword.example()));
    let advice = advice.or_else(|| doubt(&name.text, shelf).map(str::to_owned))?;
    let message = format!("All of {} is read as one creature's name", quoted(&name.text));
    Some(
        Diagnostic::new(Code::DoubtfulName, name.at.on(line), message)
            .help(advice)
            .help("If it is the name, put it in quotes."),
    )
}
