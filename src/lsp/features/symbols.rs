//! The outline, workspace symbols and folding.

use std::collections::HashSet;
use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use crate::disk;
use crate::ide::{self, Item, ItemKind};
use crate::lsp::editor::{Editor, Kinds};
use crate::lsp::open::Open;
use crate::lsp::workspace::Workspace;
use crate::lsp::{protocol, uri};
use crate::project::Project;
use crate::syntax::Document;
use crate::text::{FileId, key};

const MOST_WORKSPACE_SYMBOLS: usize = 500;

pub fn outline(open: &Open, editor: Editor) -> DocumentSymbolResponse {
    let (document, items) = (&open.file.document, ide::outline(&open.file));
    let kinds = editor.outline_kinds;
    if editor.nests_symbols {
        DocumentSymbolResponse::Nested(items.into_iter().map(|item| nested(document, item, kinds)).collect())
    } else {
        DocumentSymbolResponse::Flat(
            with_parents(&items).map(|(item, parent)| flat(open, item, parent, kinds)).collect(),
        )
    }
}

/// Gives every item in the order of the text, each with the one that it is inside.
fn with_parents(items: &[Item]) -> impl Iterator<Item = (&Item, Option<&Item>)> {
    items.iter().flat_map(|item| {
        std::iter::once((item, None)).chain(item.children.iter().map(move |child| (child, Some(item))))
    })
}

/// Finds the encounters, stat blocks, parties and characters with all of the query's words in their names.
fn matching(open: &Open, query: &str, kinds: Kinds) -> Vec<SymbolInformation> {
    let query = key(query);
    with_parents(&ide::outline(&open.file))
        .filter(|(item, _)| item.kind != ItemKind::Creature)
        .filter(|(item, _)| query.split(' ').all(|word| key(&item.name).contains(word)))
        .map(|(item, parent)| flat(open, item, parent, kinds))
        .collect()
}

/// Gives what the open files hold, and a search of the others. That reads the disk, so it is for another thread to run.
pub fn search(
    workspace: &Workspace,
    query: String,
) -> (Vec<SymbolInformation>, impl FnOnce() -> Vec<SymbolInformation> + use<>) {
    let kinds = workspace.editor.search_kinds;
    let found = workspace.all().flat_map(|open| matching(open, &query, kinds)).collect();
    let mut searched: HashSet<PathBuf> = workspace.all().filter_map(|open| uri::to_path(&open.uri)).collect();
    let (folders, defaults) = (workspace.folders.clone(), workspace.config.defaults());
    let on_disk = move || {
        let (mut project, mut found) = (Project::new(defaults), Vec::new());
        for path in folders.iter().flat_map(|folder| disk::search(folder)).flatten() {
            // One of the editor's folders may be inside another.
            if searched.insert(path.clone())
                && let Some(open) = Open::from_disk(project.scope(FileId::new(&path)))
            {
                found.extend(matching(&open, &query, kinds));
            }
            if found.len() >= MOST_WORKSPACE_SYMBOLS {
                found.truncate(MOST_WORKSPACE_SYMBOLS);
                break;
            }
        }
        found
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
fn nested(document: &Document, item: Item, kinds: Kinds) -> DocumentSymbol {
    DocumentSymbol {
        kind: kind(item.kind, kinds),
        range: extent(document, &item),
        selection_range: protocol::range(document, item.at),
        name: item.name,
        detail: item.detail,
        children: Some(item.children.into_iter().map(|child| nested(document, child, kinds)).collect()),
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the protocol's struct has a field of that name, which must be given")]
fn flat(open: &Open, item: &Item, parent: Option<&Item>, kinds: Kinds) -> SymbolInformation {
    let location = Location::new(open.uri.clone(), extent(&open.file.document, item));
    SymbolInformation {
        name: item.name.clone(),
        kind: kind(item.kind, kinds),
        location,
        // A flat symbol has no field for its detail, such as an encounter's tier, so one without a parent shows it here.
        container_name: parent.map(|parent| parent.name.clone()).or_else(|| item.detail.clone()),
        tags: None,
        deprecated: None,
    }
}

fn extent(document: &Document, item: &Item) -> Range {
    let end =
        if item.last_line == item.at.line { item.at.end() } else { document.end_of_line(item.last_line) };
    Range::new(protocol::position(document, item.at.start()), protocol::position(document, end))
}

fn kind(kind: ItemKind, kinds: Kinds) -> SymbolKind {
    match kind {
        ItemKind::Party => SymbolKind::NAMESPACE,
        ItemKind::Character => SymbolKind::VARIABLE,
        ItemKind::Encounter if kinds == Kinds::Original => SymbolKind::FUNCTION,
        ItemKind::Creature if kinds == Kinds::Original => SymbolKind::FIELD,
        ItemKind::Encounter => SymbolKind::EVENT,
        ItemKind::Creature => SymbolKind::OBJECT,
        ItemKind::StatBlock => SymbolKind::CLASS,
        ItemKind::Class => SymbolKind::INTERFACE,
        ItemKind::Spell => SymbolKind::METHOD,
        ItemKind::Day => SymbolKind::MODULE,
        ItemKind::Odds | ItemKind::Table => SymbolKind::NUMBER,
    }
}
