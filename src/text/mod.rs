//! Plain text: places in it, its encodings, and how names and numbers are compared and written.
//! Nothing here knows about the game.

mod encoding;
mod english;
mod key;
mod place;

pub use encoding::{Encoding, Undecodable};
pub use english::{capitalised, counted, list, looks_plural, readings, thousands};
pub use key::{key, nearest};
pub use place::{Cols, Edit, Position, Span, Word};
