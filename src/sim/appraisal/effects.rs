//! How much an effect helps or hinders its bearer, and for how long.

use enumset::EnumSet;

use crate::combat::Sheet;
use crate::content::{DefenceKind, Duration, Effect, Modified, Modifier, Occasion, RecurringKind};
use crate::rules::{Consequence, DamageType, Edition};

/// Each point on a d20 changes the hits by about this share, and advantage is worth about so many points.
const EACH_POINT: f32 = 0.075;
const ADVANTAGE: f32 = 4.5;

/// About this share of all harm comes with a save.
const SAVED_AGAINST: f32 = 0.3;

const LONGER_THAN_ANY_FIGHT: f32 = 10.0;

/// What an effect does each round. What helps its bearer is above 0, except in `of_turns`.
#[derive(Default)]
pub(super) struct Shares {
    /// Of the damage of its bearer's attacks.
    pub of_attacks: f32,
    /// On each hit.
    pub damage: f32,
    /// Of the damage that its bearer would take.
    pub of_harm_taken: f32,
    /// So much of all that its bearer does is lost.
    pub of_turns: f32,
}

pub(super) fn shares(effect: &Effect, bearer: &Sheet, edition: Edition) -> Shares {
    let mut shares = Shares::default();
    if !effect.conditions().is_empty() && effect.conditions().is_subset(bearer.defences.conditions)
        || effect.condition.is_some_and(|own| bearer.defences.conditions.contains(own))
    {
        return shares;
    }
    let conditions =
        (effect.conditions() - bearer.defences.conditions).iter().flat_map(|own| own.implies() | own);
    let mut consequences: EnumSet<Consequence> =
        conditions.flat_map(|own| own.consequences(edition)).collect();
    for modifier in &effect.modifiers {
        match modifier {
            Modifier::Consequence(own) => consequences |= *own,
            Modifier::Bonus { to, amount, .. } => {
                let mean = (amount.min() + amount.max()) as f32 / 2.0;
                match to {
                    Modified::Attack => shares.of_attacks += mean * EACH_POINT,
                    Modified::Damage => shares.damage += mean,
                    Modified::Ac => shares.of_harm_taken += mean * EACH_POINT * (1.0 - SAVED_AGAINST),
                    Modified::Save => shares.of_harm_taken += mean * EACH_POINT * SAVED_AGAINST,
                    _ => {}
                }
            }
            Modifier::Recurring(own) if matches!(own.kind, RecurringKind::Damage(_)) => {
                shares.of_harm_taken -= 0.1
            }
            _ => {}
        }
    }
    for defence in effect.defences().filter(|own| own.kind != DefenceKind::Vulnerable) {
        shares.of_harm_taken += if defence.damage.contains(&DamageType::Slashing) { 0.35 } else { 0.03 };
    }
    let edge = ADVANTAGE * EACH_POINT;
    for consequence in consequences {
        match consequence {
            Consequence::CannotAct | Consequence::NoActions | Consequence::Away => shares.of_turns = 1.0,
            Consequence::AttacksHelped => shares.of_attacks += edge,
            Consequence::AttacksHindered => shares.of_attacks -= edge,
            Consequence::OneAttack | Consequence::HalfDamage => shares.of_attacks -= 0.5,
            Consequence::HardToHit => shares.of_harm_taken += edge * (1.0 - SAVED_AGAINST),
            Consequence::EasyToHit => shares.of_harm_taken -= edge * (1.0 - SAVED_AGAINST),
            Consequence::SavesHelped => shares.of_harm_taken += edge * SAVED_AGAINST,
            Consequence::ResistsAll => shares.of_harm_taken += 0.5,
            Consequence::SurvivesOnce => shares.of_harm_taken += 0.1,
            Consequence::SparesSource | Consequence::NoSpeed => shares.of_attacks -= 0.05,
            _ => {}
        }
    }
    if shares.of_turns > 0.0 {
        shares.of_attacks = 0.0;
        // Only the party leaves such a foe alone, and so keeps the hold.
        if bearer.is_character && (effect.ends_on(Occasion::Damage) || effect.ends_on(Occasion::HarmBySource))
        {
            shares.of_turns = 0.3;
        }
    }
    shares
}

pub(super) fn is_for_one_attack(effect: &Effect) -> bool {
    effect.ends_on(Occasion::Attack)
}

/// `fails` is the chance that its bearer fails a save to end it.
pub(super) fn rounds(effect: &Effect, fails: f32) -> f32 {
    let is_brief =
        is_for_one_attack(effect) || effect.ends_on(Occasion::Attacked) || effect.outlasts_any_spell();
    let longest = match &effect.duration {
        _ if is_brief => return if effect.ends_on(Occasion::Attack) { 1.0 } else { 0.5 },
        Some(Duration::For(length)) => (length.rounds() as f32).min(LONGER_THAN_ANY_FIGHT),
        Some(_) => 1.0,
        None => LONGER_THAN_ANY_FIGHT,
    };
    if effect.save_ends.is_some() { longest.min(1.0 / (1.0 - fails).max(0.1)) } else { longest }
}
