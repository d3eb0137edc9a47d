//! Resistance, immunity and vulnerability, and the damage that they change.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString, VariantNames};

use super::Circumstance;
use crate::odds::Plan;
use crate::rules::{Condition, DamageType};

/// `resist nonmagical slashing`, `immune poison poisoned`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Defence {
    pub kind: DefenceKind,
    pub qualifiers: Vec<Qualifier>,
    pub damage: Vec<DamageType>,
    pub conditions: Vec<Condition>,
    pub circumstance: Option<Circumstance>,
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum DefenceKind {
    Resist,
    Immune,
    Vulnerable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Qualifier {
    Magical,
    Nonmagical,
    Nonsilvered,
    Nonadamantine,
}

/// What gets a weapon past some defences.
#[derive(Debug, EnumSetType, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Quality {
    Magical,
    Silvered,
    Adamantine,
}

/// Damage or healing that the DM has written down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub heals: bool,
    pub amount: i32,
    pub damage_type: Option<DamageType>,
    pub qualities: EnumSet<Quality>,
    pub half: bool,
    pub is_critical: bool,
}

/// All of someone's defences, laid out to be looked up quickly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defences {
    /// It is indexed by the qualities that damage can have, and then by the kind of defence.
    damage: [[EnumSet<DamageType>; 3]; 8],
    pub conditions: EnumSet<Condition>,
}

/// The defences that apply to some damage. The engine, the simulator's tactics and the exact odds all ask this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Protection {
    pub is_immune: bool,
    pub resists: bool,
    pub is_vulnerable: bool,
}

impl DefenceKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Resist => "resistance",
            Self::Immune => "immunity",
            Self::Vulnerable => "vulnerability",
        }
    }
}

impl Defence {
    pub fn new(kind: DefenceKind) -> Self {
        Self { kind, qualifiers: Vec::new(), damage: Vec::new(), conditions: Vec::new(), circumstance: None }
    }

    /// Reads an effect's words, such as `resist fire`.
    pub fn worded(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        let mut defence = Self::new(kind.parse().ok()?);
        rest.split_whitespace().all(|word| defence.add(word)).then_some(defence)
    }

    /// Returns whether the word is one that a defence can have.
    pub fn add(&mut self, word: &str) -> bool {
        match (word.parse(), word.parse(), word.parse()) {
            (Ok(qualifier), _, _) => self.qualifiers.push(qualifier),
            (_, Ok(damage), _) => self.damage.push(damage),
            (_, _, Ok(condition)) => self.conditions.push(condition),
            _ => return ["and", "to"].iter().any(|filler| filler.eq_ignore_ascii_case(word)),
        }
        true
    }
}

impl Defences {
    pub fn of(all: &[Defence]) -> Self {
        let mut defences = Self::default();
        all.iter().for_each(|defence| defences.add(defence));
        defences
    }

    /// A defence that holds only in some circumstance is judged blow by blow, and is not added.
    pub fn add(&mut self, defence: &Defence) {
        if defence.circumstance.is_some() {
            return;
        }
        if defence.kind == DefenceKind::Immune {
            self.conditions.extend(defence.conditions.iter().copied());
        }
        for (bits, kinds) in self.damage.iter_mut().enumerate() {
            let qualities = EnumSet::<Quality>::from_usize_truncated(bits);
            let holds = |qualifier: &Qualifier| match qualifier {
                Qualifier::Magical => qualities.contains(Quality::Magical),
                Qualifier::Nonmagical => !qualities.contains(Quality::Magical),
                Qualifier::Nonsilvered => !qualities.contains(Quality::Silvered),
                Qualifier::Nonadamantine => !qualities.contains(Quality::Adamantine),
            };
            if defence.qualifiers.iter().all(holds) {
                kinds[defence.kind as usize].extend(defence.damage.iter().copied());
            }
        }
    }

    #[inline]
    pub fn against(&self, damage_type: Option<DamageType>, qualities: EnumSet<Quality>) -> Protection {
        let Some(damage_type) = damage_type else { return Protection::default() };
        let has = |kind: DefenceKind| {
            self.damage[qualities.as_usize_truncated()][kind as usize].contains(damage_type)
        };
        Protection {
            is_immune: has(DefenceKind::Immune),
            resists: has(DefenceKind::Resist),
            is_vulnerable: has(DefenceKind::Vulnerable),
        }
    }
}

impl Protection {
    /// Resistance comes before vulnerability, and rounds down. Damage may be a roll, a mean or a whole distribution.
    #[inline]
    fn apply<T>(self, mut damage: T, none: T, halve: impl Fn(T) -> T, double: impl Fn(T) -> T) -> T {
        if self.is_immune {
            return none;
        }
        if self.resists {
            damage = halve(damage);
        }
        if self.is_vulnerable { double(damage) } else { damage }
    }

    #[inline]
    pub fn of_roll(self, damage: i32) -> i32 {
        self.apply(damage, 0, |damage| damage / 2, |damage| damage * 2)
    }

    pub fn of_mean(self, damage: f32) -> f32 {
        self.apply(damage, 0.0, |damage| damage / 2.0, |damage| damage * 2.0)
    }

    pub fn of_plan(self, damage: Plan) -> Plan {
        self.apply(damage, Plan::fixed(0), Plan::halved, Plan::doubled)
    }

    /// The words for it in a `damage` event.
    pub fn name(self) -> Option<&'static str> {
        match (self.is_immune, self.resists, self.is_vulnerable) {
            (true, ..) => Some("immune"),
            (_, true, true) => Some("resistant and vulnerable"),
            (_, true, false) => Some("resistant"),
            (_, false, true) => Some("vulnerable"),
            (_, false, false) => None,
        }
    }
}
