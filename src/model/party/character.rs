//! An entry in a party, resolved to a character or to several alike.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;

use super::classes::Classes;
use crate::bestiary::StatBlock;
use crate::content::{Benefit, Figures, OptionKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Definitions;
use crate::model::definitions::unknown_name;
use crate::model::encounter::naming::Naming;
use crate::model::report::Report;
use crate::rules::{CLASSES, Level};
use crate::syntax::vocabulary::{FOR_CHARACTERS, OF_CHARACTER};
use crate::syntax::{Entry, Flag, Gain, Property, unknown_property};
use crate::text::{Span, Word, key, readings};

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    /// The whole entry, in its party's file.
    pub at: Span,
    pub name: Option<Word>,
    pub nickname: Option<Word>,
    /// One number for each character of this entry.
    numbers: Range<u32>,
    numbered: bool,
    /// An ally in one encounter, and no member of the party.
    pub is_guest: bool,
    pub is_surprised: bool,
    pub level: Option<Level>,
    pub written_level: Option<Level>,
    pub start: Option<Gain>,
    pub joined: Option<Date>,
    pub left: Option<Date>,
    /// The ledger keeps an account for this character because of this entry.
    pub opens_account: bool,
    pub classes: Classes,
    /// What they carry, as it was written.
    pub gear: Vec<String>,
    /// Those that are named on their line.
    pub(super) options: Vec<(OptionKind, String)>,
    /// Their `character` block.
    pub own: Option<Arc<StatBlock>>,
    /// The stat block that they are `like`.
    pub block: Option<Arc<StatBlock>>,
    pub(super) definitions: SharedDefinitions,
    written_figures: Figures,
    /// They include what the classes add at this level.
    pub figures: Figures,
}

/// What a character's names are looked up in. Two are equal only if they are the same one.
#[derive(Clone)]
pub(super) struct SharedDefinitions(pub Arc<Definitions>);

impl std::fmt::Debug for SharedDefinitions {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.digest().fmt(out)
    }
}

impl PartialEq for SharedDefinitions {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Character {
    pub fn count(&self) -> u32 {
        self.numbers.end - self.numbers.start
    }

    /// The label has no number, even for an entry of several characters.
    pub fn label(&self) -> &str {
        let unnamed = if self.is_guest { "Ally" } else { "Character" };
        self.nickname.as_ref().or(self.name.as_ref()).map_or(unnamed, |name| &name.text)
    }

    /// What each of them is called at the table.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.numbers.clone().map(|number| {
            if self.numbered { format!("{} {number}", self.label()) } else { self.label().to_owned() }
        })
    }

    /// The key under which the ledger would know them. It goes by the name, so a nickname can come and go.
    pub fn account(&self) -> Option<String> {
        match &self.name {
            Some(name) if !self.numbered => Some(key(&name.text)),
            _ if self.opens_account => self.names().next().map(|name| key(&name)),
            _ => None,
        }
    }

    /// `None` is today, which is after every date in the text.
    pub fn is_there(&self, date: Option<Date>) -> bool {
        date.map_or(self.left.is_none(), |date| {
            self.joined.is_none_or(|joined| joined <= date) && self.left.is_none_or(|left| date <= left)
        })
    }

    pub fn at_level(&self, level: Option<Level>) -> Self {
        let benefits = level.map(|level| self.classes.benefits(level)).unwrap_or_default();
        let modifiers = benefits.into_iter().filter_map(|benefit| {
            if let Benefit::Modifier(modifier) = benefit { Some(modifier) } else { None }
        });
        Self { level, figures: self.written_figures.modified(modifiers, level), ..self.clone() }
    }

    /// The last one that their classes have given.
    pub fn title(&self) -> Option<&str> {
        self.classes
            .benefits(self.level?)
            .into_iter()
            .rev()
            .find_map(|benefit| if let Benefit::Title(title) = benefit { Some(title.as_str()) } else { None })
    }

    pub fn features(&self) -> Vec<&str> {
        let benefits = self.level.map(|level| self.classes.benefits(level)).unwrap_or_default();
        benefits
            .into_iter()
            .filter_map(
                |benefit| if let Benefit::Feature(name) = benefit { Some(name.as_str()) } else { None },
            )
            .collect()
    }

    /// Who is left of this entry without the one so named, or `None` if that is no one here.
    pub fn without(&self, name: &str) -> Option<Vec<Self>> {
        let wanted = key(name);
        if self.name.iter().chain(&self.nickname).any(|own| key(&own.text) == wanted) {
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

    /// One for each character of this entry.
    pub(super) fn singly(&self) -> impl Iterator<Item = Self> {
        self.numbers.clone().map(|number| Self { numbers: number..number + 1, ..self.clone() })
    }

    /// Numbers the unnamed, and those who share a name.
    pub(in crate::model) fn number(characters: &mut [Self]) {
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
    pub(in crate::model) fn is_meant_by(entry: &Entry, definitions: &Definitions) -> bool {
        entry.has("level")
            || entry
                .classes()
                .any(|class| class.level.is_some() && definitions.class(&class.name.text).is_some())
            || entry.faults.iter().any(|fault| fault.code == Code::InvalidLevel)
    }

    /// At the level that is written. `None` if it is left out, which the report then explains.
    pub(in crate::model) fn read(
        line: usize,
        entry: &Entry,
        definitions: &Arc<Definitions>,
        report: &mut Report,
    ) -> Option<Self> {
        let is_among = |name: &Word, words: &[&str]| {
            readings(&name.text).iter().any(|key| words.contains(&key.as_str()))
        };
        let naming = Naming::unlisted(
            entry,
            entry
                .name
                .as_ref()
                .is_some_and(|name| is_among(name, FOR_CHARACTERS) || is_among(name, &CLASSES)),
        );
        let (mut classes, mut options, mut written_level, mut block) = Default::default();
        let clean = report.is_clean(|report| {
            report.add_faults(line, &entry.faults);
            report.add_faults(line, &misplaced(entry));
            (classes, options) = Classes::read(line, entry, definitions, report);
            written_level = classes.written_level(line, entry, report);
            block = entry.like().and_then(|like| unknown_name::find_like(line, like, definitions, report));
        });
        let inherited =
            block.as_ref().map(|block: &Arc<StatBlock>| block.figures.clone()).unwrap_or_default();
        let own =
            naming.name.iter().chain(&entry.nickname).find_map(|name| definitions.character(&name.text));
        let inherited = own.as_ref().map_or(inherited.clone(), |own| own.figures.over(&inherited));
        let character = clean.then(|| Self {
            at: entry.at.on(line),
            name: naming.name.filter(|name| entry.count.is_none() || !is_among(name, FOR_CHARACTERS)),
            nickname: entry.nickname.clone(),
            numbers: 1..naming.count.most() + 1,
            numbered: false,
            is_guest: false,
            is_surprised: entry.has("surprised"),
            level: None,
            written_level,
            start: entry
                .find(|property| if let Property::Start(start) = property { Some(*start) } else { None }),
            joined: entry.joined(),
            left: entry.left(),
            opens_account: false,
            classes,
            gear: entry
                .properties
                .iter()
                .filter_map(
                    |one| if let Property::Gear(item) = &one.value { Some(item.clone()) } else { None },
                )
                .collect(),
            options,
            own,
            block,
            definitions: SharedDefinitions(Arc::clone(definitions)),
            written_figures: inherited.with(entry.properties.iter().map(|property| &property.value)),
            figures: Figures::default(),
        });
        character.map(|character| character.at_level(written_level))
    }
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
            Property::Xp(xp) => {
                let fault = Diagnostic::at(
                    Code::UnknownProperty,
                    property.at,
                    "A character's XP is not written down, but follows from what was played",
                );
                return Some(
                    fault
                        .help(format!("If they began with this much, write `start xp {}`.", xp.0))
                        .rewrite(property.at, format!("start xp {}", xp.0)),
                );
            }
            Property::Flag(Flag::Surprised) => return None,
            Property::Cr(_) | Property::Scale(_) | Property::Flag(_) => {
                Word { text: property.value.name().to_owned(), at: property.at }
            }
            Property::Left(left) if entry.joined().is_some_and(|joined| joined > *left) => {
                return Some(Diagnostic::at(
                    Code::InvalidDate,
                    property.at,
                    "This is before the day that they joined",
                ));
            }
            _ => return None,
        };
        Some(unknown_property(&text, "a character", OF_CHARACTER))
    });
    faults.chain(uncertain_count(entry)).collect()
}
