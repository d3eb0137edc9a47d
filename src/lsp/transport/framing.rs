//! Cuts the input into messages, and passes on only what the library can read, since it stops at the first that it cannot.

use std::io;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Request, Response};

use super::{MALFORMED, MISSED_CHANGE};
use crate::lsp::protocol::BROKEN_CHARACTER;

const LONGEST_HEADER: u64 = 64 << 10;

pub async fn forward(input: impl AsyncRead + Unpin, mut output: impl AsyncWrite + Unpin) -> io::Result<()> {
    let mut input = BufReader::new(input);
    while let Some(headers) = read_headers(&mut input).await? {
        if headers.skipped_a_change {
            write(&mut output, &missed_change()).await?;
        }
        let mut body = Vec::new();
        (&mut input).take(headers.length).read_to_end(&mut body).await?;
        if is_well_formed(&body) {
            write(&mut output, &body).await?;
            continue;
        }
        let body = mark_broken_characters(&body);
        if is_well_formed(&body) {
            write(&mut output, &body).await?;
            continue;
        }
        if may_be_a_change(&body) {
            write(&mut output, &missed_change()).await?;
        }
        write(&mut output, &malformed(&body)).await?;
    }
    output.shutdown().await
}

struct Headers {
    length: u64,
    /// What came before them may have been a change whose own headers were wrong.
    skipped_a_change: bool,
}

/// Reads past the next headers, and past anything else before them. Returns `None` at the end of the input.
async fn read_headers(input: &mut BufReader<impl AsyncRead + Unpin>) -> io::Result<Option<Headers>> {
    let (mut length, mut skipped_a_change, mut line) = (None, false, Vec::new());
    while (&mut *input).take(LONGEST_HEADER).read_until(b'\n', &mut line).await? > 0 {
        skipped_a_change |= may_be_a_change(&line);
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = text.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if let Some(length) = length
            && text.trim().is_empty()
        {
            return Ok(Some(Headers { length, skipped_a_change }));
        }
        line.clear();
    }
    Ok(None)
}

async fn write(output: &mut (impl AsyncWrite + Unpin), body: &[u8]) -> io::Result<()> {
    output.write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()).await
}

/// The library reads a message whole before it looks at its keys, and so refuses more than its types alone would.
fn is_well_formed(body: &[u8]) -> bool {
    serde_json::from_slice::<Value>(body).is_ok_and(|message| {
        Request::deserialize(&message).is_ok() || Response::deserialize(&message).is_ok()
    })
}

/// Replaces each half of a surrogate pair that stands alone, and each byte that is not UTF-8.
fn mark_broken_characters(body: &[u8]) -> Vec<u8> {
    // Whole pairs and other escapes are matched too, so that no match starts in the middle of one.
    const PATTERN: &str = r"(?x-u)
          \\u [dD][89abAB][[:xdigit:]]{2} \\u [dD][c-fC-F][[:xdigit:]]{2}
        | (?<half> \\u [dD][89a-fA-F][[:xdigit:]]{2} | \xED [\xA0-\xBF] [\x80-\xBF] )
        | \\.";
    #[expect(clippy::expect_used, reason = "the pattern is fixed, and the tests use it")]
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATTERN).expect("a valid pattern"));

    let mark = BROKEN_CHARACTER.to_string().into_bytes();
    let without_halves = ESCAPES.replace_all(body, |found: &Captures| {
        if found.name("half").is_some() { mark.clone() } else { found[0].to_vec() }
    });
    let mut marked = Vec::new();
    for chunk in without_halves.utf8_chunks() {
        marked.extend(chunk.valid().as_bytes());
        marked.extend(mark.repeat(chunk.invalid().len()));
    }
    marked
}

fn may_be_a_change(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.contains("/didChange\"") || text.contains("\"contentChanges\"")
}

fn missed_change() -> Vec<u8> {
    json!({"jsonrpc": "2.0", "method": MISSED_CHANGE, "params": {}}).to_string().into()
}

fn malformed(body: &[u8]) -> Vec<u8> {
    let message = serde_json::from_slice::<Value>(body).unwrap_or_default();
    let id = message.get("id").filter(|id| id.is_string() || id.is_i64());
    json!({"jsonrpc": "2.0", "id": id, "method": MALFORMED}).to_string().into()
}
