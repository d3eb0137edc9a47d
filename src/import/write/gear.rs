//! The names under which a character's items are listed.

use super::block::Block;
use crate::import::prose::pattern;
use crate::import::sheet::SourceItem;
use crate::text::key;

/// What is not in use becomes a comment.
pub fn in_use(block: &mut Block, items: &[SourceItem]) -> Vec<String> {
    let (mut used, mut stowed, mut unattuned) = (Vec::new(), Vec::new(), Vec::new());
    for item in items {
        let name = ordinary_name(item).unwrap_or_else(|| item.name.clone());
        if !item.is_equipped {
            stowed.push(name);
        } else if item.lacks_attunement {
            // Without its magic, it is still a sword or a shield.
            used.push(item.base.clone());
            unattuned.push(name);
        } else {
            if item.is_weapon && ordinary_name(item).is_none() {
                let kind = if item.base.is_empty() {
                    "weapon".to_owned()
                } else {
                    with_bonus(&item.base, item.bonus)
                };
                block.doubt(&format!("Attack with {name}: it is a {kind}, and may have figures of its own."));
            }
            used.push(name);
        }
    }
    for (label, names) in [("Not equipped", stowed), ("Not attuned", unattuned)] {
        if !names.is_empty() {
            block.comment(&format!("{label}: {}", names.join(", ")));
        }
    }
    used
}

/// `+1 Longsword` for `Longsword, +1`. An item with a name of its own has none.
fn ordinary_name(item: &SourceItem) -> Option<String> {
    let plus = pattern!(r"^\+(\d) |,? \(?\+(\d)\)?$");
    let bare = plus.replace(&item.name, "");
    // Older items have their bonus only in their name and their formulas.
    let named =
        plus.captures(&item.name).and_then(|found| found.get(1).or(found.get(2))?.as_str().parse().ok());
    let bonus = if item.bonus == 0 { named.unwrap_or(0) } else { item.bonus };
    // D&D Beyond has `Crossbow, Light` and `Leather`, where the books have `Light Crossbow` and `Leather Armor`.
    let words = |name: &str| {
        let name = key(&name.replace(',', " "));
        let mut words: Vec<String> =
            name.split(' ').filter(|word| *word != "armor").map(str::to_owned).collect();
        words.sort();
        words
    };
    (!item.base.is_empty() && words(&bare) == words(&item.base)).then(|| with_bonus(&item.base, bonus))
}

fn with_bonus(base: &str, bonus: i32) -> String {
    if bonus == 0 { base.to_owned() } else { format!("{bonus:+} {base}") }
}
