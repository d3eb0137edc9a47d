//! A file's `creature` blocks, read into stat blocks.

use std::collections::HashMap;
use std::sync::Arc;

use super::report::Report;
use super::shelf::Shelf;
use super::unknown_name;
use crate::bestiary::{Origin, StatBlock};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::syntax::vocabulary::OF_STAT_BLOCK;
use crate::syntax::{
    Block, BlockKind, Document, Located, Property, Stat, Statement, repeated, unknown_property,
};
use crate::text::{Span, Word, key, readings};

/// A block as it is written, before its `like` is followed.
struct Draft<'a> {
    name: &'a Word,
    at: Span,
    stats: Vec<&'a Stat>,
    like: Option<(usize, &'a Word)>,
    flawed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Following,
    Done,
}

pub(super) fn read(document: &Document, shelf: &mut Shelf, report: &mut Report) {
    let (mut drafts, mut by_name) = (Vec::<Draft>::new(), HashMap::<String, usize>::new());
    for block in document.blocks().iter().filter(|block| block.kind == BlockKind::Creature) {
        let Some(draft) = draft(document, block, report) else { continue };
        if let Some(&first) = by_name.get(&key(&draft.name.text)) {
            let message = format!(
                "{} is already defined on line {}",
                quoted(&draft.name.text),
                drafts[first].at.line + 1
            );
            report.add(
                Diagnostic::new(Code::DuplicateName, draft.at, message)
                    .help("Rename one of the two, or remove it. The first one is used."),
            );
        } else {
            by_name.insert(key(&draft.name.text), drafts.len());
            drafts.push(draft);
        }
    }
    // `creature Wolf` with `like Wolf` starts from the built-in one, and is no loop.
    let base_of = |index: usize| {
        let (_, like) = drafts[index].like?;
        readings(&like.text).iter().find_map(|key| by_name.get(key).copied()).filter(|&base| base != index)
    };
    let mut progress = vec![Progress::Waiting; drafts.len()];
    for start in 0..drafts.len() {
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| progress[index] == Progress::Waiting) {
            progress[index] = Progress::Following;
            chain.push(index);
            next = base_of(index);
        }
        let mut loops = next.is_some_and(|index| progress[index] == Progress::Following);
        for index in chain.into_iter().rev() {
            shelve(&drafts[index], std::mem::take(&mut loops), shelf, report);
            progress[index] = Progress::Done;
        }
    }
}

fn draft<'a>(document: &'a Document, block: &Block, report: &mut Report) -> Option<Draft<'a>> {
    let header = document.line(block.lines.start)?;
    let (mut stats, mut like, mut flawed) = (Vec::new(), None, false);
    for (number, line) in document.statements(block.lines.clone()) {
        if !matches!(line.statement, Statement::Stats(_) | Statement::Creature { .. } | Statement::Unreadable)
        {
            continue;
        }
        let clean = report.is_clean(|report| {
            report.add_faults(number, &line.faults);
            for stat in line.stats() {
                match (fault(stat, &stats, &document.line_text(number)), &stat.value) {
                    (Some(fault), _) => report.add(fault.on_line(number)),
                    (None, value) => {
                        if let Stat::Property(Property::Like(name)) = value {
                            like = Some((number, name));
                        }
                        stats.push(value);
                    }
                }
            }
        });
        // A slip in an action cannot change what the creature is worth.
        flawed |= !clean && !line.stats().iter().any(|stat| matches!(stat.value, Stat::Feature(_)));
    }
    let Statement::Creature { name: Some(name), .. } = &header.statement else {
        let at = header.layout.code.on(block.lines.start);
        report.add(
            Diagnostic::new(Code::MissingName, at, "This creature needs a name")
                .help("For example, `creature Mire Hag`."),
        );
        return None;
    };
    Some(Draft { name, at: name.at.on(block.lines.start), stats, like, flawed })
}

fn fault(stat: &Located<Stat>, earlier: &[&Stat], line: &str) -> Option<Diagnostic> {
    let Stat::Property(property) = &stat.value else { return None };
    if matches!(
        property,
        Property::Level(_) | Property::Classes(_) | Property::Flag(_) | Property::Unknown(_)
    ) {
        return Some(unknown_property(
            &Word { text: stat.at.of(line).to_owned(), at: stat.at },
            "a stat block",
            OF_STAT_BLOCK,
        ));
    }
    let clashes = |other: &&Stat| matches!(other, Stat::Property(other) if other.name() == property.name() && other != property);
    earlier.iter().any(clashes).then(|| repeated(property.name(), stat.at))
}

fn shelve(draft: &Draft, loops: bool, shelf: &mut Shelf, report: &mut Report) {
    let base = draft.like.and_then(|(line, like)| {
        if loops {
            let message = format!(
                "{} leads back to {}",
                quoted(&format!("like {}", like.text)),
                quoted(&draft.name.text)
            );
            report.add(
                Diagnostic::new(Code::LikeLoop, like.at.on(line), message)
                    .help("One of these creatures needs figures of its own in place of its `like`."),
            );
            return None;
        }
        unknown_name::find_like(line, like, shelf, report)
    });
    let base_in_doubt = draft.like.is_some() && base.as_ref().is_none_or(|base| shelf.is_broken(base));
    let has_own_xp =
        draft.stats.iter().any(|stat| matches!(stat, Stat::Property(Property::Cr(_) | Property::Xp(_))));
    let block =
        StatBlock::new(draft.name.text.clone(), Origin::Written(draft.at), base.as_deref(), &draft.stats);
    shelf.add(Arc::new(block), (draft.flawed || base_in_doubt) && !has_own_xp);
}
