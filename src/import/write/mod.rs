//! The one writer: records in, `.enc` and a summary out.

mod block;
mod encounter;
mod features;
mod figures;
mod names;
mod stats;

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::Serialize;

use super::record::{Monster, Read, Record};
use crate::bestiary::look_up;
use crate::rules::Edition;
use crate::text::{key, readings};
use block::Block;

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "ImportSummary")]
pub struct Summary {
    pub monsters: u64,
    pub encounters: u64,
    pub characters: u64,
    /// The details that have no place in `.enc`.
    pub comments: u64,
    /// What may hold a figure, but is only a comment.
    pub unread: Vec<Remark>,
    /// Monsters that share a name with an earlier, different one.
    pub renamed: Vec<Remark>,
    /// Monsters that the source only names, and that are not built in.
    pub missing: Vec<String>,
    /// The records that were left out.
    pub errors: Vec<Remark>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ImportRemark")]
pub struct Remark {
    pub place: String,
    pub message: String,
}

#[derive(Default)]
pub struct Output {
    party: String,
    encounters: String,
    creatures: String,
    summary: Summary,
    /// For the key of each name in use, the last number that was tried after it.
    taken: HashMap<String, usize>,
    /// The name given to each stat block, by a hash of it, so that a repeated one is written once.
    written: HashMap<u64, String>,
    hasher: RandomState,
    mentioned: BTreeSet<String>,
    characters: HashMap<String, usize>,
}

impl Output {
    pub fn add(&mut self, place: &str, record: Read<Record>) {
        match record {
            Ok(Record::Monster(monster)) => _ = self.monster(place, &monster),
            Ok(Record::Encounter(encounter)) => self.encounter(place, &encounter),
            Ok(Record::Character(character)) => {
                let mut block = Block::default();
                encounter::character(&mut block, &character, &mut self.characters);
                let text = self.keep(place, &character.name, block);
                self.party += &text;
                self.summary.characters += 1;
            }
            Err(message) => self.fail(place, message),
        }
    }

    pub fn finish(mut self) -> (String, Summary) {
        let is_known = |name: &String| {
            let keys = readings(name);
            keys.iter().any(|key| self.taken.contains_key(key))
                || look_up(&keys, Edition::default()).is_some()
        };
        self.summary.missing = self.mentioned.iter().filter(|name| !is_known(name)).cloned().collect();
        let party = if self.party.is_empty() { String::new() } else { format!("\nparty\n{}", self.party) };
        let text = [party, self.encounters, self.creatures].concat();
        (text.trim_start().to_owned(), self.summary)
    }

    fn fail(&mut self, place: &str, message: String) {
        self.summary.errors.push(Remark { place: place.to_owned(), message });
    }

    /// Counts a block's comments, and gives its text.
    fn keep(&mut self, place: &str, owner: &str, block: Block) -> String {
        self.summary.comments += block.comments;
        let remark =
            |what| Remark { place: place.to_owned(), message: format!("{}: {what}", names::tidy(owner)) };
        self.summary.unread.extend(block.unread.iter().map(remark));
        block.text()
    }

    /// Gives the name that it has in the file.
    fn monster(&mut self, place: &str, monster: &Monster) -> Option<String> {
        let given = names::tidy(&monster.name);
        let block = stats::block(&given, monster).map_err(|message| self.fail(place, message)).ok()?;
        let hash = self.hasher.hash_one((key(&given), block.text()));
        if let Some(name) = self.written.get(&hash) {
            return Some(name.clone());
        }
        let name = names::unused(&given, &mut self.taken);
        if name != given {
            let message = format!("Another {given} came first, so this one is {name}.");
            self.summary.renamed.push(Remark { place: place.to_owned(), message });
        }
        self.written.insert(hash, name.clone());
        self.mentioned.extend(Some(names::tidy(&monster.like)).filter(|like| !like.is_empty()));
        self.summary.monsters += 1;
        let body = self.keep(place, &name, block);
        self.creatures += &format!("\ncreature {}\n{body}", names::in_header(&name));
        Some(name)
    }
}
