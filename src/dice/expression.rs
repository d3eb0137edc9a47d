//! What a dice expression is, what it can come to, and rolling it.

use schemars::JsonSchema;
use std::fmt;
use std::ops::RangeInclusive;

use super::{Plain, Roller};

/// A checked expression: it cannot overflow or divide by zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub(super) root: Node,
    pub(super) bounds: RangeInclusive<i64>,
    /// This is the expression as it was written, without spaces.
    pub(super) text: String,
    pub(super) plain: Option<Plain>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(i64),
    Pool(Pool),
    /// Worked from left to right. Flat, so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<(Operator, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Dice of one size, thrown together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
    /// Which dice count, by rank from the lowest.
    pub kept: std::ops::Range<u32>,
    pub reroll_once: Option<RangeInclusive<u32>>,
    pub lowest_face: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub total: i64,
    pub throws: Vec<Throw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, JsonSchema)]
pub struct Throw {
    pub sides: u32,
    pub face: u32,
    pub kept: bool,
}

impl Dice {
    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn min(&self) -> i64 {
        *self.bounds.start()
    }

    pub fn max(&self) -> i64 {
        *self.bounds.end()
    }

    pub fn is_fixed(&self) -> bool {
        self.min() == self.max()
    }

    /// The average rounded down, as stat blocks print it. Only sums and multiples of plain dice have one.
    pub fn average(&self) -> Option<i64> {
        self.root.is_symmetric().then(|| (self.min() + self.max()).div_euclid(2))
    }

    pub fn as_plain(&self) -> Option<Plain> {
        self.plain
    }

    /// How many dice one roll throws, without rerolls.
    #[inline]
    pub fn count(&self) -> u32 {
        self.plain.map_or_else(|| self.root.count(), |plain| plain.count.into())
    }

    /// It fails if the sum is past a limit.
    pub fn plus(&self, more: Plain) -> Option<Self> {
        if more.count == 0 && more.bonus == 0 {
            return Some(self.clone());
        }
        match self.plain.and_then(|own| own.plus(more)) {
            Some(sum) => sum.try_into().ok(),
            None => format!("{self}+{more}").replace("+-", "-").parse().ok(),
        }
    }

    /// Gives `+1d4` for `1d4`, as a modifier is written.
    pub fn with_its_sign(&self) -> String {
        if self.text.starts_with(['+', '-', '−', '–']) { self.to_string() } else { format!("+{self}") }
    }

    pub fn roll(&self, roller: &mut Roller) -> Rolled {
        self.roll_times(1, roller)
    }

    /// Throws every die `times` times over, as a critical hit asks.
    pub fn roll_times(&self, times: u32, roller: &mut Roller) -> Rolled {
        let mut throws = Some(Vec::new());
        Rolled { total: self.root.roll(times, roller, &mut throws), throws: throws.unwrap_or_default() }
    }

    /// The same total, without keeping the throws.
    #[inline]
    pub fn total(&self, times: u32, roller: &mut Roller) -> i64 {
        match self.plain {
            Some(Plain { count, sides, bonus }) => (0..u32::from(count) * times)
                .fold(bonus.into(), |sum, _| sum + i64::from(roller.die(sides.into()))),
            None => self.root.roll(times, roller, &mut None),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Node {
    /// The throws are kept only if there is a list for them.
    fn roll(&self, times: u32, roller: &mut Roller, throws: &mut Option<Vec<Throw>>) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Pool(pool) => (0..times).map(|_| pool.roll(roller, throws)).sum(),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.roll(times, roller, throws), |left, (operator, node)| {
                    // Parsing refused whatever could fail here, short of a critical hit on an absurd product.
                    operator.apply(left, node.roll(times, roller, throws)).unwrap_or(left)
                })
            }
        }
    }

    fn count(&self) -> u32 {
        match self {
            Self::Number(_) => 0,
            Self::Pool(pool) => pool.count,
            Self::Chain(first, rest) => {
                first.count() + rest.iter().map(|(_, node)| node.count()).sum::<u32>()
            }
        }
    }

    pub(super) fn as_plain(&self) -> Option<Plain> {
        match self {
            Self::Number(number) => Some(Plain::flat((*number).try_into().ok()?)),
            Self::Pool(pool) if pool.is_plain() => Some(Plain {
                count: pool.count.try_into().ok()?,
                sides: pool.sides.try_into().ok()?,
                bonus: 0,
            }),
            Self::Pool(_) => None,
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.as_plain()?, |sum, (operator, node)| {
                    match (operator, node.as_plain()?) {
                        (Operator::Add, more) => sum.plus(more),
                        (Operator::Subtract, Plain { count: 0, bonus, .. }) => {
                            sum.plus(Plain::flat(bonus.checked_neg()?))
                        }
                        _ => None,
                    }
                })
            }
        }
    }

    /// Whether results spread evenly around the middle of their range.
    fn is_symmetric(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Pool(pool) => pool.is_plain(),
            Self::Chain(first, rest) => {
                let nodes = || std::iter::once(&**first).chain(rest.iter().map(|(_, node)| node));
                let uses = |wanted| rest.iter().any(|(operator, _)| *operator == wanted);
                let varying = nodes().filter(|node| !matches!(node, Self::Number(_))).count();
                nodes().all(Self::is_symmetric)
                    && !uses(Operator::Divide)
                    && (!uses(Operator::Multiply) || varying <= 1)
            }
        }
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            // The game rounds down, also below zero.
            Self::Divide if right < 0 => left.checked_neg()?.checked_div_euclid(right.checked_neg()?),
            Self::Divide => left.checked_div_euclid(right),
        }
    }
}

impl Pool {
    pub(super) fn is_plain(&self) -> bool {
        self.kept == (0..self.count) && self.reroll_once.is_none() && self.lowest_face <= 1
    }

    fn roll(&self, roller: &mut Roller, throws: &mut Option<Vec<Throw>>) -> i64 {
        if throws.is_none() && self.kept == (0..self.count) {
            return (0..self.count).map(|_| i64::from(self.face(roller))).sum();
        }
        let mut thrown: Vec<Throw> = (0..self.count)
            .map(|_| Throw { sides: self.sides, face: self.face(roller), kept: false })
            .collect();
        let mut ranked: Vec<&mut Throw> = thrown.iter_mut().collect();
        ranked.sort_by_key(|throw| throw.face);
        let mut total = 0;
        for (rank, throw) in (0..).zip(ranked) {
            throw.kept = self.kept.contains(&rank);
            total += if throw.kept { i64::from(throw.face) } else { 0 };
        }
        if let Some(throws) = throws {
            throws.append(&mut thrown);
        }
        total
    }

    fn face(&self, roller: &mut Roller) -> u32 {
        let first = roller.die(self.sides);
        let again = self.reroll_once.as_ref().is_some_and(|faces| faces.contains(&first));
        (if again { roller.die(self.sides) } else { first }).max(self.lowest_face)
    }

    pub fn bounds(&self) -> RangeInclusive<i64> {
        let kept = i64::from(self.kept.end - self.kept.start);
        kept * i64::from(self.lowest_face.max(1))..=kept * i64::from(self.sides.max(self.lowest_face))
    }
}

/// A die that does not count stands in brackets.
impl fmt::Display for Throw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kept { write!(out, "{}", self.face) } else { write!(out, "({})", self.face) }
    }
}
