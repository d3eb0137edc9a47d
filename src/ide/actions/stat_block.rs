//! The actions on a stat block, whether it is written or pasted.

use super::{Action, Work};
use crate::diagnostic::Code;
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

pub(super) fn copy_from_library(file: &File, line: usize) -> Vec<Action> {
    let diagnostics = &file.analysis.diagnostics;
    let first = diagnostics.partition_point(|own| own.span.line < line);
    let here = diagnostics.iter().enumerate().skip(first).take_while(|(_, own)| own.span.line == line);
    let home = if file.scope.campaign.is_some() { "to the campaign's bestiary" } else { "into this file" };
    let mut actions = Vec::new();
    for (diagnostic, own) in here.filter(|(_, own)| own.code == Code::FromLibrary) {
        // An entry's name may be a plural or a link, and the roster has worked that out.
        let of_entry = file.creatures_on(line).find(|one| one.at.touches(own.span.start()));
        let block = of_entry.and_then(|one| one.block.clone());
        let found = || {
            Some(
                file.analysis
                    .definitions
                    .find(file.document.slice(own.span).trim_matches(['"', '“', '”']))?
                    .block,
            )
        };
        if let Some(block) = block.or_else(found) {
            let (title, name) = (format!("Copy {} {home}", block.name), block.name.clone());
            actions.push(Action { title, line, work: Work::CopyFromLibrary { name, diagnostic } });
        }
    }
    actions
}
