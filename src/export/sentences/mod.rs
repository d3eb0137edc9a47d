//! Traits and actions, written from their figures in the wording of 2024 stat blocks.
//!
//! Every format that holds actions as text uses these, and the importer reads them back. No number is made up to
//! fill a usual phrase: what the figures do not say is left unsaid.

mod feature;
mod multiattack;
mod outcomes;

use super::monster::Monster;
use crate::content::{Creature, FeatureKind, Pool};
use crate::dice::Dice;
use crate::rules::Ability;
use crate::text::{capitalised, is_same_name};

pub struct Passage {
    /// With its limits in brackets.
    pub name: String,
    /// Empty for what has only a name.
    pub text: String,
}

/// One section of a stat block.
pub fn passages(monster: &Monster, kind: FeatureKind) -> Vec<Passage> {
    let owner = Owner::of(monster);
    let features = owner.creature.features.iter().filter(|feature| feature.kind == kind);
    let mut all: Vec<Passage> = features.map(|feature| feature::passage(feature, &owner)).collect();
    if kind == FeatureKind::Action {
        all.splice(..0, multiattack::passage(&owner));
    } else if kind == FeatureKind::Trait {
        all.extend(owner.creature.pools.iter().map(|Pool { name, size }| Passage {
            name: capitalised(name),
            text: sentence(&format!("{} has {size} {name} to spend", owner.noun)),
        }));
    }
    all
}

/// The creature that a sentence is about.
struct Owner<'a> {
    /// `the hag`.
    noun: String,
    creature: &'a Creature,
}

impl<'a> Owner<'a> {
    fn of(monster: &Monster<'a>) -> Self {
        let name = monster.name.to_lowercase();
        let head = name.split(" of ").next().and_then(|head| head.split([',', '(']).next());
        let last = head.and_then(|head| head.split_whitespace().next_back());
        let noun =
            last.filter(|word| word.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-'));
        Self { noun: format!("the {}", noun.unwrap_or("creature")), creature: monster.content() }
    }

    fn are_attacks(&self, names: &[String]) -> bool {
        let is_an_attack = |name: &String| {
            self.creature
                .features
                .iter()
                .any(|feature| is_same_name(&feature.name, name) && feature.is_an_attack())
        };
        names.iter().all(is_an_attack)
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
