//! What stops a creature's regeneration, and whether dropping does.

use super::text::words_from;
use crate::content::Clause;
use crate::pattern;

/// Reads the plain text of a feature that heals.
pub fn limits(text: &str) -> Vec<Clause> {
    let stopped =
        pattern!(r"\btakes ([^.]+), this trait doesn't function|([^.]+) damage stops this").captures(text);
    let types = stopped.map(|found| words_from(&found[0])).filter(|types| !types.is_empty());
    let rises = pattern!(
        r"only if it starts its turn with 0 hit points and doesn't regenerate|works even at 0 hit points"
    )
    .is_match(text);
    types.map(Clause::Unless).into_iter().chain(rises.then_some(Clause::FromZero)).collect()
}
