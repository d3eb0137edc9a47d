//! Events, as a DM would say them.

use std::fmt::{self, Display, Formatter};

use super::event::{Attack, D20, Damage, Ending, Event, Save};
use crate::describe;
use crate::text::{capitalised, counted, joined, thousands};

impl Display for Event<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Round { round } => write!(out, "Round {round} begins"),
            Self::Turn { round, actor } => write!(out, "It is {actor}'s turn, in round {round}"),
            Self::Validated { actor, action } => write!(out, "{actor} can use {action}"),
            Self::Refused { message, .. } | Self::Warning { message } => return out.write_str(message),
            Self::Overruled { message, .. } => return write!(out, "Overruled: {message}"),
            Self::Cost { actor, amount, pool, left } => {
                write!(
                    out,
                    "{actor} pays {} from {pool}, which leaves {}",
                    thousands(amount),
                    thousands(left)
                )
            }
            Self::Casting { actor, action, until_round } => {
                write!(out, "{actor} is casting {action} until round {until_round}")
            }
            Self::Interrupted { actor, action } => write!(out, "{actor} stops casting {action}"),
            Self::Cast { actor, action } => write!(out, "{actor} uses {action}"),
            Self::Roll { purpose, dice, rolls, total, .. } => {
                write!(
                    out,
                    "Rolled {dice} for {purpose}: {}, for a total of {}",
                    joined(rolls, " "),
                    thousands(total)
                )
            }
            Self::Hit(attack) => attack.write(out, if attack.critical { "critically hits" } else { "hits" }),
            Self::Miss(attack) => attack.write(out, "misses"),
            Self::Attack(attack) => {
                attack.write(out, if attack.critical { "critically hits" } else { "attacks" })
            }
            Self::Unapplied { action, amount, damage_type } => {
                write!(
                    out,
                    "Yours to apply: {} {} from {action}",
                    thousands(amount),
                    damage_type.unwrap_or("damage")
                )
            }
            Self::Skipped { action, what } => write!(out, "Left out of {action}: {what}"),
            Self::Save(save) | Self::ConcentrationCheck(save) => write!(out, "{save}"),
            Self::LegendaryResistance { target, by, left } => {
                write!(out, "{target} succeeds instead, by {by}, and has {left} left")
            }
            Self::Damage(damage) => write!(out, "{damage}"),
            Self::Heal { target, amount, hp, max_hp } => {
                write!(out, "{target} regains {}{}", thousands(amount), health(hp, max_hp))
            }
            Self::Down { target } => write!(out, "{target} is down"),
            Self::DeathSave { target, roll, success, successes, failures } => {
                let verb = success.map_or("must make", |success| if success { "makes" } else { "fails" });
                write!(
                    out,
                    "{target} {verb} a death save{}: saves {successes}/{failures}",
                    after(" with ", roll)
                )
            }
            Self::Stable { target } => write!(out, "{target} is stable"),
            Self::Death { target, cause } => write!(out, "{target} dies of {cause}"),
            Self::ConcentrationStarted { target, on } => {
                write!(out, "{target} is concentrating{}", after(" on ", on))
            }
            Self::ConcentrationEnded { target, on } => {
                write!(out, "{target} stops concentrating{}", after(" on ", on))
            }
            Self::EffectApplied { target, effect, source, level, round } => {
                write!(
                    out,
                    "Now on {target}: {effect}{}{}{}",
                    after(" ", level),
                    after(", by ", source),
                    after(", ending in round ", round)
                )
            }
            Self::EffectEnded { target, effect, cause } => {
                let cause = match cause {
                    Ending::Expired => ": its time is up",
                    Ending::Concentration => ", with the concentration",
                    Ending::Released => ": its source cannot keep hold",
                    Ending::Saved | Ending::Removed | Ending::Broken | Ending::WithAnother => "",
                };
                write!(out, "{} ends on {target}{cause}", capitalised(effect))
            }
            Self::Immune { target, effect } => write!(out, "{target} is immune to being {effect}"),
            Self::Recharge { actor, action, roll, success } => {
                write!(
                    out,
                    "{actor}'s {action} {} on a {roll}",
                    if success { "recharges" } else { "does not recharge" }
                )
            }
            Self::Chance { actor, action, sides, roll, success } => {
                let verb = if success { "happens" } else { "does not happen" };
                write!(out, "{actor}'s {action} {verb}, with {roll} on a d{sides}")
            }
            Self::Check { actor, action, dc, roll, success } => {
                write!(
                    out,
                    "{actor} {} a DC {dc} check for {action} with {roll}",
                    if success { "makes" } else { "fails" }
                )
            }
            Self::Countered { actor, action, by } => write!(out, "{by} counters {actor}'s {action}"),
            Self::Drained { target, figure, amount, total } => {
                let figure = figure.parse().map_or(figure, |own| describe::figure_name(own));
                write!(out, "{target}'s {figure} falls by {}", thousands(amount))?;
                out.write_str(&after(", and so by ", (total != amount).then(|| thousands(total) + " in all")))
            }
            Self::Split { actor, hp } => {
                write!(out, "{actor} splits in two, each with {} hit points", thousands(hp))
            }
            Self::LegendaryRefilled { actor, uses } => write!(out, "{actor} has {uses} legendary uses again"),
            Self::Noted { target, item, added } => {
                write!(out, "{} on {target}: {item}", if added { "Now" } else { "No longer" })
            }
            Self::WaveDue { wave } => write!(out, "Wave {wave} is due to join"),
            Self::PhaseDue { phase } => {
                write!(out, "No enemy is standing, so phase {phase} is due. Bring it in with `join`")
            }
            Self::Carried { target, from, items } => write!(out, "{target} comes from {from} with {items}"),
            Self::Form { target, hp, max_hp } => {
                write!(out, "{target}'s form has {} of its {} hit points", thousands(hp), thousands(max_hp))
            }
            Self::FormEnded { target } => write!(out, "{target} is back in their own form"),
            Self::TableRolled { table, roll, result } => {
                write!(out, "Rolled {roll} on {table}: {}", result.trim_end_matches('.'))
            }
            Self::Joined { actor, score, roll: None } => write!(out, "{actor} joins{}", after(" on ", score)),
            Self::Joined { actor, roll: Some(roll), .. } => write!(out, "{actor} joins on {roll}"),
            Self::FightEnded { rounds } => {
                write!(out, "The fight is over after {}", counted(rounds.unsigned_abs().into(), "round"))
            }
            Self::Played { xp, each, .. } => {
                write!(
                    out,
                    "Played today for {} XP{}",
                    thousands(xp),
                    after(", ", each.map(|each| thousands(each) + " each"))
                )
            }
            Self::LevelGained { target, level } => write!(out, "{target} reaches level {level}"),
        }?;
        out.write_str(".")
    }
}

fn after(words: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("{words}{value}")).unwrap_or_default()
}

fn health(hp: Option<i32>, max_hp: Option<i32>) -> String {
    after(": hp ", hp.zip(max_hp).map(|(hp, max)| format!("{}/{}", thousands(hp), thousands(max))))
}

/// `19 (14+5)`, or `19 (14+5, advantage over 3)`.
impl Display for D20 {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let dropped = after(", ", self.dropped.map(|dropped| format!("{}, dropping {dropped}", self.mode)));
        write!(out, "{} ({}{:+}{dropped})", self.total, self.natural, self.modifier)
    }
}

impl Attack<'_> {
    fn write(&self, out: &mut Formatter<'_>, verb: &str) -> fmt::Result {
        write!(out, "{} {verb}{} with {}", self.action, after(" ", self.target), self.roll)?;
        match (self.ac, self.target) {
            (Some(ac), _) => write!(out, " against AC {ac}"),
            (None, Some(_)) => write!(out, ", and no AC is written down"),
            (None, None) => Ok(()),
        }
    }
}

impl Display for Save<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let verb = self.success.map_or("must make", |success| if success { "makes" } else { "fails" });
        write!(
            out,
            "{} {verb} a DC {} {} save",
            self.target.unwrap_or("Each target"),
            self.dc,
            capitalised(self.ability)
        )?;
        write!(out, " for {}{}", self.against, after(" with ", self.roll))?;
        match self.roll.filter(|_| self.assumed) {
            Some(roll) if roll.modifier == 0 => out.write_str(", assuming no bonus"),
            Some(_) => out.write_str(", assuming that bonus"),
            None => Ok(()),
        }
    }
}

impl Display for Damage<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} takes {} {}",
            self.target,
            thousands(self.amount),
            self.damage_type.unwrap_or("damage")
        )?;
        out.write_str(&after(
            " ",
            self.defence.map(|defence| format!("({defence} to the {} dealt)", thousands(self.dealt))),
        ))?;
        if self.absorbed > 0 {
            write!(out, ", {} of it from temporary hit points", thousands(self.absorbed))?;
        }
        out.write_str(&health(self.hp, self.max_hp))
    }
}
