//! Challenge rating, and what follows from it.

use std::fmt;
use std::str::FromStr;

use super::Xp;

/// The place on the ladder 0, 1/8, 1/4, 1/2, 1, 2, … 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cr(u8);

/// The same in both editions. A stat block of CR 0 may print 10 XP instead.
const XP: [u64; 34] = [
    0, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000,
    120_000, 135_000, 155_000,
];

const BELOW_ONE: [(&str, u32); 4] = [("0", 0), ("1/8", 1), ("1/4", 2), ("1/2", 4)];

impl Cr {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map(Self).take(XP.len())
    }

    /// Its place on the ladder.
    pub fn place(self) -> f64 {
        self.0.into()
    }

    /// The step of the ladder that is nearest to a place.
    pub fn at(place: f64) -> Self {
        Self((place.round() as u8).min(XP.len() as u8 - 1))
    }

    pub fn xp(self) -> Xp {
        Xp(XP[usize::from(self.0)])
    }

    /// The rating times eight, which is always whole.
    pub fn eighths(self) -> u32 {
        BELOW_ONE
            .get(usize::from(self.0))
            .map_or_else(|| (u32::from(self.0) - 3) * 8, |&(_, eighths)| eighths)
    }

    pub fn proficiency_bonus(self) -> i32 {
        2 + (i32::from(self.0) - 4).max(0) / 4
    }

    /// The rating closest to a number that is not one, such as `1/3` or `31`.
    pub fn nearest(text: &str) -> Option<Self> {
        let eighths = number(text)? * 8.0;
        let distance = |cr: &Self| (f64::from(cr.eighths()) - eighths.clamp(0.0, 240.0)).abs();
        Self::all().min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

/// Reads `1/4`, `0.25`, `.25`, `0,25` and `¼` alike.
impl FromStr for Cr {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let eighths = number(text).ok_or(())? * 8.0;
        Self::all().find(|cr| f64::from(cr.eighths()) == eighths).ok_or(())
    }
}

fn number(text: &str) -> Option<f64> {
    let decimal = |text: &str| {
        let plain = text.trim().replace(',', ".");
        plain
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b".-".contains(&byte))
            .then(|| plain.parse().ok())?
    };
    match (text, text.split_once(['/', '⁄'])) {
        ("⅛", _) => Some(0.125),
        ("¼", _) => Some(0.25),
        ("½", _) => Some(0.5),
        // `4/2` is more likely a slip than a way to write 2.
        (_, Some((top, bottom))) => decimal(top)
            .zip(decimal(bottom))
            .map(|(top, bottom): (f64, f64)| top / bottom)
            .filter(|value| *value < 1.0),
        (_, None) => decimal(text),
    }
}

impl fmt::Display for Cr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match BELOW_ONE.get(usize::from(self.0)) {
            Some((text, _)) => formatter.write_str(text),
            None => (self.0 - 3).fmt(formatter),
        }
    }
}
