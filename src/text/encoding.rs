//! The ways a text file is saved. A file is written back the way it was read.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8Marked,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    Binary,
    /// It starts with a byte order mark, and then breaks that encoding's rules.
    Damaged,
}

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(String, Self), Undecodable> {
        let strictly = |encoding: &'static encoding_rs::Encoding, bytes| {
            encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or(Undecodable::Damaged)
        };
        let (text, encoding) = match bytes {
            [0xEF, 0xBB, 0xBF, rest @ ..] => (strictly(encoding_rs::UTF_8, rest)?, Self::Utf8Marked),
            [0xFF, 0xFE, rest @ ..] => (strictly(UTF_16LE, rest)?, Self::Utf16Little),
            [0xFE, 0xFF, rest @ ..] => (strictly(UTF_16BE, rest)?, Self::Utf16Big),
            _ => match str::from_utf8(bytes) {
                Ok(text) => (text.into(), Self::Utf8),
                Err(_) => (strictly(WINDOWS_1252, bytes)?, Self::Windows1252),
            },
        };
        if is_binary(&text) { Err(Undecodable::Binary) } else { Ok((text.into_owned(), encoding)) }
    }

    /// `None` if the text holds a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let utf16 = |bytes_of: fn(u16) -> [u8; 2]| {
            std::iter::once(0xFEFF).chain(text.encode_utf16()).flat_map(bytes_of).collect()
        };
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf8Marked => Some([UTF8_MARK, text.as_bytes()].concat()),
            Self::Utf16Little => Some(utf16(u16::to_le_bytes)),
            Self::Utf16Big => Some(utf16(u16::to_be_bytes)),
            Self::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }
}

/// Encrypted bytes are about one tenth control codes. Text has at most a stray one, and never a NUL.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|letter| letter.is_control() && !letter.is_whitespace()).count();
    text.starts_with("Salted__") || text.contains('\0') || (controls > 1 && controls * 50 > text.len())
}
