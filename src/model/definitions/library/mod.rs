//! The DM's own creatures, which every campaign sees. There may be thousands, so each is read when it is first named.
//!
//! A creature here builds only on its own file and on the built-in data, so one book cannot change another.

mod catalogue;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use catalogue::{Catalogue, Listing};
use catalogue::{FAULT, SPELL};

use super::{Definitions, Homebrew, homebrew};
use crate::bestiary::{Origin, StatBlock};
use crate::model::report::Report;
use crate::rules::Edition;
use crate::syntax::{Document, Flavor};
use crate::text::{FileId, key, readings};

/// A creature leans on no more blocks than this.
const MOST_BLOCKS: usize = 100;

/// Gives the part of a catalogue's text that has this start and length.
type Fetch = Box<dyn Fn(usize, usize) -> Option<String> + Send + Sync>;

pub struct Library {
    pub folder: PathBuf,
    /// It changes whenever one of the files does.
    pub stamp: u64,
    listings: String,
    lines: Vec<Range<usize>>,
    fetch: Fetch,
    read: Mutex<HashMap<(String, Edition), Option<Homebrew>>>,
}

/// A block as it is written in the library.
pub struct Source {
    pub name: String,
    pub is_a_spell: bool,
    pub text: String,
}

impl Library {
    pub fn new(folder: &Path, stamp: u64, listings: String, fetch: Fetch) -> Self {
        let mut start = 0;
        let ends = listings.match_indices('\n').map(|(at, _)| at).chain([listings.len()]);
        let lines = ends
            .map(|end| std::mem::replace(&mut start, end + 1)..end)
            .filter(|own| !own.is_empty())
            .collect();
        Self { folder: folder.to_owned(), stamp, listings, lines, fetch, read: Mutex::default() }
    }

    fn listing(&self, line: &Range<usize>) -> Listing<'_> {
        Listing::of(&self.listings[line.clone()])
    }

    /// Those whose key starts with some text, in order.
    fn starting<'a>(&'a self, start: &str) -> impl Iterator<Item = Listing<'a>> + use<'a> {
        let first = self.lines.partition_point(|line| self.listing(line).key < start);
        let count = self.lines[first..].partition_point(|line| self.listing(line).key.starts_with(start));
        self.lines[first..first + count].iter().map(|line| self.listing(line))
    }

    /// Each creature that has this key. The first is the one that is used.
    pub fn named<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Listing<'a>> {
        self.starting(key).take_while(move |own| own.key == key)
    }

    /// Every creature whose key starts with some text.
    pub fn creatures<'a>(&'a self, start: &str) -> impl Iterator<Item = Listing<'a>> + use<'a> {
        self.starting(start).filter(|own| !own.key.starts_with(SPELL) && own.key != FAULT)
    }

    /// A sentence about each file that could not be read, without its full stop.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.starting(FAULT).map(Listing::name)
    }

    pub(super) fn find(&self, key: &str, edition: Edition) -> Option<Homebrew> {
        let listing = self.named(key).next()?;
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.entry((key.to_owned(), edition)).or_insert_with(|| self.define(listing, edition)).clone()
    }

    fn define(&self, listing: Listing, edition: Edition) -> Option<Homebrew> {
        let text: String = self.sources(listing.key).into_iter().map(|source| source.text).collect();
        let mut definitions = Definitions { edition, ..Definitions::default() };
        let document = Document::new(&text, Flavor::Enc);
        homebrew::read(&[(&FileId::default(), &document)], &mut definitions, &mut [Report::default()]);
        let Homebrew { block, broken } = definitions.creatures.remove(listing.key)?;
        let origin = Origin::Written(listing.location(&self.folder));
        Some(Homebrew { block: Arc::new(StatBlock { origin, ..StatBlock::clone(&block) }), broken })
    }

    /// The creature that has this key, and then the creatures and spells of its file that it needs.
    pub fn sources(&self, creature: &str) -> Vec<Source> {
        let mut needed = Vec::from_iter(self.named(creature).next());
        let mut sources = Vec::new();
        while let Some(&listing) = needed.get(sources.len()).filter(|_| sources.len() < MOST_BLOCKS) {
            let (start, length) = listing.extent();
            let text = (self.fetch)(start, length).unwrap_or_default();
            let document = Document::new(&text, Flavor::Enc);
            for (_, line) in document.statements(0..document.line_count()) {
                let likes = line.stat_block_names().map(|name| readings(&name.text));
                let spells = line.bare_stats().flat_map(|stat| stat.spells());
                for keys in likes.chain(spells.map(|spell| vec![format!("{SPELL}{}", key(&spell.name))])) {
                    let beside = keys.iter().find_map(|key| {
                        self.starting(key).find(|own| own.key == key && own.path() == listing.path())
                    });
                    needed.extend(beside.filter(|new| needed.iter().all(|own| own.key != new.key)));
                }
            }
            sources.push(Source {
                name: listing.name().to_owned(),
                is_a_spell: listing.key.starts_with(SPELL),
                text,
            });
        }
        sources
    }
}

impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        self.stamp == other.stamp
    }
}

impl Eq for Library {}

impl fmt::Debug for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.folder.fmt(out)
    }
}
