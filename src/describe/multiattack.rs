//! `The hag makes two Claw attacks.`

use super::{Owner, Passage, sentence};
use crate::content::{Amount, Automation, Creature, FeatureKind};
use crate::syntax::NUMBER_WORDS;
use crate::text::{joined, list};

/// Several `multiattack` lines are a choice.
pub(super) fn passage(creature: &Creature, owner: &Owner) -> Option<Passage> {
    let routines = creature.multiattacks.iter().filter(|parts| !parts.is_empty()).map(|parts| {
        let parts = parts.iter().map(|part| step(&part.count, &part.choices, owner));
        joined(parts, " and ")
            .replace("attack and makes", "attack and")
            .replace("attacks and makes", "attacks and")
    });
    let text = joined(routines, ", or it ");
    let words = &creature.multiattack_words;
    let routines = (!text.is_empty()).then(|| sentence(&format!("{} {text}", owner.noun)));
    let automation = match (&routines, words.text.is_empty()) {
        (None, true) if words.is_empty() => return None,
        (Some(_), true) => Automation::Full,
        (Some(_), false) => Automation::Part,
        (None, _) => Automation::None,
    };
    let rule = joined(routines.iter().chain(&words.details), " ");
    Some(Passage {
        text: words.text.join(" "),
        automation,
        ..Passage::new(FeatureKind::Action, "Multiattack", rule)
    })
}

/// It starts with its verb.
pub(super) fn step(count: &Amount, choices: &[String], owner: &Owner) -> String {
    let names = list(choices, "or");
    let number = match count {
        Amount::Fixed(count @ 1..=8) => NUMBER_WORDS[*count as usize - 1].to_owned(),
        count => count.to_string(),
    };
    match (count, owner.are_attacks(choices)) {
        (Amount::Fixed(1), true) => format!("makes one {names} attack"),
        (Amount::Fixed(1), false) => format!("uses {names}"),
        _ if choices.len() > 1 => format!("makes {number} attacks, using {names} in any combination"),
        (_, true) => format!("makes {number} {names} attacks"),
        (Amount::Fixed(2), false) => format!("uses {names} twice"),
        (_, false) => format!("uses {names} {number} times"),
    }
}
