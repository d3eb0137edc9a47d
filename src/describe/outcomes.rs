//! What a hit or a failed save does: damage, healing, effects and riders.

use super::effect::Borne;
use super::{Nouns, circumstance, figure_name, hit_points, roll, sentence};
use crate::content::{
    Circumstance, Clause, Damage, Effect, Ended, Feature, Growth, Response, Rider, RiderKind, SavingThrow,
    Stage, Terms,
};
use crate::dice::Dice;
use crate::rules::{Condition, DamageType};
use crate::text::{capitalised, is_same_name, joined, list};

pub(super) struct Outcomes<'a> {
    pub feature: &'a Feature,
    pub nouns: Nouns<'a>,
    /// The save that was failed.
    pub save: Option<SavingThrow>,
}

impl Outcomes<'_> {
    /// After a label such as `Hit:`, damage needs no subject.
    pub fn sentences(&self, clauses: &[&Clause], labelled: bool) -> String {
        let target = self.nouns.target;
        let mut said: Vec<String> = Vec::new();
        let mut last_damage: Option<&Damage> = None;
        for clause in clauses {
            let before = last_damage.take();
            match clause {
                // The effect that takes its place says so.
                Clause::Damage(damage)
                    if damage.instead
                        && damage.circumstance == Some(Circumstance::InsteadOfDamage)
                        && damage.dice.max() == 0 => {}
                Clause::Damage(damage) if !damage.instead && opens(damage) => {
                    said.push(self.only_if(
                        damage.circumstance.as_ref(),
                        &format!("{target} takes {}", self.amount(damage)),
                    ));
                }
                Clause::Damage(damage) => {
                    let when = damage.circumstance.as_ref().map(|own| circumstance::words(own, self.nouns));
                    let words = joined([self.amount(damage)].into_iter().chain(when), " ");
                    let has_circumstance =
                        before.into_iter().chain([damage]).any(|one| one.circumstance.is_some());
                    match (before, said.last_mut()) {
                        (Some(_), Some(open)) if damage.instead => *open += &format!(", or {words}"),
                        (Some(_), Some(open)) if has_circumstance => *open += &format!(", plus {words}"),
                        (Some(_), Some(open)) => *open += &format!(" plus {words}"),
                        _ if damage.instead => said.push(format!("in place of the first damage, {words}")),
                        (_, None) if labelled => said.push(words),
                        _ if self.feature.stages().contains(Stage::Hitting) && self.save.is_none() => {
                            said.push(format!("the hit also deals {words}"))
                        }
                        _ => said.push(format!("{target} takes {words}")),
                    }
                    last_damage = Some(damage);
                }
                Clause::Heal(dice, terms) => said.push(self.healing(dice, *terms)),
                Clause::Effect { on_self, effect } => said.extend(self.effect(effect, *on_self)),
                Clause::Rider(rider) => {
                    said.push(self.only_if(rider.circumstance.as_ref(), &self.rider(rider)))
                }
                Clause::Response(Response::Counter) if self.save.is_some() => {
                    said.push("the spell fails, but spends no slot".to_owned())
                }
                _ => last_damage = before,
            }
        }
        joined(said.iter().map(|words| sentence(words)), " ")
    }

    fn amount(&self, damage: &Damage) -> String {
        let types = joined(damage.types.iter().map(|one| capitalised(one.into())), " or ");
        // A spell's damage is magical without saying.
        let magical = if damage.magical && self.feature.casting.is_none() { " (magical)" } else { "" };
        super::spaced_out([roll(&damage.dice, damage.terms), types, format!("damage{magical}")])
    }

    fn healing(&self, dice: &Dice, terms: Terms) -> String {
        // As in a fight, what an attack or a trigger heals is its owner.
        let attacks = |clause: &Clause| {
            matches!(clause, Clause::Attack(_) | Clause::Save(..) | Clause::Damage(_) | Clause::When(_))
        };
        let healed = if self.feature.has(attacks) { self.nouns.owner } else { self.nouns.target };
        format!("{healed} regains {}", hit_points(dice, terms))
    }

    fn effect(&self, effect: &Effect, on_self: bool) -> Vec<String> {
        let is_its_grapple =
            |other: &Effect| other.condition == Some(Condition::Grappled) && effect.ends_with(other);
        let borne = Borne {
            effect,
            nouns: Nouns { target: if on_self { self.nouns.owner } else { self.nouns.target }, ..self.nouns },
            is_namesake: is_same_name(&effect.name, &self.feature.name),
            is_part_of_a_grapple: self.feature.all_clauses().filter_map(Clause::effect).any(is_its_grapple),
            save: self.save,
        };
        let mut words = borne.words();
        if on_self && effect.duration.is_none() && self.feature.stages().contains(Stage::AboutToBeHit) {
            words += " against that attack";
        }
        [self.only_if(effect.circumstance.as_ref(), &words)].into_iter().chain(borne.endings()).collect()
    }

    fn rider(&self, rider: &Rider) -> String {
        let Nouns { owner, target } = self.nouns;
        let who = if rider.on_self { owner } else { target };
        let taken = |only: Option<DamageType>| {
            format!("the {}damage taken", joined(only.map(|own| capitalised(own.into()) + " "), ""))
        };
        match &rider.kind {
            RiderKind::DrainByDamage(only) => format!("{who}'s Hit Point maximum falls by {}", taken(*only)),
            RiderKind::Drain(figure, dice) => {
                format!(
                    "{who}'s {} falls by {}, each time",
                    figure_name(*figure),
                    roll(dice, Terms::default())
                )
            }
            RiderKind::Leech { damage_type, is_halved } => {
                format!(
                    "{owner} regains Hit Points equal to {}{}",
                    if *is_halved { "half " } else { "" },
                    taken(*damage_type)
                )
            }
            RiderKind::Damage(damage) => format!("{who} takes {}", self.amount(damage)),
            RiderKind::Heal(dice, terms) => format!("{who} regains {}", hit_points(dice, *terms)),
            RiderKind::HealAll => format!("{who} regains all its Hit Points"),
            RiderKind::Temp(dice, terms) => {
                format!("{who} gains {} Temporary Hit Points", roll(dice, *terms))
            }
            RiderKind::Ends(names) => {
                format!("{who} is rid of {}", list(names.iter().map(|name| ended(name)), "and"))
            }
            RiderKind::Frees(name) => format!("whoever bears its {name} is freed, and falls Prone"),
            RiderKind::Drops => format!("{who} drops to 0 Hit Points"),
            RiderKind::Dispels => format!(
                "each spell on {who} ends if its level is no higher than this one's, or else on a spellcasting check against 10 + its level"
            ),
            RiderKind::Dies => format!("{who} dies"),
            RiderKind::Stabilizes => format!("{who} is Stable if it was dying"),
            RiderKind::Revives => format!("{who} returns from death with 1 Hit Point"),
            RiderKind::Splits => format!("{owner} becomes two, each with half of its Hit Points"),
        }
    }

    fn only_if(&self, circumstance: Option<&Circumstance>, words: &str) -> String {
        match circumstance {
            None => words.to_owned(),
            Some(Circumstance::SecondFailure) => format!("Second Failure: {}", capitalised(words)),
            Some(Circumstance::Touched) => words.replacen(
                self.nouns.target,
                &format!("a creature that touches or hits {}", self.nouns.owner),
                1,
            ),
            Some(Circumstance::Ongoing) => format!("{words} at the start or end of each of its turns"),
            Some(own) => {
                let (lead, target) = (circumstance::words(own, self.nouns), self.nouns.target);
                match words.strip_prefix(target).filter(|rest| rest.starts_with(' ')) {
                    Some(rest) if lead.contains(target) && !lead.contains(self.nouns.owner) => {
                        format!("{lead}, it{rest}")
                    }
                    _ => format!("{lead}, {words}"),
                }
            }
        }
    }
}

fn ended(name: &str) -> String {
    match Ended::named(name) {
        Ended::Curses => "all curses".to_owned(),
        Ended::Condition(Condition::Exhaustion) => "one Exhaustion level".to_owned(),
        _ => capitalised(name),
    }
}

/// Says how the clause before a `grows` is enlarged.
pub(super) fn growth(growth: &Growth, grown: Option<&Clause>, is_a_cantrip: bool) -> String {
    let by = growth.by;
    let more = match grown {
        Some(Clause::Targets(_)) => format!("{by} to the number of targets"),
        Some(Clause::Damage(own)) => format!(
            "{by} to the {}damage",
            joined(own.types.first().map(|own| capitalised(own.into()) + " "), "")
        ),
        Some(Clause::Heal(..)) => format!("{by} to the healing"),
        _ => format!("{by} to the amount"),
    };
    match growth.levels.as_slice() {
        [] if is_a_cantrip => format!("the caster's levels 5, 11 and 17 each add {more}"),
        [] => format!("each slot level above its own adds {more}"),
        levels => format!("levels {} each add {more}", list(levels, "and")),
    }
}

/// Stat blocks put these circumstances before their damage. The others follow it.
fn opens(damage: &Damage) -> bool {
    use Circumstance::{FailedBadly, InsteadOfDamage, Ongoing, SecondFailure, Swallowed, Touched};
    matches!(
        damage.circumstance,
        Some(Touched | FailedBadly | SecondFailure | Swallowed | InsteadOfDamage | Ongoing)
    )
}
