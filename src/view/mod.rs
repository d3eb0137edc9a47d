//! The players' screen: a read-only page that follows a fight, by server-sent events.
//!
//! It serves a [`Screen`] and three fixed files. It never sees the DM's text.

mod address;
mod connections;
mod hosts;

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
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

const USUAL_PORT: u16 = 5020;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

/// With no port, it takes the usual one, or any other if that is taken.
pub fn listen(host: IpAddr, port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((host, port));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

/// Runs until it is dropped.
pub async fn serve(listener: TcpListener, hosts: Hosts, screen: watch::Receiver<Screen>) -> io::Result<()> {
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
    connections::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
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
