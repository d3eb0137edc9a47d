//! Where a line's indentation, statement and comment are, and whether it is within the limits.

use std::borrow::Cow;

use super::grammar::{self, Node, Rule};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{Cols, thousands};

const LONGEST_LINE: usize = 10_000;
const DEEPEST_BRACKETS: usize = 32;
const TAB_WIDTH: usize = 4;

/// None of this depends on the line's context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The column at which the `.enc` text starts, which in Markdown may be after a callout's `>`. `None` for prose.
    pub margin: Option<usize>,
    /// The column at which the indentation ends.
    pub indent: usize,
    /// How deep it looks. A list's bullet counts as going deeper, and so does the `>` on a row.
    pub depth: usize,
    /// The statement, without indentation, bullet or comment.
    pub code: Cols,
    pub comment: Option<Cols>,
    past_limit: bool,
}

impl Layout {
    /// `text` has spaces in its margin.
    pub(super) fn of(text: &str, margin: usize) -> Self {
        let indent = text.len() - text.trim_start().len();
        let widen =
            |width, letter| if letter == '\t' { width + TAB_WIDTH - width % TAB_WIDTH } else { width + 1 };
        let depth = text.get(margin..indent).unwrap_or_default().chars().fold(0, widen);
        let mut layout = Self {
            margin: Some(margin),
            indent,
            depth,
            code: Cols::new(indent, text.len()),
            comment: None,
            past_limit: is_too_long(text),
        };
        // Most lines can have no bullet and no comment, and the grammar would take a third of their time to say so.
        let is_plain = text.trim_start().starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(|byte| byte == b' ' || (byte.is_ascii_graphic() && byte != b'#'));
        if is_plain {
            layout.code.end = text.trim_end().len();
        }
        let needs_the_grammar = !is_plain && !layout.past_limit;
        for part in
            needs_the_grammar.then(|| grammar::parse(Rule::line, text)).flatten().into_iter().flatten()
        {
            match part.as_rule() {
                Rule::bullet => layout.depth += 1,
                Rule::code => layout.code = part.cols(),
                Rule::comment => layout.comment = Some(part.cols()),
                _ => {}
            }
        }
        layout.depth += usize::from(layout.code.of(text).starts_with('>'));
        layout.past_limit |= nests_too_deep(layout.code.of(text));
        layout
    }

    /// Such a line is not parsed at all.
    pub(super) fn passed_limit(&self, text: &str) -> Option<Diagnostic> {
        let message = || match is_too_long(text) {
            true => {
                format!("This line is longer than the limit of {} characters", thousands(LONGEST_LINE as u64))
            }
            false => format!("This line nests brackets past the limit of {DEEPEST_BRACKETS}"),
        };
        self.past_limit.then(|| Diagnostic::at(Code::Limit, self.code, message()))
    }

    pub fn is_blank(&self) -> bool {
        self.code.start == self.code.end && !self.past_limit
    }
}

/// With spaces in place of its margin, so that every column stays where it is.
pub(super) fn without_margin(text: &str, margin: usize) -> Cow<'_, str> {
    match text.get(margin..) {
        Some(rest) if margin > 0 => (" ".repeat(margin) + rest).into(),
        _ => text.into(),
    }
}

fn is_too_long(text: &str) -> bool {
    text.len() > LONGEST_LINE && text.chars().count() > LONGEST_LINE
}

/// Checked before parsing, because the parser recurses once for each bracket.
fn nests_too_deep(code: &str) -> bool {
    let mut depth = 0_usize;
    code.bytes().any(|byte| {
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        depth > DEEPEST_BRACKETS
    })
}
