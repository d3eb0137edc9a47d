//! Reads the lines that are new, and those whose context an edit has changed.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use ropey::Rope;

use super::size::Size;
use super::{Document, Flavor, without_line_end};
use crate::syntax::layout::{Layout, without_margin};
use crate::syntax::line::Line;
use crate::syntax::markdown::{self, Fence};
use crate::syntax::outline::{BlockKind, Outline};

/// The limit keeps a file of lines that all differ from paying to remember them.
const MOST_REMEMBERED: usize = 4_096;

/// How many lines at each end of the text no edit has touched.
#[derive(Clone, Copy, Default)]
pub(super) struct Untouched {
    pub first: usize,
    pub last: usize,
}

impl Untouched {
    pub fn by_both(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.min(other.last) }
    }
}

/// What one reading carries from line to line, and from fence to fence.
#[derive(Default)]
pub(super) struct Reading {
    /// The key is a hash of the line's text. Most lines of a long file are repeats, which share one reading.
    recent: HashMap<u64, Arc<Line>>,
    /// With a size to keep, no more lines are read once it is past a limit.
    pub size: Option<Size>,
}

impl Reading {
    pub fn within_limits() -> Self {
        Self { size: Some(Size::default()), ..Self::default() }
    }
}

impl Document {
    pub(super) fn read(&mut self, untouched: Untouched, reading: &mut Reading) {
        match self.flavor {
            Flavor::Enc => self.read_between(untouched, reading),
            // One backtick can change what is a fence anywhere below it.
            Flavor::Markdown => self.read_fences(reading),
        }
    }

    /// Reads from the last header above the change to the first one below it that reads as it did before.
    fn read_between(&mut self, untouched: Untouched, reading: &mut Reading) {
        let count = self.lines.len();
        let first =
            self.blocks.partition_point(|block| block.lines.start < untouched.first).saturating_sub(1);
        let resumed = self.blocks.get(first).and_then(|block| {
            if first == 0 {
                return None;
            }
            let start = block.lines.start;
            Some((Outline::below_header(block, self.line(start - 1)?, self.line(start)?), start + 1, first))
        });
        let (outline, start, first) = resumed.unwrap_or_else(|| (Outline::new(0, None), 0, 0));

        let blocks = Arc::make_mut(&mut self.blocks);
        let removed = blocks.last().map_or(0, |block| block.lines.end).wrapping_sub(count);
        let mut walk =
            Walk { text: &self.text, slots: Arc::make_mut(&mut self.lines).as_mut_slice(), outline, reading };
        let mut settled = count.saturating_sub(untouched.last);
        let back_in_step = (start..count).find_map(|number| {
            if !walk.step(number, 0) {
                settled = settled.max(number + 1);
            }
            if number <= settled {
                return None;
            }
            let kind = walk.outline.opened_on(number)?;
            let old =
                blocks.binary_search_by_key(&number.wrapping_add(removed), |old| old.lines.start).ok()?;
            (blocks[old].kind == kind).then_some((number, old))
        });
        let (end, kept) = back_in_step.unwrap_or((count, blocks.len()));
        if removed != 0 {
            for block in &mut blocks[kept..] {
                block.lines = block.lines.start.wrapping_sub(removed)..block.lines.end.wrapping_sub(removed);
            }
        }
        blocks.splice(first..kept, walk.outline.finish(end));
    }

    fn read_fences(&mut self, reading: &mut Reading) {
        let (slots, mut blocks, mut prose) = (Arc::make_mut(&mut self.lines), Vec::new(), 0);
        self.cut_fences.clear();
        for Fence { first_line, margins, heading, is_cut_short } in markdown::fences(&self.text) {
            let start = first_line.min(slots.len());
            slots[prose..start].fill(None);
            prose = (first_line + margins.len()).min(slots.len());
            self.cut_fences.extend((is_cut_short && !margins.is_empty()).then(|| prose - 1));
            let mut walk = Walk { text: &self.text, slots, outline: Outline::new(start, heading), reading };
            for (number, &margin) in (start..prose).zip(&margins) {
                walk.step(number, margin);
            }
            blocks.extend(walk.outline.finish(prose));
        }
        slots[prose..].fill(None);
        self.blocks = Arc::new(blocks);
    }
}

struct Walk<'a> {
    text: &'a Rope,
    slots: &'a mut [Option<Arc<Line>>],
    outline: Outline,
    reading: &'a mut Reading,
}

impl Walk<'_> {
    /// Returns whether the line's earlier reading still held.
    fn step(&mut self, number: usize, margin: usize) -> bool {
        if self.reading.size.as_ref().is_some_and(|size| size.passed_limit().is_some()) {
            return false;
        }
        let is_current = |line: &&Arc<Line>| {
            line.layout.margin == Some(margin) && line.context == self.outline.context(line.layout.depth)
        };
        if let Some(line) = self.slots[number].as_ref().filter(is_current) {
            self.outline.push(number, line);
            return true;
        }
        let whole = without_line_end(self.text.line(number));
        let Reading { recent, size } = &mut *self.reading;
        let hash = recent.hasher().hash_one(&whole);
        let line = recent.get(&hash).filter(is_current).cloned().unwrap_or_else(|| {
            let text = without_margin(&whole, margin.min(whole.len()));
            let layout = Layout::of(&text, margin);
            let line = Arc::new(Line::read(&text, layout, self.outline.context(layout.depth)));
            if recent.len() == MOST_REMEMBERED {
                recent.clear();
            }
            recent.insert(hash, Arc::clone(&line));
            line
        });
        self.outline.push(number, &line);
        if let Some(size) = size {
            size.add(&line, &whole);
            if matches!(self.outline.opened_on(number), Some(BlockKind::Encounter | BlockKind::Preamble)) {
                size.add_encounter();
            }
        }
        self.slots[number] = Some(line);
        false
    }
}
