//! Some formats take two encounters with the same title for one.

use std::collections::{HashMap, HashSet};

use super::losses::Losses;
use crate::model::Encounter;

/// A repeated title gets a number: `Ford`, then `Ford (2)`.
pub fn distinct_titles<'a>(encounters: &'a [Encounter], losses: &mut Losses) -> Vec<String> {
    let given: HashSet<&str> = encounters.iter().map(Encounter::name).collect();
    let mut last = HashMap::<&str, usize>::new();
    let title = |encounter: &'a Encounter| {
        let name = encounter.name();
        let number = last.entry(name).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name} ({number})");
            if *number == 1 {
                return name.to_owned();
            } else if !given.contains(numbered.as_str()) {
                losses.add(encounter.title.is_some(), "repeated title", ", written with a number");
                return numbered;
            }
        }
    };
    encounters.iter().map(title).collect()
}
