//! Accepts connections, and closes old ones so that those that stall can never keep a player out.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

/// A page follows the fight by keeping a request for this path open.
pub const EVENTS: &str = "/events";

// Together these stay below 256, which is how many files macOS lets a program have open.
const MOST_FOLLOWERS: usize = 100;
const MOST_OTHERS: usize = 100;

const LONGEST_WAIT_FOR_A_REQUEST: Duration = Duration::from_secs(10);

/// Runs until it is dropped.
pub async fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.task.is_finished());
        let (mut followers, mut others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|connection| connection.is_follower.load(Ordering::Relaxed));
        match accepted {
            Ok((stream, _)) => {
                others.push(Connection::start(stream, routes.clone()));
                close_oldest(&mut followers, MOST_FOLLOWERS).await;
                close_oldest(&mut others, MOST_OTHERS).await;
                // The new connection's request is read before later connections can push it out.
                tokio::task::yield_now().await;
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // The system allows fewer open files than our limits do, and reading the fight needs one too.
            Err(_) => {
                let larger = if followers.len() > others.len() { &mut followers } else { &mut others };
                close_oldest(larger, larger.len() / 2).await;
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        }
        followers.append(&mut others);
        open = followers;
    }
}

/// A page whose connection is closed opens another by itself.
async fn close_oldest(connections: &mut Vec<Connection>, kept: usize) {
    for mut connection in connections.drain(..connections.len().saturating_sub(kept)) {
        connection.task.abort();
        _ = (&mut connection.task).await;
    }
}

struct Connection {
    task: JoinHandle<hyper::Result<()>>,
    is_follower: Arc<AtomicBool>,
}

impl Connection {
    fn start(stream: TcpStream, routes: Router) -> Self {
        let is_follower = Arc::new(AtomicBool::new(false));
        let (routes, flag) = (TowerToHyperService::new(routes), Arc::clone(&is_follower));
        let service = service_fn(move |request: Request<_>| {
            flag.store(request.uri().path() == EVENTS, Ordering::Relaxed);
            routes.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_WAIT_FOR_A_REQUEST)
            .serve_connection(TokioIo::new(stream), service);
        Self { task: tokio::spawn(connection), is_follower }
    }
}

/// A screen that was stopped must not go on answering those who kept their connection.
impl Drop for Connection {
    fn drop(&mut self) {
        self.task.abort();
    }
}
