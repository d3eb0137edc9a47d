//! The handlers of the requests that are ours, and not the protocol's.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::TextDocumentPositionParams;

use super::backend::{Backend, refused};
use super::features::{status, table};
use super::screen::{self, Audience, Showing};
use crate::model::Refusal;
use crate::view::Address;

impl Backend {
    pub async fn status(&self, at: TextDocumentPositionParams) -> Result<Option<status::Status>> {
        self.answer(&at.text_document.uri, |open, _| status::at(&open.file, at.position.line as usize))
    }

    pub async fn fight(&self, at: TextDocumentPositionParams) -> Result<Option<table::Fight>> {
        self.answer(&at.text_document.uri, |open, _| Some(table::fight(open, at.position.line as usize)))
    }

    pub async fn words(&self, params: table::WordsParams) -> Result<Option<Vec<String>>> {
        self.answer(&params.at.text_document.uri, |open, _| Some(table::words(open, &params)))
    }

    pub async fn preview(&self, params: table::PreviewParams) -> Result<Option<Vec<table::Preview>>> {
        self.answer(&params.text_document.uri, |open, _| Some(table::previews(open)))
    }

    /// Starts the players' screen, changes who can see it, or stops it.
    pub async fn screen(&self, params: screen::Params) -> Result<Option<Address>> {
        let audience = params.audience;
        if let Some(old) = self.with(|workspace| workspace.screen.take_if(|own| own.audience != audience))? {
            old.stop().await;
        }
        if audience == Audience::Nobody {
            return Ok(None);
        }
        let shown = self.with(|workspace| {
            let showing = workspace.screen.take().map_or_else(|| Showing::start(audience), Ok)?;
            let address = showing.address.clone();
            workspace.show(showing, params.uri.as_ref(), params.line);
            std::io::Result::Ok(Some(address))
        })?;
        shown.map_err(|error| refused(Refusal(format!("The players' screen cannot be started: {error}."))))
    }
}
