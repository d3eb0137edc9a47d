//! What follows an `if`.

use super::Nouns;
use crate::content::{Bound, Circumstance, State};
use crate::rules::SIZES;
use crate::text::{capitalised, joined};

/// It starts with `if`, or with a word like `while` that does the same job.
pub(super) fn words(circumstance: &Circumstance, nouns: Nouns) -> String {
    match circumstance {
        Circumstance::Enlarged | Circumstance::Swallowed => format!("while {circumstance}"),
        Circumstance::InsteadOfDamage => "instead of dealing damage".to_owned(),
        Circumstance::Ranged => "at range".to_owned(),
        Circumstance::Shillelagh => "with Shillelagh".to_owned(),
        Circumstance::SmallForm => "in Small or Medium form".to_owned(),
        Circumstance::Not(inner) => format!("unless {}", claim(inner, nouns)),
        Circumstance::All(parts) => {
            let (mut wanted, mut ruled_out) = (Vec::new(), Vec::new());
            for part in parts {
                if let Circumstance::Not(inner) = part { ruled_out.push(&**inner) } else { wanted.push(part) }
            }
            let halves = [("if", " and ", wanted), ("unless", " or ", ruled_out)];
            let halves = halves.into_iter().filter(|(_, _, parts)| !parts.is_empty());
            joined(
                halves.map(|(start, joint, parts)| format!("{start} {}", claims(&parts, joint, nouns))),
                ", ",
            )
        }
        _ => format!("if {}", claim(circumstance, nouns)),
    }
}

/// Gives `it works only if …`.
pub(super) fn limit(circumstance: &Circumstance, nouns: Nouns) -> String {
    let words = words(circumstance, nouns);
    match words.strip_prefix("unless ") {
        Some(rest) => format!("it does not work if {rest}"),
        None => format!("it works only {words}"),
    }
}

/// A start that one shares with the one before it is left out, as in `the target is Prone or Grappled`.
fn claims(parts: &[&Circumstance], joint: &str, nouns: Nouns) -> String {
    let mut last = String::new();
    let each = parts.iter().map(|part| {
        let whole = claim(part, nouns);
        let start =
            whole.find(" is ").map(|at| &whole[..at + " is ".len()]).filter(|&start| last.starts_with(start));
        let short = whole[start.map_or(0, str::len)..].to_owned();
        last = whole;
        if matches!(part, Circumstance::Any(_)) && parts.len() > 1 {
            format!("either {last},")
        } else {
            short
        }
    });
    joined(each, joint).trim_end_matches(',').to_owned()
}

fn claim(circumstance: &Circumstance, nouns: Nouns) -> String {
    let Nouns { owner, target } = nouns;
    match circumstance {
        Circumstance::All(parts) => claims(&parts.iter().collect::<Vec<_>>(), " and ", nouns),
        Circumstance::Any(parts) => claims(&parts.iter().collect::<Vec<_>>(), " or ", nouns),
        Circumstance::Not(inner) => format!("it is not so that {}", claim(inner, nouns)),
        Circumstance::Own(own) => format!("{owner} {}", state(own, owner)),
        Circumstance::Target(own) => format!("{target} {}", state(own, owner)),
        Circumstance::Ability(ability) => format!("it is {}", super::a_save(*ability)),
        Circumstance::Against(condition) => {
            format!("it is against being {}", capitalised(&condition.to_string()))
        }
        Circumstance::DamageType(own) => format!("it is {} damage", capitalised(&own.to_string())),
        Circumstance::Damage(own) => format!("the damage is {}", bound(*own)),
        Circumstance::Using(action) => format!("the attack is {}", title(action)),
        Circumstance::Advantage => "the attack roll had Advantage".to_owned(),
        Circumstance::AllyAdjacent => format!("an ally is next to {target}"),
        Circumstance::Close => "it is from within 5 feet".to_owned(),
        Circumstance::Critical => "it is a Critical Hit".to_owned(),
        Circumstance::FailedBadly => "the save fails by 5 or more".to_owned(),
        Circumstance::FirstRound => "it is the first round".to_owned(),
        Circumstance::Hit => "it is from a hit".to_owned(),
        Circumstance::Magical => "it is against magic".to_owned(),
        Circumstance::Melee => "it is a melee attack".to_owned(),
        Circumstance::Ranged => "it is a ranged attack".to_owned(),
        Circumstance::SneakAttack => "it is a Sneak Attack".to_owned(),
        Circumstance::Spell => "it is from a spell".to_owned(),
        Circumstance::Charging => format!("{owner} charged"),
        Circumstance::Darkness => format!("{owner} is in dim light or darkness"),
        Circumstance::Dies => format!("{owner} dies"),
        Circumstance::RunningWater => format!("{owner} is in running water"),
        Circumstance::Sunlight => format!("{owner} is in sunlight"),
        Circumstance::SpellSlot => format!("{owner} expends a spell slot"),
        Circumstance::TargetFelled => format!("this drops {target} to 0 Hit Points"),
        Circumstance::FelledBy(own) => {
            format!("it is the {} damage that drops {target} to 0 Hit Points", capitalised(&own.to_string()))
        }
        Circumstance::TargetHighHp => format!("{target} has too many Hit Points to drop outright"),
        Circumstance::TargetLowHp => format!("{target} has few enough Hit Points"),
        Circumstance::TwoHanded => "used with two hands".to_owned(),
        word => {
            let word = word.to_string().replace('-', " ");
            if let Some(choice) = word.strip_prefix("choosing ") {
                return format!("{owner} chooses {choice}");
            }
            word.strip_prefix("target ").map_or(word.clone(), |rest| format!("{target} is {rest}"))
        }
    }
}

/// It starts with its verb.
fn state(state: &State, owner: &str) -> String {
    match state {
        State::Condition(condition) => format!("is {}", capitalised(&condition.to_string())),
        State::Bloodied => "is Bloodied".to_owned(),
        State::Dropped => "is at 0 Hit Points".to_owned(),
        State::Hurt => "is hurt".to_owned(),
        State::Held => format!("is Grappled by {owner}"),
        State::Holding => format!("is grappling {owner}"),
        State::YetToAct => "has yet to take a turn".to_owned(),
        State::HitPoints(own) => format!("has {} Hit Points", bound(*own).replace("less", "fewer")),
        State::Bearing(effect) => format!("bears {}", title(effect)),
        State::NoLargerThan(0) => format!("is {}", capitalised(SIZES[0])),
        State::NoLargerThan(size) => format!("is {} or smaller", capitalised(SIZES[*size])),
        State::Type(kind @ ("undead" | "fey")) => format!("is {}", capitalised(kind)),
        State::Type(kind) if kind.starts_with(['a', 'e', 'o']) => format!("is an {}", capitalised(kind)),
        State::Type(kind) => format!("is a {}", capitalised(kind)),
    }
}

fn bound(bound: Bound) -> String {
    bound.to_string().replace('-', " ")
}

fn title(name: &str) -> String {
    joined(name.split(' ').map(capitalised), " ")
}
