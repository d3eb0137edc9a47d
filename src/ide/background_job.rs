//! Work that is too slow to do while the DM waits. A shell runs it elsewhere, and keeps what it finds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::cancel::Cancel;
use crate::cards::Card;

#[derive(Clone)]
pub struct BackgroundJob {
    /// The same for the same question, wherever in a file it stands.
    pub key: u64,
    /// It is only wanted if it has been found already.
    pub is_optional: bool,
    work: Arc<Work>,
}

type Work = dyn Fn(&Cancel) -> Option<Finding> + Send + Sync;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    /// Whoever asked knows which line each belongs on.
    pub hints: Vec<String>,
    pub card: Card,
}

/// Gives a finding if it is ready. If not, it may set to work on it.
pub type Findings<'a> = &'a mut dyn FnMut(BackgroundJob) -> Option<Arc<Finding>>;

impl BackgroundJob {
    pub(super) fn new(
        question: impl Hash,
        work: impl Fn(&Cancel) -> Option<Finding> + Send + Sync + 'static,
    ) -> Self {
        let mut hasher = DefaultHasher::new();
        question.hash(&mut hasher);
        Self { key: hasher.finish(), is_optional: false, work: Arc::new(work) }
    }

    pub(super) fn if_ready(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// `None` if it was cancelled.
    pub fn run(&self, cancel: &Cancel) -> Option<Finding> {
        (self.work)(cancel)
    }

    /// Runs the job on this thread, for a caller that can wait.
    pub fn run_here(self) -> Option<Arc<Finding>> {
        self.run(&Cancel::default()).map(Arc::new)
    }
}
