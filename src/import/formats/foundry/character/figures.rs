//! A character's figures, from an actor whose effects have been applied.

use serde_json::Value;

use super::classes;
use crate::import::formats::foundry::armor;
use crate::import::formats::foundry::formula::Actor;
use crate::import::formats::value::{first, text, total, whole};
use crate::import::prose::ABILITIES;
use crate::import::sheet::{Figure, SheetFigures};
use crate::rules::{Ability, Edition};

pub fn all(actor: Actor, edition: Option<Edition>) -> SheetFigures {
    let ac = &actor.0["system"]["attributes"]["ac"];
    SheetFigures {
        ac: armor::class(actor).ok_or_else(|| format!("a part of it is not understood. It has {}", text(ac))),
        hp: hit_points(actor),
        init: initiative(actor, edition),
        scores: ABILITIES.map(|ability| score(actor, ability)),
        saves: ABILITIES.map(|ability| save(actor, ability)),
    }
}

fn score(actor: Actor, ability: &str) -> Figure {
    let score = &actor.0["system"]["abilities"][ability]["value"];
    if score.is_null() {
        return Err("the source has none.".to_owned());
    }
    whole(score).ok_or_else(|| text(score))
}

fn modifier(actor: Actor, ability: &str) -> Figure {
    score(actor, ability).map(Ability::modifier).map_err(|_| format!("it needs the score of {ability}."))
}

fn proficiency(actor: Actor) -> Figure {
    actor.known_proficiency().ok_or_else(|| text(&actor.0["system"]["attributes"]["prof"]))
}

fn sum<const N: usize>(actor: Actor, formulas: [&Value; N]) -> Figure {
    formulas.into_iter().map(|formula| actor.number(formula).ok_or_else(|| text(formula))).sum()
}

/// What is added to every `save` or `check` of an ability. Version 6 moves each field under `roll`.
fn bonuses(actor: Actor, ability: &str, roll: &str) -> Figure {
    let system = &actor.0["system"];
    let (own, rolls) = (&system["abilities"][ability], &system["rolls"]["ability"]);
    let old = sum(actor, [&own["bonuses"][roll], &system["bonuses"]["abilities"][roll]])?;
    Ok(old + sum(actor, [&own[roll]["roll"]["bonus"], &rolls[roll]["bonus"], &rolls["bonus"]])?)
}

fn has_flag(actor: Actor, name: &str) -> bool {
    actor.0["flags"]["dnd5e"][name] == true
}

fn save(actor: Actor, ability: &str) -> Figure {
    let system = &actor.0["system"];
    let own = sum(actor, [&system["abilities"][ability]["proficient"]])?;
    let all = sum(actor, [&system["rolls"]["ability"]["save"]["proficiency"]])?;
    let is_proficient = own > 0 || all > 0 || has_flag(actor, "diamondSoul");
    let proficiency = if is_proficient { proficiency(actor)? } else { 0 };
    Ok(modifier(actor, ability)? + proficiency + bonuses(actor, ability, "save")?)
}

fn initiative(actor: Actor, edition: Option<Edition>) -> Figure {
    let init = &actor.0["system"]["attributes"]["init"];
    let ability = first([&init["ability"], &"dex".into()]);
    let is_alert = has_flag(actor, "initiativeAlert");
    let is_athlete =
        has_flag(actor, "remarkableAthlete") && ["str", "dex", "con"].contains(&ability.as_str());
    let is_jack = has_flag(actor, "jackOfAllTrades");
    let features = match edition {
        _ if !is_alert && !is_athlete && !is_jack => 0,
        Some(Edition::Of2024) if is_alert => proficiency(actor)?,
        Some(Edition::Of2024) => 0,
        Some(Edition::Of2014) => {
            let half =
                if is_athlete || is_jack { (proficiency(actor)? + i32::from(is_athlete)) / 2 } else { 0 };
            half + if is_alert { 5 } else { 0 }
        }
        None => return Err("its features differ between the editions, and the source names none.".to_owned()),
    };
    let own = sum(actor, [&init["bonus"], &init["roll"]["bonus"]])?;
    Ok(modifier(actor, &ability)? + features + own + bonuses(actor, &ability, "check")?)
}

fn hit_points(actor: Actor) -> Figure {
    let hp = &actor.0["system"]["attributes"]["hp"];
    if !text(&hp["max"]).is_empty() {
        return whole(&hp["max"]).ok_or_else(|| text(&hp["max"]));
    }
    let (constitution, each_level) = (modifier(actor, "con")?, sum(actor, [&hp["bonuses"]["level"]])?);
    let mut gains = vec![sum(actor, [&hp["bonuses"]["overall"]])?];
    for class in classes::all(actor.0) {
        // An enchantment could have changed the levels since they were checked.
        for level in 1..=whole(&class["system"]["levels"]).unwrap_or(1).min(20) {
            let rolled = rolled(class, level)
                .ok_or_else(|| format!("none were taken for level {level} of {}.", text(&class["name"])))?;
            gains.push((rolled + constitution).max(1) + each_level);
        }
    }
    Ok(total(gains))
}

fn rolled(class: &Value, level: i32) -> Option<i32> {
    let die = first([&class["system"]["hd"]["denomination"], &class["system"]["hitDice"]]);
    let sides = whole(&die.trim_start_matches('d').into());
    let taken = &classes::advancements(class, "HitPoints").next()?["value"][level.to_string()];
    match taken.as_str() {
        Some("max") => sides,
        Some("avg") => Some(sides? / 2 + 1),
        _ => whole(taken),
    }
}
