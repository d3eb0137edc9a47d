//! What a row says of a combatant, or the DM adds to it by hand. This is the only way to set a combatant's state.

use super::battle::Battle;
use super::combatant::Form;
use super::combatant::{ActiveEffect, Casting, Concentration, EffectId, Id, Life};
use super::decider::Decider;
use super::event::{Ending, Event};
use super::sheet::ResourceId;
use crate::rules::{Condition, Consequence};
use crate::text::is_same_name;

#[derive(Clone, Debug)]
pub enum Mark<'a> {
    HitPoints { current: i32, max: Option<i32> },
    Temp(i32),
    Form(Form),
    Life(Life),
    Concentration(Option<&'a str>),
    Casting(Casting<'a>),
    Legendary(i32),
    At(i32),
    Spent(ResourceId, i32),
    Effect(ActiveEffect<'a>),
}

/// The part of a combatant's state that a mark is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    HitPoints,
    Temp,
    /// The `like` that gives it a form, and that form's hit points.
    Form,
    FormHitPoints,
    Life,
    Concentration,
    Casting,
    Legendary,
    At,
    Spent(ResourceId),
    Effect(EffectId),
}

/// Why a mark cannot be added.
#[derive(Clone, Copy, Debug)]
pub enum Mismark {
    AboveTheMaximum(i32),
    NotAtZero,
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Makes a combatant as their row says, and draws no conclusions.
    pub fn restore(&mut self, id: Id, mark: Mark<'a>) -> MarkKind {
        let combatant = &mut self.combatants[id];
        match mark {
            Mark::HitPoints { current, max } => {
                (combatant.base_max_hp, combatant.hp) =
                    (max.or(combatant.base_max_hp).or(Some(current)), current);
                MarkKind::HitPoints
            }
            Mark::Temp(points) => {
                // Temporary hit points do not add up: the higher number stays.
                combatant.temp = combatant.temp.max(points);
                MarkKind::Temp
            }
            Mark::Form(form) => {
                combatant.form = Some(form);
                MarkKind::Form
            }
            Mark::Life(life) => {
                if combatant.life != Life::Dead && (combatant.life != Life::Stable || life == Life::Dead) {
                    combatant.life = life;
                }
                if combatant.base_max_hp.is_none() {
                    combatant.hp = 0;
                }
                MarkKind::Life
            }
            Mark::Concentration(on) => {
                combatant.concentration = Some(Concentration { on });
                MarkKind::Concentration
            }
            Mark::Casting(casting) => {
                combatant.casting = Some(casting);
                MarkKind::Casting
            }
            Mark::Legendary(left) => {
                combatant.legendary_left = left;
                MarkKind::Legendary
            }
            Mark::At(feet) => {
                combatant.at = Some(feet);
                MarkKind::At
            }
            Mark::Spent(resource, count) => {
                combatant.spent[resource.0] = combatant.spent[resource.0].saturating_add(count);
                MarkKind::Spent(resource)
            }
            Mark::Effect(active) => MarkKind::Effect(self.put_effect(id, active)),
        }
    }

    /// Works out a combatant's status once all of their row is restored.
    pub fn finish_restoring(&mut self, id: Id) {
        self.combatants[id].refresh(self.edition);
    }

    /// Adds a mark in the middle of a fight. The caller settles the combatant afterwards.
    pub fn add_mark(&mut self, id: Id, mark: Mark<'a>) -> Result<(), Mismark> {
        let combatant = &mut self.combatants[id];
        match mark {
            Mark::Effect(active) => self.add_effect(id, active),
            Mark::Concentration(on) => self.concentrate(id, on),
            Mark::HitPoints { current, .. } => {
                self.restore(id, mark);
                self.finish_restoring(id);
                let max = self.combatants[id].status.max_hp;
                if current > max {
                    return Err(Mismark::AboveTheMaximum(max));
                }
            }
            Mark::Temp(_) if combatant.has(Consequence::NoTemporaryHitPoints) => {
                let message = &format!("{} cannot gain temporary hit points.", combatant.name);
                self.restore(id, mark);
                self.decider.hear(Event::Warning { message });
            }
            Mark::Life(life) if life != Life::Dead && combatant.hp > 0 && combatant.base_max_hp.is_some() => {
                return Err(Mismark::NotAtZero);
            }
            Mark::Life(dying @ Life::Dying { .. }) if combatant.life == Life::Stable => {
                combatant.life = dying
            }
            _ => _ = self.restore(id, mark),
        }
        Ok(())
    }

    fn add_effect(&mut self, id: Id, active: ActiveEffect<'a>) {
        let name = active.effect.name.as_str();
        if let Some(caster) = active.sustained_by {
            let is_on_another = |own: Concentration| own.on.is_some_and(|on| !is_same_name(on, name));
            if self.combatants[caster].concentration.is_none_or(is_on_another) {
                self.concentrate(caster, Some(name));
            }
        }
        // `exhaustion 2` says how much there is, and `exhaustion` adds a level.
        if active.effect.level.is_some() {
            self.combatants[id].effects.retain(|old| old.effect.condition != Some(Condition::Exhaustion));
        }
        self.impose(id, active);
        if let Some(spell) = &active.effect.spell {
            self.introduce(spell, active.source, id);
        }
        if let Some(caster) = active.sustained_by {
            self.settle(caster);
        }
    }

    /// Takes a mark off. The caller settles the combatant afterwards.
    pub fn remove_mark(&mut self, id: Id, kind: MarkKind) {
        let combatant = &mut self.combatants[id];
        match kind {
            MarkKind::HitPoints => {}
            MarkKind::Temp => combatant.temp = 0,
            MarkKind::Form | MarkKind::FormHitPoints => self.end_form(id),
            MarkKind::Life => {
                combatant.life = Life::Up;
                if combatant.base_max_hp.is_none() {
                    combatant.hp = 1;
                }
            }
            MarkKind::Concentration => self.end_concentration(id),
            MarkKind::Casting => self.interrupt(id),
            MarkKind::Legendary => combatant.legendary_left = combatant.sheet.legendary_uses,
            MarkKind::At => combatant.at = None,
            MarkKind::Spent(resource) => combatant.spent[resource.0] = 0,
            MarkKind::Effect(effect) => {
                _ = self.end_effects(id, Ending::Removed, |active| active.id == effect)
            }
        }
    }

    /// Lets the dead be healed, when the DM overrules the rules.
    pub fn undo_death(&mut self, id: Id) {
        self.combatants[id].life = Life::Down;
    }
}
