//! Making edits that fit a document's own layout. `\n` in one stands for the document's line end.

use std::ops::Range;

use super::document::Document;
use super::keyword::Keyword;
use crate::text::{Edit, Position};

impl Document {
    /// What a new line needs in front of it to stand level with this one.
    pub fn indentation(&self, number: usize) -> String {
        let width = self.line(number).map_or(0, |line| line.layout.indent);
        self.line_text(number).get(..width).unwrap_or_default().to_owned()
    }

    /// For an entry on the next line: a step deeper if this one is a header.
    pub fn indentation_below(&self, number: usize) -> String {
        self.indentation(number)
            + if self.line(number).is_some_and(|line| line.keyword.is_some()) { "  " } else { "" }
    }

    /// For a new statement in the block on these lines.
    pub fn body_indentation(&self, lines: Range<usize>) -> String {
        let has_header = self.line(lines.start).is_some_and(|line| line.keyword.is_some());
        let body = self
            .statements(lines.start + 1..lines.end)
            .find(|(_, line)| !line.keyword().is_some_and(Keyword::belongs_to_file));
        body.filter(|_| has_header)
            .map_or_else(|| self.indentation_below(lines.start), |(first, _)| self.indentation(first))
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

    /// Takes the line end before it too, which also works for a last line that has none after it.
    pub fn remove_line(&self, line: usize) -> Edit {
        match line.checked_sub(1) {
            Some(above) => {
                Edit { start: self.end_of_line(above), end: self.end_of_line(line), text: String::new() }
            }
            None => {
                Edit { start: Position::default(), end: Position { line: 1, column: 0 }, text: String::new() }
            }
        }
    }
}
