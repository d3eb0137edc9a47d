//! The items on the lines of entries, stat blocks, classes, spells, rows and the ledger.

use std::fmt::{self, Display, Formatter};

use super::names::{effect_name, language, option_name};
use super::{block_name, optional, written_name};
use crate::content::{
    Benefit, Change, Clause, FeatureKind, HitPoints, Init, LegendaryUses, Pool, Sense, SpellDuration,
    SpellLimit, SpellList, SpellRange,
};
use crate::syntax::row::GroupChange;
use crate::syntax::{Award, ClassItem, ClassLevel, Gain, Played, Property, RowItem, SpellItem, Stat};
use crate::text::{joined, list};

impl Display for Property {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self {
            Self::Cr(cr) => write!(out, "{name} {cr}"),
            Self::Scale(cr) => write!(out, "{name} cr {cr}"),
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
            Self::Options(kind, names) => {
                let names = joined(names.iter().map(|name| option_name(&name.text)), ", ");
                write!(out, "{kind}{} {names}", if kind.is_listed() { "s" } else { "" })
            }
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
        }?;
        optional(out, " at level ", self.level)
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
            Self::LegendaryUses(LegendaryUses { uses, in_lair }) => {
                write!(out, "legendary uses {uses}").and_then(|()| optional(out, ", lair ", *in_lair))
            }
            Self::Multiattack(parts) if parts.is_empty() => write!(out, "multiattack"),
            Self::Multiattack(parts) => write!(out, "multiattack {}", joined(parts, ", ")),
            Self::Pool(Pool { name, size, rest_restores }) => {
                write!(out, "pool {name} {size}")?;
                match *rest_restores {
                    0 => Ok(()),
                    Pool::ALL => write!(out, ", {}", Clause::RechargeOnRest),
                    some => write!(out, ", {}", Clause::RestRestores(some)),
                }
            }
            Self::Armor(armor) => {
                write!(out, "{} {}", if armor.is_shield { "shield" } else { "armor" }, armor.ac)?;
                optional(out, " max ", armor.most_dexterity)
            }
            Self::Line(line) => write!(out, "{line} line"),
            Self::Feature(feature) => write!(out, "{} {feature}", feature.kind),
            Self::Also(part) => {
                // A name must not be taken for a kind.
                let starts_like_a_kind = part.name.split(' ').any(|word| word.parse::<FeatureKind>().is_ok());
                write!(out, "also")?;
                optional(
                    out,
                    " ",
                    (part.kind != FeatureKind::Trait || starts_like_a_kind).then_some(part.kind),
                )?;
                write!(out, "{}{part}", if part.name.is_empty() { "" } else { " " })
            }
            Self::Words(kind, words) => out.write_str(format!("{kind}: {words}").trim_end()),
            Self::Sense(sense @ (Sense::Telepathy | Sense::PassivePerception), figure) => {
                write!(out, "{sense} {figure}")
            }
            Self::Sense(sense, feet) => write!(out, "senses {sense} {feet}"),
            Self::Skill(skill, bonus) => write!(out, "skill {skill} {bonus:+}"),
            Self::Languages(names) => {
                write!(out, "languages {}", joined(names.iter().map(|name| language(name)), " "))
            }
            Self::Spells(SpellList { limit, spells }) => {
                match limit {
                    SpellLimit::Slots => write!(out, "spells"),
                    SpellLimit::AtWill => write!(out, "spells at will:"),
                    SpellLimit::PerDay(uses) => write!(out, "spells {uses}/day:"),
                }?;
                write!(out, " {}", joined(spells, ", "))
            }
        }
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
                .and_then(|()| optional(out, " on ", on.as_ref().map(|on| effect_name(&on.text)))),
            Self::DeathSaves { successes, failures } => write!(out, "saves {successes}/{failures}"),
            Self::Stable => write!(out, "stable"),
            Self::Dead => write!(out, "dead"),
            Self::Used(name) => write!(out, "used {}", effect_name(&name.text)),
            Self::Regains(name) => write!(out, "regains {}", effect_name(&name.text)),
            Self::Form { current, max } => write!(out, "form {current}/{max}"),
            Self::Legendary { left, of } => {
                write!(out, "legendary {left}").and_then(|()| optional(out, "/", *of))
            }
            Self::Casting(effect) => write!(out, "casting {effect}"),
            Self::At(feet) => write!(out, "at {feet}"),
            Self::Property(property) => write!(out, "{property}"),
        }
    }
}

/// It is written without its sign.
impl Display for Change {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.amount)?;
        self.qualities.iter().try_for_each(|quality| write!(out, " {quality}"))?;
        optional(out, " ", self.damage_type)?;
        optional(out, " ", self.is_critical.then_some("critical"))?;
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
            Self::Spellcasting(ability) => write!(out, "spellcasting {ability}"),
            Self::Slots(table) => write!(out, "slots {table}"),
            Self::Of(parent) => write!(out, "of {parent}"),
            Self::Called(names) => write!(out, "called {}", names.join(" or ")),
            Self::Stat(stat) => write!(out, "{stat}"),
            Self::From(grant) => {
                write!(out, "{}from level {}", if grant.is_typical { "typical " } else { "" }, grant.level)?;
                optional(out, " in ", grant.edition)?;
                write!(out, ": {}", joined(&grant.stats, ", "))
            }
        }
    }
}

impl Display for SpellItem {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(0) => write!(out, "cantrip"),
            Self::Level(level) => write!(out, "level {level}"),
            Self::School(school) => write!(out, "school {school}"),
            Self::Ritual => write!(out, "ritual"),
            Self::CastingTime(length) => write!(out, "casting time {length}"),
            Self::Range(SpellRange::Feet(feet)) => write!(out, "range {feet}"),
            Self::Range(SpellRange::Touch) => write!(out, "range touch"),
            Self::Range(SpellRange::Words(words)) => write!(out, "range {words}"),
            Self::Duration(SpellDuration::For(length)) => write!(out, "duration {length}"),
            Self::Duration(SpellDuration::Words(words)) => write!(out, "duration {words}"),
            Self::Concentration => write!(out, "concentration"),
            Self::Stat(stat) => write!(out, "{stat}"),
            Self::Casting(kind, clauses) => {
                write!(out, "{kind}")?;
                optional(out, ": ", (!clauses.is_empty()).then(|| joined(clauses, ", ")))
            }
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
