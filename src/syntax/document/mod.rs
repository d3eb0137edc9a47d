//! A file's text with the reading of each line, kept in step through edits.

mod reading;
mod size;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ropey::{Rope, RopeSlice};

use self::reading::{Reading, Untouched};
use self::size::Size;
pub use self::size::{MOST_ALIKE, Oversize};
use super::entry::Entry;
use super::keyword::Keyword;
use super::line::Line;
use super::outline::Block;
use crate::text::{Edit, Position, Span};

/// Cheap to copy: the text and the lines are shared.
#[derive(Clone, Debug)]
pub struct Document {
    pub flavor: Flavor,
    text: Rope,
    /// `None` for Markdown's prose, and during an edit for a line that has yet to be read.
    lines: Arc<Vec<Option<Arc<Line>>>>,
    blocks: Arc<Vec<Block>>,
    /// The last line of each Markdown fence that was never closed, though more text follows.
    pub cut_fences: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    Enc,
    /// Only its `enc` fences are read.
    Markdown,
}

impl Flavor {
    /// `None` for a name that has neither kind's ending.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "enc" => Some(Self::Enc),
            "md" | "markdown" => Some(Self::Markdown),
            _ => None,
        }
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.flavor == other.flavor && self.text == other.text
    }
}

impl Document {
    pub fn new(text: &str, flavor: Flavor) -> Self {
        Self::of(text, flavor, &mut Reading::default())
    }

    /// Gives up on a text that says more than memory can be trusted to hold.
    pub fn within_limits(text: &str, flavor: Flavor) -> Result<Self, Oversize> {
        if let Some(limit) = Size::at_least(text).passed_limit() {
            return Err(limit);
        }
        let mut reading = Reading::within_limits();
        let document = Self::of(text, flavor, &mut reading);
        reading.size.and_then(|size| size.passed_limit()).map_or(Ok(document), Err)
    }

    fn of(text: &str, flavor: Flavor, reading: &mut Reading) -> Self {
        let text = Rope::from_str(text);
        let mut document = Self {
            flavor,
            lines: Arc::new(vec![None; text.len_lines()]),
            text,
            blocks: Arc::default(),
            cut_fences: Vec::new(),
        };
        document.read(Untouched::default(), reading);
        document
    }

    pub fn text(&self) -> String {
        self.text.to_string()
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn block_at(&self, line: usize) -> Option<&Block> {
        self.blocks
            .get(self.blocks.partition_point(|block| block.lines.end <= line))
            .filter(|block| block.lines.contains(&line))
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, number: usize) -> Option<&Line> {
        self.lines.get(number)?.as_deref()
    }

    /// The lines in a range that say something, with their numbers.
    pub fn statements(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &Line)> + Clone {
        range
            .filter_map(|number| Some((number, self.line(number)?)))
            .filter(|(_, line)| !line.layout.is_blank())
    }

    /// The settings, and the lines that may feed the ledger. Blocks with none are passed over unread.
    pub fn far_reaching(&self) -> impl Iterator<Item = (usize, &Line)> {
        let blocks = self.blocks.iter().filter(|block| block.reaches_far);
        blocks.flat_map(|block| self.statements(block.lines.clone())).filter(|(_, line)| line.reaches_far())
    }

    /// Whether it has a `carry over` line.
    pub fn carries_over(&self) -> bool {
        self.far_reaching().any(|(_, line)| line.keyword() == Some(Keyword::CarryOver))
    }

    /// The entry that stands at a place.
    pub fn entry(&self, at: Span) -> Option<&Entry> {
        self.line(at.line)?.entries().iter().find(|entry| entry.at == at.cols)
    }

    /// Leaves out the line end. It is empty past the end of the file.
    pub fn line_text(&self, number: usize) -> Cow<'_, str> {
        self.text.get_line(number).map(without_line_end).unwrap_or_default()
    }

    pub fn line_texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.text.lines().map(without_line_end)
    }

    pub fn slice(&self, span: Span) -> String {
        span.cols.of(&self.line_text(span.line)).to_owned()
    }

    pub fn start_of_line(&self, line: usize) -> Position {
        Position { line, column: 0 }
    }

    pub fn end_of_line(&self, line: usize) -> Position {
        Position { line, column: self.line_text(line).len() }
    }

    /// Where a message about a whole line belongs: on its keyword, if it has one.
    pub fn start_of(&self, number: usize) -> Span {
        self.line(number)
            .map(|line| line.keyword.map_or(line.layout.code, |(_, at)| at))
            .unwrap_or_default()
            .on(number)
    }

    /// An edit whose `\n`s are this file's own line ends.
    pub fn with_line_ends(&self, edit: Edit) -> Edit {
        let ending = |number: usize| {
            let line: Cow<str> = self.text.get_line(number)?.into();
            ["\r\n", "\r", "\n"].into_iter().find(|ending| line.ends_with(ending))
        };
        match ending(edit.start.line).or_else(|| ending(0)) {
            Some("\n") | None => edit,
            Some(ending) => Edit { text: edit.text.replace('\n', ending), ..edit },
        }
    }

    /// Applies edits that all refer to the text as it is now. Positions past an end are moved to it.
    pub fn apply(&mut self, edits: &[Edit]) {
        let mut last_first: Vec<&Edit> = edits.iter().collect();
        last_first.sort_by_key(|edit| (edit.start, edit.end));
        let untouched = last_first.into_iter().rev().map(|edit| self.splice(edit));
        if let Some(untouched) = untouched.reduce(Untouched::by_both) {
            self.read(untouched, &mut Reading::default());
        }
    }

    /// The same for edits of our own, whose `\n`s stand for this file's line ends.
    pub fn apply_own(&mut self, edits: Vec<Edit>) {
        self.apply(&edits.into_iter().map(|edit| self.with_line_ends(edit)).collect::<Vec<_>>());
    }

    fn splice(&mut self, edit: &Edit) -> Untouched {
        let (start, end) =
            (self.char_index(edit.start.min(edit.end)), self.char_index(edit.start.max(edit.end)));
        // One line more above, since the edit may join its CR to an LF.
        let stale = self.text.char_to_line(start).saturating_sub(1)..self.text.char_to_line(end) + 1;
        self.text.remove(start..end);
        self.text.insert(start, &edit.text);
        let fresh = stale.len() + self.text.len_lines() - self.lines.len();
        let untouched = Untouched { first: stale.start, last: self.lines.len() - stale.end };
        Arc::make_mut(&mut self.lines).splice(stale, std::iter::repeat_n(None, fresh));
        untouched
    }

    fn char_index(&self, position: Position) -> usize {
        match self.text.try_line_to_byte(position.line) {
            Ok(start) if position.line < self.text.len_lines() => {
                self.text.byte_to_char(start + position.column.min(self.line_text(position.line).len()))
            }
            _ => self.text.len_chars(),
        }
    }
}

fn without_line_end(line: RopeSlice<'_>) -> Cow<'_, str> {
    match line.as_str() {
        Some(text) => text.trim_end_matches(['\r', '\n']).into(),
        None => line.to_string().trim_end_matches(['\r', '\n']).to_owned().into(),
    }
}
