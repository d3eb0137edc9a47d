//! What has happened in a document's fights. It follows the text, so a step that is undone leaves it.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::syntax::Document;
use crate::text::Edit;
use crate::tracker::LogLine;

const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct FightLog {
    steps: Vec<Step>,
    /// The steps after these were undone, or the editor has yet to make their edit.
    made: usize,
}

#[derive(Clone, Debug)]
struct Step {
    lines: Vec<LogLine>,
    /// Digests of the text.
    before: u64,
    after: u64,
}

impl FightLog {
    /// The step shows once the text has had its edits.
    pub fn add(&mut self, document: &Document, edits: &[Edit], lines: Vec<LogLine>) {
        if lines.is_empty() {
            return;
        }
        let mut edited = document.clone();
        edited.apply_own(edits.to_vec());
        self.steps.truncate(self.made);
        self.steps.drain(..self.made.saturating_sub(MOST_STEPS));
        self.made = self.steps.len();
        let step = Step { lines, before: digest(document), after: digest(&edited) };
        self.made += usize::from(step.before == step.after);
        self.steps.push(step);
    }

    pub fn follow(&mut self, document: &Document) {
        if self.steps.is_empty() {
            return;
        }
        let now = digest(document);
        let (made, undone) = self.steps.split_at(self.made);
        if let Some(last) = undone.iter().position(|step| step.after == now) {
            // A miss changes nothing, and comes back with the step before it.
            let misses = undone[last + 1..].iter().take_while(|step| step.before == now && step.after == now);
            self.made += last + 1 + misses.count();
        } else if let Some(first) = made.iter().rposition(|step| step.before == now && step.after != now) {
            self.made = first;
        }
    }

    /// The oldest comes first.
    pub fn steps(&self) -> impl Iterator<Item = &[LogLine]> {
        self.steps[..self.made].iter().map(|step| step.lines.as_slice())
    }
}

/// It leaves out line ends, which an editor may change as it makes an edit.
fn digest(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    document.line_texts().filter(|line| !line.is_empty()).for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}
