//! The header and the rows of a random table.

use super::entry::{self, Entry};
use super::grammar::{self, Node, Pair, Pairs, Rule};
use super::outline::Section;
use super::value::{self, FIGURE, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::text::{Cols, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    pub from: i32,
    /// It is `None` for a row like `9+`.
    pub to: Option<i32>,
    pub range_at: Cols,
    pub result: Word,
    /// The result read as monsters. Whether it is any depends on which names are known.
    pub entries: Vec<Entry>,
}

pub(super) fn dice(header: &Pair) -> Option<Read<Dice>> {
    header.child(Rule::table_roll).map(|roll| value::dice(&value::raw(&roll), Code::InvalidValue))
}

pub(super) fn row(mut pairs: Pairs) -> Option<Read<TableRow>> {
    let range = pairs.next()?;
    let result = pairs.find(|pair| pair.as_rule() == Rule::table_result);
    let result = result.as_ref().map_or(Word { text: String::new(), at: range.cols() }, value::raw);
    Some(bounds(&range).map(|(from, to)| TableRow {
        from,
        to,
        range_at: range.cols(),
        entries: entries(&result),
        result,
    }))
}

/// Spaces stand in for the range, so that each entry keeps its columns.
fn entries(result: &Word) -> Vec<Entry> {
    let text = " ".repeat(result.at.start) + &result.text;
    let pairs = grammar::parse(Rule::roster_line, &text);
    pairs.map(|pairs| entry::read_all(pairs, Section::Roster)).unwrap_or_default()
}

fn bounds(range: &Pair) -> Read<(i32, Option<i32>)> {
    // On percentile dice, two noughts are 100.
    let number = |own: Pair| if own.as_str() == "00" { Ok(100) } else { FIGURE.read(&value::raw(&own)) };
    let mut numbers = range.children(Rule::whole).map(number);
    let from = value::required(numbers.next(), range)??;
    match numbers.next().transpose()? {
        Some(to) if to < from => {
            let message = format!("{} runs backwards", quoted(range.as_str()));
            Err(Diagnostic::at(Code::InvalidValue, range.cols(), message)
                .help("Write the lower number first, and a colon before the monsters, like `1-3: 2 Ogre`."))
        }
        None if range.has(Rule::and_up) => Ok((from, None)),
        to => Ok((from, to.or(Some(from)))),
    }
}
