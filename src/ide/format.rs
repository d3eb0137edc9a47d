//! The formatter. It works line by line, leaves the words of a line that has an error alone, and checks its own result.

use std::collections::HashSet;

use crate::diagnostic::Code;
use crate::model::{File, Refusal};
use crate::syntax::{
    Block, BlockKind, Context, Count, Entry, Flavor, Keyword, Line, Property, Section, Stat, Statement,
    canonical_line, row_start,
};
use crate::text::{Cols, Edit, Word, splits_a_misread_letter};

const STEP: usize = 2;

/// No edits if the file is in canonical form already, or may be another program's.
pub fn format(file: &File) -> Result<Vec<Edit>, Refusal> {
    if !file.is_ours() {
        return Ok(Vec::new());
    }
    let is_unread = |code| {
        matches!(
            code,
            Code::NotACreature
                | Code::StrayText
                | Code::AmbiguousParty
                | Code::BrokenCreature
                | Code::MonstersInTitle
                | Code::DoubtfulName
        )
    };
    let unread = file
        .analysis
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error() || is_unread(diagnostic.code));
    let mut formatter =
        Formatter { file, unread: unread.map(|diagnostic| diagnostic.span.line).collect(), indents: true };
    for indents in [true, false] {
        formatter.indents = indents;
        let edits = formatter.file();
        if edits.is_empty() || is_harmless(file, &edits) {
            return Ok(edits);
        }
    }
    Err(Refusal("It was left as it is, because formatting would change its meaning. Look for a name that could be read as something else.".to_owned()))
}

/// The meaning must be the same, and each line, read or not, must still be the same kind of line.
fn is_harmless(file: &File, edits: &[Edit]) -> bool {
    let formatted = file.edited(edits.to_vec());
    let kind = |line: &Line| line.keyword().ok_or(line.context.section);
    let (mut edits, mut added) = (edits.iter().peekable(), 0);
    let keeps_its_kind = |(number, line): (usize, &Line)| {
        while let Some(above) = edits.next_if(|edit| edit.start.line < number) {
            added += above.text.matches('\n').count();
        }
        formatted.document.line(number + added).map(kind) == Some(kind(line))
    };
    file.document.statements(0..file.document.line_count()).all(keeps_its_kind)
        && formatted.means_the_same_as(file)
}

/// Measures the margin after any `>`.
fn indent_of_margin(margin: &str) -> usize {
    let own = margin.rsplit('>').next().unwrap_or_default();
    own.chars().fold(0, |width, letter| if letter == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

struct Formatter<'a> {
    file: &'a File,
    unread: HashSet<usize>,
    /// Off for the rare file in which a line's meaning hangs on an odd indentation.
    indents: bool,
}

impl Formatter<'_> {
    fn file(&self) -> Vec<Edit> {
        let document = &self.file.document;
        let last = document.line_count() - 1;
        let final_line_end = (document.flavor == Flavor::Enc && !document.line_text(last).trim().is_empty())
            .then(|| Edit::insert(document.end_of_line(last), "\n"));
        let mut fence_indent = 0;
        let edits = document.blocks().iter().flat_map(|block| {
            if let Some(opener) =
                block.lines.start.checked_sub(1).filter(|&above| document.line(above).is_none())
            {
                fence_indent =
                    indent_of_margin(document.line_text(opener).split(['`', '~']).next().unwrap_or_default());
            }
            self.block(block, fence_indent)
        });
        edits.chain(final_line_end).collect()
    }

    fn block(&self, block: &Block, fence_indent: usize) -> Vec<Edit> {
        let document = &self.file.document;
        let depths = depths(block, document.statements(block.lines.clone()));
        let edit = |number: usize| {
            let (line, old) = (document.line(number)?, document.line_text(number));
            let next = depths.partition_point(|&(statement, _)| statement < number);
            let depth = |index: usize| depths.get(index).map(|&(_, depth)| depth);
            let margin = old.get(..line.layout.margin?).unwrap_or(&old);
            let mut new = match line.layout.comment.map(|at| at.of(&old)) {
                _ if !line.layout.is_blank() => self.statement(number, line, &old, depth(next)?),
                // A comment at the margin stays there. Any other lines up with the statement below it.
                Some(comment) if line.layout.depth > 0 => {
                    " ".repeat(depth(next).unwrap_or(line.layout.depth)) + comment
                }
                Some(comment) => comment.to_owned(),
                None if margin.is_empty() => String::new(),
                None => return None,
            };
            if splits_a_misread_letter(&old, &new) {
                new.truncate(new.len() - new.trim_ascii_start().len());
                new += old.get(line.layout.indent..)?.trim_ascii_end();
            }
            // Markdown would take our indentation to fill a short margin, and a `>` takes one space as its own.
            let full = if new.is_empty() { 0 } else { fence_indent.max(margin.contains('>').into()) };
            let margin = margin.to_owned() + &" ".repeat(full.saturating_sub(indent_of_margin(margin)));
            let new = margin.clone() + &new.replace('\n', &format!("\n{margin}"));
            (new != old).then(|| Edit::replace(Cols::new(0, old.len()).on(number), new))
        };
        block.lines.clone().filter_map(edit).collect()
    }

    fn statement(&self, number: usize, line: &Line, old: &str, depth: usize) -> String {
        let indent = |depth: usize| " ".repeat(depth);
        let canonical =
            if self.unread.contains(&number) { None } else { self.canonical(number, line, old, depth) };
        if !self.indents {
            let code = canonical
                .filter(|lines| lines.len() == 1 && line.row().is_none())
                .and_then(|mut lines| lines.pop());
            let code = code.as_deref().map_or(line.layout.code.of(old), str::trim_start);
            return format!(
                "{}{code}{}",
                &old[line.layout.margin.unwrap_or_default()..line.layout.code.start],
                old[line.layout.code.end..].trim_end()
            );
        }
        let Some(mut lines) = canonical else {
            let depth = if line.row().is_some_and(|row| row.turn.is_some()) {
                depth.saturating_sub(STEP)
            } else {
                depth
            };
            // A bullet would put a header deeper than the one above it.
            return indent(depth)
                + old[if line.keyword.is_some() { line.layout.code.start } else { line.layout.indent }..]
                    .trim_end();
        };
        if let (Some(comment), Some(first)) = (line.layout.comment, lines.first_mut()) {
            // The gap is kept, because people line their comments up.
            *first +=
                &(indent(Cols::new(line.layout.code.end, comment.start).of(old).chars().count().max(1))
                    + comment.of(old));
        }
        lines.join("\n")
    }

    /// Several lines, if several entries shared this one.
    fn canonical(&self, number: usize, line: &Line, old: &str, depth: usize) -> Option<Vec<String>> {
        let indented = |depth: usize, text: String| " ".repeat(depth) + &text;
        let respelled = |entries: &[Entry]| {
            entries.iter().map(|entry| self.respelled(number, entry, old)).collect::<Vec<_>>()
        };
        let with = |statement| Line { statement, ..line.clone() };
        if line.label(old).is_some() || self.file.creatures_on(number).any(|creature| creature.has_remark) {
            return None;
        }
        match &line.statement {
            Statement::Entries(entries) => {
                let header = line.keyword().map(|keyword| indented(depth, keyword.to_string()));
                let (depth, section) = if header.is_some() {
                    (depth + STEP, Section::Roster)
                } else {
                    (depth, line.context.section)
                };
                let context = Context { section, deeper: depth > 0 };
                let alone = |entry| {
                    canonical_line(&Line { keyword: None, context, ..with(Statement::Entries(vec![entry])) })
                };
                let entries: Option<Vec<String>> = respelled(entries)
                    .into_iter()
                    .map(|entry| Some(indented(depth, alone(entry)?)))
                    .collect();
                Some(header.into_iter().chain(entries?).collect::<Vec<_>>()).filter(|lines| !lines.is_empty())
            }
            Statement::Party { title, members } => {
                let party = with(Statement::Party { title: title.clone(), members: respelled(members) });
                Some(vec![indented(depth, canonical_line(&party)?)])
            }
            Statement::Row(row) => {
                let text = canonical_line(line)?;
                let after_score = text.trim_start_matches(['>', ' ']).split_once(' ')?.1;
                Some(vec![indented(
                    depth.saturating_sub(STEP),
                    row_start(row.score, row.turn.is_some()) + after_score,
                )])
            }
            _ => Some(vec![indented(depth, canonical_line(line)?)]),
        }
    }

    /// Known names in their stat block's spelling, and counts in digits.
    fn respelled(&self, line: usize, entry: &Entry, text: &str) -> Entry {
        let at = entry.at.on(line);
        let creature = self.file.creatures_on(line).find(|creature| creature.at == at);
        let written = match creature {
            Some(creature) => creature.written.clone(),
            None => self
                .file
                .characters_on(line)
                .find(|character| character.at == at)
                .map_or_else(|| entry.name.clone(), |character| character.name.clone()),
        };
        let mut entry = entry.clone();
        let is_in_name = |count: &Count| written.as_ref().is_some_and(|name| name.at.start == count.at.start);
        entry.count =
            entry.count.filter(|count| !is_in_name(count)).map(|count| Count { spelled: None, ..count });
        let spelling = |name: &Word| {
            self.file.analysis.definitions.find(&name.text).map_or(name.text.clone(), |found| found.spelling)
        };
        let is_looked_up =
            creature.is_some_and(|creature| creature.block.is_some()) && entry.like().is_none();
        entry.name =
            written.map(|name| if is_looked_up { Word { text: spelling(&name), ..name } } else { name });
        for property in &mut entry.properties {
            if let Property::Like(like) = &mut property.value {
                like.text = if property.at.of(text).contains(['[', '"', '“']) {
                    property.at.of(text)[4..].trim().to_owned()
                } else {
                    spelling(like)
                };
            }
        }
        entry
    }
}

/// The indentation of each statement in a block.
fn depths<'a>(block: &Block, statements: impl Iterator<Item = (usize, &'a Line)>) -> Vec<(usize, usize)> {
    // With no `encounter` line above them, the sides stand at the margin.
    let (mut body, mut under_header, mut in_part) = (0, false, false);
    let mut has_a_feature = false;
    let mut depth = |number: usize, line: &Line| match line.keyword() {
        Some(keyword) if number == block.lines.start && block.kind != BlockKind::Preamble => {
            (under_header, in_part) = (keyword.side().is_none(), keyword.side().is_some());
            body = if under_header { STEP } else { 0 };
            0
        }
        Some(keyword) if keyword.belongs_to_file() => 0,
        Some(keyword) if keyword.side().is_some() => {
            in_part = true;
            body
        }
        Some(Keyword::Absent)
            if !matches!(block.kind, BlockKind::Encounter | BlockKind::Preamble | BlockKind::Day) =>
        {
            0
        }
        Some(Keyword::Party) => STEP,
        Some(Keyword::Note | Keyword::Treasure)
            if line.context.section == Section::Party && block.kind != BlockKind::Party =>
        {
            2 * STEP
        }
        Some(_) if under_header || !in_part => body,
        Some(_) => STEP,
        None => match line.context.section {
            Section::Party if block.kind != BlockKind::Party => 2 * STEP,
            Section::Rows if under_header || in_part => 2 * STEP,
            Section::Rows => STEP,
            Section::Stats | Section::Class => {
                has_a_feature |=
                    line.bare_stats().any(|stat| matches!(stat, Stat::Feature(_) | Stat::Multiattack(_)));
                if has_a_feature && line.bare_stats().any(Stat::continues_a_feature) {
                    body + STEP
                } else {
                    body
                }
            }
            _ if in_part => body + STEP,
            _ => body,
        },
    };
    statements.map(|(number, line)| (number, depth(number, line))).collect()
}
