//! What this server offers, and what the editor at the other end can take.

use tower_lsp_server::ls_types::*;

use super::features::actions;
use super::features::tokens;

#[derive(Clone, Copy, Debug, Default)]
pub struct Editor {
    pub applies_edits: bool,
    pub versions_edits: bool,
    pub takes_action_literals: bool,
    pub shows_markdown: bool,
    pub answers_configuration: bool,
    pub registers_configuration: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub nests_symbols: bool,
    pub shows_label_details: bool,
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
            refreshes_lenses: workspace.code_lens.and_then(|lenses| lenses.refresh_support) == Some(true),
            nests_symbols: text
                .document_symbol
                .and_then(|symbols| symbols.hierarchical_document_symbol_support)
                == Some(true),
            shows_label_details: text
                .completion
                .and_then(|completion| completion.completion_item?.label_details_support)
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
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![" ".to_owned()]),
            ..Default::default()
        }),
        semantic_tokens_provider: Some(
            SemanticTokensOptions {
                legend: tokens::legend(),
                range: Some(true),
                full: Some(SemanticTokensFullOptions::Bool(true)),
                ..Default::default()
            }
            .into(),
        ),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        document_formatting_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]),
            ..Default::default()
        })),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: actions::names().map(str::to_owned).collect(),
            ..Default::default()
        }),
        ..Default::default()
    }
}
