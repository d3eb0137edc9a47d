//! A creature's actions in the order that a fight lists them, with the links between those that are made of others.

use std::sync::LazyLock;

use super::{Amount, Creature, Feature, FeatureKind};
use crate::text::{key, readings};

/// A stat block lists no more than this, so that a long chain of `like` stays small.
pub const MOST_PARTS: usize = 200;

/// A place among a creature's actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionId(pub usize);

/// A feature or a multiattack.
pub struct Listed<'a> {
    pub name: &'a str,
    pub kind: FeatureKind,
    /// A multiattack has none.
    pub feature: Option<&'a Feature>,
    /// The feature that it is an `also` of, or else itself.
    pub whole: Option<&'a Feature>,
    /// The words that the DM must play when it is used.
    pub text: Vec<&'a String>,
    pub steps: Vec<Step<'a>>,
}

/// One of the other actions that an action is made of.
#[derive(Debug)]
pub struct Step<'a> {
    pub count: &'a Amount,
    pub written: &'a [String],
    /// The actions that those names lead to.
    pub choices: Vec<ActionId>,
    /// The names that lead to none.
    pub unlinked: Vec<&'a str>,
}

impl Listed<'_> {
    pub fn is_an_also(&self) -> bool {
        self.feature.zip(self.whole).is_some_and(|(feature, whole)| !std::ptr::eq(feature, whole))
    }
}

impl Creature {
    /// Actions come first, since a legendary action may have the name of the one that it uses.
    ///
    /// A step may be made of steps, but those may not. So no action can lead back to itself.
    pub fn actions(&self) -> Vec<Listed<'_>> {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let others = (2..=MOST_PARTS).map(|number| format!("Multiattack {number}"));
            ["Multiattack".to_owned()].into_iter().chain(others).collect()
        });
        let step = |count, written| Step { count, written, choices: Vec::new(), unlinked: Vec::new() };
        let mut all = Vec::new();
        for (parts, name) in self.multiattacks.iter().zip(&*NAMES) {
            let steps = parts.iter().map(|part| step(&part.count, &part.choices[..])).collect();
            let text = self.multiattack_words.text.iter().collect();
            all.push(Listed { name, kind: FeatureKind::Action, feature: None, whole: None, text, steps });
        }
        let wholes = self.features.iter().map(|whole| (&**whole, &**whole));
        let parts = self.features.iter().flat_map(|whole| whole.all_also().map(move |part| (&**whole, part)));
        for (whole, feature) in wholes.chain(parts) {
            let steps = feature.steps().map(|names| step(&Amount::Fixed(1), names)).collect();
            let name = if feature.name.is_empty() { &whole.name } else { &feature.name };
            let text = feature.text().collect();
            all.push(Listed {
                name,
                kind: feature.kind,
                feature: Some(feature),
                whole: Some(whole),
                text,
                steps,
            });
        }
        all.sort_by_key(|action| (action.is_an_also(), action.kind == FeatureKind::Trait, action.kind));
        link(&mut all);
        all
    }
}

fn link(all: &mut [Listed]) {
    let keys: Vec<String> = all.iter().map(|action| key(action.name)).collect();
    let find = |name: &str, can_be_a_step: &[bool]| {
        let place =
            |name: &String| (0..keys.len()).find(|&place| can_be_a_step[place] && keys[place] == *name);
        readings(name).iter().find_map(place).map(ActionId)
    };
    let is_simple: Vec<bool> = all.iter().map(|action| action.steps.is_empty()).collect();
    let has_only_simple_steps = |action: &Listed| {
        action.steps.iter().flat_map(|step| step.written).all(|name| find(name, &is_simple).is_some())
    };
    let is_shallow: Vec<bool> = all.iter().map(has_only_simple_steps).collect();
    for step in all.iter_mut().flat_map(|action| &mut action.steps) {
        for name in step.written {
            match find(name, &is_simple).or_else(|| find(name, &is_shallow)) {
                Some(action) => step.choices.push(action),
                None => step.unlinked.push(name),
            }
        }
    }
}
