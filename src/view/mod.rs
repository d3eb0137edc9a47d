//! The players' screen: a read-only page that follows a fight, by server-sent events.
//!
//! It serves a [`Screen`] and three fixed files. It never sees the DM's text.

mod connections;
mod hosts;

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub use hosts::Hosts;
use tokio::sync::watch;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use crate::tracker::Screen;

/// Asking is simpler than being told, and also works for editors that save by renaming and for network drives.
const PAUSE: Duration = Duration::from_millis(200);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

/// Runs until the program is stopped. `look` is asked again and again, and gives `None` to leave the screen as it is.
pub fn serve(
    listener: TcpListener,
    hosts: Hosts,
    mut look: impl FnMut() -> Option<Screen> + Send + 'static,
) -> io::Result<()> {
    let (sender, screen) = watch::channel(look().unwrap_or_default());
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(PAUSE);
            if let Some(new) = look().filter(|new| *new != *sender.borrow()) {
                sender.send_replace(new);
            }
        }
    });
    let file = |kind: &'static str, text: &'static str| {
        get(move || async move { ([(header::CONTENT_TYPE, kind)], text) })
    };
    let routes = Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/screen.css", file("text/css; charset=utf-8", include_str!("page/screen.css")))
        .route("/screen.js", file("text/javascript; charset=utf-8", include_str!("page/screen.js")))
        .route(connections::EVENTS, get(events))
        .with_state(screen)
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { connections::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

async fn events(State(screen): State<watch::Receiver<Screen>>) -> impl IntoResponse {
    let event = |screen: Screen| {
        Ok::<_, Infallible>(
            Event::default()
                .retry(Duration::from_secs(1))
                .data(serde_json::to_string(&screen).unwrap_or_default()),
        )
    };
    Sse::new(WatchStream::new(screen).map(event)).keep_alive(KeepAlive::default())
}

async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    if !host.is_some_and(|host| hosts.allows(host)) {
        return (
            StatusCode::FORBIDDEN,
            "This screen is not shown under that name. The DM can add it with --allow-host.\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
