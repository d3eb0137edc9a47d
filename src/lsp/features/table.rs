//! Our own requests for what an editor shows at the table.

use serde::{Deserialize, Serialize};
use tower_lsp_server::ls_types::{TextDocumentIdentifier, TextDocumentPositionParams};

use crate::cards::Card;
use crate::ide::{self, Panel};
use crate::lsp::open::Open;
use crate::tracker::{self, LogLine};

pub const FIGHT: &str = "enc/fight";
pub const WORDS: &str = "enc/words";
pub const PREVIEW: &str = "enc/preview";

#[derive(Serialize)]
pub struct Fight {
    panel: Option<Panel>,
    /// The panel's card, for an editor that shows only text.
    card: Option<String>,
    log: Vec<Vec<LogLine>>,
}

#[derive(Deserialize)]
pub struct WordsParams {
    #[serde(flatten)]
    pub at: TextDocumentPositionParams,
    typed: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreviewParams {
    pub text_document: TextDocumentIdentifier,
}

#[derive(Serialize)]
pub struct Preview {
    line: usize,
    card: Card,
}

pub fn fight(open: &Open, line: usize) -> Fight {
    let panel = ide::panel(&open.file, line);
    let card = panel.as_ref().and_then(|panel| panel.card.as_ref()).map(Card::plain);
    Fight { panel, card, log: open.log.steps().map(<[_]>::to_vec).collect() }
}

pub fn words(open: &Open, params: &WordsParams) -> Vec<String> {
    let encounter = tracker::at_line(&open.file, params.at.position.line as usize).ok();
    tracker::completions(&open.file, encounter, &params.typed)
}

pub fn previews(open: &Open) -> Vec<Preview> {
    ide::previews(&open.file).into_iter().map(|(line, card)| Preview { line, card }).collect()
}
