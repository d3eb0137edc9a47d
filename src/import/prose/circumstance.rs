//! The circumstances under which a figure applies.

use super::text::words_from;
use super::{CONDITIONS, Tag, pattern};

/// What the whole feature depends on, from the words that introduce it and pick its target. Any one will do.
pub fn of_feature(lead: &str) -> Vec<Tag> {
    let rules = [
        (Tag::Dies, pattern!(r"dies, it explodes|explodes when it dies")),
        (Tag::Charging, pattern!(r"^if the [\w ]+ (moves|jumps) at least \d+ feet")),
        (Tag::Underwater, pattern!(r"^while underwater|while it is underwater")),
    ];
    if let Some((tag, _)) = rules.into_iter().find(|(_, pattern)| pattern.is_match(lead)) {
        return vec![tag];
    }
    let states = pattern!(
        r"\bone (?P<before><condition>(?: or <condition>)*) (?:creature|target)",
        r"|\b(?:creatures?|target) (?P<by><condition>(?: or <condition>)*) by\b",
        r"|\b(?:creatures?|target) [\w ']*?that (?:is|has the) (?P<is><condition>(?:(?:,| or|, or) <condition>)*)"
    );
    let names = states.captures(lead).and_then(|found| found.iter().skip(1).flatten().next());
    let mut names = words_from(&CONDITIONS, names.map_or("", |names| names.as_str()));
    // Where only one can be written, it is the one that the creature can bring about.
    names.sort_by_key(|name| *name != "grappled");
    names.into_iter().map(Tag::Target).collect()
}

/// What the figures of one sentence depend on.
pub fn of_sentence(sentence: &str) -> Option<Tag> {
    let rules = [
        (Tag::Charging, pattern!(r"^if .*(moved \d+\+|(moves|jumps) at least \d+) feet")),
        (Tag::FailedBadly, pattern!(r"^if .*(fails [\w ]*by 5 or more|result is 5 or lower)")),
        (Tag::TargetDropped, pattern!(r"(reduces the target|reduced) to 0 hit points.* stable")),
        (Tag::SneakAttack, pattern!(r"extra .* has advantage on the attack roll, or when")),
        (Tag::Advantage, pattern!(r"^if .*\bha[sd] advantage")),
        (Tag::AllyAdjacent, pattern!(r"extra .* within 5 feet of an ally")),
        (Tag::TargetSurprised, pattern!(r"^if the \w+ surprises")),
        (Tag::SpellSlot, pattern!(r"can expend a spell slot")),
        (Tag::InsteadOfDamage, pattern!(r"instead of dealing damage")),
        (Tag::Swallowed, pattern!(r"^(while|a|the) swallowed")),
        (Tag::Touched, pattern!(r"^a creature that (touches|hits)")),
        (Tag::TargetHighHp, pattern!(r"^(otherwise, the target|it otherwise) takes")),
    ];
    let known = rules.into_iter().find(|(_, pattern)| pattern.is_match(sentence)).map(|(tag, _)| tag);
    known.or_else(|| {
        let (tag, rest) = phrase(sentence)?;
        pattern!(r"^, (the|it) ").is_match(rest).then_some(tag)
    })
}

/// Reads the circumstance that `text` starts with, and gives the words after it.
pub fn phrase(text: &str) -> Option<(Tag, &str)> {
    if !["if ", "when ", "while ", "at ", "with ", "in "].iter().any(|word| text.starts_with(word)) {
        return None;
    }
    let state = pattern!(r"^if the target (?:is|has the) (<condition>)(?: condition| by the [\w-]+)?");
    if let Some(found) = state.captures(text) {
        return Some((Tag::Target(words_from(&CONDITIONS, &found[1]).pop()?), &text[found[0].len()..]));
    }
    // These include all that `enc export` writes.
    let rules = [
        (
            Tag::TwoHanded,
            pattern!(r"^(if|when) (used|wielded) (with|in) (two|both) hands( to make a melee attack)?"),
        ),
        (Tag::Advantage, pattern!(r"^if the [\w ]+ had advantage( on the attack roll)?")),
        (Tag::TargetBloodied, pattern!(r"^if the target is bloodied")),
        (Tag::TargetSurprised, pattern!(r"^if the target is surprised")),
        (Tag::TargetDropped, pattern!(r"^if the target drops to 0 hit points")),
        (Tag::TargetHighHp, pattern!(r"^if the target has too many hit points to drop outright")),
        (Tag::TargetLowHp, pattern!(r"^if the target has few enough hit points")),
        (Tag::Bloodied, pattern!(r"^if the [\w-]+ (is bloodied|has half of its hit points or fewer)")),
        (
            Tag::Charging,
            pattern!(
                r"^if the [\w-]+ (charged|moved \d+\+ feet( straight toward (it|the target))?( immediately before the hit)?)"
            ),
        ),
        (Tag::AllyAdjacent, pattern!(r"^if an ally is next to the target")),
        (Tag::SneakAttack, pattern!(r"^if it is a sneak attack")),
        (Tag::SpellSlot, pattern!(r"^if the [\w-]+ expends a spell slot")),
        (Tag::Dies, pattern!(r"^if the [\w-]+ dies")),
        (Tag::Deflected, pattern!(r"^if deflected")),
        (Tag::Thrown, pattern!(r"^if thrown")),
        (Tag::Underwater, pattern!(r"^if underwater")),
        (Tag::Ranged, pattern!(r"^at range")),
        (Tag::Enlarged, pattern!(r"^while enlarged")),
        (Tag::Shillelagh, pattern!(r"^with shillelagh")),
        (Tag::SmallForm, pattern!(r"^in small or medium form")),
    ];
    rules.into_iter().find_map(|(tag, pattern)| Some((tag, &text[pattern.find(text)?.end()..])))
}
