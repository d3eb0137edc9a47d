//! Carries messages between the editor and the protocol's library, which is stricter than editors are.

mod framing;
mod requests;
mod spellings;
mod streams;

use serde::Deserialize;
use spellings::Spellings;
use tokio_stream::{Stream, StreamExt};
use tower::ServiceExt;
use tower_lsp_server::jsonrpc::{Request, Response};
use tower_lsp_server::ls_types::Uri;
use tower_lsp_server::{ClientSocket, LanguageServer, Loopback, LspService, Server};

/// A message that cannot be read is turned into this request, so that it is answered with an error.
pub const MALFORMED: &str = "enc/malformed";

/// A change that cannot be read is turned into this notification, with a [`MissedChange`].
pub const MISSED_CHANGE: &str = "enc/missedChange";

#[derive(Deserialize)]
pub struct MissedChange {
    /// It is `None` if the change could have been to any document.
    pub uri: Option<Uri>,
}

/// Hovers that wait for slow work must leave room for keystrokes.
const MOST_HANDLERS: usize = 64;

/// Runs until the editor sends `exit` or goes away.
pub async fn serve(service: LspService<impl LanguageServer>, socket: ClientSocket) {
    let (input, output) = streams::standard_streams();
    let (reader, writer) = tokio::io::duplex(64 << 10);
    tokio::spawn(framing::forward(input, writer));

    let spellings = Spellings::default();
    let (incoming, outgoing) = (spellings.clone(), spellings.clone());
    let service = service
        .map_request(move |request| requests::repair(incoming.correct(request)))
        .map_response(move |response: Option<Response>| Some(outgoing.restore_in_response(response?)));
    Server::new(reader, output, Socket { socket, spellings })
        .concurrency_level(MOST_HANDLERS)
        .serve(service)
        .await;
}

/// Carries the server's own requests and notifications.
struct Socket {
    socket: ClientSocket,
    spellings: Spellings,
}

impl Loopback for Socket {
    type RequestStream = Box<dyn Stream<Item = Request> + Unpin>;
    type ResponseSink = <ClientSocket as Loopback>::ResponseSink;

    fn split(self) -> (Self::RequestStream, Self::ResponseSink) {
        let (requests, responses) = self.socket.split();
        (Box::new(requests.map(move |request| self.spellings.restore_in_request(request))), responses)
    }
}
