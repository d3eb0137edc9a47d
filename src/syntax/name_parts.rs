//! Parts of an entry's name that may be the name by themselves, for when the whole of it is unknown.
//! Each function takes the text of the entry's line.

use super::entry::Entry;
use crate::text::{Cols, Word};

/// No creature's name has more words.
const MOST_WORDS: usize = 8;

impl Entry {
    /// The part that Markdown sets apart: by bold type, by a link, or by the brackets of a reference link.
    pub fn marked_name(&self, line: &str) -> Option<Word> {
        let name = self.name.as_ref()?;
        if self.link.is_some() {
            return Some(name.clone());
        }
        let rest = line.get(name.at.start..)?;
        let (start, length) = match rest.strip_prefix('[') {
            Some(inside) => (name.at.start + 1, inside.find(']')?),
            None => (name.at.start, [rest.find('*'), rest.find("__")].into_iter().flatten().min()?),
        };
        (start + length <= name.at.end).then(|| word(line, Cols::new(start, start + length)))
    }

    /// The monster and what it is called, in Initiative Tracker's `[[Goblin, Lookout]]`.
    pub fn name_and_display_name(&self, line: &str) -> Option<(Word, Word)> {
        let (Some(name), Some(_)) = (&self.name, &self.link) else { return None };
        let at = name.at;
        let comma = at.start + at.of(line).find(',')?;
        Some((word(line, Cols::new(at.start, comma)), word(line, Cols::new(comma + 1, at.end))))
    }

    /// Gives the name's first words, from the most of them down to one. The whole name is not among these.
    pub fn name_beginnings(&self, line: &str) -> Vec<Word> {
        let Some(name) = &self.name else { return Vec::new() };
        let gaps = name.at.of(line).match_indices([' ', '\t', '(']).take(MOST_WORDS);
        let mut beginnings: Vec<Word> =
            gaps.map(|(gap, _)| word(line, Cols::new(name.at.start, name.at.start + gap))).collect();
        beginnings.reverse();
        beginnings
    }
}

fn word(line: &str, at: Cols) -> Word {
    let text = at.of(line);
    let start = at.start + text.len() - text.trim_start().len();
    let trimmed = text.trim().trim_end_matches('*');
    Word { text: trimmed.to_owned(), at: Cols::new(start, start + trimmed.len()) }
}
