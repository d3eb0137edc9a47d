//! `enc monsters`

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use crate::bestiary::{self, Bestiary, StatBlock};
use crate::cards::{self, Table, cells};
use crate::cli::{Outcome, Status, files, json, terminal};
use crate::content::{Automation, FeatureKind, Sense};
use crate::describe::{self, Passage, Subject};
use crate::model::Definitions;
use crate::rules::{Ability, CREATURE_TYPES, Cr, Edition};
use crate::text::{key, list, nearest, readings};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc monsters dragon\n  enc monsters owlbear\n  enc monsters --cr 1/4 --type beast\n  enc monsters --cr 2-4 --edition 2014\n  enc monsters --published --type fey"
)]
pub struct Monsters {
    /// Words in the name. If it is a whole name, or only one monster matches, its stat block is shown
    query: Vec<String>,
    /// A challenge rating, or a range like 1/2-3
    #[arg(long, value_parser = cr_range)]
    cr: Option<RangeInclusive<Cr>>,
    /// A creature type, like undead
    #[arg(long = "type", value_name = "TYPE", value_parser = known_type)]
    kind: Option<String>,
    /// 2024 or 2014
    #[arg(long, default_value_t, value_parser = super::edition)]
    edition: Edition,
    /// Search the monsters from the books outside the SRD
    #[arg(long)]
    published: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Found<'a> {
    monsters: Vec<ListedMonster<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Monster")]
struct ListedMonster<'a> {
    name: &'a str,
    edition: String,
    #[serde(rename = "type")]
    kind: Option<&'a str>,
    size: Option<&'a str>,
    /// The book and page of a published monster.
    source: Option<&'a str>,
    #[serde(flatten)]
    figures: json::Figures,
    /// Each is a distance in feet, but for passive Perception.
    senses: BTreeMap<String, i32>,
    skills: BTreeMap<&'a str, i32>,
    languages: &'a [String],
    spells: Vec<&'a str>,
    features: Vec<Feature>,
}

#[derive(Serialize, JsonSchema)]
struct Feature {
    name: String,
    kind: String,
    text: String,
    automated: Automation,
}

impl<'a> ListedMonster<'a> {
    fn new(block: &'a StatBlock, edition: Edition) -> Self {
        let subject = Subject::of_block(block);
        let passive = block
            .passive_perception(block.figures.score(Ability::Wisdom))
            .map(|score| (Sense::PassivePerception, score));
        let mut spells: Vec<&str> = Vec::new();
        for casting in block.features.iter().filter_map(|feature| feature.casting.as_ref()) {
            let name = casting.spell.feature.name.as_str();
            spells.extend((!spells.contains(&name)).then_some(name));
        }
        let feature = |own: Passage| Feature {
            kind: own.kind.to_string(),
            text: own.plain(),
            name: own.name,
            automated: own.automation,
        };
        let passages = FeatureKind::VARIANTS.iter().flat_map(|&kind| describe::passages(&subject, kind));
        Self {
            name: &block.name,
            edition: block.printing().map_or(edition, |_| Edition::Of2014).to_string(),
            kind: block.creature_type.as_deref(),
            size: block.size.as_deref(),
            source: block.printing().map(|printing| printing.source),
            figures: json::Figures::new(&block.figures),
            senses: block
                .senses
                .iter()
                .copied()
                .chain(passive)
                .map(|(sense, figure)| (sense.to_string(), figure))
                .collect(),
            skills: block.skills.iter().copied().collect(),
            languages: &block.languages,
            spells,
            features: passages.map(feature).collect(),
        }
    }
}

impl Monsters {
    pub fn run(self) -> Outcome {
        let mut found = self.search(&files::empty_file_here().analysis.definitions);
        found.sort_by_key(|block| block.figures.cr);
        // With a filter, the DM is after a list.
        let name = key(&self.query.join(" "));
        let exact =
            found.iter().find(|block| key(&block.name) == name && self.cr.is_none() && self.kind.is_none());
        match (exact, found.as_slice()) {
            _ if self.json => {
                let monsters = found.iter().map(|block| ListedMonster::new(block, self.edition));
                terminal::print_json(&Found { monsters: monsters.collect() })?;
            }
            (_, []) => terminal::remark(&self.nothing_found()),
            (Some(one), _) | (None, [one]) => {
                let mut card = cards::stat_block(one);
                let others: Vec<_> =
                    found.iter().filter(|other| other.name != one.name).map(|other| &other.name).collect();
                if !others.is_empty() {
                    card.text(format!("Also with that in their name: {}.", list(others, "and")));
                }
                terminal::print(&terminal::card(&card, ""))?;
            }
            (None, several) => terminal::print(&terminal::table(table(several)))?,
        }
        Ok(Status::Fine)
    }

    /// The campaign's own creatures, the library's and the SRD's, or else the published ones.
    fn search(&self, campaign: &Definitions) -> Vec<Arc<StatBlock>> {
        let query = readings(&self.query.join(" "));
        let has_words =
            |name: &str| query.iter().any(|query| query.split(' ').all(|word| key(name).contains(word)));
        let is_named = |block: &Arc<StatBlock>| {
            has_words(&block.name)
                || bestiary::other_names(&block.name).any(|other| query.contains(&key(other)))
        };
        let mut named: Vec<_> = campaign.homebrew().cloned().collect();
        let listed = campaign.library.iter().flat_map(|library| library.creatures(""));
        let listed = listed.filter(|own| has_words(own.name()));
        named.extend(listed.filter_map(|own| Some(campaign.find(own.name())?.block)));
        named.sort_by(|one, other| one.name.cmp(&other.name));
        named.dedup_by(|one, other| Arc::ptr_eq(one, other));
        let replaced: HashSet<String> = named.iter().map(|block| key(&block.name)).collect();
        named.extend(Bestiary::of(self.edition).all().filter(|block| !replaced.contains(&key(&block.name))));
        named.retain(is_named);
        // For `orc`, the advice to try the other edition is of more use than a list of orc chiefs.
        let is_in_other_edition =
            || Bestiary::of(self.edition.other()).names().any(|name| query.contains(&key(name)));
        if self.published || (named.is_empty() && !is_in_other_edition()) {
            named = Bestiary::published().all().filter(is_named).collect();
        }
        named.retain(|block| {
            self.cr.as_ref().is_none_or(|range| block.figures.cr.is_some_and(|cr| range.contains(&cr)))
                && self.kind.as_ref().is_none_or(|kind| types(block).any(|own| own == kind))
        });
        named
    }

    fn nothing_found(&self) -> String {
        let (query, other) = (self.query.join(" "), self.edition.other());
        let advice = match nearest(&query, bestiary::names(self.edition)) {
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
        .creature_type
        .as_deref()
        .into_iter()
        .flat_map(|kind| kind.split(" or "))
        .chain(block.is_swarm.then_some("swarm"))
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
            cell(block.creature_type.as_deref()),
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
