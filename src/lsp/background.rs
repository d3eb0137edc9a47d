//! Runs slow work on one thread of its own, and keeps what it finds.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::ide::{Finding, Slow};
use crate::odds::Cancel;

/// Past this many, the older half is forgotten.
const MOST_KEPT: usize = 512;

#[derive(Default)]
pub struct Background {
    /// Each with the tick at which it was last wanted.
    found: HashMap<u64, (Arc<Finding>, u64)>,
    tick: u64,
    waiting: VecDeque<Slow>,
    running: Option<u64>,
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
    pub fn ask(&mut self, slow: Slow, is_urgent: bool) -> Option<Arc<Finding>> {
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
            self.waiting.retain(|other| other.key != slow.key);
            self.waiting.push_front(slow);
        } else if self.waiting.len() < MOST_KEPT / 4 && self.waiting.iter().all(|other| other.key != slow.key)
        {
            self.waiting.push_back(slow);
        }
        None
    }

    /// The text has changed. The editor asks again for whatever it still needs.
    pub fn cancel(&mut self) {
        self.waiting.clear();
        std::mem::take(&mut self.cancel).cancel();
    }

    /// `None` if there is nothing to do, or a job is running.
    pub fn start(&mut self) -> Option<Job> {
        self.waiting.retain(|slow| !self.found.contains_key(&slow.key));
        let slow = self.running.is_none().then(|| self.waiting.pop_front())??;
        self.running = Some(slow.key);
        Some(Job(slow, self.cancel.clone()))
    }

    /// Returns whether anything was found.
    pub fn finish(&mut self, finding: Option<Finding>) -> bool {
        let Some((key, finding)) = self.running.take().zip(finding) else { return false };
        if self.found.len() >= MOST_KEPT {
            let mut ticks: Vec<u64> = self.found.values().map(|&(_, wanted)| wanted).collect();
            let middle = *ticks.select_nth_unstable(MOST_KEPT / 2).1;
            self.found.retain(|_, (_, wanted)| *wanted >= middle);
        }
        self.found.insert(key, (Arc::new(finding), self.tick));
        true
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }
}
