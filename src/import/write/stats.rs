//! A monster as the body of a `creature` block.

use super::block::Block;
use super::features::Features;
use super::{figures, names};
use crate::import::prose::{ABILITIES, pattern};
use crate::import::record::{Monster, Read};
use crate::rules::{Ability, Cr};

pub const XP: std::ops::RangeInclusive<i64> = 0..=100_000_000;

pub fn block(name: &str, monster: &Monster) -> Read<Block> {
    if name.is_empty() {
        return Err("This monster has no name.".to_owned());
    }
    let mut block = Block::default();
    let features = Features::read(monster);
    let mut identity = worth(&mut block, name, monster, features.has_attack)?;
    identity.extend(figures::sort(&mut block, &monster.sort));
    block.line(identity.join(", "));

    let scores: [Option<i64>; 6] =
        std::array::from_fn(|at| block.number(ABILITIES[at], &monster.scores[at], 1..=30));
    let modifier = |at: usize| scores[at].and_then(|score| i32::try_from(score).ok()).map(Ability::modifier);
    let mut body = Vec::from_iter(block.number("AC", &monster.ac, 0..=99).map(|ac| format!("ac {ac}")));
    let hp = figures::hit_points(&mut block, &monster.hp, &monster.hit_dice, modifier(2).unwrap_or(0));
    body.extend(hp.map(|hp| format!("hp {hp}")));
    body.extend(figures::speeds(&mut block, &monster.speed));
    block.line(body.join(", "));
    block.line(
        (0..6)
            .filter_map(|at| Some(format!("{} {}", ABILITIES[at], scores[at]?)))
            .collect::<Vec<_>>()
            .join(", "),
    );

    let mut bonuses = Vec::new();
    for (at, ability) in ABILITIES.iter().enumerate() {
        let save = block
            .number("Save", &monster.saves[at], -99..=99)
            .filter(|&save| Some(save) != modifier(at).map(i64::from));
        bonuses.extend(save.map(|save| format!("save {ability} {save:+}")));
    }
    // 2024 prints the score in brackets, which is only the modifier plus 10.
    let init = pattern!(r"\s*\(\d+\)\s*$").replace(&monster.init, "");
    bonuses.extend(block.number("Initiative", &init, -99..=99).map(|init| format!("init {init:+}")));
    block.line(bonuses.join(", "));
    let defences: Vec<_> = monster
        .defences
        .iter()
        .flat_map(|(keyword, text)| figures::defences(&mut block, keyword, text))
        .collect();
    block.line(defences.join(", "));

    monster.doubts.iter().for_each(|doubt| block.doubt(doubt));
    monster.notes.iter().for_each(|note| block.comment(note));
    features.write(&mut block, monster);
    block.check("creature Imported");
    Ok(block)
}

/// Its CR and XP, without which it cannot be rated.
fn worth(block: &mut Block, name: &str, monster: &Monster, has_attack: bool) -> Read<Vec<String>> {
    let printed = pattern!(r"(?i)^cr ?| ?\([\d,]+ xp\)$").replace_all(monster.cr.trim(), "");
    let cr = match printed.parse::<Cr>() {
        Ok(cr) => Some(cr),
        Err(()) if matches!(&*printed, "" | "-" | "—" | "–") => None,
        Err(()) => {
            return Err(format!(
                "The CR of {name} is “{}”. A CR is 0, 1/8, 1/4, 1/2, or 1 to 30.",
                names::tidy(&printed)
            ));
        }
    };
    // At CR 0, the books give 10 XP for a monster that can attack.
    let xp = block
        .number("XP", &monster.xp, XP)
        .or((has_attack && cr.is_some_and(|cr| cr.eighths() == 0)).then_some(10));
    if cr.is_none() && xp.is_none() && monster.base.is_none() {
        return Err(format!("{name} has no CR. Give it one, and import it again."));
    }
    let items = [
        cr.map(|cr| format!("cr {cr}")),
        xp.filter(|&xp| cr.is_none_or(|cr| cr.xp().0 != xp.unsigned_abs())).map(|xp| format!("xp {xp}")),
        block.number("XP in its lair", &monster.lair_xp, XP).map(|xp| format!("lair xp {xp}")),
    ];
    Ok(items.into_iter().flatten().collect())
}
