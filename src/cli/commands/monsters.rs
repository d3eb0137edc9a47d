//! `enc monsters`

use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::bestiary::{self, Bestiary, StatBlock};
use crate::cli::{Outcome, Status, json, terminal};
use crate::ide::cards::{self, Table, cells};
use crate::rules::{CREATURE_TYPES, Cr, Edition};
use crate::text::{key, list, nearest, readings};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc monsters dragon\n  enc monsters owlbear\n  enc monsters --cr 1/4 --type beast\n  enc monsters --cr 2-4 --edition 2014"
)]
pub struct Monsters {
    /// Words in the name. If only one monster matches, its stat block is shown
    query: Vec<String>,
    /// A challenge rating, or a range like 1/2-3
    #[arg(long, value_parser = cr_range)]
    cr: Option<RangeInclusive<Cr>>,
    /// A creature type, like undead
    #[arg(long = "type", value_name = "TYPE", value_parser = known_type)]
    kind: Option<String>,
    /// 2024 or 2014
    #[arg(long, default_value_t, value_parser = |text: &str| text.parse::<Edition>().or(Err("the editions are 2024 and 2014")))]
    edition: Edition,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Found<'a> {
    monsters: Vec<Monster<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Monster<'a> {
    name: &'a str,
    edition: String,
    #[serde(rename = "type")]
    kind: Option<&'a str>,
    size: Option<&'a str>,
    #[serde(flatten)]
    figures: json::Figures,
}

impl Monsters {
    pub fn run(self) -> Outcome {
        let mut found = self.search();
        found.sort_by_key(|block| block.figures.cr);
        match found.as_slice() {
            _ if self.json => {
                let edition = self.edition.to_string();
                let monsters = found.iter().map(|block| Monster {
                    name: &block.name,
                    edition: edition.clone(),
                    kind: block.creature_type(),
                    size: block.size(),
                    figures: json::Figures::new(&block.figures),
                });
                terminal::print_json(&Found { monsters: monsters.collect() })?;
            }
            [] => terminal::remark(&self.nothing_found()),
            [only] => terminal::print(&terminal::card(&cards::stat_block(only), ""))?,
            several => terminal::print(&terminal::table(table(several)))?,
        }
        Ok(Status::Fine)
    }

    fn search(&self) -> Vec<Arc<StatBlock>> {
        let query = readings(&self.query.join(" "));
        let has_words =
            |name: &str| query.iter().any(|query| query.split(' ').all(|word| key(name).contains(word)));
        let is_wanted = |block: &Arc<StatBlock>| {
            self.cr.as_ref().is_none_or(|range| block.figures.cr.is_some_and(|cr| range.contains(&cr)))
                && self.kind.as_ref().is_none_or(|kind| types(block).any(|own| own == kind))
                && (has_words(&block.name)
                    || bestiary::other_names(&block.name).any(|other| query.contains(&key(other))))
        };
        Bestiary::of(self.edition).all().filter(is_wanted).collect()
    }

    fn nothing_found(&self) -> String {
        let (query, other) = (self.query.join(" "), self.edition.other());
        let advice = match nearest(&query, Bestiary::of(self.edition).names()) {
            _ if self.cr.is_some() || self.kind.is_some() => String::new(),
            _ if Bestiary::of(other).names().any(|name| key(name).contains(&key(&query))) => {
                format!(" Try --edition {other}.")
            }
            likely => likely.map(|likely| format!(" Did you mean {likely}?")).unwrap_or_default(),
        };
        format!("No {} monster matches.{advice}\n", self.edition)
    }
}

fn types(block: &StatBlock) -> impl Iterator<Item = &str> {
    block
        .creature_type()
        .into_iter()
        .flat_map(|kind| kind.split(" or "))
        .chain(block.is_swarm().then_some("swarm"))
}

fn known_type(wanted: &str) -> Result<String, String> {
    let known = [CREATURE_TYPES.as_slice(), &["swarm"]].concat();
    readings(wanted)
        .into_iter()
        .find(|kind| known.contains(&kind.as_str()))
        .ok_or_else(|| format!("the types are {}", list(&known, "and")))
}

fn cr_range(text: &str) -> Result<RangeInclusive<Cr>, &'static str> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (least.parse::<Cr>(), most.parse()) {
        (Ok(least), Ok(most)) => Ok(least.min(most)..=least.max(most)),
        _ => Err("a CR is 0, 1/8, 1/4, 1/2 or a whole number from 1 to 30"),
    }
}

fn table(blocks: &[Arc<StatBlock>]) -> Table {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let row = |block: &Arc<StatBlock>| {
        let figures = &block.figures;
        let initiative = format!("{:+}", figures.initiative(None).modifier);
        cells![
            block.name,
            cell(block.creature_type()),
            cell(figures.cr),
            cell(figures.xp),
            cell(figures.ac),
            cell(figures.max_hp()),
            initiative
        ]
    };
    let header = cells!["Name", "Type", "CR", "XP", "AC", "HP", "Init"];
    Table { rows: std::iter::once(header).chain(blocks.iter().map(row)).collect(), text_columns: 2 }
}
