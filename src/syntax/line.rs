//! One line, read from its text and its context alone.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::class::{self, ClassItem};
use super::entry::{self, Entry};
use super::grammar::{self, Pair, Rule};
use super::header::{self, Title};
use super::keyword::Keyword;
use super::layout::Layout;
use super::ledger::{Award, Played};
use super::odds::{self, OddsLine};
use super::outline::{Context, Section};
use super::property::Property;
use super::row::{self, GroupChange, Row, RowItem};
use super::spell::{self, SpellItem};
use super::stat::{self, Stat, WrittenStat};
use super::table::{self, TableRow};
use super::value;
use crate::content::{Clause, OptionKind};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::rules::{Advancement, Edition, Reading, Tier};
use crate::text::{Cols, Word};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub layout: Layout,
    pub context: Context,
    pub keyword: Option<(Keyword, Cols)>,
    pub statement: Statement,
    /// Entries keep their own.
    pub faults: Vec<Diagnostic>,
    /// This is a hash of the line's text and its context.
    pub digest: u64,
}

/// What a line says. Every line of an open file takes the room of the largest, so rare, large ones are boxed.
/// Where a value is `None`, the line has a fault that says why.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Statement {
    #[default]
    Blank,
    Edition(Option<Edition>, Cols),
    Tiers(Option<Reading>, Cols),
    Party {
        title: Option<Title>,
        members: Vec<Entry>,
    },
    Encounter(Option<Title>),
    Advancement(Option<Advancement>, Cols),
    Played(Option<Played>),
    Award(Option<Award>),
    Day(Option<Title>),
    /// Its keyword says which kind.
    Rest(Option<Title>),
    /// What someone rolled or spent during a rest.
    Rested(Box<Row>),
    Table(Option<Title>, Option<Box<Dice>>),
    TableRow(Box<TableRow>),
    Character(Option<Word>),
    /// Its keyword says if it is a class, or which kind of option.
    Class(Option<Word>),
    ClassItems(Vec<ClassItem>),
    Spell(Option<Word>),
    SpellItems(Vec<SpellItem>),
    Creature {
        name: Option<Word>,
        stats: Vec<WrittenStat>,
    },
    /// It may be a phase too.
    Wave {
        number: Option<i32>,
        round: Option<i32>,
        title: Option<Title>,
    },
    Initiative {
        round: Option<i32>,
    },
    Target(Option<Tier>, Cols),
    Absent(Vec<Word>),
    /// Each name is a side's, a character's or a creature's.
    Surprised(Vec<Word>),
    /// It may name the encounter that came before.
    CarryOver(Option<Title>),
    /// A trap or an event, with what it does.
    Hazard(Box<Entry>, Vec<Clause>),
    /// A note or treasure.
    Note(String),
    /// Characters or creatures, perhaps after a keyword that gives their side.
    Entries(Vec<Entry>),
    Stats(Vec<WrittenStat>),
    Row(Box<Row>),
    GroupChange(GroupChange),
    Odds(Option<String>),
    Step(Box<OddsLine>),
    Unreadable,
}

impl Line {
    pub(super) fn read(text: &str, layout: Layout, context: Context) -> Self {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one((text, layout.margin, context));
        let mut line = Self { layout, context, digest, ..Self::default() };
        let code = &text[..layout.code.end];
        if let Some(limit) = layout.passed_limit(text) {
            line.give_up(limit);
        } else if !layout.is_blank() && !line.read_keyword(code) {
            line.read_body(code);
        }
        line
    }

    pub fn keyword(&self) -> Option<Keyword> {
        self.keyword.map(|(keyword, _)| keyword)
    }

    /// A `party` line, or one of its members.
    pub fn is_of_party(&self) -> bool {
        self.keyword().map_or(self.context.section == Section::Party, |keyword| keyword == Keyword::Party)
    }

    /// Whether it may matter beyond its block, as a setting does, or anything for the ledger.
    pub(super) fn reaches_far(&self) -> bool {
        self.keyword().is_some_and(|keyword| {
            keyword.belongs_to_file() || keyword.feeds_ledger() || keyword == Keyword::CarryOver
        }) || self.near_ledger_line().is_some()
    }

    /// The name of an entry that may be a mistyped `played` or `award` line, such as `played yesterday`.
    pub fn near_ledger_line(&self) -> Option<&Word> {
        let entry = self.entries().first().filter(|entry| {
            entry.count.is_none()
                && !entry.quoted
                && !entry.has("cr")
                && !entry.has("like")
                && self.context.section != Section::Table
        })?;
        entry.name.as_ref().filter(|name| Keyword::starting(&name.text).is_some_and(Keyword::feeds_ledger))
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.statement {
            Statement::Entries(entries) | Statement::Party { members: entries, .. } => entries,
            Statement::TableRow(row) => &row.entries,
            _ => &[],
        }
    }

    /// The bold words before a roster, as in `**Cellar:** 2 Ghouls`. `text` is the line's.
    pub fn label(&self, text: &str) -> Option<Word> {
        if self.keyword.is_some() || self.context.section == Section::Table {
            return None;
        }
        let first = self.entries().first()?;
        let before = Cols::new(self.layout.code.start, first.at.start).of(text);
        let label = before.trim_matches(['*', '_', ':', '`', ' ']);
        let start = self.layout.code.start + before.find(label)?;
        before
            .contains(':')
            .then(|| Word { text: label.to_owned(), at: Cols::new(start, start + label.len()) })
    }

    pub fn row(&self) -> Option<&Row> {
        if let Statement::Row(row) = &self.statement { Some(row) } else { None }
    }

    pub fn stats(&self) -> &[WrittenStat] {
        match &self.statement {
            Statement::Stats(stats) | Statement::Creature { stats, .. } => stats,
            _ => &[],
        }
    }

    pub fn class_items(&self) -> &[ClassItem] {
        if let Statement::ClassItems(items) = &self.statement { items } else { &[] }
    }

    pub fn spell_items(&self) -> &[SpellItem] {
        if let Statement::SpellItems(items) = &self.statement { items } else { &[] }
    }

    /// The stats on it, whether it is in a stat block or in a class.
    pub fn bare_stats(&self) -> impl Iterator<Item = &Stat> {
        let of_class = self.class_items().iter().flat_map(|item| match item {
            ClassItem::Stat(stat) => std::slice::from_ref(stat),
            ClassItem::From(grant) => &grant.stats,
            _ => &[],
        });
        self.stats().iter().map(|stat| &stat.value).chain(of_class)
    }

    /// The names on it that stand for a stat block: after `creature`, and after any `like`.
    pub fn stat_block_names(&self) -> impl Iterator<Item = &Word> {
        let own = if let Statement::Creature { name, .. } = &self.statement { name.as_ref() } else { None };
        let of_stats = self.stats().iter().filter_map(|stat| {
            if let Stat::Property(Property::Like(name)) = &stat.value { Some(name) } else { None }
        });
        let of_row = self.row().and_then(|row| {
            row.find(
                |item| if let RowItem::Property(Property::Like(name)) = item { Some(name) } else { None },
            )
        });
        own.into_iter().chain(of_stats).chain(self.entries().iter().filter_map(Entry::like)).chain(of_row)
    }

    /// The names on it that may stand for a class.
    pub fn class_names(&self) -> impl Iterator<Item = &Word> {
        let own = if let Statement::Class(name) = &self.statement { name.as_ref() } else { None };
        let own = own.filter(|_| self.keyword() == Some(Keyword::Class));
        self.entries().iter().flat_map(Entry::classes).map(|class| &class.name).chain(own)
    }

    /// The names on it that may stand for a subclass, a species, a feat or an item.
    pub fn option_names(&self) -> impl Iterator<Item = (OptionKind, &Word)> {
        let own = if let Statement::Class(name) = &self.statement { name.as_ref() } else { None };
        let of_stats = self
            .bare_stats()
            .filter_map(|stat| if let Stat::Property(own) = stat { Some(own) } else { None });
        let of_entries = self.entries().iter().flat_map(|entry| &entry.properties).map(|own| &own.value);
        of_stats
            .chain(of_entries)
            .flat_map(Property::options)
            .chain(self.keyword().and_then(Keyword::option).zip(own))
    }

    fn read_keyword(&mut self, code: &str) -> bool {
        let Context { section, deeper } = self.context;
        if section == Section::Odds && deeper && grammar::parse(Rule::labelled_step, code).is_some() {
            return false;
        }
        let pair = grammar::parse(Rule::keyword_line, code)
            .and_then(|mut pairs| pairs.find(|pair| pair.as_rule() != Rule::bullet));
        let Some((pair, keyword)) =
            pair.and_then(|pair| header::keyword(&pair).map(|keyword| (pair, keyword)))
        else {
            return false;
        };
        let mut faults = Vec::new();
        let (mut keyword, mut statement) = (keyword, header::read(&pair, &mut faults));
        // Inside an encounter, `party surprised` is no party of that title.
        if let Statement::Party { title: Some(title), .. } = &statement
            && deeper
            && Keyword::starting(&title.word.text) == Some(Keyword::Surprised)
        {
            let party = Word { text: keyword.0.to_string(), at: keyword.1 };
            (keyword.0, statement) = (Keyword::Surprised, Statement::Surprised(vec![party]));
        }
        if (deeper && !opens_when_deeper(keyword.0, &statement))
            || (section == Section::Party && is_a_character(&statement))
        {
            return false;
        }
        (self.keyword, self.statement, self.faults) = (Some(keyword), statement, faults);
        true
    }

    fn read_body(&mut self, code: &str) {
        let section = self.context.section;
        let statement = grammar::parse(section.rule(), code).and_then(|mut pairs| match section {
            Section::Stats => Some(Statement::Stats(stat::read_all(pairs, &mut self.faults))),
            Section::Class => Some(Statement::ClassItems(class::read_all(pairs, &mut self.faults))),
            Section::Spell => Some(Statement::SpellItems(spell::read_all(pairs, &mut self.faults))),
            Section::Odds => {
                let step = odds::read(&pairs.find(|pair| pair.as_rule() == Rule::step)?);
                value::sift([step], &mut self.faults).pop().map(Box::new).map(Statement::Step)
            }
            Section::Rows => self.read_row(&pairs.next()?),
            Section::Rest => {
                let rested = pairs.find(|pair| pair.as_rule() == Rule::rested)?;
                Some(Statement::Rested(Box::new(row::read(&rested, &mut self.faults))))
            }
            Section::Table => {
                value::sift(table::row(pairs), &mut self.faults).pop().map(Box::new).map(Statement::TableRow)
            }
            _ => Some(Statement::Entries(entry::read_all(pairs, section))),
        });
        match statement {
            Some(statement) => self.statement = statement,
            None if self.faults.is_empty() => {
                let message = format!("{} cannot be read", quoted(self.layout.code.of(code)));
                let help = match section {
                    Section::Table => {
                        "A table's row starts with its roll, like `1-3: 2 Ogre`. A remark goes after a `#`."
                    }
                    _ => "A remark goes after a `#`.",
                };
                self.give_up(Diagnostic::at(Code::InvalidValue, self.layout.code, message).help(help));
            }
            None => self.statement = Statement::Unreadable,
        }
    }

    fn read_row(&mut self, pair: &Pair) -> Option<Statement> {
        match pair.as_rule() {
            Rule::row => Some(Statement::Row(Box::new(row::read(pair, &mut self.faults)))),
            _ => value::sift([row::group_change(pair)], &mut self.faults).pop().map(Statement::GroupChange),
        }
    }

    fn give_up(&mut self, fault: Diagnostic) {
        self.statement = Statement::Unreadable;
        self.faults.push(fault);
    }
}

/// Indented under another block, `Day Hag` is a monster and `Party Guest: level 3` a character.
fn opens_when_deeper(keyword: Keyword, statement: &Statement) -> bool {
    match (keyword, statement) {
        (Keyword::Odds | Keyword::Day | Keyword::Table, _) => false,
        _ if keyword.defines() => false,
        (_, Statement::Party { title, members }) => {
            title.is_none()
                && members.first().is_none_or(|first| first.name.is_none() || first.count.is_some())
        }
        _ => true,
    }
}

/// In a party, `Wave: level 3` is someone called Wave.
fn is_a_character(statement: &Statement) -> bool {
    let Statement::Wave { number: None, title: Some(title), .. } = statement else { return false };
    title.as_entries().iter().any(|entry| entry.has("level") || entry.has("start"))
}
