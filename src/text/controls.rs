//! Keeps users' words from acting on a terminal.

/// Without the control characters that would move the cursor or change the colour.
pub fn inert(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n' && letter != '\t', "\u{fffd}")
}
