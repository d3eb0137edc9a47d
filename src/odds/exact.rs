//! The mean as a fraction, beside chances that are floats.
//!
//! Sums, products and chains carry it along by its own rules. Where they cannot, as when dice are dropped or a result is
//! rounded, the chances are turned back into whole numbers of cases, if there are few enough for that to be certain.

use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub};

use crate::dice::Operator;

pub type Fraction = num_rational::Ratio<i128>;

/// A float has some 16 digits, which leaves 3 for rounding errors.
const MOST_CASES: u64 = 10_000_000_000_000;

/// Either is `None` once it is too large to keep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Exact {
    pub mean: Option<Fraction>,
    /// Every chance is a whole number of these.
    pub cases: Option<u64>,
}

impl Exact {
    pub fn of_cases(cases: Option<u64>) -> Self {
        Self { mean: None, cases }
    }

    pub fn or_counted(self, chances: &[(i64, f64)]) -> Self {
        let count = || {
            let cases = self.cases.filter(|&cases| cases <= MOST_CASES)?;
            let ways = chances
                .iter()
                .map(|&(value, chance)| (i128::from(value), (chance * cases as f64).round() as i128));
            let (all, total) =
                ways.fold((0, 0), |(all, total), (value, ways)| (all + ways, total + value * ways));
            (all == i128::from(cases)).then(|| Fraction::new(total, all))
        };
        Self { mean: self.mean.or_else(count), ..self }
    }

    pub fn combine(self, operator: Operator, other: Self) -> Self {
        let mean = self.mean.zip(other.mean).and_then(|(left, right)| match operator {
            Operator::Add => left.checked_add(&right),
            Operator::Subtract => left.checked_sub(&right),
            Operator::Multiply => left.checked_mul(&right),
            Operator::Divide => None,
        });
        Self { mean, cases: self.cases.zip(other.cases).and_then(|(left, right)| left.checked_mul(right)) }
    }

    /// `most` is the most times that `other` is rolled.
    pub fn each(self, other: Self, most: i64) -> Self {
        let cases = other.cases.and_then(|cases| cases.checked_pow(most.try_into().ok()?));
        self.combine(Operator::Multiply, Self { cases, ..other })
    }

    pub fn either(mut cases: impl Iterator<Item = (u64, Self)> + Clone, all: u64) -> Self {
        let mean = cases.clone().try_fold(Fraction::default(), |sum, (ways, one)| {
            sum.checked_add(&one.mean?.checked_mul(&Fraction::new(ways.into(), all.into()))?)
        });
        let common = cases.try_fold(1, |common: u64, (ways, one)| {
            let own = one.cases?.checked_mul(all / all.gcd(&ways))?;
            (common / common.gcd(&own)).checked_mul(own)
        });
        Self { mean, cases: common }
    }
}
