//! The figures at the top of a stat block, from the source's words to ours.

use std::sync::Arc;

use super::block::Block;
use crate::content::{Creature, Defence, DefenceKind, HitPoints, Movement};
use crate::dice::{Dice, Plain};
use crate::import::prose::{defences, pattern, senses};
use crate::import::record::SourceMonster;
use crate::rules::{CREATURE_TYPES, SIZES};
use crate::text::capitalised;

/// Dice are written only if they give the printed number, since rolling them would otherwise change the monster.
pub fn hit_points(block: &mut Block, hp: &str, hit_dice: &str, constitution: i32) -> Option<HitPoints> {
    let only_dice = |text: &str| {
        text.trim_matches(['(', ')', ' '])
            .replace(['−', '–'], "-")
            .parse::<Plain>()
            .ok()
            .filter(|dice| dice.count > 0)
    };
    let (hp, hit_dice) = (hp.trim(), hit_dice.trim());
    if let Some(dice) = only_dice(if hp.is_empty() { hit_dice } else { hp }) {
        return points(dice.average().max(1), Some(dice));
    }
    let (hp, hit_dice) = match hp.split_once('(') {
        Some((number, dice)) if only_dice(dice).is_some() => (number, dice),
        _ => (hp, hit_dice),
    };
    let number = block.number("Hit points", hp, 1..=1_000_000);
    // Some tools leave Constitution out of the dice.
    let with_bonus = |dice: Plain| Plain { bonus: i32::from(dice.count) * constitution, ..dice };
    let dice = only_dice(hit_dice)
        .into_iter()
        .flat_map(|dice| [dice, with_bonus(dice)])
        .find(|dice| Some(dice.average().max(1)) == number);
    if dice.is_none() && !hit_dice.is_empty() {
        block.comment(&format!("Hit dice: {}", hit_dice.trim_matches(['(', ')'])));
    }
    points(number?, dice)
}

fn points(max: i64, dice: Option<Plain>) -> Option<HitPoints> {
    let dice = dice.and_then(|dice| Dice::try_from(dice).ok()).map(Arc::new);
    Some(HitPoints { max: max.try_into().ok()?, current: None, dice, level: None })
}

pub fn sort(block: &mut Block, creature: &mut Creature, text: &str) {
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
    creature.creature_type = kind.map(str::to_owned);
    creature.is_swarm = words.contains(&"swarm");
    creature.size = (!sizes.is_empty()).then(|| sizes.join(" or "));
}

pub fn speeds(block: &mut Block, creature: &mut Creature, text: &str) {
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
            let movement = read.get(1).and_then(|mode| mode.as_str().parse().ok()).unwrap_or(Movement::Walk);
            Some((movement, read[2].parse::<i32>().ok()?))
        }));
    }
    if !is_whole {
        block.doubt(&format!("Speed: {text}"));
    }
    found.sort_by_key(|&(movement, _)| movement as u8);
    found.dedup_by_key(|&mut (movement, _)| movement);
    (creature.speeds, creature.hovers) = (found, lower.contains("hover"));
}

pub fn senses(block: &mut Block, creature: &mut Creature, monster: &SourceMonster) {
    if let Err(left) = senses::add_skills(creature, &monster.skills) {
        block.doubt(&format!("Skills: {left}"));
    }
    if let Err(left) = senses::add_senses(creature, &monster.senses) {
        block.doubt(&format!("Senses: {left}"));
    }
    senses::add_languages(creature, &monster.languages);
}

pub fn defences(block: &mut Block, kind: DefenceKind, text: &str) -> Vec<Defence> {
    let mut all: Vec<Defence> = Vec::new();
    for printed in text
        .split(';')
        .map(str::trim)
        .filter(|part| !matches!(*part, "" | "-" | "—" | "none" | "None" | "False"))
    {
        let part = printed
            .to_lowercase()
            .replace('’', "'")
            .replace("non-magical", "nonmagical")
            .replace(" damage from non", " from non");
        let part = pattern!(r"^damage from (nonmagical)")
            .replace(&part, "bludgeoning, piercing, and slashing from $1");
        let part =
            pattern!(r"nonmagical attacks$|nonmagical attacks( that)").replace(&part, "nonmagical weapons$1");
        let part = pattern!(r"attacks not made with (\w+) weapons").replace(&part, "weapons that aren't $1");
        // A limit on weapons covers the three kinds of damage that they deal, and nothing listed before them.
        let limited = pattern!(r"(bludgeoning|piercing|slashing).* from .*").find(&part);
        let plain = part[..limited.map_or(part.len(), |limited| limited.start())].split(',');
        let items = plain
            .filter(|item| !matches!(item.trim(), "" | "and"))
            .chain(limited.map(|limited| limited.as_str()));
        let (mut known, unknown): (Vec<_>, Vec<_>) =
            items.partition(|item| defences::read(kind, [*item]).is_ok());
        // Words like `while in dim light` may limit all that stands before them.
        let is_a_limit = |item: &&str| {
            item.split_whitespace().count() > 1 && Some(*item) != limited.map(|own| own.as_str())
        };
        if unknown.iter().any(is_a_limit) {
            known.clear();
        }
        let read = defences::read(kind, known.iter().copied()).unwrap_or_default();
        if read.is_empty() || !unknown.is_empty() {
            let words =
                if read.is_empty() { printed.to_owned() } else { unknown.join(",").trim().to_owned() };
            block.doubt(&format!("{}: {words}", capitalised(&kind.to_string())));
        }
        for defence in read {
            match all.iter_mut().find(|same| {
                (&same.qualifiers, &same.circumstance) == (&defence.qualifiers, &defence.circumstance)
            }) {
                Some(same) => {
                    same.damage.extend(defence.damage);
                    same.conditions.extend(defence.conditions);
                }
                None => all.push(defence),
            }
        }
    }
    all
}
