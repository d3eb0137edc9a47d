//! The outline, workspace symbols and folding.

use std::collections::HashSet;
use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use crate::disk;
use crate::ide::{self, Item, ItemKind};
use crate::lsp::capabilities::Editor;
use crate::lsp::protocol;
use crate::lsp::workspace::{Open, Workspace};
use crate::model::File;
use crate::project::Project;
use crate::syntax::Document;
use crate::text::{FileId, key};

const MOST_WORKSPACE_SYMBOLS: usize = 500;

pub fn outline(open: &Open, editor: Editor) -> DocumentSymbolResponse {
    let (document, items) = (&open.file.document, ide::outline(&open.file));
    match editor.nests_symbols {
        true => {
            DocumentSymbolResponse::Nested(items.into_iter().map(|item| nested(document, item)).collect())
        }
        false => {
            DocumentSymbolResponse::Flat(items.iter().map(|item| flat(document, &open.uri, item)).collect())
        }
    }
}

/// Encounters, stat blocks, parties and characters with all of the query's words in their names.
fn matching(file: &File, uri: &Uri, query: &str) -> Vec<SymbolInformation> {
    let query = key(query);
    let items = ide::outline(file);
    let named = items.iter().flat_map(|item| {
        std::iter::once(item).chain(item.children.iter().filter(|child| child.kind == ItemKind::Character))
    });
    named
        .filter(|item| query.split(' ').all(|word| key(&item.name).contains(word)))
        .map(|item| flat(&file.document, uri, item))
        .collect()
}

/// What the open files hold, and a search of the others. That reads the disk, so it is for another thread to run.
pub fn search(
    workspace: &Workspace,
    query: String,
) -> (Vec<SymbolInformation>, impl FnOnce() -> Vec<SymbolInformation> + use<>) {
    let found = workspace.all().flat_map(|open| matching(&open.file, &open.uri, &query)).collect();
    let open: HashSet<PathBuf> = workspace.all().filter_map(|open| protocol::path(&open.uri)).collect();
    let (folders, defaults) = (workspace.folders.clone(), workspace.config.defaults());
    let on_disk = move || {
        let paths = folders
            .iter()
            .flat_map(|folder| disk::search(folder))
            .flatten()
            .filter(|path| !open.contains(path));
        let mut project = Project::new(defaults);
        let symbols = |path: PathBuf| {
            Open::from_disk(project.scope(FileId::new(&path)))
                .map(|open| matching(&open.file, &open.uri, &query))
        };
        paths.filter_map(symbols).flatten().take(MOST_WORKSPACE_SYMBOLS).collect()
    };
    (found, on_disk)
}

pub fn folds(open: &Open) -> Vec<FoldingRange> {
    let fold = |lines: std::ops::RangeInclusive<usize>| FoldingRange {
        start_line: protocol::number(*lines.start()),
        end_line: protocol::number(*lines.end()),
        ..Default::default()
    };
    ide::folds(&open.file).into_iter().map(fold).collect()
}

#[expect(deprecated, reason = "the protocol's struct has a field of that name, which must be given")]
fn nested(document: &Document, item: Item) -> DocumentSymbol {
    DocumentSymbol {
        kind: kind(item.kind),
        range: extent(document, &item),
        selection_range: protocol::range(document, item.at),
        name: item.name,
        detail: item.detail,
        children: Some(item.children.into_iter().map(|child| nested(document, child)).collect()),
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the protocol's struct has a field of that name, which must be given")]
fn flat(document: &Document, uri: &Uri, item: &Item) -> SymbolInformation {
    let location = Location::new(uri.clone(), extent(document, item));
    SymbolInformation {
        name: item.name.clone(),
        kind: kind(item.kind),
        location,
        container_name: item.detail.clone(),
        tags: None,
        deprecated: None,
    }
}

fn extent(document: &Document, item: &Item) -> Range {
    let end =
        if item.last_line == item.at.line { item.at.end() } else { document.end_of_line(item.last_line) };
    Range::new(protocol::position(document, item.at.start()), protocol::position(document, end))
}

fn kind(kind: ItemKind) -> SymbolKind {
    match kind {
        ItemKind::Party => SymbolKind::NAMESPACE,
        ItemKind::Character => SymbolKind::VARIABLE,
        ItemKind::Encounter => SymbolKind::EVENT,
        ItemKind::Creature => SymbolKind::OBJECT,
        ItemKind::StatBlock => SymbolKind::CLASS,
        ItemKind::Class => SymbolKind::INTERFACE,
        ItemKind::Day => SymbolKind::MODULE,
        ItemKind::Odds => SymbolKind::NUMBER,
    }
}
