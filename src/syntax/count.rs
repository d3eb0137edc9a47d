//! How many there are of an entry: `3`, `three`, `4-6` or `1d4+1`.

use super::grammar::{Node, Pair, Rule};
use super::value::{self, Read};
use crate::content::Amount;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Cols, Word, thousands};

const MOST_CREATURES: u32 = 10_000;

pub const NUMBER_WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub amount: Amount,
    /// The number alone, without an `x`.
    pub at: Cols,
    /// The word, if it is one. It may turn out to be part of the name, as in `Two Headed Troll`.
    pub spelled: Option<String>,
}

pub(super) fn number_word(word: &str) -> u32 {
    (1..).zip(NUMBER_WORDS).find(|(_, name)| name.eq_ignore_ascii_case(word)).map_or(1, |(number, _)| number)
}

/// Reads an amount, or the `count` or `times` around one.
pub(super) fn read(pair: &Pair) -> Read<Count> {
    let number = pair.clone().into_inner().next().unwrap_or_else(|| pair.clone());
    let word = value::raw(&number);
    if number.as_rule() == Rule::number_word {
        return Ok(Count {
            amount: Amount::Fixed(number_word(&word.text)),
            at: word.at,
            spelled: Some(word.text),
        });
    }
    let amount = amount(&word)?;
    if amount.most() > MOST_CREATURES {
        let message = format!(
            "{} is more than the limit of {} in one entry",
            quoted(&word.text),
            thousands(MOST_CREATURES)
        );
        return Err(Diagnostic::at(Code::Limit, word.at, message));
    }
    Ok(Count { amount, at: number.cols(), spelled: None })
}

fn amount(word: &Word) -> Read<Amount> {
    let invalid = || {
        value::not_a(Code::InvalidCount, word, "a count")
            .help("A count is a whole number like `3`, a range like `4-6`, or dice like `1d4+1`.")
    };
    let text = word.text.to_lowercase();
    if text.contains('d') {
        let dice = value::dice(word, Code::InvalidCount)?;
        return if dice.max() < 1 { Err(invalid()) } else { Ok(Amount::Dice(Box::new(dice))) };
    }
    let number = |text: &str| {
        value::whole(text.trim())
            .filter(|number| *number >= 0)
            .map(|number| u32::try_from(number).unwrap_or(u32::MAX))
    };
    let ends = text.split_once(['-', '–', '—', '−']).or_else(|| text.split_once("to"));
    match ends.map(|(least, most)| (number(least), number(most))) {
        None => number(&text).map(Amount::Fixed).ok_or_else(invalid),
        Some((Some(least), Some(most))) if least == most => Ok(Amount::Fixed(least)),
        Some((Some(least), Some(most))) if least < most => Ok(Amount::Range(least, most)),
        Some((Some(most), Some(least))) => Err(invalid().suggest(Some(format!("{least}-{most}")))),
        Some((None, positive)) if text.starts_with(['-', '–', '−']) => Err(invalid().suggest(positive)),
        Some(_) => Err(invalid()),
    }
}
