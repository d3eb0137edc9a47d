//! A file's table of contents, and the stretches that can be folded away.

use std::ops::RangeInclusive;

use crate::bestiary::Origin;
use crate::cards::indicator;
use crate::model::{Day, Encounter, File, Party};
use crate::syntax::{Document, Keyword, Statement};
use crate::text::{Span, capitalised, counted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub kind: ItemKind,
    pub name: String,
    pub detail: Option<String>,
    /// This spans the statement on the item's first line.
    pub at: Span,
    pub last_line: usize,
    pub children: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Party,
    Character,
    Encounter,
    Creature,
    StatBlock,
    Class,
    Spell,
    Day,
    Odds,
    Table,
}

pub fn outline(file: &File) -> Vec<Item> {
    let (document, analysis) = (&file.document, &file.analysis);
    let own_line = |origin: &Origin| {
        if let Origin::Written(at) = origin { (at.file == *file.id()).then_some(at.span.line) } else { None }
    };
    let stat_blocks = analysis.definitions.homebrew().filter_map(|block| {
        Some(block_item(
            document,
            ItemKind::StatBlock,
            own_line(&block.origin)?,
            block.name.clone(),
            block.figures.cr.map(|cr| format!("CR {cr}")),
        ))
    });
    let others = document.blocks().iter().filter_map(|block| {
        let (kind, name) = match &document.line(block.lines.start)?.statement {
            Statement::Class(name) => (ItemKind::Class, name),
            Statement::Spell(name) => (ItemKind::Spell, name),
            Statement::Character(name) => (ItemKind::Character, name),
            _ => return None,
        };
        Some(block_item(document, kind, block.lines.start, name.as_ref()?.text.clone(), None))
    });
    let day = |day: &Day| {
        block_item(
            document,
            ItemKind::Day,
            day.line,
            day.title.clone().unwrap_or("Day".to_owned()),
            Some(indicator::of_day(day, indicator::LONGEST_HINT)),
        )
    };
    let parties = analysis.parties.iter().map(|one| party(document, one));
    let mut items: Vec<Item> = parties
        .chain(analysis.encounters.iter().map(|one| encounter(document, one)))
        .chain(stat_blocks)
        .chain(others)
        .chain(analysis.questions.iter().map(|one| {
            block_item(
                document,
                ItemKind::Odds,
                one.lines.start,
                one.title.clone().unwrap_or("Odds".to_owned()),
                None,
            )
        }))
        .chain(analysis.days.iter().map(day))
        .chain(analysis.days.iter().flat_map(|day| &day.rests).map(|rest| {
            block_item(document, ItemKind::Day, rest.line, capitalised(&rest.kind.to_string()), None)
        }))
        .chain(analysis.tables.iter().map(|table| {
            block_item(
                document,
                ItemKind::Table,
                table.lines.start,
                table.name().to_owned(),
                table.dice.as_ref().map(ToString::to_string),
            )
        }))
        .collect();
    items.sort_by_key(|item| item.at);
    items
}

fn party(document: &Document, party: &Party) -> Item {
    let characters = party.members.iter().map(|one| {
        leaf(
            ItemKind::Character,
            one.at,
            &if one.count() == 1 {
                one.names().collect()
            } else {
                format!("{} × {}", one.count(), one.label())
            },
            one.level.map(|level| format!("level {level}")),
        )
    });
    let size = counted(party.members.iter().map(|character| u64::from(character.count())).sum(), "character");
    let name = party.title.clone().unwrap_or("Party".to_owned());
    Item {
        children: characters.collect(),
        ..block_item(document, ItemKind::Party, party.line, name, Some(size))
    }
}

fn encounter(document: &Document, encounter: &Encounter) -> Item {
    let creatures = encounter
        .roster()
        .iter()
        .map(|one| leaf(ItemKind::Creature, one.at, one.label(), Some(format!("×{}", one.count))));
    let (name, tier) =
        (encounter.name().to_owned(), indicator::of_encounter(encounter, indicator::LONGEST_HINT));
    Item {
        children: creatures.collect(),
        ..block_item(document, ItemKind::Encounter, encounter.line(), name, tier)
    }
}

fn leaf(kind: ItemKind, at: Span, name: &str, detail: Option<String>) -> Item {
    Item { kind, name: visible(name), detail, at, last_line: at.line, children: Vec::new() }
}

fn block_item(
    document: &Document,
    kind: ItemKind,
    line: usize,
    name: String,
    detail: Option<String>,
) -> Item {
    let at = document.line(line).map(|first| first.layout.code).unwrap_or_default().on(line);
    let end = document.block_at(line).map_or(line, |block| block.lines.end);
    let last_line = document.statements(line..end).next_back().map_or(line, |(last, _)| last);
    Item { kind, name: visible(&name), detail, at, last_line, children: Vec::new() }
}

/// VS Code drops the whole outline if one name in it is empty.
fn visible(name: &str) -> String {
    if name.trim().is_empty() { "Unnamed" } else { name }.to_owned()
}

/// Each block, and each part of an encounter that has a header.
pub fn folds(file: &File) -> Vec<RangeInclusive<usize>> {
    let document = &file.document;
    let starts_part = |keyword: Keyword| {
        keyword.side().is_some() || matches!(keyword, Keyword::Initiative | Keyword::Party)
    };
    let mut folds = Vec::new();
    for block in document.blocks() {
        let first =
            file.analysis.encounter_at(block.lines.end - 1).map_or(block.lines.start, Encounter::line);
        let statements: Vec<_> = document.statements(first..block.lines.end).collect();
        let (Some(&(first, _)), Some(&(last, _))) = (statements.first(), statements.last()) else { continue };
        folds.push(first..=last);
        for (index, &(header, _)) in statements
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, (_, line))| line.keyword().is_some_and(starts_part))
        {
            let body = &statements[index + 1..];
            let own = body.iter().take_while(|(_, line)| {
                line.keyword.is_none() && line.context.section == body[0].1.context.section
            });
            folds.extend(own.last().map(|&(last, _)| header..=last));
        }
    }
    folds.retain(|fold| fold.end() > fold.start());
    folds
}
