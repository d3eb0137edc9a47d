//! What a campaign's played fights mean for its other files: which was the latest, and who died.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use crate::diagnostic::quoted;
use crate::syntax::{Block, Document, Statement};
use crate::text::{FileId, key};

/// A played encounter that has rows. It holds no line numbers, so typing above it leaves it the same.
#[derive(Debug, PartialEq)]
pub(super) struct PlayedFight {
    date: Date,
    title: Option<String>,
    digest: u64,
    /// The key of each row's name, with whether they are dead.
    rows: Vec<(String, bool)>,
}

#[derive(Debug, Default)]
pub struct Fights {
    /// The date of each file's latest, the earliest first.
    latest: Vec<(Date, FileId)>,
    /// By name, those who are dead in the last fight that has them.
    deaths: BTreeMap<String, (FileId, Arc<PlayedFight>)>,
}

impl PlayedFight {
    /// `old` are those of the same file before a change, which spare work.
    pub fn all(document: &Document, old: &[Arc<Self>]) -> Vec<Arc<Self>> {
        let mut all = Vec::new();
        for (number, line) in document.far_reaching() {
            if let (Statement::Played(Some(played)), Some(block)) =
                (&line.statement, document.block_at(number))
            {
                let kept = old.get(all.len()).filter(|old| old.digest == block.digest).cloned();
                all.extend(kept.or_else(|| Self::read(played.date, block, document).map(Arc::new)));
            }
        }
        all
    }

    fn read(date: Date, block: &Block, document: &Document) -> Option<Self> {
        let (mut title, mut rows) = (block.heading.clone(), Vec::new());
        for (_, line) in document.statements(block.lines.clone()) {
            match &line.statement {
                Statement::Encounter(Some(own)) => title = Some(own.word.text.clone()),
                Statement::Row(row) => rows.push((key(&row.name.text), row.is_dead())),
                _ => {}
            }
        }
        (!rows.is_empty()).then_some(Self { date, title, digest: block.digest, rows })
    }
}

impl Fights {
    /// Of two fights on one date, the later is that of the later file, or else the lower one.
    pub(super) fn new<'a>(files: impl Iterator<Item = (&'a FileId, &'a [Arc<PlayedFight>])>) -> Self {
        let (mut all, mut fights) = (Vec::new(), Self::default());
        for (file, own) in files {
            all.extend(own.iter().map(|fight| (file, fight)));
            fights.latest.extend(own.iter().map(|fight| fight.date).max().map(|date| (date, file.clone())));
        }
        fights.latest.sort();
        all.sort_by_key(|(_, fight)| fight.date);
        for (file, fight) in all {
            for (name, is_dead) in &fight.rows {
                if *is_dead {
                    fights.deaths.entry(name.clone()).or_insert_with(|| (file.clone(), Arc::clone(fight)));
                } else {
                    fights.deaths.remove(name);
                }
            }
        }
        fights
    }

    /// The other file that has the latest fight, with its date.
    pub fn latest_outside(&self, file: &FileId) -> Option<&(Date, FileId)> {
        self.latest.iter().rfind(|(_, other)| other != file)
    }

    /// The key of each name, with words that complete "Aria died in …".
    pub(in crate::model) fn deaths_outside(&self, file: &FileId) -> impl Iterator<Item = (String, String)> {
        self.deaths.iter().filter(move |(_, (other, _))| other != file).map(|(name, (_, fight))| {
            let title = fight.title.as_deref().map_or("a fight".to_owned(), quoted);
            (name.clone(), format!("{title} on {}", fight.date))
        })
    }
}
