//! The language server: a thin shell that turns the protocol into calls on [`crate::ide`].
//!
//! - `server` has the handlers, `backend` what they share, `workspace` the state, and `background` slow work.
//! - `transport` carries the messages.
//! - `features` words each answer in the protocol's types, and `protocol` is the only place where columns are UTF-16.

mod backend;
mod background;
mod capabilities;
mod config;
mod features;
mod protocol;
mod server;
mod transport;
mod workspace;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp_server::{LspService, Server};

/// Serves on standard input and output. Returns whether the editor asked for the end, as the protocol requires.
pub fn serve() -> std::io::Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let shut_down = Arc::new(AtomicBool::new(false));
    let (service, socket) = LspService::build(|client| backend::Backend::new(client, Arc::clone(&shut_down)))
        .custom_method(features::status::METHOD, backend::Backend::status)
        .custom_method(transport::MALFORMED, backend::Backend::malformed)
        .finish();
    runtime.block_on(async {
        let ((input, output), (sifted, sieve)) = (transport::standard_streams(), tokio::io::duplex(64 << 10));
        tokio::spawn(transport::sift(input, sieve));
        // Hovers that wait for slow work must leave room for keystrokes.
        Server::new(sifted, output, socket).concurrency_level(64).serve(service).await
    });
    // A pending read of standard input cannot be cancelled, and waiting for it would hang.
    runtime.shutdown_background();
    Ok(shut_down.load(Ordering::Relaxed))
}
