//! Go to definition, references and rename.

use tower_lsp_server::ls_types::*;

use crate::bestiary::Bestiary;
use crate::disk;
use crate::ide::Refusal;
use crate::ide::names::{self, Mention, Symbol};
use crate::lsp::capabilities::Editor;
use crate::lsp::protocol;
use crate::lsp::workspace::Open;

fn mention(open: &Open, position: Position) -> Option<Mention> {
    names::mention_at(&open.file, protocol::position_in(&open.file.document, position))
}

pub fn definition(open: &Open, position: Position) -> Option<Location> {
    match mention(open, position)?.symbol {
        Symbol::Written(at) => {
            Some(Location::new(open.uri.clone(), protocol::range(&open.file.document, at)))
        }
        Symbol::BuiltIn(edition, name) => {
            let header = format!("creature {name}");
            let line =
                protocol::number(Bestiary::of(edition).source.lines().position(|line| line == header)?);
            let column = |text: &str| Position::new(line, protocol::number(text.encode_utf16().count()));
            Some(Location::new(
                Uri::from_file_path(disk::bestiary_copy(edition).ok()?)?,
                Range::new(column("creature "), column(&header)),
            ))
        }
    }
}

pub fn references(open: &Open, position: Position, with_definition: bool) -> Option<Vec<Location>> {
    let symbol = mention(open, position)?.symbol;
    let places = names::references(&open.file, &symbol)
        .into_iter()
        .filter(|&at| with_definition || symbol != Symbol::Written(at));
    Some(places.map(|at| Location::new(open.uri.clone(), protocol::range(&open.file.document, at))).collect())
}

/// The old name is offered as it was defined, and not as the plural under the cursor.
pub fn prepare_rename(open: &Open, position: Position) -> Option<Result<PrepareRenameResponse, Refusal>> {
    let (Mention { at, symbol }, document) = (mention(open, position)?, &open.file.document);
    let range = protocol::range(document, at);
    Some(names::renamable(&symbol).map(|defined| PrepareRenameResponse::RangeWithPlaceholder {
        range,
        placeholder: document.slice(defined),
    }))
}

pub fn rename(
    open: &Open,
    position: Position,
    new_name: &str,
    editor: Editor,
) -> Option<Result<WorkspaceEdit, Refusal>> {
    Some(
        names::rename(&open.file, &mention(open, position)?.symbol, new_name)
            .map(|edits| open.edit(edits, editor)),
    )
}
