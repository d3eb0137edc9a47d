//! A file's text together with its meaning.

use crate::model::{Analysis, Character, Creature, Settings};
use crate::syntax::Document;
use crate::text::Edit;

#[derive(Clone, Debug)]
pub struct File {
    pub document: Document,
    pub analysis: Analysis,
    defaults: Settings,
}

impl File {
    /// `defaults` hold where the text says nothing.
    pub fn new(text: &str, defaults: Settings) -> Self {
        let document = Document::new(text);
        Self { analysis: Analysis::of(&document, &defaults), document, defaults }
    }

    /// Makes changes to the text, then works out its meaning once.
    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.analysis = Analysis::of(&self.document, &self.defaults);
    }

    /// Applies edits that one of the features made.
    pub fn apply(&mut self, edits: Vec<Edit>) {
        let edits: Vec<Edit> = edits.into_iter().map(|edit| self.document.with_line_ends(edit)).collect();
        self.change(|document| document.apply(&edits));
    }

    /// A copy with edits applied, to see what they would do.
    pub fn edited(&self, edits: Vec<Edit>) -> Self {
        let mut copy = self.clone();
        copy.apply(edits);
        copy
    }

    /// The characters on a line, whether it is in a party or among allies.
    pub fn characters_on(&self, line: usize) -> impl Iterator<Item = &Character> {
        let party = self.analysis.party_at(line).into_iter().flat_map(|party| party.characters.iter());
        let present =
            self.analysis.encounter_at(line).into_iter().flat_map(|encounter| encounter.characters.iter());
        party.chain(present).filter(move |character| character.at.line == line)
    }

    /// The creatures on a line, whether it is in a roster or in a party.
    pub fn creatures_on(&self, line: usize) -> impl Iterator<Item = &Creature> {
        let listed = self
            .analysis
            .encounter_at(line)
            .map(|encounter| &encounter.creatures[encounter.creatures_on(line)]);
        let companions = self.analysis.party_at(line).into_iter().flat_map(|party| &party.companions);
        listed.into_iter().flatten().chain(companions.filter(move |companion| companion.at.line == line))
    }

    pub fn set_defaults(&mut self, defaults: Settings) {
        self.defaults = defaults;
        self.change(|_| {});
    }
}
