//! How far a plan's results reach and what it costs to work out, known without doing so.

use super::{Link, Plan};
use crate::dice::{Operator, Pool};

/// Work is counted in steps of about one multiplication. It takes a few seconds.
const MOST_WORK: f64 = 1e10;
const MOST_RESULTS: f64 = 1e6;
const LARGEST_RESULT: f64 = 1e15;

/// What a pair of results costs if it has to be sorted into place. It is set high enough to bound the memory too.
pub(super) const SORTING: f64 = 2_000.0;

/// Floats, since the figures of a plan that is refused can pass any integer. Within the limits they are exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub least: f64,
    pub most: f64,
    /// No fewer than the number of different results.
    results: f64,
    pub work: f64,
}

impl Extent {
    /// That of a chain with no link yet.
    pub const NOTHING: Self = Self { least: 0.0, most: 0.0, results: 1.0, work: 0.0 };

    /// Passing any limit makes the work endless, which every later step then inherits.
    fn new(least: f64, most: f64, results: f64, work: f64) -> Self {
        let results = results.min(most - least + 1.0);
        let fits = results <= MOST_RESULTS && least.abs().max(most.abs()) <= LARGEST_RESULT;
        Self { least, most, results, work: if fits { work + 20.0 * results + 200.0 } else { f64::INFINITY } }
    }

    pub fn is_within_limit(self) -> bool {
        self.work <= MOST_WORK
    }

    fn span(self) -> f64 {
        self.most - self.least + 1.0
    }

    pub fn then(self, link: Link, next: Self) -> Self {
        let (before, pairs) = (self.work + next.work, self.results * next.results);
        let Link::By(operator) = link else {
            let span = self.most * next.most + 1.0;
            let work = if next.span() == 1.0 {
                0.0
            } else if span > MOST_RESULTS {
                f64::INFINITY
            } else {
                self.most * (next.results + 3.0) * span / 2.0
            };
            let results = if next.span() == 1.0 { self.results } else { span };
            return Self::new(self.least * next.least, self.most * next.most, results, before + work);
        };
        let apply = |left: f64, right: f64| match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => (left / right).floor(),
        };
        let corners =
            [self.least, self.most].map(|left| [next.least, next.most].map(|right| apply(left, right)));
        let (least, most) = corners
            .as_flattened()
            .iter()
            .fold((f64::MAX, f64::MIN), |(least, most), &corner| (least.min(corner), most.max(corner)));
        let by_rows = match operator {
            _ if self.results.min(next.results) == 1.0 => 50.0 * pairs,
            Operator::Add | Operator::Subtract if self.span() + next.span() <= MOST_RESULTS => {
                self.results * next.span() + self.span()
            }
            _ => f64::INFINITY,
        };
        Self::new(least, most, pairs, before + by_rows.min(pairs * SORTING))
    }

    pub(super) fn fits_in_a_row(span: f64) -> bool {
        span <= MOST_RESULTS
    }
}

impl Plan {
    pub fn extent(&self) -> Extent {
        match self {
            Self::Between(least, most) => Extent::new(*least as f64, *most as f64, f64::MAX, 0.0),
            Self::Pool(pool) => of_pool(pool),
            Self::Either(cases) => {
                let possible = cases.iter().filter(|(ways, _)| *ways > 0).map(|(_, plan)| plan.extent());
                let join = |one: Extent, other: Extent| {
                    Extent::new(
                        one.least.min(other.least),
                        one.most.max(other.most),
                        one.results + other.results,
                        one.work + other.work,
                    )
                };
                possible.reduce(join).unwrap_or(Extent::NOTHING)
            }
            Self::NotNegative(plan) => {
                let inner = plan.extent();
                Extent::new(inner.least.max(0.0), inner.most.max(0.0), inner.results, inner.work)
            }
            Self::Chain(links) => {
                links.iter().fold(Extent::NOTHING, |so_far, (link, plan)| so_far.then(*link, plan.extent()))
            }
        }
    }
}

fn of_pool(pool: &Pool) -> Extent {
    let (count, bounds) = (f64::from(pool.count), pool.bounds());
    let (lowest, highest) = (f64::from(pool.lowest_face.max(1)), f64::from(pool.sides.max(pool.lowest_face)));
    let die = Extent::new(lowest, highest, highest, 0.0);
    if pool.kept == (0..pool.count) {
        return Extent::new(count, count, 1.0, 0.0).then(Link::Each, die);
    }
    let (ranks, kept) = (f64::from(pool.kept.end.min(pool.count - pool.kept.start)), pool.kept.len() as f64);
    let work = die.results * ranks * (10.0 * count + ranks * (kept * die.results / 6.0 + 10.0));
    let fits = ranks * kept * die.results <= 10.0 * MOST_RESULTS;
    Extent::new(
        *bounds.start() as f64,
        *bounds.end() as f64,
        f64::MAX,
        if fits { work } else { f64::INFINITY },
    )
}
