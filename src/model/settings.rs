//! The lines that hold for a whole file.

use std::fmt::Display;
use std::sync::Arc;

use super::Library;
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Advancement, Edition, Reading};
use crate::syntax::{Document, Statement};
use crate::text::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub edition: Edition,
    pub reading: Reading,
    pub advancement: Option<Advancement>,
    /// The value of each `edition` line.
    pub edition_at: Vec<Span>,
    /// A setting is wrong, so the ratings may follow other rules than were meant.
    pub doubtful: bool,
    /// No line sets this. It comes with the defaults.
    pub library: Option<Arc<Library>>,
}

impl Settings {
    /// Wherever they are written.
    pub(super) fn has_the_rules_of(&self, other: &Self) -> bool {
        let rules = |own: &Self| (own.edition, own.reading, own.doubtful);
        rules(self) == rules(other) && self.advancement == other.advancement && self.library == other.library
    }

    pub(super) fn read(document: &Document, defaults: &Self, report: &mut Report) -> Self {
        let (mut editions, mut readings, mut advancements) = (Vec::new(), Vec::new(), Vec::new());
        let (mut edition, mut reading, mut advancement) = (None, None, None);
        let clean = report.is_clean(|report| {
            for (number, line) in document.far_reaching() {
                match line.statement {
                    Statement::Edition(edition, at) => editions.push((edition, at.on(number))),
                    Statement::Tiers(reading, at) => readings.push((reading, at.on(number))),
                    Statement::Advancement(ref advancement, at) => {
                        advancements.push((advancement.clone(), at.on(number)))
                    }
                    _ => continue,
                }
                report.add_faults(number, &line.faults);
            }
            edition = agreed("edition", &editions, report);
            reading = agreed("tiers", &readings, report);
            advancement = agreed("advancement", &advancements, report);
        });
        Self {
            edition: edition.unwrap_or(defaults.edition),
            reading: reading.unwrap_or(defaults.reading),
            advancement: advancement.or_else(|| defaults.advancement.clone()),
            edition_at: editions.into_iter().map(|(_, at)| at).collect(),
            doubtful: defaults.doubtful || !clean,
            library: defaults.library.clone(),
        }
    }
}

/// The first value given. Any later one must be the same.
fn agreed<T: Clone + PartialEq + Display>(
    name: &str,
    lines: &[(Option<T>, Span)],
    report: &mut Report,
) -> Option<T> {
    let mut given = lines.iter().filter_map(|(value, at)| Some((value.clone()?, *at)));
    let (first, first_at) = given.next()?;
    for (value, at) in given.filter(|(value, _)| *value != first) {
        let message =
            format!("This says `{name} {value}`, but line {} says `{name} {first}`", first_at.line + 1);
        report.add(
            Diagnostic::new(Code::ConflictingSettings, at, message)
                .help("A setting holds for the whole file. Keep one of the two, or use two files.")
                .rewrite(at.cols, first.to_string()),
        );
    }
    Some(first)
}
