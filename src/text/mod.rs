//! Plain text: places in it, its encodings, and how names and numbers are compared and written.
//! Nothing here knows about the game.

mod cell;
mod controls;
mod encoding;
mod english;
mod figures;
mod file_id;
mod key;
mod markup;
mod place;

pub use cell::cell_text;
pub use controls::inert;
pub use encoding::{Encoding, Undecodable, splits_a_letter, splits_a_misread_letter};
pub use english::{capitalised, counted, joined, list, looks_plural, readings, signed, thousands};
pub use figures::{decimal, percent};
pub use file_id::{FileId, Location};
pub use key::{is_same_key, is_same_name, key, nearest};
pub use markup::markup_text;
pub use place::{Cols, Edit, Position, Span, Word};
