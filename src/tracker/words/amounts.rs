//! Reads damage as a DM types it: `2d6 + 3 slashing, 4 fire critical`.

use strum::VariantNames;

use super::items;
use crate::content::Quality;
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};
use crate::syntax::RowItem;
use crate::text::nearest;
use crate::tracker::refused::Refused;
use crate::tracker::verb::Part;

const JOINTS: [&str; 4] = [",", "and", "plus", "+"];

fn has_a_digit(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
}

/// Whether a word can follow an amount.
fn is_a_detail(word: &str) -> bool {
    let word = word.trim_end_matches(',').to_lowercase();
    ["half", "critical", "crit", "damage", "nonmagical"].contains(&word.as_str())
        || word.parse::<DamageType>().is_ok()
        || word.parse::<Quality>().is_ok()
}

/// Where the amounts begin, after the names. It works back from the last word with a digit, since names have digits too.
pub(super) fn start(words: &[&str]) -> Option<usize> {
    let mut at = words.iter().rposition(|word| has_a_digit(word))?;
    loop {
        while at > 2 && ["+", "-"].contains(&words[at - 1]) && has_a_digit(words[at - 2]) {
            at -= 2;
        }
        let end = at - usize::from(at > 0 && JOINTS.contains(&words[at - 1]));
        let details = words[..end].iter().rev().take_while(|word| is_a_detail(word)).count();
        match (end - details).checked_sub(1) {
            Some(earlier @ 1..) if details > 0 && has_a_digit(words[earlier]) => at = earlier,
            _ => return (at > 0).then_some(at),
        }
    }
}

type PartsAndRest<'w> = (Vec<Part>, &'w [&'w str]);

/// Gives the parts at the front, and the words after them. With `is_all`, any word after an amount is meant for it.
pub(super) fn read<'w>(
    mut words: &'w [&'w str],
    heals: bool,
    is_all: bool,
) -> Option<Result<PartsAndRest<'w>, Refused>> {
    let is_an_amount = |word: &&str| {
        has_a_digit(word) && word.trim_start_matches(['+', '-', 'd', 'D']).starts_with(char::is_numeric)
    };
    let mut parts = Vec::new();
    while words.first().is_some_and(is_an_amount) {
        let mut length = 1;
        while words.get(length).is_some_and(|sign| ["+", "-"].contains(sign))
            && words.get(length + 1).is_some_and(is_an_amount)
        {
            length += 2;
        }
        let (amount, rest) = words.split_at(length);
        let is_a_slip = |word: &str| {
            word.parse::<Condition>().is_err()
                && nearest(word, DamageType::VARIANTS.iter().copied()).is_some()
        };
        let belongs = |(place, word): &(usize, &&str)| {
            !JOINTS.contains(word)
                && !has_a_digit(word)
                && (is_all || is_a_detail(word) || (*place == 0 && is_a_slip(word)))
        };
        let (details, rest) = rest.split_at(rest.iter().enumerate().take_while(belongs).count());
        let text = format!("{}0 {}", if heals { '+' } else { '-' }, details.join(" ").replace(',', ""));
        match items(text.trim_end()).as_deref() {
            Ok([RowItem::Change(change)]) => {
                parts.push(Part { dice: dice(amount, heals)?, change: change.clone() })
            }
            Ok(_) => return None,
            Err(refused) => return Some(Err(refused.clone())),
        }
        words = &rest[usize::from(rest.first().is_some_and(|word| JOINTS.contains(word)))..];
    }
    Some(Ok((parts, words)))
}

fn dice(amount: &[&str], heals: bool) -> Option<Dice> {
    let text = amount.concat().trim_start_matches(if heals { '+' } else { '-' }).replace(',', "");
    // `5+3` is a sum, but `1-2` may be the end of a range of names, with the amount forgotten.
    let is_a_sum = text.split('+').all(|term| term.parse::<u32>().is_ok());
    (is_a_sum || text.contains(['d', 'D'])).then(|| text.parse().ok()).flatten()
}
