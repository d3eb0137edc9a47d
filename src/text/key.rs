//! When two names are the same, and when they are nearly so.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: blind to letter case, Unicode spelling, apostrophes and hyphens.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        fold(name.chars().map(|letter| letter.to_ascii_lowercase()), name.len())
    } else {
        fold(name.nfkc().flat_map(char::to_lowercase), name.len())
    }
}

/// Quicker than comparing keys, for names that were spelled by the same hand.
#[inline]
pub fn is_same_name(one: &str, other: &str) -> bool {
    !plainly_differ(one, other)
        && (one == other
            || one.eq_ignore_ascii_case(other)
            || (!(one.is_ascii() && other.is_ascii()) && key(one) == key(other)))
}

/// The same as comparing keys, but it seldom has to make them.
#[inline]
pub fn is_same_key(one: &str, other: &str) -> bool {
    !plainly_differ(one, other) && (one.eq_ignore_ascii_case(other) || key(one) == key(other))
}

/// Whether the first letters or the last ones show that two names differ.
#[inline]
fn plainly_differ(one: &str, other: &str) -> bool {
    let differ = |one: Option<&u8>, other: Option<&u8>| {
        one.zip(other).is_some_and(|(one, other)| {
            !one.eq_ignore_ascii_case(other) && one.is_ascii_alphabetic() && other.is_ascii_alphabetic()
        })
    };
    let (one, other) = (one.as_bytes(), other.as_bytes());
    differ(one.first(), other.first()) || differ(one.last(), other.last())
}

fn fold(letters: impl Iterator<Item = char>, capacity: usize) -> String {
    let mut key = String::with_capacity(capacity);
    let mut gap = false;
    for letter in letters {
        match letter {
            '\'' | '‘' | '’' | 'ʼ' | '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{feff}' => {}
            '-' | '‐'..='—' => gap = true,
            _ if letter.is_whitespace() => gap = true,
            _ => {
                if std::mem::take(&mut gap) && !key.is_empty() {
                    key.push(' ');
                }
                key.push(letter);
            }
        }
    }
    key
}

/// The candidate that `typed` is most likely a misspelling of. Longer words may have more mistakes.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(typed);
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed + 1)
        .map(|candidate| (strsim::osa_distance(&typed, &key(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}
