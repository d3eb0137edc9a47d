//! Turns a stat block that was pasted from a book or a page into a `creature` block.

use std::ops::Range;

use crate::import::{Output, pasted};
use crate::model::{File, Refusal};
use crate::syntax::{BlockKind, Document, Entry, Flavor};
use crate::text::{Edit, Position, joined, key, readings};

/// No stat block is longer, in lines.
const LONGEST: usize = 250;
/// The name and the size stand above the Armor Class.
const HEAD: usize = 8;

pub fn convert(file: &File, line: usize) -> Result<Vec<Edit>, Refusal> {
    let document = &file.document;
    let lines =
        around(file, line).ok_or_else(|| Refusal("There is no pasted stat block here.".to_owned()))?;
    let texts: Vec<_> = lines.clone().map(|line| document.line_text(line)).collect();
    let mut output = Output::default();
    output.add("", Ok(pasted::monster(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>()).into()));
    let (mut block, summary) = output.finish();
    if let Some(error) = summary.errors.into_iter().next() {
        return Err(Refusal(error.message));
    }
    let name = block.lines().find_map(|line| line.strip_prefix("creature ")).unwrap_or_default().to_owned();
    if document.line(lines.start).is_none() {
        block = format!("```enc\n{block}```");
    }
    // In a quotation or a callout, it stays there.
    let margin = if document.flavor != Flavor::Enc && texts[0].starts_with('>') { "> " } else { "" };
    let block = joined(block.lines().map(|line| format!("{margin}{line}")), "\n");
    let set_apart = format!("{}\n{block}", margin.trim_end());
    let in_place = |text: String| Edit {
        start: Position { line: lines.start, column: 0 },
        end: document.end_of_line(lines.end - 1),
        text,
    };
    Ok(match Interrupted::by(document, &lines, &name) {
        Interrupted { entry: None, last: None } => vec![in_place(block)],
        Interrupted { entry: Some(entry), last: None } => vec![in_place(format!("{entry}\n{set_apart}"))],
        Interrupted { entry, last: Some(last) } => {
            vec![
                entry.map_or_else(|| document.remove_lines(lines.clone()), in_place),
                document.insert_below(last, &set_apart),
            ]
        }
    })
}

/// The block that a stat block was pasted into.
#[derive(Default)]
struct Interrupted {
    /// The line that puts the creature into the roster where it was pasted, unless it is there already.
    entry: Option<String>,
    /// Its last statement, if that is below the stat block. A `creature` line above it would take it away.
    last: Option<usize>,
}

impl Interrupted {
    fn by(document: &Document, pasted: &Range<usize>, name: &str) -> Self {
        // A pasted sentence may start with a keyword, so the blocks are those of the text without it.
        let mut without = document.clone();
        without.apply(&[document.remove_lines(pasted.clone())]);
        let above = pasted.start.checked_sub(1).and_then(|above| without.block_at(above));
        let below = || without.block_at(pasted.start).filter(|block| block.kind == BlockKind::Preamble);
        if document.line(pasted.start).is_none() {
            return Self::default();
        }
        let Some(block) = above.or_else(below) else {
            return Self::default();
        };
        let statements = without.statements(block.lines.clone());
        let last = statements.clone().next_back().map(|(last, _)| last).filter(|&last| last >= pasted.start);

        let entries = || statements.clone().flat_map(|(_, line)| line.entries());
        let is_named = |entry: &Entry| {
            entry.name.as_ref().is_some_and(|own| readings(&own.text).contains(&key(name.trim_matches('"'))))
        };
        let is_roster = block.kind == BlockKind::Encounter
            || (block.kind == BlockKind::Preamble && entries().next().is_some());
        let touching = statements
            .clone()
            .rfind(|&(number, _)| number < pasted.start)
            .filter(|&(number, _)| last.is_some() || number + 1 == pasted.start);
        let indentation = touching
            .map(|(number, _)| without.indentation_below(number))
            .or(last.map(|last| without.indentation(last)));
        let needs_entry = is_roster && !entries().any(is_named);
        let entry = if needs_entry { indentation.map(|indentation| indentation + name) } else { None };
        Self { entry, last: last.map(|last| last + pasted.len()) }
    }
}

/// The lines of the stat block that `line` is in, or just below. Only those nearby are looked at.
pub(super) fn around(file: &File, line: usize) -> Option<Range<usize>> {
    let document = &file.document;
    let near = line.saturating_sub(LONGEST)..document.line_count().min(line + HEAD);
    near.clone().rev().find(|&line| pasted::is_armor_class(&document.line_text(line)))?;
    let texts: Vec<_> = (near.start..document.line_count().min(line + LONGEST))
        .map(|line| document.line_text(line))
        .collect();
    let extents = pasted::find(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>());
    let mut all =
        extents.into_iter().map(|found| near.start + found.lines.start..near.start + found.lines.end);
    let lines = without_roster(file, all.rfind(|lines| lines.start <= line)?);
    // Pasting leaves the cursor after the last line end.
    (lines.end..line).all(|between| document.line_text(between).trim().is_empty()).then_some(lines)
}

/// The importer takes the lines that follow a stat block for more of its last paragraph.
fn without_roster(file: &File, lines: Range<usize>) -> Range<usize> {
    let document = &file.document;
    let Some(armor_class) = lines.clone().find(|&line| pasted::is_armor_class(&document.line_text(line)))
    else {
        return lines;
    };
    let mut last = armor_class;
    for number in armor_class + 1..lines.end {
        let (before, text) = (document.line_text(last), document.line_text(number));
        if text.trim().is_empty() {
            continue;
        }
        let follows_an_end =
            last + 1 < number || before.trim_end().trim_end_matches(['*', '_']).ends_with(['.', '!', ')']);
        let is_deeper = document.indentation(number).len() > document.indentation(last).len();
        if (follows_an_end || is_deeper)
            && !before.trim_end().ends_with(',')
            && is_ours(file, number, is_deeper)
        {
            return lines.start..last + 1;
        }
        last = number;
    }
    lines
}

/// Whether a line reads as part of an encounter, a party or a fight.
fn is_ours(file: &File, number: usize, is_deeper: bool) -> bool {
    let text = file.document.line_text(number);
    let code = text.trim_start_matches(['>', ' ', '\t']);
    // On its own, since what was pasted above it may have changed how it is read.
    let alone = Document::new(&format!("encounter\n  {code}"), Flavor::Enc);
    let Some(line) = alone.line(1).filter(|line| line.layout.code.start < line.layout.code.end || is_deeper)
    else {
        return false;
    };
    let is_a_sentence = code.contains(". ") || code.ends_with('.');
    let is_monster = |entry: &Entry| {
        let Some(name) = &entry.name else { return entry.count.is_some() && entry.has("cr") };
        let is_label = pasted::is_label(code);
        !is_label
            && (file.analysis.definitions.knows(&name.text)
                || entry.has("level")
                || (!is_a_sentence && (is_deeper || entry.is_plainly_a_creature())))
    };
    line.keyword.is_some()
        || (line.layout.is_blank() && is_deeper)
        || line.entries().first().is_some_and(is_monster)
}
