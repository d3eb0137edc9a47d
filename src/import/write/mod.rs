//! The one writer: records in, `.enc` and a summary out.

mod block;
mod creatures;
mod encounter;
mod features;
mod figures;
mod gear;
mod inheritance;
mod mythic;
mod names;
mod numbers;
mod sheet;
mod stats;
mod stock;
mod unsaid;

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::Serialize;

use super::record::{Read, Record, SourceMonster};
use crate::rules::Edition;
use crate::syntax::block_name;
use crate::text::key;
use block::Block;
use creatures::{Heir, WrittenBlock};
use encounter::Draft;

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "ImportSummary")]
pub struct Summary {
    pub monsters: u64,
    pub encounters: u64,
    pub characters: u64,
    /// The details that have no place in `.enc`.
    pub comments: u64,
    /// What may hold a figure, but is only words.
    pub unread: Vec<Remark>,
    /// Monsters and characters that share a name with an earlier, different one.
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
    /// The `character` blocks of that party.
    sheets: String,
    encounters: Vec<Draft>,
    creatures: Vec<WrittenBlock>,
    /// The index of each of those, by the key of its name.
    by_key: HashMap<String, usize>,
    asides: String,
    summary: Summary,
    /// For the key of each name in use, the last number that was tried after it.
    taken: HashMap<String, usize>,
    /// The name given to each stat block, by a hash of it, so that a repeated one is written once.
    written: HashMap<u64, String>,
    hasher: RandomState,
    missing: BTreeSet<String>,
    characters: HashMap<String, usize>,
    /// The rules that the monsters are for, where their sources say.
    editions: Vec<Edition>,
    /// One of them casts spells, which differ between the editions.
    has_a_2014_caster: bool,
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
            Ok(Record::Sheet(sheet)) => self.sheet(place, &sheet),
            Ok(Record::Aside(text)) => {
                self.summary.comments += 1;
                self.asides += &format!("\n{}\n", block::commented(&text).join("\n"));
            }
            Err(message) => self.fail(place, message),
        }
    }

    pub fn finish(mut self) -> (String, Summary) {
        self.complete_heirs();
        let encounters = self.encounters_text();
        self.summary.missing = self.missing.into_iter().collect();
        let party = if self.party.is_empty() { String::new() } else { format!("\nparty\n{}", self.party) };
        let is_of_2014 = self.has_a_2014_caster && self.editions == [Edition::Of2014];
        let mut text =
            if is_of_2014 { "edition 2014\n" } else { "" }.to_owned() + &party + &self.sheets + &encounters;
        for WrittenBlock { name, text: body, .. } in self.creatures {
            text += &format!("\ncreature {}\n{body}", block_name(&name));
        }
        text += &self.asides;
        (text.trim_start().to_owned(), self.summary)
    }

    fn fail(&mut self, place: &str, message: String) {
        self.summary.errors.push(Remark { place: place.to_owned(), message });
    }

    fn remark_on_name(&mut self, place: &str, given: &str, name: &str) {
        if name != given {
            let message = format!("Another {given} came first, so this one is {name}.");
            self.summary.renamed.push(Remark { place: place.to_owned(), message });
        }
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
    fn monster(&mut self, place: &str, monster: &SourceMonster) -> Option<String> {
        let given = names::tidy(&monster.name);
        let mut block = stats::block(&given, monster).map_err(|message| self.fail(place, message)).ok()?;
        self.editions.extend(monster.edition.filter(|own| !self.editions.contains(own)));
        if monster.edition == Some(Edition::Of2014) && block.text().contains("\n  spells ") {
            self.has_a_2014_caster = true;
            block.doubt("Spells: they are the 2014 ones only where `edition 2014` holds.");
        }
        let hash = self.hasher.hash_one((key(&given), block.text(), format!("{:?}", monster.base)));
        if let Some(name) = self.written.get(&hash) {
            return Some(name.clone());
        }
        let name = names::unused(&given, &mut self.taken);
        self.remark_on_name(place, &given, &name);
        self.written.insert(hash, name.clone());
        self.summary.monsters += 1;
        let (text, heir) = match monster.base.clone() {
            Some(base) => (String::new(), Some(Box::new(Heir { place: place.to_owned(), base, block }))),
            None => (self.keep(place, &name, block), None),
        };
        self.define_creature(WrittenBlock {
            name: name.clone(),
            text,
            init_proficiency: monster.init_proficiency,
            heir,
        });
        if !monster.mythic.is_empty() {
            self.mythic(place, &name, monster);
        }
        Some(name)
    }
}
