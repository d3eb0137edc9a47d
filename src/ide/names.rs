//! Every place where a creature or a character is named: for going to its definition, finding it, and renaming it.

use super::{File, Refusal};
use crate::bestiary::{Origin, StatBlock};
use crate::diagnostic::quoted;
use crate::model::{Character, Creature, Encounter};
use crate::rules::Edition;
use crate::syntax::{Document, Line, Statement};
use crate::text::{Cols, Edit, Position, Span, Word, key};

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    BuiltIn(Edition, String),
    /// A stat block, a character or a nickname, known by the place that gives it its name.
    Written(Span),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub at: Span,
    pub symbol: Symbol,
}

pub fn mention_at(file: &File, position: Position) -> Option<Mention> {
    mentions_on(file, position.line).into_iter().find(|mention| mention.at.touches(position))
}

/// Including its definition, if that is in this file.
pub fn references(file: &File, symbol: &Symbol) -> Vec<Span> {
    let mentions = (0..file.document.line_count()).flat_map(|line| mentions_on(file, line));
    mentions.filter(|mention| mention.symbol == *symbol).map(|mention| mention.at).collect()
}

/// Where it is defined, if that can be changed.
pub fn renamable(symbol: &Symbol) -> Result<Span, Refusal> {
    match symbol {
        Symbol::BuiltIn(_, name) => Err(Refusal(format!(
            "{name} is built in, and keeps its name. Give it a nickname in quotes, or copy it for homebrew."
        ))),
        Symbol::Written(at) => Ok(*at),
    }
}

/// Refused if the new name is taken, or would be read as something other than a name.
pub fn rename(file: &File, symbol: &Symbol, new_name: &str) -> Result<Vec<Edit>, Refusal> {
    renamable(symbol)?;
    let new_name = new_name.trim();
    let old = references(file, symbol);
    let edits: Vec<Edit> = old.iter().map(|&at| Edit::replace(at, new_name)).collect();
    let renamed = file.edited(edits.clone());
    let first = old.first().and_then(|at| mention_at(&renamed, at.start()));
    let reads_back = first.is_none_or(|first| {
        let new = references(&renamed, &first.symbol);
        new.len() == old.len() && new.iter().all(|&at| renamed.document.slice(at) == new_name)
    });
    let problems = |file: &File| {
        file.analysis
            .diagnostics
            .iter()
            .filter(|one| one.code.severity() <= crate::diagnostic::Severity::Warning)
            .count()
    };
    let awards = |file: &File| file.analysis.encounters.iter().map(Encounter::award).collect::<Vec<_>>();
    if new_name.is_empty()
        || new_name.contains(['\n', '\r'])
        || !reads_back
        || problems(&renamed) > problems(file)
        || awards(&renamed) != awards(file)
    {
        return Err(Refusal(format!(
            "{} cannot be used: that name is taken, or would be read as something else.",
            quoted(new_name)
        )));
    }
    Ok(edits)
}

fn mentions_on(file: &File, number: usize) -> Vec<Mention> {
    let Some(line) = file.document.line(number) else { return Vec::new() };
    let (document, encounter) = (&file.document, file.analysis.encounter_at(number));
    let mut found: Vec<(Cols, Option<Symbol>)> = Vec::new();
    for name in line.stat_block_names() {
        found.push((name.at, file.analysis.shelf.find(&name.text).map(|found| of_block(&found.block))));
    }
    for creature in file.creatures_on(number) {
        let nickname = document.entry(creature.at).and_then(|entry| entry.nickname.as_ref());
        found.extend(creature.written.as_ref().map(|name| (name.at, of_name(document, creature, encounter))));
        found.extend(nickname.map(|nickname| (nickname.at, of_label(document, creature, encounter))));
    }
    for character in file.characters_on(number) {
        let names = character
            .written
            .iter()
            .chain(document.entry(character.at).and_then(|entry| entry.nickname.as_ref()));
        found.extend(names.map(|name| (name.at, Some(Symbol::Written(name.at.on(number))))));
    }
    if let Some(encounter) = encounter {
        found.extend(
            people(line)
                .into_iter()
                .filter_map(|name| person(document, encounter, name))
                .map(|(at, symbol)| (at, Some(symbol))),
        );
    }
    found.sort_by_key(|(at, _)| *at);
    found.dedup();
    found
        .into_iter()
        .filter_map(|(at, symbol)| Some(Mention { at: at.on(number), symbol: symbol? }))
        .collect()
}

fn of_block(block: &StatBlock) -> Symbol {
    match &block.origin {
        Origin::BuiltIn(edition) => Symbol::BuiltIn(*edition, block.name.clone()),
        Origin::Written(at) => Symbol::Written(*at),
    }
}

/// A name that is not a stat block's belongs to the first entry in the encounter that has it.
fn of_name(document: &Document, creature: &Creature, encounter: Option<&Encounter>) -> Option<Symbol> {
    if let Some(block) = creature
        .block
        .as_ref()
        .filter(|_| document.entry(creature.at).is_some_and(|entry| entry.like().is_none()))
    {
        return Some(of_block(block));
    }
    let first = first_alike(creature, encounter, |one| &one.name);
    Some(Symbol::Written(first.written.as_ref()?.at.on(first.at.line)))
}

fn of_label(document: &Document, creature: &Creature, encounter: Option<&Encounter>) -> Option<Symbol> {
    let first = first_alike(creature, encounter, Creature::label);
    match &document.entry(first.at)?.nickname {
        Some(nickname) => Some(Symbol::Written(nickname.at.on(first.at.line))),
        None => of_name(document, first, encounter),
    }
}

fn first_alike<'a>(
    creature: &'a Creature,
    encounter: Option<&'a Encounter>,
    name: fn(&Creature) -> &str,
) -> &'a Creature {
    encounter
        .into_iter()
        .flat_map(|encounter| &encounter.creatures)
        .find(|other| name(other) == name(creature))
        .unwrap_or(creature)
}

/// The names on a line that point at someone in the encounter.
fn people(line: &Line) -> Vec<&Word> {
    match &line.statement {
        Statement::Absent(names) => names.iter().collect(),
        Statement::GroupChange(change) => change.targets.iter().collect(),
        Statement::Row(row) => {
            std::iter::once(&row.name).chain(row.effects().flat_map(|effect| effect.people())).collect()
        }
        _ => Vec::new(),
    }
}

/// In `Wolf 2` and `Wolf 1-4`, only the first word is the name.
fn person(document: &Document, encounter: &Encounter, name: &Word) -> Option<(Cols, Symbol)> {
    let unnumbered = name
        .text
        .rsplit_once(' ')
        .filter(|(_, number)| number.starts_with(|first: char| first.is_ascii_digit()));
    let shorter = unnumbered
        .map(|(kind, _)| (kind, Cols::new(name.at.start, (name.at.start + kind.len()).min(name.at.end))));
    [(name.text.as_str(), name.at)].into_iter().chain(shorter).find_map(|(text, at)| {
        let wanted = key(text);
        let party = encounter.party.iter().flat_map(|party| party.characters.iter());
        let of_character = |character: &Character| {
            let names = document.entry(character.at)?.nickname.iter().chain(&character.written);
            names
                .into_iter()
                .find(|own| key(&own.text) == wanted)
                .map(|own| Symbol::Written(own.at.on(character.at.line)))
        };
        let creature = || {
            of_label(
                document,
                encounter.creatures.iter().find(|creature| key(creature.label()) == wanted)?,
                Some(encounter),
            )
        };
        Some((at, party.chain(encounter.characters.iter()).find_map(of_character).or_else(creature)?))
    })
}
