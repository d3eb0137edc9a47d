//! The creatures that come with the program: each edition's SRD, and the list of published monsters.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::page::Page;
use super::renames::RENAMES;
use super::{Origin, Printing, SpellBlock, StatBlock};
use crate::rules::Edition;
use crate::text::key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Srd(Edition),
    /// Names and figures from the other books, with no traits or actions.
    Published,
}

pub struct Bestiary {
    collection: Collection,
    /// The whole data file.
    pub source: &'static str,
    pages: Vec<Page<StatBlock>>,
    by_name: HashMap<String, usize>,
    /// The other edition's names for the same creatures.
    by_other_name: HashMap<String, (&'static str, usize)>,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub block: Arc<StatBlock>,
    /// The name that matched, in its proper spelling: `Goblin` for `goblins`, even if that leads to Goblin Warrior.
    pub spelling: String,
}

/// Tries the edition's bestiary, its renames, the other edition's bestiary, and last the published monsters.
/// `keys` are the ways to read one name: as it is, and as the plural of something.
pub fn look_up(keys: &[String], edition: Edition) -> Option<Found> {
    let own = Bestiary::of(edition);
    own.find(keys)
        .or_else(|| own.find_renamed(keys))
        .or_else(|| Bestiary::of(edition.other()).find(keys))
        .or_else(|| Bestiary::published().find(keys))
}

/// Every name that [`look_up`] finds, in the order that it tries them. Many come more than once.
pub fn names(edition: Edition) -> impl Iterator<Item = &'static str> {
    let renamed = RENAMES.iter().flat_map(|&(old, new)| [old, new]);
    let others = [Bestiary::of(edition.other()), Bestiary::published()].into_iter().flat_map(Bestiary::names);
    Bestiary::of(edition).names().chain(renamed).chain(others)
}

/// What the other edition calls the same creature.
pub fn other_names(name: &str) -> impl Iterator<Item = &'static str> {
    RENAMES
        .iter()
        .filter_map(move |&(old, new)| (name == old).then_some(new).or((name == new).then_some(old)))
}

impl Origin {
    /// The built-in data that it is part of.
    pub fn collection(&self) -> Option<Collection> {
        match self {
            Self::BuiltIn(edition) => Some(Collection::Srd(*edition)),
            Self::Published(_) => Some(Collection::Published),
            Self::Written(_) => None,
        }
    }
}

impl Collection {
    pub fn bestiary(self) -> &'static Bestiary {
        match self {
            Self::Srd(edition) => Bestiary::of(edition),
            Self::Published => Bestiary::published(),
        }
    }
}

impl Bestiary {
    pub fn of(edition: Edition) -> &'static Self {
        static OF_2014: LazyLock<Bestiary> = LazyLock::new(|| {
            Bestiary::index(Collection::Srd(Edition::Of2014), include_str!("data/srd-5.1.enc"))
        });
        static OF_2024: LazyLock<Bestiary> = LazyLock::new(|| {
            Bestiary::index(Collection::Srd(Edition::Of2024), include_str!("data/srd-5.2.1.enc"))
        });
        match edition {
            Edition::Of2014 => &OF_2014,
            Edition::Of2024 => &OF_2024,
        }
    }

    pub fn published() -> &'static Self {
        static PUBLISHED: LazyLock<Bestiary> =
            LazyLock::new(|| Bestiary::index(Collection::Published, include_str!("data/published.enc")));
        &PUBLISHED
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.pages.iter().map(|page| page.name)
    }

    pub fn all(&self) -> impl Iterator<Item = Arc<StatBlock>> {
        self.pages.iter().map(|page| self.block(page))
    }

    /// One creature's block in the data file.
    pub fn source_of(&self, name: &str) -> Option<&'static str> {
        Some(self.pages[*self.by_name.get(&key(name))?].text)
    }

    fn index(collection: Collection, data: &'static str) -> Self {
        let pages: Vec<Page<StatBlock>> = Page::split(data, "creature");
        let by_name: HashMap<_, _> =
            pages.iter().enumerate().map(|(index, page)| (key(page.name), index)).collect();
        let renames = RENAMES.iter().filter_map(|&(old, new)| match collection {
            Collection::Srd(Edition::Of2014) => Some((new, old)),
            Collection::Srd(Edition::Of2024) => Some((old, new)),
            Collection::Published => None,
        });
        // Reversed, so that where one creature became two, the first of them is the one that stays in the map.
        let by_other_name = renames
            .rev()
            .filter_map(|(other, own)| Some((key(other), (other, *by_name.get(&key(own))?))))
            .collect();
        Self { collection, source: data, pages, by_name, by_other_name }
    }

    fn find(&self, keys: &[String]) -> Option<Found> {
        let page = &self.pages[*keys.iter().find_map(|key| self.by_name.get(key))?];
        Some(Found { block: self.block(page), spelling: page.name.to_owned() })
    }

    fn find_renamed(&self, keys: &[String]) -> Option<Found> {
        let &(spelling, index) = keys.iter().find_map(|key| self.by_other_name.get(key))?;
        Some(Found { block: self.block(&self.pages[index]), spelling: spelling.to_owned() })
    }

    fn block(&self, page: &Page<StatBlock>) -> Arc<StatBlock> {
        page.read(|lines| {
            let stats: Vec<_> = lines.iter().flat_map(|line| line.stats()).map(|stat| &stat.value).collect();
            let origin = match self.collection {
                Collection::Srd(edition) => Origin::BuiltIn(edition),
                Collection::Published => Origin::Published(Printing::of(page.text)),
            };
            let edition =
                if let Collection::Srd(edition) = self.collection { edition } else { Edition::Of2014 };
            StatBlock::new(page.name.to_owned(), origin, None, &stats, |name| {
                SpellBlock::built_in(name, edition)
            })
        })
    }
}
