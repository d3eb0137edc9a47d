//! Traits and actions, and the effects and defences in them.

use std::fmt::{self, Display, Formatter};

use super::{names, optional};
use crate::content::{
    Amount, Attacks, Clause, Damage, Defence, Duration, Effect, Feature, Gain, Implied, KnownSpell, Length,
    Modifier, Number, Recurring, RecurringKind, Requirement, Rider, RiderKind, SavingThrow, Terms, Trigger,
    Whose,
};
use crate::dice::Dice;
use crate::text::joined;

/// It is written without its kind.
impl Display for Feature {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.name)?;
        optional(out, ": ", (!self.clauses.is_empty()).then(|| joined(&self.clauses, ", ")))
    }
}

impl Display for Clause {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::When(trigger) => write!(out, "when {trigger}"),
            Self::Response(response) => write!(out, "{response}"),
            Self::Attack(bonus) if bonus.is_casters => write!(out, "attack"),
            Self::Attack(bonus) => write!(out, "attack {bonus:+}"),
            Self::Reach(feet) => write!(out, "reach {feet}"),
            Self::Range { normal, long } => {
                write!(out, "range {normal}").and_then(|()| optional(out, "/", *long))
            }
            Self::Area(shape, feet) => write!(out, "{shape} {feet}"),
            Self::Targets(count) => write!(out, "targets {count}"),
            Self::Save(save, circumstance) => {
                if save.dc.is_casters {
                    write!(out, "save {}", save.ability)
                } else {
                    write!(out, "save {save}")
                }?;
                optional(out, " if ", circumstance.as_ref())
            }
            Self::OwnSave(save) => write!(out, "self save {save}"),
            Self::SaveMode(mode, circumstance) => {
                write!(out, "save has {mode}")?;
                optional(out, " if ", circumstance.as_ref())
            }
            Self::Holds(own) => {
                write!(out, "holds {}{}", if own.is_exclusive { "only " } else { "" }, own.most)
            }
            Self::Threshold(damage) => write!(out, "after {damage} damage"),
            Self::HalfOnMiss => write!(out, "half on miss"),
            Self::FriendOrFoe => write!(out, "friend or foe"),
            Self::OnSuccess => write!(out, "on success"),
            Self::ImmuneAfter { only_on_success: true } => write!(out, "immune after success"),
            Self::ImmuneAfter { only_on_success: false } => write!(out, "immune afterward"),
            Self::Reduce(dice, terms) => write!(out, "reduce {}", amount(dice, *terms)),
            Self::Add(dice, terms) => write!(out, "add {}", amount(dice, *terms)),
            Self::Graze(dice, terms) => write!(out, "graze {}", amount(dice, *terms)),
            Self::CriticalOn(roll) => write!(out, "critical on {roll}"),
            Self::Improves(improvement) => {
                let gain = |(gain, amount): &(Gain, Number)| {
                    if gain.takes_a_figure() { format!("{gain} {amount:+}") } else { gain.to_string() }
                };
                write!(
                    out,
                    "improves {} ({})",
                    improvement.of,
                    joined(improvement.gains.iter().map(gain), ", ")
                )
            }
            Self::WithMastery => write!(out, "with mastery"),
            Self::RestRestores(uses) => write!(out, "rest restores {uses}"),
            Self::Chance { times, out_of } => write!(out, "chance {times}/{out_of}"),
            Self::Always(modifiers) => write!(out, "always ({})", joined(modifiers, ", ")),
            Self::OnlyIf(circumstance) => write!(out, "only if {circumstance}"),
            Self::Willing => write!(out, "willing"),
            Self::Rider(rider) => write!(out, "{rider}"),
            Self::OnceARound => write!(out, "once a round"),
            Self::Spellcasting(ability) => write!(out, "spellcasting {ability}"),
            Self::CasterLevel(level) => write!(out, "caster level {level}"),
            Self::Casts(spells) => write!(out, "casts {}", joined(spells, " or ")),
            Self::Half => write!(out, "half"),
            Self::Damage(damage) => write!(out, "{damage}"),
            Self::Heal(dice, terms) => write!(out, "heal {}", amount(dice, *terms)),
            Self::Effect { on_self: true, effect } => write!(out, "self effect {effect}"),
            Self::Effect { effect, .. } if effect.condition.is_some() => write!(out, "{effect}"),
            Self::Effect { effect, .. } => write!(out, "effect {effect}"),
            Self::Grows(growth) if growth.levels.is_empty() => write!(out, "grows {}", growth.by),
            Self::Grows(growth) => write!(out, "grows {} at {}", growth.by, joined(&growth.levels, " ")),
            Self::Use(names) => write!(out, "use {}", names.join(" or ")),
            Self::Concentration => write!(out, "concentration"),
            Self::Cast(length) => write!(out, "cast {length}"),
            Self::Requires(requirement) => write!(out, "requires {requirement}"),
            Self::Uses(uses) => write!(out, "uses {uses}"),
            Self::LairUses(uses) => write!(out, "lair {uses}"),
            Self::OnceATurn => write!(out, "once a turn"),
            Self::Recharge(least) => write!(out, "recharge {least}"),
            Self::RechargeOnRest => write!(out, "recharge rest"),
            Self::Cost { amount, pool } => write!(out, "cost {amount} {pool}"),
            Self::Unless(types) => write!(out, "unless {}", joined(types, " ")),
            Self::FromZero => write!(out, "from 0"),
            Self::Dc(dc) => write!(out, "dc {dc}"),
            Self::SpellDc(dc) if dc.is_casters => write!(out, "spell dc"),
            Self::SpellDc(dc) => write!(out, "spell dc {dc}"),
            Self::SpellAttack(bonus) => write!(out, "spell attack {bonus:+}"),
        }
    }
}

/// With only terms, as in `heal +level`, the 0 is left out.
fn amount(dice: &Dice, terms: Terms) -> String {
    if !terms.is_empty() && dice.is_fixed() && dice.max() == 0 {
        terms.to_string()
    } else {
        format!("{dice}{terms}")
    }
}

impl Display for Trigger {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", joined(self.stages, " or "))?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Rider {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.on_self && !matches!(self.kind, RiderKind::Frees(_) | RiderKind::Splits) {
            write!(out, "self ")?;
        }
        match &self.kind {
            RiderKind::DrainByDamage(only) => {
                write!(out, "drain hp").and_then(|()| optional(out, " ", *only))
            }
            RiderKind::Drain(figure, dice) => write!(out, "drain {figure} {dice}"),
            RiderKind::Leech { damage_type, is_halved } => {
                write!(out, "leech{}", if *is_halved { " half" } else { "" })?;
                optional(out, " ", *damage_type)
            }
            RiderKind::Damage(damage) => write!(out, "{damage}"),
            RiderKind::Heal(dice, terms) => write!(out, "heal {}", amount(dice, *terms)),
            RiderKind::HealAll => write!(out, "heal all"),
            RiderKind::Temp(dice, terms) => write!(out, "temp {}", amount(dice, *terms)),
            RiderKind::Ends(names) => write!(out, "ends {}", names.join(" or ")),
            RiderKind::Frees(name) => write!(out, "frees {name}"),
            RiderKind::Drops => write!(out, "drops"),
            RiderKind::Dispels => write!(out, "dispels"),
            RiderKind::Dies => write!(out, "dies"),
            RiderKind::Stabilizes => write!(out, "stabilizes"),
            RiderKind::Revives => write!(out, "revives"),
            RiderKind::Splits => write!(out, "splits"),
        }?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for KnownSpell {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", names::spell_name(&self.name))?;
        optional(out, " at level ", self.level)?;
        optional(out, " ", self.note.as_ref().map(|note| format!("({note})")))
    }
}

impl Display for Requirement {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(condition) => write!(out, "{condition}"),
            Self::Bloodied => write!(out, "bloodied"),
            Self::Named(name) => write!(out, "{name}"),
        }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.is_casters {
            return write!(out, "spell dc");
        }
        if self.fixed != 0 || self.terms.is_empty() {
            self.fixed.fmt(out)?;
        }
        write!(out, "{}", self.terms)
    }
}

impl Display for Terms {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (term, times) in self.iter() {
            write!(out, "+{term}")?;
            optional(out, "*", (times > 1).then_some(times))?;
        }
        Ok(())
    }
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

/// It is written without its kind.
impl Display for Defence {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let parts = [joined(&self.qualifiers, " "), joined(&self.damage, " "), joined(&self.conditions, " ")];
        write!(out, "{}", joined(parts.iter().filter(|part| !part.is_empty()), " "))?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Attacks {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.count, self.choices.join(" or "))
    }
}

impl Display for Damage {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (or, magical) =
            (if self.instead { "or " } else { "" }, if self.magical { "magical " } else { "" });
        let types = if self.types.is_empty() { "damage".to_owned() } else { joined(&self.types, " or ") };
        write!(out, "{or}{}{} {magical}{types}", self.dice, self.terms)?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", names::effect_name(&self.name))?;
        optional(out, " ", self.level)?;
        if !self.modifiers.is_empty() && !self.implied.contains(Implied::Modifiers) {
            write!(out, " ({})", joined(&self.modifiers, ", "))?;
        }
        optional(out, " by ", self.source.as_deref().map(names::effect_name))?;
        optional(out, " ", self.duration.as_ref())?;
        if !self.implied.contains(Implied::Save) {
            optional(out, " save ends ", self.save_ends)?;
        }
        optional(out, " escape ", self.escape_dc)?;
        optional(out, " if ", self.circumstance.as_ref())
    }
}

impl Display for Modifier {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bonus { to, ability, amount: dice, terms } => {
                write!(out, "{to}")?;
                optional(out, " ", *ability)?;
                let is_only_terms = amount(dice, *terms) == terms.to_string();
                write!(out, " {}{terms}", if is_only_terms { String::new() } else { dice.with_its_sign() })
            }
            Self::Condition(condition) => write!(out, "{condition}"),
            Self::Defence(defence) => write!(out, "{} {defence}", defence.kind),
            Self::Concentration => write!(out, "concentration"),
            Self::Consequence(consequence) => out.write_str(Self::spelling_of(*consequence)),
            Self::Saves { ability, are_helped: true } => write!(out, "advantage on {ability} saves"),
            Self::Saves { ability, are_helped: false } => write!(out, "disadvantage on {ability} saves"),
            Self::Recurring(Recurring { kind, dice, terms, timing }) => match kind {
                RecurringKind::Damage(Some(damage_type)) => {
                    write!(out, "{dice}{terms} {damage_type} {timing}")
                }
                RecurringKind::Damage(None) => write!(out, "{dice}{terms} damage {timing}"),
                RecurringKind::Heal => write!(out, "heal {} {timing}", amount(dice, *terms)),
                RecurringKind::Temp => write!(out, "temp {} {timing}", amount(dice, *terms)),
            },
            Self::Curse => write!(out, "curse"),
            Self::EndsOn(occasion) => write!(out, "{occasion}"),
            Self::While(condition) => write!(out, "while {condition}"),
            Self::Then(condition) => write!(out, "then {condition}"),
            Self::ThenEndsOn(occasion) => write!(out, "then {occasion}"),
            Self::NoSaveThisTurn => write!(out, "no save this turn"),
            Self::ThenSaveEnds => write!(out, "then save ends"),
            Self::SaveOnDamage { only: true } => write!(out, "save only on damage"),
            Self::SaveOnDamage { only: false } => write!(out, "save on damage"),
            Self::Level(level) => write!(out, "level {level}"),
        }
    }
}

impl Display for Duration {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(length) => write!(out, "for {length}"),
            Self::ThisTurn => write!(out, "until end of turn"),
            Self::NextTurn { through, turn_of } => {
                write!(out, "until {}", if *through { "end of " } else { "" })?;
                match turn_of {
                    Whose::Bearer => write!(out, "next turn"),
                    Whose::Source => write!(out, "source's next turn"),
                    Whose::Named(name) => write!(out, "{}'s next turn", names::turn_of(name)),
                }
            }
            Self::Until { round, through, turn_of } => {
                write!(out, "{} ", if *through { "through" } else { "until" })?;
                if let Some(name) = turn_of {
                    write!(out, "{}'s turn in ", names::turn_of(name))?;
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
        write!(out, "{} ", self.ability)?;
        // A DC always starts with a number.
        if self.dc.fixed == 0 && !self.dc.terms.is_empty() {
            write!(out, "0")?;
        }
        write!(out, "{}", self.dc)
    }
}
