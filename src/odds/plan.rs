//! What is rolled, in the few shapes that every kind of roll comes down to.

use super::{Distribution, keep, sums};
use crate::cancel::Cancel;
use crate::dice::{Dice, Node, Operator, Pool};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Plan {
    /// Each number from the first to the second is as likely.
    Between(i64, i64),
    Pool(Pool),
    /// One of these happens, each in so many ways.
    Either(Vec<(u64, Plan)>),
    NotNegative(Box<Plan>),
    /// Starts from 0, and is worked from left to right. Flat, so that a long one is not a deep tree.
    Chain(Vec<(Link, Plan)>),
}

/// How a chain's result so far takes in its next plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    By(Operator),
    /// The result so far says how many times to roll it. Neither may be negative.
    Each,
}

impl Link {
    pub const ADD: Self = Self::By(Operator::Add);
}

impl Plan {
    pub fn fixed(number: i64) -> Self {
        Self::Between(number, number)
    }

    pub fn of(dice: &Dice) -> Self {
        Self::of_node(dice.root(), 1)
    }

    /// Every die is thrown `times` times over, as a critical hit asks.
    pub(super) fn of_node(node: &Node, times: usize) -> Self {
        match node {
            Node::Number(number) => Self::fixed(*number),
            Node::Pool(pool) => Self::sum(std::iter::repeat_n(Self::Pool(pool.clone()), times)),
            Node::Chain(first, rest) => {
                let rest =
                    rest.iter().map(|(operator, node)| (Link::By(*operator), Self::of_node(node, times)));
                Self::Chain([(Link::ADD, Self::of_node(first, times))].into_iter().chain(rest).collect())
            }
        }
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::Chain(terms.into_iter().map(|term| (Link::ADD, term)).collect())
    }

    /// One sum for each kind among the parts, in the order of their first.
    pub fn by_kind<K: PartialEq>(parts: impl Iterator<Item = (K, Self)>) -> impl Iterator<Item = (K, Self)> {
        let mut kinds: Vec<(K, Vec<Self>)> = Vec::new();
        for (kind, plan) in parts {
            match kinds.iter_mut().find(|(own, _)| *own == kind) {
                Some((_, plans)) => plans.push(plan),
                None => kinds.push((kind, vec![plan])),
            }
        }
        kinds.into_iter().map(|(kind, plans)| (kind, Self::sum(plans)))
    }

    pub fn then(self, link: Link, next: Self) -> Self {
        Self::Chain(vec![(Link::ADD, self), (link, next)])
    }

    pub fn not_negative(self) -> Self {
        Self::NotNegative(Box::new(self))
    }

    pub fn halved(self) -> Self {
        self.then(Link::By(Operator::Divide), Self::fixed(2))
    }

    pub fn doubled(self) -> Self {
        self.then(Link::By(Operator::Multiply), Self::fixed(2))
    }

    /// `None` if it is past the limit, or was cancelled.
    pub fn work_out(&self, cancel: &Cancel) -> Option<Distribution> {
        self.work_out_in_steps(cancel, |_| {})
    }

    /// Shows the result after each link of a chain.
    pub fn work_out_in_steps(
        &self,
        cancel: &Cancel,
        on_step: impl FnMut(&Distribution),
    ) -> Option<Distribution> {
        let extent = Some(self.extent()).filter(|extent| extent.is_within_limit())?;
        let result = match self {
            Self::Chain(links) => chain(links, cancel, on_step),
            _ => self.distribution(cancel),
        };
        Some(Distribution { least: extent.least as i64, most: extent.most as i64, ..result? })
    }

    fn distribution(&self, cancel: &Cancel) -> Option<Distribution> {
        Some(match self {
            Self::Between(least, most) => {
                Distribution::counted((*least..=*most).map(|value| (value, 1)).collect())
            }
            Self::Pool(pool) if pool.kept == (0..pool.count) => {
                sums::each(&Distribution::certain(pool.count.into()), &keep::die(pool), cancel)?
            }
            Self::Pool(pool) => keep::kept(pool, cancel)?,
            Self::Either(cases) => {
                let possible = cases.iter().filter(|(ways, _)| *ways > 0);
                Distribution::either(
                    &possible
                        .map(|(ways, plan)| Some((*ways, plan.distribution(cancel)?)))
                        .collect::<Option<Vec<_>>>()?,
                )
            }
            Self::NotNegative(plan) if plan.extent().least >= 0.0 => plan.distribution(cancel)?,
            Self::NotNegative(plan) => plan.distribution(cancel)?.not_negative(),
            Self::Chain(links) => chain(links, cancel, |_| {})?,
        })
    }
}

fn chain(
    links: &[(Link, Plan)],
    cancel: &Cancel,
    mut on_step: impl FnMut(&Distribution),
) -> Option<Distribution> {
    links.iter().try_fold(Distribution::certain(0), |so_far, (link, plan)| {
        let next = plan.distribution(cancel)?;
        let result = match *link {
            Link::By(operator) => sums::combine(&so_far, operator, &next, cancel),
            Link::Each => sums::each(&so_far, &next, cancel),
        };
        result.inspect(&mut on_step)
    })
}
