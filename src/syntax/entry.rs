//! A character or a creature in a list: `[count] name ["nickname"][: property, …]`.

use jiff::civil::Date;

use super::count::{self, Count};
use super::gear;
use super::grammar::{Node, Pair, Rule};
use super::outline::Section;
use super::property::{self, ClassLevel, Property};
use super::value::{self, Located};
use crate::content::{Amount, OptionKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Level;
use crate::text::{Cols, Edit, Word};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub at: Cols,
    pub count: Option<Count>,
    pub name: Option<Word>,
    /// The name with the quotes or the link around it.
    pub name_at: Cols,
    pub quoted: bool,
    /// The Markdown link that the name was taken from.
    pub link: Option<String>,
    pub nickname: Option<Word>,
    pub properties: Vec<Located<Property>>,
    /// With any of these, the entry is left out.
    pub faults: Vec<Diagnostic>,
}

impl Entry {
    pub fn find<'a, T>(&'a self, pick: impl Fn(&'a Property) -> Option<T>) -> Option<T> {
        self.properties.iter().find_map(|property| pick(&property.value))
    }

    /// The property that starts with this word.
    pub fn property(&self, name: &str) -> Option<&Located<Property>> {
        self.properties.iter().find(|property| property.value.name() == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.property(name).is_some()
    }

    pub fn like(&self) -> Option<&Word> {
        self.find(|property| if let Property::Like(name) = property { Some(name) } else { None })
    }

    pub fn level(&self) -> Option<Level> {
        self.find(|property| if let Property::Level(level) = property { Some(*level) } else { None })
    }

    pub fn joined(&self) -> Option<Date> {
        self.find(|property| if let Property::Joined(date) = property { Some(*date) } else { None })
    }

    pub fn left(&self) -> Option<Date> {
        self.find(|property| if let Property::Left(date) = property { Some(*date) } else { None })
    }

    /// The number of the last class that can go up or down by so many levels, and what it would become.
    pub fn step_class(&self, step: i64) -> Option<(Cols, Level)> {
        let numbers = self.classes().filter_map(|class| class.level.as_ref());
        numbers
            .filter_map(|number| {
                Some((number.at, Level::new(value::whole(&number.text)?.saturating_add(step))?))
            })
            .last()
    }

    pub fn classes(&self) -> impl Iterator<Item = &ClassLevel> {
        self.properties.iter().flat_map(|property| {
            if let Property::Classes(classes) = &property.value { classes.as_slice() } else { &[] }
        })
    }

    /// Whether it is a number and nothing else, as in `party: 3, 3, 4`.
    pub fn is_bare_level(&self) -> bool {
        self.property("level").is_some_and(|level| level.figure_at == self.at)
    }

    pub fn amount(&self) -> Amount {
        self.count.as_ref().map(|count| count.amount.clone()).unwrap_or_default()
    }

    /// The name as it would be if its count, being a word, were part of it.
    pub fn name_with_number_word(&self) -> Option<Word> {
        let (count, name) =
            (self.count.as_ref()?, self.name.as_ref().filter(|name| name.at == self.name_at)?);
        Some(Word {
            text: format!("{} {}", count.spelled.as_ref()?, name.text),
            at: count.at.through(name.at),
        })
    }

    /// Where a message about the entry as a whole belongs.
    pub fn mark(&self) -> Cols {
        self.name.as_ref().map_or(self.at, |name| name.at)
    }

    /// Whether it is meant as a creature whatever its name: it has a count in digits, a `cr`, an `xp` or a `like`.
    pub fn is_plainly_a_creature(&self) -> bool {
        self.count.as_ref().is_some_and(|count| count.spelled.is_none())
            || self.has_own_worth()
            || self
                .faults
                .iter()
                .any(|fault| matches!(fault.code, Code::InvalidCr | Code::InvalidCount | Code::Limit))
    }

    /// Whether it says what it is worth, by a `cr`, an `xp` or a `like`.
    pub fn has_own_worth(&self) -> bool {
        ["cr", "xp", "like"].iter().any(|name| self.has(name))
    }

    /// The edit that writes one more property at its end.
    pub fn append(&self, line: usize, property: &str) -> Edit {
        let separator = if self.properties.is_empty() { ':' } else { ',' };
        Edit::insert(self.at.on(line).end(), format!("{separator} {property}"))
    }

    /// The edit that takes a property away, with its comma. `text` is its line's.
    pub fn remove(&self, line: usize, name: &str, text: &str) -> Option<Edit> {
        let index = self.properties.iter().position(|property| property.value.name() == name)?;
        let own = self.properties[index].at;
        let before = text.get(..own.start)?.trim_end();
        let cols = match self.properties.get(index + 1) {
            Some(next) if !before.ends_with(',') => Cols::new(own.start, next.at.start),
            _ if before.ends_with('(') && text.get(own.end..)?.starts_with(')') => {
                Cols::new(before[..before.len() - 1].trim_end().len(), own.end + 1)
            }
            _ => Cols::new(before.strip_suffix([',', ':'])?.trim_end().len(), own.end),
        };
        Some(Edit::replace(cols.on(line), ""))
    }

    fn set_name(&mut self, pair: &Pair) {
        (self.name, self.name_at) = (Some(name(pair)).filter(|name| !name.text.is_empty()), pair.cols());
        self.link = pair.has(Rule::link).then(|| pair.as_str().to_owned());
        self.quoted =
            self.link.is_none() && self.name.as_ref().is_some_and(|name| name.at.start > self.name_at.start);
    }

    fn set_count(&mut self, pair: &Pair) {
        match (count::read(pair), &self.count) {
            (Err(fault), _) => self.faults.push(fault),
            (Ok(count), None) => self.count = Some(count),
            (Ok(count), Some(_)) => self.faults.push(
                Diagnostic::at(Code::InvalidCount, count.at, "This entry already has a count")
                    .help("Keep one of the two. If this one is hit points, write `hp` before it."),
            ),
        }
    }

    fn add(&mut self, property: value::Read<Property>, pair: &Pair) {
        match property {
            Err(fault) => self.faults.push(fault),
            Ok(property) => self.push(Located::new(property, pair)),
        }
    }

    pub(super) fn push(&mut self, property: Located<Property>) {
        let name = property.value.name();
        if !name.is_empty() && self.property(name).is_some_and(|earlier| earlier.value != property.value) {
            self.faults.push(repeated(name, property.at));
        } else {
            self.properties.push(property);
        }
    }
}

pub fn repeated(name: &str, at: Cols) -> Diagnostic {
    Diagnostic::at(Code::RepeatedProperty, at, format!("`{name}` is given twice, with different values"))
        .help("Keep one. If this starts another entry, give it a line of its own.")
}

/// Every entry among these pairs, in order.
pub(super) fn read_all<'a>(pairs: impl Iterator<Item = Pair<'a>>, section: Section) -> Vec<Entry> {
    let mut entries = Vec::<Entry>::new();
    for pair in pairs {
        match pair.as_rule() {
            Rule::entry | Rule::party_of | Rule::hazard_entry if !pair.as_str().is_empty() => {
                let entry = read(&pair, section);
                match entries.last_mut() {
                    Some(owner) if gear::is_gear(&entry, owner, section, pair.get_input()) => {
                        gear::hand_over(entry, owner, pair.get_input())
                    }
                    _ => entries.push(entry),
                }
            }
            Rule::levels => entries.extend(pair.into_inner().map(|level| unnamed_character(&level))),
            _ => {}
        }
    }
    // Lines are kept for as long as a file is open, and a list's spare room would be most of their memory.
    entries.iter_mut().for_each(|entry| entry.properties.shrink_to_fit());
    entries.shrink_to_fit();
    entries
}

fn read(pair: &Pair, section: Section) -> Entry {
    let mut entry = Entry { at: with_closing_bracket(pair), ..Entry::default() };
    for part in pair.clone().into_inner() {
        let is_first_detail = entry.properties.is_empty() && entry.faults.is_empty();
        match part.as_rule() {
            Rule::name | Rule::hazard_name => entry.set_name(&part),
            Rule::hazard_clause => {}
            Rule::nickname => entry.nickname = Some(part.word()).filter(|nickname| !nickname.text.is_empty()),
            Rule::count | Rule::party_size | Rule::times => entry.set_count(&part),
            Rule::lone_amount if section == Section::Party && !entry.has("level") => {
                entry.add(value::level(&value::raw(&part)).map(Property::Level), &part);
            }
            Rule::lone_amount if is_first_detail && section != Section::Party => entry.set_count(&part),
            Rule::bare_figures if section != Section::Party => {
                for (place, figure) in part.into_inner().enumerate() {
                    entry.add(property::bare_figure(place, &value::raw(&figure)), &figure);
                }
            }
            Rule::classes if section == Section::Party && gear::has_a_bonus(&part) => {
                entry.add(Ok(Property::Gear(part.as_str().to_owned())), &part)
            }
            Rule::classes if gear::is_a_subclass(&part, &entry, section) => {
                entry.add(Ok(Property::Options(OptionKind::Subclass, vec![part.word()])), &part)
            }
            _ => entry.add(property::read(&part), &part),
        }
    }
    entry
}

/// To the grammar, the `)` of `Wolf (CR 1)` is punctuation after the entry.
fn with_closing_bracket(pair: &Pair) -> Cols {
    let (text, cols) = (pair.as_str(), pair.cols());
    let is_open = text.matches('(').count() > text.matches(')').count();
    let after = pair.get_input().get(cols.end..).unwrap_or_default();
    match after.trim_start().strip_prefix(')') {
        Some(rest) if is_open => Cols::new(cols.start, cols.end + after.len() - rest.len()),
        _ => cols,
    }
}

fn unnamed_character(level: &Pair) -> Entry {
    let mut entry = Entry { at: level.cols(), ..Entry::default() };
    entry.add(value::level(&value::raw(level)).map(Property::Level), level);
    entry
}

/// The name inside any quotes or link.
pub(super) fn name(pair: &Pair) -> Word {
    let Some(text) = pair.child(Rule::link).and_then(|link| link.child(Rule::link_text)) else {
        return pair.word();
    };
    if pair.as_str().contains('|') || !pair.as_str().starts_with("[[") {
        return text.word();
    }
    // A wiki link with no label names a note: `[[Bestiary/Wolf#Actions]]`.
    let note = text.as_str().split('#').next().unwrap_or_default();
    let folder = note.rfind('/').map_or(0, |slash| slash + 1);
    let start = text.cols().start;
    Word { text: note[folder..].trim().to_owned(), at: Cols::new(start + folder, start + note.len()) }
}
