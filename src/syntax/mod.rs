//! Text to lines to blocks, with spans.
//!
//! Each line is parsed alone, from its text and a small [`Context`](outline::Context). So one bad line never
//! hides another, and an edit only costs the lines that it changed. Values are checked here; whatever depends
//! on which names are known is left to the model.

mod canonical_line;
mod class;
mod count;
mod date;
mod document;
mod edits;
mod effect;
mod entry;
mod feature;
mod gear;
mod grammar;
mod header;
mod highlight;
mod keyword;
mod layout;
mod ledger;
mod line;
pub mod lower;
mod markdown;
mod name_parts;
mod number;
mod odds;
mod outline;
mod print;
mod property;
mod rider;
mod row;
mod row_slips;
mod spell;
mod stat;
mod table;
mod value;
pub mod vocabulary;

pub use canonical_line::{canonical_line, row_start};
pub use class::ClassItem;
pub use count::{Count, NUMBER_WORDS};
pub use document::{Document, Flavor, MOST_ALIKE};
pub use entry::{Entry, repeated};
pub use header::Title;
pub use highlight::{Highlight, highlights};
pub use keyword::{Keyword, Side};
pub use ledger::{Award, Gain, Played};
pub use line::{Line, Statement};
pub use odds::{D20Step, Keep, Step};
pub use outline::{Block, BlockKind, Context, Section, mix};
pub use print::{
    aimed_spell, block_name, creature_lines, option_name, spell_lines, spell_name, written_name,
};
pub use property::{ClassLevel, Flag, Property, unknown_property};
pub use row::{Row, RowItem, what_is_used};
pub use spell::SpellItem;
pub use stat::{Stat, WrittenStat};
pub use table::TableRow;
pub use value::{Located, level};
