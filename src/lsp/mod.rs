//! The language server, which turns the protocol into calls on [`crate::ide`].
//!
//! Each of its modules uses only those above it in this list.
//!
//! - `editor` knows what the editor can take, and `config` reads the DM's settings.
//! - `uri` turns addresses into paths and back, and `protocol` is the only place where columns are UTF-16.
//! - `transport` carries the messages, and repairs those that the protocol's library would drop.
//! - `open` keeps one document in step with the editor, and `edit` makes the edits that are sent for it.
//! - `screen` serves the players' page, and keeps it on the fight that was last played in.
//! - `workspace` holds all the state but for slow work, which is in `background`.
//! - `features` words each answer in the protocol's types, and `capabilities` announces them.
//! - `backend` has what the handlers share.
//! - `questions` asks the DM, `commands` runs a command, and `server` and `own_requests` have the handlers.

mod backend;
mod background;
mod capabilities;
mod commands;
mod config;
mod edit;
mod editor;
mod features;
mod open;
mod own_requests;
mod protocol;
mod questions;
mod screen;
mod server;
mod transport;
mod uri;
mod workspace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use backend::Backend;
use tower_lsp_server::LspService;

/// Serves on standard input and output. Returns whether the editor asked for the end, as the protocol requires.
pub fn serve() -> std::io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let shut_down = Arc::new(AtomicBool::new(false));
    let (service, socket) = LspService::build(|client| Backend::new(client, Arc::clone(&shut_down)))
        .custom_method(features::status::METHOD, Backend::status)
        .custom_method(features::table::FIGHT, Backend::fight)
        .custom_method(features::table::WORDS, Backend::words)
        .custom_method(features::table::PREVIEW, Backend::preview)
        .custom_method(screen::METHOD, Backend::screen)
        .custom_method(transport::MALFORMED, Backend::malformed)
        .custom_method(transport::MISSED_CHANGE, Backend::missed_change)
        .finish();
    runtime.block_on(transport::serve(service, socket));
    // A pending read of standard input cannot be cancelled, and waiting for it would hang.
    runtime.shutdown_background();
    Ok(shut_down.load(Ordering::Relaxed))
}
