//! What `campaign.enc` and its `bestiary` folder give to every file: settings, a party, creatures and classes.

use std::collections::HashMap;
use std::sync::Arc;

use super::Content;
use crate::diagnostic::Diagnostic;
use crate::model::analysis::Surroundings;
use crate::model::definitions::homebrew;
use crate::model::party::Kind;
use crate::model::report::Report;
use crate::model::{Definitions, Party, Settings};
use crate::syntax::{BlockKind, Document};
use crate::text::{FileId, Location};

#[derive(Debug)]
pub struct Base {
    /// This is the campaign's `campaign.enc`.
    pub file: FileId,
    document: Option<Document>,
    pub settings: Settings,
    pub definitions: Arc<Definitions>,
    /// About each defining file's creatures and classes.
    pub diagnostics: HashMap<FileId, Vec<Diagnostic>>,
    /// Why nothing that depends on this can be trusted, as a sentence.
    pub breakage: Option<String>,
}

impl Base {
    pub fn read(file: FileId, defaults: &Settings, defining: &[(&FileId, &Content)]) -> Self {
        let mut documents: Vec<(&FileId, &Document)> =
            defining.iter().filter_map(|&(file, content)| Some((file, content.as_ref().ok()?))).collect();
        documents.sort_by_key(|&(one, _)| *one != file);
        let document =
            documents.first().filter(|(first, _)| **first == file).map(|&(_, document)| document.clone());
        let mut report = Report::default();
        let settings = document
            .as_ref()
            .map_or(defaults.clone(), |document| Settings::read(document, defaults, &mut report));
        let unreadable =
            defining.iter().find_map(|(file, content)| Some(format!("{file} {}", content.as_ref().err()?)));
        let breakage = unreadable.or_else(|| first_error(&file, &report.finish()));

        let mut definitions = Definitions::of_campaign(&settings);
        let mut reports: Vec<Report> = documents.iter().map(|_| Report::default()).collect();
        homebrew::read(&documents, &mut definitions, &mut reports);
        let diagnostics = documents
            .iter()
            .zip(reports)
            .map(|(&(file, _), report)| (file.clone(), report.finish()))
            .collect();
        Self {
            file,
            document,
            settings: Settings { doubtful: breakage.is_some(), ..settings },
            definitions: Arc::new(definitions),
            diagnostics,
            breakage,
        }
    }

    /// Reads the last party in `campaign.enc` under another file's rules. Its diagnostics are for `campaign.enc`
    /// itself to show.
    pub fn party(&self, around: &Surroundings) -> Option<Arc<Party>> {
        let document = self.document.as_ref()?;
        let block = document.blocks().iter().rfind(|block| block.kind == BlockKind::Party)?;
        let (around, mut report) =
            (Surroundings { file: &self.file, document, ..*around }, Report::default());
        Some(Arc::new(Party::read(
            document.statements(block.lines.clone()),
            Kind::Main,
            &around,
            &mut report,
        )))
    }
}

/// `campaign.enc has an error on line 4: …`
pub(super) fn first_error(file: &FileId, diagnostics: &[Diagnostic]) -> Option<String> {
    let error = diagnostics.iter().find(|diagnostic| diagnostic.is_error())?;
    Some(has_error(&file.at(error.span), &error.message))
}

pub(super) fn has_error(at: &Location, message: &str) -> String {
    format!("{} has an error on line {}: {message}", at.file, at.span.line + 1)
}
