//! A condition or a named effect, with its modifiers and what ends it. Actions give these, and rows bear them.

use strum::{Display, EnumString, VariantNames};

use super::grammar::{Node, Pair, Rule};
use super::value::{self, FIGURE, ROUND, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::rules::{Ability, Condition};
use crate::text::{Word, list, nearest};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    pub name: Word,
    /// Set if the name is a condition's.
    pub condition: Option<Condition>,
    /// Of exhaustion.
    pub level: Option<i32>,
    pub modifiers: Vec<Modifier>,
    pub source: Option<Word>,
    pub duration: Option<Duration>,
    pub save_ends: Option<SavingThrow>,
    pub escape_dc: Option<i32>,
    /// The word after `if`: it applies only then.
    pub circumstance: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Modifier {
    Bonus { to: Modified, ability: Option<Ability>, amount: Dice },
    Condition(Condition),
    Concentration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Modified {
    Ac,
    Hp,
    Attack,
    Damage,
    Save,
    Speed,
    Init,
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Duration {
    For(Length),
    /// Ends as a turn starts in that round, or with `through`, as it ends.
    Until {
        round: i32,
        through: bool,
        turn_of: Option<Word>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    pub count: i32,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Unit {
    Round,
    Minute,
    Hour,
    Day,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavingThrow {
    pub ability: Ability,
    pub dc: i32,
}

impl Effect {
    /// Its source, and whoever's turn ends it.
    pub fn people(&self) -> impl Iterator<Item = &Word> {
        let turn_of =
            if let Some(Duration::Until { turn_of, .. }) = &self.duration { turn_of.as_ref() } else { None };
        self.source.iter().chain(turn_of)
    }

    /// The sum of its fixed modifiers to one figure.
    pub fn bonus(&self, figure: Modified) -> i64 {
        self.modifiers.iter().map(|modifier| modifier.bonus(figure)).sum()
    }
}

impl Modifier {
    /// What it adds to one figure, if that is fixed.
    pub fn bonus(&self, figure: Modified) -> i64 {
        match self {
            Self::Bonus { to, amount, .. } if *to == figure && amount.is_fixed() => amount.min(),
            _ => 0,
        }
    }
}

pub(super) fn read(pair: &Pair) -> Read<Effect> {
    let mut effect = Effect::default();
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::effect_name => effect = named(part.word())?,
            Rule::bonus => effect.modifiers.push(bonus(&part)?),
            Rule::modifier_word => effect.modifiers.push(modifier_word(&part)?),
            Rule::source => effect.source = part.child(Rule::effect_name).map(|name| name.word()),
            Rule::lasting => effect.duration = Some(Duration::For(length(&part)?)),
            Rule::ending => {
                let turn_of = part.child(Rule::turn_of).map(|name| name.word());
                effect.duration = Some(Duration::Until {
                    round: ROUND.of(&part)?,
                    through: part.has(Rule::through),
                    turn_of,
                });
            }
            Rule::save_ends => effect.save_ends = Some(saving_throw(&part)?),
            Rule::escape => effect.escape_dc = Some(FIGURE.of(&part)?),
            _ => effect.circumstance = circumstance(&part),
        }
    }
    Ok(effect)
}

fn named(name: Word) -> Read<Effect> {
    let levelled = name
        .text
        .split_once(' ')
        .filter(|(first, rest)| first.parse() == Ok(Condition::Exhaustion) && value::whole(rest).is_some());
    let Some((first, level)) = levelled else {
        return Ok(Effect { condition: name.text.parse().ok(), name, ..Effect::default() });
    };
    let levels = value::Quantity { noun: "a level of exhaustion", range: 1..=6, example: "exhaustion 2" };
    let level = Some(levels.read(&Word { text: level.to_owned(), at: name.at })?);
    Ok(Effect {
        name: Word { text: first.to_owned(), at: name.at },
        condition: Some(Condition::Exhaustion),
        level,
        ..Effect::default()
    })
}

pub(super) fn bonus(pair: &Pair) -> Read<Modifier> {
    let name = value::required(pair.child(Rule::bonus_name), pair)?;
    let to = name.as_str().parse().map_err(|_| unknown_modifier(&name))?;
    let amount =
        value::dice(&value::raw(&value::required(pair.child(Rule::formula), pair)?), Code::InvalidValue)?;
    Ok(Modifier::Bonus { to, ability: pair.named(Rule::ability), amount })
}

fn modifier_word(pair: &Pair) -> Read<Modifier> {
    if pair.as_str().eq_ignore_ascii_case("concentration") {
        return Ok(Modifier::Concentration);
    }
    pair.as_str().parse().map(Modifier::Condition).map_err(|_| unknown_modifier(pair))
}

fn unknown_modifier(pair: &Pair) -> Diagnostic {
    let known = Modified::VARIANTS.iter().chain(Condition::VARIANTS).copied().chain(["concentration"]);
    Diagnostic::at(
        Code::UnknownProperty,
        pair.cols(),
        format!("{} is not something an effect can do", quoted(pair.as_str())),
    )
    .suggest(nearest(pair.as_str(), known))
    .help(format!(
        "The brackets hold conditions, `concentration`, and modifiers like `ac +2` to {}.",
        list(Modified::VARIANTS, "or")
    ))
}

pub(super) fn length(pair: &Pair) -> Read<Length> {
    Ok(Length { count: FIGURE.of(pair)?, unit: value::required(pair.named(Rule::unit), pair)? })
}

pub(super) fn saving_throw(pair: &Pair) -> Read<SavingThrow> {
    Ok(SavingThrow { ability: value::required(pair.named(Rule::ability), pair)?, dc: FIGURE.of(pair)? })
}

pub(super) fn circumstance(pair: &Pair) -> Option<String> {
    pair.child(Rule::word).map(|word| word.as_str().to_lowercase())
}
