//! A spell's figures, before and after a caster and a level fill them in.

use super::Caster;
use crate::import::prose::area::Shape;
use crate::import::prose::clause::{Condition, Damage, Duration, Save};
use crate::import::prose::{Clause, Dice, Ending, Kind, Tag};

pub struct Spell {
    pub name: &'static str,
    /// 0 for a cantrip.
    pub level: u16,
    pub kind: Kind,
    pub parts: &'static [Part],
}

/// A clause that may still depend on the caster or the level.
#[derive(Clone, Copy)]
pub enum Part {
    /// Marks as magical a spell that has neither damage nor concentration to show it.
    SpellDc,
    Attack,
    Save(&'static str),
    Touch,
    Range(u32),
    Area(Shape, u32),
    /// At the spell's own level. Each level above it adds one.
    Targets(u16),
    Damage(Roll, &'static str),
    Half,
    Heal(Roll),
    Condition(&'static str, Lasts),
    /// The tag of the condition before it.
    If(Tag),
    Concentration,
}

#[derive(Clone, Copy)]
pub enum Lasts {
    Round,
    Minute,
    /// A minute at most, with a save of this ability each turn.
    MinuteOrSave(&'static str),
    UntilSave(&'static str),
    /// One of this unit at most, with a check against the caster's DC to break free.
    UntilEscape(&'static str),
}

#[derive(Clone, Copy)]
pub struct Roll {
    dice: Dice,
    /// The dice that each higher level adds, or each step of a cantrip.
    growth: u16,
    adds_modifier: bool,
}

pub const fn dice(count: u16, sides: u16) -> Roll {
    Roll { dice: Dice { count, sides, bonus: 0 }, growth: 0, adds_modifier: false }
}

impl Roll {
    pub const fn plus(mut self, bonus: i32) -> Self {
        self.dice.bonus = bonus;
        self
    }

    pub const fn plus_modifier(self) -> Self {
        Self { adds_modifier: true, ..self }
    }

    pub const fn up(self, growth: u16) -> Self {
        Self { growth, ..self }
    }

    fn of(self, caster: &Caster, steps: u16) -> Option<Dice> {
        let bonus = if self.adds_modifier { caster.modifier()? } else { self.dice.bonus };
        Some(Dice { count: self.dice.count + self.growth * steps, bonus, ..self.dice })
    }
}

impl Spell {
    /// `None` if it needs a number that the caster lacks.
    pub fn clauses(&self, caster: &Caster, level: u16) -> Option<Vec<Clause>> {
        let steps = if self.level == 0 { caster.cantrip_steps() } else { level.saturating_sub(self.level) };
        let mut clauses = Vec::new();
        for &part in self.parts {
            let clause = match part {
                Part::SpellDc => Clause::SpellDc(caster.dc()?),
                Part::Attack => Clause::Attack(caster.attack()?),
                Part::Save(ability) => Clause::Save(Save { ability, dc: caster.dc()? }),
                Part::Touch => Clause::Reach(5),
                Part::Range(normal) => Clause::Range { normal, long: None },
                Part::Area(shape, feet) => Clause::Area(shape, feet),
                Part::Targets(1) if steps == 0 => continue,
                Part::Targets(count) => Clause::Targets(u32::from(count + steps)),
                Part::Damage(roll, damage_type) => Clause::Damage(Damage {
                    more_dice: Vec::new(),
                    dice: roll.of(caster, steps)?,
                    types: vec![damage_type],
                    magical: true,
                    replaces: false,
                    only_if: None,
                }),
                Part::Half => Clause::Half,
                Part::Heal(roll) => Clause::Heal(roll.of(caster, steps)?),
                Part::Condition(name, lasts) => {
                    Clause::Condition(Condition { name, ending: lasts.ending(caster)?, only_if: None })
                }
                Part::If(tag) => {
                    if let Some(Clause::Condition(condition)) = clauses.last_mut() {
                        condition.only_if = Some(tag);
                    }
                    continue;
                }
                Part::Concentration => Clause::Concentration,
            };
            clauses.push(clause);
        }
        Some(clauses)
    }
}

impl Lasts {
    fn ending(self, caster: &Caster) -> Option<Ending> {
        let one = |unit| Ending { duration: Some(Duration { count: 1, unit }), ..Ending::default() };
        let save = |ability| caster.dc().map(|dc| Save { ability, dc });
        Some(match self {
            Self::Round => one("round"),
            Self::Minute => one("minute"),
            Self::MinuteOrSave(ability) => Ending { save: Some(save(ability)?), ..one("minute") },
            Self::UntilSave(ability) => Ending { save: Some(save(ability)?), ..Ending::default() },
            Self::UntilEscape(unit) => Ending { escape: Some(caster.dc()?), ..one(unit) },
        })
    }
}
