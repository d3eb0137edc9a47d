//! The one way that each thing is written. Reading what is written here gives the same thing back.

use std::fmt::{self, Display, Formatter};

use super::action::{Clause, Damage, Feature};
use super::class::{Benefit, ClassItem};
use super::count::Amount;
use super::effect::{Duration, Effect, Length, Modifier, SavingThrow};
use super::grammar::{self, Rule};
use super::layout::Layout;
use super::ledger::{Award, Gain, Played};
use super::property::{ClassLevel, HitPoints, Init, Property};
use super::row::{Change, GroupChange, RowItem};
use super::stat::{Attacks, Defence, Stat};
use crate::text::{Word, joined, list};

/// A name as a row or a list of names must have it: in quotes, if it would be misread without.
pub fn written_name(name: &str) -> String {
    quoted_unless(Rule::plain_name, name)
}

/// The same after `creature` or `like`.
pub fn block_name(name: &str) -> String {
    quoted_unless(Rule::plain_block_name, name)
}

/// What follows `casting`, as an effect's name.
pub fn aimed_spell<'a>(spell: &str, targets: impl Iterator<Item = &'a str>) -> String {
    let is_plain = |name: &str| grammar::parse(Rule::plain_effect_name, name).is_some();
    let target = |name: &str| {
        let is_one_name = is_plain(spell) && (!is_plain(name) || name.contains(" and "));
        if is_one_name { format!("\"{name}\"") } else { name.to_owned() }
    };
    match joined(targets.map(target), " and ") {
        targets if targets.is_empty() => spell.to_owned(),
        targets => format!("{spell} on {targets}"),
    }
}

fn effect_name(name: &Word) -> String {
    quoted_unless(Rule::plain_effect_name, &name.text)
}

fn quoted_unless(plain: Rule, name: &str) -> String {
    if grammar::parse(plain, name).is_some() && Layout::of(name, 0).comment.is_none() {
        name.to_owned()
    } else {
        format!("\"{}\"", name.replace(['"', '“', '”', '„'], "'"))
    }
}

fn alternatives(names: &[Word]) -> String {
    joined(names.iter().map(|name| &name.text), " or ")
}

/// Writes `before` and the value, if there is one.
fn optional(out: &mut Formatter<'_>, before: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(out, "{before}{value}"))
}

impl Display for Amount {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => write!(out, "{count}"),
            Self::Range(least, most) => write!(out, "{least}-{most}"),
            Self::Dice(dice) => write!(out, "{dice}"),
        }
    }
}

impl Display for Property {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self {
            Self::Cr(cr) => write!(out, "{name} {cr}"),
            Self::Xp(xp) => write!(out, "{name} {}", xp.0),
            Self::Ac(number) | Self::Score(_, number) | Self::FixedInit(number) => {
                write!(out, "{name} {number}")
            }
            Self::Hp(points) => write!(out, "{name} {points}"),
            Self::Init(Init::Modifier(modifier)) => write!(out, "{name} {modifier:+}"),
            Self::Init(Init::Proficient) => write!(out, "{name} proficient"),
            Self::Init(Init::Expert) => write!(out, "{name} expert"),
            Self::Like(creature) => write!(out, "{name} {}", block_name(&creature.text)),
            Self::Level(level) => write!(out, "{name} {level}"),
            Self::Start(Gain::Level(level)) => write!(out, "{name} level {level}"),
            Self::Start(Gain::Xp(xp)) => write!(out, "{name} xp {xp}"),
            Self::Joined(date) | Self::Left(date) => write!(out, "{name} {date}"),
            Self::Classes(classes) => write!(out, "{}", joined(classes, " / ")),
            Self::Flag(_) => write!(out, "{name}"),
            Self::Gear(item) => write!(out, "{item}"),
            Self::Unknown(word) => write!(out, "{}", word.text),
        }
    }
}

impl Display for HitPoints {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (&self.dice, self.current) {
            (Some(dice), None) if dice.average().map(|average| average.max(1)) == Some(self.max.into()) => {
                write!(out, "{dice}")
            }
            (dice, current) => {
                current.map_or(Ok(()), |current| write!(out, "{current}/"))?;
                write!(out, "{}", self.max)?;
                dice.as_ref().map_or(Ok(()), |dice| write!(out, " ({dice})"))
            }
        }
    }
}

impl Display for ClassLevel {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.name.text.to_lowercase())?;
        optional(out, " ", self.level.as_ref().map(|level| &level.text))
    }
}

impl Display for Stat {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Property(property) => write!(out, "{property}"),
            Self::LairXp(xp) => write!(out, "lair xp {}", xp.0),
            Self::Type(name) => write!(out, "type {name}"),
            Self::Size(name) => write!(out, "size {name}"),
            Self::Swarm => write!(out, "swarm"),
            Self::Speed(movement, feet) => write!(out, "{movement} {feet}"),
            Self::Hover => write!(out, "hover"),
            Self::Save(ability, bonus) => write!(out, "save {ability} {bonus:+}"),
            Self::Defence(defence) => write!(out, "{} {defence}", defence.kind),
            Self::LegendaryUses { uses, in_lair } => {
                write!(out, "legendary uses {uses}").and_then(|()| optional(out, ", lair ", *in_lair))
            }
            Self::Multiattack(parts) if parts.is_empty() => write!(out, "multiattack"),
            Self::Multiattack(parts) => write!(out, "multiattack {}", joined(parts, ", ")),
            Self::Pool { name, size } => write!(out, "pool {name} {size}"),
            Self::Feature(feature) => write!(out, "{} {feature}", feature.kind),
        }
    }
}

/// Without its kind.
impl Display for Defence {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let parts = [joined(&self.qualifiers, " "), joined(&self.damage, " "), joined(&self.conditions, " ")];
        write!(out, "{}", joined(parts.iter().filter(|part| !part.is_empty()), " "))?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Attacks {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.count, alternatives(&self.choices))
    }
}

/// Without its kind.
impl Display for Feature {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.name.text)?;
        optional(out, ": ", (!self.clauses.is_empty()).then(|| joined(&self.clauses, ", ")))
    }
}

impl Display for Clause {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Measure(measure, modifier) if measure.is_modifier() => {
                write!(out, "{measure} {modifier:+}")
            }
            Self::Measure(measure, number) => write!(out, "{measure} {number}"),
            Self::Range { normal, long } => {
                write!(out, "range {normal}").and_then(|()| optional(out, "/", *long))
            }
            Self::Save(save) => write!(out, "save {save}"),
            Self::Half => write!(out, "half"),
            Self::Damage(damage) => write!(out, "{damage}"),
            Self::Heal(dice) => write!(out, "heal {dice}"),
            Self::Effect { on_self: true, effect } => write!(out, "self effect {effect}"),
            Self::Effect { effect, .. } if effect.condition.is_some() => write!(out, "{effect}"),
            Self::Effect { effect, .. } => write!(out, "effect {effect}"),
            Self::Concentration => write!(out, "concentration"),
            Self::Unless(types) => write!(out, "unless {}", joined(types, " ")),
            Self::FromZero => write!(out, "from 0"),
            Self::RechargeOnRest => write!(out, "recharge rest"),
            Self::Cost { amount, pool } => write!(out, "cost {amount} {pool}"),
            Self::Cast(length) => write!(out, "cast {length}"),
            Self::Use(names) => write!(out, "use {}", alternatives(names)),
            Self::Requires(name) => write!(out, "requires {}", name.text),
        }
    }
}

impl Display for Damage {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (or, magical) =
            (if self.instead { "or " } else { "" }, if self.magical { "magical " } else { "" });
        let types = if self.types.is_empty() { "damage".to_owned() } else { joined(&self.types, " or ") };
        write!(out, "{or}{} {magical}{types}", self.dice)?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if grammar::parse(Rule::plain_aimed_spell, &self.name.text).is_some() {
            write!(out, "{}", self.name.text)?;
        } else {
            write!(out, "{}", effect_name(&self.name))?;
        }
        optional(out, " ", self.level)?;
        optional(
            out,
            " ",
            (!self.modifiers.is_empty()).then(|| format!("({})", joined(&self.modifiers, ", "))),
        )?;
        optional(out, " by ", self.source.as_ref().map(effect_name))?;
        optional(out, " ", self.duration.as_ref())?;
        optional(out, " save ends ", self.save_ends)?;
        optional(out, " escape ", self.escape_dc)?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Modifier {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bonus { to, ability: Some(ability), amount } => write!(out, "{to} {ability} {amount}"),
            Self::Bonus { to, ability: None, amount } => write!(out, "{to} {amount}"),
            Self::Condition(condition) => write!(out, "{condition}"),
            Self::Defence(defence) => write!(out, "{} {defence}", defence.kind),
            Self::Concentration => write!(out, "concentration"),
        }
    }
}

impl Display for Duration {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(length) => write!(out, "for {length}"),
            Self::Until { round, through, turn_of } => {
                write!(out, "{} ", if *through { "through" } else { "until" })?;
                if let Some(name) = turn_of {
                    write!(out, "{}'s turn in ", quoted_unless(Rule::plain_turn_of, &name.text))?;
                }
                write!(out, "round {round}")
            }
        }
    }
}

impl Display for Length {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}{}", self.count, self.unit, if self.count == 1 { "" } else { "s" })
    }
}

impl Display for SavingThrow {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.ability, self.dc)
    }
}

impl Display for RowItem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hp { current, max } => write!(out, "hp {current}").and_then(|()| optional(out, "/", *max)),
            Self::Temp(points) => write!(out, "temp {points}"),
            Self::Change(change) => write!(out, "{}{change}", if change.heals { '+' } else { '-' }),
            Self::Effect(effect) => write!(out, "{effect}"),
            Self::Concentrating(on) => write!(out, "concentrating")
                .and_then(|()| optional(out, " on ", on.as_ref().map(effect_name))),
            Self::DeathSaves { successes, failures } => write!(out, "saves {successes}/{failures}"),
            Self::Stable => write!(out, "stable"),
            Self::Dead => write!(out, "dead"),
            Self::Used(name) => write!(out, "used {}", effect_name(name)),
            Self::Legendary { left, of } => {
                write!(out, "legendary {left}").and_then(|()| optional(out, "/", *of))
            }
            Self::Casting(effect) => write!(out, "casting {effect}"),
            Self::At(feet) => write!(out, "at {feet}"),
            Self::Property(property) => write!(out, "{property}"),
        }
    }
}

/// Without its sign.
impl Display for Change {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.amount)?;
        self.qualities.iter().try_for_each(|quality| write!(out, " {quality}"))?;
        optional(out, " ", self.damage_type)?;
        optional(out, " ", self.half.then_some("half"))
    }
}

impl Display for GroupChange {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let targets = joined(self.targets.iter().map(|name| written_name(&name.text)), ", ");
        write!(out, "{} {}: {targets}", if self.change.heals { "heal" } else { "damage" }, self.change)
    }
}

impl Display for ClassItem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::HitDie(sides) => write!(out, "hit die d{sides}"),
            Self::Saves(abilities) => write!(out, "saves {}", joined(abilities, " ")),
            Self::Level(level, benefits) => write!(out, "level {level}")
                .and_then(|()| optional(out, ": ", (!benefits.is_empty()).then(|| joined(benefits, ", ")))),
            Self::Stat(stat) => write!(out, "{stat}"),
        }
    }
}

impl Display for Benefit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title(title) => write!(out, "title {title}"),
            Self::Feature(name) => write!(out, "{name}"),
            Self::Modifier(modifier) => write!(out, "{modifier}"),
        }
    }
}

impl Display for Played {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "played {}", self.date)?;
        optional(out, ": ", self.xp.map(|xp| format!("{} xp", xp.0)))
    }
}

impl Display for Award {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.gain {
            Gain::Xp(xp) => write!(out, "award {}: {xp} xp", self.date)?,
            Gain::Level(level) => write!(out, "award {}: level {level}", self.date)?,
        }
        optional(out, ", ", self.shared.then_some("shared"))?;
        optional(
            out,
            ", to ",
            (!self.to.is_empty()).then(|| list(self.to.iter().map(|name| written_name(&name.text)), "and")),
        )?;
        optional(out, ", for ", self.reason.as_ref())
    }
}
