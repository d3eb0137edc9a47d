//! A file's own blocks, read into definitions. A campaign's files are read together, since they may build on each other.

use std::collections::HashMap;
use std::sync::Arc;

use super::blocks::{Written, duplicate, missing_name};
use super::{Definitions, Homebrew, feature_checks, scaling, unknown_name};
use crate::bestiary::{self, Origin, SpellBlock, StatBlock};
use crate::content::{Creature, Feature, MOST_PARTS, Modifier};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::syntax::vocabulary::OF_STAT_BLOCK;
use crate::syntax::{
    Block, BlockKind, Document, Keyword, Property, Stat, Statement, WrittenStat, mix, repeated,
    unknown_property,
};
use crate::text::{FileId, Location, Word, key, readings};

/// A block as it is written, before its `like` is followed.
struct Draft<'a> {
    name: &'a Word,
    at: Location,
    /// The index of its file.
    source: usize,
    /// Each comes with its line.
    stats: Vec<(usize, &'a WrittenStat)>,
    like: Option<(usize, &'a Word)>,
    /// An error may have changed what it is worth.
    flawed: bool,
    has_errors: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Following,
    Done,
}

/// There is one report for each file.
pub(in crate::model) fn read(
    files: &[(&FileId, &Document)],
    definitions: &mut Definitions,
    reports: &mut [Report],
) {
    let (mut drafts, mut by_name) = (Vec::<Draft>::new(), HashMap::<String, usize>::new());
    for (source, (&(file, document), report)) in files.iter().zip(&mut *reports).enumerate() {
        for block in document.blocks().iter().filter(|block| block.kind.defines()) {
            definitions.digest = mix(definitions.digest, block.digest);
            if block.kind != BlockKind::Creature {
                Written { file, document, block }.add_to(definitions, report);
            } else if let Some(draft) = draft(source, file, document, block, report) {
                match *by_name.entry(key(&draft.name.text)).or_insert(drafts.len()) {
                    first if first < drafts.len() => {
                        report.add(duplicate(draft.name, &draft.at, &drafts[first].at))
                    }
                    _ => drafts.push(draft),
                }
            }
        }
    }
    for (&(file, document), report) in files.iter().zip(&mut *reports) {
        for block in document.blocks().iter().filter(|block| block.kind == BlockKind::Character) {
            Written { file, document, block }.check_spells(definitions, report);
        }
    }
    define_creatures(&drafts, &by_name, definitions, reports);
}

/// Each after the one that it is `like`. This loops rather than recurses, since a chain can be very long.
fn define_creatures(
    drafts: &[Draft],
    by_name: &HashMap<String, usize>,
    definitions: &mut Definitions,
    reports: &mut [Report],
) {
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
            define_creature(
                &drafts[index],
                std::mem::take(&mut loops),
                definitions,
                &mut reports[drafts[index].source],
            );
            progress[index] = Progress::Done;
        }
    }
}

fn draft<'a>(
    source: usize,
    file: &FileId,
    document: &'a Document,
    block: &Block,
    report: &mut Report,
) -> Option<Draft<'a>> {
    let header = document.line(block.lines.start)?;
    let mut stats = Vec::new();
    let (mut like, mut flawed, mut has_errors) = (None, false, false);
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
                        stats.push((number, stat));
                    }
                }
            }
        });
        has_errors |= !clean;
        // A slip in an action cannot change what the creature is worth.
        flawed |= !clean
            && !line
                .stats()
                .iter()
                .any(|stat| matches!(stat.value, Stat::Feature(_) | Stat::Also(_) | Stat::Spells(_)));
    }
    let Statement::Creature { name: Some(name), .. } = &header.statement else {
        report.add(missing_name(document, block, Keyword::Creature));
        return None;
    };
    Some(Draft { name, at: file.at(name.at.on(block.lines.start)), source, stats, like, flawed, has_errors })
}

fn fault(stat: &WrittenStat, earlier: &[(usize, &WrittenStat)], line: &str) -> Option<Diagnostic> {
    if let Some(figure) = feature_checks::figure_without_a_user(&stat.value) {
        let missing =
            Diagnostic::at(Code::InvalidValue, stat.at, format!("{} needs a number", quoted(&figure)));
        return Some(missing.help(
            "Write it like `attack +5` or `save dex 13`. Only a class or a spell can leave it to its user.",
        ));
    }
    if matches!(stat.value, Stat::Also(_))
        && !earlier.iter().any(|(_, own)| matches!(own.value, Stat::Feature(_)))
    {
        let stray = Diagnostic::at(Code::Misplaced, stat.at, "This `also` has no trait or action above it");
        return Some(stray.help("It gives another rule to the feature that it stands below."));
    }
    let has_a_bonus =
        |own: &Feature| own.lasting_modifiers().any(|own| matches!(own, Modifier::Bonus { .. }));
    let property = match &stat.value {
        Stat::Feature(own) | Stat::Also(own) if has_a_bonus(own) => {
            let bonus =
                Diagnostic::at(Code::InvalidValue, stat.at, "Only a character's `always` can hold a bonus");
            return Some(bonus.help("Add it to the creature's own `ac`, `hp`, `save` or `init`."));
        }
        Stat::Armor(_) | Stat::Line(_) | Stat::Property(Property::Options(..)) => {
            return Some(unknown_property(
                &Word { text: stat.at.of(line).to_owned(), at: stat.at },
                "a stat block",
                OF_STAT_BLOCK,
            ));
        }
        Stat::Property(property) => property,
        _ => return None,
    };
    if matches!(
        property,
        Property::Level(_)
            | Property::Start(_)
            | Property::Joined(_)
            | Property::Left(_)
            | Property::Classes(_)
            | Property::Flag(_)
            | Property::Unknown(_)
    ) {
        return Some(unknown_property(
            &Word { text: stat.at.of(line).to_owned(), at: stat.at },
            "a stat block",
            OF_STAT_BLOCK,
        ));
    }
    let clashes = |(_, other): &(usize, &WrittenStat)| matches!(&other.value, Stat::Property(other) if other.name() == property.name() && other != property);
    earlier.iter().any(clashes).then(|| repeated(property.name(), stat.at))
}

fn define_creature(draft: &Draft, loops: bool, definitions: &mut Definitions, report: &mut Report) {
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
        // `creature Wolf` with `like Wolf` means the same here as in the library, so that it can be copied from there.
        let own = [key(&draft.name.text)];
        let is_built_in =
            readings(&like.text).contains(&own[0]) && bestiary::look_up(&own, definitions.edition).is_some();
        let library = definitions.library.take_if(|_| is_built_in);
        let base = unknown_name::find_like(line, like, definitions, report);
        definitions.library = definitions.library.take().or(library);
        base
    });
    let properties = draft.stats.iter().filter_map(|&(line, stat)| match &stat.value {
        Stat::Property(own) => Some((stat.at.on(line), own)),
        _ => None,
    });
    let is_bare = draft.stats.iter().all(|(_, stat)| matches!(stat.value, Stat::Property(_)));
    // A `like` that was not found has its own error.
    let base = match base {
        None if draft.like.is_some() => None,
        base => scaling::apply(base, properties, is_bare, definitions, report),
    };
    let lacks_its_base = base.is_none();
    let base = base.flatten();
    let base_in_doubt = lacks_its_base || base.as_ref().is_some_and(|base| definitions.is_broken(base));
    let has_own_xp = draft
        .stats
        .iter()
        .any(|(_, stat)| matches!(stat.value, Stat::Property(Property::Cr(_) | Property::Xp(_))));
    let stats: Vec<&Stat> = draft.stats.iter().map(|(_, stat)| &stat.value).collect();
    // A copy of the other edition's creature keeps that edition's spells.
    let edition = match base.as_ref().map(|base| &base.origin) {
        Some(Origin::BuiltIn(edition)) => *edition,
        _ => definitions.edition,
    };
    let find_spell =
        |name: &str| definitions.homebrew_spell(name).or_else(|| SpellBlock::built_in(name, edition));
    let origin = Origin::Written(draft.at.clone());
    let mut block = StatBlock::new(draft.name.text.clone(), origin, base.as_deref(), &stats, find_spell);
    if block.parts() > MOST_PARTS {
        let message = format!(
            "{} has more than the limit of {MOST_PARTS} traits, actions and defences",
            quoted(&block.name)
        );
        report.add(
            Diagnostic::new(Code::Limit, draft.at.span, message).help("Those from its `like` count too."),
        );
        block.content = Arc::new(Creature { figures: block.figures.clone(), ..Creature::default() });
        block.has_errors = true;
    }
    block.has_errors |= draft.has_errors || lacks_its_base;
    if !block.has_errors {
        feature_checks::check(&draft.stats, &block, definitions, report);
    }
    definitions.creatures.insert(
        key(&block.name),
        Homebrew { block: Arc::new(block), broken: (draft.flawed || base_in_doubt) && !has_own_xp },
    );
}
