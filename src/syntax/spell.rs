//! The lines of a `spell` block.

use super::feature;
use super::grammar::{Node, Pair, Rule};
use super::value::{self, Quantity};
use crate::content::{Clause, FeatureKind};
use crate::diagnostic::{Code, Diagnostic, quoted};

const SPELL_LEVEL: Quantity = Quantity { noun: "a spell's level", range: 0..=9, example: "level 3" };

#[derive(Clone, Debug, PartialEq)]
pub enum SpellItem {
    /// A cantrip's is 0.
    Level(u8),
    /// The kind of action that casts it, and what it does.
    Casting(FeatureKind, Vec<Clause>),
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<SpellItem> {
    let mut items = Vec::new();
    for pair in pairs {
        let item = match pair.as_rule() {
            Rule::cantrip => Ok(SpellItem::Level(0)),
            Rule::level => SPELL_LEVEL.of(&pair).map(|level| SpellItem::Level(level as u8)),
            Rule::spell_casting => {
                let clauses = feature::clauses(&pair, faults);
                value::required(pair.named(Rule::feature_kind), &pair)
                    .map(|kind| SpellItem::Casting(kind, clauses))
            }
            Rule::stray_item => Err(unknown_item(&pair)),
            _ => continue,
        };
        items.extend(value::sift([item], faults));
    }
    items
}

fn unknown_item(pair: &Pair) -> Diagnostic {
    let message = format!("{} is not something that a spell can say", quoted(pair.as_str()));
    Diagnostic::at(Code::UnknownProperty, pair.cols(), message).help(
        "A spell has lines like `level 3` and `action: save dex, range 150, sphere 20, 8d6 fire, half`.",
    )
}
