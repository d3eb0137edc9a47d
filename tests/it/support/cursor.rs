//! In a test's text, `$0` marks the cursor.

use serde_json::{Value, json};

const MARK: &str = "$0";

pub fn at(line: usize, character: usize) -> Value {
    json!({"line": line, "character": character})
}

/// Gives the text as the editor holds it.
pub fn unmarked(text: &str) -> String {
    text.replace(MARK, "")
}

/// Gives the position of the mark, with its column in UTF-16.
#[track_caller]
pub fn marked_position(text: &str) -> Option<Value> {
    let (before, after) = text.split_once(MARK)?;
    assert!(!after.contains(MARK), "there are two cursors in {text:?}");
    let start_of_line = before.rsplit('\n').next().unwrap();
    Some(at(before.matches('\n').count(), start_of_line.encode_utf16().count()))
}

/// Gives the position of the mark in an excerpt, which must occur in the text exactly once.
#[track_caller]
pub fn position_in(text: &str, excerpt: &str) -> Value {
    let plain = unmarked(excerpt);
    assert_eq!(text.matches(&plain).count(), 1, "{plain:?} must occur once in {text:?}");
    marked_position(&text.replace(&plain, excerpt)).expect("the excerpt has no cursor")
}
