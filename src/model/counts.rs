//! The edits that change how many there are of an entry.

use super::{CreatureEntry, File};
use crate::syntax::{Document, Entry};
use crate::text::{Cols, Edit, key};

/// Whether its line holds nothing else.
pub fn is_alone(document: &Document, creature: &CreatureEntry) -> bool {
    let number = creature.at.line;
    document.line(number).is_some_and(|line| {
        line.keyword.is_none()
            && line.entries().len() == 1
            && line.label(&document.line_text(number)).is_none()
    })
}

pub fn recount(file: &File, creature: &CreatureEntry, entry: &Entry, count: u32) -> Option<Vec<Edit>> {
    let (document, line) = (&file.document, creature.at.line);
    if count == 0 && is_alone(document, creature) {
        return Some(vec![document.remove_statement(line)]);
    }
    let is_in_name = |at: Cols| creature.written.as_ref().is_some_and(|name| name.at.start == at.start);
    let number = match entry.count.as_ref().filter(|written| !is_in_name(written.at)) {
        Some(written) => Edit::replace(written.at.on(line), count.to_string()),
        None => Edit::insert(
            creature.at.start(),
            format!("{count}{} ", if entry.name.is_some() { "" } else { "x" }),
        ),
    };
    Some([number].into_iter().chain(singular(file, creature, count)).collect())
}

/// The edit that keeps `2 owlbears` from becoming `1 owlbears`.
pub fn singular(file: &File, creature: &CreatureEntry, count: u32) -> Option<Edit> {
    let (written, entry) = (creature.written.as_ref()?, file.document.entry(creature.at)?);
    // In a link, the name may be that of a note.
    if count != 1 || creature.block.is_none() || creature.borrows || entry.link.is_some() {
        return None;
    }
    let spelling = file.analysis.definitions.find(&written.text)?.spelling;
    let is_plural = key(&spelling) != key(written.text.trim_end_matches('.'));
    is_plural.then(|| Edit::replace(written.at.on(creature.at.line), spelling))
}
