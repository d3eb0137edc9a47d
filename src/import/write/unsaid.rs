//! Tells which of a feature's words its figures do not say.
//!
//! A sentence counts as said only if it is one that we would write from those figures, or has a stock form of the books.

use std::sync::Arc;

use super::stock;
use crate::bestiary::{SpellBlock, library_trait};
use crate::content::{Creature, Feature, FeatureKind};
use crate::describe::{self, Owner};
use crate::import::prose::{Part, pattern, plain};
use crate::rules::Edition;
use crate::text::{is_same_name, joined};

/// A longer `text:` is broken after a sentence, or at four times this within one.
const LINE_WIDTH: usize = 200;

/// Writes the sentences for one creature's features.
pub struct Sayer {
    /// The creature with its spells, in each edition, since a stat block does not say which it is from.
    casters: [Creature; 2],
}

impl Sayer {
    pub fn new(caster: &Creature) -> Self {
        let with_spells = |edition| {
            let mut caster = caster.clone();
            caster.add_spells(|name| SpellBlock::built_in(name, edition).map(|own| Arc::clone(&own.content)));
            caster
        };
        Self { casters: [Edition::Of2014, Edition::Of2024].map(with_spells) }
    }

    /// Gives the text from its first sentence that the figures do not say.
    pub fn unsaid<'t>(&self, feature: &Feature, text: &'t str) -> &'t str {
        let mut own = None;
        let mut start = 0;
        for end in sentence_ends(text) {
            let sentence = plain(&text[start..end]);
            let is_stock =
                feature.clauses.iter().any(|own| own.is_played()) && stock::is_only_figures(&sentence);
            if !is_stock
                && !own.get_or_insert_with(|| self.sentences(feature)).contains(&comparable(&sentence))
            {
                break;
            }
            start = end;
        }
        text[start..].trim()
    }

    /// Whether it is a trait of the library that says what the library does.
    pub fn has_the_words_of(&self, bare: &Feature, text: &str) -> bool {
        let is_in_the_library = bare.kind == FeatureKind::Trait && library_trait(&bare.name).is_some();
        is_in_the_library
            && (stock::is_a_usual_trait(&bare.name, &plain(text)) || self.unsaid(bare, text).is_empty())
    }

    /// Whether it only spells out one of the creature's spells, as an export does.
    pub fn has_the_spell(&self, part: &Part) -> bool {
        let mut spells = self.casters.iter().flat_map(|caster| &caster.features);
        spells.any(|spell| {
            spell.is_derived()
                && is_same_name(&spell.name, &part.name)
                && self.unsaid(spell, &part.text).is_empty()
        })
    }

    fn sentences(&self, feature: &Feature) -> Vec<String> {
        let mut feature = feature.clone();
        if feature.kind == FeatureKind::Trait && feature.trigger().is_none() {
            feature.rule = library_trait(&feature.name);
        }
        let with_its_spell = self.casters.iter().flat_map(|caster| &caster.features).filter(|own| {
            feature.casting.is_none()
                && own.casting.is_some()
                && (own.kind, &own.name) == (feature.kind, &feature.name)
        });
        let mut all = Vec::new();
        for feature in with_its_spell.map(Arc::as_ref).chain([&feature]) {
            let text = describe::passage(feature, &Owner::called("the owner")).plain();
            all.extend(sentences(&text).map(|sentence| comparable(&plain(sentence))));
        }
        all
    }
}

/// Whatever the creature is called, two sentences with the same figures come out alike.
fn comparable(sentence: &str) -> String {
    let sentence = sentence.replace("not automated: ", "").replace("the target", "target");
    let sentence = sentence.replace("it takes a use of", "it costs 1");
    pattern!(r"\bthe [\w'-]+").replace_all(&sentence, "the").into_owned()
}

/// What is left of a feature with lists of spells, once the lists and the caster's figures are taken out.
pub fn about_casting(rest: &str) -> String {
    joined(sentences(rest).filter(|sentence| !stock::is_about_casting(&plain(sentence))), " ")
}

pub fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    let stops = pattern!(r"\.\s+[^\sa-z(]|\n").find_iter(text).map(|stop| stop.start() + 1);
    stops.chain([text.len()])
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let all = sentence_ends(text).map(move |end| text[std::mem::replace(&mut start, end)..end].trim());
    all.filter(|sentence| !sentence.is_empty())
}

/// Breaks prose into lines that can each follow `text:`.
pub fn lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        // A `#` would start a comment.
        let words =
            paragraph.split(|letter: char| letter.is_whitespace() || letter.is_control() || letter == '#');
        for word in words.filter(|word| !word.is_empty()) {
            if line.len() > LINE_WIDTH * if line.ends_with(". ") { 1 } else { 4 } {
                lines.push(std::mem::take(&mut line));
            }
            line.extend(word.chars().take(LINE_WIDTH).chain([' ']));
        }
        lines.push(line);
    }
    lines.iter().map(|line| line.trim_end().to_owned()).filter(|line| !line.is_empty()).collect()
}
