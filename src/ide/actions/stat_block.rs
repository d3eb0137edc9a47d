//! The actions on a stat block, whether it is written or pasted.

use super::{Action, Work};
use crate::ide::{homebrew, pasted};
use crate::model::File;

pub(super) fn move_to_bestiary(file: &File, line: usize) -> Option<Action> {
    let (_, name, lines) = homebrew::movable(file, line)?;
    let title = format!("Move {} to the campaign's bestiary", name.text);
    Some(Action { title, line: lines.start, work: Work::MoveToBestiary })
}

pub(super) fn turn_into_creature(file: &File, line: usize) -> Option<Action> {
    let lines = pasted::around(file, line)?;
    let errors = file.analysis.diagnostics.iter().position(|one| one.is_error() && one.span.line == line);
    let work = Work::TurnIntoCreature { diagnostic: if lines.contains(&line) { errors } else { None } };
    Some(Action { title: "Turn into a creature block".to_owned(), line, work })
}
