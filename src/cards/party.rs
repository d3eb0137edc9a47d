//! A party's budgets, character by character.

use std::collections::BTreeSet;

use super::indicator::{self, range};
use super::{Card, cells};
use crate::model::{Character, Party};
use crate::rules::{Budget, Edition, Reading};
use crate::syntax::Keyword;
use crate::text::{counted, list};

pub fn party(party: &Party) -> Card {
    let mut card = Card::titled(party.title.as_deref().unwrap_or("Party"));
    let Budget { edition, characters, .. } = party.budget;
    if characters == 0 {
        return card.followed_by(Some(super::keyword(Keyword::Party)));
    }
    let figures = |budget: &Budget| budget.tiers().map(|(_, xp)| xp.to_string()).collect::<Vec<_>>();
    let tiers = party.budget.tiers().map(|(tier, _)| tier.to_string());
    let mut rows = vec![cells![format!("{edition} rules"), "Level"].into_iter().chain(tiers).collect()];
    for (character, level) in party.today.iter().filter_map(|character| Some((character, character.level?))) {
        let name = if character.count() == 1 {
            character.names().collect()
        } else {
            format!("{} × {}", character.count(), character.label())
        };
        rows.push([cells![name, level], figures(&share(character, edition))].concat());
    }
    rows.push([cells!["Total", ""], figures(&party.budget)].concat());
    card.table(1, rows);
    if !party.companions.is_empty() {
        card.text(format!(
            "Allies in every encounter: {}.",
            list(party.companions.iter().map(|companion| companion.label()), "and")
        ));
    }
    if !party.is_complete() {
        card.text("Incomplete: an error keeps a line out of these figures.");
    }
    card
}

pub(super) fn share(character: &Character, edition: Edition) -> Budget {
    let mut share = Budget::empty(edition);
    character.level.into_iter().for_each(|level| share.add(level, character.count()));
    share
}

/// `2024 budgets for 4 characters of level 3: Low 600 · Moderate 900 · High 1,600.`
pub(super) fn budget(budget: &Budget, characters: &[Character], reading: Reading) -> Option<String> {
    let levels: BTreeSet<_> = characters.iter().filter_map(|character| character.level).collect();
    let kind = if reading == Reading::Threshold { "thresholds" } else { "budgets" };
    let who = format!(
        "{} of level {}",
        counted(budget.characters, "character"),
        range(levels.first()?, levels.last()?)
    );
    Some(format!("{} {kind} for {who}: {}.", budget.edition, indicator::of_budget(budget, usize::MAX)))
}
