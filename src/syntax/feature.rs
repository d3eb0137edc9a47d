//! Reads a trait or an action.

use strum::VariantNames;

use super::grammar::{Node, Pair, Rule};
use super::value::{self, BONUS, FIGURE, Quantity, Read};
use super::{effect, number, rider, spell};
use crate::content::{
    Capacity, Clause, Damage, Feature, FeatureKind, Gain, Growth, Improvement, Modified, Modifier, Number,
    Requirement, Stage, Trigger,
};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::{Dice, Plain};
use crate::rules::{Condition, DamageType};
use crate::text::{joined, list, nearest};

const CRITICAL_ROLL: Quantity =
    Quantity { noun: "a roll of a d20", range: 2..=20, example: "critical on 19" };

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Option<Feature> {
    let clauses = clauses(pair, faults);
    Some(Feature::new(pair.named(Rule::feature_kind)?, pair.child(Rule::feature_name)?.word().text, clauses))
}

/// Reads an `also` line, which needs neither a kind nor a name.
pub(super) fn also(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Feature {
    let name = pair.child(Rule::feature_name).map(|name| name.word().text).unwrap_or_default();
    Feature::new(pair.named(Rule::feature_kind).unwrap_or(FeatureKind::Trait), name, clauses(pair, faults))
}

pub(super) fn clauses(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Vec<Clause> {
    let parts = pair.clone().into_inner();
    let parts = parts.filter(|part| !matches!(part.as_rule(), Rule::feature_kind | Rule::feature_name));
    value::sift(parts.map(|part| clause(&part)), faults)
}

fn clause(pair: &Pair) -> Read<Clause> {
    let child = |rule| value::required(pair.child(rule), pair);
    Ok(match pair.as_rule() {
        Rule::trigger => Clause::When(trigger(pair)?),
        Rule::response => Clause::Response(value::required(pair.as_str().parse().ok(), pair)?),
        Rule::measure => measure(pair)?,
        Rule::recharge_span => Clause::Recharge(FIGURE.of(pair)?),
        Rule::daily_uses => Clause::Uses(FIGURE.of(pair)?.into()),
        Rule::range => {
            let long = pair.children(Rule::whole).nth(1).map(|long| FIGURE.read(&value::raw(&long)));
            Clause::Range { normal: FIGURE.of(pair)?, long: long.transpose()? }
        }
        Rule::saving_throw => Clause::Save(effect::saving_throw(pair)?, effect::circumstance_in(pair)),
        Rule::own_save => Clause::OwnSave(effect::saving_throw(pair)?),
        Rule::save_mode => Clause::SaveMode(
            value::required(pair.named(Rule::mode_name), pair)?,
            effect::circumstance_in(pair),
        ),
        Rule::holds => {
            Clause::Holds(Capacity { most: FIGURE.of(pair)?, is_exclusive: pair.has(Rule::holds_only) })
        }
        Rule::only_if => Clause::OnlyIf(value::required(effect::circumstance_in(pair), pair)?),
        Rule::reduce => Clause::Reduce(formula(pair)?, number::terms(pair)?),
        Rule::add => Clause::Add(formula(pair)?, number::terms(pair)?),
        Rule::graze => Clause::Graze(formula(pair)?, number::terms(pair)?),
        Rule::critical_on => Clause::CriticalOn(CRITICAL_ROLL.of(pair)?),
        Rule::improves => Clause::Improves(Improvement {
            of: child(Rule::improved)?.word().text,
            gains: pair.children(Rule::improvement).map(|own| gain(&own)).collect::<Read<_>>()?,
        }),
        Rule::threshold => Clause::Threshold(FIGURE.of(pair)?),
        Rule::chance => chance(pair)?,
        Rule::always => always(pair)?,
        Rule::extra => Clause::Rider(Box::new(rider::read(pair)?)),
        Rule::casts => {
            Clause::Casts(pair.clone().into_inner().map(|own| spell::known(&own)).collect::<Read<_>>()?)
        }
        Rule::spellcasting => Clause::Spellcasting(value::required(pair.named(Rule::ability), pair)?),
        Rule::recharge_on_rest if pair.has(Rule::whole) => Clause::RestRestores(FIGURE.of(pair)?),
        Rule::recharge_on_rest => Clause::RechargeOnRest,
        Rule::once if pair.has(Rule::each_round) => Clause::OnceARound,
        Rule::once => Clause::OnceATurn,
        Rule::cost => Clause::Cost { amount: FIGURE.of(pair)?, pool: child(Rule::pool_name)?.word().text },
        Rule::heal => Clause::Heal(formula(pair)?, number::terms(pair)?),
        Rule::grows => Clause::Grows(growth(pair)?),
        Rule::cast => Clause::Cast(effect::length(pair)?),
        Rule::uses_action => Clause::Use(pair.children(Rule::choice).map(|name| name.word().text).collect()),
        Rule::requires => Clause::Requires(Requirement::named(&child(Rule::choice)?.word().text)),
        Rule::clause_flag => flag(pair),
        Rule::unless => {
            Clause::Unless(pair.children(Rule::word).map(|word| damage_type(&word)).collect::<Read<_>>()?)
        }
        Rule::damage => Clause::Damage(damage(pair)?),
        Rule::granted => match effect::read(&child(Rule::effect)?)? {
            effect if effect.condition.is_none() && !pair.has(Rule::named) => {
                return Err(unknown_clause(pair));
            }
            effect => Clause::Effect { on_self: pair.has(Rule::on_self), effect: Box::new(effect) },
        },
        _ => return Err(unknown_clause(pair)),
    })
}

fn measure(pair: &Pair) -> Read<Clause> {
    let name = value::required(pair.child(Rule::measure_name), pair)?.word().text.to_ascii_lowercase();
    let has_terms = pair.has(Rule::named_term);
    let plain = || if has_terms { Err(unknown_clause(pair)) } else { FIGURE.of(pair) };
    Ok(match name.as_str() {
        "attack" => Clause::Attack(number::read(pair, &BONUS)?),
        "spell attack" if !has_terms => Clause::SpellAttack(BONUS.of(pair)?),
        "spell dc" => Clause::SpellDc(number::read(pair, &FIGURE)?),
        "uses" if has_terms => Clause::Uses(number::read(pair, &FIGURE)?),
        "uses" => Clause::Uses(plain()?.into()),
        "reach" => Clause::Reach(plain()?),
        "targets" => Clause::Targets(plain()?),
        "recharge" => Clause::Recharge(plain()?),
        "lair" => Clause::LairUses(plain()?),
        "caster level" => Clause::CasterLevel(plain()?),
        "dc" => Clause::Dc(plain()?),
        shape => Clause::Area(shape.parse().map_err(|_| unknown_clause(pair))?, plain()?),
    })
}

fn flag(pair: &Pair) -> Clause {
    match pair.word().text.to_ascii_lowercase().as_str() {
        "half" => Clause::Half,
        "half on miss" => Clause::HalfOnMiss,
        "friend or foe" => Clause::FriendOrFoe,
        "from 0" => Clause::FromZero,
        "with mastery" => Clause::WithMastery,
        "willing" => Clause::Willing,
        "on success" => Clause::OnSuccess,
        "immune after success" => Clause::ImmuneAfter { only_on_success: true },
        "immune afterward" => Clause::ImmuneAfter { only_on_success: false },
        _ => Clause::Concentration,
    }
}

fn trigger(pair: &Pair) -> Read<Trigger> {
    let stage = |stage: Pair| {
        let words = stage.word();
        words.text.parse::<Stage>().map_err(|_| {
            let all = list(Stage::VARIANTS.iter().map(|name| quoted(name)), "or");
            value::not_a(Code::InvalidValue, &words, "a moment that a feature can wait for")
                .suggest(nearest(&words.text, Stage::VARIANTS.iter().copied()))
                .help(format!("After `when` comes {all}."))
        })
    };
    let stages = pair.children(Rule::stage).map(stage).collect::<Read<_>>()?;
    Ok(Trigger { stages, circumstance: effect::circumstance_in(pair) })
}

fn chance(pair: &Pair) -> Read<Clause> {
    const SIDES: Quantity = Quantity { noun: "a number for a die", range: 1..=100, example: "chance 1/6" };
    let last = value::required(pair.children(Rule::whole).last(), pair)?;
    Ok(Clause::Chance { times: SIDES.of(pair)?, out_of: SIDES.read(&value::raw(&last))? })
}

fn always(pair: &Pair) -> Read<Clause> {
    let read = |part: Pair| {
        match effect::modifier(&part)? {
        modifier @ Modifier::Consequence(_) => Ok(modifier),
        Modifier::Bonus { to, ability, amount, terms }
            if amount.is_fixed() && matches!(to, Modified::Ac | Modified::Hp | Modified::Save | Modified::Init) =>
        {
            Ok(Modifier::Bonus { to, ability, amount, terms })
        }
        _ => Err(value::not_a(Code::InvalidValue, &value::raw(&part), "something that `always` can hold")
            .help("It holds words like `no healing`, and a character's bonus to `ac`, `hp`, `save` or `init`. Defences have lines of their own.")),
    }
    };
    pair.clone().into_inner().map(read).collect::<Read<_>>().map(Clause::Always)
}

fn gain(pair: &Pair) -> Read<(Gain, Number)> {
    let words = joined(pair.children(Rule::word).map(|word| word.as_str()), " ");
    let amount = number::read(pair, &BONUS)?;
    match words.parse::<Gain>() {
        Ok(gain) if gain.takes_a_figure() != amount.is_casters => Ok((gain, Number { is_casters: false, ..amount })),
        _ => Err(value::not_a(Code::InvalidValue, &value::raw(pair), "something that can be improved").help(
            "Write a bonus to `attack`, `damage`, `heal` or `dc`, or else a word like `half`, `magical` or `mastery`.",
        )),
    }
}

fn growth(pair: &Pair) -> Read<Growth> {
    let written = value::raw(&value::required(pair.child(Rule::formula), pair)?);
    let by = formula(pair)?
        .as_plain()
        .ok_or_else(|| value::not_a(Code::InvalidValue, &written, "plain dice or a number"))?;
    let levels = pair.children(Rule::whole).map(|level| value::level(&value::raw(&level)));
    Ok(Growth { by, levels: levels.collect::<Read<_>>()? })
}

/// With only terms, as in `heal +level`, it is 0.
pub(super) fn formula(pair: &Pair) -> Read<Dice> {
    match pair.child(Rule::formula) {
        Some(formula) => value::dice(&value::raw(&formula), Code::InvalidValue),
        None => value::required(Plain::flat(0).try_into().ok(), pair),
    }
}

pub(super) fn damage(pair: &Pair) -> Read<Damage> {
    let mut damage = Damage {
        terms: number::terms(pair)?,
        instead: pair.has(Rule::instead),
        circumstance: effect::circumstance_in(pair),
        ..Damage::new(formula(pair)?, Vec::new())
    };
    for word in pair.children(Rule::word) {
        match word.as_str().to_ascii_lowercase().as_str() {
            "damage" => {}
            "magical" => damage.magical = true,
            _ => damage.types.push(damage_type(&word)?),
        }
    }
    Ok(damage)
}

pub(super) fn damage_type(word: &Pair) -> Read<DamageType> {
    word.as_str().parse().map_err(|_| {
        value::not_a(Code::InvalidValue, &value::raw(word), "a type of damage")
            .suggest(nearest(word.as_str(), DamageType::VARIANTS.iter().copied()))
            .help(format!("The types are {}.", list(DamageType::VARIANTS, "and")))
    })
}

fn unknown_clause(pair: &Pair) -> Diagnostic {
    let first = pair.as_str().split_whitespace().next().unwrap_or_default();
    let known = super::vocabulary::OF_ACTION.iter().chain(Condition::VARIANTS).copied();
    let likely = nearest(first, known).filter(|likely| !likely.eq_ignore_ascii_case(first));
    Diagnostic::at(Code::UnknownProperty, pair.cols(), format!("{} is not a figure that an action can have", quoted(pair.as_str())))
        .suggest(likely.map(|likely| pair.as_str().replacen(first, likely, 1)))
        .help("Actions are written like `attack +5, reach 5, 2d6+3 slashing` or `save con 13, 4d6 poison, half, recharge 5`.")
}
