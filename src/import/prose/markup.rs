//! What Obsidian and its plugins wrap around the words of a stat block.

use regex::Captures;

use crate::pattern;

/// Gives what a reader sees of links and of Dice Roller's spans.
pub fn without_markup(text: &str) -> String {
    if !text.contains(['[', '`']) {
        return text.to_owned();
    }
    let text =
        pattern!(r"`dice[+-]?: *([^`|]*?) *(\|[^`]*)?`(?: \(`?([^()`]*)`?\))?").replace_all(text, roll);
    // Foundry's `[[/roll]]` and `[[lookup …]]` stand for figures, and are not links.
    let text = pattern!(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]").replace_all(&text, |found: &Captures| {
        let is_link = !found[0].starts_with("[[/") && !found[0].starts_with("[[lookup");
        found[usize::from(is_link)].to_owned()
    });
    pattern!(r"\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)").replace_all(&text, "$1").replace('`', "")
}

/// A span has a formula, perhaps options, and perhaps the same figure again in brackets.
fn roll(found: &Captures) -> String {
    let (formula, bracket) = (&found[1], found.get(3).map(|bracket| bracket.as_str()));
    let squeezed = |text: &str| text.replace(' ', "");
    let bonus = pattern!(r"^1?d20 *([+-] *\d+)$").captures(formula).map(|bonus| squeezed(&bonus[1]));
    let figure = bonus.unwrap_or_else(|| formula.to_owned());
    let shown = found.get(2).and_then(|options| pattern!(r"\|text\((\d+)\)").captures(options.as_str()));
    match (shown, bracket.filter(|bracket| squeezed(bracket) != squeezed(&figure))) {
        (_, Some(other)) => format!("{figure} ({other})"),
        (Some(average), None) => format!("{} ({figure})", &average[1]),
        (None, None) => figure,
    }
}
