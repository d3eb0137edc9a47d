//! The roll of a d20, and what an attack makes of it. The engine and the exact odds both follow this.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RollMode {
    #[default]
    Straight,
    Advantage,
    Disadvantage,
}

impl RollMode {
    /// Any amount of the one cancels any amount of the other.
    pub fn of(helped: bool, hindered: bool) -> Self {
        match (helped, hindered) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Straight,
        }
    }

    /// Which of two dice counts.
    pub fn keep(self, first: i32, second: i32) -> i32 {
        match self {
            Self::Straight => first,
            Self::Advantage => first.max(second),
            Self::Disadvantage => first.min(second),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackResult {
    Miss,
    Hit,
    Critical,
}

impl AttackResult {
    pub const CRITICAL_FACE: i32 = 20;

    /// `margin` is the total less the AC. `None` if that is needed and not known.
    pub fn of(natural: i32, margin: Option<i32>, critical_from: i32) -> Option<Self> {
        match natural {
            1 => Some(Self::Miss),
            _ if natural >= critical_from => Some(Self::Critical),
            _ => margin.map(|margin| if margin >= 0 { Self::Hit } else { Self::Miss }),
        }
    }
}
