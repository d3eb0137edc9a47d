//! Finding a stat block by name: the file's own first, then the built-in ones.

use std::collections::HashMap;
use std::sync::Arc;

use crate::bestiary::{self, Bestiary, Found, StatBlock};
use crate::rules::Edition;
use crate::text::{key, readings};

#[derive(Clone, Debug, Default)]
pub struct Shelf {
    pub edition: Edition,
    written: HashMap<String, Homebrew>,
}

#[derive(Clone, Debug)]
struct Homebrew {
    block: Arc<StatBlock>,
    /// An error leaves its XP in doubt.
    broken: bool,
}

impl Shelf {
    pub(super) fn new(edition: Edition) -> Self {
        Self { edition, written: HashMap::new() }
    }

    pub(super) fn add(&mut self, block: Arc<StatBlock>, broken: bool) {
        self.written.insert(key(&block.name), Homebrew { block, broken });
    }

    /// Also finds a name by its plural.
    pub fn find(&self, name: &str) -> Option<Found> {
        let keys = readings(name);
        match keys.iter().find_map(|key| self.written.get(key)) {
            Some(Homebrew { block, .. }) => {
                Some(Found { block: Arc::clone(block), spelling: block.name.clone() })
            }
            None => bestiary::look_up(&keys, self.edition),
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub(super) fn is_broken(&self, block: &Arc<StatBlock>) -> bool {
        !self.written.is_empty()
            && self
                .written
                .get(&key(&block.name))
                .is_some_and(|own| own.broken && Arc::ptr_eq(&own.block, block))
    }

    /// In no particular order.
    pub fn homebrew(&self) -> impl Iterator<Item = &Arc<StatBlock>> {
        self.written.values().map(|own| &own.block)
    }

    /// Every name that can be found. Many come twice, once for each edition.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = [self.edition, self.edition.other()]
            .into_iter()
            .flat_map(|edition| Bestiary::of(edition).names());
        self.homebrew().map(|block| block.name.as_str()).chain(built_in.map(|name| -> &str { name }))
    }
}
