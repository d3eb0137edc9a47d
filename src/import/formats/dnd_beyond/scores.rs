//! The six ability scores.

use serde_json::Value;

use super::modifiers::Modifier;
use crate::import::formats::value::{ABILITY_NAMES, items, text, total, whole};
use crate::import::prose::pattern;
use crate::import::sheet::Figure;

/// `ability` counts from 0, and D&D Beyond's numbers for them from 1.
pub fn score(data: &Value, modifiers: &[Modifier], ability: usize) -> Figure {
    let number = (ability + 1).to_string();
    let stored =
        |list: &str| whole(&items(&data[list]).iter().find(|one| text(&one["id"]) == number)?["value"]);
    if let Some(score) = stored("overrideStats").filter(|&score| score > 0) {
        return Ok(score);
    }
    let subject = format!("{}-score", ABILITY_NAMES[ability]);
    let (mut sum, mut least) = (stored("stats").ok_or("the source has none.")?, 0);
    let (mut most, mut raised, mut raised_in_words) = (20, 0, 0);
    for modifier in modifiers {
        let amount = || modifier.fixed().ok_or_else(|| modifier.described());
        if modifier.is("bonus", &subject) {
            sum = total([sum, amount()?]);
            let words = text(&modifier.data["restriction"]);
            let Some(limit) = pattern!(r"(?i)\+(\d) to .*maximum|maximum\D*(\d\d)").captures(&words) else {
                continue;
            };
            let figure =
                |group: usize| limit.get(group).and_then(|found| found.as_str().parse().ok()).unwrap_or(0);
            raised_in_words = total([raised_in_words, figure(1)]);
            most = most.max(figure(2));
        } else if modifier.is("set", &subject) {
            least = least.max(amount()?);
        } else if modifier.is("bonus", "ability-score-maximum") && text(&modifier.data["statId"]) == number {
            raised = total([raised, amount()?]);
        }
    }
    // The words usually repeat what another modifier says.
    let most = most.max(20 + raised.max(raised_in_words));
    Ok((sum.min(most) + stored("bonusStats").unwrap_or(0)).max(least))
}
