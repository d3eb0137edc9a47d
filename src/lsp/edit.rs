//! The edits that are sent to the editor. None is made from a text that may differ from the editor's.

use tower_lsp_server::ls_types::*;

use super::editor::Editor;
use super::open::Open;
use super::protocol::{self, BROKEN_CHARACTER};
use crate::diagnostic::quoted;
use crate::model::Refusal;
use crate::text::Edit;

/// It carries each document's version if the editor takes that, so that it is refused once a text has moved on.
pub fn workspace_edit<'a>(
    changes: impl IntoIterator<Item = (&'a Open, Vec<Edit>)>,
    editor: Editor,
) -> Result<WorkspaceEdit, Refusal> {
    let mut changed = Vec::new();
    for (open, edits) in changes {
        let edits = text_edits(open, edits)?;
        if !edits.is_empty() {
            changed.push((open, edits));
        }
    }
    if !editor.versions_edits {
        let changes = changed.into_iter().map(|(open, edits)| (open.uri.clone(), edits));
        return Ok(WorkspaceEdit::new(changes.collect()));
    }
    let changes = changed.into_iter().map(|(open, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier {
            uri: open.uri.clone(),
            version: open.version,
        },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    Ok(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Edits(changes.collect())),
        ..Default::default()
    })
}

pub fn text_edits(open: &Open, edits: Vec<Edit>) -> Result<Vec<TextEdit>, Refusal> {
    open.check_in_step()?;
    for edit in &edits {
        check_characters(&edit.text)?;
    }
    Ok(edits.into_iter().map(|edit| protocol::text_edit(&open.file.document, edit)).collect())
}

/// Writing a broken character would put our mark in the place of whatever the editor has there.
pub fn check_characters(text: &str) -> Result<(), Refusal> {
    let Some(line) = text.lines().find(|line| line.contains(BROKEN_CHARACTER)) else { return Ok(()) };
    Err(Refusal(format!(
        "Nothing was done, because {} has a broken character, such as half an emoji. Delete it, or type it again.",
        quoted(&line.trim().replace(BROKEN_CHARACTER, "\u{FFFD}"))
    )))
}
