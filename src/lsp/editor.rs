//! What the editor has said that it can take.

use serde_json::Value;

#[derive(Clone, Copy, Debug, Default)]
pub struct Editor {
    pub applies_edits: bool,
    pub versions_edits: bool,
    pub takes_action_literals: bool,
    pub takes_preferred_actions: bool,
    pub prepares_renames: bool,
    pub shows_markdown: bool,
    pub answers_configuration: bool,
    pub registers_configuration: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub nests_symbols: bool,
    pub shows_label_details: bool,
    /// It answers `enc/ask`, and with `picks_several` it can take several choices at once.
    pub asks: bool,
    pub picks_several: bool,
    /// It shows a move's results from `enc/events`, so no message is sent for them.
    pub shows_results: bool,
    pub outline_kinds: Kinds,
    pub search_kinds: Kinds,
    pub completion_kinds: Kinds,
}

/// The kinds of symbol or completion that an editor can be sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kinds {
    /// It knows only those of the protocol's first version.
    #[default]
    Original,
    /// An editor that lists its kinds promises to cope with any other.
    Any,
}

impl Editor {
    /// A value that is missing, or that this server does not know, counts as no.
    pub fn new(capabilities: &Value) -> Self {
        let get = |pointer: &str| capabilities.pointer(pointer).unwrap_or(&Value::Null);
        let is_on = |pointer: &str| *get(pointer) == true;
        let kinds = |pointer: &str| if get(pointer).is_array() { Kinds::Any } else { Kinds::Original };
        // The editor lists its formats in the order in which it prefers them.
        let mut formats = get("/textDocument/hover/contentFormat").as_array().into_iter().flatten();
        let format = formats.find(|format| *format == "markdown" || *format == "plaintext");
        Self {
            applies_edits: is_on("/workspace/applyEdit"),
            // Neovim announces only the resource operations, which cannot be sent any other way.
            versions_edits: is_on("/workspace/workspaceEdit/documentChanges")
                || get("/workspace/workspaceEdit/resourceOperations/0").is_string(),
            takes_action_literals: get("/textDocument/codeAction/codeActionLiteralSupport").is_object(),
            takes_preferred_actions: is_on("/textDocument/codeAction/isPreferredSupport"),
            prepares_renames: is_on("/textDocument/rename/prepareSupport"),
            shows_markdown: format.is_some_and(|format| format == "markdown"),
            answers_configuration: is_on("/workspace/configuration"),
            registers_configuration: is_on("/workspace/didChangeConfiguration/dynamicRegistration"),
            refreshes_hints: is_on("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: is_on("/workspace/codeLens/refreshSupport"),
            nests_symbols: is_on("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            shows_label_details: is_on("/textDocument/completion/completionItem/labelDetailsSupport"),
            asks: is_on("/experimental/enc/asks"),
            picks_several: is_on("/experimental/enc/picksSeveral"),
            shows_results: is_on("/experimental/enc/showsResults"),
            outline_kinds: kinds("/textDocument/documentSymbol/symbolKind/valueSet"),
            search_kinds: kinds("/workspace/symbol/symbolKind/valueSet"),
            completion_kinds: kinds("/textDocument/completion/completionItemKind/valueSet"),
        }
    }
}
