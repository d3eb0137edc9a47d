//! Monsters and counts that hide inside a title or a name, where they would not be counted.

use super::remark;
use crate::bestiary::Found;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Definitions;
use crate::syntax::{Keyword, NUMBER_WORDS};
use crate::text::{Word, key};

/// A number after one of these is a label: `Room 3 goblins`.
const LABELS: [&str; 12] =
    ["room", "area", "round", "level", "wave", "day", "part", "scene", "session", "chapter", "floor", "week"];

/// Words that can join a second creature to a first.
const JOINTS: &str =
    "and or plus with on by atop ride rides leading commanding guarding protecting fighting alongside";

/// After these, whatever follows is a creature.
const ALWAYS_JOINTS: &str = "riding mounted accompanied";

pub(super) const VAGUE_COUNTS: [&str; 6] = ["dozen", "dozens", "couple", "pair", "few", "several"];

/// The known creatures that stand after a number anywhere in a text: the goblins in `Ambush (3 goblins arrive)`.
pub(super) fn counted_in(text: &str, definitions: &Definitions) -> Vec<Found> {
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
            if !is_label {
                found.extend(names.find_map(|name| definitions.find(&name)));
            }
        }
    }
    found
}

/// Another creature that some words bring along.
pub(in crate::model) struct Companion {
    /// `None` if it is not one that we know.
    pub spelling: Option<String>,
    /// The number that stands before it.
    pub count: Option<String>,
}

/// The wolves of `riding wolves` and `with 2 wolves`, but not the Guard of `keeping guard`.
pub(in crate::model) fn companion_in(text: &str, definitions: &Definitions) -> Option<Companion> {
    let words: Vec<String> = remark::words(text).take(40).collect();
    let is_among = |list: &str, word: &str| list.split(' ').any(|own| own == word);
    let is_count = |word: &String| word.parse::<u32>().is_ok() || NUMBER_WORDS.contains(&word.as_str());
    for (index, word) in words.iter().enumerate() {
        let after = &words[index + 1..];
        let is_joint = is_among(JOINTS, word) || is_among(ALWAYS_JOINTS, word);
        if !is_joint && !is_count(word) && !is_among("a an", word) {
            continue;
        }
        let count = after
            .iter()
            .take(2)
            .take(after.len().saturating_sub(1))
            .find(|word| is_joint && is_count(word))
            .cloned();
        // A few words may stand between, as in `riding their pet wolves`.
        let starts = 0..after.len().min(if is_joint { 3 } else { 1 });
        let mut names = starts.flat_map(|start| {
            (start + 1..=after.len().min(start + 4)).rev().map(move |end| after[start..end].join(" "))
        });
        if let Some(found) = names.find_map(|name| definitions.find(&name)) {
            return Some(Companion { spelling: Some(found.spelling), count });
        } else if (is_among(ALWAYS_JOINTS, word) && !after.is_empty())
            || (count.as_ref() == after.first() && count.is_some() && is_among("or and plus", word))
        {
            return Some(Companion { spelling: None, count });
        }
    }
    None
}

/// Why a name that is in no bestiary may be more than a name, as advice.
pub(in crate::model) fn doubt(name: &str, definitions: &Definitions) -> Option<&'static str> {
    if !name.contains(' ') {
        return None;
    }
    let key = key(name);
    let after_first = key.split_once(' ').map_or("", |(_, rest)| rest);
    if key.split(' ').take(2).any(|word| VAGUE_COUNTS.contains(&word)) {
        Some("If there are several, write how many in digits.")
    } else if !counted_in(after_first, definitions).is_empty()
        || key.split_once(" and ").is_some_and(|(one, _)| definitions.knows(one))
        || companion_in(after_first, definitions)
            .is_some_and(|other| other.spelling.is_some() || other.count.is_some())
    {
        Some("If these are different creatures, give each a line of its own.")
    } else {
        None
    }
}

/// Checks an entry that is counted under a name of its own. `has_cr` is whether it says that it is a creature.
pub(super) fn check_name(
    line: usize,
    name: &Word,
    has_cr: bool,
    definitions: &Definitions,
) -> Option<Diagnostic> {
    let keyword = Keyword::starting(&name.text)
        .filter(|keyword| !has_cr && (keyword.needs_colon() || keyword.feeds_ledger()));
    let advice =
        keyword.map(|keyword| format!("As a keyword, `{keyword}` is written like `{}`.", keyword.example()));
    let advice = advice.or_else(|| doubt(&name.text, definitions).map(str::to_owned))?;
    let message = format!("All of {} is read as one creature's name", quoted(&name.text));
    // With a second count in it, the XP is surely wrong.
    let has_count = companion_in(&name.text, definitions).is_some_and(|other| other.count.is_some());
    let code = if has_count { Code::AmbiguousRoster } else { Code::DoubtfulName };
    Some(
        Diagnostic::new(code, name.at.on(line), message)
            .help(advice)
            .help("If it is the name, put it in quotes."),
    )
}
