//! Moves a whole party up or down a level. Those whom the ledger follows get their levels from there.

use super::Action;
use crate::model::{Character, File, Party};
use crate::rules::Level;
use crate::syntax::{Document, Property};
use crate::text::Edit;

pub(super) fn actions(file: &File, party: &Party, line: usize) -> Vec<Action> {
    let action = |(title, step): (&str, i64)| {
        let edits: Vec<Edit> = party
            .today
            .iter()
            .filter(|character| !character.opens_account)
            .filter_map(|character| relevel(&file.document, character, step))
            .flatten()
            .collect();
        (!edits.is_empty()).then(|| Action::edit(title.to_owned(), line, edits))
    };
    [("Level the party up", 1), ("Level the party down", -1)].into_iter().filter_map(action).collect()
}

/// With several classes, the level goes to the last that can take it.
fn relevel(document: &Document, character: &Character, step: i64) -> Option<Vec<Edit>> {
    let level = Level::new(i64::from(character.written_level?.get()) + step)?;
    let (entry, line) = (document.entry(character.at)?, character.at.line);
    let mut edits = Vec::new();
    if let Some(written) = entry.property("level") {
        let is_ordinal =
            document.line_text(line)[written.figure_at.end..written.at.end].contains(char::is_alphabetic);
        let (at, text) = if is_ordinal {
            (written.at, Property::Level(level).to_string())
        } else {
            (written.figure_at, level.to_string())
        };
        edits.push(Edit::replace(at.on(line), text));
    }
    if entry.classes().next().is_some() && entry.classes().all(|class| class.level.is_some()) {
        let (at, level) = entry.step_class(step)?;
        edits.push(Edit::replace(at.on(line), level.to_string()));
    }
    Some(edits)
}
