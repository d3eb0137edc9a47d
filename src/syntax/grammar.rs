//! The generated parser, and conveniences for walking what it gives.

use pest::Parser;

use crate::text::{Cols, Word};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/enc.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;

/// pest's own errors name grammar rules, which mean nothing to a DM, so they are dropped.
pub(super) fn parse(rule: Rule, text: &str) -> Option<Pairs<'_>> {
    Grammar::parse(rule, text).ok()
}

pub(super) trait Node<'a> {
    fn cols(&self) -> Cols;
    fn word(&self) -> Word;
    fn children(&self, rule: Rule) -> impl Iterator<Item = Pair<'a>>;

    fn child(&self, rule: Rule) -> Option<Pair<'a>> {
        self.children(rule).next()
    }

    fn has(&self, rule: Rule) -> bool {
        self.child(rule).is_some()
    }

    /// A child that the grammar limits to the names of one enum.
    fn named<T: std::str::FromStr>(&self, rule: Rule) -> Option<T> {
        self.child(rule)?.word().text.parse().ok()
    }
}

impl<'a> Node<'a> for Pair<'a> {
    fn cols(&self) -> Cols {
        let start = self.as_span().start();
        Cols::new(start, start + self.as_str().trim_end().len())
    }

    /// The text with single spaces between its words, and without quotes or emphasis marks around it.
    fn word(&self) -> Word {
        let is_quote = |letter| matches!(letter, '"' | '“' | '”' | '„');
        let whole = self.as_str();
        let inner = whole.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
        let (text, quote_width) = match inner.filter(|inner| !inner.contains(is_quote)) {
            Some(inner) => (inner, whole.chars().next().map_or(0, char::len_utf8)),
            None => (whole, 0),
        };
        let start = self.as_span().start() + quote_width;
        let words: Vec<&str> = text
            .split(|letter: char| letter.is_whitespace() || letter == '*')
            .filter(|word| !word.is_empty())
            .collect();
        Word { text: words.join(" "), at: Cols::new(start, start + text.len()) }
    }

    fn children(&self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        self.clone().into_inner().filter(move |child| child.as_rule() == rule)
    }
}
