//! A random table, with the tier and the chance of each row.

use super::{Card, cells, indicator};
use crate::model::Table;
use crate::text::{joined, percent};

pub fn table(table: &Table) -> Card {
    let mut card = Card::titled(table.name());
    if !table.complete {
        card.text("Incomplete: an error keeps a line out of these figures.");
    }
    let rows = table.rows.iter().map(|row| {
        let rating = row.encounter.as_ref().and_then(|own| own.rating.as_ref());
        let tier =
            rating.map(|own| indicator::range(own.easiest.unwrap_or(own.hardest).tier(), own.hardest.tier()));
        cells![
            indicator::range(row.rolls.start(), row.rolls.end()),
            row.text,
            tier.unwrap_or_default(),
            percent(row.chance)
        ]
    });
    card.table(
        3,
        std::iter::once(cells![joined(&table.dice, ""), "Result", "Tier", "Chance"]).chain(rows).collect(),
    );
    if let Some(odds) = indicator::of_table(table, usize::MAX) {
        card.text(format!("The chance of each: {odds}."));
    }
    card
}
