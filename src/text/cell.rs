//! Keeps users' words as text in CSV.

/// A spreadsheet would run text that starts like a formula.
pub fn cell_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}
