//! What blocks gave when they were last read, so that a keystroke reads again only the one that it changed.

use std::sync::Arc;

use super::report::Report;
use super::{Encounter, Party};
use crate::diagnostic::{Diagnostic, MOST_DETAILED};

/// How something was read, and what was reported then.
#[derive(Clone, Debug, Default)]
pub(super) struct CacheEntry {
    /// This is a hash of the block's text.
    digest: u64,
    start: usize,
    /// Only a file's first diagnostics get suggestions, so their number before it matters.
    reported_before: usize,
    diagnostics: Vec<Diagnostic>,
    /// The party that it was read against.
    party: Option<Arc<Party>>,
}

/// A block as it stands now.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub digest: u64,
    pub start: usize,
    pub party: Option<&'a Arc<Party>>,
}

pub(super) trait Movable {
    /// Follows its text to other lines. If it cannot, it says so and stays as it is.
    fn move_by(&mut self, _lines: isize) -> bool {
        false
    }
}

impl CacheEntry {
    pub fn of<T>(wanted: Wanted, report: &mut Report, read: impl FnOnce(&mut Report) -> T) -> (T, Self) {
        let reported_before = report.len();
        let value = read(report);
        let (diagnostics, party) = (report.since(reported_before).to_vec(), wanted.party.cloned());
        (value, Self { digest: wanted.digest, start: wanted.start, reported_before, diagnostics, party })
    }

    /// If `value` still holds, it is moved into place and its diagnostics are reported again.
    pub fn renew(&mut self, value: &mut impl Movable, wanted: Wanted, report: &mut Report) -> bool {
        let suggestions_left =
            |before: usize| MOST_DETAILED.saturating_sub(before).min(self.diagnostics.len() + 1);
        let is_same = self.digest == wanted.digest
            && self.party.as_ref().map(Arc::as_ptr) == wanted.party.map(Arc::as_ptr)
            && (self.diagnostics.is_empty()
                || suggestions_left(self.reported_before) == suggestions_left(report.len()));
        // A message may name a line, so whatever has one is read again when it moves.
        let mut moves = || {
            self.diagnostics.is_empty() && value.move_by(wanted.start.wrapping_sub(self.start).cast_signed())
        };
        let holds = is_same && (self.start == wanted.start || moves());
        if holds {
            self.start = wanted.start;
            self.diagnostics.iter().for_each(|diagnostic| report.add(diagnostic.clone()));
        }
        holds
    }
}

/// Brings values and their cache_entries in line with `wanted`, in place. `read` is given an index into that.
pub(super) fn update<T: Movable>(
    (values, cache_entries): (&mut Vec<T>, &mut Vec<CacheEntry>),
    wanted: &[Wanted],
    report: &mut Report,
    mut read: impl FnMut(usize, &mut Report) -> T,
) {
    let mut index = 0;
    while let Some(&one) = wanted.get(index) {
        let (surplus, missing) =
            (values.len().saturating_sub(wanted.len()), wanted.len().saturating_sub(values.len()));
        let is_in_step = cache_entries.get(index).is_some_and(|cache_entry| cache_entry.digest == one.digest);
        // Blocks come and go where the text first differs. Those after that are then in step again.
        if !is_in_step && missing > 0 {
            let fresh = (index..index + missing)
                .map(|index| CacheEntry::of(wanted[index], report, |report| read(index, report)));
            let (new, their_cache_entries): (Vec<_>, Vec<_>) = fresh.unzip();
            insert_all(values, index, new);
            insert_all(cache_entries, index, their_cache_entries);
            index += missing;
            continue;
        } else if !is_in_step {
            values.drain(index..index + surplus);
            cache_entries.drain(index..index + surplus);
        }
        if !cache_entries[index].renew(&mut values[index], one, report) {
            (values[index], cache_entries[index]) = CacheEntry::of(one, report, |report| read(index, report));
        }
        index += 1;
    }
    values.truncate(wanted.len());
    cache_entries.truncate(wanted.len());
}

/// A first reading is kept as it is, which spares a copy of it all.
fn insert_all<T>(all: &mut Vec<T>, index: usize, new: Vec<T>) {
    if all.is_empty() {
        *all = new;
    } else {
        all.splice(index..index, new);
    }
}

impl<T> Movable for Arc<T> {}

impl Movable for Encounter {
    fn move_by(&mut self, lines: isize) -> bool {
        let has_own_characters = self.characters.iter().any(|one| one.is_guest)
            || self.party.as_ref().is_some_and(|party| party.kind == super::party::Kind::OfEncounter);
        if has_own_characters {
            return false;
        }
        let listed = self.roster().len();
        let of_fight = self.fight.iter_mut().flat_map(|fight| {
            [&mut fight.line]
                .into_iter()
                .chain(fight.rows.iter_mut().map(|row| &mut row.line))
                .chain(&mut fight.group_changes)
                .chain(fight.people.iter_mut().map(|person| &mut person.line))
        });
        [&mut self.lines.start, &mut self.lines.end]
            .into_iter()
            .chain(self.creatures[..listed].iter_mut().map(|creature| &mut creature.at.line))
            .chain(self.waves.iter_mut().filter_map(|wave| wave.line.as_mut()))
            .chain(self.hazards.iter_mut().map(|hazard| &mut hazard.at.line))
            .chain(self.target.iter_mut().map(|(_, at)| &mut at.line))
            .chain(self.played.iter_mut().map(|played| &mut played.line))
            .chain(self.carry_over.iter_mut().map(|own| &mut own.line))
            .chain(of_fight)
            .for_each(|line| *line = line.wrapping_add_signed(lines));
        true
    }
}
