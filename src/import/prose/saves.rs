//! The saving throws in one sentence.

use super::exported;
use super::text::{Result, number};
use crate::content::{Clause, SavingThrow};
use crate::pattern;

/// Gives each saving throw with its offset in the sentence. Of a choice between two, the first is kept.
pub fn read(sentence: &str) -> Result<Vec<(usize, Clause)>> {
    pattern!(r"dc (\d+) (<ability>)(?: or <ability>)? saving throw|(<ability>) saving throw: dc (\d+)")
        .captures_iter(sentence)
        .map(|found| {
            let (dc, name) =
                if found.get(1).is_some() { (&found[1], &found[2]) } else { (&found[4], &found[3]) };
            let start = found.get_match().start();
            let before = &sentence[..start];
            // `or half damage with a successful DC 15 …` is about the damage before it.
            let looks_back = pattern!(r"\bor half[\w ]* (with|on) a successful $").is_match(before);
            let offset = if looks_back { before.rfind(" takes ").unwrap_or(start) } else { start };
            let proviso = pattern!(r", ((?:if|unless) [^,]+)$").captures(&sentence[start..]);
            let only_if = proviso.and_then(|words| exported::circumstance(&words[1]));
            // In the older wording, such words are about the outcome.
            Ok((offset, Clause::Save(named(name, dc)?, if found.get(3).is_some() { only_if } else { None })))
        })
        .collect()
}

pub fn named(name: &str, dc: &str) -> Result<SavingThrow> {
    Ok(SavingThrow::new(name.parse().map_err(|_| format!("unknown ability `{name}`"))?, number(dc)?))
}
