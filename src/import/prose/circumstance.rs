//! The circumstances under which a figure applies.

use super::text::words_from;
use crate::content::{Circumstance, Clause, State};
use crate::pattern;
use crate::rules::{Condition, SIZES};

/// What the whole feature depends on, from the words that introduce it and pick its target. Any one will do.
pub fn of_feature(lead: &str) -> Vec<Circumstance> {
    let rules = [
        (Circumstance::Dies, pattern!(r"dies, it explodes|explodes when it dies|^when the [\w'-]+ dies: ")),
        (Circumstance::Charging, pattern!(r"^if the [\w ]+ (moves|jumps) at least \d+ feet")),
        (Circumstance::Underwater, pattern!(r"^while underwater|while it is underwater")),
    ];
    if let Some((circumstance, _)) = rules.into_iter().find(|(_, pattern)| pattern.is_match(lead)) {
        return vec![circumstance];
    }
    let states = pattern!(
        r"\bone (?P<before><condition>(?: or <condition>)*) (?:creature|target)",
        r"|\b(?:creatures?|target) (?P<by><condition>(?: or <condition>)*) by\b",
        r"|\b(?:creatures?|target) [\w ']*?that (?:is|has the) ",
        r"(?P<is><condition>(?: by [\w' -]+?)?(?:(?:,| or|, or) <condition>)+|<condition>)"
    );
    let names = states.captures(lead).and_then(|found| found.iter().skip(1).flatten().next());
    let mut names: Vec<Condition> = words_from(names.map_or("", |names| names.as_str()));
    // The first is the one that the creature can bring about.
    names.sort_by_key(|name| *name != Condition::Grappled);
    let is_its_own = pattern!(r"grappled by\b").is_match(lead);
    let willing =
        (!names.is_empty() && lead.contains("willing creature")).then(|| Circumstance::named("willing"));
    names.into_iter().map(|name| of_the_target(name, is_its_own)).chain(willing).collect()
}

fn of_the_target(condition: Condition, is_by_the_owner: bool) -> Circumstance {
    let is_held = condition == Condition::Grappled && is_by_the_owner;
    Circumstance::Target(if is_held { State::Held } else { State::Condition(condition) })
}

/// The limit on size in `if the target is Large or smaller`, or in `one Large or smaller creature`.
pub fn size_limit(text: &str) -> Option<Circumstance> {
    let limit = pattern!(
        r"\b(?:if (?:the target|target|it|the creature) is (?:an? )?|(?:one|each) )(tiny|small|medium|large|huge) or smaller"
    );
    let found = limit.captures(text)?;
    let size = SIZES.iter().position(|size| *size == &found[1])?;
    Some(Circumstance::Target(State::NoLargerThan(size)))
}

/// What a clause depends on, if it is of a kind that can.
pub fn of_clause(clause: &mut Clause) -> Option<&mut Option<Circumstance>> {
    match clause {
        Clause::Damage(damage) => Some(&mut damage.circumstance),
        Clause::Effect { effect, .. } => Some(&mut effect.circumstance),
        _ => None,
    }
}

/// What the figures of one sentence depend on.
pub fn of_sentence(sentence: &str) -> Option<Circumstance> {
    let rules = [
        (Circumstance::Charging, pattern!(r"^if .*(moved \d+\+|(moves|jumps) at least \d+) feet")),
        (Circumstance::FailedBadly, pattern!(r"^if .*(fails [\w ]*by 5 or more|result is 5 or lower)")),
        (
            Circumstance::Target(State::Dropped),
            pattern!(r"(reduces the target|reduced) to 0 hit points.* stable"),
        ),
        (Circumstance::SneakAttack, pattern!(r"extra .* has advantage on the attack roll, or when")),
        (Circumstance::Advantage, pattern!(r"^if .*\bha[sd] advantage")),
        (Circumstance::AllyAdjacent, pattern!(r"extra .* within 5 feet of an ally")),
        (Circumstance::TargetSurprised, pattern!(r"^if the \w+ surprises")),
        (Circumstance::SpellSlot, pattern!(r"can expend a spell slot")),
        (Circumstance::InsteadOfDamage, pattern!(r"instead of dealing damage")),
        (Circumstance::Swallowed, pattern!(r"^(while|a|the) swallowed")),
        (Circumstance::Touched, pattern!(r"^a creature that (touches|hits)")),
        (Circumstance::TargetHighHp, pattern!(r"^(otherwise, the target|it otherwise) takes")),
    ];
    let known = rules
        .into_iter()
        .find(|(_, pattern)| pattern.is_match(sentence))
        .map(|(circumstance, _)| circumstance);
    known.or_else(|| {
        let (circumstance, rest) = phrase(sentence)?;
        pattern!(r"^, (the|it) ").is_match(rest).then_some(circumstance)
    })
}

/// Reads the circumstance that `text` starts with, and gives the words after it.
pub fn phrase(text: &str) -> Option<(Circumstance, &str)> {
    if !["if ", "when ", "while ", "at ", "with ", "in "].iter().any(|word| text.starts_with(word)) {
        return None;
    }
    let state = pattern!(r"^if the target (?:is|has the) (<condition>)(?: condition|( by) the [\w-]+)?");
    if let Some(found) = state.captures(text) {
        return Some((
            of_the_target(found[1].parse().ok()?, found.get(2).is_some()),
            &text[found[0].len()..],
        ));
    }
    // These include all that `enc export` writes.
    let rules = [
        (
            Circumstance::TwoHanded,
            pattern!(r"^(if|when) (used|wielded) (with|in) (two|both) hands( to make a melee attack)?"),
        ),
        (Circumstance::Advantage, pattern!(r"^if the [\w ]+ had advantage( on the attack roll)?")),
        (Circumstance::Target(State::Bloodied), pattern!(r"^if the target is bloodied")),
        (Circumstance::TargetSurprised, pattern!(r"^if the target is surprised")),
        (Circumstance::Target(State::Dropped), pattern!(r"^if the target (drops to|is at) 0 hit points")),
        (Circumstance::TargetHighHp, pattern!(r"^if the target has too many hit points to drop outright")),
        (Circumstance::TargetLowHp, pattern!(r"^if the target has few enough hit points")),
        (
            Circumstance::Own(State::Bloodied),
            pattern!(r"^if the [\w-]+ (is bloodied|has half of its hit points or fewer)"),
        ),
        (
            Circumstance::Charging,
            pattern!(
                r"^if the [\w-]+ (charged|moved \d+\+ feet( straight toward (it|the target))?( immediately before the hit)?)"
            ),
        ),
        (Circumstance::AllyAdjacent, pattern!(r"^if an ally is next to the target")),
        (Circumstance::SneakAttack, pattern!(r"^if it is a sneak attack")),
        (Circumstance::SpellSlot, pattern!(r"^if the [\w-]+ expends a spell slot")),
        (Circumstance::Dies, pattern!(r"^if the [\w-]+ dies")),
        (Circumstance::Deflected, pattern!(r"^if deflected")),
        (Circumstance::Thrown, pattern!(r"^if thrown")),
        (Circumstance::Underwater, pattern!(r"^if underwater")),
        (Circumstance::Ranged, pattern!(r"^at range")),
        (Circumstance::Enlarged, pattern!(r"^while enlarged")),
        (Circumstance::Shillelagh, pattern!(r"^with shillelagh")),
        (Circumstance::SmallForm, pattern!(r"^in small or medium form")),
    ];
    rules
        .into_iter()
        .find_map(|(circumstance, pattern)| Some((circumstance, &text[pattern.find(text)?.end()..])))
}
