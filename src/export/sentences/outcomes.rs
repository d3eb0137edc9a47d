//! What a hit or a failed save does: damage, healing, conditions and effects.

use super::{Owner, ability_name, sentence, spaced};
use crate::content::{
    Circumstance, Clause, Damage, Effect, Feature, Modified, Modifier, Number, SavingThrow, Stage, State,
};
use crate::dice::Dice;
use crate::rules::Condition;
use crate::text::{capitalised, is_same_name, joined, list};

pub struct Outcomes<'a> {
    pub feature: &'a Feature,
    pub owner: &'a Owner<'a>,
    /// The save that was failed.
    pub save: Option<SavingThrow>,
}

impl Outcomes<'_> {
    /// After a label such as `Hit:`, damage needs no subject.
    pub fn sentences(&self, clauses: &[Clause], labelled: bool) -> String {
        let target = "the target";
        let mut said: Vec<String> = Vec::new();
        let mut last_damage: Option<&Damage> = None;
        for clause in clauses {
            match clause {
                Clause::Damage(damage) if !damage.instead && opens(damage) => {
                    let words = format!("{target} takes {}", amount(damage));
                    said.push(self.only_if(damage.circumstance.as_ref(), &words));
                    last_damage = None;
                }
                Clause::Damage(damage) => {
                    let when = damage.circumstance.as_ref().map(|word| self.circumstance(word));
                    let words = joined([amount(damage)].into_iter().chain(when), " ");
                    let (alone, first) = (said.is_empty(), last_damage.is_none());
                    let has_circumstance =
                        last_damage.into_iter().chain([damage]).any(|one| one.circumstance.is_some());
                    match said.last_mut().filter(|_| !first) {
                        Some(open) if damage.instead => *open += &format!(", or {words}"),
                        Some(open) if has_circumstance => *open += &format!(", plus {words}"),
                        Some(open) => *open += &format!(" plus {words}"),
                        None if damage.instead => said.push(format!("in place of the first damage, {words}")),
                        None if labelled && alone => said.push(words),
                        None => said.push(format!("{target} takes {words}")),
                    }
                    last_damage = Some(damage);
                }
                Clause::Heal(dice, _) => {
                    said.push(self.healing(dice, target));
                    last_damage = None;
                }
                Clause::Effect { on_self, effect } => {
                    let words = self.effect(effect, if *on_self { &self.owner.noun } else { target });
                    said.push(self.only_if(effect.circumstance.as_ref(), &words));
                    said.extend(effect.save_ends.map(|save| self.way_out(save)));
                    last_damage = None;
                }
                _ => {}
            }
        }
        joined(said.iter().map(|words| sentence(words)), " ")
    }

    fn healing(&self, dice: &Dice, target: &str) -> String {
        if self.feature.stage() == Some(Stage::TurnStarts) {
            format!("{} regains {} Hit Points at the start of each of its turns", self.owner.noun, roll(dice))
        } else {
            // As in a fight, what an attack heals is the attacker.
            let attacks =
                |clause: &Clause| matches!(clause, Clause::Attack(_) | Clause::Save(_) | Clause::Damage(_));
            let healed = if self.feature.clauses.iter().any(attacks) { &self.owner.noun } else { target };
            format!("{healed} regains {} Hit Points", roll(dice))
        }
    }

    fn effect(&self, effect: &Effect, bearer: &str) -> String {
        let own = match (effect.condition, &effect.defence) {
            (Some(Condition::Exhaustion), _) => Some(match effect.level.unwrap_or(1) {
                1 => "gains 1 Exhaustion level".to_owned(),
                levels => format!("gains {levels} Exhaustion levels"),
            }),
            (Some(condition), _) => Some(modifier(&Modifier::Condition(condition))),
            (_, Some(defence)) => Some(modifier(&Modifier::Defence(defence.clone()))),
            _ => None,
        };
        let is_implied = is_same_name(&effect.name, &self.feature.name) && !effect.modifiers.is_empty();
        let own = own.or_else(|| (!is_implied).then(|| format!("gains the {} effect", effect.name)));
        let mut words = match (own, effect.modifiers.as_slice()) {
            (None, [Modifier::Bonus { to: Modified::Speed, amount, .. }])
                if amount.is_fixed() && amount.max() < 0 =>
            {
                format!("{bearer}'s Speed decreases by {} feet", -amount.max())
            }
            (None, [Modifier::Bonus { to: Modified::Ac, amount, .. }])
                if bearer == self.owner.noun && amount.is_fixed() && amount.max() > 0 =>
            {
                format!("{bearer} adds {} to its AC", amount.max())
            }
            (None, [Modifier::Condition(Condition::Invisible)]) => {
                format!("{bearer} magically turns Invisible")
            }
            (own, modifiers) => {
                format!("{bearer} {}", list(own.into_iter().chain(modifiers.iter().map(modifier)), "and"))
            }
        };
        words.extend(effect.escape_dc.map(|dc| {
            if effect.condition != Some(Condition::Grappled) && self.grapples(dc) {
                " until the grapple ends".to_owned()
            } else {
                format!(" (escape DC {dc})")
            }
        }));
        words.extend(effect.duration.as_ref().map(|duration| format!(" {duration}")));
        words
    }

    fn grapples(&self, escape_dc: Number) -> bool {
        self.feature.clauses.iter().any(|clause| match clause {
            Clause::Effect { effect, .. } => {
                effect.condition == Some(Condition::Grappled) && effect.escape_dc == Some(escape_dc)
            }
            _ => false,
        })
    }

    fn way_out(&self, save: SavingThrow) -> String {
        let attempt = if self.save == Some(save) {
            "repeats the save".to_owned()
        } else {
            format!("makes a {} save (DC {})", ability_name(save.ability), save.dc)
        };
        format!("it {attempt} at the end of each of its turns, ending the effect on itself on a success")
    }

    fn only_if(&self, circumstance: Option<&Circumstance>, words: &str) -> String {
        match circumstance {
            None => words.to_owned(),
            Some(Circumstance::SecondFailure) => format!("Second Failure: {}", capitalised(words)),
            Some(Circumstance::Touched) => words.replacen(
                "the target",
                &format!("a creature that touches or hits {}", self.owner.noun),
                1,
            ),
            Some(Circumstance::Ongoing) => format!("{words} at the start or end of each of its turns"),
            Some(word) => format!("{}, {words}", self.circumstance(word)),
        }
    }

    /// The word after `if`, which may be the DM's own.
    fn circumstance(&self, word: &Circumstance) -> String {
        let noun = &self.owner.noun;
        match word {
            Circumstance::Advantage => "if the attack roll had Advantage".to_owned(),
            Circumstance::AllyAdjacent => "if an ally is next to the target".to_owned(),
            Circumstance::Own(State::Bloodied) => format!("if {noun} is Bloodied"),
            Circumstance::Charging => format!("if {noun} charged"),
            Circumstance::Dies => format!("if {noun} dies"),
            Circumstance::Enlarged | Circumstance::Swallowed => format!("while {word}"),
            Circumstance::FailedBadly => "if the save fails by 5 or more".to_owned(),
            Circumstance::InsteadOfDamage => "instead of dealing damage".to_owned(),
            Circumstance::Ranged => "at range".to_owned(),
            Circumstance::Shillelagh => "with Shillelagh".to_owned(),
            Circumstance::SmallForm => "in Small or Medium form".to_owned(),
            Circumstance::SneakAttack => "if it is a Sneak Attack".to_owned(),
            Circumstance::SpellSlot => format!("if {noun} expends a spell slot"),
            Circumstance::Target(State::Dropped) => "if the target drops to 0 Hit Points".to_owned(),
            Circumstance::TargetHighHp => "if the target has too many Hit Points to drop outright".to_owned(),
            Circumstance::TargetLowHp => "if the target has few enough Hit Points".to_owned(),
            Circumstance::Target(State::Condition(Condition::Prone)) => {
                "if the target has the Prone condition".to_owned()
            }
            Circumstance::TwoHanded => "if used with two hands".to_owned(),
            _ => {
                format!("if {}", word.to_string().replacen("target-", "the target is ", 1).replace('-', " "))
            }
        }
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

/// `5 (1d6 + 2)`. Dice such as `2d6kh1` have no average that a stat block would print.
fn roll(dice: &Dice) -> String {
    match dice.average() {
        _ if dice.is_fixed() => dice.max().to_string(),
        Some(average) => format!("{average} ({})", spaced(dice)),
        None => spaced(dice),
    }
}

fn amount(damage: &Damage) -> String {
    let types = joined(damage.types.iter().map(|one| capitalised(&one.to_string())), " or ");
    let words =
        [roll(&damage.dice), types, format!("damage{}", if damage.magical { " (magical)" } else { "" })];
    joined(words.iter().filter(|word| !word.is_empty()), " ")
}

/// From its verb on.
fn modifier(modifier: &Modifier) -> String {
    match modifier {
        Modifier::Condition(condition) => {
            format!("has the {} condition", capitalised(&condition.to_string()))
        }
        Modifier::Defence(defence) => {
            let kind = ["Resistance", "Immunity", "Vulnerability"][defence.kind as usize];
            format!("has {kind} to {defence}")
        }
        Modifier::Concentration => "depends on its source's Concentration".to_owned(),
        Modifier::Bonus { to, ability, amount } => {
            let figure = match (to, ability) {
                (Modified::Save, Some(ability)) => format!("{} saving throws", ability_name(*ability)),
                (Modified::Save, None) => "saving throws".to_owned(),
                (Modified::Attack | Modified::Damage, _) => format!("{to} rolls"),
                (Modified::Init, _) => "Initiative".to_owned(),
                (Modified::Speed, _) => "Speed".to_owned(),
                _ => to.to_string().to_uppercase(),
            };
            if amount.max() < 0 {
                format!("takes a {amount} penalty to {figure}")
            } else {
                format!("gains a {amount} bonus to {figure}")
            }
        }
    }
}
