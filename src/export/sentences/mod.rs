//! Traits and actions, written from their figures in the wording of 2024 stat blocks.
//!
//! Every format that holds actions as text uses these, and the importer reads them back. No number is made up to
//! fill a usual phrase: what the figures do not say is left unsaid.

mod feature;
mod multiattack;
mod outcomes;

use super::monster::Monster;
use crate::dice::Dice;
use crate::rules::Ability;
use crate::syntax::{Clause, FeatureKind, Measure, Stat};
use crate::text::{Word, capitalised, is_same_name};

pub struct Passage {
    /// With its limits in brackets.
    pub name: String,
    /// Empty for what has only a name.
    pub text: String,
}

/// One section of a stat block.
pub fn passages(monster: &Monster, kind: FeatureKind) -> Vec<Passage> {
    let owner = Owner::of(monster);
    let multiattack = multiattack::passage(&owner).filter(|_| kind == FeatureKind::Action);
    let others = monster.details().iter().filter_map(|stat| match stat {
        Stat::Feature(feature) if feature.kind == kind => Some(feature::passage(feature, &owner)),
        Stat::Pool { name, size } if kind == FeatureKind::Trait => Some(Passage {
            name: capitalised(name),
            text: sentence(&format!("{} has {size} {name} to spend", owner.noun)),
        }),
        _ => None,
    });
    multiattack.into_iter().chain(others).collect()
}

/// The creature that a sentence is about.
struct Owner<'a> {
    /// `the hag`.
    noun: String,
    details: &'a [Stat],
}

impl<'a> Owner<'a> {
    fn of(monster: &Monster<'a>) -> Self {
        let name = monster.name.to_lowercase();
        let head = name.split(" of ").next().and_then(|head| head.split([',', '(']).next());
        let last = head.and_then(|head| head.split_whitespace().next_back());
        let noun =
            last.filter(|word| word.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-'));
        Self { noun: format!("the {}", noun.unwrap_or("creature")), details: monster.details() }
    }

    fn are_attacks(&self, names: &[Word]) -> bool {
        let attacks = |clause: &Clause| matches!(clause, Clause::Measure(Measure::Attack, _));
        names.iter().all(|name| {
            self.details.iter().any(|stat| match stat {
                Stat::Feature(feature) => {
                    is_same_name(&feature.name.text, &name.text) && feature.clauses.iter().any(attacks)
                }
                _ => false,
            })
        })
    }
}

fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

/// `2d6 + 3`.
pub fn spaced(dice: &Dice) -> String {
    dice.to_string().replace('+', " + ").replace('-', " - ").trim().to_owned()
}

pub fn ability_name(ability: Ability) -> &'static str {
    ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"][ability as usize]
}
