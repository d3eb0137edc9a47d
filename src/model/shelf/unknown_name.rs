//! What to say about a creature's name that was not found.

use std::sync::Arc;

use super::Shelf;
use crate::bestiary::{Origin, StatBlock};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::encounter::hidden;
use crate::model::report::Report;
use crate::syntax::{Entry, Keyword};
use crate::text::{Cols, Edit, Word, capitalised, joined, key, list, nearest, readings};

/// The stat block that a `like` names.
pub(in crate::model) fn find_like(
    line: usize,
    like: &Word,
    shelf: &Shelf,
    report: &mut Report,
) -> Option<Arc<StatBlock>> {
    let Some(found) = shelf.find(&like.text) else {
        let unknown = not_found(line, like);
        let unknown =
            if report.wants_suggestions() { with_spellings(unknown, &like.text, shelf) } else { unknown };
        report.add(unknown.help("`like` needs a built-in creature, or one with a `creature` block."));
        return None;
    };
    note_other_edition(line, like, &found.block, shelf, report);
    Some(found.block)
}

pub(in crate::model) fn note_other_edition(
    line: usize,
    name: &Word,
    block: &StatBlock,
    shelf: &Shelf,
    report: &mut Report,
) {
    let (own, other) = (shelf.edition, shelf.edition.other());
    if block.origin == Origin::BuiltIn(other) {
        let message = format!("The {own} bestiary has no {}, so the {other} one is used", block.name);
        report.add(Diagnostic::new(Code::OtherEdition, name.at.on(line), message));
    }
}

pub(in crate::model) fn unknown_creature(
    line: usize,
    entry: &Entry,
    name: &Word,
    shelf: &Shelf,
    report: &Report,
) -> Diagnostic {
    let mut unknown = not_found(line, name);
    if let Some(advice) = report.wants_suggestions().then(|| hidden::doubt(&name.text, shelf)).flatten() {
        return unknown.help(advice);
    }
    if report.wants_suggestions() {
        unknown = with_spellings(unknown, &name.text, shelf);
        if unknown.fixes.is_empty() {
            unknown = with_keyword(with_likeness(unknown, entry, name, shelf), name);
        }
    }
    unknown.help("A creature of your own needs a `cr`, an `xp` or a `like`, as in `Mire Hag: cr 2`.")
}

fn not_found(line: usize, name: &Word) -> Diagnostic {
    Diagnostic::new(
        Code::UnknownCreature,
        name.at.on(line),
        format!("No creature is called {}", quoted(&name.text)),
    )
}

/// A misspelling (`Owlbaer`), or else part of longer names (`Red Dragon`).
fn with_spellings(unknown: Diagnostic, name: &str, shelf: &Shelf) -> Diagnostic {
    let keys = readings(name);
    let holds_the_words = |known: &&str| {
        let known = key(known);
        keys.iter().any(|key| key.split(' ').all(|word| known.split(' ').any(|known| known == word)))
    };
    let mut longer: Vec<&str> = shelf.names().filter(holds_the_words).collect();
    longer.sort_by_key(|name| (name.len(), *name));
    longer.dedup();
    longer.truncate(4);
    if longer.is_empty() {
        return unknown.suggest(keys.iter().find_map(|key| nearest(key, shelf.names())));
    }
    let at = unknown.span.cols;
    let unknown =
        unknown.help(format!("Did you mean {}?", list(longer.iter().map(|name| quoted(name)), "or")));
    longer.into_iter().fold(unknown, |unknown, name| unknown.rewrite(at, name))
}

/// `2 hungry wolves` can become `2 Hungry Wolf: like Wolf`.
fn with_likeness(unknown: Diagnostic, entry: &Entry, name: &Word, shelf: &Shelf) -> Diagnostic {
    let words: Vec<&str> = name.text.split(' ').take(8).collect();
    let parts = (1..words.len()).map(|cut| cut..words.len()).chain((1..words.len()).rev().map(|cut| 0..cut));
    let Some((part, found)) =
        parts.into_iter().find_map(|part| Some((part.clone(), shelf.find(&words[part].join(" "))?)))
    else {
        return unknown;
    };
    // Made into one name, `Ogre with wolves` would quietly lose one of the two.
    let mut others = words[..part.start].iter().chain(&words[part.end..]);
    if others.any(|word| {
        ["with", "and", "or", "riding", "on"].contains(&key(word).as_str())
            || word.starts_with(|first: char| first.is_ascii_digit())
    }) {
        return unknown;
    }
    let before = words[..part.start]
        .iter()
        .filter(|word| !["a", "an"].contains(&key(word).as_str()))
        .map(|word| capitalised(word));
    let after = words[part.end..].iter().map(|word| capitalised(word));
    let own_name = joined(before.chain([found.spelling.clone()]).chain(after), " ");
    let (line, like) = (unknown.span.line, format!("like {}", found.spelling));
    unknown.help(format!("To use the stat block of {}, write `{own_name}: {like}`.", found.spelling)).fix(
        format!("Change to `{own_name}: {like}`"),
        [Edit::replace(name.at.on(line), own_name), entry.append(line, &like)],
    )
}

/// `encouter Ford` and `target hrad` are not creatures at all.
pub(in crate::model) fn with_keyword(diagnostic: Diagnostic, text: &Word) -> Diagnostic {
    let first = text.text.split([' ', ':']).next().unwrap_or_default();
    if let Ok(keyword) = first.parse::<Keyword>() {
        let arguments = keyword.arguments();
        let likely = nearest(&text.text[first.len()..], arguments.iter().map(String::as_str));
        return diagnostic
            .suggest(likely.map(|argument| format!("{keyword} {argument}")))
            .help(format!("As a keyword, `{keyword}` is written like `{}`.", keyword.example()));
    }
    let keywords = <Keyword as strum::VariantNames>::VARIANTS.iter().copied().chain(["enemies"]);
    match nearest(first, keywords).filter(|_| first.len() > 3) {
        Some(keyword) => {
            let at = Cols::new(text.at.start, text.at.start + first.len());
            diagnostic.help(format!("Did you mean the keyword `{keyword}`?")).rewrite(at, keyword)
        }
        None => diagnostic,
    }
}
