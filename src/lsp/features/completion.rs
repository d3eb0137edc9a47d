//! Completion.

use tower_lsp_server::ls_types::*;

use crate::ide::{self, CompletionKind};
use crate::lsp::editor::{Editor, Kinds};
use crate::lsp::open::Open;
use crate::lsp::protocol::{self, BROKEN_CHARACTER};
use crate::text::Cols;

pub fn list(
    open: &Open,
    position: Position,
    context: Option<CompletionContext>,
    editor: Editor,
) -> Option<CompletionResponse> {
    open.check_in_step().ok()?;
    let document = &open.file.document;
    let at = protocol::position_in(document, position);
    let unasked =
        context.is_some_and(|context| context.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
    let mut completions = ide::completions(&open.file, at, unasked)?;
    completions.items.retain(|completion| !completion.label.contains(BROKEN_CHARACTER));
    let range = protocol::range(document, completions.at);
    // Neovim ignores the end of the range, so its plugin removes this itself.
    let rest = document.slice(Cols::new(at.column, completions.at.cols.end).on(at.line));
    let items = completions.items.into_iter().enumerate().map(|(rank, completion)| CompletionItem {
        kind: Some(match completion.kind {
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::Property => CompletionItemKind::PROPERTY,
            CompletionKind::Value if editor.completion_kinds == Kinds::Original => CompletionItemKind::VALUE,
            CompletionKind::Value => CompletionItemKind::ENUM_MEMBER,
            CompletionKind::Creature => CompletionItemKind::CLASS,
            CompletionKind::Person => CompletionItemKind::VARIABLE,
        }),
        // This is shown beside every item in the list, while `detail` is shown only for the selected one.
        label_details: (editor.shows_label_details && completion.kind != CompletionKind::Keyword)
            .then(|| CompletionItemLabelDetails { detail: None, description: completion.detail.clone() }),
        detail: completion.detail,
        // Without this, Neovim 0.11 does not narrow the list down.
        filter_text: Some(completion.filter.unwrap_or_else(|| completion.label.clone())),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(TextEdit::new(range, completion.label.clone()).into()),
        label: completion.label,
        data: (!rest.is_empty()).then(|| serde_json::json!({ "rest": rest })),
        ..Default::default()
    });
    Some(if completions.is_narrowed {
        CompletionResponse::List(CompletionList { is_incomplete: true, items: items.collect() })
    } else {
        CompletionResponse::Array(items.collect())
    })
}
