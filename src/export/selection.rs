//! The part of a file that is exported.

use std::collections::HashSet;

use crate::bestiary::Origin;
use crate::describe::Subject;
use crate::model::{Character, Encounter, File};
use crate::text::key;

pub struct Selection<'a> {
    /// The file's name, without its ending.
    pub(super) title: &'a str,
    pub(super) encounters: &'a [Encounter],
    /// `None` if one encounter was picked, since the rest of the file was then not asked for.
    pub(super) whole_file: Option<&'a File>,
    /// What another tool cannot know: the file's stat blocks, and any others of the DM's that the encounters use.
    pub(super) homebrew: Vec<Subject<'a>>,
}

impl<'a> Selection<'a> {
    /// `only` is the index of one encounter.
    pub fn new(file: &'a File, title: &'a str, only: Option<usize>) -> Self {
        let all = file.analysis.encounters.as_slice();
        let encounters = only.and_then(|index| all.get(index..=index)).unwrap_or(all);
        let whole_file = only.is_none().then_some(file);
        let mut written: Vec<_> = whole_file
            .into_iter()
            .flat_map(|file| file.analysis.definitions.homebrew())
            .filter_map(|block| match &block.origin {
                Origin::Written(place) if place.file == *file.id() => Some((place.span, block)),
                _ => None,
            })
            .collect();
        written.sort_by_key(|(span, _)| *span);
        let used = encounters.iter().flat_map(|encounter| &encounter.creatures).filter_map(|creature| {
            match creature
                .block
                .as_deref()
                .filter(|own| own.name == creature.name && creature.unscaled.is_none())
            {
                Some(block) => matches!(block.origin, Origin::Written(_)).then(|| Subject::of_block(block)),
                // A stand-in like `3x cr 1/2` has no name, and is no one's homebrew.
                None => creature.written.is_some().then(|| Subject::of_entry(creature)),
            }
        });
        let mut names = HashSet::new();
        let homebrew = (written.into_iter().map(|(_, block)| Subject::of_block(block)))
            .chain(used)
            .filter(|monster| names.insert(key(monster.name)))
            .collect();
        Self { title, encounters, whole_file, homebrew }
    }

    pub fn is_empty(&self) -> bool {
        self.encounters.is_empty() && self.homebrew.is_empty() && self.characters().is_empty()
    }

    /// Each entry once, however many encounters it is in.
    pub(super) fn characters(&self) -> Vec<&'a Character> {
        let parties = self.whole_file.into_iter().flat_map(|file| &file.analysis.parties);
        let present = self.encounters.iter().flat_map(|encounter| encounter.characters.iter());
        let mut seen = HashSet::new();
        (parties.flat_map(|party| party.today.iter()).chain(present))
            .filter(|one| seen.insert((one.at.line, one.label())))
            .collect()
    }

    /// Added up over the encounters.
    pub(super) fn characters_present(&self) -> u64 {
        let present = self.encounters.iter().flat_map(|encounter| encounter.characters.iter());
        present.map(|one| u64::from(one.count())).sum()
    }

    /// Added up over the encounters, with each count at its most.
    pub(super) fn creatures_present(&self) -> u64 {
        let present = self.encounters.iter().flat_map(|encounter| &encounter.creatures);
        present.map(|one| u64::from(one.count.most())).sum()
    }

    /// The homebrew that no encounter uses.
    pub(super) fn unused(&self) -> impl Iterator<Item = &Subject<'a>> {
        let creatures = self.encounters.iter().flat_map(|encounter| &encounter.creatures);
        let used: HashSet<&str> = creatures.map(|creature| creature.name.as_str()).collect();
        self.homebrew.iter().filter(move |monster| !used.contains(monster.name))
    }
}
