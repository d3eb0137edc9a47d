//! The blocks that build on no other: classes and their options, spells, and characters.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Definitions, feature_checks};
use crate::bestiary::{ClassBlock, Definition, Origin, SpellBlock, StatBlock};
use crate::content::MOST_PARTS;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::rules::CLASSES;
use crate::syntax::vocabulary::OF_CHARACTER_BLOCK;
use crate::syntax::{
    Block, BlockKind, Document, Keyword, Line, Property, Stat, Statement, WrittenStat, repeated,
    unknown_property,
};
use crate::text::{Edit, FileId, Location, Word, key};

/// A block where it is written.
pub(super) struct Written<'a> {
    pub file: &'a FileId,
    pub document: &'a Document,
    pub block: &'a Block,
}

impl Written<'_> {
    pub fn add_to(&self, definitions: &mut Definitions, report: &mut Report) {
        let Some(keyword) = self.document.line(self.block.lines.start).and_then(Line::keyword) else {
            return;
        };
        let edition = definitions.edition;
        let class = |name, origin, lines: &[&Line]| ClassBlock::new(name, origin, lines, edition);
        match (keyword, keyword.option()) {
            (_, Some(kind)) => {
                self.check_not_empty(keyword, report);
                self.define(keyword, &mut definitions.options[kind as usize], class, report)
            }
            (Keyword::Class, _) => self.define(keyword, &mut definitions.classes, class, report),
            (Keyword::Spell, _) => self.define(keyword, &mut definitions.spells, SpellBlock::new, report),
            _ => {
                let is_clean = report.is_clean(|report| self.check_character(report));
                let character = |name, origin, lines: &[&Line]| {
                    let block = StatBlock::of_character(name, origin, lines);
                    StatBlock { has_errors: block.has_errors || !is_clean, ..block }
                };
                self.define(keyword, &mut definitions.characters, character, report)
            }
        }
    }

    /// A misspelt spell can be told only once every spell is defined.
    pub fn check_spells(&self, definitions: &Definitions, report: &mut Report) {
        for (number, stat) in self.stats() {
            feature_checks::check_spells(number, stat, definitions, report);
        }
    }

    fn stats(&self) -> impl Iterator<Item = (usize, &WrittenStat)> {
        let lines = self.document.statements(self.block.lines.clone());
        lines.flat_map(|(number, line)| line.stats().iter().map(move |stat| (number, stat)))
    }

    fn define<T>(
        &self,
        keyword: Keyword,
        defined: &mut HashMap<String, Arc<Definition<T>>>,
        read: impl FnOnce(String, Origin, &[&Line]) -> Definition<T>,
        report: &mut Report,
    ) {
        let mut lines = Vec::new();
        for (number, line) in self.document.statements(self.block.lines.clone()) {
            if line.keyword.is_none() {
                report.add_faults(number, &line.faults);
                feature_checks::check_without_names(number, line, report);
            }
            lines.push(line);
        }
        let Some(
            Statement::Class(Some(name)) | Statement::Spell(Some(name)) | Statement::Character(Some(name)),
        ) = lines.first().map(|header| &header.statement)
        else {
            return report.add(missing_name(self.document, self.block, keyword));
        };
        let at = self.file.at(name.at.on(self.block.lines.start));
        match defined.get(&key(&name.text)).map(|first| &first.origin) {
            Some(Origin::Written(first)) => report.add(duplicate(name, &at, first)),
            _ => {
                _ = defined
                    .insert(key(&name.text), Arc::new(read(name.text.clone(), Origin::Written(at), &lines)))
            }
        }
    }

    /// At the margin, a character's `subclass Evoker` would quietly start a subclass that does nothing.
    fn check_not_empty(&self, keyword: Keyword, report: &mut Report) {
        let start = self.block.lines.start;
        let above = start.checked_sub(1).and_then(|line| self.document.block_at(line));
        let follows_a_character = above.is_some_and(|above| above.kind == BlockKind::Character);
        if follows_a_character && self.document.statements(self.block.lines.clone()).nth(1).is_none() {
            let at = self.document.start_of(start);
            report.add(
                Diagnostic::new(
                    Code::DoubtfulIndent,
                    at,
                    format!("This starts a new {keyword}, with nothing in it"),
                )
                .help("If it belongs to the character above, indent it.")
                .fix("Indent it", [Edit::insert(at.start(), "  ")]),
            );
        }
    }

    fn check_character(&self, report: &mut Report) {
        let mut figures: Vec<&Property> = Vec::new();
        for (number, stat) in self.stats() {
            let Stat::Property(property) = &stat.value else { continue };
            let text = Word { text: self.document.slice(stat.at.on(number)), at: stat.at };
            let fault = match property {
                Property::Options(..) => continue,
                Property::Ac(_)
                | Property::Hp(_)
                | Property::Score(..)
                | Property::Init(_)
                | Property::FixedInit(_) => {
                    let clashes =
                        figures.iter().any(|other| other.name() == property.name() && *other != property);
                    figures.extend((!figures.contains(&property)).then_some(property));
                    if !clashes {
                        continue;
                    }
                    repeated(property.name(), stat.at)
                }
                Property::Unknown(_)
                | Property::Cr(_)
                | Property::Scale(_)
                | Property::Xp(_)
                | Property::Flag(_)
                    if !CLASSES.iter().any(|class| key(&text.text).starts_with(class)) =>
                {
                    unknown_property(&text, "a character's block", OF_CHARACTER_BLOCK)
                }
                _ => Diagnostic::at(
                    Code::Misplaced,
                    stat.at,
                    format!("{} goes on their line in the party", quoted(&text.text)),
                )
                .help("For example, `Aria: level 5, wizard`."),
            };
            report.add(fault.on_line(number));
        }
        let size = |stat: &Stat| match stat {
            Stat::Property(property) => property.options().count(),
            _ => stat.spells().len().max(1),
        };
        if self.stats().map(|(_, stat)| size(&stat.value)).sum::<usize>() > MOST_PARTS {
            let message =
                format!("This character has more than the limit of {MOST_PARTS} features, spells and items");
            report.add(Diagnostic::new(Code::Limit, self.document.start_of(self.block.lines.start), message));
        }
    }
}

pub(super) fn duplicate(name: &Word, at: &Location, first: &Location) -> Diagnostic {
    let message = format!("{} is already defined on {}", quoted(&name.text), first.seen_from(&at.file));
    Diagnostic::new(Code::DuplicateName, at.span, message)
        .help("Rename one of the two, or remove it. The first one is used.")
}

pub(super) fn missing_name(document: &Document, block: &Block, keyword: Keyword) -> Diagnostic {
    Diagnostic::new(
        Code::MissingName,
        document.start_of(block.lines.start),
        format!("This {keyword} needs a name"),
    )
    .help(format!("For example, `{}`.", keyword.example()))
}
