//! The circumstances and the endings that `enc export` writes, in words that the books do not use.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::text::plain;
use crate::content::{Circumstance, Occasion, State};
use crate::{describe, pattern};

/// Reads all of `if the target is prone` or `unless the target is undead`.
pub fn circumstance(words: &str) -> Option<Circumstance> {
    static ALL: LazyLock<HashMap<String, Circumstance>> = LazyLock::new(|| {
        let of_a_target = Circumstance::all().filter(|own| matches!(own, Circumstance::Target(_)));
        of_a_target.map(|own| (plain(&describe::circumstance(&own, "the owner")), own)).collect()
    });
    if let Some(claim) = words.strip_prefix("unless ") {
        return circumstance(&format!("if {claim}")).map(Box::new).map(Circumstance::Not);
    }
    if pattern!(r"^if the target is grappled by the [\w'-]+$").is_match(words) {
        return Some(Circumstance::Target(State::Held));
    }
    ALL.get(words).cloned()
}

/// Reads all of `this ends once it takes damage or it casts a spell`.
pub fn occasions(sentence: &str) -> Option<Vec<Occasion>> {
    let occasion = |words| match words {
        "it takes damage" => Some(Occasion::Damage),
        "it is healed" => Some(Occasion::Healing),
        "it has made an attack roll" => Some(Occasion::Attack),
        "it casts a spell" => Some(Occasion::Spell),
        "it has made a saving throw" => Some(Occasion::Save),
        "it has been attacked" => Some(Occasion::Attacked),
        _ => pattern!(r"^the [\w'-]+ drops$").is_match(words).then_some(Occasion::SourceDrops),
    };
    pattern!(r", | or ").split(sentence.strip_prefix("this ends once ")?).map(occasion).collect()
}
