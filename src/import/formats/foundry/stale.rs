//! Foundry rolls an item's data. Its description is typed once, and stays as it was when the data changes.

use std::ops::Range;

use crate::dice::Plain;
use crate::import::prose::pattern;

/// One roll of damage.
#[derive(Clone, PartialEq)]
pub struct Damage {
    pub dice: Plain,
    /// `fire`, or `fire or cold`.
    pub kind: String,
}

impl Damage {
    /// Without the last word `damage`.
    pub fn printed(&self) -> String {
        format!("{} {}", with_average(self.dice), self.kind)
    }
}

pub fn with_average(dice: Plain) -> String {
    if dice.count == 0 { dice.to_string() } else { format!("{} ({dice})", dice.average()) }
}

/// Each roll of damage that a text prints, and where it stands.
fn printed(words: &str) -> Vec<(Range<usize>, Damage)> {
    let phrase = pattern!(r"(?i)(?:\d+ ?\((<dice>)\)|(<dice>|\d+)) +(<type>(?: or <type>)*) +damage");
    let read = |found: regex::Captures| {
        let dice = found.get(1).or(found.get(2))?.as_str().parse().ok()?;
        Some((found.get(0)?.range(), Damage { dice, kind: found[3].to_lowercase() }))
    };
    phrase.captures_iter(words).filter_map(read).collect()
}

/// The words after `Hit:`, with the damage that is `rolled`. What only the words have is kept.
pub fn hit(words: &str, rolled: &[Damage]) -> String {
    let Some((main, extras)) = rolled.split_first() else { return words.to_owned() };
    let old = printed(words);
    let Some((_, first)) = old.first().filter(|(at, _)| words[..at.start].trim().is_empty()) else {
        let unsaid = rolled.iter().filter(|one| old.iter().all(|(_, said)| said.kind != one.kind));
        let unsaid: Vec<_> = unsaid.map(|one| one.printed() + " damage").collect();
        let words = by_kind(words, rolled);
        return if unsaid.is_empty() { words } else { format!(" {}.{words}", unsaid.join(" plus ")) };
    };
    let mut extras = extras.to_vec();
    let mut new = vec![vec![main.clone()]];
    for (at, said) in &old[1..] {
        let is_instead = words[..at.start].ends_with("or ") && said.kind == first.kind;
        new.push(vec![match extras.iter().position(|extra| extra.kind == said.kind) {
            // As with two hands: other dice, and the same bonus.
            _ if is_instead => {
                let change = main.dice.bonus.saturating_sub(first.dice.bonus);
                let dice = Plain { bonus: said.dice.bonus.saturating_add(change), ..said.dice };
                Damage { dice, kind: main.kind.clone() }
            }
            Some(index) => extras.remove(index),
            None => said.clone(),
        }]);
    }
    new[0].extend(extras);
    replaced(words, &old, new)
}

/// For each kind of damage that the words have exactly once.
pub fn by_kind(words: &str, rolled: &[Damage]) -> String {
    let old = printed(words);
    let current = |said: &Damage| {
        let is_alone = old.iter().filter(|(_, other)| other.kind == said.kind).nth(1).is_none();
        rolled.iter().find(|one| one.kind == said.kind && is_alone).unwrap_or(said).clone()
    };
    replaced(words, &old, old.iter().map(|(_, said)| vec![current(said)]).collect())
}

fn replaced(words: &str, old: &[(Range<usize>, Damage)], new: Vec<Vec<Damage>>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for ((at, said), new) in old.iter().zip(new) {
        if new != std::slice::from_ref(said) {
            let new: Vec<_> = new.iter().map(|one| one.printed() + " damage").collect();
            text = text + &words[done..at.start] + &new.join(" plus ");
            done = at.end;
        }
    }
    text + &words[done..]
}

/// With two saves in the words, there is no telling which one the data is for.
pub fn save(words: &str, dc: i32) -> String {
    let save = pattern!(r"(?i)DC (\d+) <ability> saving throw|Saving Throw: DC (\d+)");
    let said: Vec<_> = save.captures_iter(words).filter_map(|found| found.get(1).or(found.get(2))).collect();
    match said[..] {
        [said] => format!("{}{dc}{}", &words[..said.start()], &words[said.end()..]),
        _ => words.to_owned(),
    }
}
