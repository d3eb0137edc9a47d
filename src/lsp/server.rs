//! The protocol's handlers.
//!
//! They interleave at every `await`, so each does all its work on the workspace before its first one. Only a
//! hover, which changes nothing, looks again while it waits for slow work.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde_json::Value;
use tower_lsp_server::LanguageServer;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::backend::Backend;
use super::config::Config;
use super::editor::Editor;
use super::features::actions;
use super::features::arguments::{self, Arguments};
use super::features::{completion, navigation, symbols, tokens};
use super::{capabilities, edit, protocol, uri};
use crate::ide::{self};

const LONGEST_HOVER_WAIT: Duration = Duration::from_millis(600);

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        #[expect(deprecated, reason = "an editor without workspace folders sends only this")]
        let roots = params.workspace_folders.map_or(Vec::from_iter(params.root_uri), |folders| {
            folders.into_iter().map(|folder| folder.uri).collect()
        });
        // The transport has moved all of the editor's capabilities to this field.
        let editor = Editor::new(&params.capabilities.experimental.unwrap_or_default());
        self.with(|workspace| {
            workspace.editor = editor;
            workspace.folders = roots.iter().filter_map(uri::to_path).collect();
        })?;
        match params.initialization_options.as_ref().and_then(Config::read) {
            Some(Ok(config)) => _ = self.with(|workspace| workspace.configure(config))?,
            Some(Err(message)) => self.warn(message).await,
            None => {}
        }
        let server_info =
            Some(ServerInfo { name: "enc".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) });
        Ok(InitializeResult {
            capabilities: capabilities::for_editor(editor),
            server_info,
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.editor().registers_configuration {
            let method = "workspace/didChangeConfiguration".to_owned();
            let (client, registration) =
                (self.client.clone(), Registration { id: method.clone(), method, register_options: None });
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
        self.ask_for_settings();
        tokio::spawn(self.clone().watch_disk());
    }

    async fn shutdown(&self) -> Result<()> {
        self.shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        match Config::read(&params.settings) {
            Some(config) => self.configure(config).await,
            None => self.ask_for_settings(),
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let paths = |folders: Vec<WorkspaceFolder>| {
            folders.iter().filter_map(|folder| uri::to_path(&folder.uri)).collect::<Vec<_>>()
        };
        let (added, removed) = (paths(params.event.added), paths(params.event.removed));
        let _ = self.with(|workspace| {
            workspace.folders.retain(|folder| !removed.contains(folder));
            workspace.folders.extend(added);
        });
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.look_at_disk().await;
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update(|workspace| workspace.open(params.text_document)).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let typed = params.text_document.clone();
        let changed = self.with(|workspace| workspace.change(params)).unwrap_or_default();
        self.outdent(typed);
        self.report(changed).await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(params.text_document.uri)).await;
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let answer =
            self.answer_with_findings(&params.text_document.uri, false, |open, workspace, findings| {
                let hints =
                    ide::hints(&open.file, protocol::lines(params.range), workspace.config.hints, findings);
                Some(
                    hints
                        .into_iter()
                        .map(|hint| protocol::hint(&open.file.document, hint, workspace.editor))
                        .collect(),
                )
            });
        Ok(answer?.0)
    }

    /// A hover cannot be refreshed, so it waits a moment for slow work.
    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let (at, started) = (params.text_document_position_params, Instant::now());
        loop {
            let (hover, is_whole) =
                self.answer_with_findings(&at.text_document.uri, true, |open, workspace, findings| {
                    let document = &open.file.document;
                    let (span, card) =
                        ide::hover(&open.file, protocol::position_in(document, at.position), findings)?;
                    Some(Hover {
                        contents: HoverContents::Markup(protocol::markup(&card, workspace.editor)),
                        range: Some(protocol::range(document, span)),
                    })
                })?;
            if is_whole || started.elapsed() > LONGEST_HOVER_WAIT {
                return Ok(hover);
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.answer(&params.text_document.uri, |open, workspace| {
            Some(actions::list(open, &params, workspace.editor))
        })
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.answer(&params.text_document.uri, |open, workspace| {
            Some(if workspace.editor.applies_edits && !workspace.config.hides_lenses {
                actions::lenses(open)
            } else {
                Vec::new()
            })
        })
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        self.answer(&at.text_document.uri, |open, workspace| {
            completion::list(open, at.position, params.context, workspace.editor)
        })
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.answer(&params.text_document.uri, |open, _| {
            Some(tokens::of_lines(&open.file.document, 0..usize::MAX).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.answer(&params.text_document.uri, |open, _| {
            Some(tokens::of_lines(&open.file.document, protocol::lines(params.range)).into())
        })
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(&params.text_document.uri, |open, workspace| {
            Some(symbols::outline(open, workspace.editor))
        })
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        let (mut found, on_disk) = self.with(|workspace| symbols::search(workspace, params.query))?;
        found.extend(tokio::task::spawn_blocking(on_disk).await.map_err(|_| Error::internal_error())?);
        Ok(Some(WorkspaceSymbolResponse::Flat(found)))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(&params.text_document.uri, |open, _| Some(symbols::folds(open)))
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        self.answer(&at.text_document.uri, |open, workspace| {
            navigation::definition(workspace, open, at.position).map(Into::into)
        })
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let at = params.text_document_position;
        self.answer(&at.text_document.uri, |open, workspace| {
            navigation::references(workspace, open, at.position, params.context.include_declaration)
        })
    }

    async fn prepare_rename(&self, at: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        self.answer_or_refuse(&at.text_document.uri, |open, _| navigation::prepare_rename(open, at.position))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let at = params.text_document_position;
        let renamed = self.answer_or_refuse(&at.text_document.uri, |open, workspace| {
            navigation::rename(workspace, open, at.position, &params.new_name)
        });
        let Some((edit, warning)) = renamed? else { return Ok(None) };
        if let Some(warning) = warning {
            self.warn(warning).await;
        }
        Ok(Some(edit))
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let answer = self.answer_or_refuse(&params.text_document.uri, |open, _| {
            Some(ide::format(&open.file).and_then(|edits| edit::text_edits(open, edits)))
        });
        // Helix puts this request's error only in its log.
        if let Err(error) = &answer {
            self.warn(&error.message).await;
        }
        answer
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        if !arguments::names().any(|name| name == params.command) {
            return Err(Error::invalid_params(format!("There is no command {}", params.command)));
        }
        let arguments: Arguments = serde_json::from_value(
            params.arguments.into_iter().next().unwrap_or_default(),
        )
        .map_err(|error| {
            Error::invalid_params(format!("{} takes one argument, {{uri, line}}: {error}", params.command))
        })?;
        self.run_command(params.command, arguments).await.map(|()| None)
    }
}
