//! A pool of which only some dice count, as in `4d6kh3`.
//!
//! Rolls are never listed. The faces are taken in order from the end that is kept, asking of each how many of the
//! remaining dice show it. All that matters of the faces before is how many dice they took, and the sum kept so far.

use super::Distribution;
use super::distribution::FAINTEST;
use super::exact::Exact;
use super::sums::add_scaled;
use crate::cancel::Cancel;
use crate::dice::Pool;

/// One of the pool's dice, with its reroll and its minimum.
pub(super) fn die(pool: &Pool) -> Distribution {
    let is_rerolled = |face: &u32| pool.reroll_once.as_ref().is_some_and(|faces| faces.contains(face));
    let rerolled = (1..=pool.sides).filter(is_rerolled).count() as u64;
    let standing = if rerolled == 0 { 1 } else { u64::from(pool.sides) };
    let ways = |face| {
        (i64::from(pool.lowest_face.max(face)), rerolled + if is_rerolled(&face) { 0 } else { standing })
    };
    Distribution::counted((1..=pool.sides).map(ways).collect())
}

pub(super) fn kept(pool: &Pool, cancel: &Cancel) -> Option<Distribution> {
    let (die, count) = (die(pool), pool.count as usize);
    let (start, end) = (pool.kept.start as usize, pool.kept.end as usize);
    let (mut faces, from_top) = (die.chances, count - start < end);
    let ranks = if from_top { count - end..count - start } else { start..end };
    if from_top {
        faces.reverse();
    }
    if ranks.is_empty() {
        return Some(Distribution::certain(0));
    }
    let kept_among = |taken: usize| taken.clamp(ranks.start, ranks.end) - ranks.start;
    // A sum is held as its distance from that of dice which all show the first face.
    let mut by_taken: Vec<Vec<f64>> =
        (0..=ranks.end).map(|taken| vec![0.0; kept_among(taken) * (faces.len() - 1) + 1]).collect();
    by_taken[0][0] = 1.0;
    for (distance, &(_, chance)) in faces.iter().enumerate() {
        let later: f64 = faces[distance + 1..].iter().map(|&(_, chance)| chance).sum();
        for taken in (0..ranks.end).rev() {
            cancel.check()?;
            let (fewer, more) = by_taken.split_at_mut(taken + 1);
            let so_far = &mut fewer[taken][..=kept_among(taken) * distance.saturating_sub(1)];
            let mut showing = binomial(count - taken, chance, later);
            // Once the last kept rank is taken, it makes no difference how many more dice show the face.
            let enough = showing.drain(ranks.end - taken..).sum();
            showing.push(enough);
            for (dice, (sums, &factor)) in
                (1..).zip(more.iter_mut().zip(&showing[1..])).filter(|(_, (_, factor))| **factor >= FAINTEST)
            {
                add_scaled(
                    &mut sums[(kept_among(taken + dice) - kept_among(taken)) * distance..],
                    so_far,
                    factor,
                );
            }
            so_far
                .iter_mut()
                .for_each(|chance| *chance = if *chance < FAINTEST { 0.0 } else { *chance * showing[0] });
        }
    }
    let (first, step) = (faces.first()?.0 * ranks.len() as i64, if from_top { -1 } else { 1 });
    let sums = (0..).map(|distance| first + step * distance).zip(by_taken.pop()?);
    Some(Distribution::gathered(
        sums.collect(),
        Exact::of_cases(die.exact.cases.and_then(|cases| cases.checked_pow(pool.count))),
    ))
}

/// The chance of each number of successes, where a success and a failure are as likely as `success` to `failure`.
/// It is worked outward from the likeliest number, so that nothing overflows.
fn binomial(tries: usize, success: f64, failure: f64) -> Vec<f64> {
    let mut chances = vec![0.0; tries + 1];
    let likeliest = (((tries + 1) as f64 * success / (success + failure)) as usize).min(tries);
    chances[likeliest] = 1.0;
    let flushed = |chance: f64| if chance < FAINTEST { 0.0 } else { chance };
    for count in likeliest..tries {
        chances[count + 1] =
            flushed(chances[count] * success * (tries - count) as f64 / (failure * (count + 1) as f64));
    }
    for count in (0..likeliest).rev() {
        chances[count] =
            flushed(chances[count + 1] * failure * (count + 1) as f64 / (success * (tries - count) as f64));
    }
    let all: f64 = chances.iter().sum();
    chances.into_iter().map(|chance| chance / all).collect()
}
