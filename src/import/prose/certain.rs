//! The part of a feature that is certain when the whole cannot be read: its roll, and the damage that plainly follows.

use super::text::{number, optional_number, plain, sentences, words_from};
use super::{area, dice, saves};
use crate::content::{Clause, Damage};
use crate::pattern;

/// Gives nothing unless there is damage.
pub fn certain_figures(text: &str) -> Option<Vec<Clause>> {
    let text = plain(text);
    if pattern!(r"\d to hit\b|attack( roll)?: ").is_match(&text) {
        of_an_attack(&text)
    } else {
        of_a_save(&text)
    }
}

fn of_an_attack(text: &str) -> Option<Vec<Clause>> {
    let found = pattern!(
        r"^(?:melee|ranged|melee or ranged) (?:weapon |spell )?attack(?: roll)?: ([+-]\d+)(?: to hit)?(?: \([^)]*\))?",
        r"(?:, )?(?:reach (\d+) feet)?(?: or )?(?:range (\d+)(?:/(\d+))? feet)?[^.]*\. hit: (?:the target takes )?"
    )
    .captures(text)?;
    let mut clauses = vec![Clause::Attack(number::<i32>(&found[1]).ok()?.into())];
    clauses.extend(optional_number(found.get(2)).ok()?.map(Clause::Reach));
    if let Some(normal) = optional_number(found.get(3)).ok()? {
        clauses.push(Clause::Range { normal, long: optional_number(found.get(4)).ok()? });
    }
    let (mut damage, rest) = rolls(&text[found[0].len()..]);
    // Words that run on from the last roll may say when it applies. An `or` leaves it as the usual case.
    let is_free = pattern!(r"^( ?\([^)]*\))?($|[.;]|,? (and|or|plus) |, (the|it|depending)\b)")
        .is_match(rest)
        && !pattern!(r"^,? or half[\w ]* (with|on) a success").is_match(rest);
    if !is_free {
        damage.pop();
    }
    (!damage.is_empty()).then(|| [clauses, damage].concat())
}

fn of_a_save(text: &str) -> Option<Vec<Clause>> {
    let save = pattern!(r"dc (\d+) (<ability>) saving throw").captures(text)?;
    let (before, after) = (&text[..save.get_match().start()], &text[save.get_match().end()..]);
    let failure = pattern!(
        r"^(?:[^.]*?,? or (?:[^.]*? and )?(?:takes?|suffers?)|,? (?:each )?taking|[^.]*\.(?: [^.]*\.)?? ",
        r"(?:on a fail(?:ure|ed save|ed saving throw)?,?|failure:|(?:a|any|each|those) (?:\w+ )?(?:that|who) fails?)",
        r"(?: [^.]*?)? (?:takes?|suffers?)|[^.]*\. failure:|\. the (?:target|creature) takes) "
    );
    let is_halved =
        pattern!(r"\bhalf (as much|(of )?(the|that|this) |damage|on )|\bhalves\b|(by|to) half|takes? half\b");
    let (lead, damage) = match failure.find(after) {
        Some(found)
            if !pattern!(r"\b(if|when|unless|succe\w+|repeats?|dc|by \d+ or more)\b")
                .is_match(found.as_str()) =>
        {
            let (damage, rest) = rolls(&after[found.end()..]);
            let is_now = is_at_once(rest);
            let says_failure = pattern!(r"fail|\bor ").is_match(found.as_str())
                || rest.starts_with(" on a fail")
                || rest.starts_with(" of a fail");
            (before, Some(damage).filter(|_| is_now && says_failure)?)
        }
        // The damage comes first, and the save is for half of it, or for all.
        _ if (pattern!(r"\bsuccessful $").is_match(before) && is_halved.is_match(text))
            || pattern!(r"damage,? unless (it succeeds|they succeed) on an? $").is_match(before) =>
        {
            let verb = pattern!(r"\b(?:takes?|taking|suffers?|dealing) ")
                .find_iter(before)
                .find(|own| before[own.end()..].starts_with(|letter: char| letter.is_ascii_digit()))?;
            let (damage, rest) = rolls(&before[verb.end()..]);
            (&before[..verb.start()], Some(damage).filter(|_| is_at_once(rest))?)
        }
        _ => return None,
    };
    let is_later = pattern!(
        r"\b(starts?|ends?|begins?) (its|their|of each)|\b(touch|hit)(es|s)\b|\d+d\d+|\b(dies|spends|expends)\b"
    );
    if damage.is_empty() || is_later.is_match(lead) {
        return None;
    }
    let throw = Clause::Save(saves::named(&save[2], &save[1]).ok()?, None);
    // A success that deals dice of its own, or a half that hangs on something else, would come out wrong.
    let mut on_a_success = sentences(text).filter(|own| pattern!(r"\bsucce(ss|eds)").is_match(own));
    let half = on_a_success.clone().any(|own| is_halved.is_match(own)).then_some(Clause::Half);
    let has_own_dice = pattern!(r"\bsucce[^.]*\btakes \d|\) <type> damage on a success");
    if half.is_none() && (is_halved.is_match(text) || on_a_success.any(|own| has_own_dice.is_match(own))) {
        return None;
    }
    Some([throw].into_iter().chain(area::read(lead).ok()?).chain(damage).chain(half).collect())
}

/// Whether the words after some damage leave it as one amount, dealt now.
fn is_at_once(rest: &str) -> bool {
    !pattern!(r"^,? (at the|each|every|per|if|when|for (each|every))\b").is_match(rest)
}

/// The rolls of damage that the text starts with, and the words after them.
fn rolls(mut text: &str) -> (Vec<Clause>, &str) {
    let roll = pattern!(
        r"^(,? (?:plus|and) )?(\d+)(?: \((<dice>)\))?",
        r"(?: (?:magical )?(<type>(?:(?:,| or|, or) <type>)*)(?: damage)?\b)?"
    );
    let mut all = Vec::new();
    while let Some(found) = roll.captures(text).filter(|found| all.is_empty() == found.get(1).is_none()) {
        let (rest, types) = (&text[found[0].len()..], found.get(4).map_or("", |types| types.as_str()));
        // With no type, only dice that end the sentence are surely damage.
        if types.is_empty() && !(found.get(3).is_some() && pattern!(r"^( damage)?(\.|$)").is_match(rest)) {
            break;
        }
        let written = found.get(3).map_or(&found[2], |dice| dice.as_str());
        let (Ok(dice), Ok(printed)) = (dice::read(written), number::<i64>(&found[2])) else { break };
        // Books misprint an average now and then. One that is far out casts doubt on the dice.
        if dice
            .average()
            .is_none_or(|average| average.abs_diff(printed) > (printed.unsigned_abs() / 4).max(1))
        {
            break;
        }
        all.push(Clause::Damage(Damage {
            magical: found[0].contains("magical"),
            ..Damage::new(dice, words_from(types))
        }));
        text = rest.strip_prefix(" damage").unwrap_or(rest);
    }
    (all, text)
}
