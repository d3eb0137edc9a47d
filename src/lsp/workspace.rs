//! The server's state: the open documents and the settings.

use std::collections::HashMap;
use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use super::capabilities::Editor;
use super::config::Config;
use super::protocol;
use crate::ide::File;
use crate::syntax::Document;
use crate::text::Edit;

#[derive(Default)]
pub struct Workspace {
    pub editor: Editor,
    pub config: Config,
    pub folders: Vec<PathBuf>,
    open: HashMap<Uri, Open>,
}

pub struct Open {
    pub uri: Uri,
    pub version: i32,
    pub file: File,
}

impl Workspace {
    pub fn get(&self, uri: &Uri) -> Option<&Open> {
        self.open.get(uri)
    }

    pub fn all(&self) -> impl Iterator<Item = &Open> {
        self.open.values()
    }

    pub fn open(&mut self, item: TextDocumentItem) -> Vec<PublishDiagnosticsParams> {
        let open = Open {
            uri: item.uri.clone(),
            version: item.version,
            file: File::new(&item.text, self.config.defaults()),
        };
        let published = open.diagnostics(&self.config);
        self.open.insert(item.uri, open);
        vec![published]
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Vec<PublishDiagnosticsParams> {
        let Some(open) = self.open.get_mut(&params.text_document.uri) else { return Vec::new() };
        open.version = params.text_document.version;
        open.file.change(|document| {
            for change in params.content_changes {
                match change.range {
                    Some(Range { start, end }) => {
                        let (start, end) =
                            (protocol::position_in(document, start), protocol::position_in(document, end));
                        document.apply(&[Edit { start, end, text: change.text }]);
                    }
                    None => *document = Document::new(&change.text),
                }
            }
        });
        vec![open.diagnostics(&self.config)]
    }

    pub fn close(&mut self, uri: Uri) -> Vec<PublishDiagnosticsParams> {
        self.open.remove(&uri);
        vec![PublishDiagnosticsParams::new(uri, Vec::new(), None)]
    }

    /// `None` if nothing changed.
    pub fn configure(&mut self, config: Config) -> Option<Vec<PublishDiagnosticsParams>> {
        (config != self.config).then(|| {
            self.open.values_mut().for_each(|open| open.file.set_defaults(config.defaults()));
            self.config = config;
            self.open.values().map(|open| open.diagnostics(&self.config)).collect()
        })
    }
}

impl Open {
    fn diagnostics(&self, config: &Config) -> PublishDiagnosticsParams {
        let diagnostics = self
            .file
            .analysis
            .diagnostics
            .iter()
            .filter(|diagnostic| config.shows(diagnostic.code))
            .map(|diagnostic| protocol::diagnostic(&self.file.document, diagnostic));
        PublishDiagnosticsParams::new(self.uri.clone(), diagnostics.collect(), Some(self.version))
    }

    /// With this version on it, so that the editor refuses it if the text has moved on.
    pub fn edit(&self, edits: Vec<Edit>, editor: Editor) -> WorkspaceEdit {
        let edits = edits.into_iter().map(|edit| protocol::text_edit(&self.file.document, edit));
        if !editor.versions_edits {
            return WorkspaceEdit::new(HashMap::from([(self.uri.clone(), edits.collect())]));
        }
        let text_document = OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.version);
        let change = TextDocumentEdit { text_document, edits: edits.map(OneOf::Left).collect() };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![change])), ..Default::default() }
    }
}
