//! Gathers a file's diagnostics.

use crate::diagnostic::{Diagnostic, Fix, MOST_DETAILED};
use crate::text::Edit;

#[derive(Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        self.diagnostics.push(diagnostic);
    }

    /// Adds the faults that a line was read with.
    pub fn add_faults(&mut self, line: usize, faults: &[Diagnostic]) {
        faults.iter().for_each(|fault| self.add(fault.on_line(line)));
    }

    /// Offers a fix with the first diagnostic that was added since it had this length.
    pub fn offer_since(&mut self, length: usize, title: String, edits: Vec<Edit>) {
        if let Some(first) = self.diagnostics.get_mut(length) {
            first.fixes.insert(0, Fix { title, edits, is_a_guess: false });
        }
    }

    pub fn len(&self) -> usize {
        self.diagnostics.len()
    }

    pub fn since(&self, length: usize) -> &[Diagnostic] {
        &self.diagnostics[length..]
    }

    /// The first of the most severe that were added since it had this length.
    pub fn worst_since(&self, length: usize) -> Option<&Diagnostic> {
        self.diagnostics[length..].iter().min_by_key(|diagnostic| diagnostic.code.severity())
    }

    /// Runs `work`, and says whether it got through without adding an error.
    pub fn is_clean(&mut self, work: impl FnOnce(&mut Self)) -> bool {
        let before = self.errors;
        work(self);
        self.errors == before
    }

    /// Searching the bestiaries for a likely name is too slow to do for every line of a large, wrong file.
    pub fn wants_suggestions(&self) -> bool {
        self.diagnostics.len() < MOST_DETAILED
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        // Several characters of one entry may each have earned the same one.
        self.diagnostics.dedup();
        self.diagnostics
    }
}
