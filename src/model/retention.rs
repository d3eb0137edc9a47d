//! Which encounters to keep when only a file's diagnostics are wanted. Encounters are most of its memory.
//!
//! Most have given all their diagnostics once they are read. A check that looks across blocks needs a line here.

use std::collections::HashSet;
use std::sync::Arc;

use super::party::Kind;
use super::{Encounter, placement};
use crate::bestiary::{Origin, StatBlock};
use crate::syntax::{BlockKind, Document};

pub(super) struct Retention<'a> {
    document: &'a Document,
    first_day: Option<usize>,
    /// A `carry over from` may name any of them.
    names_an_encounter: bool,
    has_one_without_party: bool,
    used_homebrew: HashSet<*const StatBlock>,
}

impl<'a> Retention<'a> {
    pub fn new(document: &'a Document) -> Self {
        let day = document.blocks().iter().find(|block| block.kind == BlockKind::Day);
        Self {
            document,
            first_day: day.map(|day| day.lines.start),
            names_an_encounter: document.carries_over(),
            has_one_without_party: false,
            used_homebrew: HashSet::new(),
        }
    }

    /// Encounters come in order. `kept` are those that were needed so far.
    pub fn needs(&mut self, encounter: &Encounter, kept: &[Encounter]) -> bool {
        let has_own_party =
            |one: &Encounter| one.party.as_ref().is_some_and(|own| own.kind == Kind::OfEncounter);
        let next_block = self.document.block_at(encounter.lines.end);
        let reasons = [
            // With no header, it alone shows that the file is ours.
            kept.is_empty(),
            // The ledger counts it.
            encounter.played.is_some(),
            // The next may start from what it left, or have someone who died in it.
            encounter.fight.is_some() || encounter.carry_over.is_some(),
            kept.last()
                .is_some_and(|last| last.fight.is_some() || last.played.is_some() || !last.absent.is_empty()),
            self.names_an_encounter,
            // A day adds it up.
            self.first_day.is_some_and(|day| day < encounter.line()),
            // Its party, or that of the one above, may be indented by mistake.
            has_own_party(encounter) || kept.last().is_some_and(has_own_party),
            // The header below may be one of its monsters, unless another encounter uses that stat block.
            next_block.is_some_and(|next| next.kind != BlockKind::Encounter),
            self.is_first_to_use_homebrew(encounter),
            // Only the first encounter without a party gets a diagnostic for it.
            placement::lacks_party(encounter) && !std::mem::replace(&mut self.has_one_without_party, true),
        ];
        reasons.contains(&true)
    }

    fn is_first_to_use_homebrew(&mut self, encounter: &Encounter) -> bool {
        let before = self.used_homebrew.len();
        let blocks = encounter.creatures.iter().filter_map(|creature| creature.block.as_ref());
        self.used_homebrew
            .extend(blocks.filter(|block| matches!(block.origin, Origin::Written(_))).map(Arc::as_ptr));
        self.used_homebrew.len() > before
    }
}
