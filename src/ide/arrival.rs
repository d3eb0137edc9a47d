//! What the party arrives with, as the header of an encounter shows it.

use crate::cards::{Card, cells};
use crate::model::{Encounter, File};
use crate::syntax::RowItem;
use crate::text::{joined, thousands};
use crate::tracker::{self, Arrival};

/// Gives a short hint and a card. `None` for an encounter that starts fresh, or has begun.
pub(super) fn of(file: &File, encounter: &Encounter) -> Option<(String, Card)> {
    let mut card = Card::default();
    match encounter.is_ahead().then(|| tracker::arrival(file, encounter))? {
        Ok(arrival) => arrival.map(|arrival| (hint(&arrival), self::card(&arrival))),
        Err(refusal) => {
            card.text(refusal.0);
            Some(("arrival unknown".to_owned(), card))
        }
    }
}

fn hint(arrival: &Arrival) -> String {
    let people = || arrival.people.iter();
    let (dead, down) = (
        people().filter(|one| one.is_dead()).count(),
        people().filter(|one| one.items.contains(&RowItem::Stable)).count(),
    );
    let known = people().map(|one| one.health().map(|(hp, max)| (i64::from(hp), i64::from(max))));
    let health =
        known.reduce(|sum, more| sum.zip(more).map(|(sum, more)| (sum.0 + more.0, sum.1 + more.1))).flatten();
    match health {
        _ if people().all(|one| one.is_fresh()) => "arrives fresh".to_owned(),
        _ if dead > 0 => format!("arrives with {dead} dead"),
        _ if down > 0 => format!("arrives with {down} down"),
        Some((hp, max)) => format!("arrives at {}/{} hp", thousands(hp), thousands(max)),
        None => "arrives worn".to_owned(),
    }
}

fn card(arrival: &Arrival) -> Card {
    let mut card = Card::titled(format!("Arriving from {}", arrival.from));
    let rows = arrival.people.iter().map(|one| cells![one.name, joined(&one.items, ", ")]);
    card.table(2, std::iter::once(cells!["Who", "With"]).chain(rows).collect());
    card.list(arrival.warnings.iter().cloned());
    card
}
