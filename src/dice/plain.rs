//! One kind of die and a bonus, as nearly all dice in a stat block are.

use std::fmt;
use std::str::FromStr;

use super::{Dice, DiceError};

/// A plain number has no dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    pub count: u16,
    pub sides: u16,
    pub bonus: i32,
}

impl Plain {
    pub fn flat(bonus: i32) -> Self {
        Self { count: 0, sides: 0, bonus }
    }

    /// It is rounded down, as stat blocks print it.
    pub fn average(self) -> i64 {
        i64::from(self.count) * (i64::from(self.sides) + 1) / 2 + i64::from(self.bonus)
    }

    /// It fails if the two have different dice, or if the sum does not fit.
    pub fn plus(self, more: Self) -> Option<Self> {
        if self.count > 0 && more.count > 0 && self.sides != more.sides {
            return None;
        }
        let sides = if self.count > 0 { self.sides } else { more.sides };
        Some(Self {
            count: self.count.checked_add(more.count)?,
            sides,
            bonus: self.bonus.checked_add(more.bonus)?,
        })
    }

    pub fn times(self, times: u16) -> Self {
        Self {
            count: self.count.saturating_mul(times),
            bonus: self.bonus.saturating_mul(times.into()),
            ..self
        }
    }
}

impl FromStr for Plain {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.replace(' ', "").parse::<Dice>().ok().and_then(|dice| dice.as_plain()).ok_or(())
    }
}

impl TryFrom<Plain> for Dice {
    type Error = DiceError;

    fn try_from(plain: Plain) -> Result<Self, DiceError> {
        plain.to_string().parse()
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, bonus, .. } => write!(out, "{bonus}"),
            Self { count, sides, bonus: 0 } => write!(out, "{count}d{sides}"),
            Self { count, sides, bonus } => write!(out, "{count}d{sides}{bonus:+}"),
        }
    }
}
