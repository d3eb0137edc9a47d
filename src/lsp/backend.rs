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

use super::background::{self, Background};
use super::config::Config;
use super::editor::Editor;
use super::features::run::Events;
use super::open::Open;
use super::transport::MissedChange;
use super::workspace::{Changed, Workspace};
use crate::ide::{BackgroundJob, Findings};
use crate::model::Refusal;
use crate::tracker::Record;

#[derive(Clone)]
pub struct Backend {
    pub client: Client,
    workspace: Arc<Mutex<Workspace>>,
    background: Arc<Mutex<Background>>,
    /// Whoever sends diagnostics holds this from reading them until they are on their way.
    publishing: Arc<tokio::sync::Mutex<()>>,
    pub shut_down: Arc<AtomicBool>,
}

impl Backend {
    pub fn new(client: Client, shut_down: Arc<AtomicBool>) -> Self {
        Self {
            client,
            workspace: Arc::default(),
            background: Arc::default(),
            publishing: Arc::default(),
            shut_down,
        }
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

    fn background(&self) -> MutexGuard<'_, Background> {
        self.background.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Answers from what has been found so far, and says whether that was all it asked for. Work on the rest begins.
    pub fn answer_with_findings<T>(
        &self,
        uri: &Uri,
        is_urgent: bool,
        work: impl FnOnce(&Open, &Workspace, Findings) -> Option<T>,
    ) -> Result<(Option<T>, bool)> {
        let (mut is_whole, mut asked) = (true, 0);
        let mut ask = |job: BackgroundJob| {
            asked += usize::from(!job.is_optional);
            if asked > background::MOST_PER_ANSWER {
                return None;
            }
            let is_optional = job.is_optional;
            let found = self.background().ask(job, uri, is_urgent);
            is_whole &= found.is_some() || is_optional;
            found
        };
        let answer = self.answer(uri, |open, workspace| work(open, workspace, &mut ask))?;
        if !is_whole {
            tokio::spawn(self.clone().work_in_the_background());
        }
        Ok((answer, is_whole))
    }

    /// Runs one job at a time. The editor is told once the queue is empty, and now and then before that.
    async fn work_in_the_background(self) {
        let (mut told, mut has_findings) = (Instant::now(), false);
        while let Some(job) = { self.background().start() } {
            let finding = tokio::task::spawn_blocking(|| job.run()).await.ok().flatten();
            has_findings |= self.background().finish(finding);
            if has_findings && told.elapsed() > Duration::from_millis(300) {
                (told, has_findings) = (Instant::now(), false);
                self.refresh();
            }
        }
        if has_findings {
            self.refresh();
        }
    }

    pub fn answer_or_refuse<T>(
        &self,
        uri: &Uri,
        work: impl FnOnce(&Open, &Workspace) -> Option<std::result::Result<T, Refusal>>,
    ) -> Result<Option<T>> {
        self.answer(uri, work)?.transpose().map_err(refused)
    }

    pub async fn malformed(&self) -> Result<()> {
        Err(Error::parse_error())
    }

    pub async fn missed_change(&self, missed: MissedChange) {
        let warnings = self.with(|workspace| workspace.miss_change(missed.uri.as_ref()));
        for Refusal(message) in warnings.unwrap_or_default() {
            self.warn(message).await;
        }
    }

    pub async fn warn(&self, message: impl std::fmt::Display) {
        self.client.show_message(MessageType::WARNING, message).await;
    }

    pub fn editor(&self) -> Editor {
        self.with(|workspace| workspace.editor).unwrap_or_default()
    }

    pub async fn update(&self, work: impl FnOnce(&mut Workspace) -> Changed) {
        self.report(self.with(work).unwrap_or_default()).await;
    }

    /// Stops the slow work that is out of date, and tells the editor what has changed.
    pub async fn report(&self, changed: Changed) {
        for uri in &changed.documents {
            self.background().cancel(uri);
        }
        for uri in changed.documents {
            self.publish_diagnostics(uri).await;
        }
        if changed.has_stale_hints {
            self.refresh();
        }
    }

    /// Other handlers run while this one waits. So diagnostics are read only as they are sent, and older ones can
    /// never follow newer ones.
    async fn publish_diagnostics(&self, uri: Uri) {
        let _publishing = self.publishing.lock().await;
        if let Ok((diagnostics, version)) = self.with(|workspace| workspace.diagnostics(&uri)) {
            self.client.publish_diagnostics(uri, diagnostics, version).await;
        }
    }

    pub async fn configure(&self, config: std::result::Result<Config, String>) {
        match config {
            Ok(config) => self.update(|workspace| workspace.configure(config)).await,
            Err(message) => self.warn(message).await,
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
        let Ok(check) = self.with(|workspace| workspace.disk_check()) else { return };
        if let Ok(look) = tokio::task::spawn_blocking(check).await {
            self.update(|workspace| workspace.apply_disk_changes(look)).await;
        }
    }

    /// Tells the DM what happened once the editor has made the edit, or why it has not. This waits a moment for that, so
    /// that a command's caller finds the text changed, but never so long that a silent editor could hold the server up.
    pub async fn send_edit(
        &self,
        edit: Option<WorkspaceEdit>,
        uri: Uri,
        record: Record,
        notice: Option<String>,
    ) {
        let backend = self.clone();
        let sent = tokio::spawn(async move {
            if let Some(edit) = edit
                && let Err(cause) = backend.apply_edit(edit).await
            {
                let outcome = match notice {
                    Some(notice) => format!("{notice} But it is still here too"),
                    None => "Nothing was done".to_owned(),
                };
                return backend
                    .warn(format!("{outcome}, because the editor refused the change. {cause}"))
                    .await;
            }
            let news = record.news();
            if !record.events.is_empty() || !record.reminders.is_empty() {
                let events = serde_json::json!({
                    "uri": uri, "events": record.events, "reminders": record.reminders, "news": news
                });
                backend.client.send_notification::<Events>(events).await;
            }
            for message in news.filter(|_| !backend.editor().shows_results).into_iter().chain(notice) {
                backend.client.show_message(MessageType::INFO, message).await;
            }
        });
        let _ = tokio::time::timeout(Duration::from_secs(1), sent).await;
    }

    /// The error is a sentence about the cause.
    async fn apply_edit(&self, edit: WorkspaceEdit) -> std::result::Result<(), String> {
        let reason = match self.client.apply_edit(edit).await {
            Ok(answer) if answer.applied => return Ok(()),
            Ok(answer) => answer.failure_reason.unwrap_or_default(),
            Err(error) => error.message.into_owned(),
        };
        Err(match reason.trim().trim_end_matches('.') {
            "" => "Either the text changed just then, and you can try again, or the file is read-only."
                .to_owned(),
            reason => format!("It says: {reason}."),
        })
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
                .with(|workspace| std::mem::replace(&mut workspace.had_settings, config.is_some()))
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

/// The editor shows its words to the DM.
pub fn refused(Refusal(message): Refusal) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error { code: REQUEST_FAILED.into(), message: message.into(), data: None }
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
