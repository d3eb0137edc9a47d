//! Reads the spells that a feature casts, and gives each the figures that it has for that caster.
//!
//! Most spells do nothing that a clause can say, so an unknown one is passed over, and nothing here fails.

mod caster;
mod list;
mod mention;
mod spell;
mod table;
#[cfg(test)]
mod tests;

pub use caster::Caster;
pub use mention::with_spells_named;

use super::text::plain;
use super::{Clause, Edition, Kind, Passage, Title, pattern};
use list::Limit;

/// What one feature's spells add to a stat block.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Casting {
    /// The figures of the feature itself, if all that it does is to cast one spell.
    pub own: Vec<Clause>,
    pub spells: Vec<Cast>,
    /// Only the slots that one of the spells spends.
    pub pools: Vec<Pool>,
}

/// A spell as a feature of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    pub kind: Kind,
    pub name: &'static str,
    pub is_cantrip: bool,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub name: &'static str,
    pub size: u32,
}

/// Reads one feature. `usual` stands in for whatever its text does not say about the caster.
pub fn spells(edition: Edition, title: &Title, passage: &Passage, usual: &Caster) -> Casting {
    let caster = usual.as_in(&passage.text);
    let entries = list::entries(&passage.text);
    if entries.is_empty() {
        return unlisted(edition, title, passage, &caster).unwrap_or_default();
    }
    let mut casting = Casting::default();
    for (entry, limit) in entries {
        let Some(mut cast) = cast(edition, &entry, passage.kind, &caster) else { continue };
        if casting.spells.iter().any(|earlier| earlier.name == cast.name) {
            continue;
        }
        match limit {
            Limit::AtWill => {}
            Limit::Daily(count) => cast.clauses.push(Clause::Uses { count, in_lair: None }),
            Limit::Slots(pool) => {
                cast.clauses.push(Clause::Slot(pool.name));
                if !casting.pools.contains(&pool) {
                    casting.pools.push(pool);
                }
            }
        }
        casting.spells.push(cast);
    }
    casting
}

/// Reads `casts Fear` and `casts Bless, Healing Word, or Sanctuary`.
fn unlisted(edition: Edition, title: &Title, passage: &Passage, caster: &Caster) -> Option<Casting> {
    let text = plain(&passage.text);
    let found = pattern!(
        r"\b(?:casts|can innately cast) (?:the )?(.+?)(?: spell)?( twice)?",
        r"(?:,? (?:requiring|using|on|in response|\(spell save)\b|\.|$)"
    )
    .captures(&text)?;
    let choices: Vec<_> = pattern!(r",? or |, ").split(&found[1]).collect();
    // The choices share one limit, which separate features could not, so the first known one has it.
    let mut cast = choices.iter().find_map(|choice| cast(edition, choice, passage.kind, caster))?;
    if found.get(2).is_some() {
        // A feature has one save, which then stands for both castings.
        let repeated = |clause: Clause| {
            let times = if matches!(clause, Clause::Damage(_)) { 2 } else { 1 };
            std::iter::repeat_n(clause, times)
        };
        cast.clauses = cast.clauses.into_iter().flat_map(repeated).collect();
    }
    if choices.len() == 1 && passage.kind != Kind::Trait {
        return Some(Casting { own: cast.clauses, ..Casting::default() });
    }
    cast.clauses.extend_from_slice(&title.usage);
    Some(Casting { spells: vec![cast], ..Casting::default() })
}

/// Looks up `fireball (level 5 version)`, as cast by a feature of the given kind.
fn cast(edition: Edition, entry: &str, kind: Kind, caster: &Caster) -> Option<Cast> {
    let spell = table::find(edition, entry.split(" (").next()?)?;
    let stated = pattern!(r"\(level (\d) version\)").captures(entry).and_then(|found| found[1].parse().ok());
    Some(Cast {
        kind: if matches!(kind, Kind::Trait | Kind::Action) { spell.kind } else { kind },
        name: spell.name,
        is_cantrip: spell.level == 0,
        clauses: spell.clauses(caster, stated.unwrap_or(spell.level))?,
    })
}
