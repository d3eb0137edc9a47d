//! Lines that start with a keyword.

use super::entry::{self, Entry};
use super::grammar::{self, Node, Pair, Rule};
use super::keyword::Keyword;
use super::line::Statement;
use super::outline::Section;
use super::value::{self, FIGURE, ROUND, Read};
use super::{count, feature, ledger, stat, table};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Edition;
use crate::text::{Cols, Word, list, nearest};

#[derive(Clone, Debug, PartialEq)]
pub struct Title {
    pub word: Word,
}

impl Title {
    /// The same text read as monsters, for the model to warn about if it is some.
    pub fn as_entries(&self) -> Vec<Entry> {
        let pairs = grammar::parse(Rule::roster_line, &self.word.text);
        pairs.map(|pairs| entry::read_all(pairs, Section::Roster)).unwrap_or_default()
    }
}

pub(super) fn keyword(pair: &Pair) -> Option<(Keyword, Cols)> {
    if let Some(words) = pair.child(Rule::two_words) {
        return Some((words.word().text.parse().ok()?, words.cols()));
    }
    let word = pair.as_str().split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
    let start = pair.cols().start;
    Some((word.parse().ok()?, Cols::new(start, start + word.len())))
}

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Statement {
    let text = pair.child(Rule::text).as_ref().map(value::raw);
    let argument = || text.clone().unwrap_or(Word { text: String::new(), at: pair.cols() });
    let entries = |section| entry::read_all(pair.clone().into_inner(), section);
    let people = || pair.children(Rule::person).map(|name| name.word()).collect();
    match pair.as_rule() {
        Rule::edition => Statement::Edition(value::sift([edition(&argument())], faults).pop(), argument().at),
        Rule::tiers => {
            let reading = one_of(&argument(), "a way to read the tiers", Keyword::Tiers);
            Statement::Tiers(value::sift([reading], faults).pop(), argument().at)
        }
        Rule::target => {
            let tier = one_of(&argument(), "a difficulty", Keyword::Target);
            Statement::Target(value::sift([tier], faults).pop(), argument().at)
        }
        Rule::advancement => Statement::Advancement(
            value::sift([ledger::advancement(&argument())], faults).pop(),
            argument().at,
        ),
        Rule::played => Statement::Played(value::sift([ledger::played(pair)], faults).pop()),
        Rule::award => Statement::Award(value::sift([ledger::award(pair)], faults).pop()),
        Rule::day => Statement::Day(title(pair)),
        Rule::rest => Statement::Rest(title(pair)),
        Rule::carry_over => Statement::CarryOver(title(pair)),
        Rule::table => {
            Statement::Table(title(pair), value::sift(table::dice(pair), faults).pop().map(Box::new))
        }
        Rule::surprise => Statement::Surprised(people()),
        Rule::side if pair.has(Rule::surprised) => {
            Statement::Surprised(pair.children(Rule::side_name).map(|side| side.word()).collect())
        }
        Rule::character => Statement::Character(pair.child(Rule::name).as_ref().map(entry::name)),
        Rule::class | Rule::option => Statement::Class(title(pair).map(|name| name.word)),
        Rule::spell => Statement::Spell(title(pair).map(|name| name.word)),
        Rule::party => Statement::Party { title: title(pair), members: entries(Section::Party) },
        Rule::encounter => Statement::Encounter(title(pair)),
        Rule::creature => Statement::Creature {
            name: pair.child(Rule::name).as_ref().map(entry::name),
            stats: stat::read_all(pair.clone().into_inner(), faults),
        },
        Rule::side => Statement::Entries(entries(Section::Roster)),
        Rule::wave | Rule::phase => {
            let number = pair.child(Rule::wave_number).map(|number| wave_number(&number));
            let title = title(pair);
            Statement::Wave {
                number: value::sift(number, faults).pop(),
                round: title.as_ref().filter(|_| pair.as_rule() == Rule::wave).and_then(arrival),
                title,
            }
        }
        Rule::initiative => {
            let names_round = pair.as_str().to_ascii_lowercase().contains("round");
            Statement::Initiative { round: value::sift(names_round.then(|| ROUND.of(pair)), faults).pop() }
        }
        Rule::absent => Statement::Absent(people()),
        Rule::hazard => {
            let entry =
                entries(Section::Roster).pop().unwrap_or(Entry { at: pair.cols(), ..Entry::default() });
            let clauses = pair.children(Rule::hazard_entry).flat_map(|own| own.into_inner());
            let clauses = clauses.filter(|own| own.as_rule() == Rule::hazard_clause);
            Statement::Hazard(
                Box::new(entry),
                clauses.flat_map(|own| feature::clauses(&own, faults)).collect(),
            )
        }
        Rule::odds => Statement::Odds(title(pair).map(|title| title.word.text)),
        _ => Statement::Note(argument().text),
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

fn one_of<T: std::str::FromStr>(word: &Word, noun: &str, keyword: Keyword) -> Read<T> {
    word.text.parse().map_err(|_| {
        let allowed = keyword.arguments();
        value::not_a(Code::InvalidValue, word, noun)
            .help(format!("Write {}.", list(&allowed, "or")))
            .suggest(nearest(&word.text, allowed.iter().map(String::as_str)))
    })
}

fn title(pair: &Pair) -> Option<Title> {
    let text = pair.child(Rule::text).or_else(|| pair.child(Rule::table_title))?;
    let trimmed = text.as_str().trim_end().trim_end_matches(':').trim_end();
    let start = text.cols().start;
    let word =
        Word { text: trimmed.replace(char::is_whitespace, " "), at: Cols::new(start, start + trimmed.len()) };
    (!trimmed.is_empty()).then_some(Title { word })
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
