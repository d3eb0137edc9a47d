//! `enc spells`

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::bestiary::{SpellBlock, Spellbook};
use crate::cards::{self, Table, cells};
use crate::cli::{Outcome, Status, files, terminal};
use crate::content::Automation;
use crate::describe;
use crate::model::Definitions;
use crate::rules::Edition;
use crate::syntax::spell_lines;
use crate::text::{key, list, nearest};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc spells fireball\n  enc spells --level 3 --edition 2014\n  enc spells hold person --source"
)]
pub struct Spells {
    /// Words in the name. If it is a whole name, or only one spell matches, that spell is shown
    query: Vec<String>,
    /// A spell level, or 0 for cantrips
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=9))]
    level: Option<u8>,
    /// 2024 or 2014
    #[arg(long, default_value_t, value_parser = super::edition)]
    edition: Edition,
    /// Print `spell` blocks, to copy for homebrew
    #[arg(long, conflicts_with = "json")]
    source: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct FoundSpells {
    spells: Vec<Spell>,
}

#[derive(Serialize, JsonSchema)]
struct Spell {
    name: String,
    level: u8,
    school: Option<String>,
    casting_time: String,
    range: String,
    duration: String,
    concentration: bool,
    text: String,
    automated: Automation,
}

impl Spells {
    pub fn run(self) -> Outcome {
        let query = self.query.join(" ");
        let found = self.search(&query, &files::empty_file_here().analysis.definitions);
        let exact = found.iter().find(|block| key(&block.name) == key(&query));
        match (exact, found.as_slice()) {
            _ if self.json => terminal::print_json(&FoundSpells {
                spells: found.iter().map(|block| Spell::new(block)).collect(),
            })?,
            (_, []) => {
                let likely = nearest(&query, Spellbook::of(self.edition).names())
                    .map(|likely| format!(" Did you mean {likely}?"));
                terminal::remark(&format!(
                    "No {} spell matches.{}\n",
                    self.edition,
                    likely.unwrap_or_default()
                ));
            }
            (exact, all) if self.source => {
                let blocks = exact.map_or(all, std::slice::from_ref).iter();
                let block = |block: &Arc<SpellBlock>| {
                    format!("spell {}\n  {}\n", block.name, spell_lines(block).join("\n  "))
                };
                terminal::print(&terminal::inert(&blocks.map(block).collect::<Vec<_>>().join("\n")))?;
            }
            (Some(one), _) | (None, [one]) => {
                let mut card = cards::spell(one);
                let others: Vec<_> =
                    found.iter().map(|other| &other.name).filter(|other| **other != one.name).collect();
                if !others.is_empty() {
                    card.text(format!("Also with that in their name: {}.", list(others, "and")));
                }
                terminal::print(&terminal::card(&card, ""))?;
            }
            (None, several) => terminal::print(&terminal::table(table(several)))?,
        }
        Ok(Status::Fine)
    }

    /// The campaign's own spells and the SRD's, by level. A whole name comes first.
    fn search(&self, query: &str, campaign: &Definitions) -> Vec<Arc<SpellBlock>> {
        let mut all: Vec<_> = campaign.homebrew_spells().cloned().collect();
        let replaced: Vec<String> = all.iter().map(|block| key(&block.name)).collect();
        all.extend(Spellbook::of(self.edition).all().filter(|block| !replaced.contains(&key(&block.name))));
        let wanted = key(query);
        all.retain(|block| wanted.split(' ').all(|word| key(&block.name).contains(word)));
        if all.is_empty() {
            all.extend(SpellBlock::built_in(query, self.edition));
        }
        all.retain(|block| self.level.is_none_or(|level| level == block.level));
        all.sort_by_cached_key(|block| (key(&block.name) != wanted, block.level, key(&block.name)));
        all
    }
}

impl Spell {
    fn new(block: &SpellBlock) -> Self {
        let ([_, casting_time, range, duration], passage) =
            (describe::spell_facts(block), describe::spell_passage(&block.content));
        Self {
            name: block.name.clone(),
            level: block.level,
            school: block.school.clone(),
            casting_time,
            range,
            duration,
            concentration: block.needs_concentration,
            text: passage.plain(),
            automated: passage.automation,
        }
    }
}

fn table(blocks: &[Arc<SpellBlock>]) -> Table {
    let row = |block: &Arc<SpellBlock>| {
        let [_, time, range, duration] = describe::spell_facts(block);
        cells![block.name, block.level, time, range, duration]
    };
    let header = cells!["Name", "Level", "Casting time", "Range", "Duration"];
    Table { rows: std::iter::once(header).chain(blocks.iter().map(row)).collect(), text_columns: 5 }
}
