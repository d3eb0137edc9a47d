//! The lines of a `class` block.

use super::effect;
use super::grammar::{Node, Pair, Rule};
use super::property::Property;
use super::stat::{self, Stat};
use super::value::{self, FIGURE, Read};
use crate::content::Benefit;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Ability, Edition, Level, SlotTable};

#[derive(Clone, Debug, PartialEq)]
pub enum ClassItem {
    HitDie(i32),
    Saves(Vec<Ability>),
    Spellcasting(Ability),
    Slots(SlotTable),
    /// The class that a subclass belongs to.
    Of(String),
    Called(Vec<String>),
    Level(Level, Vec<Benefit>),
    /// An action or a pool, written as a creature's is.
    Stat(Stat),
    From(FromLevel),
}

/// This is a line like `from level 5: multiattack 2 Greataxe`.
#[derive(Clone, Debug, PartialEq)]
pub struct FromLevel {
    pub level: Level,
    pub edition: Option<Edition>,
    pub is_typical: bool,
    pub stats: Vec<Stat>,
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<ClassItem> {
    let mut items = Vec::new();
    for pair in pairs {
        let item = match pair.as_rule() {
            Rule::hit_die => FIGURE.of(&pair).map(ClassItem::HitDie),
            Rule::class_saves => {
                let abilities =
                    pair.children(Rule::ability).filter_map(|ability| ability.as_str().parse().ok());
                Ok(ClassItem::Saves(abilities.collect()))
            }
            Rule::spellcasting => {
                value::required(pair.named(Rule::ability), &pair).map(ClassItem::Spellcasting)
            }
            Rule::slots => value::required(pair.named(Rule::slot_table), &pair).map(ClassItem::Slots),
            Rule::of_class => value::required(pair.child(Rule::fact_words), &pair)
                .map(|name| ClassItem::Of(name.word().text)),
            Rule::called => {
                Ok(ClassItem::Called(pair.children(Rule::choice).map(|own| own.word().text).collect()))
            }
            Rule::figure if !pair.child(Rule::figure_name).is_some_and(|name| name.has(Rule::ability)) => {
                Err(unknown_item(&pair))
            }
            Rule::from_level => from_level(&pair, faults).map(ClassItem::From),
            Rule::class_step => {
                let benefits = value::sift(
                    pair.clone()
                        .into_inner()
                        .filter(|part| part.as_rule() != Rule::value)
                        .map(|part| benefit(&part)),
                    faults,
                );
                value::level(&value::figure(&pair)).map(|level| ClassItem::Level(level, benefits))
            }
            Rule::stray_item => Err(unknown_item(&pair)),
            _ => {
                items.extend(
                    stat::read_all(std::iter::once(pair), faults)
                        .into_iter()
                        .map(|stat| ClassItem::Stat(stat.value)),
                );
                continue;
            }
        };
        items.extend(value::sift([item], faults));
    }
    items
}

fn from_level(pair: &Pair, faults: &mut Vec<Diagnostic>) -> Read<FromLevel> {
    let is_a_stat = |part: &Pair| !matches!(part.as_rule(), Rule::typical | Rule::whole | Rule::edition_year);
    let mut stats = Vec::new();
    for stat in stat::read_all(pair.clone().into_inner().filter(is_a_stat), faults) {
        match &stat.value {
            Stat::Property(Property::Ac(_) | Property::Options(..)) if pair.has(Rule::typical) => {}
            Stat::Property(Property::Score(..)) => {}
            Stat::Property(_) | Stat::LairXp(_) => {
                let message = format!(
                    "{} is not something that a level can give",
                    quoted(stat.at.of(pair.get_input()))
                );
                return Err(Diagnostic::at(Code::UnknownProperty, stat.at, message)
                    .help("It can give a trait, an action, spells, a pool, armor, a score or a defence. After `typical`, it can also guess an AC, a subclass, feats or items."));
            }
            _ => {}
        }
        stats.push(stat.value);
    }
    Ok(FromLevel {
        level: value::level(&value::figure(pair))?,
        edition: pair.named(Rule::edition_year),
        is_typical: pair.has(Rule::typical),
        stats,
    })
}

fn unknown_item(pair: &Pair) -> Diagnostic {
    let message = format!("{} is not something that a class can say", quoted(pair.as_str()));
    Diagnostic::at(Code::UnknownProperty, pair.cols(), message).help(
        "A class has lines like `hit die d8, saves str con`, `level 3: title Keeper, Bark Skin, ac +1` \
         and `action Lash: attack +5, 1d8 piercing`.",
    )
}

fn benefit(pair: &Pair) -> Read<Benefit> {
    Ok(match pair.as_rule() {
        Rule::title => Benefit::Title(value::required(pair.child(Rule::gained), pair)?.word().text),
        Rule::bonus if !pair.has(Rule::named_term) => Benefit::Modifier(effect::bonus(pair)?),
        _ => Benefit::Feature(pair.word().text),
    })
}
