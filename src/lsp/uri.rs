//! Turns the editor's addresses into paths and back.
//!
//! The `url` crate does the work, since the protocol's library loses the host of a Windows path like `\\server\share`.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use tower_lsp_server::ls_types::Uri;
use url::Url;

/// RFC 3986 allows none of these in a path.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Gives `None` for a buffer that is not a file, such as `untitled:Untitled-1`, though an unsaved file may have a full
/// path already. Outside Windows, a file on another host has no path either.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let (scheme, rest) = uri.as_str().split_once(':')?;
    let is_unsaved = scheme.eq_ignore_ascii_case("untitled") && rest.starts_with('/');
    if !scheme.eq_ignore_ascii_case("file") && !is_unsaved {
        return None;
    }
    Url::parse(&format!("file:{rest}")).ok()?.to_file_path().ok()
}

/// The path must be a full one.
pub fn from_path(path: &Path) -> Option<Uri> {
    parse_loosely(Url::from_file_path(path).ok()?.as_str())
}

/// Reads an address in which some characters that need escaping were left as they are.
pub fn parse_loosely(address: &str) -> Option<Uri> {
    let mut pieces = address.split('%');
    let mut escaped = utf8_percent_encode(pieces.next()?, FORBIDDEN).to_string();
    for piece in pieces {
        let is_an_escape = piece.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        escaped.push_str(if is_an_escape { "%" } else { "%25" });
        escaped.extend(utf8_percent_encode(piece, FORBIDDEN));
    }
    escaped.parse().ok()
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_path_on_the_network_keeps_its_host() {
        for (address, path) in [
            ("file://server/share/a.enc", r"\\server\share\a.enc"),
            ("file://wsl.localhost/Ubuntu/home/a.enc", r"\\wsl.localhost\Ubuntu\home\a.enc"),
        ] {
            assert_eq!(to_path(&address.parse().unwrap()), Some(path.into()));
            assert_eq!(from_path(Path::new(path)).unwrap().as_str(), address);
        }
    }
}
