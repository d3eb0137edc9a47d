//! Reads figures that may depend on their user: `+str+prof`, `8+prof+wis`.

use super::grammar::{Node, Pair, Rule};
use super::value::{self, Quantity, Read};
use crate::content::{Number, Terms};

const MULTIPLE: Quantity = Quantity { noun: "a number to multiply by", range: 1..=99, example: "+level*5" };

/// The number in `pair`, with its terms. If there is neither, it is the caster's.
pub(super) fn read(pair: &Pair, quantity: &Quantity) -> Read<Number> {
    let (figure, terms) = (value::figure(pair), terms(pair)?);
    if figure.text.is_empty() {
        return Ok(Number { fixed: 0, terms, is_casters: terms.is_empty() });
    }
    Ok(Number { fixed: quantity.read(&figure)?, terms, is_casters: false })
}

pub(super) fn terms(pair: &Pair) -> Read<Terms> {
    let mut terms = Terms::default();
    for term in pair.children(Rule::named_term) {
        let times = if term.has(Rule::whole) { MULTIPLE.of(&term)? } else { 1 };
        terms.add(value::required(term.named(Rule::term_name), &term)?, times as u8);
    }
    Ok(terms)
}
