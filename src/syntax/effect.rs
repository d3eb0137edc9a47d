//! A condition or a named effect, with its modifiers and what ends it. Actions give these, and rows bear them.

use std::sync::LazyLock;

use enumset::EnumSet;
use strum::{Display, EnumString, VariantNames};

use super::count;
use super::grammar::{Node, Pair, Rule};
use super::stat::Defence;
use super::value::{self, FIGURE, ROUND, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::rules::{Ability, Condition};
use crate::text::{Word, is_same_name, list, nearest};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    pub name: Word,
    /// Set if the name is a condition's.
    pub condition: Option<Condition>,
    /// Of exhaustion.
    pub level: Option<i32>,
    /// Set if the name is a defence, as in `resist fire`.
    pub defence: Option<Defence>,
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
    Defence(Defence),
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

impl From<Ability> for Modified {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
}

impl Effect {
    /// A condition and nothing more.
    pub fn of(condition: Condition) -> &'static Self {
        static ALL: LazyLock<Vec<Effect>> = LazyLock::new(|| {
            let bare = |own: Condition| Effect {
                name: Word::new(own.to_string()),
                condition: Some(own),
                ..Effect::default()
            };
            EnumSet::all().iter().map(bare).collect()
        });
        &ALL[condition as usize]
    }

    /// Whether its name has a word for hiding in it, even a misspelt one.
    pub fn suggests_hiding(&self) -> bool {
        let name = self.name.text.to_lowercase();
        let is_for_hiding = |word: &str| {
            ["hid", "hides", "hiding", "unseen", "lurking", "concealed"].contains(&word)
                || (word.starts_with('h') && strsim::osa_distance(word, "hidden") <= 1)
        };
        name == "hide"
            || strsim::osa_distance(&name, "hidden") <= 1
            || name.split(|letter: char| !letter.is_alphabetic()).any(is_for_hiding)
    }

    pub fn needs_concentration(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Concentration))
    }

    pub fn defences(&self) -> impl Iterator<Item = &Defence> {
        let inner = self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Defence(defence) => Some(defence),
            _ => None,
        });
        self.defence.iter().chain(inner)
    }

    /// Its source, and whoever's turn ends it.
    pub fn people(&self) -> impl Iterator<Item = &Word> {
        let turn_of =
            if let Some(Duration::Until { turn_of, .. }) = &self.duration { turn_of.as_ref() } else { None };
        self.source.iter().chain(turn_of)
    }

    /// Its own, and those in its brackets.
    pub fn conditions(&self) -> EnumSet<Condition> {
        let inner = self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Condition(condition) => Some(*condition),
            _ => None,
        });
        inner.chain(self.condition).collect()
    }

    /// The modifiers of several effects on one bearer. Effects of one name do not add up: the last one counts.
    pub fn in_force<'a>(
        effects: impl Iterator<Item = &'a Self> + Clone,
    ) -> impl Iterator<Item = &'a Modifier> {
        let mut rest = effects.filter(|effect| !effect.modifiers.is_empty());
        let each = std::iter::from_fn(move || Some((rest.next()?, rest.clone())));
        each.filter_map(|(effect, mut later)| {
            (!later.any(|other| is_same_name(&other.name.text, &effect.name.text)))
                .then_some(&effect.modifiers)
        })
        .flatten()
    }
}

impl Length {
    pub fn rounds(self) -> i32 {
        self.count.saturating_mul(match self.unit {
            Unit::Round => 1,
            Unit::Minute => 10,
            Unit::Hour => 600,
            Unit::Day => 14_400,
        })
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
            Rule::aimed_spell => effect.name = part.word(),
            Rule::bonus | Rule::bonus_first => effect.modifiers.push(bonus(&part)?),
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
        return Ok(Effect {
            condition: name.text.parse().ok(),
            defence: Defence::worded(&name.text),
            name,
            ..Effect::default()
        });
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
    Ok(SavingThrow { ability: value::required(pair.named(Rule::ability), pair)?, dc: FIGURE.of(pair)? })
}

pub(super) fn circumstance(pair: &Pair) -> Option<String> {
    pair.child(Rule::word).map(|word| word.as_str().to_lowercase())
}
