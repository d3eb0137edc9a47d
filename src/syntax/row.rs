//! The lines of an `initiative` block.

use super::action;
use super::effect::{self, Effect};
use super::grammar::{Node, Pair, Rule};
use super::property::{self, Property};
use super::value::{self, DISTANCE, FIGURE, HIT_POINTS, Located, Read, SCORE};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::DamageType;
use crate::text::{Cols, Word};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// The `>`, if it is this row's turn.
    pub turn: Option<Cols>,
    /// `None` for a `?`, or for no score at all.
    pub score: Option<i32>,
    pub score_at: Option<Cols>,
    pub name: Word,
    /// The name with any quotes around it.
    pub name_at: Cols,
    pub items: Vec<Located<RowItem>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowItem {
    Hp {
        current: i32,
        max: Option<i32>,
    },
    Temp(i32),
    Change(Change),
    Effect(Box<Effect>),
    Concentrating(Option<Word>),
    DeathSaves {
        successes: i32,
        failures: i32,
    },
    Stable,
    Dead,
    /// An action or a pool, perhaps with a number after it.
    Used(Word),
    Legendary {
        left: i32,
        of: Option<i32>,
    },
    Casting(Box<Effect>),
    At(i32),
    Property(Property),
}

/// Damage or healing that is written down and not yet applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub heals: bool,
    pub amount: i32,
    pub damage_type: Option<DamageType>,
    pub magical: bool,
    pub half: bool,
}

/// `damage 28 fire: Goblin 1-4, Snik`.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupChange {
    pub change: Change,
    pub targets: Vec<Word>,
}

impl Row {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.items
            .iter()
            .filter_map(|item| if let RowItem::Effect(effect) = &item.value { Some(&**effect) } else { None })
    }

    pub fn find<'a, T>(&'a self, pick: impl Fn(&'a RowItem) -> Option<T>) -> Option<T> {
        self.items.iter().find_map(|item| pick(&item.value))
    }

    pub fn hp_item(&self) -> Option<&Located<RowItem>> {
        self.items.iter().find(|item| matches!(item.value, RowItem::Hp { .. }))
    }
}

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Row {
    let mut row = Row {
        name: Word { text: String::new(), at: pair.cols() },
        name_at: Cols::point(pair.cols().end),
        ..Row::default()
    };
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::turn => row.turn = Some(part.cols()),
            Rule::row_name => (row.name, row.name_at) = (part.word(), part.cols()),
            Rule::score => {
                let score = (part.as_str() != "?").then(|| SCORE.read(&value::raw(&part)));
                (row.score, row.score_at) = (value::sift(score, faults).pop(), Some(part.cols()));
            }
            Rule::health if row.hp_item().is_some() => faults.push(super::entry::repeated("hp", part.cols())),
            _ => row
                .items
                .extend(value::sift([item(&part)], faults).into_iter().map(|item| Located::new(item, &part))),
        }
    }
    row
}

fn item(pair: &Pair) -> Read<RowItem> {
    let numbers = |rule, quantity: &value::Quantity| -> Read<(i32, Option<i32>)> {
        let mut numbers = pair.children(rule).map(|number| quantity.read(&value::raw(&number)));
        Ok((value::required(numbers.next(), pair)??, numbers.next().transpose()?))
    };
    let name = || pair.child(Rule::effect_name).map(|name| name.word());
    Ok(match pair.as_rule() {
        Rule::health => {
            numbers(Rule::count_of, &HIT_POINTS).map(|(current, max)| RowItem::Hp { current, max })?
        }
        Rule::tally => {
            match value::required(pair.child(Rule::tally_name), pair)?.as_str().to_ascii_lowercase().as_str()
            {
                "legendary" => {
                    numbers(Rule::count_of, &FIGURE).map(|(left, of)| RowItem::Legendary { left, of })?
                }
                _ if pair.children(Rule::count_of).count() > 1 => return Err(unknown_item(pair)),
                "temp" => RowItem::Temp(numbers(Rule::count_of, &HIT_POINTS)?.0),
                _ => RowItem::At(numbers(Rule::count_of, &DISTANCE)?.0),
            }
        }
        Rule::death_saves => {
            let saves =
                value::Quantity { noun: "a number of death saves", range: 0..=3, example: "saves 1/2" };
            let (successes, failures) = numbers(Rule::whole, &saves)?;
            RowItem::DeathSaves { successes, failures: failures.unwrap_or_default() }
        }
        Rule::change => RowItem::Change(change(pair, pair.as_str().starts_with('+'))?),
        Rule::effect => RowItem::Effect(Box::new(effect::read(pair)?)),
        Rule::casting => {
            RowItem::Casting(Box::new(effect::read(&value::required(pair.child(Rule::effect), pair)?)?))
        }
        Rule::concentrating => RowItem::Concentrating(name()),
        Rule::used => RowItem::Used(value::required(name(), pair)?),
        Rule::row_flag if pair.as_str().eq_ignore_ascii_case("dead") => RowItem::Dead,
        Rule::row_flag => RowItem::Stable,
        Rule::stray_item => return Err(unknown_item(pair)),
        _ => RowItem::Property(property::read(pair)?),
    })
}

pub(super) fn group_change(pair: &Pair) -> Read<GroupChange> {
    let targets = pair.children(Rule::person).map(|name| name.word()).collect();
    Ok(GroupChange { change: change(pair, pair.has(Rule::heals))?, targets })
}

fn change(pair: &Pair, heals: bool) -> Read<Change> {
    let mut change = Change { heals, amount: HIT_POINTS.of(pair)?, ..Change::default() };
    for word in pair.children(Rule::word) {
        match word.as_str().to_ascii_lowercase().as_str() {
            "damage" | "hp" => {}
            "magical" => change.magical = true,
            "half" => change.half = true,
            _ if change.damage_type.is_some() => {
                return Err(super::entry::repeated("the type of damage", word.cols()));
            }
            _ => change.damage_type = Some(action::damage_type(&word)?),
        }
    }
    Ok(change)
}

fn unknown_item(pair: &Pair) -> Diagnostic {
    Diagnostic::at(Code::UnknownProperty, pair.cols(), format!("{} cannot be read as part of a row", quoted(pair.as_str())))
        .help("A row holds items like `hp 15/21`, `temp 5`, `-7 fire`, `prone` and `Haste (ac +2) by Aria until round 4`.")
}
