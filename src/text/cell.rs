//! Keeps users' words as text in CSV.

use super::inert;

/// A spreadsheet would run text that starts like a formula.
pub fn cell_text(text: &str) -> String {
    let text = inert(text);
    if text.starts_with(['=', '+', '-', '@', '\t']) { format!("'{text}") } else { text }
}
