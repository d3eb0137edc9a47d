//! How many there are of something: `3`, `4-6` or `1d4+1`.

use crate::dice::{Dice, Roller};
use crate::odds::Plan;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Amount {
    Fixed(u32),
    Range(u32, u32),
    Dice(Box<Dice>),
}

impl Default for Amount {
    fn default() -> Self {
        Self::Fixed(1)
    }
}

impl Amount {
    pub fn least(&self) -> u32 {
        match self {
            Self::Fixed(least) | Self::Range(least, _) => *least,
            Self::Dice(dice) => at_least_none(dice.min()),
        }
    }

    pub fn most(&self) -> u32 {
        match self {
            Self::Fixed(most) | Self::Range(_, most) => *most,
            Self::Dice(dice) => at_least_none(dice.max()),
        }
    }

    pub fn is_certain(&self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    pub fn plan(&self) -> Plan {
        match self {
            Self::Dice(dice) => Plan::of(dice).not_negative(),
            _ => Plan::Between(self.least().into(), self.most().into()),
        }
    }

    pub fn roll(&self, roller: &mut Roller) -> u32 {
        match self {
            Self::Fixed(count) => *count,
            Self::Range(least, most) => least + roller.die(most - least + 1) - 1,
            Self::Dice(dice) => at_least_none(dice.roll(roller).total),
        }
    }
}

fn at_least_none(total: i64) -> u32 {
    u32::try_from(total.max(0)).unwrap_or(u32::MAX)
}
