//! The JSON that commands print. It has types of its own, because every key here is a promise to users.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::diagnostics::column;
use super::files::Input;
use crate::bestiary;
use crate::challenge::Estimate;
use crate::model;
use crate::rules;

#[derive(Serialize, JsonSchema)]
pub struct Encounter {
    file: String,
    line: usize,
    title: Option<String>,
    edition: String,
    party: Vec<Character>,
    creatures: Vec<Creature>,
    difficulty: Option<Difficulty>,
    easiest: Option<Difficulty>,
    waves: Vec<Difficulty>,
    award: Award,
    played: Option<String>,
    notes: Vec<Note>,
    fight: Option<Fight>,
}

#[derive(Serialize, JsonSchema)]
struct Character {
    name: String,
    level: Option<u8>,
}

#[derive(Serialize, JsonSchema)]
struct Creature {
    name: String,
    nickname: Option<String>,
    side: String,
    count: u32,
    /// The book and page of a published monster.
    source: Option<&'static str>,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize, JsonSchema)]
pub struct Figures {
    cr: Option<String>,
    xp: Option<u64>,
    ac: Option<i32>,
    hp: Option<i32>,
    initiative: i32,
}

#[derive(Serialize, JsonSchema)]
struct Difficulty {
    tier: String,
    bars: u8,
    enemy_xp: u64,
    ally_xp: u64,
    multiplier: Option<f64>,
    rated_xp: u64,
    #[serde(serialize_with = "by_tier")]
    #[schemars(with = "std::collections::BTreeMap<String, u64>")]
    budget: rules::Budget,
    over_budget: bool,
    complete: bool,
}

#[derive(Serialize, JsonSchema)]
struct Award {
    xp: u64,
    each: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct Note {
    kind: String,
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Fight {
    round: i32,
    turn: Option<String>,
    order: Vec<Row>,
}

#[derive(Serialize, JsonSchema)]
struct Row {
    name: String,
    score: Option<i32>,
    hp: Option<i32>,
    max_hp: Option<i32>,
    temp: i32,
    /// What is left of the hit points of a form that it has taken.
    form_hp: Option<i32>,
    ac: Option<i32>,
    effects: Vec<String>,
    concentrating: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Day {
    title: Option<String>,
    rated_xp: u64,
    budget: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Table {
    file: String,
    line: usize,
    title: Option<String>,
    dice: Option<String>,
    rows: Vec<TableRow>,
}

#[derive(Serialize, JsonSchema)]
struct TableRow {
    from: i64,
    to: i64,
    chance: f64,
    text: String,
    /// There is none for a row with no creatures.
    difficulty: Option<Difficulty>,
}

#[derive(Serialize, JsonSchema)]
pub struct StatBlock {
    file: String,
    line: usize,
    name: String,
    cr: Option<String>,
    /// There is none without hit points or a way to deal damage, or with an error in the block.
    estimated_cr: Option<String>,
}

impl StatBlock {
    pub fn new(input: &Input, line: usize, block: &bestiary::StatBlock) -> Self {
        let estimate =
            Estimate::of(block, input.file.analysis.settings.edition).filter(|_| !block.has_errors);
        Self {
            file: input.name.clone(),
            line: line + 1,
            name: block.name.clone(),
            cr: block.figures.cr.map(|cr| cr.to_string()),
            estimated_cr: estimate.map(|own| own.cr().to_string()),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Diagnostic {
    file: String,
    line: usize,
    column: usize,
    severity: String,
    code: String,
    message: String,
    help: Option<String>,
}

impl Encounter {
    pub fn new(input: &Input, encounter: &model::Encounter) -> Self {
        let difficulty = |difficulty: &rules::Difficulty| Difficulty::new(difficulty, encounter.complete);
        let (rating, award) = (encounter.rating.as_ref(), encounter.award());
        let parts =
            rating.map(|rating| rating.parts.as_slice()).filter(|parts| parts.len() > 1).unwrap_or_default();
        Self {
            file: input.name.clone(),
            line: encounter.line() + 1,
            title: encounter.title.clone(),
            edition: encounter.budget.edition.to_string(),
            party: encounter.characters.iter().flat_map(Character::each).collect(),
            creatures: encounter.creatures.iter().map(Creature::new).collect(),
            difficulty: rating.map(|rating| difficulty(&rating.hardest)),
            easiest: rating.and_then(|rating| rating.easiest.as_ref()).map(difficulty),
            waves: parts.iter().map(|part| difficulty(&part.hardest)).collect(),
            award: Award { xp: award.xp.0, each: award.each.map(|each| each.0) },
            played: encounter.played.map(|played| played.date.to_string()),
            notes: encounter
                .notes
                .iter()
                .map(|(keyword, text)| Note { kind: keyword.to_string(), text: text.clone() })
                .collect(),
            fight: encounter.fight.as_ref().map(Fight::new),
        }
    }
}

impl Character {
    fn each(character: &model::Character) -> impl Iterator<Item = Self> {
        character.names().map(|name| Self { name, level: character.level.map(rules::Level::get) })
    }
}

impl Creature {
    fn new(creature: &model::CreatureEntry) -> Self {
        Self {
            name: creature.name.clone(),
            nickname: creature.nickname.as_ref().map(|nickname| nickname.text.clone()),
            side: creature.side.to_string(),
            count: creature.count.most(),
            source: creature
                .block
                .as_ref()
                .and_then(|block| block.printing())
                .map(|printing| printing.source),
            figures: Figures { xp: Some(creature.xp.0), ..Figures::new(&creature.figures) },
        }
    }
}

impl Figures {
    pub fn new(figures: &crate::content::Figures) -> Self {
        Self {
            cr: figures.cr.map(|cr| cr.to_string()),
            xp: figures.xp.map(|xp| xp.0),
            ac: figures.ac,
            hp: figures.max_hp(),
            initiative: figures.initiative(None).modifier,
        }
    }
}

impl Difficulty {
    fn new(difficulty: &rules::Difficulty, complete: bool) -> Self {
        Self {
            tier: difficulty.tier().keyword(),
            bars: difficulty.tier().bars(),
            enemy_xp: difficulty.forces.enemy_xp.0,
            ally_xp: difficulty.forces.ally_xp.0,
            multiplier: difficulty.multiplier().map(rules::Multiplier::value),
            rated_xp: difficulty.rated_xp().0,
            budget: difficulty.budget,
            over_budget: difficulty.over_budget().is_some(),
            complete,
        }
    }
}

fn by_tier<S: Serializer>(budget: &rules::Budget, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(budget.tiers().map(|(tier, xp)| (tier.keyword(), xp.0)))
}

impl Fight {
    pub fn new(fight: &model::Fight) -> Self {
        let row = |row: &model::FightRow| Row {
            name: row.name.clone(),
            score: row.score,
            hp: row.health().map(|(hp, _)| hp),
            max_hp: row.health().map(|(_, max)| max),
            temp: row.temp,
            form_hp: row.form.and_then(|form| form.hit_points).map(|(hp, _)| hp),
            ac: row.status.ac,
            effects: row.effects.clone(),
            concentrating: row.concentrating,
        };
        Self {
            round: fight.round,
            turn: fight.rows.iter().find(|row| row.has_turn).map(|row| row.name.clone()),
            order: fight.rows.iter().map(row).collect(),
        }
    }
}

impl Day {
    pub fn new(day: &model::Day) -> Self {
        Self { title: day.title.clone(), rated_xp: day.rated_xp.0, budget: day.budget.map(|budget| budget.0) }
    }
}

impl Table {
    pub fn new(input: &Input, table: &model::Table) -> Self {
        let row = |row: &model::Outcome| TableRow {
            from: *row.rolls.start(),
            to: *row.rolls.end(),
            chance: row.chance,
            text: row.text.clone(),
            difficulty: row
                .encounter
                .as_ref()
                .and_then(|own| Some(Difficulty::new(&own.rating.as_ref()?.hardest, own.complete))),
        };
        Self {
            file: input.name.clone(),
            line: table.lines.start + 1,
            title: table.title.clone(),
            dice: table.dice.as_ref().map(ToString::to_string),
            rows: table.rows.iter().map(row).collect(),
        }
    }
}

impl Diagnostic {
    pub fn all(input: &Input) -> impl Iterator<Item = Self> {
        input.file.analysis.diagnostics.iter().map(|diagnostic| Self {
            file: input.name.clone(),
            line: diagnostic.span.line + 1,
            column: column(&input.file.document, diagnostic.span.start()),
            severity: diagnostic.code.severity().to_string(),
            code: diagnostic.code.to_string(),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
        })
    }
}
