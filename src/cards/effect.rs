//! What a condition or an effect on a row does.

use enumset::EnumSet;

use super::Card;
use crate::content::{Duration, Effect, Modifier};
use crate::describe;
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION, Edition, Exhaustion};
use crate::text::capitalised;

pub fn effect(effect: &Effect, bearer: &str, edition: Edition) -> Card {
    let level = effect.level.map(|level| format!(" {level}")).unwrap_or_default();
    let mut card = Card::titled(format!("{}{level}", capitalised(&effect.name)));
    let source = effect.source.as_deref().unwrap_or(bearer);
    let changes = effect
        .modifiers
        .iter()
        .filter(|own| !matches!(own, Modifier::Condition(_) | Modifier::Concentration));
    card.list(changes.map(|own| format!("{}.", capitalised(&describe::modifier(own, source)))));
    let conditions = effect.conditions();
    for condition in conditions {
        let others = condition.implies().iter().map(|other| format!("Is also {other}."));
        if effect.condition != Some(condition) {
            card.text(format!("{}:", capitalised(&condition.to_string())));
        }
        card.list(others.chain(consequences(condition, effect.level.unwrap_or(1), edition)));
    }
    let endings = [
        effect.duration.as_ref().map(|duration| match duration {
            Duration::For(length) => format!("It lasts {length}."),
            Duration::NextTurn { .. } | Duration::ThisTurn => format!("It lasts {duration}."),
            Duration::Until { round, through, turn_of } => {
                let (who, moment) =
                    (turn_of.as_deref().unwrap_or(source), if *through { "ends" } else { "starts" });
                format!("It is over when {who}'s turn {moment} in round {round}.")
            }
        }),
        effect.needs_concentration().then(|| format!("It ends with {source}'s concentration.")),
        effect.save_ends.map(|save| {
            format!(
                "A {}{} save ends it, at the end of each of {bearer}'s turns.",
                if save.dc.is_fixed() { format!("DC {} ", save.dc) } else { String::new() },
                capitalised(save.ability.into())
            )
        }),
        effect.escape_dc.map(|dc| format!("The DC to escape is {dc}.")),
        (!conditions.is_empty()).then(|| format!("By the {edition} rules.")),
    ];
    let endings: Vec<String> = endings.into_iter().flatten().collect();
    card.text(if endings.is_empty() {
        "It lasts until you remove it.".to_owned()
    } else {
        endings.join(" ")
    });
    card
}

fn consequences(condition: Condition, level: i32, edition: Edition) -> Vec<String> {
    let sentences = |all: EnumSet<Consequence>| all.iter().map(|one| one.sentence().to_owned());
    if condition != Condition::Exhaustion {
        let all = (condition.implies() | condition).iter().flat_map(|one| one.consequences(edition));
        return sentences(all.collect()).collect();
    }
    let Exhaustion { consequences, penalty, lost_speed } = Exhaustion::at(level, edition);
    let figures = (penalty > 0)
        .then(|| format!("Takes {penalty} off every d20 roll, and {lost_speed} feet off its speed."));
    sentences(consequences).chain(figures).chain([format!("Dies at level {DEADLY_EXHAUSTION}.")]).collect()
}
