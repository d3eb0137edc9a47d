//! A file's text together with its meaning.

use std::sync::Arc;

use super::{Analysis, Character, CreatureEntry, Scope};
use crate::bestiary::{Origin, StatBlock};
use crate::syntax::{Document, Statement};
use crate::text::{Edit, FileId};

#[derive(Clone, Debug)]
pub struct File {
    pub document: Document,
    pub analysis: Analysis,
    /// Its campaign always has this text in it, whatever is on disk.
    pub scope: Scope,
}

impl File {
    pub fn new(document: Document, mut scope: Scope) -> Self {
        Self { analysis: analyse(Analysis::default(), &document, &mut scope), document, scope }
    }

    /// With every diagnostic, but only some of its encounters, which takes far less memory.
    pub fn for_diagnostics(document: Document, mut scope: Scope) -> Self {
        Self { analysis: analyse(Analysis::brief(), &document, &mut scope), document, scope }
    }

    pub fn id(&self) -> &FileId {
        &self.scope.file
    }

    /// Makes changes to the text, then works out its meaning once.
    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.analysis = analyse(std::mem::take(&mut self.analysis), &self.document, &mut self.scope);
    }

    /// Returns whether that made it necessary to work out its meaning again.
    pub fn set_scope(&mut self, scope: Scope) -> bool {
        let differs = !std::mem::replace(&mut self.scope, scope).gives_the_same_as(&self.scope);
        if differs {
            self.change(|_| {});
        }
        differs
    }

    /// Applies edits that one of the features made.
    pub fn apply(&mut self, edits: Vec<Edit>) {
        self.change(|document| document.apply_own(edits));
    }

    /// A copy with edits applied, to see what they would do.
    pub fn edited(&self, edits: Vec<Edit>) -> Self {
        let mut copy = self.clone();
        copy.apply(edits);
        copy
    }

    /// The stat block that a `creature` line defines. One whose name is taken defines none.
    pub fn stat_block_on(&self, line: usize) -> Option<Arc<StatBlock>> {
        let Statement::Creature { name: Some(name), .. } = &self.document.line(line)?.statement else {
            return None;
        };
        let here = Origin::Written(self.id().at(name.at.on(line)));
        Some(self.analysis.definitions.find(&name.text)?.block).filter(|block| block.origin == here)
    }

    /// The characters on a line, whether it is in a party or among allies.
    pub fn characters_on(&self, line: usize) -> impl Iterator<Item = &Character> {
        let party = self.analysis.party_at(line).into_iter().flat_map(|party| party.members.iter());
        let guests = self
            .analysis
            .encounter_at(line)
            .into_iter()
            .flat_map(|encounter| encounter.characters.iter())
            .filter(|one| one.is_guest);
        party.chain(guests).filter(move |character| character.at.line == line)
    }

    /// The creatures on a line, whether it is in a roster or in a party.
    pub fn creatures_on(&self, line: usize) -> impl Iterator<Item = &CreatureEntry> {
        let listed =
            self.analysis.roster_at(line).map(|encounter| &encounter.creatures[encounter.creatures_on(line)]);
        let companions = self.analysis.party_at(line).into_iter().flat_map(|party| &party.companions);
        listed.into_iter().flatten().chain(companions.filter(move |companion| companion.at.line == line))
    }
}

fn analyse(old: Analysis, document: &Document, scope: &mut Scope) -> Analysis {
    if let Some(campaign) = scope
        .campaign
        .as_ref()
        .and_then(|campaign| campaign.with([(scope.file.clone(), Some(Ok(document.clone())))]))
    {
        scope.campaign = Some(Arc::new(campaign));
    }
    old.update(document, scope)
}
