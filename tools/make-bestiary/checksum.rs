//! Tells whether a text has changed.

/// This is FNV-1a. The standard library's hash may differ from one version of Rust to the next.
pub fn checksum(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
