//! Items that can be read, but never as what the DM meant. `ac +2` would set the AC to 2, and `speed -10` deal damage.

use super::effect::Modified;
use super::grammar::{Node, Pair, Rule};
use crate::diagnostic::{Code, Diagnostic, quoted};

const COUNTERS: [&str; 5] = ["hp", "temp", "ac", "saves", "legendary"];

pub(super) fn misread(item: &Pair) -> Option<Diagnostic> {
    let text = item.as_str().to_lowercase();
    let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
    let rest = rest.trim_start_matches([' ', ':', '=']);
    let is_figure = word.parse::<Modified>().is_ok() || ["attacks", "saves"].contains(&word);
    let fault = |message: &str| {
        Diagnostic::at(Code::InvalidValue, item.cols(), format!("{} {message}", quoted(item.as_str())))
    };
    let is_effect = item.as_rule() == Rule::effect;
    let is_bare =
        is_effect && (rest.is_empty() || (word == "save" && rest.parse::<crate::rules::Ability>().is_ok()));
    if is_figure
        && (is_bare || (rest.starts_with('+') && word != "init") || (is_effect && rest.starts_with('-')))
    {
        let help = "A modifier goes in an effect's brackets, like `Shield (ac +5)`. Healing is just `+5`.";
        let doubt = fault("changes nothing by itself").help(help);
        return Some(if is_bare || word == "hp" {
            doubt
        } else {
            doubt.rewrite(item.cols(), format!("Bonus ({})", item.as_str()))
        });
    }
    let is_run_together =
        is_effect && COUNTERS.contains(&word) && rest.starts_with(|first: char| first.is_ascii_digit());
    is_run_together.then(|| {
        fault("cannot be read as one item").help("Put a comma between items, like `hp 30/68, -4, prone`.")
    })
}
