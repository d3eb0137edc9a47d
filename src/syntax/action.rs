//! What a creature can do: a trait or an action, and its figures.

use strum::{Display, EnumString, VariantNames};

use super::effect::{self, Effect, Length, SavingThrow};
use super::grammar::{Node, Pair, Rule};
use super::value::{self, BONUS, FIGURE, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};
use crate::text::{Word, key, list, nearest};

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Word,
    /// In the order written: what follows a `save` happens when it fails.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum FeatureKind {
    Trait,
    #[default]
    Action,
    Bonus,
    Reaction,
    Legendary,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    Measure(Measure, i32),
    Range {
        normal: i32,
        long: Option<i32>,
    },
    Save(SavingThrow),
    Half,
    Damage(Damage),
    Heal(Dice),
    Effect {
        on_self: bool,
        effect: Box<Effect>,
    },
    Concentration,
    RechargeOnRest,
    /// These types of damage stop Regeneration for a turn.
    Unless(Vec<DamageType>),
    /// Regeneration works at 0 hit points too.
    FromZero,
    Cost {
        amount: i32,
        pool: String,
    },
    Cast(Length),
    /// One of these other actions.
    Use(Vec<Word>),
    Requires(Word),
}

/// What a `cost` can draw on with no `pool` line.
#[derive(Clone, Copy)]
pub enum BuiltInPool {
    HitPoints,
    Legendary,
}

impl BuiltInPool {
    pub fn named(name: &str) -> Option<Self> {
        match key(name).as_str() {
            "hp" | "hit points" | "hit point" => Some(Self::HitPoints),
            "legendary" => Some(Self::Legendary),
            _ => None,
        }
    }
}

/// A clause that is a word and a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Measure {
    Attack,
    Reach,
    Targets,
    Recharge,
    Uses,
    /// The uses in a lair.
    Lair,
    Dc,
    #[strum(serialize = "spell dc")]
    SpellDc,
    #[strum(serialize = "spell attack")]
    SpellAttack,
    Cone,
    Line,
    Cube,
    Sphere,
    Cylinder,
    Emanation,
}

impl Measure {
    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Attack | Self::SpellAttack)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub dice: Dice,
    /// Several are a choice, and none is untyped damage.
    pub types: Vec<DamageType>,
    pub magical: bool,
    /// Written with `or`: it replaces the action's first damage.
    pub instead: bool,
    pub circumstance: Option<String>,
}

pub(super) fn read(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Option<Feature> {
    let clauses = value::sift(pair.clone().into_inner().skip(2).map(|part| clause(&part)), faults);
    Some(Feature {
        kind: pair.named(Rule::feature_kind)?,
        name: pair.child(Rule::feature_name)?.word(),
        clauses,
    })
}

fn clause(pair: &Pair) -> Read<Clause> {
    let child = |rule| value::required(pair.child(rule), pair);
    Ok(match pair.as_rule() {
        Rule::measure => {
            let measure: Measure = value::required(pair.named(Rule::measure_name), pair)?;
            Clause::Measure(measure, if measure.is_modifier() { BONUS } else { FIGURE }.of(pair)?)
        }
        Rule::recharge_span => Clause::Measure(Measure::Recharge, FIGURE.of(pair)?),
        Rule::daily_uses => Clause::Measure(Measure::Uses, FIGURE.of(pair)?),
        Rule::range => {
            let long = pair.children(Rule::whole).nth(1).map(|long| FIGURE.read(&value::raw(&long)));
            Clause::Range { normal: FIGURE.of(pair)?, long: long.transpose()? }
        }
        Rule::saving_throw => Clause::Save(effect::saving_throw(pair)?),
        Rule::recharge_on_rest => Clause::RechargeOnRest,
        Rule::cost => Clause::Cost { amount: FIGURE.of(pair)?, pool: child(Rule::pool_name)?.word().text },
        Rule::heal => Clause::Heal(formula(pair)?),
        Rule::cast => Clause::Cast(effect::length(pair)?),
        Rule::uses_action => Clause::Use(pair.children(Rule::choice).map(|name| name.word()).collect()),
        Rule::requires => Clause::Requires(child(Rule::choice)?.word()),
        Rule::clause_flag if pair.as_str().eq_ignore_ascii_case("half") => Clause::Half,
        Rule::clause_flag if pair.as_str().ends_with('0') => Clause::FromZero,
        Rule::clause_flag => Clause::Concentration,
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

fn formula(pair: &Pair) -> Read<Dice> {
    value::dice(&value::raw(&value::required(pair.child(Rule::formula), pair)?), Code::InvalidValue)
}

fn damage(pair: &Pair) -> Read<Damage> {
    let circumstance = pair.child(Rule::circumstance).as_ref().and_then(effect::circumstance);
    let mut damage = Damage {
        dice: formula(pair)?,
        types: Vec::new(),
        magical: false,
        instead: pair.has(Rule::instead),
        circumstance,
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
