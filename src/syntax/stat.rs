//! The lines of a `creature` block.

use std::sync::Arc;

use strum::VariantNames;

use super::grammar::{Node, Pair, Rule};
use super::property::{self, Property};
use super::value::{self, BONUS, FIGURE, Read};
use super::{count, effect, feature, number, spell};
use crate::content::{
    Amount, Armor, Attacks, BattleLine, Defence, Feature, KnownSpell, LegendaryUses, Movement, Pool,
    Qualifier, SKILLS, Sense, SpellList, WordsKind,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Ability, Condition, DamageType, Xp};
use crate::text::{Cols, Word, nearest};

/// One item on a line of a stat block.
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
    LegendaryUses(LegendaryUses),
    Multiattack(Vec<Attacks>),
    Pool(Pool),
    Armor(Armor),
    Line(BattleLine),
    Sense(Sense, i32),
    Skill(&'static str, i32),
    Languages(Vec<String>),
    Spells(SpellList),
    Feature(Arc<Feature>),
    /// Another rule of the feature above.
    Also(Arc<Feature>),
    /// They belong to the feature above, or else to the creature.
    Words(WordsKind, String),
}

/// A stat with its place, and the places of the names in it.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenStat {
    pub value: Stat,
    pub at: Cols,
    names: Box<[Word]>,
}

impl Stat {
    /// The names of the other actions that it is made of, as a multiattack is.
    pub fn steps(&self) -> Vec<&String> {
        match self {
            Self::Multiattack(parts) => parts.iter().flat_map(|part| &part.choices).collect(),
            Self::Feature(feature) | Self::Also(feature) => feature.steps().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// The spells that it names.
    pub fn spells(&self) -> &[KnownSpell] {
        match self {
            Self::Spells(list) => &list.spells,
            Self::Feature(feature) => feature.known_spells(),
            _ => &[],
        }
    }

    /// Whether it is part of the feature above, if there is one.
    pub fn continues_a_feature(&self) -> bool {
        matches!(self, Self::Also(_) | Self::Words(..))
    }

    /// What a level, a cost or another action calls it by.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Feature(feature) => Some(&feature.name),
            Self::Pool(pool) => Some(&pool.name),
            Self::Multiattack(_) => Some("Multiattack"),
            _ => None,
        }
    }
}

impl WrittenStat {
    /// The name of the feature, action or spell that stands at a column.
    pub fn name_at(&self, column: usize) -> Option<&Word> {
        self.names.iter().find(|own| own.at.touches(column))
    }

    /// Where its own name, a spell's, another action's or the word after an `if` stands.
    pub fn place_of(&self, name: &str) -> Cols {
        self.names.iter().find(|own| own.text.eq_ignore_ascii_case(name)).map_or(self.at, |own| own.at)
    }
}

pub(super) fn read_all<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<WrittenStat> {
    let mut stats = Vec::new();
    for pair in pairs.filter(|pair| !matches!(pair.as_rule(), Rule::bullet | Rule::name | Rule::EOI)) {
        let stat = match pair.as_rule() {
            Rule::feature => {
                value::required(feature::read(&pair, faults), &pair).map(Arc::new).map(Stat::Feature)
            }
            Rule::also => Ok(Stat::Also(Arc::new(feature::also(&pair, faults)))),
            _ => read(&pair),
        };
        let is_a_name = |part: &Pair| {
            matches!(
                part.as_rule(),
                Rule::feature_name
                    | Rule::choice
                    | Rule::circumstance_word
                    | Rule::listed_name
                    | Rule::chosen_name
            )
        };
        let names = pair.clone().into_inner().flatten().filter(is_a_name).map(|name| name.word());
        stats.extend(value::sift([stat], faults).pop().map(|value| WrittenStat {
            value,
            at: pair.cols(),
            names: names.collect(),
        }));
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
        Rule::sense => Stat::Sense(value::required(pair.named(Rule::sense_name), pair)?, speed(pair)?),
        Rule::skill => Stat::Skill(skill(pair)?, BONUS.of(pair)?),
        Rule::languages => {
            Stat::Languages(pair.children(Rule::language).map(|own| own.word().text).collect())
        }
        Rule::spell_list => Stat::Spells(spell::list(pair)?),
        Rule::words => {
            let prose = pair.child(Rule::prose).map(|prose| prose.as_str().trim().to_owned());
            Stat::Words(value::required(pair.named(Rule::words_kind), pair)?, prose.unwrap_or_default())
        }
        Rule::defence => Stat::Defence(defence(pair)?),
        Rule::legendary_uses => {
            let in_lair = pair.children(Rule::value).nth(1).map(|uses| FIGURE.read(&value::raw(&uses)));
            Stat::LegendaryUses(LegendaryUses { uses: FIGURE.of(pair)?, in_lair: in_lair.transpose()? })
        }
        Rule::multiattack => {
            Stat::Multiattack(pair.children(Rule::attacks).map(|part| attacks(&part)).collect::<Read<_>>()?)
        }
        Rule::pool => Stat::Pool(Pool {
            name: value::required(pair.child(Rule::pool_name), pair)?.word().text,
            size: number::read(pair, &FIGURE)?,
            rest_restores: match pair.child(Rule::recharge_on_rest) {
                Some(rest) if rest.has(Rule::whole) => FIGURE.of(&rest)?,
                Some(_) => Pool::ALL,
                None => 0,
            },
        }),
        Rule::armor => {
            let most = pair.children(Rule::whole).nth(1).map(|most| FIGURE.read(&value::raw(&most)));
            let (ac, is_shield) = (number::read(pair, &value::ARMOR_CLASS)?, is("shield"));
            Stat::Armor(Armor { ac, most_dexterity: most.transpose()?, is_shield })
        }
        Rule::battle_line => Stat::Line(value::required(pair.named(Rule::line_name), pair)?),
        _ => Stat::Property(property::read(pair)?),
    })
}

/// To the grammar, the unit in `speed 30ft` is part of the number.
fn speed(pair: &Pair) -> Read<i32> {
    let figure = value::figure(pair);
    FIGURE.read(&Word { text: figure.text.trim_end_matches("ft").to_owned(), at: figure.at })
}

fn skill(pair: &Pair) -> Read<&'static str> {
    let name = value::required(pair.child(Rule::skill_name), pair)?.word();
    SKILLS.into_iter().find(|skill| skill.eq_ignore_ascii_case(&name.text)).ok_or_else(|| {
        value::not_a(Code::InvalidValue, &name, "a skill")
            .suggest(nearest(&name.text, SKILLS))
            .help("Each is written like `skill stealth +4`.")
    })
}

fn attacks(pair: &Pair) -> Read<Attacks> {
    let count = pair.child(Rule::amount).as_ref().map(count::read).transpose()?;
    Ok(Attacks {
        count: count.map_or(Amount::Fixed(1), |count| count.amount),
        choices: pair.children(Rule::choice).map(|name| name.word().text).collect(),
    })
}

fn defence(pair: &Pair) -> Read<Defence> {
    let mut defence = Defence::new(value::required(pair.named(Rule::defence_name), pair)?);
    defence.circumstance = effect::circumstance_in(pair);
    let Some(word) = pair.children(Rule::word).find(|word| !defence.add(word.as_str())) else {
        return Ok(defence);
    };
    let known = [DamageType::VARIANTS, Condition::VARIANTS, Qualifier::VARIANTS].concat();
    Err(value::not_a(Code::InvalidValue, &value::raw(&word), "a type of damage or a condition")
        .suggest(nearest(word.as_str(), known))
        .help("Defences are written like `resist cold fire`, `resist nonmagical slashing` or `immune poison poisoned`."))
}
