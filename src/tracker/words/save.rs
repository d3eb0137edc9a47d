//! Reads `save Wights dex 15 8d6 fire half` into the action that it describes.

use super::{amounts, full_items};
use crate::content::{Clause, Damage, Feature, FeatureKind, Implied, Response, SavingThrow};
use crate::dice::Dice;
use crate::model::{Fight, File, RowNames};
use crate::rules::Ability;
use crate::syntax::RowItem;
use crate::text::joined;
use crate::tracker::naming::{distinct, rows};
use crate::tracker::refused::{Refused, misnamed, not_understood};
use crate::tracker::verb::Verb;

/// Most saves that a player asks for are against spells, so this word says that one is not.
const NOT_MAGICAL: &str = "nonmagical";

/// `None` if there is no ability with a DC, or no name before them.
pub(super) fn read(
    file: &File,
    fight: &Fight,
    names: &RowNames,
    words: &[&str],
) -> Option<Result<Verb, Refused>> {
    let is = |word: &str, wanted: &str| word.trim_end_matches(',').eq_ignore_ascii_case(wanted);
    let is_magical = !words.iter().any(|word| is(word, NOT_MAGICAL));
    let words: Vec<&str> = words.iter().copied().filter(|word| !is(word, NOT_MAGICAL)).collect();
    let throw = |at: usize| {
        let number =
            |word: &str| word.to_lowercase().trim_start_matches("dc").trim_end_matches(',').parse().ok();
        let ability = |word: &str| word.trim_end_matches(',').parse::<Ability>().ok();
        let (ability, dc, length) = match words[at..] {
            [first, name, dc, ..] if is(name, "dc") => (ability(first)?, number(dc)?, 3),
            [name, dc, last, ..] if is(name, "dc") => (ability(last)?, number(dc)?, 3),
            [first, dc, ..] => (ability(first)?, number(dc)?, 2),
            _ => return None,
        };
        (0..=99).contains(&dc).then_some((at, SavingThrow::new(ability, dc), length))
    };
    let (at, throw, length) = (1..words.len()).find_map(throw)?;
    // In `Fireball 8d6 fire`, the name stands before its damage.
    let mut outcome = words[at + length..].to_vec();
    let is_dice = |word: &&str| word.contains(['d', 'D']) && word.parse::<Dice>().is_ok();
    if !outcome.first().is_some_and(|word| word.starts_with(char::is_numeric)) {
        let named = outcome.iter().take_while(|word| !word.contains('(')).position(is_dice).unwrap_or(0);
        outcome.rotate_left(named);
    }
    let verb = amounts::read(&outcome, false, false)?.and_then(|(parts, rest)| {
        let (rest, is_halved) = match rest {
            [first, rest @ ..] | [rest @ .., first] if is(first, "half") => (rest, true),
            _ => (rest, parts.iter().any(|part| part.change.half)),
        };
        let damage = parts.iter().map(|part| Damage {
            magical: is_magical,
            ..Damage::new(part.dice.clone(), part.change.damage_type.into_iter().collect())
        });
        let mut name =
            joined(damage.clone().map(|own| Clause::Damage(Damage { magical: false, ..own })), " and ");
        let mut clauses = vec![Clause::Save(throw, None)];
        clauses.extend(damage.map(Clause::Damage).chain(is_halved.then_some(Clause::Half)));
        clauses.extend(is_magical.then_some(Clause::Response(Response::Magical)));
        let (items, mut source) = (
            if rest.is_empty() { Vec::new() } else { full_items(&rest.join(" "), file, fight, names)? },
            None,
        );
        for item in items {
            let RowItem::Effect(mut effect) = item else {
                return Err(not_understood(format!(
                    "A failed save can bring damage, a condition or an effect, but not `{item}`."
                )));
            };
            for person in effect.people() {
                let person = names.one(person).map_err(misnamed)?;
                if source.replace(person).is_some_and(|other| other != person) {
                    return Err(not_understood(
                        "That names two people. Roll the saves first, and then `add` the effect.".to_owned(),
                    ));
                }
            }
            if let Some(spell) = effect.spell.as_ref().map(|spell| &spell.feature) {
                if parts.is_empty() && spell.has(|own| matches!(own, Clause::Damage(_))) {
                    return Err(not_understood(format!(
                        "Give the damage of {} too, like `8d6 fire half`, or have its caster `use` it.",
                        spell.name
                    )));
                } else if !spell.has(|own| own.effect().is_some()) && !effect.needs_concentration() {
                    name.clone_from(&spell.name);
                    continue;
                }
            }
            // The save that ends a spell has the DC of the one that let it take hold.
            if let Some(again) = effect.save_ends.as_mut().filter(|_| effect.implied.contains(Implied::Save))
            {
                again.dc = throw.dc;
                effect.implied.remove(Implied::Save);
            }
            if name.is_empty() || effect.needs_concentration() {
                name.clone_from(&effect.name);
            }
            clauses.push(Clause::Effect { on_self: false, effect });
        }
        let feature =
            Feature::new(FeatureKind::Action, if name.is_empty() { "the effect" } else { &name }, clauses);
        Ok(Verb::Befall {
            feature: Box::new(feature),
            source,
            is_a_hazard: false,
            targets: distinct(rows(names, &words[..at])?),
        })
    });
    Some(verb)
}
