//! A class's path, level by level.

use super::{Card, cells, creature};
use crate::bestiary::ClassPath;
use crate::rules::Level;
use crate::text::joined;

pub fn class(path: &ClassPath) -> Card {
    let mut card = Card::titled(&path.name);
    let saves = (!path.saves.is_empty()).then(|| format!("saves {}", joined(&path.saves, ", ")));
    let facts =
        [path.hit_die.map(|sides| format!("Hit die d{sides}")), saves, Some(creature::origin(&path.origin))];
    card.text(joined(facts.iter().flatten(), " · "));
    let levels = std::iter::successors(Some(Level::FIRST), |level| level.next());
    let rows =
        levels.map(|level| cells![level, joined(path.at(level), ", ")]).filter(|row| !row[1].is_empty());
    card.table(2, std::iter::once(cells!["Level", "Brings"]).chain(rows).collect());
    card.list(path.actions.iter().map(ToString::to_string));
    card
}
