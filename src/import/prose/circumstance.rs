//! The circumstances under which a figure applies.

use super::{Result, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Advantage,
    AllyAdjacent,
    Bloodied,
    Charging,
    Dies,
    Enlarged,
    FailedBadly,
    InsteadOfDamage,
    Ongoing,
    Ranged,
    SecondFailure,
    Shillelagh,
    SmallForm,
    SneakAttack,
    SpellSlot,
    Swallowed,
    TargetBloodied,
    TargetCharmed,
    TargetDropped,
    TargetFrightened,
    TargetGrappled,
    TargetHighHp,
    TargetLowHp,
    TargetProne,
    TargetSurprised,
    Touched,
    TwoHanded,
    Underwater,
}

impl Tag {
    pub fn word(self) -> &'static str {
        match self {
            Self::Advantage => "advantage",
            Self::AllyAdjacent => "ally-adjacent",
            Self::Bloodied => "bloodied",
            Self::Charging => "charging",
            Self::Dies => "dies",
            Self::Enlarged => "enlarged",
            Self::FailedBadly => "failed-badly",
            Self::InsteadOfDamage => "instead-of-damage",
            Self::Ongoing => "ongoing",
            Self::Ranged => "ranged",
            Self::SecondFailure => "second-failure",
            Self::Shillelagh => "shillelagh",
            Self::SmallForm => "small-form",
            Self::SneakAttack => "sneak-attack",
            Self::SpellSlot => "spell-slot",
            Self::Swallowed => "swallowed",
            Self::TargetBloodied => "target-bloodied",
            Self::TargetCharmed => "target-charmed",
            Self::TargetDropped => "target-dropped",
            Self::TargetFrightened => "target-frightened",
            Self::TargetGrappled => "target-grappled",
            Self::TargetHighHp => "target-high-hp",
            Self::TargetLowHp => "target-low-hp",
            Self::TargetProne => "target-prone",
            Self::TargetSurprised => "target-surprised",
            Self::Touched => "touched",
            Self::TwoHanded => "two-handed",
            Self::Underwater => "underwater",
        }
    }
}

/// What the whole feature depends on, from the words that introduce it and pick its target.
pub fn of_feature(lead: &str) -> Option<Tag> {
    let rules = [
        (Tag::Dies, pattern!(r"dies, it explodes|explodes when it dies")),
        (Tag::Charging, pattern!(r"^if the [\w ]+ (moves|jumps) at least \d+ feet")),
        (Tag::Underwater, pattern!(r"^while underwater|while it is underwater")),
        (Tag::TargetProne, pattern!(r"one prone creature|that has the prone condition")),
        (
            Tag::TargetGrappled,
            pattern!(r"creatures? ([\w ]*that is (charmed or )?)?grappled by|that has the grappled"),
        ),
        (Tag::TargetCharmed, pattern!(r"creature charmed by")),
        (Tag::TargetFrightened, pattern!(r"one frightened creature")),
    ];
    rules.into_iter().find(|(_, pattern)| pattern.is_match(lead)).map(|(tag, _)| tag)
}

/// What the figures of one sentence depend on. Limits on the target's size or kind need no tag.
pub fn of_sentence(sentence: &str) -> Result<Option<Tag>> {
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
    if let Some((tag, _)) = rules.into_iter().find(|(_, pattern)| pattern.is_match(sentence)) {
        return Ok(Some(tag));
    }
    let harmless = pattern!(
        r"^(if (the target|target|it) is (an? )?((tiny|small|medium|large|huge) or smaller)?",
        r"( ?(non-undead )?creature| ?humanoid)?( other than [\w ]+)?,",
        r"|if the (target|creature) can see |when the \w+ dies,)"
    );
    let conditional = pattern!(r"^(if|when|whenever|unless|otherwise|each time)\b|\bextra\b");
    if conditional.is_match(&harmless.replace(sentence, "")) {
        return Err(format!("unknown circumstance in `{sentence}`"));
    }
    Ok(None)
}

/// What one damage roll depends on, from the words that follow it.
pub fn of_damage(after: &str) -> Result<Option<Tag>> {
    let rules = [
        (Tag::TwoHanded, pattern!(r"^ if (used|wielded) with two hands")),
        (Tag::Advantage, pattern!(r"^ if the [\w ]+ had advantage")),
        (Tag::TargetBloodied, pattern!(r"^ if the target is bloodied")),
        (Tag::Bloodied, pattern!(r"^ if the swarm (is bloodied|has half of its hit points)")),
        (Tag::TargetGrappled, pattern!(r"^ if the target is grappled")),
        (Tag::Charging, pattern!(r"^ if the \w+ moved \d+\+ feet")),
        (Tag::Ranged, pattern!(r"^ at range")),
        (Tag::Enlarged, pattern!(r"^ while enlarged")),
        (Tag::Shillelagh, pattern!(r"^ with shillelagh")),
        (Tag::SmallForm, pattern!(r"^ in small or medium form")),
    ];
    match rules.into_iter().find(|(_, pattern)| pattern.is_match(after)) {
        None if pattern!(r"^,? (if|unless|while|with|against|for every|per|every)\b").is_match(after) => {
            Err(format!("unknown circumstance `{}`", after.trim()))
        }
        found => Ok(found.map(|(tag, _)| tag)),
    }
}
