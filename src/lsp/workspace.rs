//! The server's state: the open documents, their campaigns and the settings.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use super::config::Config;
use super::editor::Editor;
use super::open::Open;
use super::screen::Showing;
use super::{edit, uri};
use crate::model::{File, Refusal, Scope};
use crate::project::{Look, Project, Survey};
use crate::syntax::{Document, Flavor};
use crate::text::{Edit, FileId};
use crate::tracker::{self, Record};

#[derive(Default)]
pub struct Workspace {
    pub editor: Editor,
    pub config: Config,
    /// The editor had settings for us when it was last asked.
    pub had_settings: bool,
    pub folders: Vec<PathBuf>,
    pub screen: Option<Showing>,
    open: HashMap<Uri, Open>,
    project: Project,
}

/// The documents whose meaning has changed, or that have been closed.
#[derive(Default)]
pub struct Changed {
    pub documents: Vec<Uri>,
    /// One of them changed although its text did not, so the editor will not ask for new hints by itself.
    pub has_stale_hints: bool,
}

impl Workspace {
    pub fn get(&self, uri: &Uri) -> Option<&Open> {
        self.open.get(uri)
    }

    pub fn all(&self) -> impl Iterator<Item = &Open> {
        self.open.values()
    }

    /// A document that is not open has none, which clears those that the editor shows.
    pub fn diagnostics(&self, uri: &Uri) -> (Vec<Diagnostic>, Option<i32>) {
        self.get(uri).map(|open| (open.diagnostics(&self.config), open.version)).unwrap_or_default()
    }

    pub fn open(&mut self, item: TextDocumentItem) -> Changed {
        let path = uri::to_path(&item.uri).unwrap_or_default();
        let is_markdown = item.language_id == "markdown"
            || (item.language_id != "enc" && Flavor::of(&path) == Some(Flavor::Markdown));
        let document = Document::new(&item.text, if is_markdown { Flavor::Markdown } else { Flavor::Enc });
        let file = File::new(document, self.project.scope(FileId::new(&path)));
        self.project.adopt(&file.scope);
        self.open.insert(item.uri.clone(), Open::new(item.uri.clone(), Some(item.version), file));
        self.update_scopes(Some(item.uri), false)
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Changed {
        let Some(open) = self.open.get_mut(&params.text_document.uri) else { return Changed::default() };
        open.change(params.text_document.version, params.content_changes);
        self.project.adopt(&open.file.scope);
        self.update_scopes(Some(params.text_document.uri), false)
    }

    /// Without a `uri`, any document may have missed it. Returns a warning for each that was in step until now.
    pub fn miss_change(&mut self, uri: Option<&Uri>) -> Vec<Refusal> {
        let mut warnings = Vec::new();
        for open in self.open.values_mut() {
            if !open.missed_a_change && uri.is_none_or(|uri| *uri == open.uri) {
                open.missed_a_change = true;
                warnings.extend(open.check_in_step().err());
            }
        }
        warnings
    }

    /// A command also reads the party and the creatures from the other files of its document's campaign.
    pub fn check_in_step(&self, open: &Open) -> Result<(), Refusal> {
        open.check_in_step()?;
        self.in_campaign_of(open).try_for_each(Open::check_in_step)
    }

    /// Gives the edit that moves a newly typed header or score into place, unless the text has gone past that version.
    pub fn outdent(&mut self, typed: &VersionedTextDocumentIdentifier) -> Option<WorkspaceEdit> {
        // Without a version on it, the edit could land in a text that has moved on.
        if self.config.keeps_indentation || !self.editor.applies_edits || !self.editor.versions_edits {
            return None;
        }
        let open = self.open.get_mut(&typed.uri).filter(|open| open.version == Some(typed.version))?;
        let mut edits = open.typing.as_mut().map(|own| own.outdent(&open.file.document)).unwrap_or_default();
        if let Some(line) = open.digit_on.filter(|_| edits.is_empty()) {
            let fight = open.file.analysis.encounter_at(line)?.fight.as_ref()?;
            edits = tracker::realign(&open.file.document, fight);
            edits.retain(|edit| edit.start.line == line);
        }
        if edits.is_empty() {
            return None;
        }
        edit::workspace_edit([(&*open, edits)], self.editor).ok()
    }

    pub fn log(&mut self, uri: &Uri, edits: &[Edit], record: &Record) {
        if let Some(open) = self.open.get_mut(uri) {
            open.log.add(&open.file.document, edits, record.lines());
        }
    }

    /// Keeps the players' screen up, and turns it to the fight at a line.
    pub fn show(&mut self, mut showing: Showing, uri: Option<&Uri>, line: usize) {
        self.open.values().for_each(|open| showing.look(open));
        if let Some(open) = uri.and_then(|uri| self.get(uri)) {
            showing.turn_to(open, line);
        }
        self.screen = Some(showing);
    }

    pub fn close(&mut self, uri: Uri) -> Changed {
        if let Some(closed) = self.open.remove(&uri) {
            self.project.revert(&closed.file.scope);
        }
        self.update_scopes(Some(uri), false)
    }

    pub fn configure(&mut self, config: Config) -> Changed {
        if config == self.config {
            return Changed::default();
        }
        (self.project, self.config) = (Project::new(config.defaults()), config);
        self.update_scopes(None, true);
        Changed { documents: self.open.keys().cloned().collect(), has_stale_hints: true }
    }

    /// Gives work for another thread, whose result goes to [`Self::apply_disk_changes`].
    pub fn disk_check(&self) -> impl FnOnce() -> Look + use<> {
        self.project.surveyor()
    }

    /// The changes may include a campaign's file that is new or gone.
    pub fn apply_disk_changes(&mut self, look: Look) -> Changed {
        self.project.catch_up(look);
        let changed = self.update_scopes(None, true);
        let in_use: Vec<_> =
            self.open.values().filter_map(|open| Some(open.file.scope.campaign.as_ref()?.folder())).collect();
        self.project.keep(&in_use);
        changed
    }

    /// Gives this document and, if others can see what `defining` defines, the rest of its campaign.
    pub fn files_to_search(&self, open: &Open, defining: Option<&FileId>) -> Vec<Open> {
        let Some(campaign) = open
            .file
            .scope
            .campaign
            .as_ref()
            .filter(|campaign| defining.is_none_or(|file| campaign.defines(file)))
        else {
            return vec![open.clone()];
        };
        let mut all: Vec<Open> = self.in_campaign_of(open).cloned().collect();
        let known: HashSet<PathBuf> = all.iter().map(|open| open.file.id().path().to_owned()).collect();
        let survey = Survey::take(campaign.folder().to_owned(), true);
        all.extend(survey.paths().filter(|path| !known.contains(*path)).filter_map(|path| {
            Open::from_disk(Scope { file: FileId::new(path), ..open.file.scope.clone() })
        }));
        all.sort_by(|one, other| one.file.id().cmp(other.file.id()));
        all
    }

    fn in_campaign_of<'a>(&'a self, open: &'a Open) -> impl Iterator<Item = &'a Open> {
        self.all().filter(|other| match (&open.file.scope.campaign, &other.file.scope.campaign) {
            (Some(ours), Some(theirs)) => ours.file() == theirs.file(),
            _ => false,
        })
    }

    /// Brings every open document up to date with its campaign. Each puts its own unsaved text into the campaign as it
    /// is read, which can bear on those before it, so this repeats until nothing changes.
    fn update_scopes(&mut self, edited: Option<Uri>, search_disk: bool) -> Changed {
        const MOST_ROUNDS: usize = 4;
        let mut affected = HashSet::new();
        for round in 0..MOST_ROUNDS {
            let mut again = false;
            for open in self.open.values_mut() {
                let scope = if search_disk && round == 0 {
                    self.project.scope(open.file.id().clone())
                } else {
                    self.project.current(&open.file.scope)
                };
                if open.file.set_scope(scope) {
                    self.project.adopt(&open.file.scope);
                    affected.insert(open.uri.clone());
                    again = true;
                }
            }
            if !again {
                break;
            }
        }
        if let Some(showing) = &mut self.screen {
            let changed = edited.iter().chain(&affected).filter_map(|uri| self.open.get(uri));
            changed.for_each(|open| showing.look(open));
        }
        affected.retain(|uri| Some(uri) != edited.as_ref());
        Changed {
            has_stale_hints: !affected.is_empty(),
            documents: edited.into_iter().chain(affected).collect(),
        }
    }
}
