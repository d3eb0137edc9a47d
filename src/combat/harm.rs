//! Damage and healing, dropping to 0, and death.

use enumset::EnumSet;

use super::event::{D20, Damage, Save};
use super::sheet::Knack;
use super::{Battle, Event, Id, Life, Log};
use crate::rules::{Ability, Condition, Consequence, DEADLY_EXHAUSTION, DamageType, Edge, concentration_dc};
use crate::syntax::{Change, DefenceKind, Effect, Modified, Quality, SavingThrow};

const DEATH_SAVE_DC: i32 = 10;
const DECIDING_SAVES: i32 = 3;

/// One instance of damage, perhaps of several types. It asks for one concentration check, and fails one death save.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blow {
    /// By type, with untyped damage first.
    amounts: [i32; 14],
    /// A bit for each amount that is part of it.
    present: u16,
    pub qualities: EnumSet<Quality>,
    pub critical: bool,
    pub halved: bool,
}

impl Blow {
    pub fn add(&mut self, damage_type: Option<DamageType>, amount: i32) {
        let slot = damage_type.map_or(0, |damage_type| damage_type as usize + 1);
        self.amounts[slot] = self.amounts[slot].saturating_add(amount.max(0)).min(1_000_000);
        self.present |= 1 << slot;
    }

    pub fn is_empty(&self) -> bool {
        self.present == 0
    }

    pub fn parts(&self) -> impl Iterator<Item = (Option<DamageType>, i32)> {
        let untyped = (self.present & 1 == 1).then_some(None);
        let typed = EnumSet::<DamageType>::from_u16_truncated(self.present >> 1).into_iter().map(Some);
        untyped.into_iter().chain(typed).map(|damage_type| {
            (
                damage_type,
                self.amounts[damage_type.map_or(0, |own| own as usize + 1)] >> u8::from(self.halved),
            )
        })
    }
}

impl<L: Log> Battle<'_, L> {
    /// Damage or healing that the DM wrote down.
    pub fn change(&mut self, id: Id, change: &Change) {
        if change.heals {
            return self.heal(id, change.amount >> u8::from(change.half));
        }
        let mut blow = Blow { qualities: change.qualities, halved: change.half, ..Blow::default() };
        blow.add(change.damage_type, change.amount);
        self.hurt(id, &blow);
    }

    pub(super) fn hurt(&mut self, id: Id, blow: &Blow) {
        let (mut taken, mut left_over, mut is_radiant) = (0, 0, false);
        for (damage_type, dealt) in blow.parts() {
            let (amount, defence) = self.after_defences(id, damage_type, blow.qualities, dealt);
            let fighter = &mut self.fighters[id];
            let absorbed = if fighter.base_max_hp.is_some() { amount.min(fighter.temp) } else { 0 };
            if fighter.base_max_hp.is_some() {
                fighter.temp -= absorbed;
                left_over += (amount - absorbed - fighter.hp).max(0);
                fighter.hp = (fighter.hp - (amount - absorbed)).max(0);
            }
            taken += amount;
            if let Some(damage_type) = damage_type.filter(|_| amount > 0) {
                self.stop_regeneration(id, damage_type);
            }
            is_radiant |= damage_type == Some(DamageType::Radiant) && amount > 0;
            if L::LISTENS {
                let change =
                    &Change { amount: dealt, damage_type, qualities: blow.qualities, ..Change::default() };
                let ((hp, max_hp), target) = (self.health(id), self.name(id));
                let damage_type = damage_type.map(Into::into);
                self.log.hear(Event::Damage(Damage {
                    target,
                    dealt,
                    amount,
                    damage_type,
                    defence,
                    absorbed,
                    hp,
                    max_hp,
                    change,
                }));
            }
        }
        if taken > 0 {
            self.after_damage(id, taken, left_over, blow.critical, is_radiant);
        }
    }

    /// Resistance comes before vulnerability, and rounds down.
    #[inline]
    pub fn after_defences(
        &self,
        id: Id,
        damage_type: Option<DamageType>,
        qualities: EnumSet<Quality>,
        dealt: i32,
    ) -> (i32, Option<&'static str>) {
        let (fighter, with_effects) =
            (&self.fighters[id], self.fighters[id].status.is_modified.then(|| self.fighters[id].defences()));
        let has =
            |kind| with_effects.as_ref().unwrap_or(&fighter.sheet.defences).has(kind, damage_type, qualities);
        let is_poison_proof =
            damage_type == Some(DamageType::Poison) && fighter.has(Consequence::ImmuneToPoison);
        match (has(DefenceKind::Resist) || fighter.has(Consequence::ResistsAll), has(DefenceKind::Vulnerable))
        {
            _ if has(DefenceKind::Immune) || is_poison_proof => (0, Some("immune")),
            (true, true) => (dealt / 2 * 2, Some("resistant and vulnerable")),
            (true, false) => (dealt / 2, Some("resistant")),
            (false, true) => (dealt * 2, Some("vulnerable")),
            (false, false) => (dealt, None),
        }
    }

    fn after_damage(&mut self, id: Id, taken: i32, left_over: i32, critical: bool, is_radiant: bool) {
        let fighter = &self.fighters[id];
        match fighter.life {
            Life::Down | Life::Dead => {}
            _ if fighter.sheet.is_character && left_over >= fighter.status.max_hp => {
                self.die(id, "massive damage")
            }
            Life::Dying { .. } | Life::Stable => self.tally_death_save(id, None, 0, 1 + i32::from(critical)),
            Life::Up => {
                if fighter.hp == 0
                    && fighter.sheet.knacks.contains(Knack::UndeadFortitude)
                    && !critical
                    && !is_radiant
                {
                    self.cling_on(id, taken);
                }
                if self.fighters[id].hp == 0 {
                    self.settle(id);
                } else if self.fighters[id].concentration.is_some() {
                    self.check_concentration(id, taken);
                }
            }
        }
    }

    fn cling_on(&mut self, id: Id, taken: i32) {
        let save = self.own_save(
            id,
            SavingThrow { ability: Ability::Constitution, dc: 5 + taken },
            "Undead Fortitude",
        );
        self.tell(|_| Event::Save(save));
        if save.success == Some(true) {
            self.heal(id, 1);
        }
    }

    fn check_concentration(&mut self, id: Id, taken: i32) {
        let throw = SavingThrow { ability: Ability::Constitution, dc: concentration_dc(taken, self.edition) };
        let save: Save = self.own_save(id, throw, "concentration");
        self.tell(|_| Event::ConcentrationCheck(save));
        if save.success == Some(false) {
            self.end_concentration(id);
        }
    }

    pub fn heal(&mut self, id: Id, amount: i32) {
        let fighter = &mut self.fighters[id];
        let room = match fighter.base_max_hp {
            _ if fighter.life == Life::Dead => 0,
            Some(_) => fighter.status.max_hp - fighter.hp,
            None => amount,
        };
        let amount = amount.min(room).max(0);
        // Hit points that are not written down are 1 for as long as there are any.
        fighter.hp =
            if fighter.base_max_hp.is_some() { fighter.hp + amount } else { fighter.hp.max(amount.min(1)) };
        let (hp, max_hp) = self.health(id);
        self.tell(|fighters| Event::Heal { target: fighters[id].name, amount, hp, max_hp });
        if self.fighters[id].life != Life::Up {
            self.settle(id);
        }
    }

    fn health(&self, id: Id) -> (Option<i32>, Option<i32>) {
        let fighter = &self.fighters[id];
        fighter.base_max_hp.map(|_| (fighter.hp, fighter.status.max_hp)).unzip()
    }

    /// Draws every conclusion from a fighter's hit points and effects, whoever changed them.
    pub fn settle(&mut self, id: Id) {
        let fighter = &mut self.fighters[id];
        let (was, target) = (fighter.life, fighter.name);
        fighter.life = match was {
            Life::Dead => was,
            _ if fighter.hp > 0 => Life::Up,
            Life::Up if fighter.sheet.is_character => Life::Dying { successes: 0, failures: 0 },
            Life::Up => Life::Down,
            Life::Dying { failures: DECIDING_SAVES.., .. } => {
                return self.die(id, "three failed death saves");
            }
            Life::Dying { successes: DECIDING_SAVES.., .. } => Life::Stable,
            _ => was,
        };
        fighter.refresh(self.edition);
        // Hit points that an effect allowed go with it, and that is no damage.
        fighter.hp = fighter.hp.min(fighter.status.max_hp);
        match (was, fighter.life) {
            (_, Life::Dead) => {}
            _ if fighter.status.exhaustion >= DEADLY_EXHAUSTION => return self.die(id, "exhaustion"),
            (Life::Up, Life::Down | Life::Dying { .. }) => self.tell(|_| Event::Down { target }),
            (Life::Dying { .. }, Life::Stable) => self.tell(|_| Event::Stable { target }),
            (Life::Down | Life::Dying { .. } | Life::Stable, Life::Up) => {
                self.apply(id, Effect::of(Condition::Prone), None, false)
            }
            _ => {}
        }
        if !self.fighters[id].can_act() {
            self.let_go(id);
        }
    }

    pub fn die(&mut self, id: Id, cause: &str) {
        let fighter = &mut self.fighters[id];
        (fighter.life, fighter.hp) = (Life::Dead, 0);
        let target = fighter.name;
        self.tell(|_| Event::Death { target, cause });
        self.settle(id);
    }

    /// `natural` is the player's own die. Without one, it is rolled.
    pub fn death_save(&mut self, id: Id, natural: Option<i32>) {
        let fighter = &self.fighters[id];
        let (edge, penalty) =
            (Edge::of(false, fighter.has(Consequence::SavesHindered)), fighter.status.d20_penalty);
        let modifier = self.roll_modifiers(id, Modified::Save, None, 1) - penalty;
        let roll =
            natural.map_or_else(|| self.d20(edge, modifier), |natural| D20::straight(natural, modifier));
        match roll.natural {
            20 => {
                self.tell(|fighters| Event::DeathSave {
                    target: fighters[id].name,
                    roll: Some(roll),
                    success: Some(true),
                    successes: 0,
                    failures: 0,
                });
                self.heal(id, 1);
            }
            1 => self.tally_death_save(id, Some(roll), 0, 2),
            _ if roll.total >= DEATH_SAVE_DC => self.tally_death_save(id, Some(roll), 1, 0),
            _ => self.tally_death_save(id, Some(roll), 0, 1),
        }
    }

    pub fn tally_death_save(&mut self, id: Id, roll: Option<D20>, made: i32, failed: i32) {
        let (successes, failures) = match self.fighters[id].life {
            Life::Dying { successes, failures } => {
                (successes + made, (failures + failed).min(DECIDING_SAVES))
            }
            _ => (made, failed),
        };
        self.fighters[id].life = Life::Dying { successes, failures };
        self.tell(|fighters| Event::DeathSave {
            target: fighters[id].name,
            roll,
            success: Some(made > 0),
            successes,
            failures,
        });
        self.settle(id);
    }
}
