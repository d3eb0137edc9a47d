//! The lines of a `creature` block.

use strum::{Display, EnumString, VariantNames};

use super::action::{self, Clause, Feature};
use super::count::{self, Amount};
use super::effect;
use super::grammar::{Node, Pair, Rule};
use super::property::{self, Property};
use super::value::{self, BONUS, FIGURE, Located, Read};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Ability, Condition, DamageType, Xp};
use crate::text::{Word, nearest};

#[derive(Clone, Debug, PartialEq)]
pub enum Stat {
    Property(Property),
    LairXp(Xp),
    Type(String),
    Size(String),
    Swarm,
    Speed(Movement, i32),
    Hover,
    Save(Ability, i32),
    Defence(Defence),
    LegendaryUses { uses: i32, in_lair: Option<i32> },
    Multiattack(Vec<Attacks>),
    Pool { name: String, size: i32 },
    Feature(Feature),
}

impl Stat {
    /// The other actions that it is made of, as a multiattack is.
    pub fn actions_used(&self) -> impl Iterator<Item = &Word> {
        let (parts, clauses) = match self {
            Self::Multiattack(parts) => (parts.as_slice(), &[][..]),
            Self::Feature(feature) => (&[][..], feature.clauses.as_slice()),
            _ => Default::default(),
        };
        let of_clauses = clauses
            .iter()
            .filter_map(|clause| if let Clause::Use(names) = clause { Some(names) } else { None });
        parts.iter().map(|part| &part.choices).chain(of_clauses).flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Movement {
    #[strum(serialize = "speed")]
    Walk,
    Fly,
    Swim,
    Climb,
    Burrow,
}

/// `resist nonmagical slashing`, `immune poison poisoned`.
#[derive(Clone, Debug, PartialEq)]
pub struct Defence {
    pub kind: DefenceKind,
    pub qualifiers: Vec<Qualifier>,
    pub damage: Vec<DamageType>,
    pub conditions: Vec<Condition>,
    pub circumstance: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum DefenceKind {
    Resist,
    Immune,
    Vulnerable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Qualifier {
    Magical,
    Nonmagical,
    Nonsilvered,
    Nonadamantine,
}

/// One part of a multiattack: `2 Scimitar or Shortbow`.
#[derive(Clone, Debug, PartialEq)]
pub struct Attacks {
    pub count: Amount,
    pub choices: Vec<Word>,
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<Located<Stat>> {
    let mut stats = Vec::new();
    for pair in pairs.filter(|pair| !matches!(pair.as_rule(), Rule::bullet | Rule::name | Rule::EOI)) {
        let stat = match pair.as_rule() {
            Rule::feature => value::required(action::read(&pair, faults), &pair).map(Stat::Feature),
            _ => read(&pair),
        };
        stats.extend(value::sift([stat], faults).into_iter().map(|stat| Located::new(stat, &pair)));
    }
    stats.shrink_to_fit();
    stats
}

fn read(pair: &Pair) -> Read<Stat> {
    let is =
        |word: &str| pair.as_str().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let words =
        || pair.children(Rule::word).map(|word| word.as_str().to_lowercase()).collect::<Vec<_>>().join(" ");
    Ok(match pair.as_rule() {
        Rule::lair_xp => Stat::LairXp(value::xp(&value::figure(pair))?),
        Rule::sort if is("type") => Stat::Type(words()),
        Rule::sort => Stat::Size(words()),
        Rule::stat_flag if is("swarm") => Stat::Swarm,
        Rule::stat_flag => Stat::Hover,
        Rule::speed => Stat::Speed(value::required(pair.named(Rule::movement), pair)?, speed(pair)?),
        Rule::save_bonus => Stat::Save(value::required(pair.named(Rule::ability), pair)?, BONUS.of(pair)?),
        Rule::defence => Stat::Defence(defence(pair)?),
        Rule::legendary_uses => {
            let in_lair = pair.children(Rule::value).nth(1).map(|uses| FIGURE.read(&value::raw(&uses)));
            Stat::LegendaryUses { uses: FIGURE.of(pair)?, in_lair: in_lair.transpose()? }
        }
        Rule::multiattack => {
            Stat::Multiattack(pair.children(Rule::attacks).map(|part| attacks(&part)).collect::<Read<_>>()?)
        }
        Rule::pool => Stat::Pool {
            name: value::required(pair.child(Rule::pool_name), pair)?.word().text,
            size: FIGURE.of(pair)?,
        },
        _ => Stat::Property(property::read(pair)?),
    })
}

/// To the grammar, the unit in `speed 30ft` is part of the number.
fn speed(pair: &Pair) -> Read<i32> {
    let figure = value::figure(pair);
    FIGURE.read(&Word { text: figure.text.trim_end_matches("ft").to_owned(), at: figure.at })
}

fn attacks(pair: &Pair) -> Read<Attacks> {
    let count = pair.child(Rule::amount).as_ref().map(count::read).transpose()?;
    Ok(Attacks {
        count: count.map_or(Amount::Fixed(1), |count| count.amount),
        choices: pair.children(Rule::choice).map(|name| name.word()).collect(),
    })
}

fn defence(pair: &Pair) -> Read<Defence> {
    let mut defence = Defence::new(value::required(pair.named(Rule::defence_name), pair)?);
    defence.circumstance = pair.child(Rule::circumstance).as_ref().and_then(effect::circumstance);
    let Some(word) = pair.children(Rule::word).find(|word| !defence.add(word.as_str())) else {
        return Ok(defence);
    };
    let known = [DamageType::VARIANTS, Condition::VARIANTS, Qualifier::VARIANTS].concat();
    Err(value::not_a(Code::InvalidValue, &value::raw(&word), "a type of damage or a condition")
        .suggest(nearest(word.as_str(), known))
        .help("Defences are written like `resist cold fire`, `resist nonmagical slashing` or `immune poison poisoned`."))
}

impl Defence {
    fn new(kind: DefenceKind) -> Self {
        Self { kind, qualifiers: Vec::new(), damage: Vec::new(), conditions: Vec::new(), circumstance: None }
    }

    /// From an effect's words, such as `resist fire`.
    pub(super) fn worded(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        let mut defence = Self::new(kind.parse().ok()?);
        rest.split_whitespace().all(|word| defence.add(word)).then_some(defence)
    }

    /// Whether the word is one that a defence can have.
    fn add(&mut self, word: &str) -> bool {
        match (word.parse(), word.parse(), word.parse()) {
            (Ok(qualifier), _, _) => self.qualifiers.push(qualifier),
            (_, Ok(damage), _) => self.damage.push(damage),
            (_, _, Ok(condition)) => self.conditions.push(condition),
            _ => return ["and", "to"].iter().any(|filler| filler.eq_ignore_ascii_case(word)),
        }
        true
    }
}
