//! A class, level by level.

use super::{Card, cells, creature};
use crate::bestiary::{ClassBlock, Origin};
use crate::rules::Level;
use crate::syntax::Stat;
use crate::text::joined;

pub fn class(block: &ClassBlock) -> Card {
    let mut card = Card::titled(&block.name);
    let saves = (!block.saves.is_empty()).then(|| format!("saves {}", joined(&block.saves, ", ")));
    let facts = [
        block.hit_die.map(|sides| format!("Hit die d{sides}")),
        saves,
        Some(creature::origin(&block.origin)),
    ];
    card.text(joined(facts.iter().flatten(), " · "));
    let levels = std::iter::successors(Some(Level::FIRST), |level| level.next());
    let rows =
        levels.map(|level| cells![level, joined(block.at(level), ", ")]).filter(|row| !row[1].is_empty());
    card.table(2, std::iter::once(cells!["Level", "Brings"]).chain(rows).collect());
    let rules =
        block.grants.iter().filter(|grant| !grant.is_typical && !matches!(block.origin, Origin::BuiltIn(_)));
    card.list(rules.flat_map(|grant| Stat::features(&grant.part)).map(|stat| stat.to_string()));
    card
}
