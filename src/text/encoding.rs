//! The ways a text file is saved. A file is written back the way it was read.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::capitalised;

/// A short file gives little to go by, so the detector is told to expect a Western language.
const WESTERN_DOMAIN: &[u8] = b"fr";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    kind: &'static encoding_rs::Encoding,
    has_byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    Binary,
    /// It breaks the rules of its own encoding.
    Damaged,
}

impl Encoding {
    pub const UTF_8: Self = Self { kind: UTF_8, has_byte_order_mark: false };

    pub fn decode(bytes: &[u8]) -> Result<(String, Self), Undecodable> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, kind, is_damaged) =
            detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes);
        if is_damaged {
            return Err(Undecodable::Damaged);
        }
        if is_binary(&text) {
            return Err(Undecodable::Binary);
        }
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        Ok((text.into_owned(), Self { kind, has_byte_order_mark }))
    }

    /// The bytes must be known to be in this encoding.
    pub fn read(self, bytes: &[u8]) -> Cow<'_, str> {
        self.kind.decode(bytes).0
    }

    /// `None` if the text holds a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        // The library reads UTF-16, but does not write it.
        let utf16 = mark.encode_utf16().chain(text.encode_utf16());
        if self.kind == UTF_16LE {
            return Some(utf16.flat_map(u16::to_le_bytes).collect());
        }
        if self.kind == UTF_16BE {
            return Some(utf16.flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, is_lossy) = self.kind.encode(text);
        (!is_lossy).then(|| [mark.as_bytes(), &bytes].concat())
    }

    pub fn is_unicode(self) -> bool {
        self.kind.output_encoding() == UTF_8
    }

    pub fn name(self) -> String {
        capitalised(self.kind.name())
    }
}

/// Whether a rewrite has kept only part of a UTF-8 letter. One stray byte has a whole UTF-8 file read in an older
/// encoding, where the second half of `à` is a no-break space, and the last third of `—` is a quote.
pub fn splits_a_letter(old: &[u8], new: &[u8]) -> bool {
    let in_letters = |bytes: &[u8]| {
        bytes.utf8_chunks().flat_map(|chunk| chunk.valid().bytes()).filter(|byte| !byte.is_ascii()).count()
    };
    let stray = |bytes: &[u8]| bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum::<usize>();
    in_letters(new) < in_letters(old) && stray(new) > stray(old)
}

/// The same for text, which we or an editor may have read as Windows-1252.
pub fn splits_a_misread_letter(old: &str, new: &str) -> bool {
    splits_a_letter(&WINDOWS_1252.encode(old).0, &WINDOWS_1252.encode(new).0)
}

/// Encrypted bytes are about one tenth control codes. Text has at most a stray one, and never a NUL.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|letter| letter.is_control() && !letter.is_whitespace()).count();
    text.starts_with("Salted__") || text.contains('\0') || (controls > 1 && controls * 50 > text.len())
}
