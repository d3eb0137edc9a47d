//! The figures that a creature brings to its spells.

use std::str::FromStr;

use regex::Regex;

use crate::content::Clause;
use crate::import::prose::text::plain;
use crate::pattern;

pub fn caster(text: &str) -> Vec<Clause> {
    let text = plain(text);
    let small = |pattern| first::<i8>(pattern, &text).map(i32::from);
    let ability = pattern!(r"casting ability is (<ability>)|using (<ability>) as the spellcasting");
    let figures = [
        first(ability, &text).map(Clause::Spellcasting),
        small(pattern!(r"(?:spell |\()save dc (\d+)")).map(|dc| Clause::SpellDc(dc.into())),
        small(pattern!(r"([+-]\d+) to hit with spell attacks")).map(Clause::SpellAttack),
        small(pattern!(r"(\d+)(?:st|nd|rd|th)[ -]level spellcaster|caster level (\d+)"))
            .map(Clause::CasterLevel),
    ];
    figures.into_iter().flatten().collect()
}

fn first<T: FromStr>(pattern: &Regex, text: &str) -> Option<T> {
    pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str().parse().ok()
}
