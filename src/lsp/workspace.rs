//! The server's state: the open documents, their campaigns and the settings.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use super::capabilities::Editor;
use super::config::Config;
use super::protocol;
use crate::disk::Stored;
use crate::ide::Typing;
use crate::model::{File, Scope};
use crate::project::{Project, Survey};
use crate::syntax::{Document, Flavor};
use crate::text::{Edit, FileId};

#[derive(Default)]
pub struct Workspace {
    pub editor: Editor,
    pub config: Config,
    /// The editor had settings for us when it was last asked.
    pub was_answered: bool,
    pub folders: Vec<PathBuf>,
    open: HashMap<Uri, Open>,
    project: Project,
}

#[derive(Clone)]
pub struct Open {
    pub uri: Uri,
    /// `None` for a file that was read from disk for one request.
    version: Option<i32>,
    pub file: File,
    typing: Option<Typing>,
}

/// What the editor must be told after a change.
#[derive(Default)]
pub struct News {
    pub diagnostics: Vec<PublishDiagnosticsParams>,
    /// A document's meaning changed although its text did not, so the editor will not ask for new hints by itself.
    pub stale_hints: bool,
}

impl Workspace {
    pub fn get(&self, uri: &Uri) -> Option<&Open> {
        self.open.get(uri)
    }

    pub fn all(&self) -> impl Iterator<Item = &Open> {
        self.open.values()
    }

    pub fn open(&mut self, item: TextDocumentItem) -> News {
        let path = protocol::path(&item.uri).unwrap_or_default();
        let is_markdown = item.language_id == "markdown"
            || (item.language_id != "enc" && Flavor::of(&path) == Some(Flavor::Markdown));
        let document = Document::new(&item.text, if is_markdown { Flavor::Markdown } else { Flavor::Enc });
        let file = File::new(document, self.project.scope(FileId::new(&path)));
        self.project.adopt(&file.scope);
        self.open.insert(
            item.uri.clone(),
            Open { uri: item.uri.clone(), version: Some(item.version), file, typing: None },
        );
        self.settle(Some(item.uri), false)
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> News {
        let Some(open) = self.open.get_mut(&params.text_document.uri) else { return News::default() };
        open.version = Some(params.text_document.version);
        open.file.change(|document| {
            for change in params.content_changes {
                match change.range {
                    Some(Range { start, end }) => {
                        let (start, end) =
                            (protocol::position_in(document, start), protocol::position_in(document, end));
                        let edit = Edit { start, end, text: change.text };
                        open.typing = Typing::after(open.typing, document, &edit);
                        document.apply(&[edit]);
                    }
                    None => (*document, open.typing) = (Document::new(&change.text, document.flavor), None),
                }
            }
        });
        self.project.adopt(&open.file.scope);
        self.settle(Some(params.text_document.uri), false)
    }

    /// The edit that moves newly typed headers into place, unless the text has gone past that version.
    pub fn outdent(&mut self, typed: &VersionedTextDocumentIdentifier) -> Option<WorkspaceEdit> {
        // Without a version on it, the edit could land in a text that has moved on.
        if self.config.keeps_indentation || !self.editor.applies_edits || !self.editor.versions_edits {
            return None;
        }
        let open = self.open.get_mut(&typed.uri).filter(|open| open.version == Some(typed.version))?;
        let edits = open.typing.as_mut()?.outdent(&open.file.document);
        (!edits.is_empty()).then(|| edit([(&*open, edits)], self.editor))
    }

    pub fn close(&mut self, uri: Uri) -> News {
        if let Some(closed) = self.open.remove(&uri) {
            self.project.revert(&closed.file.scope);
        }
        let mut news = self.settle(None, false);
        news.diagnostics.push(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        news
    }

    pub fn configure(&mut self, config: Config) -> News {
        if config == self.config {
            return News::default();
        }
        (self.project, self.config) = (Project::new(config.defaults()), config);
        self.settle(None, true);
        News {
            diagnostics: self.all().map(|open| open.diagnostics(&self.config)).collect(),
            stale_hints: true,
        }
    }

    pub fn surveyor(&self) -> impl FnOnce() -> Vec<Survey> + use<> {
        self.project.surveyor()
    }

    /// Takes in what has changed on disk, which may include a campaign's file that is new or gone.
    pub fn absorb(&mut self, surveys: Vec<Survey>) -> News {
        surveys.into_iter().for_each(|survey| self.project.absorb(survey));
        let news = self.settle(None, true);
        let in_use: Vec<_> =
            self.open.values().filter_map(|open| Some(open.file.scope.campaign.as_ref()?.folder())).collect();
        self.project.keep(&in_use);
        news
    }

    /// This document and, if others can see what `defining` defines, the rest of its campaign.
    pub fn sharing(&self, open: &Open, defining: Option<&FileId>) -> Vec<Open> {
        let Some(campaign) = open
            .file
            .scope
            .campaign
            .as_ref()
            .filter(|campaign| defining.is_none_or(|file| campaign.defines(file)))
        else {
            return vec![open.clone()];
        };
        let is_mate = |other: &&Open| {
            other.file.scope.campaign.as_ref().is_some_and(|theirs| theirs.file() == campaign.file())
        };
        let mut all: Vec<Open> = self.all().filter(is_mate).cloned().collect();
        let known: HashSet<PathBuf> = all.iter().map(|open| open.file.id().path().to_owned()).collect();
        let survey = Survey::take(campaign.folder().to_owned(), true);
        all.extend(survey.paths().filter(|path| !known.contains(*path)).filter_map(|path| {
            Open::from_disk(Scope { file: FileId::new(path), ..open.file.scope.clone() })
        }));
        all.sort_by(|one, other| one.file.id().cmp(other.file.id()));
        all
    }

    /// Brings every open document up to date with its campaign. Each puts its own unsaved text into the campaign as it
    /// is read, which can bear on those before it, so this goes round until nothing moves.
    fn settle(&mut self, edited: Option<Uri>, search_disk: bool) -> News {
        const MOST_ROUNDS: usize = 4;
        let mut moved = HashSet::new();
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
                    moved.insert(open.uri.clone());
                    again = true;
                }
            }
            if !again {
                break;
            }
        }
        moved.retain(|uri| Some(uri) != edited.as_ref());
        let diagnostics =
            edited.iter().chain(&moved).filter_map(|uri| Some(self.open.get(uri)?.diagnostics(&self.config)));
        News { diagnostics: diagnostics.collect(), stale_hints: !moved.is_empty() }
    }
}

impl Open {
    pub fn from_disk(scope: Scope) -> Option<Self> {
        let path = scope.file.path();
        let (uri, document) =
            (Uri::from_file_path(path)?, Document::new(&Stored::read(path).ok()?.text, Flavor::of(path)?));
        Some(Self { uri, version: None, file: File::new(document, scope), typing: None })
    }

    fn diagnostics(&self, config: &Config) -> PublishDiagnosticsParams {
        let shown = self.file.analysis.diagnostics.iter().filter(|diagnostic| config.shows(diagnostic.code));
        let diagnostics = shown.map(|diagnostic| protocol::diagnostic(&self.file.document, diagnostic));
        PublishDiagnosticsParams::new(self.uri.clone(), diagnostics.collect(), self.version)
    }
}

/// With each document's version on it, so that the editor refuses it if a text has moved on.
pub fn edit<'a>(changes: impl IntoIterator<Item = (&'a Open, Vec<Edit>)>, editor: Editor) -> WorkspaceEdit {
    let changes = changes.into_iter().filter(|(_, edits)| !edits.is_empty());
    let changes = changes.map(|(open, edits)| {
        (open, edits.into_iter().map(|edit| protocol::text_edit(&open.file.document, edit)))
    });
    if !editor.versions_edits {
        return WorkspaceEdit::new(
            changes.map(|(open, edits)| (open.uri.clone(), edits.collect())).collect(),
        );
    }
    let changes = changes.map(|(open, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier {
            uri: open.uri.clone(),
            version: open.version,
        },
        edits: edits.map(OneOf::Left).collect(),
    });
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(changes.collect())), ..Default::default() }
}
