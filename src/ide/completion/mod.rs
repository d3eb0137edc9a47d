//! What could be typed next. `place` works out where the cursor is, and this offers what fits there.
//! The editor narrows the list down by what has been typed, except for monsters, of which there are too many to send.

mod monsters;
mod place;

use strum::{VariantArray, VariantNames};

use crate::bestiary::library_names;
use crate::cards;
use crate::content::{Circumstance, Modified, Modifier, SKILLS, SpellDuration, Stage};
use crate::model::{Character, File, Lineup};
use crate::rules::{CREATURE_TYPES, Condition, Cr, DamageType, Edition, SIZES, Tier};
use crate::syntax::{Keyword, vocabulary};
use crate::text::{Cols, Position, Span, key, readings};
use place::Place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A few words beside the label.
    pub detail: Option<String>,
    /// What the editor is to match the typed text against, if not the label.
    pub filter: Option<String>,
}

pub struct Completions {
    /// What each of them replaces. It reaches past the cursor when that is inside a word or a name.
    pub at: Span,
    /// The likeliest come first.
    pub items: Vec<Completion>,
    /// The list depends on what is typed, so the editor must ask again after each key.
    pub is_narrowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Keyword,
    Property,
    Value,
    Creature,
    Person,
}

/// `unasked` is for a list that opens by itself after a space.
pub fn completions(file: &File, at: Position, unasked: bool) -> Option<Completions> {
    let (cols, place) = place::find(&file.document, at)?;
    // On an indentation, or after a finished name, it would swallow the next Enter.
    if unasked && (cols.start < cols.end || file.document.line(at.line)?.layout.is_blank()) {
        return None;
    }
    let (encounter, edition) = (file.analysis.encounter_at(at.line), file.analysis.settings.edition);
    let people = |names: Vec<String>| words(CompletionKind::Person, names);
    let text = file.document.line_text(at.line);
    let typed = cols.of(&text);
    let mut items = match place {
        Place::Statement { monsters: true } => {
            [monsters::to_add(file, at.line, 1, typed), keywords(encounter.is_some())].concat()
        }
        Place::Statement { monsters: false } => keywords(encounter.is_some()),
        Place::CountedMonster(count) => monsters::to_add(file, at.line, count, typed),
        Place::Like => monsters::all(file, typed, |_| None),
        Place::Edition => values(Edition::VARIANTS.iter().rev()),
        Place::Argument(keyword) => values(keyword.arguments()),
        Place::Target => values(
            std::iter::once(&Tier::Trivial).chain(Tier::with_figures(edition)).map(|tier| tier.keyword()),
        ),
        Place::Member => {
            let party = encounter
                .and_then(|encounter| encounter.party.as_deref())
                .or(file.analysis.party_for(at.line))?;
            people(party.members.iter().flat_map(Character::names).take(100).collect())
        }
        Place::ClassLine => [properties(vocabulary::OF_CLASS), keywords(false)].concat(),
        Place::Step { first } => {
            [properties(vocabulary::OF_STEP), if first { keywords(false) } else { Vec::new() }].concat()
        }
        Place::StepDetail => properties(vocabulary::OF_STEP_DETAIL),
        Place::Start => values(["level", "xp"]),
        Place::Combatant => people(
            Lineup::fullest(encounter?)?.combatants.into_iter().map(|combatant| combatant.name).collect(),
        ),
        Place::CreatureProperty => properties(vocabulary::OF_CREATURE),
        Place::CharacterProperty => {
            [properties(vocabulary::OF_CHARACTER), values(file.analysis.definitions.class_names())].concat()
        }
        Place::HazardProperty => [
            properties(vocabulary::OF_HAZARD),
            properties(&["save", "half", "attack", "targets"]),
            values(Condition::VARIANTS),
        ]
        .concat(),
        Place::RestItem => properties(vocabulary::OF_REST),
        Place::Title => {
            values(file.analysis.encounters.iter().filter_map(|one| one.title.as_ref()).take(100))
        }
        Place::Surprised => {
            let names = encounter?.characters.iter().flat_map(Character::names).take(100).collect();
            [values([Keyword::Party, Keyword::Monsters]), people(names)].concat()
        }
        Place::Stat { first } => {
            [properties(vocabulary::OF_STAT_BLOCK), if first { keywords(false) } else { Vec::new() }].concat()
        }
        Place::CharacterStat { first } => {
            [properties(vocabulary::OF_CHARACTER_BLOCK), if first { keywords(false) } else { Vec::new() }]
                .concat()
        }
        Place::Option(kind) => values(file.analysis.definitions.option_names(kind)),
        Place::Clause => [properties(vocabulary::OF_ACTION), values(Condition::VARIANTS)].concat(),
        Place::Stage => values(Stage::VARIANTS),
        Place::Circumstance => values(Circumstance::all()),
        Place::Modifier => {
            [values(Modified::VARIANTS), values(Condition::VARIANTS), values(Modifier::fixed_spellings())]
                .concat()
        }
        Place::Trait => values(library_names()),
        Place::Spell => values(file.analysis.definitions.spell_names()),
        Place::SpellLine => [properties(vocabulary::OF_SPELL), keywords(false)].concat(),
        Place::Sense => values(["blindsight", "darkvision", "tremorsense", "truesight"]),
        Place::Skill => values(SKILLS),
        Place::RowItem => {
            // Until a letter is typed, hundreds of spells would bury the conditions.
            let spells = if typed.is_empty() { Vec::new() } else { lasting_spells(file, typed) };
            [
                values(Condition::VARIANTS),
                values(["burning", "fled", "surprised"]),
                properties(vocabulary::OF_ROW),
                spells,
            ]
            .concat()
        }
        Place::Cr => Cr::all()
            .map(|cr| Completion {
                label: cr.to_string(),
                kind: CompletionKind::Value,
                detail: Some(format!("{} XP", cr.xp())),
                filter: None,
            })
            .collect(),
        Place::Init => values(["fixed", "proficient", "expert"]),
        Place::DamageType => values(<DamageType as VariantNames>::VARIANTS),
        Place::Defence => {
            values([<DamageType as VariantNames>::VARIANTS, &["nonmagical"], Condition::VARIANTS].concat())
        }
        Place::CreatureType => values(CREATURE_TYPES),
        Place::Size => values(SIZES),
    };
    let readings = readings(typed);
    items.sort_by_cached_key(|item| rank(&key(&item.label), &readings));
    let is_narrowed = matches!(
        place,
        Place::Statement { monsters: true } | Place::CountedMonster(_) | Place::Like | Place::RowItem
    );
    let end = end_of_name(&text, cols, |name| {
        file.analysis.definitions.knows(name) || items.iter().any(|item| item.label == name)
    });
    Some(Completions { at: Cols::new(cols.start, end).on(at.line), items, is_narrowed })
}

/// The spells that can stand on a row, of those whose name starts with what is typed.
fn lasting_spells(file: &File, typed: &str) -> Vec<Completion> {
    let (definitions, typed) = (&file.analysis.definitions, key(typed));
    let lasts = |name: &&str| {
        definitions.spell(name).is_some_and(|spell| {
            matches!(spell.duration, Some(SpellDuration::For(_)))
                || spell.feature.has(|own| own.effect().is_some())
        })
    };
    values(definitions.spell_names().filter(|name| key(name).starts_with(&typed)).filter(lasts))
}

/// A lower rank is a better match. `readings` are those of the typed text, which has its own key first.
fn rank(label: &str, readings: &[String]) -> u8 {
    let typed = readings[0].as_str();
    if label == typed {
        0
    } else if readings.iter().any(|singular| singular == label) {
        1
    } else if label.starts_with(typed) {
        2
    } else if label.contains(&format!(" {typed}")) {
        3
    } else {
        4
    }
}

/// Where the longest known name that the cursor is in ends, or else the word that it is in.
fn end_of_name(text: &str, typed: Cols, is_known: impl Fn(&str) -> bool) -> usize {
    const MOST_WORDS: usize = 8;
    let is_in_word = |letter: char| letter.is_alphanumeric() || "'’-/".contains(letter);
    let gaps = text[typed.end..].char_indices().filter(|&(_, letter)| !is_in_word(letter));
    let ends: Vec<usize> =
        gaps.map(|(gap, _)| typed.end + gap).chain([text.len()]).take(MOST_WORDS).collect();
    let ends_a_name = |&&end: &&usize| !text[..end].ends_with(' ') && is_known(&text[typed.start..end]);
    *ends.iter().rfind(ends_a_name).unwrap_or(&ends[0])
}

fn keywords(in_encounter: bool) -> Vec<Completion> {
    let fits = |keyword: &&Keyword| in_encounter || !keyword.needs_encounter();
    let completion = |keyword: &Keyword| Completion {
        label: format!("{keyword}{}", if keyword.needs_colon() { ":" } else { "" }),
        kind: CompletionKind::Keyword,
        detail: cards::meaning(*keyword)
            .split_inclusive(". ")
            .next()
            .map(|sentence| sentence.trim_end().to_owned()),
        filter: None,
    };
    <Keyword as VariantArray>::VARIANTS.iter().filter(fits).map(completion).collect()
}

fn properties(names: &[&str]) -> Vec<Completion> {
    words(CompletionKind::Property, names)
}

fn values(values: impl IntoIterator<Item = impl ToString>) -> Vec<Completion> {
    words(CompletionKind::Value, values)
}

fn words(kind: CompletionKind, words: impl IntoIterator<Item = impl ToString>) -> Vec<Completion> {
    words
        .into_iter()
        .map(|word| Completion { label: word.to_string(), kind, detail: None, filter: None })
        .collect()
}
