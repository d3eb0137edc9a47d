//! How one combatant stands now.

use enumset::EnumSet;

use super::sheet::Defences;
use super::{Id, Sheet};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION, Edition, Exhaustion};
use crate::syntax::{Effect, Modified, Modifier};

#[derive(Clone, Debug)]
pub struct Fighter<'a> {
    pub name: &'a str,
    pub sheet: &'a Sheet<'a>,
    /// Before any effect. `None` for someone whose hit points are not written down, and who never drops.
    pub base_max_hp: Option<i32>,
    pub hp: i32,
    pub temp: i32,
    pub life: Life,
    pub effects: Vec<Active<'a>>,
    pub concentration: Option<Concentration<'a>>,
    pub casting: Option<Casting<'a>>,
    /// Of each of the sheet's resources.
    pub spent: Vec<i32>,
    pub legendary_left: i32,
    /// In feet along one line.
    pub at: Option<i32>,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Up,
    /// A creature at 0 hit points. It takes no turns, but the DM may heal it.
    Down,
    Dying {
        successes: i32,
        failures: i32,
    },
    Stable,
    Dead,
}

/// An effect on its bearer.
#[derive(Clone, Copy, Debug)]
pub struct Active<'a> {
    pub effect: &'a Effect,
    pub source: Option<Id>,
    pub expiry: Option<Expiry>,
    /// Of exhaustion.
    pub level: i32,
    /// Whose concentration keeps it up.
    pub sustained_by: Option<Id>,
}

/// The turn that something ends on: as it starts, or with `through`, as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expiry {
    pub round: i32,
    pub turn_of: Id,
    pub through: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Concentration<'a> {
    pub on: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Casting<'a> {
    pub name: &'a str,
    /// An index into the sheet's actions. `None` for something that the DM only made a note of.
    pub action: Option<usize>,
    pub targets: Vec<Id>,
    pub until_round: Option<i32>,
}

/// What follows from the effects. It is always worked out afresh from the base values, so effects end cleanly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub conditions: EnumSet<Condition>,
    pub consequences: EnumSet<Consequence>,
    pub exhaustion: i32,
    pub d20_penalty: i32,
    pub ac: Option<i32>,
    pub max_hp: i32,
    /// Whether any effect has a modifier that a roll must look for.
    pub is_modified: bool,
}

impl<'a> Fighter<'a> {
    /// Unhurt, with nothing spent.
    pub fn new(name: &'a str, sheet: &'a Sheet<'a>, max_hp: Option<i32>) -> Self {
        let hp = max_hp.unwrap_or(1);
        Self {
            name,
            sheet,
            base_max_hp: max_hp,
            hp,
            temp: 0,
            life: Life::Up,
            effects: Vec::new(),
            concentration: None,
            casting: None,
            spent: vec![0; sheet.resources.len()],
            legendary_left: sheet.legendary_uses,
            at: None,
            status: Status { ac: sheet.ac, max_hp: hp, ..Status::default() },
        }
    }

    /// Becomes a copy of `start`, which is the same combatant, without allocating.
    pub fn reset_to(&mut self, start: &Self) {
        self.effects.clone_from(&start.effects);
        self.spent.clone_from(&start.spent);
        self.casting.clone_from(&start.casting);
        (self.hp, self.temp, self.life, self.status) = (start.hp, start.temp, start.life, start.status);
        (self.concentration, self.legendary_left) = (start.concentration, start.legendary_left);
    }

    pub fn has(&self, consequence: Consequence) -> bool {
        self.status.consequences.contains(consequence)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.status.conditions.contains(condition)
    }

    pub fn can_act(&self) -> bool {
        !self.has(Consequence::CannotAct)
    }

    /// Whether its turns are passed over.
    pub fn is_out(&self) -> bool {
        matches!(self.life, Life::Down | Life::Dead)
    }

    pub fn is_bloodied(&self) -> bool {
        self.base_max_hp.is_some() && self.hp <= self.status.max_hp / 2
    }

    pub fn left_of(&self, resource: usize) -> i32 {
        (self.sheet.resources[resource].size - self.spent[resource]).max(0)
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &'a Modifier> {
        Effect::in_force(self.effects.iter().map(|active| active.effect))
    }

    /// The sum of its fixed modifiers to one figure.
    pub fn bonus(&self, figure: Modified) -> i32 {
        within_reason(self.modifiers().map(|modifier| modifier.bonus(figure)).sum())
    }

    /// Its sheet's, with those that effects give.
    pub fn defences(&self) -> Defences {
        let mut defences = self.sheet.defences;
        self.effects
            .iter()
            .flat_map(|active| active.effect.defences())
            .for_each(|defence| defences.add(defence));
        defences
    }

    /// Whether an effect from `source` is the cause of a consequence.
    pub(super) fn owes(&self, consequence: Consequence, source: Id, edition: Edition) -> bool {
        self.has(consequence)
            && self
                .effects
                .iter()
                .any(|active| active.source == Some(source) && active.brings(consequence, edition))
    }

    /// Brings the status up to date with the effects and the life.
    pub fn refresh(&mut self, edition: Edition) {
        let mut status =
            Status { ac: self.sheet.ac, max_hp: self.base_max_hp.unwrap_or(1), ..Status::default() };
        if self.life != Life::Up {
            status.conditions |= Condition::Unconscious;
        }
        for active in &self.effects {
            let conditions = active.effect.conditions();
            status.conditions |= conditions;
            status.exhaustion += if conditions.contains(Condition::Exhaustion) { active.level } else { 0 };
            status.is_modified |= !active.effect.modifiers.is_empty() || active.effect.defence.is_some();
        }
        for condition in status.conditions {
            status.conditions |= condition.implies();
        }
        for condition in status.conditions {
            status.consequences |= condition.consequences(edition);
        }
        if status.exhaustion > 0 {
            let exhaustion = Exhaustion::at(status.exhaustion.min(DEADLY_EXHAUSTION), edition);
            status.consequences |= exhaustion.consequences;
            status.d20_penalty = exhaustion.penalty;
        }
        if status.is_modified {
            status.ac = status.ac.map(|ac| ac + self.bonus(Modified::Ac));
            status.max_hp = (status.max_hp + self.bonus(Modified::Hp)).max(1);
        }
        if status.consequences.contains(Consequence::HalfHitPoints) {
            status.max_hp = (status.max_hp / 2).max(1);
        }
        self.status = status;
    }
}

impl Active<'_> {
    pub(super) fn brings(&self, consequence: Consequence, edition: Edition) -> bool {
        self.effect.conditions().iter().any(|condition| condition.consequences(edition).contains(consequence))
    }
}

/// Dice can come to far more than any figure in a file can be. Within this bound, no sum of them overflows.
pub(super) fn within_reason(number: i64) -> i32 {
    number.clamp(-1_000_000, 1_000_000) as i32
}
