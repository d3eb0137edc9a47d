//! The saving throws in one sentence.

use super::clause::Save;
use super::{ABILITIES, Clause, Result, number, pattern};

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
            Ok((offset, Clause::Save(named(name, dc)?)))
        })
        .collect()
}

pub fn named(name: &str, dc: &str) -> Result<Save> {
    let ability = ABILITIES.into_iter().find(|short| name.starts_with(short));
    Ok(Save { ability: ability.ok_or_else(|| format!("unknown ability `{name}`"))?, dc: number(dc)? })
}
