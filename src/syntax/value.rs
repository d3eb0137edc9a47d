//! Numbers as they are written, checked against what each may be.

use std::ops::RangeInclusive;

use super::grammar::{Node, Pair, Rule};
use crate::content::LAST_ROUND;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::{self, Dice, DiceError};
use crate::rules::{Cr, DamageType, Level, Xp};
use crate::text::{Cols, Word, thousands};

pub(super) type Read<T> = Result<T, Diagnostic>;

#[derive(Clone, Debug, PartialEq)]
pub struct Located<T> {
    pub value: T,
    pub at: Cols,
    /// The figure alone, such as the `15` of `ac 15`, or an effect's name.
    pub figure_at: Cols,
}

impl<T> Located<T> {
    pub(super) fn new(value: T, pair: &Pair) -> Self {
        let is_figure = |part: &Pair| {
            matches!(
                part.as_rule(),
                Rule::value | Rule::reversed_value | Rule::formula | Rule::whole | Rule::effect_name
            )
        };
        let mut figures = pair.clone().into_inner().filter(is_figure).map(|part| part.cols());
        let figure_at = figures.next().unwrap_or_else(|| pair.cols());
        Self { value, at: pair.cols(), figure_at }
    }
}

/// A kind of whole number.
pub(super) struct Quantity {
    pub noun: &'static str,
    pub range: RangeInclusive<i32>,
    pub example: &'static str,
}

pub(super) const XP: Quantity =
    Quantity { noun: "an amount of XP", range: 0..=100_000_000, example: "xp 450" };
pub(super) const ARMOR_CLASS: Quantity = Quantity { noun: "an Armor Class", range: 0..=99, example: "ac 15" };
pub(super) const HIT_POINTS: Quantity =
    Quantity { noun: "a number of hit points", range: 0..=1_000_000, example: "hp 21" };
pub(super) const ABILITY_SCORE: Quantity =
    Quantity { noun: "an ability score", range: 1..=30, example: "dex 14" };
pub(super) const BONUS: Quantity = Quantity { noun: "a modifier", range: -99..=99, example: "+2" };
pub(super) const SCORE: Quantity = Quantity { noun: "an initiative score", range: -999..=999, example: "15" };
pub(super) const ROUND: Quantity = Quantity { noun: "a round", range: 1..=LAST_ROUND, example: "round 2" };
pub(super) const FIGURE: Quantity =
    Quantity { noun: "a figure that fits here", range: 0..=100_000, example: "30" };
pub(super) const DISTANCE: Quantity =
    Quantity { noun: "a position", range: -100_000..=100_000, example: "at 30" };

impl Quantity {
    pub fn read(&self, word: &Word) -> Read<i32> {
        let number = whole(&word.text);
        if let Some(number) =
            number.and_then(|number| i32::try_from(number).ok()).filter(|number| self.range.contains(number))
        {
            return Ok(number);
        }
        // Past a large range, the number is not so much wrong as too big.
        let past_limit = *self.range.end() >= 100_000
            && number.is_some_and(|number| number > i64::from(*self.range.end()));
        let (least, most) = (thousands(*self.range.start()), thousands(*self.range.end()));
        let code = if past_limit { Code::Limit } else { Code::InvalidValue };
        Err(not_a(code, word, self.noun)
            .help(format!("Write a whole number from {least} to {most}, like `{}`.", self.example)))
    }

    /// The figure of a property, which may be missing.
    pub fn of(&self, property: &Pair) -> Read<i32> {
        self.read(&figure(property))
    }
}

/// The value in a property. If there is none, an empty word that stands for the whole property.
pub(super) fn figure(property: &Pair) -> Word {
    let value = property
        .clone()
        .into_inner()
        .find(|part| matches!(part.as_rule(), Rule::value | Rule::reversed_value | Rule::whole));
    value.map_or_else(|| Word { text: String::new(), at: property.cols() }, |value| raw(&value))
}

pub(super) fn raw(pair: &Pair) -> Word {
    Word { text: pair.as_str().to_owned(), at: pair.cols() }
}

pub(super) fn not_a(code: Code, word: &Word, noun: &str) -> Diagnostic {
    let message = match word.text.as_str() {
        "" => format!("This needs {noun} after it"),
        text => format!("{} is not {noun}", quoted(text)),
    };
    Diagnostic::at(code, word.at, message)
}

/// Reads `-3`, `+3` and `1,100`. A number too long to hold comes out as the largest there is.
pub(super) fn whole(text: &str) -> Option<i64> {
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let all_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = digits.split(',').all(all_digits)
        && digits.split(',').skip(1).all(|group| group.len() == 3)
        && !digits.starts_with("0,");
    grouped.then(|| sign * digits.replace(',', "").parse().unwrap_or(i64::MAX))
}

pub(super) fn xp(word: &Word) -> Read<Xp> {
    XP.read(word).map(|amount| Xp(amount.unsigned_abs().into()))
}

pub fn level(word: &Word) -> Read<Level> {
    whole(&word.text).and_then(Level::new).ok_or_else(|| {
        let number = word.text.parse::<f64>().ok().filter(|number| number.is_finite());
        not_a(Code::InvalidLevel, word, "a level")
            .help("A level is a whole number from 1 to 20.")
            .suggest(number.map(|number| number.clamp(1.0, 20.0).floor()))
    })
}

pub(super) fn cr(word: &Word) -> Read<Cr> {
    word.text.parse().map_err(|()| {
        not_a(Code::InvalidCr, word, "a challenge rating")
            .help("A CR is 0, 1/8, 1/4, 1/2 or a whole number from 1 to 30.")
            .suggest(Cr::nearest(&word.text))
    })
}

/// `code` is for dice that are wrong, rather than too many.
pub(super) fn dice(word: &Word, code: Code) -> Read<Dice> {
    DamageType::without_labels(&word.text).parse().map_err(|error: DiceError| {
        let code = if error.is_limit() { Code::Limit } else { code };
        Diagnostic::at(code, word.at, format!("{} {error}", quoted(&word.text)))
            .help(dice::advice(&word.text))
    })
}

/// Keeps what could be read, and sets the faults aside.
pub(super) fn sift<T>(read: impl IntoIterator<Item = Read<T>>, faults: &mut Vec<Diagnostic>) -> Vec<T> {
    read.into_iter().filter_map(|item| item.map_err(|fault| faults.push(fault)).ok()).collect()
}

/// Takes a part that the grammar guarantees. Should it ever be missing, the user gets a message and no crash.
pub(super) fn required<T>(part: Option<T>, within: &Pair) -> Read<T> {
    part.ok_or_else(|| {
        Diagnostic::at(
            Code::InvalidValue,
            within.cols(),
            format!("{} cannot be read", quoted(within.as_str())),
        )
    })
}
