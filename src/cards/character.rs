//! A character: their level, where each point of XP came from, and what the next level brings.

use super::indicator;
use super::{Card, assumed, cells, creature, party};
use crate::content::Benefit;
use crate::model::{Account, Analysis, Character, Ledger};
use crate::syntax::Gain;
use crate::text::{counted, joined, signed};

/// A campaign of years would not fit in a hover. `enc ledger` has it all.
const MOST_EVENTS: usize = 25;

pub fn character(character: &Character, analysis: &Analysis) -> Card {
    let name = if character.count() == 1 {
        character.names().collect()
    } else {
        counted(character.count().into(), "character")
    };
    let mut card = Card::titled(joined([name.as_str()].into_iter().chain(character.title()), ", "));
    let Some(level) = character.level else {
        card.text("No level, so no share of the budget.");
        return card;
    };
    card.text(format!("Level {level} {}", character.classes.summary(level)).trim_end());
    let share = party::share(character, analysis.settings.edition);
    let facts = [
        creature::defences(&character.figures),
        Some(creature::initiative(&character.figures, character.level)),
        character.block.as_ref().map(|block| format!("Fights like {}", block.name)),
        (!character.gear.is_empty()).then(|| format!("Gear: {}", character.gear.join(", "))),
        Some(format!("Adds to the budget: {}", indicator::of_budget(&share, usize::MAX))),
        character.joined.map(|date| format!("Joined on {date}")),
        character.left.map(|date| format!("Left on {date}")),
        next_level(character),
    ];
    card.list(facts.into_iter().flatten());
    if let Some((ledger, account)) =
        analysis.ledger.as_ref().and_then(|ledger| Some((ledger, ledger.account(character)?)))
    {
        card.text(format!("By the ledger: {}", indicator::of_account(ledger, account, usize::MAX)));
        history(&mut card, ledger, account);
    }
    card.list(
        Some(character.features().join(", "))
            .filter(|features| !features.is_empty())
            .map(|features| format!("Features: {features}")),
    );
    assumed::add(&mut card, character, level);
    card
}

fn next_level(character: &Character) -> Option<String> {
    let (level, next) = (character.level?, character.level?.next()?);
    let now = character.classes.at(level);
    let (class, class_level) = character.classes.at(next).into_iter().find(|then| !now.contains(then))?;
    let benefit = |benefit: &Benefit| {
        if let Benefit::Title(title) = benefit { format!("the title {title}") } else { benefit.to_string() }
    };
    let benefits = joined(class.block.as_ref()?.at(class_level).map(benefit), ", ");
    let of_class =
        if class_level == next { String::new() } else { format!(", as {} {class_level},", class.name) };
    Some(format!(
        "Level {next}{of_class} brings {}",
        if benefits.is_empty() { "no new feature" } else { &benefits }
    ))
}

fn history(card: &mut Card, ledger: &Ledger, account: &Account) {
    let skipped = account.steps.len().saturating_sub(MOST_EVENTS);
    let (label, first) = match skipped.checked_sub(1) {
        Some(last) => {
            (format!("The start and {}", counted(skipped as u64, "earlier event")), account.steps[last].1)
        }
        None => ("The start".to_owned(), account.opening),
    };
    let mut rows =
        vec![cells!["Date", "From", "Level", "XP", "Total"], cells!["", label, first.level, "", first.xp]];
    for (event, before, after) in account.history().skip(skipped) {
        let level = if after.level != before.level || matches!(event.gain, Gain::Level(_)) {
            after.level.to_string()
        } else {
            String::new()
        };
        rows.push(cells![event.date, event.name(), level, signed(after.since(before)), after.xp]);
    }
    if !ledger.advancement.counts_xp() {
        rows.iter_mut().for_each(|row| row.truncate(3));
    }
    card.table(2, rows);
}
