//! How a multiattack or a legendary action refers to the creature's spells.

use regex::Captures;

use super::Cast;
use crate::import::prose::{Kind, pattern};

/// Rewords `uses Spellcasting to cast Fear` as `uses Fear`, so that a spell is read like any other action.
pub fn with_spells_named(text: &str, spells: &[Cast]) -> String {
    let text = text.replace(['*', '_'], "");
    let one = pattern!(r"Spellcasting to cast ([A-Z][\w/]*(?: (?:of )?[A-Z]\w*)*)(?: \(level \d version\))?");
    let text = one.replace_all(&text, |found: &Captures| {
        let spell = spells.iter().find(|spell| spell.name == &found[1]);
        spell.map_or(&found[0], |spell| spell.name).to_owned()
    });
    let any = pattern!(r"casts a (?:(cantrip)|spell from its list of prepared spells)");
    let text = any.replace_all(&text, |found: &Captures| {
        let fits = |spell: &&Cast| spell.kind == Kind::Action && (spell.is_cantrip || found.get(1).is_none());
        let names: Vec<_> = spells.iter().filter(fits).map(|spell| spell.name).collect();
        if names.is_empty() { found[0].to_owned() } else { format!("uses {}", names.join(" or ")) }
    });
    text.into_owned()
}
