//! How a feature with no list refers to spells.

use std::sync::Arc;

use regex::Captures;

use super::name::{FindSpell, known};
use crate::content::{Clause, FeatureKind, Spell};
use crate::pattern;

/// Reads `casts Fear` and `casts Bless, Healing Word, or Sanctuary`. It fails unless every spell is found.
pub fn casts(feature: &str, text: &str, find: FindSpell) -> Option<Clause> {
    let text = text
        .replace(['*', '_'], "")
        .replace('’', "'")
        .replace("It casts this spell", &format!("It casts {feature}"));
    let found = pattern!(
        r"\b(?:casts|can innately cast) (?:the )?((?:\([^()]*\)|[^.(])+?)(?: spell)?",
        r"(?:,? (?:requiring|using|on|in response|\(spell save)\b|\.|$)"
    )
    .captures(&text)?;
    let spell = |entry| known(entry, find).filter(|spell| find(&spell.name).is_some());
    pattern!(r",? or |, ").split(&found[1]).map(spell).collect::<Option<_>>().map(Clause::Casts)
}

/// Rewords `uses Spellcasting to cast Fear` as `uses Fear`, so that a spell is read like any other action.
pub fn with_spells_named(text: &str, spells: &[Arc<Spell>]) -> String {
    let text = text.replace(['*', '_'], "");
    let one = pattern!(r"Spellcasting to cast ([A-Z][\w/]*(?: (?:of )?[A-Z]\w*)*)(?: \(level \d version\))?");
    let text = one.replace_all(&text, |found: &Captures| {
        let is_known = spells.iter().any(|spell| spell.feature.name == found[1]);
        found[usize::from(is_known)].to_owned()
    });
    let any = pattern!(r"casts a (?:(cantrip)|spell from its list of prepared spells)");
    let text = any.replace_all(&text, |found: &Captures| {
        let fits = |spell: &&Arc<Spell>| {
            let takes_an_action = spell.feature.kind == FeatureKind::Action && spell.casting_time.is_none();
            takes_an_action
                && spell.feature.has(Clause::is_played)
                && (spell.level == 0 || found.get(1).is_none())
        };
        let names: Vec<_> = spells.iter().filter(fits).map(|spell| spell.feature.name.as_str()).collect();
        if names.is_empty() { found[0].to_owned() } else { format!("uses {}", names.join(" or ")) }
    });
    text.into_owned()
}
