//! A character's classes: which they are, how many levels each has, and what those bring.

use std::sync::Arc;

use crate::bestiary::ClassBlock;
use crate::content::Benefit;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Definitions;
use crate::model::report::Report;
use crate::rules::Level;
use crate::syntax::vocabulary::OF_CHARACTER;
use crate::syntax::{self, ClassLevel, Entry, unknown_property};
use crate::text::{Cols, joined, list, nearest};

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
    pub(super) fn read(line: usize, entry: &Entry, definitions: &Definitions, report: &mut Report) -> Self {
        let mut classes = Vec::new();
        for class in entry.classes() {
            let written =
                class.level.as_ref().map(|number| syntax::level(number).map(|level| (level, number.at)));
            match (definitions.class(&class.name.text), written.transpose()) {
                (None, _) => report.add(unknown_class(class, definitions).on_line(line)),
                (_, Err(fault)) => report.add(fault.on_line(line)),
                (Some((name, block)), Ok(written)) => classes.push(Class { name, block, written }),
            }
        }
        Self(classes)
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
