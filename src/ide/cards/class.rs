//! A class's path, level by level.

use super::{Card, cells, creature};
use crate::bestiary::{ClassBlock, Origin};
use crate::rules::Level;
use crate::syntax::Stat;
use crate::text::joined;

pub fn class(path: &ClassBlock) -> Card {
    let mut card = Card::titled(&path.name);
    let saves = (!path.saves.is_empty()).then(|| format!("saves {}", joined(&path.saves, ", ")));
    let facts =
        [path.hit_die.map(|sides| format!("Hit die d{sides}")), saves, Some(creature::origin(&path.origin))];
    card.text(joined(facts.iter().flatten(), " · "));
    let levels = std::iter::successors(Some(Level::FIRST), |level| level.next());
    let rows =
        levels.map(|level| cells![level, joined(path.at(level), ", ")]).filter(|row| !row[1].is_empty());
    card.table(2, std::iter::once(cells!["Level", "Brings"]).chain(rows).collect());
    let rules =
        path.grants.iter().filter(|grant| !grant.is_typical && !matches!(path.origin, Origin::BuiltIn(_)));
    card.list(rules.flat_map(|grant| Stat::features(&grant.part)).map(|stat| stat.to_string()));
    card
}
