//! `enc import`, and the action that does the same for a pasted stat block.

mod books;
mod dnd_beyond;
mod editor;
mod formats;
mod foundry;
mod foundry_characters;
mod inheritance;
mod mistakes;
mod names;
mod parties;
mod round_trip;
mod sentences;
mod spreadsheets;

use crate::support::{enc, problems, show};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/it/import/fixtures/{name}")).unwrap().replace("\r\n", "\n")
}

/// Whatever is imported is also clean and canonical.
#[track_caller]
fn imported(source: &str) -> String {
    let text = enc(&["import", "-"], source).ok();
    assert_eq!(problems(&show(&text)), [""; 0], "{text}");
    assert_eq!(enc(&["fmt", "-"], &text).ok(), text);
    text
}
