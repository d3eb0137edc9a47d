//! What to say about a creature's name that was not found.

use std::sync::Arc;

use super::Definitions;
use crate::bestiary::{self, Origin, StatBlock};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::encounter::hidden;
use crate::model::report::Report;
use crate::rules::Edition;
use crate::syntax::{Entry, Keyword};
use crate::text::{Cols, Edit, FileId, Span, Word, capitalised, joined, key, list, nearest, readings};

/// Words before a name that leave its stat block as it is. Any other may make it another monster, as in `Elder Troll`.
const DESCRIPTIONS: &str = "a an the some more other hungry starving angry enraged sleeping sleepy drunk drunken bored \
    nervous scared frightened wounded injured sick mangy rabid wild feral hostile friendly captive lone stray \
    wandering patrolling hiding lurking sneaky ugly smelly fat thin grey gray";

/// The stat block that a `like` names.
pub(in crate::model) fn find_like(
    line: usize,
    like: &Word,
    definitions: &Definitions,
    report: &mut Report,
) -> Option<Arc<StatBlock>> {
    let Some(found) = definitions.find(&like.text) else {
        let unknown = not_found(line, like);
        let unknown = if report.wants_suggestions() {
            with_spellings(unknown, &like.text, definitions)
        } else {
            unknown
        };
        report.add(unknown.help("`like` needs a built-in creature, or one with a `creature` block."));
        return None;
    };
    note_source(line, like, &found.block, definitions, report);
    Some(found.block)
}

/// Says so if a stat block comes from somewhere that the DM may not expect.
pub(in crate::model) fn note_source(
    line: usize,
    name: &Word,
    block: &StatBlock,
    definitions: &Definitions,
    report: &mut Report,
) {
    if definitions.is_from_library(block) {
        return note_library(name.at.on(line), block, definitions, report);
    }
    let (own, other) = (definitions.edition, definitions.edition.other());
    let message = match block.origin {
        Origin::BuiltIn(edition) if edition == other => {
            format!("The {own} bestiary has no {}, so the {other} one is used", block.name)
        }
        Origin::Published(printing) if other == Edition::Of2014 => {
            format!("{} has its {other} figures, from {}", block.name, printing.source)
        }
        _ => return,
    };
    report.add(Diagnostic::new(Code::OtherEdition, name.at.on(line), message));
}

/// A file in no campaign is told only if the name would have meant a built-in creature.
fn note_library(at: Span, block: &StatBlock, definitions: &Definitions, report: &mut Report) {
    let Origin::Written(source) = &block.origin else { return };
    let built_in = bestiary::look_up(&[key(&block.name)], definitions.edition);
    let replaces_one = built_in.is_some_and(|found| found.block.printing().is_none());
    if !replaces_one && !definitions.is_in_a_campaign {
        return;
    }
    let instead = if replaces_one { ", in place of the built-in one" } else { "" };
    let message = format!("{} comes from your library{instead}", quoted(&block.name));
    let home = if definitions.is_in_a_campaign { "the campaign's `bestiary` folder" } else { "this file" };
    report.add(Diagnostic::new(Code::FromLibrary, at, message).help(format!(
        "Another computer will not have it, unless you copy it into {home}. It is on {}.",
        source.seen_from(&FileId::default())
    )));
}

pub(in crate::model) fn unknown_creature(
    line: usize,
    entry: &Entry,
    name: &Word,
    definitions: &Definitions,
    report: &Report,
) -> Diagnostic {
    let mut unknown = not_found(line, name);
    if let Some(advice) = report.wants_suggestions().then(|| hidden::doubt(&name.text, definitions)).flatten()
    {
        return unknown.help(advice);
    }
    if report.wants_suggestions() {
        unknown = with_spellings(unknown, &name.text, definitions);
        if unknown.fixes.is_empty() {
            unknown = with_keyword(with_likeness(unknown, entry, name, definitions), name);
        }
    }
    for fault in definitions.library.iter().flat_map(|library| library.faults()).take(1) {
        unknown = unknown.help(format!("In your library, {fault}."));
    }
    unknown
        .help("The monsters of both SRDs and of the fifth edition books up to 2022 are built in.")
        .help("Any other needs a `cr`, an `xp` or a `like`, as in `Mire Hag: cr 2`.")
        .guess("Give it a CR", [entry.append(line, "cr ")])
}

fn not_found(line: usize, name: &Word) -> Diagnostic {
    Diagnostic::new(
        Code::UnknownCreature,
        name.at.on(line),
        format!("No creature is called {}", quoted(&name.text)),
    )
}

/// A misspelling (`Owlbaer`), or else part of longer names (`Red Dragon`).
fn with_spellings(unknown: Diagnostic, name: &str, definitions: &Definitions) -> Diagnostic {
    let keys = readings(name);
    let holds_the_words = |known: &&str| {
        let known = key(known);
        keys.iter().any(|key| key.split(' ').all(|word| known.split(' ').any(|known| known == word)))
    };
    let mut longer: Vec<&str> = definitions.names_near(name).filter(holds_the_words).collect();
    longer.sort_by_key(|name| (name.len(), *name));
    longer.dedup();
    longer.truncate(4);
    if longer.is_empty() {
        let likely =
            |key: &String| nearest(key, definitions.names_near(key)).filter(|likely| is_a_slip(key, likely));
        return unknown.suggest(keys.iter().find_map(likely));
    }
    let at = unknown.span.cols;
    let unknown =
        unknown.help(format!("Did you mean {}?", list(longer.iter().map(|name| quoted(name)), "or")));
    longer.into_iter().fold(unknown, |unknown, name| unknown.rewrite(at, name))
}

/// `Ink Horror` is three letters from Hook Horror, but one of its words is another word.
fn is_a_slip(typed: &str, known: &str) -> bool {
    let known = key(known);
    let is_near =
        |(typed, known): (&str, &str)| strsim::osa_distance(typed, known) <= (known.len() / 3).max(1);
    typed.split(' ').count() != known.split(' ').count()
        || typed.split(' ').zip(known.split(' ')).all(is_near)
}

/// `2 hungry wolves` can become `2 Hungry Wolf: like Wolf`.
fn with_likeness(unknown: Diagnostic, entry: &Entry, name: &Word, definitions: &Definitions) -> Diagnostic {
    let words: Vec<&str> = name.text.split(' ').collect();
    let is_description = |word: &&&str| DESCRIPTIONS.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    let (descriptions, rest) = words.split_at(words.iter().take_while(is_description).count());
    let Some(found) = definitions.find(&rest.join(" ")) else { return unknown };
    let before = descriptions
        .iter()
        .filter(|word| !["a", "an", "the", "some"].contains(&key(word).as_str()))
        .map(|word| capitalised(word));
    let own_name = joined(before.chain([found.spelling.clone()]), " ");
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
    let meant = if first.len() > 3 { nearest(first, keywords) } else { None };
    match meant {
        Some(keyword) => {
            let at = Cols::new(text.at.start, text.at.start + first.len());
            diagnostic.help(format!("Did you mean the keyword `{keyword}`?")).rewrite(at, keyword)
        }
        None => diagnostic,
    }
}
