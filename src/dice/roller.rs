//! The source of every roll.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// Gives the same rolls for a seed on every machine and in every release.
pub struct Roller(ChaCha8Rng);

impl Roller {
    pub fn seeded(seed: u64) -> Self {
        Self::of_stream(seed, 0)
    }

    /// Each stream of a seed has rolls of its own.
    pub fn of_stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[8..16].copy_from_slice(&stream.to_le_bytes());
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Rolls one fair die. `rand`'s own range sampling has changed between releases, so it is not used.
    #[inline]
    pub fn die(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        let fair_below = u32::MAX - u32::MAX % sides;
        loop {
            let bits = self.0.next_u32();
            if bits < fair_below {
                return bits % sides + 1;
            }
        }
    }
}
