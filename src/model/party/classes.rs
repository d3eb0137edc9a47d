//! A character's classes: which they are, how many levels each has, and what those bring.

use std::sync::Arc;

use crate::bestiary::ClassBlock;
use crate::content::{Benefit, OptionKind};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Definitions;
use crate::model::report::Report;
use crate::rules::Level;
use crate::syntax::vocabulary::OF_CHARACTER;
use crate::syntax::{self, ClassLevel, Entry, unknown_property};
use crate::text::{Cols, joined, key, list, nearest, readings};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classes(Vec<Class>);

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: String,
    /// `None` for a class that is known by name alone.
    pub block: Option<Arc<ClassBlock>>,
    /// The number after it.
    written: Option<(Level, Cols)>,
}

impl Classes {
    /// It also gives the options on the line, since `dwarf fighter` is a class and a species in one.
    pub(super) fn read(
        line: usize,
        entry: &Entry,
        definitions: &Definitions,
        report: &mut Report,
    ) -> (Self, Vec<(OptionKind, String)>) {
        let (mut classes, mut options) = (Vec::new(), Vec::new());
        for class in entry.classes() {
            let written =
                class.level.as_ref().map(|number| syntax::level(number).map(|level| (level, number.at)));
            match (definitions.class(&class.name.text), written.transpose()) {
                (None, Ok(None)) if let Some(known) = known_options(&class.name.text, definitions) => {
                    options.extend(known)
                }
                (None, _) => report.add(unknown_class(class, definitions).on_line(line)),
                (_, Err(fault)) => report.add(fault.on_line(line)),
                (Some((name, block)), Ok(written)) => {
                    options.extend(words_around(&name, &class.name.text, definitions));
                    classes.push(Class { name, block, written })
                }
            }
        }
        for (kind, word) in entry.properties.iter().flat_map(|property| property.value.options()) {
            // A list runs on to the next property, so a class after it is read as a part of it.
            match definitions.class(&word.text).filter(|(name, _)| key(name) == key(&word.text)) {
                Some((name, block)) if kind != OptionKind::Species => {
                    classes.push(Class { name, block, written: None })
                }
                _ => options.push((kind, word.text.clone())),
            }
        }
        (Self(classes), options)
    }

    /// The level that is written, by `level` or by a number after every class. If both are, they must agree.
    pub(super) fn written_level(&self, line: usize, entry: &Entry, report: &mut Report) -> Option<Level> {
        let Some((_, last)) = self.0.iter().rev().find_map(|class| class.written) else {
            return entry.level();
        };
        let sum: i64 = self.0.iter().map(Class::least).sum();
        let is_whole = self.0.iter().all(|class| class.written.is_some());
        let message = match (Level::new(sum), entry.level()) {
            (None, _) => format!("These classes add up to level {sum}, and the highest is 20"),
            (Some(sum), Some(level)) if sum > level || (is_whole && sum != level) => {
                format!("These classes add up to level {sum}, but the level is given as {level}")
            }
            (sum, None) if is_whole => return sum,
            (_, level) => return level,
        };
        report.add(Diagnostic::new(Code::InvalidLevel, last.on(line), message));
        None
    }

    /// The levels in each class, for a character of some level. They were taken in the order written.
    /// The first class with no number takes whatever the others leave; if all have one, the last does.
    pub fn at(&self, level: Level) -> Vec<(&Class, Level)> {
        let spare = (i64::from(level.get()) - self.0.iter().map(Class::least).sum::<i64>()).max(0);
        let grows =
            self.0.iter().position(|class| class.written.is_none()).unwrap_or(self.0.len().saturating_sub(1));
        let mut left = i64::from(level.get());
        let share = |(index, class)| {
            let own = (Class::least(class) + if index == grows { spare } else { 0 }).min(left);
            left -= own;
            Some((class, Level::new(own)?))
        };
        self.0.iter().enumerate().filter_map(share).collect()
    }

    pub fn benefits(&self, level: Level) -> Vec<&Benefit> {
        self.at(level)
            .into_iter()
            .filter_map(|(class, level)| Some(class.block.as_ref()?.up_to(level)))
            .flatten()
            .collect()
    }

    /// `wizard`, `fighter 2 / rogue 1`.
    pub fn summary(&self, level: Level) -> String {
        match self.at(level).as_slice() {
            [(only, _)] => only.name.clone(),
            several => joined(several.iter().map(|(class, level)| format!("{} {level}", class.name)), " / "),
        }
    }
}

impl Class {
    fn least(&self) -> i64 {
        self.written.map_or(1, |(level, _)| level.get().into())
    }
}

/// Reads words like `dwarf`, `Evoker` or `high elf evoker`, if all of them are known.
fn known_options(words: &str, definitions: &Definitions) -> Option<Vec<(OptionKind, String)>> {
    let known = |kind, name: &str| definitions.option(kind, name).map(|_| (kind, name.to_owned()));
    let whole = known(OptionKind::Species, words).or_else(|| known(OptionKind::Subclass, words));
    whole.map(|one| vec![one]).or_else(|| {
        let (first, last) = words.rsplit_once(' ')?;
        Some(vec![known(OptionKind::Species, first)?, known(OptionKind::Subclass, last)?])
    })
}

/// Of words that we do not know, those before a class are taken for a species, and those after it for a subclass.
fn words_around(class: &str, written: &str, definitions: &Definitions) -> Vec<(OptionKind, String)> {
    let words: Vec<&str> = written.split(' ').collect();
    let Some(place) = words.iter().position(|word| readings(word).contains(&key(class))) else {
        return Vec::new();
    };
    let mut options = Vec::new();
    for (kind, words) in [(OptionKind::Species, &words[..place]), (OptionKind::Subclass, &words[place + 1..])]
    {
        let words = words.strip_prefix(&["of"]).unwrap_or(words).join(" ");
        if !words.is_empty() {
            options.extend(known_options(&words, definitions).unwrap_or(vec![(kind, words)]));
        }
    }
    options
}

/// A class changes no rating, so one that is merely unknown keeps no one out. With a number, it may be a mistyped `level`.
fn unknown_class(class: &ClassLevel, definitions: &Definitions) -> Diagnostic {
    let (name, known) = (&class.name, definitions.class_names());
    let likely = nearest(&name.text, known.iter().map(String::as_str));
    let code = match (likely, &class.level) {
        (None, Some(_)) => return unknown_property(name, "a character", OF_CHARACTER),
        (_, Some(_)) => Code::UnknownProperty,
        (_, None) => Code::UnknownClass,
    };
    Diagnostic::at(code, name.at, format!("{} is not a class", quoted(&name.text)))
        .suggest(likely)
        .help(format!("The classes are {}. Another needs a `class` block.", list(&known, "and")))
}
