//! A trait or an action.

use std::sync::Arc;

use strum::{Display, EnumString};

use super::{Circumstance, Clause, Damage, Growth, Stage, Trigger, Values};
use crate::text::key;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: String,
    /// They stand in the order written, since what follows a `save` happens when it fails.
    pub clauses: Vec<Clause>,
    /// The trait of the same name in the library, which gives the rule that these clauses leave out.
    pub rule: Option<Arc<Feature>>,
}

/// The sections of a stat block, in their printed order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString)]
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
        Self { kind, name: name.into(), clauses, rule: None }
    }

    /// The library's clauses, and then its own.
    pub fn all_clauses(&self) -> impl Iterator<Item = &Clause> + Clone {
        self.rule.iter().flat_map(|rule| &rule.clauses).chain(&self.clauses)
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

    pub fn stage(&self) -> Option<Stage> {
        self.trigger().map(|trigger| trigger.stage)
    }

    pub fn is_an_attack(&self) -> bool {
        self.has(|clause| matches!(clause, Clause::Attack(_)))
    }

    /// The choices for each of the other actions that it is made of.
    pub fn steps(&self) -> impl Iterator<Item = &[String]> {
        self.all_clauses()
            .filter_map(|clause| if let Clause::Use(names) = clause { Some(&names[..]) } else { None })
    }

    pub fn circumstances(&self) -> impl Iterator<Item = &Circumstance> {
        let of_trigger = self.trigger().into_iter().flat_map(Trigger::circumstances);
        of_trigger.chain(self.all_clauses().filter_map(Clause::circumstance))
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
        Some(Self { kind: self.kind, name: self.name.clone(), clauses, rule: self.rule.clone() })
    }
}

fn grow(clauses: &mut [Clause], growth: &Growth, level: i32, steps: u16) -> Option<()> {
    let reached = growth.levels.iter().filter(|own| i32::from(own.get()) <= level).count();
    let more = growth.by.times(if growth.levels.is_empty() { steps } else { reached.try_into().ok()? });
    for clause in clauses.iter_mut().rev() {
        match clause {
            Clause::Damage(Damage { dice, .. }) | Clause::Heal(dice, _) => *dice = dice.plus(more)?,
            Clause::Targets(count) => *count += more.bonus,
            _ => continue,
        }
        break;
    }
    Some(())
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
