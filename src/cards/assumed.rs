//! How a character is simulated: what is written of them, and what is assumed.

use strum::VariantArray;

use super::{Card, Section};
use crate::content::{Automation, Feature, OptionKind, slot_level};
use crate::model::{Character, Resolved, USUAL_PARTY};
use crate::rules::{Ability, Level};
use crate::text::{joined, list, thousands};

pub(super) fn add(card: &mut Card, character: &Character, level: Level) {
    let has_a_basis =
        character.block.is_some() || character.own.is_some() || !character.classes.at(level).is_empty();
    let typical = character.typical(&character.figures, character.block.as_ref(), USUAL_PARTY[0]);
    card.sections.push(Section::Heading("In the forecast".to_owned(), String::new()));
    let Some(resolved) = typical.filter(|_| has_a_basis) else {
        let usual = list(USUAL_PARTY, "and");
        return card
            .text(format!("Those with no class are taken for a typical {usual}, in the party's order."));
    };
    card.text(format!("Fights {}.", character.fights_as(&resolved)));
    let creature = &resolved.creature;
    let is_a_spell =
        |own: &&Feature| own.is_derived() && own.casting.as_ref().is_some_and(|own| !own.spell.is_a_feature);
    let features = || creature.features.iter().map(|own| &**own);
    let others = |is_played: bool| {
        let fitting = features().filter(|own| !is_a_spell(own) && own.automation() != Automation::NotNeeded);
        names(fitting.filter(|own| (own.automation() != Automation::None) == is_played))
    };
    let slots = creature
        .pools
        .iter()
        .filter_map(|own| Some(format!("{} of level {}", own.size.fixed, slot_level(&own.name)?)));
    let lines = [
        ("Written", options(&resolved, false)),
        ("Assumed", [guessed_figures(character, &resolved), options(&resolved, true)].concat()),
        (
            if resolved.has_typical_spells { "Typical spells" } else { "Spells" },
            names(features().filter(is_a_spell)),
        ),
        ("Slots", slots.collect()),
        ("Played", others(true)),
        ("Not automated", others(false)),
    ];
    let lines = lines.into_iter().filter(|(_, items)| !items.is_empty());
    card.list(lines.map(|(label, items)| format!("{label}: {}", items.join(", "))));
}

fn names<'a>(features: impl Iterator<Item = &'a Feature>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for feature in features {
        let part = if feature.automation() == Automation::Part { " (in part)" } else { "" };
        let name = format!("{}{part}", feature.name);
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

fn options(resolved: &Resolved, are_typical: bool) -> Vec<String> {
    let fitting = resolved.options.iter().filter(|own| own.is_typical == are_typical);
    let name =
        |kind, name: &str| if kind == OptionKind::Item { name.to_owned() } else { format!("{kind} {name}") };
    fitting
        .map(|own| {
            joined(
                [name(own.kind, &own.name)]
                    .into_iter()
                    .chain((!own.is_known).then(|| "(not simulated)".to_owned())),
                " ",
            )
        })
        .collect()
}

fn guessed_figures(character: &Character, resolved: &Resolved) -> Vec<String> {
    let (written, used) = (&character.figures, &resolved.creature.figures);
    let ac = used.ac.filter(|_| written.ac.is_none()).map(|ac| format!("AC {ac}"));
    let hp = used.max_hp().filter(|_| written.hp.is_none()).map(|hp| format!("{} hit points", thousands(hp)));
    let unwritten = Ability::VARIANTS.iter().filter(|&&own| written.score(own).is_none());
    let scores = unwritten.filter_map(|&own| Some(format!("{own} {}", used.score(own)?)));
    ac.into_iter().chain(hp).chain(scores).collect()
}
