//! Fixes for what a DM meant as a guest or a trap, and wrote as something else.

use super::Encounter;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::model::{Character, Party};
use crate::syntax::{Document, Entry, Keyword, Line, Section};
use crate::text::{Edit, key};

/// The fix for an entry that could not be read as a creature, if it stands alone on its line.
pub(super) fn fix(
    number: usize,
    line: &Line,
    encounter: &Encounter,
    around: &Surroundings,
) -> Option<(String, Vec<Edit>)> {
    let ([entry], None) = (line.entries(), line.keyword) else { return None };
    let (document, name) = (around.document, entry.name.as_ref().map_or("them", |name| &name.text));
    if line.context.section != Section::Roster {
        None
    } else if Character::is_meant_by(entry, around.definitions) {
        Some((format!("Make {name} a guest of the party"), among_allies(number, encounter, document)))
    } else {
        is_a_trap(entry)
            .then(|| ("Make it a trap".to_owned(), vec![Edit::insert(entry.at.on(number).start(), "trap: ")]))
    }
}

fn is_a_trap(entry: &Entry) -> bool {
    entry.count.is_none()
        && entry.name.as_ref().is_some_and(|name| key(&name.text).split(' ').any(|word| word == "trap"))
}

/// Moves a line under a new `allies` at the end of the roster.
fn among_allies(number: usize, encounter: &Encounter, document: &Document) -> Vec<Edit> {
    let is_entry =
        |(_, line): &(usize, &Line)| !line.entries().is_empty() && line.context.section == Section::Roster;
    let last = document.statements(encounter.lines.clone()).rfind(is_entry).map_or(number, |(last, _)| last);
    let (margin, own) = (document.body_indentation(encounter.lines.clone()), document.line_text(number));
    let own = &own[document.indentation(number).len()..];
    let text = format!("{margin}{}\n{margin}  {own}", Keyword::Allies);
    if last == number {
        return vec![Edit { start: document.start_of_line(number), end: document.end_of_line(number), text }];
    }
    vec![document.remove_line(number), document.insert_below(last, &text)]
}

/// An encounter's own party takes the place of the file's. With one stranger in it, that is seldom what was meant.
pub(super) fn check_own_party(
    encounter: &Encounter,
    usual: Option<&Party>,
    document: &Document,
    report: &mut Report,
) {
    let own = encounter.party.as_ref().filter(|own| own.kind == Kind::OfEncounter);
    let (Some(own), Some(usual)) = (own, usual) else { return };
    let [guest] = &own.members[..] else { return };
    let name = guest.label();
    let is_a_stranger = guest.name.is_some() && usual.members.iter().all(|one| one.without(name).is_none());
    if !is_a_stranger || guest.count() > 1 || usual.members.is_empty() || guest.at.line == own.line {
        return;
    }
    let mut edits = among_allies(guest.at.line, encounter, document);
    edits.insert(0, document.remove_line(own.line));
    report.add(
        Diagnostic::new(
            Code::LoneGuest,
            document.start_of(own.line),
            format!("This is rated for {name} alone, without the party"),
        )
        .help("Someone who joins the party for one fight goes under `allies`, with their level.")
        .fix(format!("Make {name} a guest of the party"), edits),
    );
}
