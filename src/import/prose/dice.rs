//! Dice as stat blocks print them.

use std::fmt;
use std::str::FromStr;

use super::{Result, number, optional_number, pattern};

/// One kind of die plus a bonus. A plain number has no dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: u16,
    pub sides: u16,
    pub bonus: i32,
}

impl Dice {
    pub fn flat(bonus: i32) -> Self {
        Self { count: 0, sides: 0, bonus }
    }

    pub fn average(self) -> i64 {
        self.twice_the_average().div_euclid(2)
    }

    /// A whole number, so that several can be added before rounding.
    pub fn twice_the_average(self) -> i64 {
        i64::from(self.count) * (i64::from(self.sides) + 1) + 2 * i64::from(self.bonus)
    }

    /// Reads dice and checks them against the average printed beside them, which catches most typing errors.
    pub fn with_average(text: &str, printed: i32) -> Result<Self> {
        let dice: Self = text.parse()?;
        let average = dice.average();
        if average == i64::from(printed) {
            Ok(dice)
        } else {
            Err(format!("{dice} averages {average}, not {printed}"))
        }
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.replace(' ', "");
        let Some(found) = pattern!(r"^(\d+)d(\d+)([+-]\d+)?$").captures(&text) else {
            return number(&text).map(Self::flat);
        };
        let bonus = optional_number(found.get(3))?.unwrap_or(0);
        Ok(Self { count: number(&found[1])?, sides: number(&found[2])?, bonus })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { count: 0, bonus, .. } => write!(f, "{bonus}"),
            Self { count, sides, bonus: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, bonus } => write!(f, "{count}d{sides}{bonus:+}"),
        }
    }
}
