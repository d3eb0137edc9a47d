//! Figures for a creature that has only a challenge rating. They are the Lazy GM's: see `CREDITS.md`.

use std::sync::Arc;

use crate::content::{Amount, Attacks, Clause, Creature, Damage, Feature, FeatureKind, Figures, HitPoints};
use crate::rules::Cr;

/// AC, hit points, attack bonus, attacks, and the damage of each, from CR 0 up.
const BY_CR: [(i32, i32, i32, u32, &str); 34] = [
    (10, 3, 2, 1, "1d4"),
    (11, 9, 3, 1, "1d6+1"),
    (11, 13, 3, 1, "1d6+2"),
    (12, 22, 4, 2, "1d4+2"),
    (12, 33, 5, 2, "1d8+2"),
    (13, 45, 5, 2, "2d6+2"),
    (13, 65, 5, 2, "2d8+3"),
    (14, 84, 6, 2, "3d8+1"),
    (15, 95, 7, 3, "3d6+2"),
    (15, 112, 7, 3, "3d6+4"),
    (15, 130, 7, 3, "3d8+3"),
    (15, 136, 7, 3, "3d10+2"),
    (16, 145, 8, 3, "3d10+3"),
    (17, 155, 9, 4, "3d8+3"),
    (17, 165, 9, 4, "3d10+2"),
    (17, 175, 9, 4, "3d10+3"),
    (18, 184, 10, 4, "4d8+3"),
    (19, 196, 11, 4, "4d10"),
    (19, 210, 11, 5, "3d10+3"),
    (19, 229, 11, 5, "4d8+3"),
    (20, 246, 12, 5, "3d12+3"),
    (21, 266, 13, 5, "4d10+1"),
    (21, 285, 13, 5, "4d10+2"),
    (21, 300, 13, 5, "4d12"),
    (22, 325, 14, 5, "4d12+4"),
    (23, 350, 15, 5, "4d12+8"),
    (23, 375, 15, 5, "6d10+4"),
    (23, 400, 15, 5, "6d10+8"),
    (24, 430, 16, 5, "6d10+11"),
    (25, 460, 17, 5, "6d10+15"),
    (25, 490, 17, 5, "6d10+19"),
    (25, 540, 17, 5, "6d10+22"),
    (26, 600, 18, 5, "6d10+26"),
    (27, 666, 19, 5, "6d10+29"),
];

pub(super) fn typical(cr: Cr) -> Creature {
    const NAME: &str = "Attack";
    let (ac, max, bonus, attacks, dice) = BY_CR[Cr::all().position(|own| own == cr).unwrap_or_default()];
    let mut clauses = vec![Clause::Attack(bonus.into()), Clause::Reach(5)];
    clauses.extend(dice.parse().map(|dice| Clause::Damage(Damage::new(dice, Vec::new()))));
    Creature {
        figures: Figures { ac: Some(ac), hp: Some(HitPoints::from(max)), ..Figures::default() },
        multiattacks: vec![vec![Attacks { count: Amount::Fixed(attacks), choices: vec![NAME.to_owned()] }]],
        features: vec![Arc::new(Feature::new(FeatureKind::Action, NAME, clauses))],
        ..Creature::default()
    }
}
