//! Numbers as a spreadsheet formats them.

use crate::import::prose::pattern;

/// Without its thousands separators and `,00`. Anything else is given back as it is.
/// `None` if there is no telling whether it has thousands or decimals. `usual` is a figure that settles that.
pub fn plain(cell: &str, delimiter: char, usual: Option<u64>) -> Option<String> {
    let number = pattern!(r"^([+−–-]?)(\d{1,3}(?:([.,'’ \u{a0}\u{202f}])\d{3})+|\d+)([.,]00?)?$");
    let Some(found) = number.captures(cell) else { return Some(cell.to_owned()) };
    let digits = found[2].replace(|letter: char| !letter.is_ascii_digit(), "");
    // Countries with a decimal comma part their cells with semicolons.
    let decimal = if delimiter == ';' { "," } else { "." };
    let may_be_decimal = found.get(3).is_some_and(|separator| separator.as_str() == decimal)
        && found.get(4).is_none()
        && found[2].matches(decimal).count() == 1;
    let is_settled = usual.is_some_and(|usual| digits.parse() == Ok(usual) || !digits.ends_with("000"));
    (!may_be_decimal || is_settled).then(|| format!("{}{digits}", &found[1]))
}
