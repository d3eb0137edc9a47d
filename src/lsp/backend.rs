//! What the handlers share: guarded access to the workspace, and telling the editor what has changed.
//!
//! Requests to the editor are spawned, since awaiting one would hold up the handlers behind it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::background::Background;
use super::capabilities::Editor;
use super::config::Config;
use super::features::actions::Events;
use super::features::status;
use super::workspace::{News, Open, Workspace};
use crate::ide::{Findings, Slow};
use crate::model::Refusal;
use crate::tracker::Record;

#[derive(Clone)]
pub struct Backend {
    pub client: Client,
    workspace: Arc<Mutex<Workspace>>,
    background: Arc<Mutex<Background>>,
    pub shut_down: Arc<AtomicBool>,
}

impl Backend {
    pub fn new(client: Client, shut_down: Arc<AtomicBool>) -> Self {
        Self { client, workspace: Arc::default(), background: Arc::default(), shut_down }
    }

    /// All work goes through here, so that a panic fails one request and never ends the server.
    pub fn with<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> Result<T> {
        let mut workspace = self.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        catch_unwind(AssertUnwindSafe(|| work(&mut workspace))).map_err(|_| Error::internal_error())
    }

    /// A document that is not open has no answer.
    pub fn answer<T>(
        &self,
        uri: &Uri,
        work: impl FnOnce(&Open, &Workspace) -> Option<T>,
    ) -> Result<Option<T>> {
        self.with(|workspace| work(workspace.get(uri)?, workspace))
    }

    pub fn background(&self) -> MutexGuard<'_, Background> {
        self.background.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An answer from what has been found so far, and whether that was all it asked for. The rest is set going.
    pub fn answer_with_findings<T>(
        &self,
        uri: &Uri,
        is_urgent: bool,
        work: impl FnOnce(&Open, &Workspace, Findings) -> Option<T>,
    ) -> Result<(Option<T>, bool)> {
        let mut is_whole = true;
        let mut ask = |slow: Slow| {
            let is_optional = slow.is_optional;
            let found = self.background().ask(slow, uri, is_urgent);
            is_whole &= found.is_some() || is_optional;
            found
        };
        let answer = self.answer(uri, |open, workspace| work(open, workspace, &mut ask))?;
        if !is_whole {
            tokio::spawn(self.clone().work_in_the_background());
        }
        Ok((answer, is_whole))
    }

    /// One job at a time. The editor is told once the queue is empty, and now and then before that.
    async fn work_in_the_background(self) {
        let (mut told, mut has_news) = (Instant::now(), false);
        while let Some(job) = { self.background().start() } {
            let finding = tokio::task::spawn_blocking(|| job.run()).await.ok().flatten();
            has_news |= self.background().finish(finding);
            if has_news && told.elapsed() > Duration::from_millis(300) {
                (told, has_news) = (Instant::now(), false);
                self.refresh();
            }
        }
        if has_news {
            self.refresh();
        }
    }

    /// For a request that can be refused, in words that the editor shows to the DM.
    pub fn answer_or_refuse<T>(
        &self,
        uri: &Uri,
        work: impl FnOnce(&Open, &Workspace) -> Option<std::result::Result<T, Refusal>>,
    ) -> Result<Option<T>> {
        const REQUEST_FAILED: i64 = -32803;
        let refused =
            |Refusal(message)| Error { code: REQUEST_FAILED.into(), message: message.into(), data: None };
        self.answer(uri, work)?.transpose().map_err(refused)
    }

    pub async fn status(&self, at: TextDocumentPositionParams) -> Result<Option<status::Status>> {
        self.answer(&at.text_document.uri, |open, _| status::at(&open.file, at.position.line as usize))
    }

    pub async fn malformed(&self) -> Result<()> {
        Err(Error::parse_error())
    }

    pub fn editor(&self) -> Editor {
        self.with(|workspace| workspace.editor).unwrap_or_default()
    }

    pub async fn update(&self, work: impl FnOnce(&mut Workspace) -> News) {
        let news = self.with(work).unwrap_or_default();
        for published in news.diagnostics {
            self.client.publish_diagnostics(published.uri, published.diagnostics, published.version).await;
        }
        if news.stale_hints {
            self.refresh();
        }
    }

    pub async fn configure(&self, config: std::result::Result<Config, String>) {
        match config {
            Ok(config) => self.update(|workspace| workspace.configure(config)).await,
            Err(message) => self.client.show_message(MessageType::WARNING, message).await,
        }
    }

    /// Looks for changes on disk, such as a `git pull`. Not every editor watches files, so we do not rely on it.
    pub async fn watch_disk(self) {
        const PAUSE: Duration = Duration::from_millis(500);
        let mut effort = Duration::ZERO;
        loop {
            // A very large campaign is looked at less often, so that this never takes much of a core.
            tokio::time::sleep(PAUSE.max(effort * 30)).await;
            let started = Instant::now();
            self.look_at_disk().await;
            effort = started.elapsed().min(PAUSE);
        }
    }

    pub async fn look_at_disk(&self) {
        let Ok(surveyor) = self.with(|workspace| workspace.surveyor()) else { return };
        if let Ok(surveys) = tokio::task::spawn_blocking(surveyor).await {
            self.update(|workspace| workspace.absorb(surveys)).await;
        }
    }

    /// `outcome` is shown once the editor has made the edit. This waits a moment for that, so that a command's caller
    /// finds the text changed, but never so long that a silent editor could hold the server up.
    pub async fn send_edit(&self, edit: Option<WorkspaceEdit>, uri: Uri, record: Record) {
        let client = self.client.clone();
        let sent = tokio::spawn(async move {
            let applied = match edit {
                Some(edit) => client.apply_edit(edit).await.map(|answer| answer.applied),
                None => Ok(true),
            };
            match applied {
                Ok(false) => {
                    let message = "The text changed just then, so nothing was done. Please try again.";
                    client.show_message(MessageType::WARNING, message).await
                }
                Ok(true) if !record.events.is_empty() => {
                    client
                        .send_notification::<Events>(
                            serde_json::json!({ "uri": uri, "events": record.events }),
                        )
                        .await;
                    if let Some(news) = record.news() {
                        client.show_message(MessageType::INFO, news).await
                    }
                }
                _ => {}
            }
        });
        let _ = tokio::time::timeout(Duration::from_secs(1), sent).await;
    }

    /// Waits for a pause in the typing, since an editor refuses an edit once another key has come. The next key tries again.
    pub fn outdent(&self, typed: VersionedTextDocumentIdentifier) {
        const PAUSE: Duration = Duration::from_millis(15);
        if !matches!(self.with(|workspace| workspace.outdent(&typed)), Ok(Some(_))) {
            return;
        }
        let backend = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            if let Ok(Some(edit)) = backend.with(|workspace| workspace.outdent(&typed)) {
                _ = backend.client.apply_edit(edit).await;
            }
        });
    }

    /// Has the editor ask again for what it shows, after a change that was not to the text in it.
    fn refresh(&self) {
        let (client, editor) = (self.client.clone(), self.editor());
        if editor.refreshes_hints {
            let client = client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
        if editor.refreshes_lenses {
            tokio::spawn(async move { client.code_lens_refresh().await });
        }
    }

    pub fn ask_for_settings(&self) {
        let backend = self.clone();
        let ask = async move {
            let item = ConfigurationItem { scope_uri: None, section: Some("enc".to_owned()) };
            let answer = backend.client.configuration(vec![item]).await.unwrap_or_default();
            let config = answer.first().and_then(Config::read);
            // An empty answer means the defaults only after a full one. Before that, the editor may send its settings another way.
            let had_some = backend
                .with(|workspace| std::mem::replace(&mut workspace.was_answered, config.is_some()))
                .unwrap_or_default();
            if let Some(config) = config.or_else(|| had_some.then(|| Ok(Config::default()))) {
                backend.configure(config).await;
            }
        };
        if self.editor().answers_configuration {
            tokio::spawn(ask);
        }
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
