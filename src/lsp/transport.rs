//! The bytes between the editor and the protocol's library.

use std::io;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Request, Response};

/// What a malformed message is turned into, so that it is answered with an error.
pub const MALFORMED: &str = "enc/malformed";

const LONGEST_HEADER: u64 = 64 << 10;

type Input = Box<dyn AsyncRead + Send + Unpin>;
type Output = Box<dyn AsyncWrite + Send + Unpin>;

/// tokio reads and writes these on other threads, and waking those is much of a keystroke's time in a small file.
/// So a pipe or a socket, which is what editors give, is used directly.
pub fn standard_streams() -> (Input, Output) {
    #[cfg(unix)]
    if let Ok(streams) = direct_streams() {
        return streams;
    }
    (Box::new(tokio::io::stdin()), Box::new(tokio::io::stdout()))
}

#[cfg(unix)]
fn direct_streams() -> io::Result<(Input, Output)> {
    use std::fs::File;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::fs::FileTypeExt;

    use tokio::net::UnixStream;
    use tokio::net::unix::pipe;

    let (input, output) = (
        File::from(io::stdin().as_fd().try_clone_to_owned()?),
        File::from(io::stdout().as_fd().try_clone_to_owned()?),
    );
    let kinds = [input.metadata()?.file_type(), output.metadata()?.file_type()];
    let socket = |file: File| {
        let socket = std::os::unix::net::UnixStream::from(OwnedFd::from(file));
        socket.set_nonblocking(true).and_then(|()| UnixStream::from_std(socket))
    };
    if kinds.iter().all(FileTypeExt::is_socket) {
        Ok((Box::new(socket(input)?), Box::new(socket(output)?)))
    } else if kinds.iter().all(FileTypeExt::is_fifo) {
        Ok((Box::new(pipe::Receiver::from_file(input)?), Box::new(pipe::Sender::from_file(output)?)))
    } else {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Passes on whole, well-formed messages, since the library stops for good at the first that is not.
pub async fn sift(input: Input, mut output: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut input = BufReader::new(input);
    while let Some(length) = content_length(&mut input).await? {
        let mut body = Vec::new();
        (&mut input).take(length).read_to_end(&mut body).await?;
        if !is_well_formed(&body) {
            let id = serde_json::from_slice::<Value>(&body)
                .ok()
                .and_then(|mut message| message.get_mut("id").map(Value::take));
            body = json!({"jsonrpc": "2.0", "id": id.filter(|id| id.is_string() || id.is_i64()), "method": MALFORMED}).to_string().into();
        }
        output
            .write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat())
            .await?;
    }
    output.shutdown().await
}

/// Reads past the next headers, and past any noise before them. `None` at the end of the input.
async fn content_length(input: &mut BufReader<Input>) -> io::Result<Option<u64>> {
    let (mut length, mut line) = (None, Vec::new());
    while (&mut *input).take(LONGEST_HEADER).read_until(b'\n', &mut line).await? > 0 {
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match text.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse().ok(),
            None if text.trim().is_empty() && length.is_some() => return Ok(length),
            None => {}
        }
        line.clear();
    }
    Ok(None)
}

/// The library reads a message whole before it looks at its keys, and so refuses more than its types alone would.
fn is_well_formed(body: &[u8]) -> bool {
    use serde::Deserialize;

    serde_json::from_slice::<Value>(body).is_ok_and(|message| {
        Request::deserialize(&message).is_ok() || Response::deserialize(&message).is_ok()
    })
}
