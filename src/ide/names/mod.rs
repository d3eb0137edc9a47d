//! Every place where a creature, a class or a character is named: for going to its definition, and finding it.

mod rename;

pub use rename::{Renamed, renamable, rename};

use crate::bestiary::{ClassBlock, Collection, DataFile, Origin};
use crate::content::OptionKind;
use crate::model::{Character, CreatureEntry, Encounter, File, Party};
use crate::syntax::{Line, Statement};
use crate::text::{Cols, FileId, Location, Position, Span, Word, key};

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    BuiltIn(DataFile, String),
    /// A stat block, a class, a character or a nickname, known by the place that gives it its name.
    Written(Location),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub at: Span,
    /// The name with any number after it, which is what quotes would go around.
    whole: Cols,
    pub symbol: Symbol,
}

pub fn mention_at(file: &File, position: Position) -> Option<Mention> {
    mentions_on(file, position.line).into_iter().find(|mention| mention.at.touches(position))
}

/// Including its definition, if that is in this file.
pub fn references(file: &File, symbol: &Symbol) -> Vec<Span> {
    mentions_of(file, symbol).map(|mention| mention.at).collect()
}

fn mentions_of(file: &File, symbol: &Symbol) -> impl Iterator<Item = Mention> {
    let mentions = (0..file.document.line_count()).flat_map(|line| mentions_on(file, line));
    mentions.filter(move |mention| mention.symbol == *symbol)
}

fn mentions_on(file: &File, number: usize) -> Vec<Mention> {
    let Some(line) = file.document.line(number) else { return Vec::new() };
    let (definitions, encounter) = (&file.analysis.definitions, file.analysis.encounter_at(number));
    let here = |name: &Word| Some(written(file.id(), number, name));
    let mut found: Vec<(Cols, Option<Symbol>)> = Vec::new();
    for name in line.stat_block_names() {
        let symbol =
            definitions.find(&name.text).map(|found| of_origin(&found.block.origin, &found.block.name));
        // In `creature Ogre`, `like Ogre` is the built-in one.
        let is_own_block = |at: &Location| {
            at.file == *file.id()
                && at.span != name.at.on(number)
                && file.document.block_at(number).is_some_and(|block| block.lines.start == at.span.line)
        };
        found.push((
            name.at,
            symbol.filter(|symbol| !matches!(symbol, Symbol::Written(at) if is_own_block(at))),
        ));
    }
    for name in line.class_names() {
        let class = definitions.class(&name.text).and_then(|(_, block)| block);
        let subclass = || {
            Some((
                DataFile::Options(OptionKind::Subclass),
                definitions.option(OptionKind::Subclass, &name.text)?,
            ))
        };
        found.push((
            name.at,
            class
                .map(|own| (DataFile::Classes, own))
                .or_else(subclass)
                .map(|(data, own)| of_class(data, &own)),
        ));
    }
    for (kind, name) in line.option_names() {
        found.push((
            name.at,
            definitions.option(kind, &name.text).map(|own| of_class(DataFile::Options(kind), &own)),
        ));
    }
    for creature in file.creatures_on(number) {
        let first = |name: fn(&CreatureEntry) -> &str| {
            encounter
                .and_then(|encounter| encounter.roster().iter().find(|other| name(other) == name(creature)))
                .unwrap_or(creature)
        };
        found.extend(
            creature.written.as_ref().map(|name| (name.at, of_name(file.id(), first(|one| &one.name)))),
        );
        found.extend(
            creature
                .nickname
                .as_ref()
                .map(|nickname| (nickname.at, of_label(file.id(), first(CreatureEntry::label)))),
        );
    }
    found.extend(
        file.characters_on(number)
            .flat_map(|one| one.name.iter().chain(&one.nickname))
            .map(|name| (name.at, here(name))),
    );
    let party = match (&line.statement, encounter) {
        (Statement::Award(_), _) | (_, None) => file.analysis.party_for(number),
        (_, Some(encounter)) => encounter.party.as_deref(),
    };
    let by_name =
        |name: &Word| person(file.id(), party, encounter, name).map(|(at, symbol)| (at, name.at, symbol));
    let mut people: Vec<_> = named_people(line).into_iter().filter_map(by_name).collect();
    if let Some((encounter, fight)) =
        encounter.and_then(|encounter| Some((encounter, encounter.fight.as_ref()?)))
    {
        let first = fight.people.partition_point(|person| person.line < number);
        for person in fight.people[first..].iter().take_while(|person| person.line == number) {
            // A name may be short for its row's, as `Brom` is for `Brom, the Bold`.
            let by_row = || {
                let row = Word::new(&fight.rows[*person.rows.first()?].name);
                let (_, symbol) = self::person(file.id(), party, Some(encounter), &row)?;
                let is_only_a_number = !person.name.text.contains(char::is_alphabetic);
                (!is_only_a_number).then(|| (without_number(&person.name).1, person.name.at, symbol))
            };
            people.extend(by_name(&person.name).or_else(by_row));
        }
    }
    let names = found.into_iter().filter_map(|(at, symbol)| Some((at, at, symbol?)));
    let mut found: Vec<_> = names.chain(people).collect();
    found.sort_by_key(|(at, ..)| *at);
    found.dedup();
    found.into_iter().map(|(at, whole, symbol)| Mention { at: at.on(number), whole, symbol }).collect()
}

fn written(file: &FileId, line: usize, name: &Word) -> Symbol {
    Symbol::Written(file.at(name.at.on(line)))
}

fn of_origin(origin: &Origin, name: &str) -> Symbol {
    match origin {
        Origin::BuiltIn(edition) => {
            Symbol::BuiltIn(DataFile::Creatures(Collection::Srd(*edition)), name.to_owned())
        }
        Origin::Published(_) => Symbol::BuiltIn(DataFile::Creatures(Collection::Published), name.to_owned()),
        Origin::Written(at) => Symbol::Written(at.clone()),
    }
}

fn of_class(data: DataFile, block: &ClassBlock) -> Symbol {
    match &block.origin {
        Origin::Written(at) => Symbol::Written(at.clone()),
        _ => Symbol::BuiltIn(data, block.name.clone()),
    }
}

/// A name that is not a stat block's belongs to its entry.
fn of_name(file: &FileId, creature: &CreatureEntry) -> Option<Symbol> {
    match &creature.block {
        Some(block) if !creature.borrows => Some(of_origin(&block.origin, &block.name)),
        _ => Some(written(file, creature.at.line, creature.written.as_ref()?)),
    }
}

fn of_label(file: &FileId, creature: &CreatureEntry) -> Option<Symbol> {
    creature
        .nickname
        .as_ref()
        .map(|nickname| written(file, creature.at.line, nickname))
        .or_else(|| of_name(file, creature))
}

/// The names on a line that point at someone in the party or the roster. Those that point at rows are the fight's.
fn named_people(line: &Line) -> Vec<&Word> {
    match &line.statement {
        Statement::Absent(names) | Statement::Surprised(names) => names.iter().collect(),
        Statement::Award(Some(award)) => award.to.iter().collect(),
        Statement::Row(row) | Statement::Rested(row) => vec![&row.name],
        Statement::Character(name) => name.iter().collect(),
        _ => Vec::new(),
    }
}

/// In `Wolf 2` and `Wolf 1-4`, only the first word is the name.
fn without_number(name: &Word) -> (&str, Cols) {
    match name.text.rsplit_once(' ') {
        Some((kind, number)) if number.starts_with(|first: char| first.is_ascii_digit()) => {
            (kind, Cols::new(name.at.start, (name.at.start + kind.len()).min(name.at.end)))
        }
        _ => (&name.text, name.at),
    }
}

fn person(
    file: &FileId,
    party: Option<&Party>,
    encounter: Option<&Encounter>,
    name: &Word,
) -> Option<(Cols, Symbol)> {
    [(name.text.as_str(), name.at), without_number(name)].into_iter().find_map(|(text, at)| {
        let wanted = key(text);
        let among = |file: &FileId, characters: &[Character], creatures: &[CreatureEntry]| {
            let own_name = |one: &Character| {
                one.nickname
                    .iter()
                    .chain(&one.name)
                    .find(|own| key(&own.text) == wanted)
                    .map(|own| written(file, one.at.line, own))
            };
            characters.iter().find_map(own_name).or_else(|| {
                of_label(file, creatures.iter().find(|creature| key(creature.label()) == wanted)?)
            })
        };
        let in_party = party.and_then(|party| among(&party.file, &party.members, &party.companions));
        Some((at, in_party.or_else(|| among(file, &encounter?.characters, encounter?.roster()))?))
    })
}
