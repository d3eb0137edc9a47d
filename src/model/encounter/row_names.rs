//! Which rows a DM means by a name: `Snik`, `Goblin 2`, `Goblin Warrior 1-4`, `wolves` or `w2`.

use super::lineup::split_number;
use super::{Fight, MOST_ROWS};
use crate::diagnostic::quoted;
use crate::text::{Cols, Word, key, list, nearest, readings};

/// A name that means no row, or could mean several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misnamed {
    pub message: String,
    pub likely: Option<String>,
}

/// A fight's rows, ready to be searched.
pub struct RowNames<'a> {
    fight: &'a Fight,
    keys: Vec<String>,
}

impl<'a> RowNames<'a> {
    pub fn of(fight: &'a Fight) -> Self {
        Self { fight, keys: fight.rows.iter().map(|row| key(&row.name)).collect() }
    }

    /// The index of the row with just this name.
    pub fn exactly(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.keys.iter().position(|own| *own == wanted)
    }

    /// Also by some of its words or by the start of one, if that fits only one row. A misspelling is never guessed at.
    pub fn one(&self, name: &str) -> Result<usize, Misnamed> {
        let wanted = key(name);
        let fitting = |fits: fn(&str, &str) -> bool| {
            (0..self.keys.len()).filter(|&row| fits(&self.keys[row], &wanted)).collect::<Vec<_>>()
        };
        let mut found = self.exactly(name).map_or_else(|| fitting(has_the_words), |row| vec![row]);
        if found.is_empty() {
            found = fitting(is_short_for);
        }
        let names = self.fight.rows.iter().map(|row| row.name.as_str());
        match found.as_slice() {
            [row] => Ok(*row),
            [] => Err(Misnamed {
                message: format!("No one in this fight is called {}", quoted(name)),
                likely: nearest(name, names).map(str::to_owned),
            }),
            several => Err(self.ambiguous(name, several)),
        }
    }

    /// The rows for each of a list of names. In `Ogre 1, 3`, a number alone goes with the name before it.
    pub fn each(&self, names: &[&str]) -> Vec<Result<Vec<usize>, Misnamed>> {
        let mut kind = "";
        let rows =
            |name| match (numbers(name), name.rsplit_once(' ').filter(|(_, end)| numbers(end).is_some())) {
                (Some(_), _) => self.several(format!("{kind} {name}").trim_start()),
                (None, numbered) => {
                    kind = numbered.map_or("", |(kind, _)| kind);
                    self.several(name)
                }
            };
        names.iter().copied().map(rows).collect()
    }

    /// Splits `Rite on Aria and Brom` into the spell and its targets. A spell's own name may have an `on` in it.
    pub fn aimed<'w>(&self, words: &'w Word, is_action: impl Fn(&str) -> bool) -> (&'w str, Vec<Word>) {
        const JOINT: &str = " on ";
        let text = words.text.as_str();
        if is_action(text) {
            return (text, Vec::new());
        }
        let mut splits =
            text.match_indices(JOINT).map(|(at, _)| (&text[..at], self.targets(words, at + JOINT.len())));
        let is_someone =
            |name: &Word| self.one(&name.text).map_or_else(|wrong| wrong.likely.is_some(), |_| true);
        let of_an_action = splits.clone().find(|(spell, _)| is_action(spell));
        of_an_action
            .or_else(|| splits.find(|(_, targets)| targets.iter().any(is_someone)))
            .unwrap_or((text, Vec::new()))
    }

    /// The names from `start` on. They are joined by `and`, unless that is in quotes or in a row's own name.
    fn targets(&self, words: &Word, mut start: usize) -> Vec<Word> {
        const JOINT: &str = " and ";
        let is_quote = |letter| matches!(letter, '"' | '“' | '”' | '„');
        let mut targets = Vec::new();
        while let Some(rest) = words.text.get(start..) {
            let quoted = rest.strip_prefix(is_quote).and_then(|inner| inner.split_once(is_quote));
            let name = match quoted {
                Some((name, _)) => name,
                None if self.exactly(rest).is_some() => rest,
                None => rest.split(JOINT).next().unwrap_or(rest),
            };
            let opening = quoted.and(rest.chars().next()).map_or(0, char::len_utf8);
            let first = words.at.start + start + opening;
            targets.push(Word { text: name.to_owned(), at: Cols::new(first, first + name.len()) });
            let after = opening + name.len();
            let Some(joint) = rest[after..].find(JOINT) else { break };
            start += after + joint + JOINT.len();
        }
        targets
    }

    fn several(&self, name: &str) -> Result<Vec<usize>, Misnamed> {
        if let Some(row) = self.exactly(name) {
            return Ok(vec![row]);
        }
        let short = name
            .find(|letter: char| letter.is_ascii_digit())
            .filter(|&at| at > 0)
            .map(|at| name.split_at(at));
        let numbered = name.rsplit_once(' ').or(short.filter(|(_, end)| end.contains(['-', '–'])));
        if let Some((kind, numbers)) = numbered.and_then(|(kind, end)| Some((kind, numbers(end)?))) {
            return numbers.map(|number| self.one(&format!("{kind} {number}"))).collect();
        }
        let kind = |row: usize| split_number(&self.keys[row]).0;
        let (singulars, all) = (&readings(name)[1..], 0..self.keys.len());
        let mut rows: Vec<usize> =
            all.clone().filter(|&row| singulars.iter().any(|one| one == kind(row))).collect();
        if rows.is_empty() {
            // `goblins` are Goblin Warriors, unless there is a Goblin Boss too.
            rows = all.filter(|&row| singulars.iter().any(|one| has_the_words(kind(row), one))).collect();
        }
        match rows.first() {
            Some(&first) if rows.iter().all(|&row| kind(row) == kind(first)) => Ok(rows),
            Some(_) => self.one(name).map(|row| vec![row]).map_err(|_| self.ambiguous(name, &rows)),
            None => self.one(name).map(|row| vec![row]),
        }
    }

    fn ambiguous(&self, name: &str, rows: &[usize]) -> Misnamed {
        let mut names: Vec<_> = rows.iter().map(|&row| quoted(&self.fight.rows[row].name)).collect();
        names.sort();
        names.splice(names.len().min(4).., (names.len() > 4).then(|| "others".to_owned()));
        Misnamed { message: format!("{} could be {}", quoted(name), list(names, "or")), likely: None }
    }
}

/// The words must come in the same order, but others may stand between them.
fn has_the_words(own: &str, wanted: &str) -> bool {
    let mut own = own.split([' ', ',']);
    !wanted.is_empty() && wanted.split(' ').all(|word| own.any(|own| own == word))
}

/// The start of any of its words, or their initials, and perhaps its number: `th`, `w2`, `gw 3`.
fn is_short_for(own: &str, wanted: &str) -> bool {
    let (kind, number) = split_number(own);
    let (start, digits) =
        wanted.split_at(wanted.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let (start, mut words) = (start.trim_end(), kind.split([' ', '-']));
    let is_initials = start.chars().eq(words.clone().filter_map(|word| word.chars().next()));
    !start.is_empty()
        && (digits.is_empty() || (number.is_some() && digits.parse().ok() == number))
        && (is_initials || words.any(|word| word.starts_with(start)))
}

/// Reads `3` or `1-4`.
fn numbers(text: &str) -> Option<std::ops::RangeInclusive<usize>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?)
        .filter(|range| !range.is_empty() && *range.end() <= MOST_ROWS)
}
