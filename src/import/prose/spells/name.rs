//! One spell as a stat block names it, such as `fireball (level 5 version)`.

use std::sync::Arc;

use crate::content::{KnownSpell, Spell};
use crate::pattern;
use crate::text::{capitalised, joined};

/// Looks a spell up by its name.
pub type FindSpell<'a> = &'a dyn Fn(&str) -> Option<Arc<Spell>>;

/// A spell that is not found keeps its name. It fails if the words cannot be a name.
pub fn known(entry: &str, find: FindSpell) -> Option<KnownSpell> {
    let found = pattern!(r"^(\pL[\pL'/ -]{1,40}?) ?(?:\(([^()#]*)\))?$").captures(entry.trim())?;
    let name = match find(&found[1]) {
        Some(spell) => spell.feature.name.clone(),
        None if found[1].split(' ').count() > 5 => return None,
        None => titled(&found[1]),
    };
    let mut spell = KnownSpell { name, ..KnownSpell::default() };
    let mut note = found.get(2).map_or("", |note| note.as_str());
    let stated = pattern!(
        r"(?i)^(?:level ([1-9]) version|(?:cast )?(?:as an? |at )?([1-9])\w\w[ -]level(?: spell| version)?)(?:$|[;,] )"
    );
    if let Some(level) = stated.captures(note) {
        spell.level = level.get(1).or(level.get(2)).and_then(|level| level.as_str().parse().ok());
        note = &note[level[0].len()..];
    }
    if !note.trim().is_empty() {
        spell.note = Some(note.trim().to_owned());
    }
    Some(spell)
}

fn titled(name: &str) -> String {
    let is_minor = |word: &str| matches!(word, "and" | "from" | "of" | "the" | "to" | "with" | "without");
    joined(
        name.split_whitespace().map(|word| if is_minor(word) { word.to_owned() } else { capitalised(word) }),
        " ",
    )
}
