//! The language server: a thin shell that turns the protocol into calls on [`crate::ide`].
//!
//! - `server` has the handlers, and `workspace` the state that they share.
//! - `protocol` is the only place where our types meet the protocol's, and where columns are UTF-16.

mod actions;
mod capabilities;
mod config;
mod protocol;
mod server;
mod workspace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp_server::{LspService, Server};

/// Serves on standard input and output. Returns whether the editor asked for the end, as the protocol requires.
pub fn serve() -> std::io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let shut_down = Arc::new(AtomicBool::new(false));
    let (service, socket) = LspService::new(|client| server::Backend::new(client, Arc::clone(&shut_down)));
    runtime.block_on(Server::new(tokio::io::stdin(), tokio::io::stdout(), socket).serve(service));
    // A pending read of standard input cannot be cancelled, and waiting for it would hang.
    runtime.shutdown_background();
    Ok(shut_down.load(Ordering::Relaxed))
}
