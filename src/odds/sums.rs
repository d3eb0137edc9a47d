//! Two distributions into one. This is where the time goes.

use super::distribution::FAINTEST;
use super::extent::SORTING;
use super::{Distribution, Extent};
use crate::cancel::Cancel;
use crate::dice::Operator;

/// Rows are kept this much too large, so that no product of two faint chances is a float of the slow, tiny kind.
/// It is a power of two, and so costs no precision.
const SCALE: f64 = f64::from_bits((1023 + 1000) << 52);

pub(super) fn combine(
    left: &Distribution,
    operator: Operator,
    right: &Distribution,
    cancel: &Cancel,
) -> Option<Distribution> {
    let exact = left.exact.combine(operator, right.exact);
    let span = |one: &Distribution| (one.most - one.least + 1) as f64;
    let (rows, columns) = (left.chances.len() as f64, right.chances.len() as f64);
    let is_dense = rows.min(columns) > 1.0
        && Extent::fits_in_a_row(span(left) + span(right))
        && rows * span(right) + span(left) < rows * columns * SORTING;
    if is_dense && matches!(operator, Operator::Add | Operator::Subtract) {
        let (mut first, mut row) = (right.least, row(right));
        if operator == Operator::Subtract {
            first = -right.most;
            row.reverse();
        }
        let mut sum = Vec::new();
        convolve(&row, left, left.least, &mut sum, cancel)?;
        return Some(Distribution::from_row(
            left.least + first,
            sum.into_iter().map(|chance| chance / SCALE),
            exact,
        ));
    }
    let mut pairs = Vec::new();
    for &(one, chance) in &left.chances {
        cancel.check()?;
        pairs.extend(
            right
                .chances
                .iter()
                .filter_map(|&(other, also)| Some((operator.apply(one, other)?, chance * also))),
        );
    }
    Some(Distribution::gathered(pairs, exact))
}

/// The sum of as many rolls of `one` as `count` says.
///
/// With chances as the coefficients of polynomials, that is `count` taken at `one`, here by Horner's rule.
pub(super) fn each(count: &Distribution, one: &Distribution, cancel: &Cancel) -> Option<Distribution> {
    if one.least == one.most {
        return combine(count, Operator::Multiply, one, cancel);
    }
    let (mut sum, mut next, mut counts) = (vec![0.0], Vec::new(), count.chances.iter().rev().peekable());
    for times in (0..=count.most).rev() {
        sum[0] += counts.next_if(|&&(value, _)| value == times).map_or(0.0, |&(_, chance)| chance * SCALE);
        if times > 0 {
            convolve(&sum, one, 0, &mut next, cancel)?;
            std::mem::swap(&mut sum, &mut next);
        }
    }
    Some(Distribution::from_row(
        0,
        sum.into_iter().map(|chance| chance / SCALE),
        count.exact.each(one.exact, count.most),
    ))
}

fn row(one: &Distribution) -> Vec<f64> {
    let mut row = vec![0.0; (one.most - one.least) as usize + 1];
    one.chances.iter().for_each(|&(value, chance)| row[(value - one.least) as usize] = chance * SCALE);
    row
}

/// Makes `sum` the row for `row` plus `other`, whose results count from `origin`.
fn convolve(
    row: &[f64],
    other: &Distribution,
    origin: i64,
    sum: &mut Vec<f64>,
    cancel: &Cancel,
) -> Option<()> {
    // The ends of a long row are too faint to matter, and skipping them is most of the speed of a large pool.
    let matters = |chance: &f64| *chance >= FAINTEST * SCALE;
    let start = row.iter().position(matters).unwrap_or_default();
    let row = &row[start..=row.iter().rposition(matters).unwrap_or(start)];
    sum.clear();
    sum.resize(start + row.len() + (other.most - origin) as usize, 0.0);
    for &(value, chance) in &other.chances {
        cancel.check()?;
        add_scaled(&mut sum[start + (value - origin) as usize..], row, chance);
    }
    Some(())
}

/// The inner loop of everything, in a form that the compiler vectorises.
pub(super) fn add_scaled(sum: &mut [f64], row: &[f64], factor: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, chance)| *sum += chance * factor);
}
