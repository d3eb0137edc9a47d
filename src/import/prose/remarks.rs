//! The sentences that `enc export` writes for figures that the books have no words for.

use super::text::{Result, number, plain};
use super::{area, exported};
use crate::content::{Clause, Pool};
use crate::pattern;
use crate::text::{capitalised, joined};

/// Gives the figures of a plain sentence, if it is one of these.
pub fn read(sentence: &str) -> Result<Option<Vec<Clause>>> {
    Ok(if let Some(found) = pattern!(r"^it costs (\d+) ([^\s.,:#][^.,:#]*)$").captures(sentence) {
        Some(vec![Clause::Cost { amount: number(&found[1])?, pool: found[2].to_owned() }])
    } else if let Some(found) = pattern!(r"^it takes a use of (\w[\w' -]*)$").captures(sentence) {
        Some(vec![Clause::Cost { amount: 1, pool: joined(found[1].split(' ').map(capitalised), " ") }])
    } else if sentence == "a creature that makes the save is immune to this for a day" {
        Some(vec![Clause::ImmuneAfter { only_on_success: true }])
    } else if let Some(words) = sentence.strip_prefix("it works only ") {
        exported::circumstance(words).map(|own| vec![Clause::OnlyIf(own)])
    } else if let Some(claim) = sentence.strip_prefix("it does not work if ") {
        exported::circumstance(&format!("unless {claim}")).map(|own| vec![Clause::OnlyIf(own)])
    } else if let Some(found) = pattern!(r"^it calls for a dc (\d+) check$").captures(sentence) {
        Some(vec![Clause::Dc(number(&found[1])?)])
    } else if pattern!(r"^it affects (one creature|each creature|up to \d+ creatures(, striking \d+ times in all,?)?)( in an? \d| within |$)")
        .is_match(sentence)
    {
        Some(area::read(sentence)?)
    } else {
        None
    })
}

/// Reads `The hag has 3 spite to spend`.
pub fn pool(text: &str) -> Option<Pool> {
    let text = plain(text);
    let found = pattern!(r"^the [\w-]+ has (\d+) ([^\s.,:#][^.,:#]*) to spend\.?$").captures(&text)?;
    Some(Pool::new(&found[2], number(&found[1]).ok()?))
}
