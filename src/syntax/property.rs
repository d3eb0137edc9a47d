//! The figures and flags that entries, stat blocks and rows share: `cr 3`, `hp 52`, `minor`.

use jiff::civil::Date;
use strum::{Display, EnumString};

use super::date;
use super::grammar::{Node, Pair, Rule};
use super::ledger::Gain;
use super::value::{self, ABILITY_SCORE, ARMOR_CLASS, BONUS, HIT_POINTS, Read, SCORE};
use crate::content::{HitPoints, Init, OptionKind};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::rules::{Ability, Cr, Level, Xp};
use crate::text::{Cols, Word, list, nearest};

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Cr(Cr),
    Xp(Xp),
    Ac(i32),
    Hp(HitPoints),
    Score(Ability, i32),
    Init(Init),
    /// An initiative score that is never rolled.
    FixedInit(i32),
    Like(Word),
    /// The stat block's figures are changed to suit this CR.
    Scale(Cr),
    Level(Level),
    /// The opening balance in the ledger.
    Start(Gain),
    Joined(Date),
    Left(Date),
    Classes(Vec<ClassLevel>),
    Flag(Flag),
    /// What a character carries, as it was written: `+1 longsword`.
    Gear(String),
    /// A subclass or a species, or a list of feats or items.
    Options(OptionKind, Vec<Word>),
    /// Words that may be classes, or nothing at all. Each place has its own help for these.
    Unknown(Word),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Flag {
    #[strum(to_string = "lair", serialize = "in lair")]
    Lair,
    Minor,
    Group,
    Hidden,
    Surprised,
}

/// This is an item like `fighter 2`. The number is not checked yet, since the word may be a mistyped property and no
/// class.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassLevel {
    pub name: Word,
    pub level: Option<Word>,
}

impl Property {
    /// The word that starts it. An entry has each of these once.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cr(_) => "cr",
            Self::Xp(_) => "xp",
            Self::Ac(_) => "ac",
            Self::Hp(_) => "hp",
            Self::Score(ability, _) => ability.into(),
            Self::Init(_) => "init",
            Self::FixedInit(_) => "init fixed",
            Self::Like(_) => "like",
            Self::Scale(_) => "scale",
            Self::Level(_) => "level",
            Self::Start(_) => "start",
            Self::Joined(_) => "joined",
            Self::Left(_) => "left",
            Self::Flag(Flag::Lair) => "lair",
            Self::Flag(Flag::Minor) => "minor",
            Self::Flag(Flag::Group) => "group",
            Self::Flag(Flag::Hidden) => "hidden",
            Self::Flag(Flag::Surprised) => "surprised",
            Self::Classes(_) | Self::Gear(_) | Self::Options(..) | Self::Unknown(_) => "",
        }
    }

    pub fn options(&self) -> impl Iterator<Item = (OptionKind, &Word)> {
        let list = if let Self::Options(kind, names) = self { Some((*kind, names)) } else { None };
        list.into_iter().flat_map(|(kind, names)| names.iter().map(move |name| (kind, name)))
    }
}

pub(super) fn read(pair: &Pair) -> Read<Property> {
    let figure = value::figure(pair);
    match pair.as_rule() {
        Rule::figure | Rule::figure_reversed => named_figure(pair, &figure),
        Rule::hit_points => written_hit_points(pair, &figure).map(Property::Hp),
        Rule::level => value::level(&figure).map(Property::Level),
        Rule::opening => match pair.child(Rule::level) {
            Some(level) => value::level(&value::figure(&level)).map(Gain::Level),
            None => {
                value::XP.of(&value::required(pair.child(Rule::earned), pair)?).map(|xp| Gain::Xp(xp.into()))
            }
        }
        .map(Property::Start),
        Rule::tenure => {
            let date = date::read(&pair.child(Rule::written_date).as_ref().map_or(figure, value::raw))?;
            Ok(if pair.as_str().starts_with(['j', 'J']) {
                Property::Joined(date)
            } else {
                Property::Left(date)
            })
        }
        Rule::init => init(pair, &figure),
        Rule::like => match pair.child(Rule::name) {
            Some(name) => Ok(Property::Like(super::entry::name(&name))),
            None => Err(value::not_a(Code::MissingName, &figure, "a creature's name")
                .help("For example, `like Ogre`.")),
        },
        Rule::scale => value::cr(&figure).map(Property::Scale),
        Rule::flag => value::required(pair.word().text.parse().ok(), pair).map(Property::Flag),
        Rule::gear => Ok(Property::Gear(pair.as_str().to_owned())),
        Rule::options => Ok(Property::Options(
            value::required(pair.named(Rule::single_option).or(pair.named(Rule::listed_option)), pair)?,
            pair.children(Rule::option_name).map(|name| name.word()).collect(),
        )),
        Rule::classes => {
            Ok(Property::Classes(pair.children(Rule::class_level).filter_map(class_level).collect()))
        }
        _ => Ok(Property::Unknown(value::raw(pair))),
    }
}

/// The figures of `Goblin, 7, 15, 2, 25`, each by its place.
pub(super) fn bare_figure(place: usize, figure: &Word) -> Read<Property> {
    match place {
        0 => hit_points(figure).map(Property::Hp),
        1 => ARMOR_CLASS.read(figure).map(Property::Ac),
        2 => BONUS.read(figure).map(|modifier| Property::Init(Init::Modifier(modifier))),
        _ => value::xp(figure).map(Property::Xp),
    }
}

fn named_figure(pair: &Pair, figure: &Word) -> Read<Property> {
    let name =
        value::required(pair.child(Rule::figure_name).or_else(|| pair.child(Rule::reversed_name)), pair)?;
    match (name.named(Rule::ability), name.word().text.to_ascii_lowercase().as_str()) {
        (Some(ability), _) => ability_score(figure).map(|score| Property::Score(ability, score)),
        (_, "xp") => value::xp(figure).map(Property::Xp),
        (_, "ac") => ARMOR_CLASS.read(figure).map(Property::Ac),
        (_, "hp") => hit_points(figure).map(Property::Hp),
        _ => value::cr(figure).map(Property::Cr),
    }
}

/// `dex +2` is a modifier, and reading it as a score of 2 would be quietly wrong.
fn ability_score(figure: &Word) -> Read<i32> {
    let is_signed = !figure.text.starts_with(|first: char| first.is_ascii_digit());
    match value::whole(&figure.text) {
        Some(modifier) if is_signed => Err(value::not_a(Code::InvalidValue, figure, ABILITY_SCORE.noun)
            .help("Write the score, from 1 to 30, and not its modifier.")
            .suggest(Some((10 + 2 * modifier.clamp(-5, 10)).max(1)))),
        _ => ABILITY_SCORE.read(figure),
    }
}

/// It also reads `hp 52 (8d8+16)`, as stat blocks print it.
fn written_hit_points(pair: &Pair, missing: &Word) -> Read<HitPoints> {
    let mut formulas = pair.children(Rule::formula).map(|formula| hit_points(&value::raw(&formula)));
    let written = formulas.next().unwrap_or_else(|| hit_points(missing))?;
    let dice = formulas.next().transpose()?.map_or(written.dice.clone(), |rolled| rolled.dice);
    let level = pair.child(Rule::at_level).map(|level| value::level(&value::figure(&level)));
    Ok(HitPoints { dice, level: level.transpose()?, ..written })
}

fn hit_points(word: &Word) -> Read<HitPoints> {
    let invalid = || {
        value::not_a(Code::InvalidValue, word, HIT_POINTS.noun)
            .help("Write a number like `hp 21`, plain dice like `hp 6d6+3`, or current and maximum like `hp 15/21`.")
    };
    let number = |text: &str| {
        HIT_POINTS
            .read(&Word { text: text.trim().to_owned(), at: word.at })
            .map_err(|fault| if fault.code == Code::Limit { fault } else { invalid() })
    };
    let is_dice =
        word.text.contains(['d', 'D']) && word.text.contains(|letter: char| letter.is_ascii_digit());
    let points = match word.text.split_once('/') {
        Some((current, max)) => HitPoints { current: Some(number(current)?), ..number(max)?.into() },
        None if is_dice => {
            let dice = value::dice(word, Code::InvalidValue)?;
            number(&dice.max().to_string())?;
            let max = number(&dice.average().ok_or_else(invalid)?.max(1).to_string())?;
            HitPoints { dice: Some(dice.into()), ..max.into() }
        }
        None => number(&word.text)?.into(),
    };
    match points.current {
        _ if points.max == 0 => {
            Err(Diagnostic::at(Code::InvalidValue, word.at, "A maximum of 0 hit points is too few")
                .help("For a creature that is down, write current and maximum, like `hp 0/21`."))
        }
        Some(current) if current > points.max => Err(Diagnostic::at(
            Code::InvalidValue,
            word.at,
            format!("{} is more hit points than its maximum", quoted(&word.text)),
        )
        .help("Write current and maximum in that order, like `hp 15/21`.")),
        _ => Ok(points),
    }
}

fn init(pair: &Pair, figure: &Word) -> Read<Property> {
    let mode = pair.child(Rule::init_mode).map(|mode| mode.as_str().to_ascii_lowercase());
    match mode.as_deref() {
        Some("fixed") => SCORE.read(figure).map(Property::FixedInit),
        Some(_) if !figure.text.is_empty() => {
            Err(Diagnostic::at(Code::InvalidValue, figure.at, "No number goes here").help(
                "Write either a modifier, like `init +4`, or `init proficient` or `init expert` alone.",
            ))
        }
        Some("proficient") => Ok(Property::Init(Init::Proficient)),
        Some(_) => Ok(Property::Init(Init::Expert)),
        None => {
            let number = BONUS.read(figure)?;
            if number == 0 || !figure.text.starts_with(|first: char| first.is_ascii_digit()) {
                return Ok(Property::Init(Init::Modifier(number)));
            }
            Err(Diagnostic::at(Code::AmbiguousInit, pair.cols(), format!("`init {number}` could be a modifier or a score"))
                .help(format!("Write `init +{number}` to add it to a d20, or `init fixed {number}` for a score that is never rolled."))
                .rewrite(pair.cols(), format!("init +{number}"))
                .rewrite(pair.cols(), format!("init fixed {number}")))
        }
    }
}

fn class_level(pair: Pair) -> Option<ClassLevel> {
    Some(ClassLevel {
        name: pair.child(Rule::class_name)?.word(),
        level: pair.child(Rule::value).as_ref().map(value::raw),
    })
}

/// Reports text that stands where a property should be. `owner` completes "a property of …".
pub fn unknown_property(text: &Word, owner: &str, allowed: &[&str]) -> Diagnostic {
    let first_word = text.text.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let (shown, at) = match first_word {
        "" => (text.text.as_str(), text.at),
        word => (word, Cols::new(text.at.start, text.at.start + word.len())),
    };
    let likely = nearest(first_word, allowed.iter().copied())
        .filter(|likely| !likely.eq_ignore_ascii_case(first_word));
    Diagnostic::at(Code::UnknownProperty, at, format!("{} is not a property of {owner}", quoted(shown)))
        .suggest(likely)
        .help(format!("It can have {}. A remark goes after a `#`.", list(allowed, "and")))
}
