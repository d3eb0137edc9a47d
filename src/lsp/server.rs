//! The protocol's handlers.
//!
//! Handlers interleave at every `await`, so each does all its work on the workspace before its first one.
//! Requests to the editor are spawned, since awaiting one would hold up the handlers behind it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::actions::{self, Arguments, COMMANDS};
use super::capabilities::{self, Editor};
use super::config::Config;
use super::protocol;
use super::workspace::{Open, Workspace};
use crate::ide::{self, roll::Refusal};

#[derive(Clone)]
pub struct Backend {
    client: Client,
    workspace: Arc<Mutex<Workspace>>,
    shut_down: Arc<AtomicBool>,
}

impl Backend {
    pub fn new(client: Client, shut_down: Arc<AtomicBool>) -> Self {
        Self { client, workspace: Arc::default(), shut_down }
    }

    /// All work goes through here, so that a panic fails one request and never ends the server.
    fn with<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> Result<T> {
        let mut workspace = self.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        catch_unwind(AssertUnwindSafe(|| work(&mut workspace))).map_err(|_| Error::internal_error())
    }

    /// A document that is not open has no answer.
    fn answer<T>(&self, uri: &Uri, work: impl FnOnce(&Open, &Workspace) -> Option<T>) -> Result<Option<T>> {
        self.with(|workspace| work(workspace.get(uri)?, workspace))
    }

    fn editor(&self) -> Editor {
        self.with(|workspace| workspace.editor).unwrap_or_default()
    }

    async fn update(&self, work: impl FnOnce(&mut Workspace) -> Vec<PublishDiagnosticsParams>) {
        for published in self.with(work).unwrap_or_default() {
            self.client.publish_diagnostics(published.uri, published.diagnostics, published.version).await;
        }
    }

    async fn configure(&self, config: std::result::Result<Config, String>) {
        let config = match config {
            Ok(config) => config,
            Err(message) => return self.client.show_message(MessageType::WARNING, message).await,
        };
        if let Ok(Some(published)) = self.with(|workspace| workspace.configure(config)) {
            self.update(|_| published).await;
            self.refresh();
        }
    }

    /// Has the editor ask again for what it shows, after a change that was not to the text in it.
    fn refresh(&self) {
        let (client, editor) = (self.client.clone(), self.editor());
        if editor.refreshes_hints {
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    fn ask_for_settings(&self) {
        let backend = self.clone();
        let ask = async move {
            let item = ConfigurationItem { scope_uri: None, section: Some("enc".to_owned()) };
            let answer = backend.client.configuration(vec![item]).await.unwrap_or_default();
            if let Some(config) = answer.first().and_then(Config::read) {
                backend.configure(config).await;
            }
        };
        if self.editor().answers_configuration {
            tokio::spawn(ask);
        }
    }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.with(|workspace| workspace.editor = Editor::new(params.capabilities))?;
        match params.initialization_options.as_ref().and_then(Config::read) {
            Some(Ok(config)) => self.with(|workspace| workspace.config = config)?,
            Some(Err(message)) => self.client.show_message(MessageType::WARNING, message).await,
            None => {}
        }
        let server_info =
            Some(ServerInfo { name: "enc".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) });
        Ok(InitializeResult { capabilities: capabilities::of_server(), server_info, ..Default::default() })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.editor().registers_configuration {
            let method = "workspace/didChangeConfiguration".to_owned();
            let (client, registration) =
                (self.client.clone(), Registration { id: method.clone(), method, register_options: None });
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
        self.ask_for_settings();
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

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update(|workspace| workspace.open(params.text_document)).await;
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.update(|workspace| workspace.change(params)).await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|workspace| workspace.close(params.text_document.uri)).await;
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.answer(&params.text_document.uri, |open, workspace| {
            let lines = params.range.start.line as usize..params.range.end.line as usize + 1;
            let hints = ide::hints(&open.file, lines, workspace.config.hints);
            Some(hints.into_iter().map(|hint| protocol::hint(&open.file.document, hint)).collect())
        })
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        self.answer(&at.text_document.uri, |open, workspace| {
            let document = &open.file.document;
            let (span, card) = ide::hover(&open.file, protocol::position_in(document, at.position))?;
            Some(Hover {
                contents: HoverContents::Markup(protocol::markup(&card, workspace.editor)),
                range: Some(protocol::range(document, span)),
            })
        })
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.answer(&params.text_document.uri, |open, workspace| {
            Some(actions::list(open, &params, workspace.editor))
        })
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        if !COMMANDS.contains(&params.command.as_str()) {
            return Err(Error::invalid_params(format!("There is no command {}", params.command)));
        }
        let arguments: Arguments = serde_json::from_value(
            params.arguments.into_iter().next().unwrap_or_default(),
        )
        .map_err(|error| {
            Error::invalid_params(format!("{} takes one argument, {{uri, line}}: {error}", params.command))
        })?;
        let edit = self.with(|workspace| {
            let open = workspace
                .get(&arguments.uri)
                .ok_or_else(|| Refusal("That file is no longer open.".to_owned()))?;
            actions::run(open, &params.command, arguments)
                .map(|edits| (!edits.is_empty()).then(|| open.edit(edits, workspace.editor)))
        })?;
        match edit {
            Ok(Some(edit)) => {
                let client = self.client.clone();
                tokio::spawn(async move {
                    if client.apply_edit(edit).await.is_ok_and(|answer| !answer.applied) {
                        client
                            .show_message(
                                MessageType::WARNING,
                                "The text changed just then, so nothing was done. Please try again.",
                            )
                            .await;
                    }
                });
            }
            Ok(None) => {}
            Err(Refusal(message)) => self.client.show_message(MessageType::WARNING, message).await,
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No known input causes a panic, so this cannot be shown through the protocol.
    #[test]
    fn a_panic_fails_one_request_and_the_next_is_served() {
        let (service, _socket) =
            tower_lsp_server::LspService::new(|client| Backend::new(client, Arc::default()));
        let backend = service.inner();
        assert_eq!(backend.with(|_| panic!("a fault")), Err::<(), _>(Error::internal_error()));
        assert_eq!(backend.with(|workspace| workspace.config.clone()), Ok(Config::default()));
    }
}
