//! The lines of an `initiative` block.

use super::grammar::{self, Node, Pair, Rule};
use super::property::{self, Property};
use super::value::{self, DISTANCE, FIGURE, HIT_POINTS, Located, Read, SCORE};
use super::{effect, feature, row_slips};
use crate::content::{Change, Effect, HIT_DICE, Modifier, Quality};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Cols, Edit, Word};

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
    /// The names after `by`, and those whose turn ends something.
    pub people: Vec<Word>,
    /// What is being cast and on whom, exactly as it was typed.
    pub casting: Option<Word>,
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
    /// The same, for what a rest gives back beyond its rules.
    Regains(Word),
    /// The hit points of the form that its `like` gives it.
    Form {
        current: i32,
        max: i32,
    },
    Legendary {
        left: i32,
        of: Option<i32>,
    },
    Casting(Box<Effect>),
    At(i32),
    Property(Property),
}

/// This is a line like `damage 28 fire: Goblin 1-4, Snik`.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupChange {
    pub change: Change,
    pub targets: Vec<Word>,
}

impl Row {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.placed_effects().map(|(effect, _)| effect)
    }

    /// Each effect comes with the place of its name.
    pub fn placed_effects(&self) -> impl Iterator<Item = (&Effect, Cols)> + Clone {
        self.items.iter().filter_map(|item| match &item.value {
            RowItem::Effect(effect) => Some((&**effect, item.figure_at)),
            _ => None,
        })
    }

    pub fn find<'a, T>(&'a self, pick: impl Fn(&'a RowItem) -> Option<T>) -> Option<T> {
        self.items.iter().find_map(|item| pick(&item.value))
    }

    fn note_names(&mut self, item: &Pair) {
        for part in item.clone().into_inner().flatten() {
            match part.as_rule() {
                Rule::source => self.people.extend(part.child(Rule::effect_name).map(|name| name.word())),
                Rule::turn_of => self.people.push(part.word()),
                Rule::effect_name | Rule::aimed_spell
                    if item.as_rule() == Rule::casting && self.casting.is_none() =>
                {
                    let at = part.word().at;
                    self.casting = Some(Word { text: at.of(part.get_input()).to_owned(), at });
                }
                _ => {}
            }
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.items
            .iter()
            .filter_map(|item| if let RowItem::Property(own) = &item.value { Some(own) } else { None })
    }

    pub fn is_dead(&self) -> bool {
        self.items
            .iter()
            .any(|item| matches!(item.value, RowItem::Dead | RowItem::DeathSaves { failures: 3.., .. }))
    }

    pub fn hp_item(&self) -> Option<&Located<RowItem>> {
        self.items.iter().find(|item| matches!(item.value, RowItem::Hp { .. }))
    }

    /// The edit that writes one more item at its end.
    pub fn append(&self, line: usize, item: &str) -> Edit {
        let (last, separator) = self.items.last().map_or((self.name_at, ':'), |last| (last.at, ','));
        Edit::insert(last.on(line).end(), format!("{separator} {item}"))
    }

    /// The edit that takes one item away, with its comma.
    pub fn remove(&self, line: usize, index: usize) -> Edit {
        let at = |index: usize| self.items.get(index).map(|item| item.at);
        let own = at(index).unwrap_or_default();
        let cols = match (index.checked_sub(1).and_then(at), at(index + 1)) {
            (None, Some(next)) => Cols::new(own.start, next.start),
            (before, _) => Cols::new(before.unwrap_or(self.name_at).end, own.end),
        };
        Edit::replace(cols.on(line), "")
    }
}

impl RowItem {
    /// Items that were typed somewhere other than on a row, such as on the command line.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Diagnostic> {
        let (line, mut faults) = (format!("0 row: {text}"), Vec::new());
        faults.extend(super::layout::Layout::of(&line, 0).passed_limit(&line));
        let pair = faults.is_empty().then(|| grammar::parse(Rule::row_line, &line)?.next()).flatten();
        let items = pair.map(|pair| read(&pair, &mut faults).items).unwrap_or_default();
        match faults.into_iter().next() {
            Some(fault) => Err(fault),
            None if items.is_empty() => Err(unknown_item(text, Cols::default())),
            None => Ok(items.into_iter().map(|item| item.value).collect()),
        }
    }

    /// The word that starts it, if a row can have only one of its kind.
    fn single(&self) -> Option<&'static str> {
        match self {
            Self::Hp { .. } => Some("hp"),
            Self::Temp(_) => Some("temp"),
            Self::Form { .. } => Some("form"),
            Self::Concentrating(_) => Some("concentrating"),
            Self::DeathSaves { .. } => Some("saves"),
            Self::Legendary { .. } => Some("legendary"),
            Self::Casting(_) => Some("casting"),
            Self::At(_) => Some("at"),
            _ => None,
        }
    }
}

impl GroupChange {
    pub fn names(&self) -> Vec<&str> {
        self.targets.iter().map(|name| name.text.as_str()).collect()
    }
}

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Row {
    let mut row = Row {
        name: Word { text: String::new(), at: pair.cols() },
        name_at: Cols::point(pair.cols().end),
        ..Row::default()
    };
    let parts = pair.clone().into_inner();
    let neighbours = parts.clone().zip(parts.clone().skip(1));
    faults.extend(neighbours.filter_map(|(before, after)| row_slips::modifier_as_change(&before, &after)));
    for part in parts {
        match part.as_rule() {
            Rule::turn => row.turn = Some(part.cols()),
            Rule::row_name => (row.name, row.name_at) = (part.word(), part.cols()),
            Rule::score => {
                let score = (part.as_str() != "?").then(|| SCORE.read(&value::raw(&part)));
                (row.score, row.score_at) = (value::sift(score, faults).pop(), Some(part.cols()));
            }
            _ => {
                let Some(item) = value::sift([item(&part)], faults).pop() else { continue };
                match item
                    .single()
                    .filter(|&word| row.items.iter().any(|other| other.value.single() == Some(word)))
                {
                    Some(word) => faults.push(super::entry::repeated(word, part.cols())),
                    None => {
                        row.note_names(&part);
                        row.items.push(Located::new(item, &part));
                    }
                }
            }
        }
    }
    row.items.shrink_to_fit();
    row
}

fn item(pair: &Pair) -> Read<RowItem> {
    let numbers = |rule, quantity: &value::Quantity| -> Read<(i32, Option<i32>)> {
        let mut numbers = pair.children(rule).map(|number| quantity.read(&value::raw(&number)));
        Ok((value::required(numbers.next(), pair)??, numbers.next().transpose()?))
    };
    if let Some(fault) = row_slips::misread(pair) {
        return Err(fault);
    }
    let name = || pair.child(Rule::effect_name).map(|name| name.word());
    Ok(match pair.as_rule() {
        Rule::health => {
            let (current, max) =
                numbers(Rule::count_of, &HIT_POINTS).map_err(|fault| below_zero(fault, pair))?;
            RowItem::Hp { current, max }
        }
        Rule::tally => {
            match value::required(pair.child(Rule::tally_name), pair)?.as_str().to_ascii_lowercase().as_str()
            {
                "legendary" => match numbers(Rule::count_of, &FIGURE)? {
                    (left, Some(of)) if left > of => {
                        let fault = value::not_a(Code::InvalidValue, &value::raw(pair), "possible");
                        return Err(fault.help("The uses that are left come first, like `legendary 2/3`."));
                    }
                    (left, of) => RowItem::Legendary { left, of },
                },
                "form" => {
                    let (current, max) = numbers(Rule::count_of, &HIT_POINTS)?;
                    RowItem::Form { current, max: max.unwrap_or(current).max(current) }
                }
                _ if pair.children(Rule::count_of).count() > 1 => {
                    return Err(unknown_item(pair.as_str(), pair.cols()));
                }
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
        Rule::effect => {
            let effect = effect::read(pair)?;
            if effect.dcs().any(|dc| !dc.is_fixed()) {
                let message = format!("{} needs a number for its DC", quoted(&effect.name));
                return Err(Diagnostic::at(Code::InvalidValue, pair.cols(), message));
            }
            if effect
                .modifiers
                .iter()
                .any(|own| matches!(own, Modifier::Bonus { .. }) && !own.terms().is_empty())
            {
                let message = format!("{} needs a number for its bonus", quoted(&effect.name));
                return Err(Diagnostic::at(Code::InvalidValue, pair.cols(), message));
            }
            RowItem::Effect(Box::new(effect))
        }
        Rule::casting => RowItem::Casting(Box::new(effect::read(
            &pair.child(Rule::effect).unwrap_or_else(|| pair.clone()),
        )?)),
        Rule::concentrating => RowItem::Concentrating(name()),
        Rule::hit_dice => {
            RowItem::Used(Word { text: format!("{HIT_DICE} {}", FIGURE.of(pair)?), at: pair.cols() })
        }
        Rule::regains => RowItem::Regains(value::required(name(), pair)?),
        Rule::used => RowItem::Used(value::required(name(), pair)?),
        Rule::row_flag if pair.as_str().eq_ignore_ascii_case("dead") => RowItem::Dead,
        Rule::row_flag => RowItem::Stable,
        Rule::stray_item => return Err(unknown_item(pair.as_str(), pair.cols())),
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
            "damage" | "hp" | "nonmagical" => {}
            other if let Ok(quality) = other.parse::<Quality>() => change.qualities |= quality,
            "half" => change.half = true,
            "critical" | "crit" if !heals => change.is_critical = true,
            _ if heals => {
                let message = format!("A `+` heals, so it cannot be {}", quoted(word.as_str()));
                return Err(Diagnostic::at(Code::InvalidValue, pair.cols(), message)
                    .help("Each part of the damage has a minus, like `-7 fire -3 cold`. Temporary hit points are `temp 5`."));
            }
            _ if change.damage_type.is_some() => {
                return Err(super::entry::repeated("the type of damage", word.cols()));
            }
            _ => change.damage_type = Some(feature::damage_type(&word)?),
        }
    }
    Ok(change)
}

fn below_zero(fault: Diagnostic, health: &Pair) -> Diagnostic {
    let is_negative = |number: &Pair| value::whole(number.as_str()).is_some_and(|number| number < 0);
    match health.child(Rule::count_of).filter(is_negative) {
        Some(current) => fault.help("Hit points stop at 0.").rewrite(current.cols(), "0"),
        None => fault,
    }
}

fn unknown_item(text: &str, at: Cols) -> Diagnostic {
    Diagnostic::at(Code::UnknownProperty, at, format!("{} cannot be read as part of a row", quoted(text)))
        .help("A row holds items like `hp 15/21`, `temp 5`, `-7 fire`, `prone` and `Haste (ac +2) by Aria until round 4`.")
}

/// The feature or the pool in `used Hex 2` or `used Sneak Attack this turn`.
pub fn what_is_used(used: &str) -> &str {
    let name = used.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    [" this turn", " this round", " damage"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(name)
}
