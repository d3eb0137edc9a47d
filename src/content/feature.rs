//! A trait or an action.

use std::sync::Arc;

use enumset::EnumSet;
use strum::{Display, EnumString, VariantArray};

use super::{
    Casting, Circumstance, Clause, Damage, Growth, Modifier, Recurring, RiderKind, Stage, Trigger, Values,
    Words,
};
use crate::dice::Dice;
use crate::text::key;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: String,
    /// They stand in the order written, since what follows a `save` happens when it fails.
    pub clauses: Vec<Clause>,
    pub words: Words,
    /// Its other rules, each with a trigger or a kind of action of its own.
    pub also: Vec<Feature>,
    /// What these clauses leave out: the trait of the same name in the library, or the spell that it casts.
    pub rule: Option<Arc<Feature>>,
    pub casting: Option<Casting>,
}

/// The sections of a stat block, in their printed order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum FeatureKind {
    Trait,
    #[default]
    Action,
    Bonus,
    Reaction,
    Legendary,
}

/// What a `cost` can draw on with no `pool` line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuiltInPool {
    HitPoints,
    Legendary,
}

impl Feature {
    pub fn new(kind: FeatureKind, name: impl Into<String>, clauses: Vec<Clause>) -> Self {
        Self { kind, name: name.into(), clauses, ..Self::default() }
    }

    /// The library's clauses, and then its own.
    pub fn all_clauses(&self) -> impl Iterator<Item = &Clause> + Clone {
        self.rule.iter().flat_map(|rule| &rule.clauses).chain(&self.clauses)
    }

    pub fn all_also(&self) -> impl Iterator<Item = &Self> + Clone {
        self.rule.iter().flat_map(|rule| &rule.also).chain(&self.also)
    }

    /// Its own words replace the library's, and add to a spell's.
    pub fn all_words(&self) -> impl Iterator<Item = &Words> {
        let has_the_rules_too = self.casting.is_some() || self.words.is_empty();
        let of_rule = if has_the_rules_too { self.rule.as_deref() } else { None };
        of_rule.into_iter().chain([self]).map(|own| &own.words)
    }

    /// The words that are for the DM to play.
    pub fn text(&self) -> impl Iterator<Item = &String> {
        self.all_words().flat_map(|words| &words.text)
    }

    /// What `pick` finds in the last clause that it accepts, since a later figure replaces an earlier one.
    pub fn last<'a, T>(&'a self, pick: impl Fn(&'a Clause) -> Option<T>) -> Option<T> {
        self.all_clauses().filter_map(pick).last()
    }

    pub fn has(&self, is_it: impl Fn(&Clause) -> bool) -> bool {
        self.all_clauses().any(is_it)
    }

    pub fn trigger(&self) -> Option<&Trigger> {
        self.last(|clause| if let Clause::When(trigger) = clause { Some(trigger) } else { None })
    }

    pub fn only_if(&self) -> Option<&Circumstance> {
        self.last(|clause| if let Clause::OnlyIf(own) = clause { Some(own) } else { None })
    }

    pub fn stages(&self) -> EnumSet<Stage> {
        self.trigger().map(|trigger| trigger.stages).unwrap_or_default()
    }

    pub fn is_an_attack(&self) -> bool {
        self.has(|clause| matches!(clause, Clause::Attack(_)))
    }

    /// Whether it is an attack that anyone could make with the Attack action, as often as they like.
    pub fn is_a_weapon(&self) -> bool {
        let is_special = |clause: &Clause| {
            matches!(
                clause,
                Clause::Uses(_) | Clause::Recharge(_) | Clause::RechargeOnRest | Clause::Cost { .. }
            ) || matches!(clause, Clause::Requires(_) | Clause::Targets(_))
        };
        self.kind == FeatureKind::Action
            && self.casting.is_none()
            && self.is_an_attack()
            && !self.has(is_special)
    }

    /// What it gives its owner at all times.
    pub fn lasting_modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.all_clauses().flat_map(|clause| if let Clause::Always(all) = clause { &all[..] } else { &[] })
    }

    /// The choices for each of the other actions that it is made of.
    pub fn steps(&self) -> impl Iterator<Item = &[String]> {
        self.all_clauses()
            .filter_map(|clause| if let Clause::Use(names) = clause { Some(&names[..]) } else { None })
    }

    /// Every word after an `if` in it.
    pub fn circumstances(&self) -> impl Iterator<Item = &Circumstance> {
        self.all_clauses().filter_map(Clause::circumstance).flat_map(Circumstance::words)
    }

    /// The same feature with every figure that depends on its user filled in. It fails if one of them is not known.
    /// `steps` is how many times a `grows` with no levels applies.
    pub fn filled_in(&self, values: &Values, steps: u16) -> Option<Self> {
        let mut clauses = Vec::with_capacity(self.clauses.len());
        for clause in &self.clauses {
            if let Clause::Grows(growth) = clause {
                grow(&mut clauses, growth, values.level, steps)?;
            } else {
                let mut clause = clause.clone();
                clause.fill_in(values)?;
                clauses.push(clause);
            }
        }
        clauses.retain(|clause| *clause != Clause::Targets(1));
        let also = self.also.iter().map(|part| part.filled_in(values, steps)).collect::<Option<_>>()?;
        Some(Self { clauses, also, ..self.clone() })
    }
}

fn grow(clauses: &mut [Clause], growth: &Growth, level: i32, steps: u16) -> Option<()> {
    let reached = growth.levels.iter().filter(|own| i32::from(own.get()) <= level).count();
    let more = growth.by.times(if growth.levels.is_empty() { steps } else { reached.try_into().ok()? });
    for clause in clauses.iter_mut().rev() {
        if let Clause::Targets(count) = clause {
            *count = count.saturating_add(more.bonus);
            break;
        } else if let Some(dice) = amount(clause) {
            *dice = dice.plus(more)?;
            break;
        }
    }
    Some(())
}

/// The dice in a clause that `grows` can add to.
fn amount(clause: &mut Clause) -> Option<&mut Dice> {
    match clause {
        Clause::Damage(Damage { dice, .. }) | Clause::Heal(dice, _) | Clause::Reduce(dice, _) => Some(dice),
        Clause::Rider(rider) => match &mut rider.kind {
            RiderKind::Heal(dice, _) | RiderKind::Temp(dice, _) => Some(dice),
            _ => None,
        },
        Clause::Effect { effect, .. } => effect.modifiers.iter_mut().find_map(|modifier| match modifier {
            Modifier::Bonus { amount, .. } | Modifier::Recurring(Recurring { dice: amount, .. }) => {
                Some(amount)
            }
            _ => None,
        }),
        _ => None,
    }
}

impl BuiltInPool {
    pub fn named(name: &str) -> Option<Self> {
        match key(name).as_str() {
            "hp" | "hit points" | "hit point" => Some(Self::HitPoints),
            "legendary" => Some(Self::Legendary),
            _ => None,
        }
    }
}
