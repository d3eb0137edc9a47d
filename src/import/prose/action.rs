//! How one feature refers to the creature's actions.

use super::text::{Result, plain};
use crate::content::Clause;
use crate::pattern;

/// What a multiattack or a legendary action needs to know about an action.
pub struct Action {
    pub name: String,
    pub melee: bool,
    pub ranged: bool,
}

impl Action {
    pub fn new(name: &str, text: &str) -> Self {
        let text = plain(text);
        Self {
            name: name.to_owned(),
            melee: text.starts_with("melee "),
            ranged: text.starts_with("ranged ") || text.starts_with("melee or ranged "),
        }
    }
}

/// Finds the action named at the start of `words`, and how many words its name takes.
///
/// Plurals are ignored, and the last word or two of a name will do: `stinger` for `Tail Stinger`.
pub fn named<'a>(words: &[&str], actions: &'a [Action]) -> Option<(&'a Action, usize)> {
    let stem = |word: &str| word.trim_end_matches('!').trim_end_matches(['s', 'e']).to_ascii_lowercase();
    let same = |a: &str, b: &str| stem(a) == stem(b);
    let whole = actions.iter().filter_map(|action| {
        let name: Vec<_> = action.name.split(' ').collect();
        let fits = name.len() <= words.len() && name.iter().zip(words).all(|(a, b)| same(a, b));
        fits.then_some((action, name.len()))
    });
    let by_its_end = |length: usize| {
        let start = words.get(..length).filter(|start| !same(start[0], "attack"))?;
        let mut fitting = actions.iter().filter(|action| {
            let name: Vec<_> = action.name.rsplit(' ').take(length).collect();
            name.len() == length && name.iter().rev().zip(start).all(|(a, b)| same(a, b))
        });
        fitting.next().filter(|_| fitting.next().is_none()).map(|only| (only, length))
    };
    whole.max_by_key(|(_, length)| *length).or_else(|| by_its_end(2)).or_else(|| by_its_end(1))
}

/// Reads `makes one claw attack or uses its glare`.
pub fn used(sentence: &str, actions: &[Action]) -> Result<Option<Clause>> {
    let Some(found) = pattern!(r"\b(?:makes (?:one|a)|can make one|uses) (.+)").captures(sentence) else {
        return Ok(None);
    };
    let words: Vec<_> = found[1].split([' ', ',']).collect();
    let mut names = Vec::new();
    let mut rest = words.as_slice();
    while let [word, after @ ..] = rest {
        if let Some((action, length)) = named(rest, actions) {
            names.push(action.name.clone());
            rest = &rest[length..];
        } else if matches!(*word, "" | "attack" | "with" | "its" | "or" | "uses") {
            rest = after;
        } else {
            break;
        }
    }
    if names.is_empty() && pattern!(r"\bmakes? (one|a) (\w+ ){1,2}attack$").is_match(sentence) {
        return Err(format!("no action fits `{sentence}`"));
    }
    Ok((!names.is_empty()).then_some(Clause::Use(names)))
}
