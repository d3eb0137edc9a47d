//! What a creature, a class or a spell is, apart from any text.
//!
//! These types are owned and hashable, and have no places in them. `syntax` lowers text to them and prints them, the
//! importer reads sentences into them, and the exporters and the engine read them.

mod amount;
mod build;
mod circumstance;
mod class;
mod clause;
mod creature;
mod defence;
mod effect;
mod feature;
mod figures;
mod improvement;
mod modifier;
mod number;
mod rider;
mod senses;
mod spell;
mod spellcasting;
mod status;
mod steps;
mod trigger;
mod words;

pub use amount::Amount;
pub use build::{Armor, BattleLine, Build, HIT_DICE, OptionKind};
pub use circumstance::{Bound, Circumstance, State};
pub use class::{Benefit, Class, Grant};
pub use clause::{Capacity, Clause, Damage, Growth, Requirement, Shape};
pub use creature::{Attacks, Creature, Guesses, LegendaryUses, Movement, Pool};
pub use defence::{Change, Defence, DefenceKind, Defences, Protection, Qualifier, Quality};
pub use effect::{Duration, Effect, Implied, LAST_ROUND, Length, SavingThrow, Unit, Whose};
pub use feature::{BuiltInPool, Feature, FeatureKind};
pub use figures::{Figures, HitPoints, Init, Initiative, InitiativeBasis};
pub use improvement::{Gain, Improvement};
pub use modifier::{Modified, Modifier, Occasion, Recurring, RecurringKind, Timing};
pub use number::{LEAST_DC, Number, Term, Terms, Values};
pub use rider::{Ended, Rider, RiderKind};
pub use senses::{SKILLS, Sense};
pub use spell::{Spell, SpellDuration, SpellRange};
pub use spellcasting::{Casting, CastingOrigin, KnownSpell, SpellLimit, SpellList, slot_level, slot_pool};
pub use status::{Status, clamped};
pub use steps::{ActionId, Listed, MOST_PARTS, Step};
pub use trigger::{Response, Stage, Trigger};
pub use words::{Automation, Words, WordsKind};
