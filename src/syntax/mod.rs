//! Text to lines to blocks, with spans.
//!
//! Each line is parsed alone, from its text and a small [`Context`](outline::Context). So one bad line never
//! hides another, and an edit only costs the lines that it changed. Values are checked here; whatever depends
//! on which names are known is left to the model.

mod action;
mod canonical;
mod canonical_line;
mod class;
mod count;
mod date;
mod document;
mod edits;
mod effect;
mod entry;
mod gear;
mod grammar;
mod header;
mod highlight;
mod keyword;
mod layout;
mod ledger;
mod line;
mod markdown;
mod name_parts;
mod odds;
mod outline;
mod property;
mod row;
mod row_slips;
mod stat;
mod value;
pub mod vocabulary;

pub use action::{BuiltInPool, Clause, Damage, Feature, FeatureKind, Measure};
pub use canonical::{block_name, written_name};
pub use canonical_line::{canonical_line, row_start};
pub use class::{Benefit, ClassItem};
pub use count::{Amount, Count, NUMBER_WORDS};
pub use document::{Document, Flavor, MOST_ALIKE};
pub use effect::{Duration, Effect, Modified, Modifier, SavingThrow};
pub use entry::{Entry, repeated};
pub use header::Title;
pub use highlight::{Highlight, highlights};
pub use keyword::{Keyword, Side};
pub use ledger::{Award, Gain, Played};
pub use line::{Line, Statement};
pub use odds::{D20Step, Keep, Step};
pub use outline::{Block, BlockKind, Context, Section, mix};
pub use property::{ClassLevel, Flag, HitPoints, Init, Property, unknown_property};
pub use row::{Change, Quality, Row, RowItem};
pub use stat::{Attacks, Defence, DefenceKind, Movement, Qualifier, Stat};
pub use value::{LAST_ROUND, Located, level};
