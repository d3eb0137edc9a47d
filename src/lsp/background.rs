//! The queue of slow work, and what it has found. The backend runs one job at a time, off the request path.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lru::LruCache;
use tower_lsp_server::ls_types::Uri;

use crate::cancel::Cancel;
use crate::ide::{BackgroundJob, Finding};

/// One answer asks no more questions than this. If they did not all fit in the cache, they would push each other out
/// and be asked for without end.
pub const MOST_PER_ANSWER: usize = 512;

const MOST_KEPT: NonZeroUsize = NonZeroUsize::new(2 * MOST_PER_ANSWER).unwrap();

/// A document's further questions join the queue when the editor asks again, which it does once these are answered.
const MOST_WAITING_PER_DOCUMENT: usize = 128;

pub struct Background {
    found: LruCache<u64, Arc<Finding>>,
    /// A question is here once for each document that asked it, so that closing one leaves it for the others.
    waiting: VecDeque<(BackgroundJob, Uri)>,
    running: Option<(u64, Uri)>,
    cancel: Cancel,
}

impl Default for Background {
    fn default() -> Self {
        Self {
            found: LruCache::new(MOST_KEPT),
            waiting: VecDeque::new(),
            running: None,
            cancel: Cancel::default(),
        }
    }
}

pub struct Job(BackgroundJob, Cancel);

impl Job {
    /// Work that panics finds nothing, and is not tried again.
    pub fn run(self) -> Option<Finding> {
        catch_unwind(AssertUnwindSafe(|| self.0.run(&self.1))).unwrap_or_else(|_| Some(Finding::default()))
    }
}

impl Background {
    /// If it is not ready, it joins the queue: at the front if the DM is looking at it.
    pub fn ask(&mut self, wanted: BackgroundJob, uri: &Uri, is_urgent: bool) -> Option<Arc<Finding>> {
        if let Some(finding) = self.found.get(&wanted.key) {
            return Some(Arc::clone(finding));
        }
        if wanted.is_optional {
            return None;
        }
        let is_the_same = |(other, asker): &(BackgroundJob, Uri)| other.key == wanted.key && asker == uri;
        if is_urgent {
            self.waiting.retain(|waiting| !is_the_same(waiting));
            self.waiting.push_front((wanted, uri.clone()));
        } else if !self.waiting.iter().any(is_the_same)
            && self.waiting.iter().filter(|(_, asker)| asker == uri).count() < MOST_WAITING_PER_DOCUMENT
        {
            self.waiting.push_back((wanted, uri.clone()));
        }
        None
    }

    /// Stops the work for a document that has changed or been closed. The editor asks again for whatever it still needs.
    pub fn cancel(&mut self, changed: &Uri) {
        self.waiting.retain(|(_, uri)| uri != changed);
        if self.running.as_ref().is_some_and(|(_, uri)| uri == changed) {
            std::mem::take(&mut self.cancel).cancel();
        }
    }

    /// Gives `None` if there is nothing to do, or a job is running.
    pub fn start(&mut self) -> Option<Job> {
        if self.running.is_some() {
            return None;
        }
        self.waiting.retain(|(wanted, _)| !self.found.contains(&wanted.key));
        let (wanted, uri) = self.waiting.pop_front()?;
        self.running = Some((wanted.key, uri));
        Some(Job(wanted, self.cancel.clone()))
    }

    /// Returns whether anything was found.
    pub fn finish(&mut self, finding: Option<Finding>) -> bool {
        let Some(((key, _), finding)) = self.running.take().zip(finding) else { return false };
        self.found.put(key, Arc::new(finding));
        true
    }
}
