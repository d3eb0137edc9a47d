//! Items that can be read, but never as what the DM meant. `ac +2` would set the AC to 2, and `speed -10` deal damage.

use super::grammar::{Node, Pair, Rule};
use super::value;
use crate::content::Modified;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Ability, Condition};
use crate::text::Cols;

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
    let is_bare = is_effect && (rest.is_empty() || (word == "save" && rest.parse::<Ability>().is_ok()));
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
    if is_effect && word == "concentrating" {
        let help =
            "A length or a source goes on the effect, like `Bless (concentration) by Aria for 1 minute`.";
        let bare = item.child(Rule::effect_name).filter(|name| name.cols() != item.cols());
        let fault = fault("cannot be read as concentration").help(help);
        return Some(fault.suggest(bare.as_ref().map(Pair::as_str)));
    }
    let is_run_together =
        is_effect && COUNTERS.contains(&word) && rest.starts_with(|first: char| first.is_ascii_digit());
    is_run_together.then(|| {
        fault("cannot be read as one item").help("Put a comma between items, like `hp 30/68, -4, prone`.")
    })
}

/// In `Hexed ac -2` and `exhaustion +1`, the number would change hit points.
pub(super) fn modifier_as_change(before: &Pair, change: &Pair) -> Option<Diagnostic> {
    let gap = change.get_input().get(before.as_span().end()..change.as_span().start())?;
    if (before.as_rule(), change.as_rule()) != (Rule::effect, Rule::change) || gap.contains([',', ';']) {
        return None;
    }
    let (name, amount) = (before.as_str(), change.as_str());
    let at = Cols::new(before.cols().start, change.cols().end);
    let fault = |message: &str| {
        Diagnostic::at(Code::InvalidValue, at, format!("{} {message}", quoted(&format!("{name} {amount}"))))
    };
    if name.parse() == Ok(Condition::Exhaustion) && value::whole(amount).is_some_and(|step| step.abs() <= 2) {
        let help = "Write the level, like `exhaustion 2`. For hit points, put a comma before the number.";
        return Some(fault("would change hit points, not exhaustion").help(help));
    }
    let is_figure = |word: &str| word.parse::<Modified>().is_ok() || word.eq_ignore_ascii_case("saves");
    let (mut label, _) = name.rsplit_once(' ').filter(|(_, last)| is_figure(last))?;
    if let Some((shorter, _)) = label.rsplit_once(' ').filter(|(_, last)| last.eq_ignore_ascii_case("save")) {
        label = shorter;
    }
    let help = "A modifier goes in an effect's brackets. For hit points, put a comma before the number.";
    let bracketed = format!("{label} ({} {amount})", name[label.len()..].trim_start());
    Some(fault("would change hit points, and nothing else").help(help).rewrite(at, bracketed))
}
