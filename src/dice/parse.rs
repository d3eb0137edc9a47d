//! Text to [`Dice`], refusing whatever could not be rolled.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use pest::Parser;
use pest::iterators::Pair;

use super::expression::{Dice, Node, Operator, Pool};
use crate::text::thousands;

const MOST_DICE: u32 = 1_000;
const MOST_SIDES: u32 = 1_000;
const DEEPEST_BRACKETS: i32 = 32;
const LARGEST_RESULT: i64 = 1_000_000_000_000;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/dice.pest"]
struct Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceError {
    Unreadable,
    NoSides,
    NoSingleD20,
    KeepsTooMany,
    DividesByZero,
    TooManyDice,
    TooManySides,
    TooDeep,
    TooLarge,
}

impl DiceError {
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TooManyDice | Self::TooManySides | Self::TooDeep | Self::TooLarge)
    }
}

/// Completes the sentence "`2d0` …".
impl fmt::Display for DiceError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => write!(out, "is neither a whole number nor dice"),
            Self::NoSides => write!(out, "has a die with no sides"),
            Self::NoSingleD20 => write!(out, "has advantage or disadvantage, which needs one plain d20"),
            Self::KeepsTooMany => write!(out, "keeps or drops more dice than it rolls"),
            Self::DividesByZero => write!(out, "can divide by zero"),
            Self::TooManyDice => write!(out, "rolls more than the limit of {} dice", thousands(MOST_DICE)),
            Self::TooManySides => write!(out, "has a die past the limit of {} sides", thousands(MOST_SIDES)),
            Self::TooDeep => write!(out, "nests brackets past the limit of {DEEPEST_BRACKETS}"),
            Self::TooLarge => write!(out, "can pass the limit of {}", thousands(LARGEST_RESULT)),
        }
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        check_depth(text)?;
        let mut parts = Grammar::parse(Rule::expression, text).map_err(|_| DiceError::Unreadable)?;
        let sum = parts.next().ok_or(DiceError::Unreadable)?;
        match parts.next().map(|part| part.as_rule()) {
            Some(Rule::advantage) => return rolled_twice(&sum, "kh1")?.parse(),
            Some(Rule::disadvantage) => return rolled_twice(&sum, "kl1")?.parse(),
            _ => {}
        }
        let root = node(sum)?;
        let text =
            text.to_lowercase().replace(char::is_whitespace, "").replace(['−', '–'], "-").replace('×', "*");
        Ok(Self { bounds: bounds(&root)?, plain: root.as_plain(), root, text })
    }
}

/// `d20+5` with advantage is `2d20kh1+5`.
fn rolled_twice(sum: &Pair<Rule>, keep: &str) -> Result<String, DiceError> {
    let is_one_d20 = |part: &Pair<Rule>| {
        part.as_rule() == Rule::dice && ["d20", "1d20"].contains(&part.as_str().to_lowercase().as_str())
    };
    let d20s: Vec<_> = sum.clone().into_inner().flatten().filter(is_one_d20).collect();
    let [d20] = d20s.as_slice() else { return Err(DiceError::NoSingleD20) };
    let (text, at) = (sum.get_input(), d20.as_span());
    Ok(format!("{}2d20{keep}{}", &text[..at.start()], &text[at.end()..sum.as_span().end()]))
}

/// Runs before the parser, which recurses once for each bracket.
fn check_depth(text: &str) -> Result<(), DiceError> {
    let mut depth = 0;
    for letter in text.chars() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        if depth > DEEPEST_BRACKETS {
            return Err(DiceError::TooDeep);
        }
    }
    Ok(())
}

fn node(pair: Pair<Rule>) -> Result<Node, DiceError> {
    match pair.as_rule() {
        Rule::number => pair.as_str().parse().map(Node::Number).map_err(|_| DiceError::TooLarge),
        Rule::dice => pool(pair).map(Node::Pool),
        _ => chain(pair),
    }
}

fn chain(pair: Pair<Rule>) -> Result<Node, DiceError> {
    let (mut first, mut rest, mut operator) = (Node::Number(0), Vec::new(), None);
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::plus => operator = Some(Operator::Add),
            Rule::minus => operator = Some(Operator::Subtract),
            Rule::times => operator = Some(Operator::Multiply),
            Rule::divided_by => operator = Some(Operator::Divide),
            _ => match operator {
                Some(operator) => rest.push((operator, node(part)?)),
                None => first = node(part)?,
            },
        }
    }
    Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
}

fn pool(pair: Pair<Rule>) -> Result<Pool, DiceError> {
    let number = |text: &str| text.parse().unwrap_or(u32::MAX);
    let mut pool = Pool { count: 1, sides: 0, kept: 0..1, reroll_once: None, lowest_face: 1 };
    for part in pair.into_inner() {
        let argument = part.clone().into_inner().next_back().map_or(1, |argument| number(argument.as_str()));
        let left_over =
            (pool.kept.end - pool.kept.start).checked_sub(argument).ok_or(DiceError::KeepsTooMany);
        match part.as_rule() {
            Rule::number => {
                pool.count = number(part.as_str());
                pool.kept = 0..pool.count;
            }
            Rule::sides => pool.sides = if part.as_str() == "%" { 100 } else { number(part.as_str()) },
            Rule::keep_highest => pool.kept.start += left_over?,
            Rule::keep_lowest => pool.kept.end -= left_over?,
            Rule::drop_highest => pool.kept.end = pool.kept.start + left_over?,
            Rule::drop_lowest => pool.kept.start = pool.kept.end - left_over?,
            Rule::minimum => pool.lowest_face = argument,
            _ => {
                let comparison = part.into_inner().next().map_or("", |sign| sign.as_str());
                pool.reroll_once = Some(faces(comparison, argument));
            }
        }
    }
    match pool {
        Pool { count, .. } if count > MOST_DICE => Err(DiceError::TooManyDice),
        Pool { sides, lowest_face, .. } if sides.max(lowest_face) > MOST_SIDES => {
            Err(DiceError::TooManySides)
        }
        Pool { sides: 0, .. } => Err(DiceError::NoSides),
        _ => Ok(pool),
    }
}

fn faces(comparison: &str, face: u32) -> RangeInclusive<u32> {
    match comparison {
        "<=" => 0..=face,
        "<" => 0..=face.saturating_sub(1),
        ">=" => face..=u32::MAX,
        ">" => face.saturating_add(1)..=u32::MAX,
        _ => face..=face,
    }
}

fn bounds(node: &Node) -> Result<RangeInclusive<i64>, DiceError> {
    let range = match node {
        Node::Number(number) => *number..=*number,
        Node::Pool(pool) => pool.bounds(),
        Node::Chain(first, rest) => rest
            .iter()
            .try_fold(bounds(first)?, |left, (operator, node)| combine(&left, *operator, &bounds(node)?))?,
    };
    let fits = |end: &i64| (-LARGEST_RESULT..=LARGEST_RESULT).contains(end);
    if fits(range.start()) && fits(range.end()) { Ok(range) } else { Err(DiceError::TooLarge) }
}

/// Each operator has its extremes where both sides have one of theirs.
fn combine(
    left: &RangeInclusive<i64>,
    operator: Operator,
    right: &RangeInclusive<i64>,
) -> Result<RangeInclusive<i64>, DiceError> {
    if operator == Operator::Divide && right.contains(&0) {
        return Err(DiceError::DividesByZero);
    }
    let (mut least, mut most) = (i64::MAX, i64::MIN);
    for left in [left.start(), left.end()] {
        for right in [right.start(), right.end()] {
            let corner = operator.apply(*left, *right).ok_or(DiceError::TooLarge)?;
            (least, most) = (least.min(corner), most.max(corner));
        }
    }
    Ok(least..=most)
}
