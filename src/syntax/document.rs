//! A file's text with the reading of each line, kept in step through edits.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ropey::{Rope, RopeSlice};

use super::entry::Entry;
use super::layout::{Layout, without_margin};
use super::line::Line;
use super::markdown::{self, Fence};
use super::outline::{Block, Outline};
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
        let text = Rope::from_str(text);
        let mut document = Self {
            flavor,
            lines: Arc::new(vec![None; text.len_lines()]),
            text,
            blocks: Arc::default(),
            cut_fences: Vec::new(),
        };
        document.read();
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

    /// The entry that stands at a place.
    pub fn entry(&self, at: Span) -> Option<&Entry> {
        self.line(at.line)?.entries().iter().find(|entry| entry.at == at.cols)
    }

    /// Without its line end. Empty past the end of the file.
    pub fn line_text(&self, number: usize) -> Cow<'_, str> {
        self.text.get_line(number).map(without_line_end).unwrap_or_default()
    }

    pub fn line_texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.text.lines().map(without_line_end)
    }

    pub fn slice(&self, span: Span) -> String {
        span.cols.of(&self.line_text(span.line)).to_owned()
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
        last_first.into_iter().rev().for_each(|edit| self.splice(edit));
        self.read();
    }

    /// The same for edits of our own, whose `\n`s stand for this file's line ends.
    pub fn apply_own(&mut self, edits: Vec<Edit>) {
        self.apply(&edits.into_iter().map(|edit| self.with_line_ends(edit)).collect::<Vec<_>>());
    }

    fn splice(&mut self, edit: &Edit) {
        let (start, end) =
            (self.char_index(edit.start.min(edit.end)), self.char_index(edit.start.max(edit.end)));
        // One line more above, since the edit may join its CR to an LF.
        let stale = self.text.char_to_line(start).saturating_sub(1)..self.text.char_to_line(end) + 1;
        self.text.remove(start..end);
        self.text.insert(start, &edit.text);
        let fresh = stale.len() + self.text.len_lines() - self.lines.len();
        Arc::make_mut(&mut self.lines).splice(stale, std::iter::repeat_n(None, fresh));
    }

    fn char_index(&self, position: Position) -> usize {
        match self.text.try_line_to_byte(position.line).ok().filter(|_| position.line < self.text.len_lines())
        {
            Some(start) => {
                self.text.byte_to_char(start + position.column.min(self.line_text(position.line).len()))
            }
            None => self.text.len_chars(),
        }
    }

    /// Reads the lines that are new, and those whose context an edit has changed.
    fn read(&mut self) {
        Arc::make_mut(&mut self.blocks).clear();
        if self.flavor == Flavor::Enc {
            return self.read_stretch(0..self.lines.len(), |_| 0, None);
        }
        let mut prose = 0;
        self.cut_fences.clear();
        for Fence { first_line, margins, heading, is_cut_short } in markdown::fences(&self.text) {
            let lines = first_line.min(self.lines.len())..first_line + margins.len();
            Arc::make_mut(&mut self.lines)[prose..lines.start].fill(None);
            prose = lines.end.min(self.lines.len());
            self.cut_fences.extend((is_cut_short && !margins.is_empty()).then(|| prose - 1));
            self.read_stretch(lines.start..prose, |line| margins[line - first_line], heading);
        }
        Arc::make_mut(&mut self.lines)[prose..].fill(None);
    }

    fn read_stretch(
        &mut self,
        lines: Range<usize>,
        margin: impl Fn(usize) -> usize,
        heading: Option<String>,
    ) {
        let mut outline = Outline::new(lines.start, heading);
        // An empty line reads the same as the last one did, so a file of them takes little memory.
        let mut empty: Option<Arc<Line>> = None;
        let slots = Arc::make_mut(&mut self.lines);
        for number in lines.clone() {
            let margin = margin(number);
            let is_current = |line: &Line| {
                line.layout.margin == Some(margin) && line.context == outline.context(line.layout.depth)
            };
            let line = match &mut slots[number] {
                Some(line) if is_current(line) => line,
                slot => {
                    let whole = without_line_end(self.text.line(number));
                    if let Some(same) = empty.as_ref().filter(|line| whole.is_empty() && is_current(line)) {
                        outline.push(number, same);
                        *slot = Some(Arc::clone(same));
                        continue;
                    }
                    let text = without_margin(&whole, margin.min(whole.len()));
                    let layout = Layout::of(&text, margin);
                    let line =
                        slot.insert(Arc::new(Line::read(&text, layout, outline.context(layout.depth))));
                    if whole.is_empty() {
                        empty = Some(Arc::clone(line));
                    }
                    line
                }
            };
            outline.push(number, line);
        }
        Arc::make_mut(&mut self.blocks).extend(outline.finish(lines.end));
    }
}

fn without_line_end(line: RopeSlice<'_>) -> Cow<'_, str> {
    match line.as_str() {
        Some(text) => text.trim_end_matches(['\r', '\n']).into(),
        None => line.to_string().trim_end_matches(['\r', '\n']).to_owned().into(),
    }
}
