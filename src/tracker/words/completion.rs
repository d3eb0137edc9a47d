//! Completes a request as it is typed.

use strum::VariantNames;

use super::{VERBS, action_named};
use crate::combat::Sheet;
use crate::model::{Encounter, File, RowNames};
use crate::rules::{Ability, Condition, DamageType};
use crate::tracker::naming::{LONGEST_NAME, name_of, rows};
use crate::tracker::{readable, sheets};

const FLAGS: [&str; 10] = [
    "--advantage",
    "--disadvantage",
    "--failed",
    "--force",
    "--if",
    "--players",
    "--react",
    "--saved",
    "--slot",
    "--with",
];

/// What could replace the last word of `typed`. A name of several words is completed from any of them on.
pub fn completions(file: &File, encounter: Option<usize>, typed: &str) -> Vec<String> {
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    words.extend((typed.is_empty() || typed.ends_with(char::is_whitespace)).then_some(""));
    let last = words.len() - 1;
    let rest_from = |start: usize, choices: Vec<String>| {
        let begun = words[start..].join(" ").to_lowercase();
        let fitting = choices.iter().filter(|choice| choice.to_lowercase().starts_with(&begun));
        let mut found: Vec<String> = Vec::new();
        for rest in fitting.map(|choice| choice.split(' ').skip(last - start).collect::<Vec<_>>().join(" ")) {
            found.extend((!found.contains(&rest)).then_some(rest));
        }
        found
    };
    if last == 0 {
        return rest_from(0, VERBS.iter().map(|(verb, _)| (*verb).to_owned()).collect());
    } else if words[last].starts_with('-') {
        return rest_from(last, FLAGS.map(str::to_owned).into());
    }
    let Some(index) = encounter else { return Vec::new() };
    let (first, verb) =
        (last.saturating_sub(LONGEST_NAME).max(1), words[0].trim_end_matches('!').to_lowercase());
    let found = |choices: &dyn Fn(&[&str]) -> Vec<String>| {
        let mut each = (first..=last).map(|start| rest_from(start, choices(&words[1..start])));
        each.find(|found| !found.is_empty()).unwrap_or_default()
    };
    match readable(file, index) {
        _ if verb == "roll" => found(&|before| {
            if before.is_empty() { rollers(&file.analysis.encounters[index]) } else { Vec::new() }
        }),
        Ok((encounter, fight)) => {
            let (names, sheets) = (RowNames::of(fight), sheets(&file.document, encounter, fight));
            found(&|before| after(&verb, before, encounter, &names, &sheets))
        }
        Err(_) => Vec::new(),
    }
}

/// Each kind of creature, and then each row.
fn rollers(encounter: &Encounter) -> Vec<String> {
    let kinds = encounter.creatures.iter().map(|one| one.label().to_owned());
    kinds.chain(encounter.rows().iter().map(|row| row.name.clone())).collect()
}

/// All that can follow these words, which come after the verb.
fn after(
    verb: &str,
    before: &[&str],
    encounter: &Encounter,
    names: &RowNames,
    sheets: &[Sheet],
) -> Vec<String> {
    let everyone = || encounter.rows().iter().map(|row| row.name.clone()).collect::<Vec<_>>();
    let words = |all: &[&str]| all.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let named = rows(names, before).ok();
    match (verb, before, named) {
        (_, [.., "--saved" | "--failed" | "--react"], _) => everyone(),
        ("use", [], _) => {
            let hazards = encounter.hazards.iter().filter(|one| one.action().is_some());
            everyone().into_iter().chain(hazards.map(|one| one.name.clone())).collect()
        }
        ("use", ..) => after_use(before, names, sheets).unwrap_or_else(everyone),
        ("init" | "deathsave" | "damage" | "heal" | "save" | "add" | "remove" | "fled", [], _) => everyone(),
        ("damage" | "heal" | "fled", _, Some(_)) => everyone(),
        ("add" | "remove" | "save", [.., last], Some(_)) if last.ends_with(',') => everyone(),
        ("save", _, Some(_)) => <Ability as strum::VariantArray>::VARIANTS
            .iter()
            .map(|own| own.to_string().to_lowercase())
            .collect(),
        ("add", _, Some(_)) => {
            words(&[Condition::VARIANTS, &["concentrating", "hidden", "surprised"]].concat())
        }
        ("remove", _, Some(ids)) => {
            let of_a_row = |&id: &usize| {
                let row = &encounter.rows()[id];
                let marks = [
                    (row.concentrating, "concentrating"),
                    (row.hidden, "hidden"),
                    (row.form.is_some(), "form"),
                ];
                let marks = marks.into_iter().filter(|(has_it, _)| *has_it).map(|(_, word)| word.to_owned());
                row.effects.iter().cloned().chain(marks)
            };
            ids.iter().flat_map(of_a_row).collect()
        }
        ("damage" | "save", [.., last], None) if last.contains(|letter: char| letter.is_ascii_digit()) => {
            words(DamageType::VARIANTS)
        }
        ("damage", _, None) => words(&["critical", "half"]),
        ("save", _, None) => words(&["half"]),
        _ => Vec::new(),
    }
}

/// The actor's actions and spells. It is `None` once an action is named, since targets come next.
fn after_use(before: &[&str], names: &RowNames, sheets: &[Sheet]) -> Option<Vec<String>> {
    if let Ok(actor) = names.one(&name_of(before)) {
        let usable = sheets[actor].actions.iter().filter(|own| own.does_anything() && !own.repeats_a_name());
        return Some(usable.map(|own| own.typed_name(&sheets[actor])).collect());
    }
    let is_complete = (1..before.len()).any(|length| {
        let Ok(actor) = names.one(&name_of(&before[..length])) else { return false };
        (length + 1..=before.len())
            .any(|end| action_named(&sheets[actor], &name_of(&before[length..end])).is_some())
    });
    (!is_complete).then(Vec::new)
}
