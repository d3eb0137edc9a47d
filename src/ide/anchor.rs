//! Finding a line again after the text has changed, since an action can be run long after it was listed.

use serde::{Deserialize, Serialize};

use crate::syntax::Document;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    text: String,
    /// Its place among the lines with the same text, and their number.
    nth: usize,
    twins: usize,
}

impl Anchor {
    pub fn new(document: &Document, line: usize) -> Self {
        let text = document.line_text(line).into_owned();
        let twins = document.lines_equal_to(&text);
        Self { nth: twins.partition_point(|&twin| twin < line), twins: twins.len(), text }
    }

    /// `None` if the line has changed, or can no longer be told from its twins.
    pub fn find(&self, document: &Document) -> Option<usize> {
        let twins = document.lines_equal_to(&self.text);
        twins.get(self.nth).copied().filter(|_| twins.len() == self.twins)
    }
}
