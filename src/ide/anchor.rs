//! Finding a line again after the text has changed, since an action can be run long after it was listed.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::syntax::{Block, BlockKind, Document};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// Its block's header and its own text, so that the same line in another encounter is not mistaken for it.
    mark: Mark,
    /// This is the line's place among those with the same mark, and `twins` is how many there are.
    nth: usize,
    twins: usize,
}

type Mark = (String, String);

impl Anchor {
    /// One for each of `lines`, from a single pass over the text.
    pub fn all(document: &Document, lines: &[usize]) -> Vec<Self> {
        let marks: Vec<Mark> = lines.iter().map(|&line| mark(document, line)).collect();
        let twins = lines_with(document, &marks);
        let anchor = |(line, mark): (&usize, &Mark)| {
            let twins = twins.get(mark).map(Vec::as_slice).unwrap_or_default();
            Self { mark: mark.clone(), nth: twins.partition_point(|twin| twin < line), twins: twins.len() }
        };
        lines.iter().zip(&marks).map(anchor).collect()
    }

    /// `None` if the line has changed, or can no longer be told from its twins.
    pub fn find(&self, document: &Document) -> Option<usize> {
        let twins = lines_with(document, std::slice::from_ref(&self.mark)).remove(&self.mark)?;
        if twins.len() == self.twins { twins.get(self.nth).copied() } else { None }
    }
}

fn mark(document: &Document, line: usize) -> Mark {
    let header = |block: &Block| match block.kind {
        BlockKind::Preamble => block.heading.clone().unwrap_or_default(),
        _ => document.line_text(block.lines.start).into_owned(),
    };
    (document.block_at(line).map(header).unwrap_or_default(), document.line_text(line).into_owned())
}

/// The lines of each mark whose own text is one of these marks'.
fn lines_with(document: &Document, marks: &[Mark]) -> HashMap<Mark, Vec<usize>> {
    let texts: HashSet<&str> = marks.iter().map(|(_, text)| text.as_str()).collect();
    let mut found = HashMap::<Mark, Vec<usize>>::new();
    if texts.is_empty() {
        return found;
    }
    for (line, _) in document.line_texts().enumerate().filter(|(_, text)| texts.contains(text.as_ref())) {
        found.entry(mark(document, line)).or_default().push(line);
    }
    found
}
