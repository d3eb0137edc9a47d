//! When a feature answers by itself, and what it does to a roll.

use enumset::EnumSet;

use super::{Nouns, circumstance, roll};
use crate::content::{Clause, Feature, Response, Stage, Trigger};
use crate::text::{joined, list};

/// What a feature's sentences call the one that it is aimed at.
pub(super) fn target_noun(stages: EnumSet<Stage>) -> &'static str {
    match stages.iter().next() {
        Some(Stage::Attacked | Stage::AboutToBeHit | Stage::Hit) => "the attacker",
        Some(Stage::EnemyTurnStarts | Stage::EnemyTurnEnds) => "that creature",
        Some(Stage::EnemyCasts) => "its caster",
        Some(Stage::TakingDamage | Stage::Damaged) => "the damage's source",
        _ => "the target",
    }
}

/// Whether the trigger's own words say how far it reaches.
pub(super) fn names_its_distance(feature: &Feature) -> bool {
    !feature.stages().is_disjoint(Stage::EnemyTurnStarts | Stage::EnemyTurnEnds | Stage::EnemyCasts)
}

/// Gives `When an attack hits the azer, if it is a melee attack`.
pub(super) fn lead(feature: &Feature, trigger: &Trigger, nouns: Nouns) -> String {
    let owner = nouns.owner;
    let feet = feature.last(|clause| match *clause {
        Clause::Area(_, feet) => Some(feet),
        _ => None,
    });
    let feet = feet.or(feature.last(|clause| match *clause {
        Clause::Range { normal: feet, .. } | Clause::Reach(feet) => Some(feet),
        _ => None,
    }));
    let within = feet.map(|feet| format!(" within {feet} feet of {owner}")).unwrap_or_default();
    let threshold =
        feature.last(|clause| if let Clause::Threshold(damage) = clause { Some(*damage) } else { None });
    let someone =
        if feature.has(|clause| *clause == Clause::FriendOrFoe) { "any other creature" } else { "an enemy" };
    let moment = |stage| match stage {
        Stage::TurnStarts => format!("{owner}'s turn starts"),
        Stage::TurnEnds => format!("{owner}'s turn ends"),
        Stage::EnemyTurnStarts => format!("{someone} starts its turn{within}"),
        Stage::EnemyTurnEnds => format!("{someone} ends its turn{within}"),
        Stage::EnemyCasts => format!("a spell is being cast{within}"),
        Stage::Attacking => format!("{owner} attacks"),
        Stage::Attacked => format!("{owner} is attacked"),
        Stage::AboutToBeHit => format!("an attack would hit {owner}"),
        Stage::Hitting => format!("{owner} hits"),
        Stage::Hit => format!("an attack hits {owner}"),
        Stage::Saving => format!("{owner} makes a save"),
        Stage::SaveFails => format!("{owner} fails a save"),
        Stage::DealingDamage => format!("{owner} deals damage"),
        Stage::TakingDamage => format!("damage is dealt to {owner}"),
        Stage::Damaged if let Some(damage) = threshold => {
            format!("a turn ends in which {owner} has taken {damage} damage or more")
        }
        Stage::Damaged => format!("{owner} takes damage"),
        Stage::Dropping => format!("damage would drop {owner} to 0 Hit Points"),
        Stage::Slain => format!("{owner} dies"),
    };
    let chance = feature.last(|clause| match *clause {
        Clause::Chance { times: 1, out_of } => Some(format!("on a d{out_of} roll of {out_of}")),
        Clause::Chance { times, out_of } => {
            Some(format!("on a d{out_of} roll of {} or more", out_of - times + 1))
        }
        _ => None,
    });
    let only_if = trigger.circumstance.as_ref().map(|own| circumstance::words(own, nouns));
    joined(
        [format!("when {}", list(trigger.stages.iter().map(moment), "or"))]
            .into_iter()
            .chain(only_if)
            .chain(chance),
        ", ",
    )
}

/// Says what it does to the roll, the damage or the spell, if anything.
pub(super) fn responses(feature: &Feature) -> Option<String> {
    let is_attacked = feature.stages().contains(Stage::Attacked);
    let has_a_save = feature.has(|clause| matches!(clause, Clause::Save(..)));
    let words = |clause: &Clause| {
        Some(match clause {
            Clause::Reduce(dice, terms) => return Some(format!("the damage is less by {}", roll(dice, *terms))),
            Clause::Add(dice, terms) => return Some(format!("it can add {} to the roll", roll(dice, *terms))),
            Clause::Response(Response::Reroll) => "it can roll again",
            Clause::Response(Response::Advantage) if is_attacked => "the attack has Advantage",
            Clause::Response(Response::Disadvantage) if is_attacked => "the attack has Disadvantage",
            Clause::Response(Response::Advantage) => "it has Advantage",
            Clause::Response(Response::Disadvantage) => "it has Disadvantage",
            Clause::Response(Response::Critical) => "any hit is a Critical Hit",
            Clause::Response(Response::Miss) => "the attack misses",
            Clause::Response(Response::Evade) => "what a success would halve, it avoids on a success and halves on a failure",
            Clause::Response(Response::Succeed) if feature.has(|own| matches!(own, Clause::Uses(_))) => "it can succeed instead",
            Clause::Response(Response::Succeed) => "it succeeds instead",
            Clause::Response(Response::Magical) if feature.stages().contains(Stage::DealingDamage) => "the damage counts as magical",
            Clause::Response(Response::Halve) => "it takes half",
            Clause::Response(Response::Absorb) => "it takes none of that, and regains as many Hit Points",
            Clause::Response(Response::Survive) if !has_a_save => "it stays up with 1 Hit Point",
            Clause::Response(Response::Counter) if !has_a_save => {
                "a spell of no higher a level than this one fails, and so does any other on a spellcasting check against 10 + its level"
            }
            _ => return None,
        }
        .to_owned())
    };
    let all: Vec<String> = feature.all_clauses().filter_map(words).collect();
    (!all.is_empty()).then(|| list(all, "and"))
}
