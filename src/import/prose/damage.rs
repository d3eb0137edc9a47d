//! The damage and healing in one sentence.

use regex::Captures;

use super::clause::Damage;
use super::text::words_from;
use super::{Clause, DAMAGE_TYPES, DRACONIC_TYPES, Dice, Result, Tag, circumstance, number, pattern};

/// Gives each roll with its offset in the sentence.
pub fn read(sentence: &str) -> Result<Vec<(usize, Clause)>> {
    let ongoing = pattern!(r"(start|end) of each of [\w' ]+ turns").is_match(sentence)
        // An aura also works every turn, but on whoever is near, and not as the sequel to a hit.
        && !sentence.contains("each creature");
    let rolls = pattern!(
        r"(?P<average>\d+) (?:\((?P<roll><dice>)\) )?(?P<types><type>(?: or <type>)? )?damage",
        r"|loses? (?P<loss>\d+) \((?P<lost><dice>)\) hit points"
    );
    let mut clauses = Vec::new();
    for found in rolls.captures_iter(sentence) {
        let span = found.get_match().range();
        let (before, after) = (&sentence[..span.start], &sentence[span.end..]);
        let mut types = words_from(&DAMAGE_TYPES, found.name("types").map_or("", |types| types.as_str()));
        let dice = match found.name("loss") {
            Some(average) => Dice::with_average(&found["lost"], number(average.as_str())?)?,
            // A bare `25 damage` is a threshold.
            None if types.is_empty() && found.name("roll").is_none() => continue,
            None => amount(&found)?,
        };
        if after.starts_with(" of the type chosen for the draconic origin") {
            types = DRACONIC_TYPES.to_vec();
        }
        let only_if = circumstance::of_damage(after)?;
        let replaces = pattern!(r"damage(,|,? or| in melee or| [\w ]+, or) $").is_match(before);
        if replaces && only_if.is_none() {
            return Err(format!("cannot tell when `{}` applies", &found[0]));
        }
        let only_if = only_if.or(ongoing.then_some(Tag::Ongoing));
        clauses.push((span.start, Clause::Damage(Damage { dice, types, magical: false, replaces, only_if })));
    }
    let healing =
        pattern!(r"regains (?P<average>\d+) (?:\((?P<roll><dice>)\) hit points|hit points at the start)");
    for found in healing.captures_iter(sentence) {
        clauses.push((found.get_match().start(), Clause::Heal(amount(&found)?)));
    }
    Ok(clauses)
}

fn amount(found: &Captures) -> Result<Dice> {
    let average = number(&found["average"])?;
    found.name("roll").map_or(Ok(Dice::flat(average)), |dice| Dice::with_average(dice.as_str(), average))
}
