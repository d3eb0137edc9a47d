//! The two editions' tables and arithmetic, as pure functions. Knows nothing of files.
//!
//! A value that has rules is a type that cannot be wrong: there is no level 21 and no CR 1/3.

mod advancement;
mod budget;
mod conditions;
mod cr;
mod d20;
mod difficulty;
mod edition;
mod lazy;
mod level;
mod multiplier;
mod rests;
mod slots;
mod terms;
mod tier;
mod xp;

pub use advancement::Advancement;
pub use budget::Budget;
pub use conditions::{Consequence, DEADLY_EXHAUSTION, Exhaustion, concentration_dc};
pub use cr::Cr;
pub use d20::{AttackResult, RollMode};
pub use difficulty::{Difficulty, Forces};
pub use edition::{Edition, Reading};
pub use lazy::LazyBenchmark;
pub use level::Level;
pub use multiplier::{Multiplier, PartySize};
pub use rests::Rest;
pub use slots::{SlotTable, Slots, fit_in_one_turn};
pub use terms::{Ability, CLASSES, CREATURE_TYPES, Condition, DamageType, MEDIUM, SIZES};
pub use tier::Tier;
pub use xp::Xp;
