//! The figures above a stat block's traits, which both transcriptions word alike.

use std::sync::Arc;

use enc::content::{Creature, HitPoints, Movement};
use enc::import::prose::{pattern, senses, with_average};
use enc::rules::{Ability, Cr};
use regex::{Captures, Regex};

use crate::model::Result;

/// Matches a pattern that the source must fit.
pub fn find<'a>(pattern: &Regex, text: &'a str) -> Result<Captures<'a>> {
    pattern.captures(text).ok_or_else(|| format!("expected /{pattern}/ in `{text}`"))
}

/// Gives the singular type of `Fiend (Demon)` or `swarm of Tiny beasts`, and whether it is a swarm.
pub fn creature_type(text: &str) -> Result<(String, bool)> {
    let lower = text.to_lowercase();
    let found = pattern!(
        r"^(swarm of tiny )?(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid",
        r"|monstrosity|ooze|plant|undead)s?(?: \(\w+\))?$"
    )
    .captures(&lower)
    .ok_or_else(|| format!("unknown creature type `{text}`"))?;
    Ok((found[2].to_owned(), found.get(1).is_some()))
}

pub fn size(text: &str) -> Result<String> {
    let lower = text.to_lowercase();
    let known = |size| matches!(size, "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan");
    if lower.split(" or ").all(known) { Ok(lower) } else { Err(format!("unknown size `{text}`")) }
}

pub fn cr(text: &str) -> Result<Cr> {
    text.parse().map_err(|()| format!("unknown CR `{text}`"))
}

pub fn hit_points(dice: &str, max: i32) -> Result<HitPoints> {
    Ok(HitPoints { dice: Some(Arc::new(with_average(dice, max)?)), ..max.into() })
}

/// Every creature has a walking speed, if only one of 0, and its speeds stand in one order.
pub fn set_speed(creature: &mut Creature, mode: &str, feet: i32) -> Result<()> {
    let movement: Movement =
        mode.replace("walk", "speed").parse().map_err(|_| format!("unknown speed `{mode}`"))?;
    creature.speeds.insert(0, (movement, feet));
    creature.speeds.push((Movement::Walk, 0));
    creature.speeds.sort_by_key(|&(movement, _)| movement as u8);
    creature.speeds.dedup_by_key(|&mut (movement, _)| movement);
    Ok(())
}

/// A save is kept only if it is not the score's modifier.
pub fn set_ability(creature: &mut Creature, ability: Ability, score: i32, save: Option<i32>) {
    creature.figures.scores[ability as usize] = Some(score);
    creature.saves.extend(save.filter(|&save| save != Ability::modifier(score)).map(|save| (ability, save)));
}

/// It needs the scores to have been set.
pub fn set_senses(creature: &mut Creature, [skills, senses, languages]: [&str; 3]) -> Result<()> {
    senses::add_skills(creature, skills)?;
    senses::add_senses(creature, senses)?;
    senses::add_languages(creature, languages);
    Ok(())
}
