//! Reads a condition or a named effect, in a feature or on a row.

use strum::VariantNames;

use super::grammar::{Node, Pair, Rule};
use super::value::{self, FIGURE, ROUND, Read};
use super::{count, feature, number};
use crate::content::{
    Circumstance, Defence, Duration, Effect, Length, Modified, Modifier, Recurring, RecurringKind,
    SavingThrow, Timing, Whose,
};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::Condition;
use crate::text::{Word, list, nearest};

pub(super) fn read(pair: &Pair) -> Read<Effect> {
    let mut effect = Effect::default();
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::effect_name => effect = named(part.word())?,
            Rule::aimed_spell => effect.name = part.word().text,
            Rule::bonus | Rule::bonus_first | Rule::recurring | Rule::modifier_word => {
                effect.modifiers.push(modifier(&part)?)
            }
            Rule::next_turn => effect.duration = Some(next_turn(&part)),
            Rule::this_turn => effect.duration = Some(Duration::ThisTurn),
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
    Ok(effect.with_its_next_stage())
}

fn next_turn(pair: &Pair) -> Duration {
    let turn_of = match pair.child(Rule::turn_of) {
        Some(name) => Whose::Named(name.word().text),
        None if pair.has(Rule::of_source) => Whose::Source,
        None => Whose::Bearer,
    };
    Duration::NextTurn { through: pair.has(Rule::through) || pair.has(Rule::turn_end), turn_of }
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
    let (amount, terms) = (feature::formula(pair)?, number::terms(pair)?);
    Ok(Modifier::Bonus { to, ability: pair.named(Rule::ability), amount, terms })
}

pub(super) fn modifier(pair: &Pair) -> Read<Modifier> {
    match pair.as_rule() {
        Rule::bonus | Rule::bonus_first => bonus(pair),
        Rule::recurring => recurring(pair).map(Modifier::Recurring),
        _ => Modifier::worded(pair.as_str()).ok_or_else(|| unknown_modifier(pair)),
    }
}

fn recurring(pair: &Pair) -> Read<Recurring> {
    let kind = match pair.child(Rule::recurring_kind) {
        Some(kind) if kind.as_str().eq_ignore_ascii_case("heal") => RecurringKind::Heal,
        Some(_) => RecurringKind::Temp,
        None => RecurringKind::Damage(
            pair.children(Rule::recurring_type).find_map(|own| own.as_str().parse().ok()),
        ),
    };
    let timing = |words: Pair| {
        let words = words.word();
        words.text.parse().map_err(|_| {
            let all = list(Timing::VARIANTS.iter().map(|timing| quoted(timing)), "or");
            value::not_a(Code::InvalidValue, &words, "a type of damage, or a moment for it")
                .help(format!("Write it like `1d6 fire each turn`. The moment is {all}."))
        })
    };
    let timing = pair.child(Rule::timing).map(timing).transpose()?.unwrap_or_default();
    Ok(Recurring { kind, dice: feature::formula(pair)?, terms: number::terms(pair)?, timing })
}

fn unknown_modifier(pair: &Pair) -> Diagnostic {
    let known =
        Modified::VARIANTS.iter().chain(Condition::VARIANTS).copied().chain(Modifier::fixed_spellings());
    Diagnostic::at(
        Code::UnknownProperty,
        pair.cols(),
        format!("{} is not something an effect can do", quoted(pair.as_str())),
    )
    .suggest(nearest(pair.as_str(), known))
    .help(format!(
        "The brackets hold conditions, `concentration`, defences like `resist fire`, damage like `1d6 fire each turn`, words like `no reactions`, and modifiers like `ac +2` to {}.",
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

/// What follows the `if` at the end of a clause, if it has one.
pub(super) fn circumstance_in(clause: &Pair) -> Option<Circumstance> {
    circumstance(&clause.child(Rule::circumstance)?)
}

fn circumstance(pair: &Pair) -> Option<Circumstance> {
    let word = |word: Pair| match word.child(Rule::circumstance_word) {
        Some(negated) => Circumstance::Not(Box::new(Circumstance::named(negated.as_str()))),
        None => Circumstance::named(word.as_str()),
    };
    let any_of = |list: Pair| Circumstance::any_of(list.into_inner().map(word).collect());
    Circumstance::all_of(pair.children(Rule::any_of).filter_map(any_of))
}
