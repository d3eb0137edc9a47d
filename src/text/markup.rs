//! Keeps users' words as text in HTML and SVG.

/// The result is also safe between an attribute's double quotes. Control characters, which XML forbids, become spaces.
pub fn markup_text(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    escaped.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}
