//! Finding, reading and rewriting files, for the two shells. Nothing above them touches the disk.

pub mod library;
mod read;
mod replace;
mod search;
mod write;

pub use read::{Stored, Unreadable};
pub use replace::replace;
pub use search::{search, search_for};
use write::cache_folder;
pub use write::{create, data_copy};

/// The system's words for what went wrong, without its error number.
pub fn cause(error: &std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
        std::io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
