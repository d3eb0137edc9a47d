//! Finding a line again after the text has changed, since an action can be run long after it was listed.

use std::collections::HashMap;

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
    /// One for each of `lines`, from a single pass over the text.
    pub fn all(document: &Document, lines: &[usize]) -> Vec<Self> {
        let texts: Vec<String> = lines.iter().map(|&line| document.line_text(line).into_owned()).collect();
        let twins = lines_with(document, &texts);
        let anchor = |(line, text): (&usize, &String)| {
            let twins = twins.get(text.as_str()).map(Vec::as_slice).unwrap_or_default();
            Self { text: text.clone(), nth: twins.partition_point(|twin| twin < line), twins: twins.len() }
        };
        lines.iter().zip(&texts).map(anchor).collect()
    }

    /// `None` if the line has changed, or can no longer be told from its twins.
    pub fn find(&self, document: &Document) -> Option<usize> {
        let twins = lines_with(document, std::slice::from_ref(&self.text)).into_values().next()?;
        twins.get(self.nth).copied().filter(|_| twins.len() == self.twins)
    }
}

fn lines_with<'a>(document: &Document, texts: &'a [String]) -> HashMap<&'a str, Vec<usize>> {
    let mut found: HashMap<&str, Vec<usize>> = texts.iter().map(|text| (text.as_str(), Vec::new())).collect();
    for (number, text) in document.line_texts().enumerate().take_while(|_| !texts.is_empty()) {
        if let Some(lines) = found.get_mut(text.as_ref()) {
            lines.push(number);
        }
    }
    found
}
