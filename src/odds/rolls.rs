//! The game's rolls as plans. They take their rules from where the combat engine takes them.

use super::Plan;
use crate::dice::Dice;
use crate::rules::{AttackResult, RollMode};

/// Two d20s can fall in this many ways.
const WAYS: u64 = 400;

/// An attack roll against an AC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub bonus: i32,
    pub ac: i32,
    pub mode: RollMode,
    pub critical_from: i32,
}

/// A roll that succeeds in so many of its ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    successes: u64,
    ways: u64,
}

fn ways(mode: RollMode, counts: impl Fn(i32) -> bool) -> u64 {
    (1..=20)
        .flat_map(|first| (1..=20).map(move |second| mode.keep(first, second)))
        .filter(|&natural| counts(natural))
        .count() as u64
}

impl Attack {
    fn ways(self, strike: AttackResult) -> u64 {
        ways(self.mode, |natural| {
            AttackResult::of(natural, Some(natural + self.bonus - self.ac), self.critical_from)
                == Some(strike)
        })
    }

    pub fn chance_to_hit(self) -> f64 {
        1.0 - self.ways(AttackResult::Miss) as f64 / WAYS as f64
    }

    /// `on_hit` is told whether the hit is critical.
    pub fn plan(self, on_hit: impl Fn(bool) -> Plan) -> Plan {
        let outcomes = [
            (AttackResult::Miss, Plan::fixed(0)),
            (AttackResult::Hit, on_hit(false)),
            (AttackResult::Critical, on_hit(true)),
        ];
        Plan::Either(outcomes.map(|(strike, plan)| (self.ways(strike), plan)).into())
    }
}

impl Test {
    pub fn saving_throw(bonus: i32, dc: i32, mode: RollMode) -> Self {
        Self { successes: ways(mode, |natural| natural + bonus >= dc), ways: WAYS }
    }

    /// One die that must show `needed` or more. A face under `rerolled_under` is rerolled, once.
    pub fn die(sides: u32, needed: u32, rerolled_under: u32) -> Self {
        let from = |face: u32| u64::from(sides + 1).saturating_sub(face.max(1).into());
        let (sides, rerolled) = (u64::from(sides), u64::from(sides) - from(rerolled_under));
        Self {
            successes: from(needed.max(rerolled_under)) * sides + rerolled * from(needed),
            ways: sides * sides,
        }
    }

    pub fn chance_to_fail(self) -> f64 {
        (self.ways - self.successes) as f64 / self.ways as f64
    }

    pub fn plan(self, success: Plan, failure: Plan) -> Plan {
        Plan::Either(vec![(self.successes, success), (self.ways - self.successes, failure)])
    }
}

impl Plan {
    pub fn damage(dice: &Dice, critical: bool) -> Self {
        Self::of_node(dice.root(), 1 + usize::from(critical)).not_negative()
    }
}
