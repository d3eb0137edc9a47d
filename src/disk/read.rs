//! Bytes to text, within the size limit.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use crate::text::{Encoding, Undecodable};

const LARGEST_FILE_MIB: u64 = 32;

/// A text file as it was found.
pub struct Stored {
    pub bytes: Vec<u8>,
    pub text: String,
    pub encoding: Encoding,
}

#[derive(Debug)]
pub enum Unreadable {
    System(io::Error),
    Binary,
    Damaged,
    TooLarge,
}

impl Stored {
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        Self::from(std::fs::File::open(path).map_err(Unreadable::System)?)
    }

    pub fn from(source: impl Read) -> Result<Self, Unreadable> {
        let (limit, mut bytes) = (LARGEST_FILE_MIB << 20, Vec::new());
        source.take(limit + 1).read_to_end(&mut bytes).map_err(Unreadable::System)?;
        let too_large = bytes.len() as u64 > limit;
        // Of a file past the limit, only enough is decoded to tell whether it is text.
        match Encoding::decode(if too_large { &bytes[..4096] } else { &bytes }) {
            Err(Undecodable::Binary) => Err(Unreadable::Binary),
            _ if too_large => Err(Unreadable::TooLarge),
            Err(Undecodable::Damaged) => Err(Unreadable::Damaged),
            Ok((text, encoding)) => Ok(Self { bytes, text, encoding }),
        }
    }
}

/// Completes the sentence "ford.enc …".
impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::System(error) => write!(out, "cannot be read: {}", super::cause(error)),
            Self::Binary => write!(out, "is a binary file, not text. Encrypted files often end in .enc too"),
            Self::Damaged => write!(out, "has damaged characters in it. Save it again as UTF-8"),
            Self::TooLarge => write!(out, "is larger than the limit of {LARGEST_FILE_MIB} MiB"),
        }
    }
}
