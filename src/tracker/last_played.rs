//! Which of a file's fights was last played in, as seen from how its text changes.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Encounter, File};

#[derive(Clone, Debug, Default)]
pub struct LastPlayed {
    /// One for each encounter, from its rows as they last were.
    digests: Vec<u64>,
    /// An index into the file's encounters.
    pub encounter: Option<usize>,
}

impl LastPlayed {
    pub fn new(file: &File, encounter: Option<usize>) -> Self {
        Self { digests: digests(file), encounter }
    }

    /// Returns whether a fight under way has changed since the last look. One that was only rolled does not count.
    pub fn look(&mut self, file: &File) -> bool {
        let (old, new) = (std::mem::take(&mut self.digests), digests(file));
        let is_played_in =
            |&index: &usize| file.analysis.encounters[index].is_running() && !old.contains(&new[index]);
        let played = (0..new.len()).rfind(is_played_in);
        // Encounters may have been added or deleted above the one that is followed.
        let kept = self.encounter.and_then(|index| {
            if old.len() == new.len() {
                Some(index)
            } else {
                new.iter().position(|own| Some(own) == old.get(index))
            }
        });
        (self.encounter, self.digests) = (played.or(kept), new);
        played.is_some()
    }
}

fn digests(file: &File) -> Vec<u64> {
    let digest = |encounter: &Encounter| {
        let mut hasher = DefaultHasher::new();
        (&encounter.title, encounter.fight.as_ref().map(|fight| fight.round)).hash(&mut hasher);
        encounter.rows().iter().for_each(|row| file.document.line_text(row.line).hash(&mut hasher));
        hasher.finish()
    };
    file.analysis.encounters.iter().map(digest).collect()
}
