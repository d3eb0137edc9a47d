//! How much a file says. Memory follows that, and not its bytes: `Rat,` is four of those and a whole creature.

use std::fmt;

use crate::syntax::{Keyword, Line, Statement};
use crate::text::thousands;

const MOST_ITEMS: u64 = 500_000;
const MOST_CHARACTERS: u64 = 100_000;
const MOST_COPIES: u64 = 1_000_000;
/// The Markdown parser keeps a node for each, and so does a sum of dice.
const MOST_PUNCTUATION: u64 = 5_000_000;

/// The ledger follows each character alone, so it is not for armies.
pub const MOST_ALIKE: u32 = 100;

/// The limit that a file is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oversize {
    Items,
    Characters,
    /// Of characters and companions, for the encounters that cannot share the party's own.
    Copies,
    Punctuation,
}

/// This measures the lines that have been read so far.
#[derive(Default)]
pub(super) struct Size {
    items: u64,
    punctuation: u64,
    characters: u64,
    open_party: PartySize,
    largest_party: PartySize,
    encounters: u64,
    /// The lines that give an encounter a copy of the party.
    party_changes: u64,
    is_in_an_encounter: bool,
    /// An `absent` line outside an encounter gives a copy to each one below it.
    has_lasting_absence: bool,
}

#[derive(Clone, Copy, Default)]
struct PartySize {
    characters: u64,
    companions: u64,
}

impl Size {
    /// The least that a text can come to, which is quick to tell.
    pub fn at_least(text: &str) -> Self {
        let items = text.split(['\r', '\n']).filter(|line| !line.is_empty()).count() as u64;
        let punctuation = text.bytes().filter(u8::is_ascii_punctuation).count() as u64;
        Self { items, punctuation, ..Self::default() }
    }

    pub fn add(&mut self, line: &Line, text: &str) {
        self.items += items(line, text) as u64;
        if let Some(header) = line.keyword().filter(|own| own.starts_block() && !line.context.deeper) {
            self.is_in_an_encounter = header == Keyword::Encounter;
        }
        match line.keyword() {
            None if matches!(line.statement, Statement::TableRow(_)) => self.add_encounter(),
            Some(Keyword::Absent) if !self.is_in_an_encounter => self.has_lasting_absence = true,
            Some(Keyword::Party) => self.open_party = PartySize::default(),
            Some(Keyword::Played | Keyword::Absent | Keyword::Allies) => self.party_changes += 1,
            _ => {}
        }
        if line.is_of_party() {
            self.add_to_party(line);
        }
    }

    pub fn add_encounter(&mut self) {
        self.encounters += 1;
        self.party_changes += u64::from(self.has_lasting_absence);
    }

    pub fn passed_limit(&self) -> Option<Oversize> {
        let copies = self.party_changes * self.largest_party.characters
            + self.encounters * self.largest_party.companions;
        if self.characters > MOST_CHARACTERS {
            return Some(Oversize::Characters);
        }
        if self.items > MOST_ITEMS {
            return Some(Oversize::Items);
        }
        if self.punctuation > MOST_PUNCTUATION {
            return Some(Oversize::Punctuation);
        }
        (copies > MOST_COPIES).then_some(Oversize::Copies)
    }

    fn add_to_party(&mut self, line: &Line) {
        for entry in line.entries() {
            if entry.has("cr") {
                self.open_party.companions += 1;
            }
            let count = entry.amount().most().max(1);
            self.characters += u64::from(count);
            // A larger entry is never split into its characters, so it is copied as one.
            self.open_party.characters += u64::from(if count > MOST_ALIKE { 1 } else { count });
        }
        self.largest_party = PartySize {
            characters: self.largest_party.characters.max(self.open_party.characters),
            companions: self.largest_party.companions.max(self.open_party.companions),
        };
    }
}

/// An empty line has none. Commas stand between most items, but not all, and a sum of dice is only long.
fn items(line: &Line, text: &str) -> usize {
    const BYTES_PER_ITEM: usize = 64;
    if text.is_empty() {
        return 0;
    }
    let mistakes = line.faults.len() + line.entries().iter().map(|entry| entry.faults.len()).sum::<usize>();
    let listed = match &line.statement {
        Statement::Absent(names) | Statement::Surprised(names) => names.len(),
        Statement::Award(Some(award)) => award.to.len(),
        Statement::GroupChange(change) => change.targets.len(),
        Statement::Row(row) | Statement::Rested(row) => row.items.len(),
        Statement::ClassItems(items) => items.len(),
        Statement::Stats(stats) | Statement::Creature { stats, .. } => stats.len(),
        _ => line.entries().iter().map(|entry| entry.properties.len().max(1)).sum(),
    };
    let code = line.layout.code.of(text);
    let commas = code.matches([',', ';']).count();
    listed.max(commas + 1).max(code.len() / BYTES_PER_ITEM) + mistakes
}

/// Completes the sentence "This file …".
impl fmt::Display for Oversize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Items => {
                write!(out, "is past the limit of {} lines, creatures and details", thousands(MOST_ITEMS))
            }
            Self::Copies => write!(
                out,
                "is past the limit of {} party members, added up over its encounters",
                thousands(MOST_COPIES)
            ),
            Self::Punctuation => {
                write!(out, "is past the limit of {} punctuation marks", thousands(MOST_PUNCTUATION))
            }
            Self::Characters => {
                write!(out, "is past the limit of {} characters in its parties", thousands(MOST_CHARACTERS))
            }
        }
    }
}
