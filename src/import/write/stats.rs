//! A monster as the body of a `creature` block.

use strum::VariantArray;

use super::block::Block;
use super::{features, figures, names};
use crate::content::{Creature, FeatureKind, Figures, Init};
use crate::import::prose::pattern;
use crate::import::record::{Read, SourceMonster};
use crate::rules::{Ability, Cr, Xp};

pub const XP: std::ops::RangeInclusive<i64> = 0..=100_000_000;

pub fn block(name: &str, monster: &SourceMonster) -> Read<Block> {
    if name.is_empty() {
        return Err("This monster has no name.".to_owned());
    }
    let mut block = Block::default();
    let mut creature = Creature { figures: worth(&mut block, name, monster)?, ..Creature::default() };
    figures::sort(&mut block, &mut creature, &monster.sort);
    creature.figures.ac = small(&mut block, "AC", &monster.ac, 0..=99);
    for (at, &ability) in Ability::VARIANTS.iter().enumerate() {
        let score = small(&mut block, &ability.to_string(), &monster.scores[at], 1..=30);
        let save = small(&mut block, "Save", &monster.saves[at], -99..=99);
        creature.figures.scores[at] = score;
        if save != score.map(Ability::modifier) {
            creature.saves.extend(save.map(|save| (ability, save)));
        }
    }
    let constitution = creature.figures.score(Ability::Constitution).map_or(0, Ability::modifier);
    creature.figures.hp = figures::hit_points(&mut block, &monster.hp, &monster.hit_dice, constitution);
    figures::speeds(&mut block, &mut creature, &monster.speed);
    // 2024 prints the score in brackets, which is only the modifier plus 10.
    let init = pattern!(r"\s*\(\d+\)\s*$").replace(&monster.init, "");
    creature.figures.init = small(&mut block, "Initiative", &init, -99..=99).map(Init::Modifier);
    for (kind, text) in &monster.defences {
        creature.defences.extend(figures::defences(&mut block, *kind, text));
    }
    figures::senses(&mut block, &mut creature, monster);

    monster.doubts.iter().for_each(|doubt| block.doubt(doubt));
    monster.notes.iter().for_each(|note| block.comment(note));
    block.unread.extend(features::add(&mut creature, monster));
    let legendary = monster.legendary.trim();
    if !legendary.is_empty() || creature.features.iter().any(|own| own.kind == FeatureKind::Legendary) {
        creature.legendary_uses = Some(features::legendary_uses(&mut block, legendary));
    }
    block.set_creature(&creature);
    Ok(block)
}

fn small(block: &mut Block, label: &str, text: &str, range: std::ops::RangeInclusive<i64>) -> Option<i32> {
    block.number(label, text, range)?.try_into().ok()
}

/// Its CR and XP, without which it cannot be rated.
fn worth(block: &mut Block, name: &str, monster: &SourceMonster) -> Read<Figures> {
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
    let has_attack = monster.passages.iter().any(|own| pattern!(r"(?i)attack( roll)?:").is_match(&own.text));
    let xp = block
        .number("XP", &monster.xp, XP)
        .or((has_attack && cr.is_some_and(|cr| cr.eighths() == 0)).then_some(10));
    if cr.is_none() && xp.is_none() && monster.base.is_none() {
        return Err(format!("{name} has no CR. Give it one, and import it again."));
    }
    let as_xp = |xp: i64| Xp(xp.unsigned_abs());
    Ok(Figures {
        cr,
        xp: xp.map(as_xp).filter(|&xp| cr.map(Cr::xp) != Some(xp)),
        lair_xp: block.number("XP in its lair", &monster.lair_xp, XP).map(as_xp),
        ..Figures::default()
    })
}
