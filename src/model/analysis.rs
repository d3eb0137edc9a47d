//! A whole file, from its blocks to its meaning.

use std::sync::Arc;

use super::creature::{Naming, count_or_label};
use super::report::Report;
use super::roster::{self, Surroundings};
use super::{Encounter, Party, Settings, Shelf, homebrew, titles, unknown_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Block, BlockKind, Document, Entry, Keyword, Line, Side, Statement};
use crate::text::{Edit, Word};

#[derive(Clone, Debug)]
pub struct Analysis {
    pub settings: Settings,
    pub shelf: Shelf,
    /// Those of the file. An encounter's own party is found on the encounter.
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Encounter>,
    /// In the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// `defaults` hold where the file says nothing.
    pub fn of(document: &Document, defaults: &Settings) -> Self {
        let mut report = Report::default();
        let settings = Settings::read(document, defaults, &mut report);
        let mut shelf = Shelf::new(settings.edition);
        homebrew::read(document, &mut shelf, &mut report);
        let party_blocks = document.blocks().iter().filter(|block| block.kind == BlockKind::Party);
        let parties: Vec<_> = party_blocks
            .map(|block| {
                Arc::new(Party::read(
                    block.lines.start,
                    document.statements(block.lines.clone()),
                    &shelf,
                    &mut report,
                ))
            })
            .collect();

        let around = Surroundings { document, settings: &settings, shelf: &shelf };
        let mut encounters = Vec::new();
        for block in document.blocks() {
            let start = encounter_start(block, &around, &mut report);
            check_placement(block, start.is_some(), document, &mut report);
            if let Some(start) = start {
                let above = parties.partition_point(|party| party.line < start);
                let party = parties.get(above.saturating_sub(1)).cloned();
                encounters.push(roster::read(start..block.lines.end, party, &around, &mut report));
            }
        }
        for block in document.blocks().iter().filter(|block| block.kind != BlockKind::Encounter) {
            if let Some(before) =
                block.lines.start.checked_sub(1).and_then(|line| encounter_at(&encounters, line))
            {
                titles::check_header(block, before, &encounters, &around, &mut report);
            }
        }
        check_for_party(&encounters, document, &mut report);
        Self { settings, shelf, parties, encounters, diagnostics: report.finish() }
    }

    pub fn encounter_at(&self, line: usize) -> Option<&Encounter> {
        encounter_at(&self.encounters, line)
    }

    /// The party whose header or members may stand on a line.
    pub fn party_at(&self, line: usize) -> Option<&Party> {
        match self.encounter_at(line) {
            Some(encounter) => {
                encounter.party.as_deref().filter(|party| encounter.lines.contains(&party.line))
            }
            None => self.parties[..self.parties.partition_point(|party| party.line <= line)]
                .last()
                .map(AsRef::as_ref),
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

fn encounter_at(encounters: &[Encounter], line: usize) -> Option<&Encounter> {
    encounters
        .get(encounters.partition_point(|encounter| encounter.lines.end <= line))
        .filter(|encounter| encounter.lines.contains(&line))
}

/// The first line of the encounter in a block. Before any header, text is stray until a monster opens one.
fn encounter_start(block: &Block, around: &Surroundings, report: &mut Report) -> Option<usize> {
    if block.kind != BlockKind::Preamble {
        return (block.kind == BlockKind::Encounter).then_some(block.lines.start);
    }
    let is_monster = |entry: &Entry| {
        let naming = Naming::of(entry, around.shelf);
        entry.is_plainly_a_creature()
            || naming.found.is_some()
            || naming.name.is_some_and(|name| count_or_label(0, entry, &name, around.shelf).is_some())
    };
    let opens = |line: &Line| {
        line.keyword().and_then(Keyword::side).is_some() || line.entries().iter().any(is_monster)
    };
    let lines = around.document.statements(block.lines.clone());
    let mut opening = lines.clone().find(|(_, line)| opens(line)).map(|(number, _)| number);
    // `target hard` just above the monsters is part of their encounter.
    for (number, line) in lines
        .rev()
        .skip_while(|&(number, _)| opening.is_some_and(|first| number >= first))
        .collect::<Vec<_>>()
    {
        let adjoins =
            opening.is_some_and(|first| around.document.statements(number + 1..first).next().is_none());
        match line.keyword() {
            Some(keyword) if keyword.needs_encounter() && adjoins => opening = Some(number),
            Some(keyword) if keyword.needs_encounter() && opening.is_some() => {
                report.add(misplaced(number, line, keyword))
            }
            Some(_) => {}
            None if line.statement == Statement::Unreadable => report.add_faults(number, &line.faults),
            None => report.add(stray_text(number, line, around)),
        }
    }
    opening
}

fn stray_text(number: usize, line: &Line, around: &Surroundings) -> Diagnostic {
    let at = line.layout.code.on(number);
    let text = Word { text: around.document.slice(at), at: at.cols };
    let stray = Diagnostic::new(Code::StrayText, at, "This text is outside any block, and is ignored");
    let stray = match line.entries().iter().any(|entry| entry.has("level")) {
        true => stray.help("Characters go under a `party` line."),
        false => unknown_name::with_keyword(stray, &text)
            .help("A monster goes under an `encounter` line, and a remark after a `#`."),
    };
    stray.fix("Make it a comment", [Edit::insert(at.start(), "# ")])
}

fn misplaced(number: usize, line: &Line, keyword: Keyword) -> Diagnostic {
    Diagnostic::new(
        Code::Misplaced,
        line.layout.code.on(number),
        format!("`{keyword}` belongs inside an encounter"),
    )
    .help("Move it below an `encounter` line.")
}

/// Keywords that mean nothing where they stand.
fn check_placement(block: &Block, is_encounter: bool, document: &Document, report: &mut Report) {
    for (number, line) in document.statements(block.lines.clone()) {
        match line.keyword {
            Some((keyword, _)) if keyword.needs_encounter() && !is_encounter => {
                report.add(misplaced(number, line, keyword))
            }
            Some((keyword, at)) if line.statement == Statement::Unsupported => report.add(
                Diagnostic::new(
                    Code::NotSupported,
                    at.on(number),
                    format!("This version does not read `{keyword}`, so it changes nothing"),
                )
                .help("If this is a creature's name, put a count before it."),
            ),
            _ => {}
        }
    }
}

/// Says once why there is no rating, which a first-time user would otherwise have to guess.
fn check_for_party(encounters: &[Encounter], document: &Document, report: &mut Report) {
    let lacks_party = |encounter: &&Encounter| {
        encounter.characters.is_empty()
            && encounter.party.as_ref().is_none_or(|party| party.complete)
            && encounter.side(Side::Enemy).next().is_some()
    };
    let Some((number, line)) = encounters
        .iter()
        .find(lacks_party)
        .and_then(|encounter| document.statements(encounter.lines.clone()).next())
    else {
        return;
    };
    let at = line.keyword.map_or(line.layout.code, |(_, at)| at).on(number);
    report.add(
        Diagnostic::new(Code::NoParty, at, "There are no characters to rate this against")
            .help("Add a line like `party 4x level 3`."),
    );
}
