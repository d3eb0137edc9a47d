//! What this server offers, and what the editor at the other end can take.

use tower_lsp_server::ls_types::*;

use super::actions::COMMANDS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Editor {
    pub applies_edits: bool,
    pub versions_edits: bool,
    pub takes_action_literals: bool,
    pub shows_markdown: bool,
    pub answers_configuration: bool,
    pub registers_configuration: bool,
    pub refreshes_hints: bool,
}

impl Editor {
    pub fn new(capabilities: ClientCapabilities) -> Self {
        let (workspace, text) =
            (capabilities.workspace.unwrap_or_default(), capabilities.text_document.unwrap_or_default());
        let edits = workspace.workspace_edit.unwrap_or_default();
        Self {
            applies_edits: workspace.apply_edit == Some(true),
            // Neovim announces only the resource operations, which cannot be sent any other way.
            versions_edits: edits.document_changes == Some(true) || edits.resource_operations.is_some(),
            takes_action_literals: text
                .code_action
                .is_some_and(|actions| actions.code_action_literal_support.is_some()),
            shows_markdown: text
                .hover
                .and_then(|hover| hover.content_format)
                .is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            answers_configuration: workspace.configuration == Some(true),
            registers_configuration: workspace
                .did_change_configuration
                .and_then(|change| change.dynamic_registration)
                == Some(true),
            refreshes_hints: workspace.inlay_hint.and_then(|hints| hints.refresh_support) == Some(true),
        }
    }
}

pub fn of_server() -> ServerCapabilities {
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            ..Default::default()
        })),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]),
            ..Default::default()
        })),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: COMMANDS.map(str::to_owned).into(),
            ..Default::default()
        }),
        ..Default::default()
    }
}
