//! Every result with its chance, and what can be read off that.

use super::exact::{Exact, Fraction};

/// A smaller chance is left out. Floats below this lose their precision, and are many times slower.
pub(super) const FAINTEST: f64 = 1e-300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution {
    /// They are sorted from the lowest result up.
    pub chances: Vec<(i64, f64)>,
    /// These are possible, even if they are too unlikely to be among the chances.
    pub least: i64,
    pub most: i64,
    pub(super) exact: Exact,
}

impl Distribution {
    pub(super) fn new(chances: Vec<(i64, f64)>, exact: Exact) -> Self {
        let end = |chance: Option<&(i64, f64)>| chance.map_or(0, |&(value, _)| value);
        let exact = exact.or_counted(&chances);
        Self { least: end(chances.first()), most: end(chances.last()), chances, exact }
    }

    pub(super) fn certain(value: i64) -> Self {
        Self::counted(vec![(value, 1)])
    }

    /// Builds a distribution from the number of ways to get each result.
    pub(super) fn counted(ways: Vec<(i64, u64)>) -> Self {
        let all: u64 = ways.iter().map(|&(_, ways)| ways).sum();
        Self::gathered(
            ways.into_iter().map(|(value, ways)| (value, ways as f64 / all as f64)).collect(),
            Exact::of_cases(Some(all)),
        )
    }

    /// The chances may come in any order, and one result may have several.
    pub(super) fn gathered(mut chances: Vec<(i64, f64)>, exact: Exact) -> Self {
        chances.sort_by_key(|&(value, _)| value);
        chances.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
            later.0 == first.0
        });
        chances.retain(|&(_, chance)| chance >= FAINTEST);
        Self::new(chances, exact)
    }

    /// Builds a distribution from the chances of consecutive results.
    pub(super) fn from_row(first: i64, row: impl IntoIterator<Item = f64>, exact: Exact) -> Self {
        Self::new((first..).zip(row).filter(|&(_, chance)| chance >= FAINTEST).collect(), exact)
    }

    pub(super) fn either(cases: &[(u64, Self)]) -> Self {
        let all: u64 = cases.iter().map(|&(ways, _)| ways).sum();
        let weighted = cases.iter().flat_map(|(ways, one)| {
            one.chances.iter().map(move |&(value, chance)| (value, chance * *ways as f64 / all as f64))
        });
        Self::gathered(
            weighted.collect(),
            Exact::either(cases.iter().map(|(ways, one)| (*ways, one.exact)), all),
        )
    }

    pub(super) fn not_negative(self) -> Self {
        Self::gathered(
            self.chances.into_iter().map(|(value, chance)| (value.max(0), chance)).collect(),
            Exact::of_cases(self.exact.cases),
        )
    }

    pub fn mean(&self) -> f64 {
        let summed = || self.chances.iter().map(|&(value, chance)| value as f64 * chance).sum();
        self.exact.mean.map_or_else(summed, |mean| *mean.numer() as f64 / *mean.denom() as f64)
    }

    /// `None` if it is not known, or has a denominator past `largest`.
    pub fn exact_mean(&self, largest: i128) -> Option<Fraction> {
        self.exact.mean.filter(|mean| *mean.denom() <= largest)
    }

    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.chances.iter().map(|&(value, chance)| (value as f64 - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    /// It is 0 or 1 only if that is certain.
    pub fn at_least(&self, need: i64) -> f64 {
        if need <= self.least || need > self.most {
            return f64::from(need <= self.least);
        }
        let tail = self.chances.iter().rev().take_while(|&&(value, _)| value >= need);
        tail.map(|&(_, chance)| chance).sum::<f64>().clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    }

    /// The lowest result that this share of all rolls does not pass.
    pub fn percentile(&self, share: f64) -> i64 {
        let mut so_far = 0.0;
        let reached = self.chances.iter().find(|&&(_, chance)| {
            so_far += chance;
            so_far >= share - 1e-12
        });
        reached.map_or(self.most, |&(value, _)| value)
    }
}
