//! An actor's resistances, immunities and vulnerabilities.

use serde_json::Value;

use crate::content::DefenceKind;
use crate::import::formats::value::{items, text};

pub fn all(traits: &Value) -> Vec<(DefenceKind, String)> {
    [
        (DefenceKind::Resist, "dr"),
        (DefenceKind::Immune, "di"),
        (DefenceKind::Immune, "ci"),
        (DefenceKind::Vulnerable, "dv"),
    ]
    .map(|(kind, key)| (kind, printed(&traits[key])))
    .into()
}

/// As a stat block prints them.
fn printed(list: &Value) -> String {
    let bypasses = text(&list["bypasses"]);
    let metal = match (bypasses.contains("sil"), bypasses.contains("ada")) {
        (true, true) => " that aren't silvered or adamantine",
        (true, false) => " that aren't silvered",
        (false, true) => " that aren't adamantine",
        (false, false) => "",
    };
    let limit =
        if bypasses.contains("mgc") { format!(" from nonmagical weapons{metal}") } else { metal.to_owned() };
    let (physical, others): (Vec<_>, Vec<_>) = items(&list["value"])
        .iter()
        .map(text)
        .partition(|kind| matches!(kind.as_str(), "bludgeoning" | "piercing" | "slashing"));
    let physical = if physical.is_empty() { String::new() } else { physical.join(", ") + &limit };
    [others.join("; "), physical, text(&list["custom"])].join("; ")
}
