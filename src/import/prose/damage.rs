//! The damage and healing in one sentence.

use regex::Captures;

use super::defences::DRACONIC_TYPES;
use super::text::{Result, number, words_from};
use super::{circumstance, dice, guard};
use crate::content::{Circumstance, Clause, Damage, Terms};
use crate::dice::Dice;
use crate::pattern;

/// Gives each roll with its offset in the sentence, and the sentence with `#` over the damage that was read.
pub fn read(sentence: &str) -> Result<(Vec<(usize, Clause)>, String)> {
    let ongoing = pattern!(r"(start|end) of each of [\w' -]+ turns").is_match(sentence)
        // An aura also works every turn, but on whoever is near, and not as the sequel to a hit.
        && !sentence.contains("each creature");
    let rolls = pattern!(
        r"(?P<average>\d+) (?:\((?P<roll>\d+d\d+(?: ?\+ ?\d+d\d+)*(?: ?[+-] ?\d+)?)\) )?(?:magical )?",
        r"(?P<types><type>(?:(?:,| or|, or) <type>)* )?damage(?: \(magical\))?(?: \([\w' ]+ choice\))?",
        r"(?P<draconic> of the type chosen for the draconic origin trait)?",
        r"|loses? (?P<loss>\d+) \((?P<lost><dice>)\) hit points(?: due to [\w ]+)?"
    );
    let (mut clauses, mut rest) = (Vec::new(), sentence.to_owned());
    for found in rolls.captures_iter(sentence) {
        let span = found.get_match().range();
        let (before, after) = (&sentence[..span.start], &sentence[span.end..]);
        let mut types = words_from(found.name("types").map_or("", |types| types.as_str()));
        if found.name("draconic").is_some() {
            types = DRACONIC_TYPES.to_vec();
        }
        if after.starts_with(" or more") || after.starts_with(" or less") {
            continue;
        }
        let dice = match found.name("loss") {
            Some(average) => dice::with_average(&found["lost"], number(average.as_str())?)?,
            None => amount(&found)?,
        };
        let (only_if, after) = sequel(sentence, after)?;
        let instead = !clauses.is_empty() && pattern!(r"(#,|\bor) $").is_match(&rest[..span.start]);
        if instead && only_if.is_none() {
            return Err(format!("cannot tell when `{}` applies", &found[0]));
        }
        if found.name("loss").is_none() {
            check_verb(&rest[..span.start])?;
        }
        if !before.ends_with(" extra ") || !before.contains(" deal") {
            guard::is_the_targets(before)?;
        }
        let read = span.start..sentence.len() - after.len();
        rest.replace_range(read.clone(), &"#".repeat(read.len()));
        let circumstance = only_if.or(ongoing.then_some(Circumstance::Ongoing));
        let magical = found[0].contains("magical");
        clauses.push((
            span.start,
            Clause::Damage(Damage { magical, instead, circumstance, ..Damage::new(dice, types) }),
        ));
    }
    let healing = pattern!(
        r"regains (?P<average>\d+) (?:\((?P<roll><dice>)\) hit points|hit points(?: at the start|$))"
    );
    for found in healing.captures_iter(sentence) {
        clauses.push((found.get_match().start(), Clause::Heal(amount(&found)?, Terms::default())));
    }
    Ok((clauses, rest))
}

/// Fails unless the words just before an amount of damage say that it is dealt.
fn check_verb(before: &str) -> Result<()> {
    let dealt = pattern!(
        r"^$|#(,| in melee)? (plus|and|or|\+) (an additional )?$|#, $",
        r"|\b(takes?|taking|suffers?) (an extra |an additional |another )?$|\bdeals? an extra $"
    );
    if dealt.is_match(before) { Ok(()) } else { Err(format!("cannot tell what `{before}` does with damage")) }
}

/// Reads the circumstance that follows an amount of damage, if any, and gives the words after that.
fn sequel<'t>(sentence: &str, after: &'t str) -> Result<(Option<Circumstance>, &'t str)> {
    let phrase = circumstance::phrase(after.trim_start());
    let is_known = match phrase {
        Some((_, rest)) => pattern!(r"^$|^,? (plus|or|and) \d|^, and ").is_match(rest),
        None => {
            pattern!(
                r"^( (on a (failed save|failed saving throw|failure|fail|hit)|at the (start( or end)?|end) of each of [\w' -]+? turns( due to [\w ]+)?",
                r"|from the attack|in melee|to a target on a hit))?",
                r"( ?$|;|,? (plus|and|\+) |,? or (\d|half)|, (\d|half|is |has ))"
            )
            .is_match(after)
                // These sentences have been recognised whole.
                || matches!(circumstance::of_sentence(sentence), Some(Circumstance::SneakAttack | Circumstance::AllyAdjacent))
        }
    };
    if !is_known {
        return Err(format!("unknown circumstance `{}`", after.trim()));
    }
    Ok(phrase.map_or((None, after), |(own, rest)| (Some(own), rest)))
}

fn amount(found: &Captures) -> Result<Dice> {
    let average = &found["average"];
    dice::with_average(found.name("roll").map_or(average, |roll| roll.as_str()), number(average)?)
}
