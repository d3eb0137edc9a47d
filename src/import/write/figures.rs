//! The figures at the top of a stat block, from the source's words to ours.

use super::block::Block;
use crate::import::prose::{Dice, defences, pattern, written};
use crate::rules::{CREATURE_TYPES, SIZES};
use crate::text::capitalised;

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

/// Dice are written only if they give the printed number, since rolling them would otherwise change the monster.
pub fn hit_points(block: &mut Block, hp: &str, hit_dice: &str, constitution: i32) -> Option<String> {
    let only_dice = |text: &str| {
        text.trim_matches(['(', ')', ' '])
            .replace(['−', '–'], "-")
            .parse::<Dice>()
            .ok()
            .filter(|dice| dice.count > 0)
    };
    let (hp, hit_dice) = (hp.trim(), hit_dice.trim());
    if let Some(dice) = only_dice(if hp.is_empty() { hit_dice } else { hp }) {
        return Some(dice.to_string());
    }
    let (hp, hit_dice) = match hp.split_once('(') {
        Some((number, dice)) if only_dice(dice).is_some() => (number, dice),
        _ => (hp, hit_dice),
    };
    let number = block.number("Hit points", hp, 1..=1_000_000);
    // Some tools leave Constitution out of the dice.
    let with_bonus = |dice: Dice| Dice { bonus: i32::from(dice.count) * constitution, ..dice };
    let dice = only_dice(hit_dice)
        .into_iter()
        .flat_map(|dice| [dice, with_bonus(dice)])
        .find(|dice| Some(dice.average().max(1)) == number);
    if dice.is_none() && !hit_dice.is_empty() {
        block.comment(&format!("Hit dice: {}", hit_dice.trim_matches(['(', ')'])));
    }
    dice.map(|dice| dice.to_string()).or(number.map(|number| number.to_string()))
}

pub fn sort(block: &mut Block, text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let kind_of = |word: &str| {
        let singular = word.replace("ities", "ity");
        CREATURE_TYPES.into_iter().find(|kind| *kind == singular.trim_end_matches('s'))
    };
    let sizes: Vec<&str> = words
        .iter()
        .copied()
        .take_while(|word| SIZES.contains(word) || *word == "or")
        .filter(|word| *word != "or")
        .collect();
    let kind = words.iter().find_map(|word| kind_of(word));
    if words.iter().any(|word| {
        !SIZES.contains(word)
            && !matches!(*word, "or" | "of" | "swarm")
            && (kind.is_none() || kind_of(word) != kind)
    }) {
        block.comment(text);
    }
    let items = [
        kind.map(|kind| format!("type {kind}")),
        words.contains(&"swarm").then(|| "swarm".to_owned()),
        (!sizes.is_empty()).then(|| format!("size {}", sizes.join(" or "))),
    ];
    items.into_iter().flatten().collect()
}

pub fn speeds(block: &mut Block, text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let speed = pattern!(
        r"^(?:(walk|fly|swim|climb|burrow)\w*:? )?(\d{1,4}) *(?:ft|feet|')?[ .]*(?:\(hover\))?(?: *ft| *feet)?( *\(.*)?$"
    );
    let (mut found, mut is_whole) = (Vec::new(), true);
    for item in lower.split([',', ';']).map(str::trim).filter(|item| !matches!(*item, "" | "hover")) {
        let read = speed.captures(item);
        is_whole &= read.as_ref().is_some_and(|read| read.get(3).is_none());
        // Past the first, a speed with a note belongs to another form.
        let read = read.filter(|read| found.is_empty() || read.get(3).is_none());
        found.extend(read.and_then(|read| {
            Some((read.get(1).map_or("walk", |mode| mode.as_str()), read[2].parse::<u32>().ok()?))
        }));
    }
    if !is_whole {
        block.doubt(&format!("Speed: {text}"));
    }
    let item = |mode: &str| match mode {
        "hover" => lower.contains("hover").then(|| mode.to_owned()),
        _ => found
            .iter()
            .find(|(own, _)| *own == mode)
            .map(|(_, feet)| format!("{} {feet}", mode.replace("walk", "speed"))),
    };
    ["walk", "fly", "hover", "swim", "climb", "burrow"].into_iter().filter_map(item).collect()
}

pub fn defences(block: &mut Block, keyword: &'static str, text: &str) -> Vec<String> {
    let mut all: Vec<defences::Defence> = Vec::new();
    for printed in
        text.split(';').map(str::trim).filter(|part| !matches!(*part, "" | "-" | "—" | "none" | "None"))
    {
        let part = printed
            .to_lowercase()
            .replace('’', "'")
            .replace("non-magical", "nonmagical")
            .replace(" damage from non", " from non");
        let part =
            pattern!(r"nonmagical attacks$|nonmagical attacks( that)").replace(&part, "nonmagical weapons$1");
        let part = pattern!(r"attacks not made with (\w+) weapons").replace(&part, "weapons that aren't $1");
        // A limit on weapons covers the three kinds of damage that they deal, and nothing listed before them.
        let limited = pattern!(r"(bludgeoning|piercing|slashing).* from .*").find(&part);
        let plain = part[..limited.map_or(part.len(), |limited| limited.start())].split(',');
        let items = plain
            .filter(|item| !matches!(item.trim(), "" | "and"))
            .chain(limited.map(|limited| limited.as_str()));
        let Ok(read) = defences::read(keyword, items) else {
            block.doubt(&format!("{}: {printed}", capitalised(keyword)));
            continue;
        };
        for defence in read {
            match all
                .iter_mut()
                .find(|same| (same.qualifiers, same.only_if) == (defence.qualifiers, defence.only_if))
            {
                Some(same) => same.against.extend(defence.against),
                None => all.push(defence),
            }
        }
    }
    all.iter().map(written::defence).collect()
}
