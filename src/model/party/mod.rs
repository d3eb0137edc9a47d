//! A party: its characters, and the creatures that go everywhere with them.

mod character;
mod classes;
mod level_up;
mod levels;
mod resolve;

use std::collections::HashSet;
use std::sync::Arc;

pub use character::Character;
use jiff::civil::Date;
pub(super) use levels::past_the_table;
pub(super) use resolve::ResolvedCache;
pub use resolve::{Basis, Resolved, USUAL_PARTY};

use super::analysis::Surroundings;
use super::encounter::naming::Naming;
use super::report::Report;
use super::{CreatureEntry, Definitions, Ledger};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Budget, Edition};
use crate::syntax::{BlockKind, Entry, Keyword, Line, Side, Statement};
use crate::text::{FileId, Word, key, list, looks_plural, nearest};

#[derive(Clone, Debug)]
pub struct Party {
    pub file: FileId,
    pub line: usize,
    pub title: Option<String>,
    pub(super) kind: Kind,
    /// Everyone that it lists, at today's levels.
    pub members: Arc<[Character]>,
    /// Those who have not left, and their budget.
    pub today: Arc<[Character]>,
    pub budget: Budget,
    /// Allies in every encounter.
    pub companions: Vec<CreatureEntry>,
    /// The first of the errors that keep a line out.
    pub(super) first_error: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The campaign's, or that of a file in no campaign.
    Main,
    /// A file's own, in a campaign that has one too.
    Extra,
    OfEncounter,
}

impl Party {
    /// `lines` are its header and the lines under it.
    pub(super) fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a Line)>,
        kind: Kind,
        around: &Surroundings,
        report: &mut Report,
    ) -> Self {
        let (mut header, mut title, mut members, mut companions) = (None, None, Vec::new(), Vec::new());
        let (mut names, mut first_error) = (HashSet::new(), None);
        for (number, line) in lines {
            header.get_or_insert(number);
            let mut complete = line.statement != Statement::Unreadable;
            let before = report.len();
            match &line.statement {
                Statement::Party { title: written, members } => {
                    title = written.as_ref().map(|title| title.word.text.clone());
                    check_lone_number(number, members, report);
                }
                Statement::Unreadable => report.add_faults(number, &line.faults),
                _ => {}
            }
            for entry in line.entries() {
                let counted = if let Some(fault) = ownerless_gear(entry, &around.document.line_text(number)) {
                    report.add(fault.on_line(number));
                    None
                } else if is_companion(entry, around.definitions) {
                    companion(number, entry, around.definitions, report)
                        .map(|creature| companions.push(creature))
                } else {
                    let character = Character::read(number, entry, around.definitions, report)
                        .and_then(|one| levels::enrol(one, kind, around, report));
                    character
                        .inspect(|one| check_name(entry, one, &mut names, report))
                        .map(|one| members.push(one))
                };
                complete &= counted.is_some();
            }
            if !complete && first_error.is_none() {
                first_error = report.worst_since(before).cloned();
            }
        }
        if let (Some(title), Some(line), true) =
            (&title, header, members.is_empty() && companions.is_empty() && first_error.is_none())
        {
            let message = format!("{} is read as a title, and this party has no one in it", quoted(title));
            report.add(Diagnostic::new(Code::AmbiguousParty, around.document.start_of(line), message).help(
                match Keyword::starting(title) {
                    Some(Keyword::Surprised) => {
                        "To surprise the party, write `surprised party` inside the encounter."
                    }
                    _ => "Characters go on the lines below, like `Aria: level 3`.",
                },
            ));
        }
        Character::number(&mut members);
        let singly = members
            .into_iter()
            .flat_map(|member| if member.opens_account { member.singly().collect() } else { vec![member] });
        let members: Arc<[Character]> = singly.map(|member| levels::today(&member, around, report)).collect();
        let today: Arc<[Character]> =
            members.iter().filter(|member| member.is_there(None)).cloned().collect();
        let budget = budget(&today, around.settings.edition);
        Self {
            file: around.file.clone(),
            line: header.unwrap_or_default(),
            title,
            kind,
            members,
            today,
            budget,
            companions,
            first_error,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.first_error.is_none()
    }

    /// As it stood on a date, or as it stands today.
    pub(super) fn on(&self, date: Option<Date>, ledger: Option<&Ledger>) -> Arc<[Character]> {
        let Some(day) = date else { return Arc::clone(&self.today) };
        let then = |member: &Character| match ledger.and_then(|ledger| ledger.account(member)) {
            Some(account) => member.at_level(Some(account.on(day).level)),
            None => member.clone(),
        };
        self.members.iter().filter(|member| member.is_there(date)).map(then).collect()
    }
}

pub(super) fn budget(characters: &[Character], edition: Edition) -> Budget {
    let mut budget = Budget::empty(edition);
    for character in characters {
        character.level.into_iter().for_each(|level| budget.add(level, character.count()));
    }
    budget
}

pub(super) fn unknown_character(line: usize, name: &Word, members: &[Character]) -> Diagnostic {
    let names: Vec<String> = members.iter().flat_map(Character::names).take(12).collect();
    let first_name =
        names.iter().find(|full| full.split(' ').next().is_some_and(|first| key(first) == key(&name.text)));
    let likely =
        first_name.map(String::as_str).or_else(|| nearest(&name.text, names.iter().map(String::as_str)));
    let unknown = Diagnostic::new(
        Code::UnknownCharacter,
        name.at.on(line),
        format!("No one in the party is called {}", quoted(&name.text)),
    )
    .suggest(likely);
    if names.is_empty() { unknown } else { unknown.help(format!("The party has {}.", list(&names, "and"))) }
}

/// A `character` block with a misspelt name would quietly apply to no one.
pub(super) fn check_character_blocks<'a>(
    everyone: impl Iterator<Item = &'a Character>,
    around: &Surroundings,
    report: &mut Report,
) {
    let blocks = around.document.blocks().iter().filter(|block| block.kind == BlockKind::Character);
    let mut lines = blocks.map(|block| block.lines.start).peekable();
    if lines.peek().is_none() {
        return;
    }
    let everyone: Vec<&Character> = everyone.collect();
    let used: HashSet<String> =
        everyone.iter().filter_map(|one| Some(key(&one.own.as_ref()?.name))).collect();
    for line in lines {
        if let Some(Statement::Character(Some(name))) = around.document.line(line).map(|line| &line.statement)
            && !used.contains(&key(&name.text))
        {
            let message = format!("No one in a party is called {}, so this is not used", quoted(&name.text));
            let labels = everyone.iter().map(|one| one.label());
            let likely = report.wants_suggestions().then(|| nearest(&name.text, labels)).flatten();
            report.add(
                Diagnostic::new(Code::UnusedCharacter, name.at.on(line), message)
                    .suggest(likely)
                    .help(format!("Give them a line under `party`, like `{}: level 3, wizard`.", name.text)),
            );
        }
    }
}

/// On a line of its own, `+1 longsword` would be one character called longsword.
fn ownerless_gear(entry: &Entry, line: &str) -> Option<Diagnostic> {
    let text = entry.at.of(line);
    (text.starts_with('+') && entry.name.is_some() && entry.properties.is_empty()).then(|| {
        Diagnostic::at(Code::Misplaced, entry.at, format!("{} is gear, and has no owner here", quoted(text)))
            .help("Put it on its owner's line, like `Brom: level 3, +1 longsword`.")
    })
}

fn is_companion(entry: &Entry, definitions: &Definitions) -> bool {
    (entry.has("cr") || entry.faults.iter().any(|fault| fault.code == Code::InvalidCr))
        && !Character::is_meant_by(entry, definitions)
}

fn companion(
    line: usize,
    entry: &Entry,
    definitions: &Definitions,
    report: &mut Report,
) -> Option<CreatureEntry> {
    if let Some(fault) = character::uncertain_count(entry) {
        report.add(fault.on_line(line));
        return None;
    }
    let naming =
        Naming::unlisted(entry, entry.name.as_ref().is_some_and(|name| looks_plural(&key(&name.text))));
    CreatureEntry::read(line, entry, naming, definitions, report)
        .map(|creature| CreatureEntry { side: Side::Ally, ..creature })
}

fn check_name(entry: &Entry, character: &Character, names: &mut HashSet<String>, report: &mut Report) {
    if let Some(name) = character.name.as_ref().filter(|name| {
        !entry.quoted && character.count() == 1 && [" and ", " & "].iter().any(|and| name.text.contains(and))
    }) {
        let message = format!("{} counts as one character", quoted(&name.text));
        report.add(
            Diagnostic::new(Code::AmbiguousParty, name.at.on(character.at.line), message)
                .help("Give each a line of their own, or put the name in quotes."),
        );
    }
    if character.name.is_some() && entry.count.is_none() && !names.insert(key(character.label())) {
        let message = format!("{} is in this party twice, and counts twice", quoted(character.label()));
        report.add(
            Diagnostic::new(Code::SameName, entry.mark().on(character.at.line), message)
                .help("Remove one of the two, or rename it."),
        );
    }
}

/// `party 4` reads as one character of level 4, but may well mean four characters, or the fourth party.
fn check_lone_number(line: usize, members: &[Entry], report: &mut Report) {
    let [only] = members else { return };
    if only.is_bare_level()
        && let Some(level) = only.property("level")
    {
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
