//! Reads a condition or a named effect, in a feature or on a row.

use strum::VariantNames;

use super::grammar::{Node, Pair, Rule};
use super::value::{self, FIGURE, ROUND, Read};
use super::{count, number};
use crate::content::{Circumstance, Defence, Duration, Effect, Length, Modified, Modifier, SavingThrow};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::Condition;
use crate::text::{Word, list, nearest};

pub(super) fn read(pair: &Pair) -> Read<Effect> {
    let mut effect = Effect::default();
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::effect_name => effect = named(part.word())?,
            Rule::aimed_spell => effect.name = part.word().text,
            Rule::bonus | Rule::bonus_first => effect.modifiers.push(bonus(&part)?),
            Rule::modifier_word => effect.modifiers.push(modifier_word(&part)?),
            Rule::source => effect.source = part.child(Rule::effect_name).map(|name| name.word().text),
            Rule::lasting => effect.duration = Some(Duration::For(length(&part)?)),
            Rule::ending => {
                let turn_of = part.child(Rule::turn_of).map(|name| name.word().text);
                effect.duration = Some(Duration::Until {
                    round: ROUND.of(&part)?,
                    through: part.has(Rule::through),
                    turn_of,
                });
            }
            Rule::save_ends => effect.save_ends = Some(saving_throw(&part)?),
            Rule::escape => effect.escape_dc = Some(number::read(&part, &FIGURE)?),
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
        return Ok(Effect {
            condition: name.text.parse().ok(),
            defence: Defence::worded(&name.text),
            name: name.text,
            ..Effect::default()
        });
    };
    let levels = value::Quantity { noun: "a level of exhaustion", range: 1..=6, example: "exhaustion 2" };
    let level = Some(levels.read(&Word { text: level.to_owned(), at: name.at })?);
    Ok(Effect { name: first.to_owned(), condition: Some(Condition::Exhaustion), level, ..Effect::default() })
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
    let condition = pair.as_str().parse().ok().map(Modifier::Condition);
    condition
        .or_else(|| Defence::worded(pair.as_str()).map(Modifier::Defence))
        .ok_or_else(|| unknown_modifier(pair))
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
        "The brackets hold conditions, `concentration`, defences like `resist fire`, and modifiers like `ac +2` to {}.",
        list(Modified::VARIANTS, "or")
    ))
}

pub(super) fn length(pair: &Pair) -> Read<Length> {
    let spelled = pair.child(Rule::number_word).map(|word| count::number_word(word.as_str()).cast_signed());
    Ok(Length {
        count: spelled.map_or_else(|| FIGURE.of(pair), Ok)?,
        unit: value::required(pair.named(Rule::unit), pair)?,
    })
}

pub(super) fn saving_throw(pair: &Pair) -> Read<SavingThrow> {
    Ok(SavingThrow {
        ability: value::required(pair.named(Rule::ability), pair)?,
        dc: number::read(pair, &FIGURE)?,
    })
}

pub(super) fn circumstance(pair: &Pair) -> Option<Circumstance> {
    pair.child(Rule::circumstance_word).map(|word| Circumstance::named(word.as_str()))
}
