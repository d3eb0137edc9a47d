//! Making edits that fit a document's own layout. `\n` in one stands for the document's line end.

use std::ops::Range;

use super::document::Document;
use super::keyword::Keyword;
use super::outline::Block;
use crate::text::{Cols, Edit, Position, joined};

impl Document {
    /// What a new line needs in front of it to stand level with this one.
    pub fn indentation(&self, number: usize) -> String {
        let width = self.line(number).map_or(0, |line| line.layout.indent);
        self.line_text(number).get(..width).unwrap_or_default().to_owned()
    }

    /// An entry on the next line is indented a step deeper if this line is a header.
    pub fn indentation_below(&self, number: usize) -> String {
        self.indentation(number)
            + if self.line(number).is_some_and(|line| line.keyword.is_some()) { "  " } else { "" }
    }

    /// Gives the indentation for a new statement in the block on these lines.
    pub fn body_indentation(&self, lines: Range<usize>) -> String {
        let has_header = self.line(lines.start).is_some_and(|line| line.keyword.is_some());
        let body = self
            .statements(lines.start + 1..lines.end)
            .find(|(_, line)| !line.keyword().is_some_and(Keyword::belongs_to_file));
        match body {
            Some((first, _)) if has_header => self.indentation(first),
            _ => self.indentation_below(lines.start),
        }
    }

    pub fn insert_above(&self, line: usize, text: &str) -> Edit {
        Edit::insert(Position { line, column: 0 }, format!("{text}\n"))
    }

    pub fn insert_below(&self, line: usize, text: &str) -> Edit {
        Edit::insert(self.end_of_line(line), format!("\n{text}"))
    }

    /// Puts a line of its own above the first statement, and below any opening comments.
    pub fn insert_at_top(&self, text: &str) -> Edit {
        let first = self.statements(0..self.line_count()).next().map_or(0, |(number, _)| number);
        let is_comment = |&line: &usize| self.line(line).is_some_and(|line| line.layout.comment.is_some());
        // A comment that touches the first statement is about that statement.
        let line = (0..first).rev().take_while(is_comment).last().unwrap_or(first);
        let margin = self.indentation(first);
        self.insert_above(line, &format!("{margin}{text}\n{}", margin.trim_end()))
    }

    /// Takes a statement away, and leaves any comment on its line.
    pub fn remove_statement(&self, line: usize) -> Edit {
        match self.line(line).and_then(|line| Some(Cols::new(line.layout.indent, line.layout.comment?.start)))
        {
            Some(statement) => Edit::replace(statement.on(line), ""),
            None => self.remove_line(line),
        }
    }

    /// The edits that make another text of this one. They touch only what differs, so cursors stay where they are.
    pub fn edits_toward(&self, other: &Self) -> Vec<Edit> {
        let (old, new): (Vec<_>, Vec<_>) = (self.line_texts().collect(), other.line_texts().collect());
        // The first lines are always paired, so that there is a line to insert below.
        let most = old.len().min(new.len()) - 1;
        let same_below =
            old.iter().rev().zip(new.iter().rev()).take(most).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[..old.len() - same_below], &new[..new.len() - same_below]);
        let last = old.len().min(new.len()) - 1;
        let mut edits: Vec<Edit> =
            (0..=last).filter_map(|line| difference(line, &old[line], &new[line])).collect();
        if old.len() != new.len() {
            let text: String = new[last + 1..].iter().map(|line| format!("\n{line}")).collect();
            edits.push(Edit { start: self.end_of_line(last), end: self.end_of_line(old.len() - 1), text });
        }
        edits
    }

    pub fn remove_line(&self, line: usize) -> Edit {
        self.remove_lines(line..line + 1)
    }

    /// Takes the line end before them too, which also works for a last line that has none after it.
    pub fn remove_lines(&self, lines: Range<usize>) -> Edit {
        let (start, end) = match lines.start.checked_sub(1) {
            Some(above) => (self.end_of_line(above), self.end_of_line(lines.end - 1)),
            None => (Position::default(), Position { line: lines.end, column: 0 }),
        };
        Edit { start, end, text: String::new() }
    }

    /// The lines that belong to a block. An award or a setting below it does not, and nor does a comment at the
    /// margin, which is about what follows.
    pub fn own_lines(&self, block: &Block) -> Range<usize> {
        let mut end = block.lines.start + 1;
        for (number, below) in block.lines.clone().skip(1).filter_map(|own| Some((own, self.line(own)?))) {
            if below.keyword.is_some() {
                break;
            } else if !below.layout.is_blank() || (below.layout.comment.is_some() && below.layout.depth > 0) {
                end = number + 1;
            }
        }
        block.lines.start..end
    }

    /// A block's lines without their margin, as they would stand in an `.enc` file of their own.
    pub fn block_text(&self, lines: Range<usize>) -> String {
        let margin = self.indentation(lines.start);
        let without_margin = |line| {
            let text = self.line_text(line);
            format!("{}\n", text.strip_prefix(&margin).unwrap_or(text.trim_start_matches(['>', ' '])))
        };
        lines.map(without_margin).collect()
    }

    /// Joins the lines with `\n`, so that they can be inserted somewhere else.
    pub fn lines_text(&self, lines: Range<usize>) -> String {
        joined(lines.map(|line| self.line_text(line)), "\n")
    }
}

fn difference(line: usize, old: &str, new: &str) -> Option<Edit> {
    let shared = |(old, new): (char, char)| (old == new).then(|| old.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
    (old != new)
        .then(|| Edit::replace(Cols::new(start, old.len() - end).on(line), &new[start..new.len() - end]))
}
