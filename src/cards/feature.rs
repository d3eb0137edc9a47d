//! One trait, action or spell.

use super::{Card, creature};
use crate::bestiary::SpellBlock;
use crate::content::{Feature, FeatureKind};
use crate::describe::{self, Owner, Passage};
use crate::text::joined;

pub fn feature(feature: &Feature, owner: &Owner) -> Card {
    passage(&describe::passage(feature, owner))
}

pub fn passage(passage: &Passage) -> Card {
    let mut card = Card::titled(&passage.title);
    card.text(match passage.kind {
        FeatureKind::Trait => "Trait",
        FeatureKind::Action => "Action",
        FeatureKind::Bonus => "Bonus action",
        FeatureKind::Reaction => "Reaction",
        FeatureKind::Legendary => "Legendary action",
    });
    passage.marked().lines().for_each(|line| card.text(line));
    card
}

pub fn spell(block: &SpellBlock) -> Card {
    let mut card = Card::titled(&block.name);
    let [level, time, range, duration] = describe::spell_facts(block);
    card.text(format!("{level} · {}", creature::origin(&block.origin)));
    let facts = [("Casting time", time), ("Range", range), ("Duration", duration)];
    let known = facts.iter().filter(|(_, fact)| !fact.is_empty());
    card.text(joined(known.map(|(label, fact)| format!("{label}: {fact}")), " · "));
    card.text(describe::spell_passage(&block.content).marked());
    card
}
