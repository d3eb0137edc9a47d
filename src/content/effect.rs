//! A condition or a named effect, with its modifiers and what ends it. Features give these, and rows bear them.

use std::sync::{Arc, LazyLock};

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString, VariantArray};

use super::{Circumstance, Defence, DefenceKind, Modified, Modifier, Number, Occasion, Spell, Terms};
use crate::dice::Plain;
use crate::rules::{Ability, Condition};
use crate::text::is_same_name;

pub const LAST_ROUND: i32 = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub name: String,
    /// It is set if the name is a condition's.
    pub condition: Option<Condition>,
    /// Only exhaustion has one.
    pub level: Option<i32>,
    /// It is set if the name is a defence, as in `resist fire`.
    pub defence: Option<Defence>,
    pub modifiers: Vec<Modifier>,
    pub source: Option<String>,
    pub duration: Option<Duration>,
    pub save_ends: Option<SavingThrow>,
    pub escape_dc: Option<Number>,
    /// The effect applies only then.
    pub circumstance: Option<Circumstance>,
    /// What it turns into when a save to end it fails.
    pub next_stage: Option<Box<Effect>>,
    pub implied: EnumSet<Implied>,
    /// It is set for an effect on a row that is named for a spell.
    pub spell: Option<Arc<Spell>>,
}

/// A part of an effect on a row that comes from its name, as a spell's do, and so is not written.
#[derive(Debug, Hash, EnumSetType)]
pub enum Implied {
    Modifiers,
    Duration,
    Save,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Duration {
    For(Length),
    /// Ends as a turn starts in that round, or with `through`, as it ends.
    Until {
        round: i32,
        through: bool,
        turn_of: Option<String>,
    },
    /// Ends as someone's next turn starts, or with `through`, as it ends.
    NextTurn {
        through: bool,
        turn_of: Whose,
    },
    /// Ends with the turn that is under way.
    ThisTurn,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Whose {
    Bearer,
    Source,
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    pub count: i32,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Unit {
    Round,
    Minute,
    Hour,
    Day,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SavingThrow {
    pub ability: Ability,
    pub dc: Number,
}

impl Effect {
    /// A condition and nothing more.
    pub fn of(condition: Condition) -> &'static Self {
        static ALL: LazyLock<Vec<Effect>> = LazyLock::new(|| {
            let bare =
                |own: Condition| Effect { name: own.to_string(), condition: Some(own), ..Effect::default() };
            EnumSet::all().iter().map(bare).collect()
        });
        &ALL[condition as usize]
    }

    /// Whether its name has a word for hiding in it, even a misspelt one.
    pub fn suggests_hiding(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_for_hiding = |word: &str| {
            ["hid", "hides", "hiding", "unseen", "lurking", "concealed"].contains(&word)
                || (word.starts_with('h') && strsim::osa_distance(word, "hidden") <= 1)
        };
        name == "hide"
            || strsim::osa_distance(&name, "hidden") <= 1
            || name.split(|letter: char| !letter.is_alphabetic()).any(is_for_hiding)
    }

    /// The DCs of the ways to end it.
    pub fn dcs(&self) -> impl Iterator<Item = Number> {
        self.save_ends.map(|save| save.dc).into_iter().chain(self.escape_dc)
    }

    /// Someone whom a spell has knocked down or worn out stays so when it ends.
    pub fn outlasts_any_spell(&self) -> bool {
        matches!(self.condition, Some(Condition::Prone | Condition::Exhaustion))
    }

    /// Whether an effect on a row is the one that a feature gives as `given`.
    pub fn was_given_as(&self, given: &Self) -> bool {
        self.save_ends == given.save_ends && is_same_name(&self.name, &given.name)
    }

    pub fn ends_on(&self, occasion: Occasion) -> bool {
        self.modifiers.iter().any(|own| matches!(own, Modifier::EndsOn(own) if *own == occasion))
    }

    /// The level that its spell was cast at, if that was above the spell's own.
    pub fn slot(&self) -> Option<u8> {
        self.modifiers
            .iter()
            .find_map(|own| if let Modifier::Level(level) = own { Some(*level) } else { None })
    }

    pub fn recurs(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Recurring(_)))
    }

    pub fn needs_concentration(&self) -> bool {
        self.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Concentration))
    }

    pub fn defences(&self) -> impl Iterator<Item = &Defence> {
        let inner = self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Defence(defence) => Some(defence),
            _ => None,
        });
        self.defence.iter().chain(inner)
    }

    /// The conditions that do nothing to its bearer, even if they were there before it.
    pub fn immunities(&self) -> impl Iterator<Item = Condition> {
        let holds = |own: &&Defence| own.kind == DefenceKind::Immune && own.circumstance.is_none();
        self.defences().filter(holds).flat_map(|own| own.conditions.iter().copied())
    }

    /// Its source, and whoever's turn ends it.
    pub fn people(&self) -> impl Iterator<Item = &String> {
        self.source.iter().chain(self.turn_of())
    }

    /// The name of whoever's turn ends it, if it gives one.
    pub fn turn_of(&self) -> Option<&String> {
        match self.duration.as_ref()? {
            Duration::Until { turn_of, .. } => turn_of.as_ref(),
            Duration::NextTurn { turn_of: Whose::Named(name), .. } => Some(name),
            _ => None,
        }
    }

    /// Whether it does anything to its bearer, rather than only mark them.
    pub fn is_felt(&self) -> bool {
        self.condition.is_some() || self.defence.is_some() || self.modifiers.iter().any(Modifier::is_felt)
    }

    /// Its own, and those in its brackets.
    pub fn conditions(&self) -> EnumSet<Condition> {
        let inner = self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Condition(condition) => Some(*condition),
            _ => None,
        });
        inner.chain(self.condition).collect()
    }

    /// The condition that it ends with.
    pub fn lasts_while(&self) -> Option<Condition> {
        self.modifiers
            .iter()
            .find_map(|own| if let Modifier::While(other) = own { Some(*other) } else { None })
    }

    /// Whether it ends when `other` does, if both have one source. What shares a grapple's escape DC is part of the grapple.
    pub fn ends_with(&self, other: &Self) -> bool {
        let shares_an_escape = self.escape_dc.is_some() && self.escape_dc == other.escape_dc;
        self.lasts_while().is_some_and(|condition| other.conditions().contains(condition))
            || (other.condition == Some(Condition::Grappled)
                && self.condition != other.condition
                && shares_an_escape)
    }

    /// Works out what a `then` in its brackets would turn it into.
    pub fn with_its_next_stage(mut self) -> Self {
        let then = self
            .modifiers
            .iter()
            .find_map(|own| if let Modifier::Then(next) = own { Some(*next) } else { None });
        let Some(condition) = then else { return self };
        let mut next = Self { save_ends: None, implied: EnumSet::empty(), next_stage: None, ..self.clone() };
        next.modifiers.clear();
        for modifier in &self.modifiers {
            match *modifier {
                Modifier::Then(_) | Modifier::Condition(_) => {}
                Modifier::ThenEndsOn(occasion) => next.modifiers.push(Modifier::EndsOn(occasion)),
                Modifier::ThenSaveEnds => next.save_ends = self.save_ends,
                _ => next.modifiers.push(modifier.clone()),
            }
        }
        if self.condition.is_some() {
            (next.name, next.condition) = (condition.to_string(), Some(condition));
        } else {
            next.modifiers.insert(0, Modifier::Condition(condition));
        }
        self.next_stage = Some(Box::new(next));
        self
    }

    /// The effect that takes 1 off a figure. Its bearer has it so many times over.
    pub fn drain(figure: Modified) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<(Modified, Effect)>> = LazyLock::new(|| {
            let others = [
                (Modified::Hp, "Drained".to_owned()),
                (Modified::Ac, "Armor Penalty".to_owned()),
                (Modified::Attack, "Attack Penalty".to_owned()),
                (Modified::Damage, "Damage Penalty".to_owned()),
            ];
            let scores = Ability::VARIANTS.iter().map(|&own| (own.into(), format!("Drained {}", own.name())));
            let effect = |(to, name)| {
                let amount = Plain::flat(-1).try_into().ok()?;
                let modifiers = vec![Modifier::Bonus { to, ability: None, amount, terms: Terms::default() }];
                Some((to, Effect { name, modifiers, ..Effect::default() }))
            };
            others.into_iter().chain(scores).filter_map(effect).collect()
        });
        ALL.iter().find(|(own, _)| *own == figure).map(|(_, effect)| effect)
    }
}

impl SavingThrow {
    pub fn new(ability: Ability, dc: i32) -> Self {
        Self { ability, dc: dc.into() }
    }
}

impl Length {
    pub fn rounds(self) -> i32 {
        self.count.saturating_mul(match self.unit {
            Unit::Round => 1,
            Unit::Minute => 10,
            Unit::Hour => 600,
            Unit::Day => 14_400,
        })
    }
}
