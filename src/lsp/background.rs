//! The queue of slow work, and what it has found. The backend runs one job at a time, off the request path.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tower_lsp_server::ls_types::Uri;

use crate::cancel::Cancel;
use crate::ide::{Finding, Slow};

/// Past this many, the older half is forgotten.
const MOST_KEPT: usize = 512;

#[derive(Default)]
pub struct Background {
    /// Each with the tick at which it was last wanted.
    found: HashMap<u64, (Arc<Finding>, u64)>,
    tick: u64,
    /// Each with the document that asked.
    waiting: VecDeque<(Slow, Uri)>,
    running: Option<(u64, Uri)>,
    cancel: Cancel,
}

pub struct Job(Slow, Cancel);

impl Job {
    /// Work that panics finds nothing, and is not tried again.
    pub fn run(self) -> Option<Finding> {
        catch_unwind(AssertUnwindSafe(|| self.0.run(&self.1))).unwrap_or_else(|_| Some(Finding::default()))
    }
}

impl Background {
    /// If it is not ready, it joins the queue: at the front if the DM is looking at it.
    pub fn ask(&mut self, slow: Slow, uri: &Uri, is_urgent: bool) -> Option<Arc<Finding>> {
        self.tick += 1;
        if let Some((finding, wanted)) = self.found.get_mut(&slow.key) {
            *wanted = self.tick;
            return Some(Arc::clone(finding));
        }
        if slow.is_optional {
            return None;
        }
        // More than can be kept would push each other out, and be asked for without end.
        if is_urgent {
            self.waiting.retain(|(other, _)| other.key != slow.key);
            self.waiting.push_front((slow, uri.clone()));
        } else if self.waiting.len() < MOST_KEPT / 4
            && self.waiting.iter().all(|(other, _)| other.key != slow.key)
        {
            self.waiting.push_back((slow, uri.clone()));
        }
        None
    }

    /// The text has changed. The editor asks again for whatever it still needs.
    pub fn cancel(&mut self, changed: &Uri) {
        self.waiting.retain(|(_, uri)| uri != changed);
        if self.running.as_ref().is_some_and(|(_, uri)| uri == changed) {
            std::mem::take(&mut self.cancel).cancel();
        }
    }

    /// `None` if there is nothing to do, or a job is running.
    pub fn start(&mut self) -> Option<Job> {
        self.waiting.retain(|(slow, _)| !self.found.contains_key(&slow.key));
        let (slow, uri) = self.running.is_none().then(|| self.waiting.pop_front())??;
        self.running = Some((slow.key, uri));
        Some(Job(slow, self.cancel.clone()))
    }

    /// Returns whether anything was found.
    pub fn finish(&mut self, finding: Option<Finding>) -> bool {
        let Some(((key, _), finding)) = self.running.take().zip(finding) else { return false };
        if self.found.len() >= MOST_KEPT {
            let mut ticks: Vec<u64> = self.found.values().map(|&(_, wanted)| wanted).collect();
            let middle = *ticks.select_nth_unstable(MOST_KEPT / 2).1;
            self.found.retain(|_, (_, wanted)| *wanted >= middle);
        }
        self.found.insert(key, (Arc::new(finding), self.tick));
        true
    }
}
