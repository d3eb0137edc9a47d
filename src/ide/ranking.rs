//! Who goes before whom.

use crate::bestiary::Initiative;
use crate::model::Fight;

#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub score: Option<i32>,
    pub initiative: Initiative,
    /// Its score is new, so its place among equals is too.
    pub is_new: bool,
}

impl Standing {
    fn rank(self) -> Option<(i32, bool, i32)> {
        Some((self.score?, self.initiative.fixed.is_none(), self.initiative.modifier))
    }
}

/// From high to low, and those with no score last. Equals who already stand together stay as the DM has put them.
pub(super) fn ranked<T>(all: impl Iterator<Item = (T, Standing)>) -> Vec<T> {
    let (new, old): (Vec<_>, Vec<_>) = all.partition(|(_, standing)| standing.is_new);
    let (mut order, mut last) = (Vec::<(T, Standing)>::new(), 0);
    for (one, standing) in old.into_iter().chain(new) {
        last = match order.get(last) {
            Some((_, above)) if !standing.is_new && above.score == standing.score => last + 1,
            _ => order.iter().position(|(_, other)| standing.rank() > other.rank()).unwrap_or(order.len()),
        };
        order.insert(last, (one, standing));
    }
    order.into_iter().map(|(one, _)| one).collect()
}

/// Each row's index and score, in the order of their turns. `scored` gives one of them a score first.
pub(super) fn rows(fight: &Fight, scored: Option<(usize, i32)>) -> Vec<(usize, Option<i32>)> {
    ranked(fight.rows.iter().enumerate().map(|(index, row)| {
        let score = scored.filter(|&(own, _)| own == index).map(|(_, score)| score).or(row.score);
        ((index, score), Standing { score, initiative: row.initiative, is_new: score != row.score })
    }))
}
