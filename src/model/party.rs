//! A party: its characters, and the creatures that go everywhere with them.

use std::collections::HashSet;
use std::sync::Arc;

use super::character::{self, Character};
use super::creature::{Creature, Naming};
use super::report::Report;
use super::shelf::Shelf;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Budget, Edition};
use crate::syntax::{Entry, Line, Side, Statement};
use crate::text::key;

#[derive(Clone, Debug)]
pub struct Party {
    pub line: usize,
    pub title: Option<String>,
    pub characters: Arc<[Character]>,
    /// Allies in every encounter.
    pub companions: Vec<Creature>,
    pub budget: Budget,
    /// No error kept a line out.
    pub complete: bool,
}

impl Party {
    /// `lines` are its header and the lines under it.
    pub(super) fn read<'a>(
        header: usize,
        lines: impl Iterator<Item = (usize, &'a Line)>,
        shelf: &Shelf,
        report: &mut Report,
    ) -> Self {
        let (mut title, mut characters, mut companions) = (None, Vec::new(), Vec::new());
        let (mut complete, mut names) = (true, HashSet::new());
        for (number, line) in lines {
            match &line.statement {
                Statement::Party { title: written, members } => {
                    title = written.as_ref().map(|title| title.word.text.clone());
                    check_lone_number(number, members, report);
                }
                Statement::Unreadable => {
                    report.add_faults(number, &line.faults);
                    complete = false;
                }
                _ => {}
            }
            for entry in line.entries() {
                let is_companion = !Character::is_meant_by(entry)
                    && (entry.has("cr") || entry.faults.iter().any(|fault| fault.code == Code::InvalidCr));
                let counted = if is_companion {
                    companion(number, entry, shelf, report).map(|creature| companions.push(creature))
                } else {
                    Character::read(number, entry, shelf, report).map(|character| {
                        check_character(entry, &character, &mut names, report);
                        characters.push(character);
                    })
                };
                complete &= counted.is_some();
            }
        }
        Character::number(&mut characters);
        let budget = budget(&characters, shelf.edition);
        Self { line: header, title, characters: characters.into(), companions, budget, complete }
    }
}

pub(super) fn budget(characters: &[Character], edition: Edition) -> Budget {
    let mut budget = Budget::empty(edition);
    for character in characters {
        character.level.into_iter().for_each(|level| budget.add(level, character.count()));
    }
    budget
}

fn companion(line: usize, entry: &Entry, shelf: &Shelf, report: &mut Report) -> Option<Creature> {
    if let Some(fault) = character::uncertain_count(entry) {
        report.add(fault.on_line(line));
        return None;
    }
    let naming = Naming::unlisted(
        entry,
        entry.name.as_ref().is_some_and(|name| crate::text::looks_plural(&key(&name.text))),
    );
    Creature::read(line, entry, naming, shelf, report)
        .map(|creature| Creature { side: Side::Ally, ..creature })
}

fn check_character(entry: &Entry, character: &Character, names: &mut HashSet<String>, report: &mut Report) {
    let at = entry.mark().on(character.at.line);
    let name = quoted(character.label());
    if character.level.is_none() {
        let missing = Diagnostic::new(
            Code::MissingLevel,
            at,
            format!("{name} has no level, and is left out of the budget"),
        )
        .help("Add one, as in `Aria: level 3`. If this is a monster, put an `encounter` line above it.");
        report.add(super::unknown_name::with_keyword(missing, &entry.name.clone().unwrap_or_default()));
    }
    if character.name.is_some() && entry.count.is_none() && !names.insert(key(character.label())) {
        report.add(
            Diagnostic::new(Code::SameName, at, format!("{name} is in this party twice, and counts twice"))
                .help("Remove one of the two, or rename it."),
        );
    }
}

/// `party 4` reads as one character of level 4, but may well mean four characters, or the fourth party.
fn check_lone_number(line: usize, members: &[Entry], report: &mut Report) {
    let [only] = members else { return };
    if let Some(level) = only.property("level").filter(|_| only.is_bare_level()) {
        report.add(
            Diagnostic::new(
                Code::AmbiguousParty,
                level.at.on(line),
                format!("This counts as one character of {}", level.value),
            )
            .help("For several characters, write their number and their level, like `party 4x level 3`.")
            .rewrite(level.at, level.value.to_string()),
        );
    }
}
