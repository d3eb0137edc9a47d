//! An entry in a party, resolved to a character or to several alike.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::creature::Naming;
use super::report::Report;
use super::shelf::Shelf;
use super::unknown_name;
use crate::bestiary::{Figures, StatBlock};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{CLASSES, Level};
use crate::syntax::vocabulary::OF_CHARACTER;
use crate::syntax::{self, ClassLevel, Entry, Property, unknown_property};
use crate::text::{Span, Word, key, list, nearest, readings};

/// In `4 characters, level 3`, that is not their name.
const NO_NAMES: [&str; 4] = ["character", "pc", "player", "adventurer"];

#[derive(Clone, Debug)]
pub struct Character {
    /// The whole entry.
    pub at: Span,
    pub name: Option<String>,
    /// The name, with its place.
    pub written: Option<Word>,
    pub nickname: Option<String>,
    /// One number for each character of this entry.
    numbers: Range<u32>,
    numbered: bool,
    pub level: Option<Level>,
    pub classes: Vec<String>,
    pub block: Option<Arc<StatBlock>>,
    pub figures: Figures,
}

impl Character {
    pub fn count(&self) -> u32 {
        self.numbers.end - self.numbers.start
    }

    /// Without a number.
    pub fn label(&self) -> &str {
        self.nickname.as_deref().or(self.name.as_deref()).unwrap_or("Character")
    }

    /// What each of them is called at the table.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.numbers.clone().map(|number| {
            if self.numbered { format!("{} {number}", self.label()) } else { self.label().to_owned() }
        })
    }

    /// Who is left of this entry without the one so named, or `None` if that is no one here.
    pub(super) fn without(&self, name: &str) -> Option<Vec<Self>> {
        let wanted = key(name);
        if [self.label(), self.name.as_deref().unwrap_or(self.label())].iter().any(|own| key(own) == wanted) {
            return Some(Vec::new());
        }
        let number: u32 = wanted.strip_prefix(&key(self.label()))?.strip_prefix(' ')?.parse().ok()?;
        let parts = [self.numbers.start..number, number.saturating_add(1)..self.numbers.end];
        let rest = parts
            .into_iter()
            .filter(|numbers| !numbers.is_empty())
            .map(|numbers| Self { numbers, ..self.clone() });
        (self.numbered && self.numbers.contains(&number)).then(|| rest.collect())
    }

    /// Numbers the unnamed, and those who share a name.
    pub(super) fn number(characters: &mut [Self]) {
        let mut totals = HashMap::<String, u32>::new();
        for character in characters.iter_mut() {
            let total = totals.entry(key(character.label())).or_default();
            let first = total.saturating_add(1);
            *total = total.saturating_add(character.count());
            character.numbers = first..total.saturating_add(1);
        }
        for character in characters {
            let unnamed = character.name.is_none() && character.nickname.is_none();
            character.numbered =
                unnamed || totals.get(&key(character.label())).is_some_and(|&total| total > 1);
        }
    }

    /// Whether an ally's entry is a character's rather than a creature's.
    pub(super) fn is_meant_by(entry: &Entry) -> bool {
        entry.has("level")
            || entry.classes().any(|class| class.level.is_some() && known_class(&class.name.text).is_some())
            || entry.faults.iter().any(|fault| fault.code == Code::InvalidLevel)
    }

    /// `None` if it is left out, which the report then explains.
    pub(super) fn read(line: usize, entry: &Entry, shelf: &Shelf, report: &mut Report) -> Option<Self> {
        let is_no_name =
            |name: &Word| readings(&name.text).iter().any(|key| NO_NAMES.contains(&key.as_str()));
        let is_class = |name: &Word| readings(&name.text).iter().any(|key| CLASSES.contains(&key.as_str()));
        let naming = Naming::unlisted(
            entry,
            entry.name.as_ref().is_some_and(|name| is_no_name(name) || is_class(name)),
        );
        let (mut level, mut block) = (None, None);
        let clean = report.is_clean(|report| {
            report.add_faults(line, &entry.faults);
            report.add_faults(line, &misplaced(entry));
            level = total_level(line, entry, report);
            block = entry.like().and_then(|like| unknown_name::find_like(line, like, shelf, report));
        });
        let inherited = block.as_ref().map(|block| block.figures.clone()).unwrap_or_default();
        let written = naming.name.filter(|name| entry.count.is_none() || !is_no_name(name));
        clean.then(|| Self {
            at: entry.at.on(line),
            name: written.as_ref().map(|name| name.text.clone()),
            written,
            nickname: entry.nickname.as_ref().map(|nickname| nickname.text.clone()),
            numbers: 1..naming.count.most() + 1,
            numbered: false,
            level,
            classes: entry.classes().map(ToString::to_string).collect(),
            figures: inherited.with(entry.properties.iter().map(|property| &property.value)),
            block,
        })
    }
}

/// Also finds the class in `half-elf wizard` and in `fighters`.
fn known_class(name: &str) -> Option<&'static str> {
    name.split(' ').flat_map(readings).find_map(|word| CLASSES.into_iter().find(|class| *class == word))
}

pub(super) fn uncertain_count(entry: &Entry) -> Option<Diagnostic> {
    let count = entry.count.as_ref().filter(|count| !count.amount.is_certain())?;
    Some(
        Diagnostic::at(Code::InvalidCount, count.at, "The size of a party cannot be left to chance")
            .help("Write a whole number, like `4x level 3`."),
    )
}

fn misplaced(entry: &Entry) -> Vec<Diagnostic> {
    let faults = entry.properties.iter().filter_map(|property| {
        let text = match &property.value {
            Property::Unknown(text) => text.clone(),
            Property::Xp(_) | Property::Cr(_) | Property::Flag(_) => {
                Word { text: property.value.name().to_owned(), at: property.at }
            }
            _ => return None,
        };
        Some(unknown_property(&text, "a character", OF_CHARACTER))
    });
    faults.chain(uncertain_count(entry)).collect()
}

/// The `level`, or the sum of the classes' levels. If both are given they must agree.
fn total_level(line: usize, entry: &Entry, report: &mut Report) -> Option<Level> {
    let written = entry.level();
    let mut sum = None;
    for class in entry.classes() {
        match (known_class(&class.name.text), &class.level) {
            (None, _) => report.add(unknown_class(class).on_line(line)),
            (Some(_), None) => {}
            (Some(_), Some(number)) => match syntax::level(number) {
                Ok(level) => sum = Some((sum.map_or(0, |(sum, _)| sum) + i64::from(level.get()), number.at)),
                Err(fault) => report.add(fault.on_line(line)),
            },
        }
    }
    let Some((sum, at)) = sum else { return written };
    let message = match (Level::new(sum), written) {
        (None, _) => format!("These classes add up to level {sum}, and the highest is 20"),
        (Some(total), Some(written)) if total != written => {
            format!("These classes add up to level {total}, but the level is given as {written}")
        }
        (total, _) => return total,
    };
    report.add(Diagnostic::new(Code::InvalidLevel, at.on(line), message));
    None
}

/// A class changes no rating, so one that is merely unknown keeps no one out. With a number, it may be a mistyped `level`.
fn unknown_class(class: &ClassLevel) -> Diagnostic {
    let name = &class.name;
    match nearest(&name.text, CLASSES) {
        None if class.level.is_some() => unknown_property(name, "a character", OF_CHARACTER),
        likely if class.level.is_some() => {
            Diagnostic::at(Code::UnknownProperty, name.at, format!("{} is not a class", quoted(&name.text)))
                .suggest(likely)
        }
        likely => {
            Diagnostic::at(Code::UnknownClass, name.at, format!("{} is not a class", quoted(&name.text)))
                .suggest(likely)
                .help(format!("The classes are {}. A remark goes after a `#`.", list(CLASSES, "and")))
        }
    }
}
