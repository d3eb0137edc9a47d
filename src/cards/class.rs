//! A class, level by level. A subclass, a species, a feat and an item are shown in the same way.

use super::{Card, Section, cells, creature};
use crate::bestiary::{ClassBlock, Origin};
use crate::describe::{self, Owner};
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
    let rows: Vec<_> = rows.collect();
    // A built-in class has too many rules for a hover, and its table says what they are.
    let has_room = rows.is_empty() || !matches!(block.origin, Origin::BuiltIn(_));
    if !rows.is_empty() {
        card.table(2, std::iter::once(cells!["Level", "Brings"]).chain(rows).collect());
    }
    for grant in block.grants.iter().filter(|grant| !grant.is_typical && has_room) {
        let from =
            if grant.from > Level::FIRST { format!(", from level {}", grant.from) } else { String::new() };
        let is_a_feature = |stat: &Stat| matches!(stat, Stat::Feature(_)) || stat.continues_a_feature();
        card.list(
            Stat::features(&grant.part)
                .filter(|stat| !is_a_feature(stat))
                .map(|stat| format!("{stat}{from}")),
        );
        let passages =
            grant.part.features.iter().map(|own| describe::passage(own, &Owner::called("the character")));
        card.sections
            .extend(passages.map(|own| Section::Named(format!("{}{from}", own.title), own.marked())));
    }
    block.words.iter().for_each(|(_, words)| card.text(words));
    card
}
