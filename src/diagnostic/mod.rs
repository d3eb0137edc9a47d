//! What `enc` has to say about a file: one shape for the terminal, the editor and JSON.
//!
//! The message says what is wrong and the help says what to do, both in a DM's words.

mod code;

pub use code::{Code, Severity};

use crate::text::{Cols, Edit, Span};

/// Past this many in a file, diagnostics come without suggestions and snippets, which are slow to make.
pub const MOST_DETAILED: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// It is one possible answer to a question, so an editor must not apply it unasked.
    pub is_a_guess: bool,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into(), help: None, fixes: Vec::new() }
    }

    /// Makes a diagnostic for a line whose number is not known yet. [`Self::on_line`] places it later.
    pub fn at(code: Code, cols: Cols, message: impl Into<String>) -> Self {
        Self::new(code, cols.on(0), message)
    }

    pub fn on_line(&self, line: usize) -> Self {
        let mut placed = self.clone();
        placed.span.line = line;
        for edit in placed.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            (edit.start.line, edit.end.line) = (line, line);
        }
        placed
    }

    /// Adds a sentence to the help.
    pub fn help(mut self, sentence: impl Into<String>) -> Self {
        self.help = Some(match self.help {
            Some(earlier) => format!("{earlier} {}", sentence.into()),
            None => sentence.into(),
        });
        self
    }

    pub fn fix(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fixes.push(Fix { title: title.into(), edits: edits.into_iter().collect(), is_a_guess: false });
        self
    }

    /// Offers a fix that only the DM can know to be right.
    pub fn guess(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fixes.push(Fix { title: title.into(), edits: edits.into_iter().collect(), is_a_guess: true });
        self
    }

    /// Offers other text for a stretch of the same line.
    pub fn rewrite(self, cols: Cols, text: impl Into<String>) -> Self {
        let (span, text) = (cols.on(self.span.line), text.into());
        self.fix(format!("Change to `{text}`"), [Edit::replace(span, text)])
    }

    /// Asks "did you mean", and offers that in place of the marked text.
    pub fn suggest(self, likely: Option<impl ToString>) -> Self {
        let Some(likely) = likely.map(|likely| likely.to_string()) else { return self };
        let cols = self.span.cols;
        self.help(format!("Did you mean `{likely}`?")).rewrite(cols, likely)
    }

    /// The message and the help as one paragraph.
    pub fn sentences(&self) -> String {
        self.help.as_ref().map_or(self.message.clone(), |help| format!("{}. {help}", self.message))
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }
}

/// A user's text inside a message, cut short if it would drown the rest.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
