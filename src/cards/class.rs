//! A class, level by level.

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
    card.table(2, std::iter::once(cells!["Level", "Brings"]).chain(rows).collect());
    let rules =
        block.grants.iter().filter(|grant| !grant.is_typical && !matches!(block.origin, Origin::BuiltIn(_)));
    for part in rules.map(|grant| &grant.part) {
        let is_a_feature = |stat: &Stat| matches!(stat, Stat::Feature(_)) || stat.continues_a_feature();
        card.list(Stat::features(part).filter(|stat| !is_a_feature(stat)).map(|stat| stat.to_string()));
        let passages =
            part.features.iter().map(|own| describe::passage(own, &Owner::called("the character")));
        card.sections.extend(passages.map(|own| Section::Named(own.title.clone(), own.marked())));
    }
    block.words.iter().for_each(|(_, words)| card.text(words));
    card
}
