//! An adventuring day.

use super::indicator;
use super::{Card, cells};
use crate::model::{Analysis, Day};

pub fn day(day: &Day, analysis: &Analysis) -> Card {
    let mut card = Card::titled(day.title.as_deref().unwrap_or("Adventuring day"));
    card.text(indicator::of_day(day, usize::MAX));
    let rated = analysis.encounters[day.encounters.clone()]
        .iter()
        .filter_map(|encounter| Some((encounter, encounter.rating.as_ref()?)));
    let rows =
        rated.map(|(encounter, rating)| cells![encounter.name(), rating.hardest.tier(), rating.total_xp()]);
    card.table(
        2,
        std::iter::once(cells!["Encounter", "Tier", "Rated XP"])
            .chain(rows)
            .chain([cells!["Total", "", day.rated_xp]])
            .collect(),
    );
    card.text("The budget is what the 2014 rules expect this party to take on between two long rests.");
    card
}
