//! The lines of a `spell` block, and the spells that a stat block names.

use super::grammar::{Node, Pair, Rule};
use super::stat::{self, Stat};
use super::value::{self, FIGURE, Quantity, Read};
use super::{effect, feature};
use crate::content::{
    Clause, FeatureKind, KnownSpell, Length, SpellDuration, SpellLimit, SpellList, SpellRange,
};
use crate::diagnostic::{Code, Diagnostic, quoted};

const SPELL_LEVEL: Quantity = Quantity { noun: "a spell's level", range: 0..=9, example: "level 3" };

#[derive(Clone, Debug, PartialEq)]
pub enum SpellItem {
    /// A cantrip's is 0.
    Level(u8),
    School(String),
    Ritual,
    CastingTime(Length),
    Range(SpellRange),
    Duration(SpellDuration),
    Concentration,
    /// The kind of action that casts it, and what it does.
    Casting(FeatureKind, Vec<Clause>),
    /// This is a line of the spell's text, or an `also` line.
    Stat(Stat),
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<SpellItem> {
    let mut items = Vec::new();
    for pair in pairs {
        let item = match pair.as_rule() {
            Rule::bullet | Rule::EOI => continue,
            Rule::words | Rule::also => {
                let stats = stat::read_all(std::iter::once(pair), faults);
                items.extend(stats.into_iter().map(|stat| SpellItem::Stat(stat.value)));
                continue;
            }
            Rule::spell_casting => {
                let clauses = feature::clauses(&pair, faults);
                value::required(pair.named(Rule::feature_kind), &pair)
                    .map(|kind| SpellItem::Casting(kind, clauses))
            }
            _ => fact(&pair),
        };
        items.extend(value::sift([item], faults));
    }
    items
}

fn fact(pair: &Pair) -> Read<SpellItem> {
    let words = pair.child(Rule::fact_words).map(|words| words.word().text.to_lowercase());
    let is = |word: &str| pair.as_str().eq_ignore_ascii_case(word);
    Ok(match (pair.as_rule(), words) {
        (Rule::spell_flag, _) if is("cantrip") => SpellItem::Level(0),
        (Rule::spell_flag, _) if is("ritual") => SpellItem::Ritual,
        (Rule::spell_flag, _) => SpellItem::Concentration,
        (Rule::level, _) => SpellItem::Level(SPELL_LEVEL.of(pair)? as u8),
        (Rule::school, _) => {
            SpellItem::School(value::required(pair.child(Rule::word), pair)?.as_str().to_lowercase())
        }
        (Rule::casting_time, _) => SpellItem::CastingTime(effect::length(pair)?),
        (Rule::spell_range, None) => SpellItem::Range(SpellRange::Feet(FIGURE.of(pair)?)),
        (Rule::spell_range, Some(words)) if words == "touch" => SpellItem::Range(SpellRange::Touch),
        (Rule::spell_range, Some(words)) => SpellItem::Range(SpellRange::Words(words)),
        (Rule::spell_duration, None) => SpellItem::Duration(SpellDuration::For(effect::length(pair)?)),
        (Rule::spell_duration, Some(words)) => SpellItem::Duration(SpellDuration::Words(words)),
        _ => return Err(unknown_item(pair)),
    })
}

fn unknown_item(pair: &Pair) -> Diagnostic {
    let message = format!("{} is not something that a spell can say", quoted(pair.as_str()));
    Diagnostic::at(Code::UnknownProperty, pair.cols(), message).help(
        "A spell has lines like `level 3, range 150, duration 1 minute, concentration`, \
         `action: save dex, sphere 20, 8d6 fire, half` and `text: …`.",
    )
}

/// Reads `spells 2/day: Fireball at level 4, Invisibility`.
pub(super) fn list(pair: &Pair) -> Read<SpellList> {
    let limit = match pair.child(Rule::daily_uses) {
        Some(uses) => SpellLimit::PerDay(FIGURE.of(&uses)?),
        None if pair.has(Rule::at_will) => SpellLimit::AtWill,
        None => SpellLimit::Slots,
    };
    Ok(SpellList {
        limit,
        spells: pair.children(Rule::listed_spell).map(|own| known(&own)).collect::<Read<_>>()?,
    })
}

pub(super) fn known(pair: &Pair) -> Read<KnownSpell> {
    let level = pair.child(Rule::at_level).map(|level| SPELL_LEVEL.of(&level));
    Ok(KnownSpell {
        name: value::required(pair.clone().into_inner().next(), pair)?.word().text,
        level: level.transpose()?.map(|level| level as u8),
        note: pair.child(Rule::spell_note).map(|note| note.word().text),
    })
}
