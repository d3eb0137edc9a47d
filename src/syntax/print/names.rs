//! Names, in quotes where they would be misread without.

use crate::syntax::grammar::{self, Rule};
use crate::syntax::layout::Layout;
use crate::text::joined;

/// A name as a row or a list of names must have it: in quotes, if it would be misread without.
pub fn written_name(name: &str) -> String {
    quoted_unless(Rule::plain_name, name)
}

/// The same after `creature` or `like`.
pub fn block_name(name: &str) -> String {
    quoted_unless(Rule::plain_block_name, name)
}

/// What follows `casting`, as an effect's name.
pub fn aimed_spell<'a>(spell: &str, targets: impl Iterator<Item = &'a str>) -> String {
    let is_plain = |name: &str| grammar::parse(Rule::plain_effect_name, name).is_some();
    let target = |name: &str| {
        let is_one_name = is_plain(spell) && (!is_plain(name) || name.contains(" and "));
        if is_one_name { format!("\"{name}\"") } else { name.to_owned() }
    };
    match joined(targets.map(target), " and ") {
        targets if targets.is_empty() => spell.to_owned(),
        targets => format!("{spell} on {targets}"),
    }
}

pub(super) fn effect_name(name: &str) -> String {
    if grammar::parse(Rule::plain_aimed_spell, name).is_some() {
        return name.to_owned();
    }
    quoted_unless(Rule::plain_effect_name, name)
}

pub fn spell_name(name: &str) -> String {
    quoted_unless(Rule::plain_spell_name, name)
}

pub fn option_name(name: &str) -> String {
    quoted_unless(Rule::plain_option, name)
}

pub(super) fn language(name: &str) -> String {
    quoted_unless(Rule::plain_language, name)
}

pub(super) fn turn_of(name: &str) -> String {
    quoted_unless(Rule::plain_turn_of, name)
}

fn quoted_unless(plain: Rule, name: &str) -> String {
    if grammar::parse(plain, name).is_some() && Layout::of(name, 0).comment.is_none() {
        name.to_owned()
    } else {
        format!("\"{}\"", name.replace(['"', '“', '”', '„'], "'"))
    }
}
