//! Go to definition, references and rename, across a campaign.

use tower_lsp_server::ls_types::*;

use crate::disk;
use crate::ide::names::{self, Mention, Renamed, Symbol};
use crate::lsp::open::Open;
use crate::lsp::workspace::Workspace;
use crate::lsp::{edit, protocol, uri};
use crate::model::Refusal;
use crate::syntax::Document;

fn mention(open: &Open, position: Position) -> Option<Mention> {
    names::mention_at(&open.file, protocol::position_in(&open.file.document, position))
}

/// A definition is in this document, or in one of its campaign's.
fn defining_document<'a>(open: &'a Open, at: &crate::text::Location) -> Option<&'a Document> {
    if at.file == *open.file.id() {
        Some(&open.file.document)
    } else {
        open.file.scope.campaign.as_ref()?.document(&at.file)
    }
}

pub fn definition(workspace: &Workspace, open: &Open, position: Position) -> Option<Location> {
    match mention(open, position)?.symbol {
        Symbol::Written(at) => {
            // An editor knows an open file by its own spelling of the address.
            let known =
                std::iter::once(open).chain(workspace.all()).find(|other| *other.file.id() == at.file);
            let uri = known.map(|known| known.uri.clone()).or_else(|| uri::from_path(at.file.path()))?;
            let range = match defining_document(open, &at) {
                Some(document) => protocol::range(document, at.span),
                // It is in the library, whose files are not kept in memory.
                None => Range::new(
                    Position::new(protocol::number(at.span.line), 0),
                    Position::new(protocol::number(at.span.line), 0),
                ),
            };
            Some(Location::new(uri, range))
        }
        Symbol::BuiltIn(data, name) => {
            let keyword = format!("{} ", data.keyword());
            let header = format!("{keyword}{name}");
            let line = protocol::number(data.text().lines().position(|line| line == header)?);
            let column = |text: &str| Position::new(line, protocol::number(text.encode_utf16().count()));
            Some(Location::new(
                uri::from_path(&disk::data_copy(data).ok()?)?,
                Range::new(column(&keyword), column(&header)),
            ))
        }
    }
}

pub fn references(
    workspace: &Workspace,
    open: &Open,
    position: Position,
    with_definition: bool,
) -> Option<Vec<Location>> {
    let symbol = mention(open, position)?.symbol;
    let mut found = Vec::new();
    for Open { uri, file, .. } in
        workspace.files_to_search(open, names::renamable(&open.file, &symbol).ok().map(|at| &at.file))
    {
        let places = names::references(&file, &symbol)
            .into_iter()
            .filter(|&at| with_definition || symbol != Symbol::Written(file.id().at(at)));
        found.extend(places.map(|at| Location::new(uri.clone(), protocol::range(&file.document, at))));
    }
    Some(found)
}

/// The old name is offered as it was defined, and not as the plural under the cursor.
pub fn prepare_rename(open: &Open, position: Position) -> Option<Result<PrepareRenameResponse, Refusal>> {
    let Mention { at, symbol, .. } = mention(open, position)?;
    let range = protocol::range(&open.file.document, at);
    let placeholder = names::renamable(&open.file, &symbol)
        .map(|defined| defining_document(open, defined).map(|document| document.slice(defined.span)));
    Some(
        placeholder
            .transpose()?
            .map(|placeholder| PrepareRenameResponse::RangeWithPlaceholder { range, placeholder }),
    )
}

/// The edit comes with a warning if a line with an error had to be passed over.
pub fn rename(
    workspace: &Workspace,
    open: &Open,
    position: Position,
    new_name: &str,
) -> Option<Result<(WorkspaceEdit, Option<String>), Refusal>> {
    let symbol = mention(open, position)?.symbol;
    Some(names::renamable(&open.file, &symbol).and_then(|defined| {
        let all = workspace.files_to_search(open, Some(&defined.file));
        let Renamed { edits, warning } =
            names::rename(&all.iter().map(|open| &open.file).collect::<Vec<_>>(), &symbol, new_name)?;
        Ok((edit::workspace_edit(all.iter().zip(edits), workspace.editor)?, warning))
    }))
}
