//! One document, kept in step with the editor's copy.

use tower_lsp_server::ls_types::*;

use super::config::Config;
use super::protocol::{self, BROKEN_CHARACTER};
use super::uri;
use crate::disk::Stored;
use crate::ide::{FightLog, Typing};
use crate::model::{File, Refusal, Scope};
use crate::syntax::{Document, Flavor};
use crate::text::{Cols, Edit};

#[derive(Clone)]
pub struct Open {
    pub uri: Uri,
    /// It is `None` for a file that was read from disk for one request.
    pub version: Option<i32>,
    pub file: File,
    pub typing: Option<Typing>,
    /// The line on which the last key was a digit, which may have made a score too wide.
    pub digit_on: Option<usize>,
    pub log: FightLog,
    /// The text may differ from the editor's, until the editor next sends all of it.
    pub missed_a_change: bool,
}

impl Open {
    pub fn new(uri: Uri, version: Option<i32>, file: File) -> Self {
        Self {
            uri,
            version,
            file,
            typing: None,
            digit_on: None,
            log: FightLog::default(),
            missed_a_change: false,
        }
    }

    pub fn from_disk(scope: Scope) -> Option<Self> {
        let path = scope.file.path();
        let (uri, document) =
            (uri::from_path(path)?, Document::new(&Stored::read(path).ok()?.text, Flavor::of(path)?));
        Some(Self::new(uri, None, File::new(document, scope)))
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        // If anything below panics, the change counts as missed.
        let mut missed_a_change = std::mem::replace(&mut self.missed_a_change, true);
        (self.version, self.digit_on) = (Some(version), None);
        self.file.change(|document| {
            for change in changes {
                let Some(Range { start, end }) = change.range else {
                    *document = Document::new(&change.text, document.flavor);
                    (self.typing, missed_a_change) = (None, false);
                    continue;
                };
                split_pair_at(document, start);
                split_pair_at(document, end);
                let (start, end) =
                    (protocol::position_in(document, start), protocol::position_in(document, end));
                let edit = Edit { start, end, text: change.text };
                self.typing = Typing::after(self.typing, document, &edit);
                if edit.text.ends_with(|letter: char| letter.is_ascii_digit()) && edit.text.len() <= 2 {
                    self.digit_on = Some(start.line);
                }
                document.apply(&[edit]);
            }
        });
        self.log.follow(&self.file.document);
        self.missed_a_change = missed_a_change;
    }

    /// An edit that is made from the wrong text would land in the wrong place.
    pub fn check_in_step(&self) -> Result<(), Refusal> {
        if !self.missed_a_change {
            return Ok(());
        }
        let name = self.file.id().to_string();
        let name = if name.is_empty() { self.uri.path().as_str() } else { &name };
        Err(Refusal(format!(
            "enc missed a change to {name}, and makes no edits from it until you close it and open it again."
        )))
    }

    pub fn diagnostics(&self, config: &Config) -> Vec<Diagnostic> {
        let shown = self.file.analysis.diagnostics.iter().filter(|diagnostic| config.shows(diagnostic.code));
        shown.map(|diagnostic| protocol::diagnostic(&self.file.document, diagnostic)).collect()
    }
}

/// An editor can change one half of a surrogate pair. Both halves become broken characters first, so that the other
/// keeps its column.
fn split_pair_at(document: &mut Document, position: Position) {
    let before = protocol::position_in(document, position);
    if protocol::position(document, before) == position {
        return;
    }
    let letter = document.line_text(before.line)[before.column..].chars().next();
    if let Some(letter) = letter {
        let pair = Cols::new(before.column, before.column + letter.len_utf8()).on(before.line);
        document.apply(&[Edit::replace(pair, String::from_iter([BROKEN_CHARACTER; 2]))]);
    }
}
