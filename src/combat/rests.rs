//! The time between two fights: what ends with the fight, and what a rest gives back.

use strum::VariantArray;

use super::battle::Battle;
use super::combatant::{ActiveEffect, Combatant, Id, Life};
use super::decider::Decider;
use super::event::{Ending, Event};
use super::sheet::Restorer;
use crate::content::{Effect, Modified};
use crate::rules::{Ability, Condition, Consequence, Rest};
use crate::text::is_same_name;

/// So many rounds, which is ten minutes, are taken to pass from one fight to the next.
const BETWEEN_FIGHTS: i32 = 100;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// The party tends its fallen and moves on. From here on, rounds count from the start of the next fight.
    pub fn end_fight(&mut self) {
        let elapsed = self.round - 1 + BETWEEN_FIGHTS;
        (self.round, self.turn) = (1, None);
        for id in 0..self.combatants.len() {
            if self[id].is_enemy {
                self.end_concentration(id);
                continue;
            }
            self.end_form(id);
            let combatant = &mut self.combatants[id];
            (combatant.casting, combatant.at) = (None, None);
            if matches!(combatant.life, Life::Dying { .. }) {
                combatant.life = Life::Stable;
            }
            for (resource, spent) in combatant.sheet.resources.iter().zip(&mut combatant.spent) {
                if !matches!(resource.restored_by, Restorer::Rest(_) | Restorer::HitDice) {
                    *spent = 0;
                }
            }
            combatant.legendary_left = combatant.sheet.legendary_uses;
        }
        self.pass_time(elapsed);
    }

    /// Ends what would not outlast so many rounds out of a fight.
    fn pass_time(&mut self, rounds: i32) {
        let effects = self.combatants.iter_mut().flat_map(|one| &mut one.effects);
        for expiry in effects.filter_map(|active| active.expiry.as_mut()) {
            expiry.round -= rounds;
        }
        let edition = self.edition;
        let is_over = |active: &ActiveEffect| {
            let of_a_fight =
                Condition::Prone | Condition::Grappled | Condition::Restrained | Condition::Frightened;
            let consequences = Consequence::NoTurns | Consequence::InsideSource | Consequence::TurnHasStarted;
            active.expiry.is_some_and(|expiry| expiry.round <= 1)
                || active.effect.condition.is_some_and(|own| of_a_fight.contains(own))
                || active.effect.save_ends.is_some()
                || active.effect.escape_dc.is_some()
                || (active.effect.recurs() && active.expiry.is_none())
                || active.brings(consequences, edition)
        };
        for id in 0..self.combatants.len() {
            self.end_effects(id, Ending::Expired, is_over);
        }
        for id in 0..self.combatants.len() {
            self.stand_up(id);
            if self[id].concentration.is_some() && !self.sustains_anything(id) {
                self.end_concentration(id);
            }
        }
    }

    /// Hit dice are the players' to spend, so they are not spent here.
    pub fn rest(&mut self, rest: Rest) {
        self.pass_time(rest.rounds());
        for id in 0..self.combatants.len() {
            if !self[id].is_enemy {
                self.rest_one(id, rest);
            }
        }
    }

    fn rest_one(&mut self, id: Id, rest: Rest) {
        let (edition, combatant) = (self.edition, &mut self.combatants[id]);
        if combatant.life == Life::Dead {
            return;
        } else if combatant.life != Life::Up && rest.needs_a_hit_point(edition) {
            if D::LISTENS {
                let message = &format!(
                    "{} is at 0 hit points as the {rest} starts, and gains nothing from it.",
                    combatant.name
                );
                self.decider.hear(Event::Warning { message });
            }
            return if rest == Rest::Long {
                self.come_to(id)
            };
        }
        for (resource, spent) in combatant.sheet.resources.iter().zip(&mut combatant.spent) {
            let restored = match (resource.restored_by, rest) {
                (Restorer::HitDice, _) => rest.hit_dice(resource.size, edition),
                (Restorer::Rest(some), Rest::Short) => some,
                _ => *spent,
            };
            *spent = spent.saturating_sub(restored).max(0);
        }
        if rest == Rest::Long {
            combatant.temp = 0;
            let exhaustion =
                combatant.effects.iter_mut().find(|own| own.effect.condition == Some(Condition::Exhaustion));
            exhaustion.into_iter().for_each(|own| own.level -= 1);
            self.end_effects(id, Ending::Expired, |own| own.level < 1 || is_a_drain(own.effect));
            self.settle(id);
            self.regain(id, self[id].status.max_hp);
        }
    }

    /// Someone who is stable has 1 hit point after a few hours, and gets up.
    pub fn come_to(&mut self, id: Id) {
        if self[id].life == Life::Stable {
            self.regain(id, 1);
            self.stand_up(id);
        }
    }

    /// Spends hit dice, the largest first, for as long as none would be wasted on average.
    pub fn spend_hit_dice(&mut self, id: Id) {
        let sheet = self[id].sheet;
        let Some(pool) = sheet.resources.iter().position(|own| own.restored_by == Restorer::HitDice) else {
            return;
        };
        let bonus = sheet.scores[Ability::Constitution as usize].map_or(0, Ability::modifier);
        while let Some(&sides) = sheet.hit_dice.get(self[id].spent[pool] as usize)
            && self[id].life == Life::Up
            && self[id].status.max_hp - self[id].hp > (sides / 2 + bonus).max(0)
        {
            self.combatants[id].spent[pool] += 1;
            let roll = self.roller.die(sides.unsigned_abs().max(1)).cast_signed();
            self.heal(id, (roll + bonus).max(0));
        }
    }

    /// Gives someone the state that they had in another battle. What they have cast beforehand in this one stays.
    pub fn take_over(&mut self, id: Id, earlier: &Combatant<'a>, has_the_same_sheet: bool) {
        for active in earlier.effects.iter().filter(|own| own.sustained_by.is_none() && own.expiry.is_none())
        {
            let is_an_aura = active.brings(Consequence::EndsWithSource, self.edition);
            if !is_an_aura && self[id].bearing(&active.effect.name).is_none() {
                self.put_effect(id, ActiveEffect { source: None, ..*active });
            }
        }
        let combatant = &mut self.combatants[id];
        for (spent, before) in combatant.spent.iter_mut().zip(&earlier.spent).filter(|_| has_the_same_sheet) {
            *spent = (*spent).max(*before);
        }
        (combatant.hp, combatant.temp, combatant.life) = (earlier.hp, earlier.temp, earlier.life);
        self.settle(id);
    }
}

/// Whether it has lowered a hit point maximum or a score, which a long rest mends.
fn is_a_drain(effect: &Effect) -> bool {
    let figures = Ability::VARIANTS.iter().map(|&own| own.into()).chain([Modified::Hp]);
    figures.filter_map(Effect::drain).any(|drain| is_same_name(&drain.name, &effect.name))
}
