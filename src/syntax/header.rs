//! Lines that start with a keyword.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::entry::{self, Entry};
use super::grammar::{self, Node, Pair, Rule};
use super::line::Statement;
use super::outline::Section;
use super::value::{self, FIGURE, ROUND, Read};
use super::{count, stat};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Edition, Tier};
use crate::text::{Cols, Word, list, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Keyword {
    Edition,
    Tiers,
    Advancement,
    Party,
    Encounter,
    Creature,
    Class,
    Odds,
    Day,
    #[strum(to_string = "monsters", serialize = "enemies")]
    Monsters,
    Allies,
    #[strum(to_string = "neutral", serialize = "neutrals")]
    Neutral,
    Wave,
    Initiative,
    Target,
    Played,
    Absent,
    Trap,
    Event,
    Award,
    #[strum(to_string = "note", serialize = "notes")]
    Note,
    #[strum(to_string = "treasure", serialize = "treasures")]
    Treasure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Enemy,
    Ally,
    Neutral,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub word: Word,
    /// The same text read as monsters, for the model to warn about if it is some.
    pub as_entries: Vec<Entry>,
}

impl Keyword {
    pub fn example(self) -> &'static str {
        match self {
            Self::Edition => "edition 2014",
            Self::Tiers => "tiers threshold",
            Self::Advancement => "advancement xp",
            Self::Party => "party 4x level 3",
            Self::Encounter => "encounter Ambush at the ford",
            Self::Creature => "creature Mire Hag",
            Self::Class => "class Warden",
            Self::Odds => "odds Volley",
            Self::Day => "day Into the marsh",
            Self::Monsters => "monsters",
            Self::Allies => "allies",
            Self::Neutral => "neutral",
            Self::Wave => "wave 2: round 3",
            Self::Initiative => "initiative round 1",
            Self::Target => "target moderate",
            Self::Played => "played 2026-03-14",
            Self::Absent => "absent Brom, Cade",
            Self::Trap => "trap: Spiked pit, xp 200",
            Self::Event => "event: Lair action, init fixed 20",
            Self::Award => "award 2026-03-14: 150 xp",
            Self::Note => "note: They flee at half strength",
            Self::Treasure => "treasure: 120 gp",
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::Monsters | Self::Wave => Some(Side::Enemy),
            Self::Allies => Some(Side::Ally),
            Self::Neutral => Some(Side::Neutral),
            _ => None,
        }
    }
}

pub(super) fn keyword(pair: &Pair) -> Option<(Keyword, Cols)> {
    let word = pair.as_str().split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
    let start = pair.cols().start;
    Some((word.parse().ok()?, Cols::new(start, start + word.len())))
}

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Statement {
    let text = pair.child(Rule::text).as_ref().map(value::raw);
    let argument = || text.clone().unwrap_or(Word { text: String::new(), at: pair.cols() });
    let entries = |section| entry::read_all(pair.clone().into_inner(), section);
    match pair.as_rule() {
        Rule::edition => Statement::Edition(value::sift([edition(&argument())], faults).pop(), argument().at),
        Rule::tiers => {
            let reading = one_of(&argument(), "a way to read the tiers", &["budget", "threshold"]);
            Statement::Tiers(value::sift([reading], faults).pop(), argument().at)
        }
        Rule::target => {
            let tiers: Vec<String> = Tier::VARIANTS.iter().map(|tier| tier.keyword()).collect();
            let tier =
                one_of(&argument(), "a difficulty", &tiers.iter().map(String::as_str).collect::<Vec<_>>());
            Statement::Target(value::sift([tier], faults).pop(), argument().at)
        }
        Rule::party => Statement::Party { title: title(pair), members: entries(Section::Party) },
        Rule::encounter => Statement::Encounter(title(pair)),
        Rule::creature => Statement::Creature {
            name: pair.child(Rule::name).as_ref().map(entry::name),
            stats: stat::read_all(pair.clone().into_inner(), faults),
        },
        Rule::side => Statement::Entries(entries(Section::Roster)),
        Rule::wave => {
            let number = pair.child(Rule::wave_number).map(|number| wave_number(&number));
            let title = title(pair);
            Statement::Wave {
                number: value::sift(number, faults).pop(),
                round: title.as_ref().and_then(arrival),
                title,
            }
        }
        Rule::initiative => {
            let names_round = pair.as_str().to_ascii_lowercase().contains("round");
            Statement::Initiative { round: value::sift(names_round.then(|| ROUND.of(pair)), faults).pop() }
        }
        Rule::absent => Statement::Absent(pair.children(Rule::person).map(|name| name.word()).collect()),
        Rule::hazard => Statement::Hazard(
            entries(Section::Roster).pop().unwrap_or(Entry { at: pair.cols(), ..Entry::default() }),
        ),
        Rule::note => Statement::Note(argument().text),
        _ => Statement::Unsupported,
    }
}

fn edition(word: &Word) -> Read<Edition> {
    word.text.parse().map_err(|_| {
        let distance = |edition: &&str| strsim::osa_distance(&word.text, edition);
        let likely =
            ["2024", "2014"].into_iter().filter(|edition| distance(edition) <= 2).min_by_key(distance);
        value::not_a(Code::InvalidEdition, word, "an edition")
            .help("The editions are 2024 (also written 5.5e) and 2014 (also written 5e).")
            .suggest(likely)
    })
}

fn one_of<T: std::str::FromStr>(word: &Word, noun: &str, allowed: &[&str]) -> Read<T> {
    word.text.parse().map_err(|_| {
        value::not_a(Code::InvalidValue, word, noun)
            .help(format!("Write {}.", list(allowed, "or")))
            .suggest(nearest(&word.text, allowed.iter().copied()))
    })
}

fn title(pair: &Pair) -> Option<Title> {
    let text = pair.child(Rule::text)?;
    let trimmed = text.as_str().trim_end_matches(':').trim_end();
    let start = text.cols().start;
    let as_entries =
        grammar::parse(Rule::roster_line, trimmed).map(|pairs| entry::read_all(pairs, Section::Roster));
    let word =
        Word { text: trimmed.replace(char::is_whitespace, " "), at: Cols::new(start, start + trimmed.len()) };
    (!trimmed.is_empty()).then(|| Title { word, as_entries: as_entries.unwrap_or_default() })
}

fn wave_number(pair: &Pair) -> Read<i32> {
    match value::whole(pair.as_str()) {
        Some(_) => FIGURE.read(&value::raw(pair)),
        None => Ok(count::number_word(pair.as_str()).cast_signed()),
    }
}

fn arrival(title: &Title) -> Option<i32> {
    let round = grammar::parse(Rule::arrival, &title.word.text)?.next()?;
    Some(round.as_str().parse().unwrap_or(i32::MAX))
}
