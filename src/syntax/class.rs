//! The lines of a `class` block.

use super::effect::{self, Modifier};
use super::grammar::{Node, Pair, Rule};
use super::stat::{self, Stat};
use super::value::{self, FIGURE, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Ability, Level};

#[derive(Clone, Debug, PartialEq)]
pub enum ClassItem {
    HitDie(i32),
    Saves(Vec<Ability>),
    Level(Level, Vec<Benefit>),
    /// An action or a pool, written as a creature's is.
    Stat(Stat),
}

/// One thing that a level brings.
#[derive(Clone, Debug, PartialEq)]
pub enum Benefit {
    Title(String),
    Feature(String),
    Modifier(Modifier),
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<ClassItem> {
    let mut items = Vec::new();
    for pair in pairs {
        let item = match pair.as_rule() {
            Rule::hit_die => FIGURE.of(&pair).map(ClassItem::HitDie),
            Rule::class_saves => Ok(ClassItem::Saves(pair.children(Rule::ability).filter_map(|ability| ability.as_str().parse().ok()).collect())),
            Rule::class_step => {
                let benefits = value::sift(pair.clone().into_inner().filter(|part| part.as_rule() != Rule::value).map(|part| benefit(&part)), faults);
                value::level(&value::figure(&pair)).map(|level| ClassItem::Level(level, benefits))
            }
            Rule::stray_item => Err(Diagnostic::at(Code::UnknownProperty, pair.cols(), format!("{} is not something that a class can say", quoted(pair.as_str())))
                .help("A class has lines like `hit die d8, saves str con`, `level 3: title Keeper, Bark Skin, ac +1` and `action Lash: attack +5, 1d8 piercing`.")),
            _ => {
                items.extend(stat::read_all(std::iter::once(pair), faults).into_iter().map(|stat| ClassItem::Stat(stat.value)));
                continue;
            }
        };
        items.extend(value::sift([item], faults));
    }
    items
}

fn benefit(pair: &Pair) -> Read<Benefit> {
    Ok(match pair.as_rule() {
        Rule::title => Benefit::Title(value::required(pair.child(Rule::gained), pair)?.word().text),
        Rule::bonus => Benefit::Modifier(effect::bonus(pair)?),
        _ => Benefit::Feature(pair.word().text),
    })
}
