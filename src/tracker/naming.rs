//! Finds the rows that typed words name. A name needs no quotes, however many words it has.

use std::collections::HashSet;

use super::refused::{Refused, misnamed, not_understood};
use crate::combat::Id;
use crate::model::RowNames;
use crate::rules::Condition;

pub(super) const LONGEST_NAME: usize = 16;

/// A comma ends a word, unless it separates thousands.
pub(super) fn split(typed: &[String]) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in typed.iter().flat_map(|text| text.split_whitespace()) {
        let is_in_a_number = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
        while let Some((at, _)) = rest.match_indices(',').find(|&(at, _)| !is_in_a_number(&rest[at + 1..])) {
            words.push(&rest[..=at]);
            rest = &rest[at + 1..];
        }
        words.extend((!rest.is_empty()).then_some(rest));
    }
    words
}

pub(super) fn name_of(words: &[&str]) -> String {
    words.join(" ").trim_end_matches([',', ':', ' ']).trim_matches('"').to_owned()
}

/// Every word is part of a name.
pub(super) fn rows(names: &RowNames, mut words: &[&str]) -> Result<Vec<Id>, Refused> {
    let (mut rows, mut read) = (Vec::new(), Vec::new());
    while let [first, rest @ ..] = words {
        if !rows.is_empty() && ["and", ","].contains(first) {
            words = rest;
            continue;
        }
        let (found, length) = first_name(names, words, &mut read)?;
        rows.extend(found);
        words = &words[length..];
    }
    Ok(rows)
}

/// The longest run of words that names someone, and its length. `read` has the names before it, which a number may go with.
pub(super) fn first_name(
    names: &RowNames,
    words: &[&str],
    read: &mut Vec<String>,
) -> Result<(Vec<Id>, usize), Refused> {
    let mut wrong = Vec::new();
    // A name's own number is never cut off: with no Wolf 7, `Wolf 7` is not the only wolf and something else.
    let cuts_a_number = |length: usize| {
        words.get(length).is_some_and(|next| is_number(next))
            && !words[length - 1].ends_with(',')
            && !is_number(words[length - 1])
    };
    for length in (1..=words.len().min(LONGEST_NAME)).rev().filter(|&length| !cuts_a_number(length)) {
        let name = name_of(&words[..length]);
        let kind = read.iter().rev().find(|before| before.contains(char::is_alphabetic));
        let all: Vec<&str> = kind.into_iter().chain([&name]).map(String::as_str).collect();
        match names.each(&all).pop() {
            Some(Ok(rows)) => {
                read.push(name);
                return Ok((rows, length));
            }
            other => wrong.extend(other.and_then(Result::err)),
        }
    }
    let likeliest =
        wrong.iter().position(|wrong| wrong.likely.is_some()).unwrap_or(wrong.len().saturating_sub(1));
    Err(wrong
        .into_iter()
        .nth(likeliest)
        .map_or_else(|| not_understood("A name is missing.".to_owned()), misnamed))
}

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
        && !word.contains(char::is_alphabetic)
        && !word.contains('/')
}

/// An effect may start with someone's name, so names go on only after a comma or `and`, or before a condition.
pub(super) fn rows_and_text(names: &RowNames, mut words: &[&str]) -> Result<(Vec<Id>, String), Refused> {
    let (mut rows, mut read) = (Vec::new(), Vec::new());
    loop {
        let (found, length) = first_name(names, &words[..words.len().saturating_sub(1)], &mut read)?;
        rows.extend(found);
        let last = words[length - 1];
        words = &words[length..];
        if let ["and", rest @ ..] = words {
            words = rest;
        } else if !last.ends_with(',') && (last.ends_with(':') || !names_go_on(names, words, &read)?) {
            return Ok((distinct(rows), words.join(" ")));
        }
    }
}

fn names_go_on(names: &RowNames, words: &[&str], read: &[String]) -> Result<bool, Refused> {
    let is_a_condition = |word: &&str| word.trim_end_matches(',').parse::<Condition>().is_ok();
    if let Some(at) = words.iter().position(is_a_condition)
        && rows(names, &words[..at]).is_ok()
    {
        return Ok(at > 0);
    }
    let plain = words
        .iter()
        .take_while(|word| !word.starts_with('(') && !["by", "for", "until", "through"].contains(word));
    let is_a_name = |&length: &usize| names.exactly(&name_of(&words[..length])).is_some();
    let Some(length) = (1..plain.count().min(LONGEST_NAME)).rfind(is_a_name) else { return Ok(false) };
    let (first, name, rest) = (read.join(", "), name_of(&words[..length]), words[length..].join(" "));
    Err(not_understood(format!(
        "Is {name} one of those who get it? Then write `{first}, {name} {rest}`. Otherwise write `{first}: {name} {rest}`."
    )))
}

pub(super) fn distinct(rows: Vec<Id>) -> Vec<Id> {
    let mut seen = HashSet::new();
    rows.into_iter().filter(|&row| seen.insert(row)).collect()
}
