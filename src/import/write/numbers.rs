//! The number that a source's words for a figure start with.

use crate::import::prose::pattern;

/// Gives the number and the words after it. `12 + PB` and `2d6` do not start with one that stands alone.
pub fn leading_number(text: &str) -> Option<(i64, &str)> {
    let found = pattern!(
        r"^([+−–-]?(?:\d{1,3}(?:[,\u{a0}\u{202f}]\d{3})+|\d+))(?:[.,]0)?(?:$|\s*(\(.*|[,;] .*)|\s+(\pL.*))"
    )
    .captures(text)?;
    let after = found.get(2).or(found.get(3)).map_or("", |after| after.as_str());
    let number = found[1].replace(['−', '–'], "-").replace([',', '\u{a0}', '\u{202f}'], "").parse().ok()?;
    (!pattern!(r"^(plus|times|per|x|to)\b|^d ?\d").is_match(after)).then_some((number, after))
}
