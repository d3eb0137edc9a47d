//! A condition or a named effect, with its modifiers and what ends it. Features give these, and rows bear them.

use std::sync::LazyLock;

use enumset::EnumSet;
use strum::{Display, EnumString, VariantNames};

use super::{Circumstance, Defence, Number};
use crate::dice::Dice;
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
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    Bonus { to: Modified, ability: Option<Ability>, amount: Dice },
    Condition(Condition),
    Defence(Defence),
    Concentration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Modified {
    Ac,
    Hp,
    Attack,
    Damage,
    Save,
    Speed,
    Init,
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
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

impl From<Ability> for Modified {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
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

    /// Its source, and whoever's turn ends it.
    pub fn people(&self) -> impl Iterator<Item = &String> {
        let turn_of =
            if let Some(Duration::Until { turn_of, .. }) = &self.duration { turn_of.as_ref() } else { None };
        self.source.iter().chain(turn_of)
    }

    /// Its own, and those in its brackets.
    pub fn conditions(&self) -> EnumSet<Condition> {
        let inner = self.modifiers.iter().filter_map(|modifier| match modifier {
            Modifier::Condition(condition) => Some(*condition),
            _ => None,
        });
        inner.chain(self.condition).collect()
    }

    /// The modifiers of several effects on one bearer. Effects of one name do not add up: the last one counts.
    pub fn in_force<'a>(
        effects: impl Iterator<Item = &'a Self> + Clone,
    ) -> impl Iterator<Item = &'a Modifier> {
        let mut rest = effects.filter(|effect| !effect.modifiers.is_empty());
        let each = std::iter::from_fn(move || Some((rest.next()?, rest.clone())));
        each.filter_map(|(effect, mut later)| {
            (!later.any(|other| is_same_name(&other.name, &effect.name))).then_some(&effect.modifiers)
        })
        .flatten()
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

impl Modifier {
    /// What it adds to one figure, if that is fixed.
    pub fn bonus(&self, figure: Modified) -> i64 {
        match self {
            Self::Bonus { to, amount, .. } if *to == figure && amount.is_fixed() => amount.min(),
            _ => 0,
        }
    }
}
