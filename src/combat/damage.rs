//! Damage and healing.

use enumset::EnumSet;
use strum::VariantArray;

use super::battle::Battle;
use super::combatant::{Id, Life};
use super::decider::{Decider, Moment};
use super::event::{Damage, Ending, Event};
use crate::content::{
    Change, Defence, Defences, Occasion, Protection, Quality, Response, SavingThrow, Stage,
};
use crate::rules::{Ability, Consequence, DamageType, concentration_dc};

/// One instance of damage, perhaps of several types. It asks for one concentration check, and fails one death save.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DamageInstance {
    /// There is one for each type, with untyped damage first.
    pub amounts: [i32; 14],
    /// It has a bit for each amount that is part of it.
    pub present: u16,
    /// It has a bit for each amount that is magical. A smite does not make the sword so.
    magical: u16,
    /// What the weapon is made of.
    metals: EnumSet<Quality>,
    pub is_critical: bool,
    pub is_halved: bool,
}

fn slot_of(damage_type: Option<DamageType>) -> usize {
    damage_type.map_or(0, |damage_type| damage_type as usize + 1)
}

impl DamageInstance {
    pub fn new(is_critical: bool) -> Self {
        Self { is_critical, ..Self::default() }
    }

    pub fn add(&mut self, damage_type: Option<DamageType>, amount: i32) {
        let slot = slot_of(damage_type);
        self.amounts[slot] = self.amounts[slot].saturating_add(amount.max(0)).min(1_000_000);
        self.present |= 1 << slot;
    }

    pub fn add_all(&mut self, other: &Self) {
        other.parts().for_each(|(damage_type, amount)| self.add(damage_type, amount));
        self.magical |= other.magical;
    }

    pub fn make_magical(&mut self, damage_type: Option<DamageType>) {
        self.magical |= 1 << slot_of(damage_type);
    }

    fn qualities(&self, damage_type: Option<DamageType>) -> EnumSet<Quality> {
        if self.magical >> slot_of(damage_type) & 1 == 1 {
            self.metals | Quality::Magical
        } else {
            self.metals
        }
    }

    /// Makes its untyped damage more of the first of some types that it has.
    pub fn type_as(&mut self, types: &[DamageType]) {
        let own = types.iter().copied().find(|&own| self.present >> slot_of(Some(own)) & 1 == 1);
        if self.present & 1 == 1 && own.is_some() {
            let amount = std::mem::take(&mut self.amounts[0]);
            self.present &= !1;
            self.add(own, amount);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.present == 0
    }

    /// Gives the amount of one type, or else of all.
    pub fn total(&self, only: Option<DamageType>) -> i32 {
        self.parts().filter(|&(own, _)| only.is_none() || own == only).map(|(_, amount)| amount).sum()
    }

    /// Takes one type out, and returns how much of it there was.
    pub fn remove(&mut self, damage_type: DamageType) -> i32 {
        let (amount, slot) = (self.total(Some(damage_type)), slot_of(Some(damage_type)));
        (self.amounts[slot], self.present) = (0, self.present & !(1 << slot));
        amount
    }

    pub fn halve(&mut self) {
        let shift = 1 + u8::from(std::mem::take(&mut self.is_halved));
        self.amounts.iter_mut().for_each(|amount| *amount >>= shift);
    }

    /// Takes an amount off its parts in turn, after any halving so far.
    pub fn reduce(&mut self, mut by: i32) {
        let shift = u8::from(std::mem::take(&mut self.is_halved));
        for amount in &mut self.amounts {
            let taken_off = by.clamp(0, *amount >> shift);
            (*amount, by) = ((*amount >> shift) - taken_off, by - taken_off);
        }
    }

    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (Option<DamageType>, i32)> {
        let mut left = self.present;
        std::iter::from_fn(move || {
            let slot = left.trailing_zeros() as usize;
            let amount = self.amounts.get(slot)? >> u8::from(self.is_halved);
            left &= left - 1;
            Some((slot.checked_sub(1).map(|place| DamageType::VARIANTS[place]), amount))
        })
    }
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Applies damage or healing that the DM wrote down.
    pub fn change(&mut self, id: Id, change: &Change) {
        if change.heals {
            return self.heal(id, change.amount >> u8::from(change.half));
        }
        self.strike(id, std::slice::from_ref(change));
    }

    /// Applies damage of several types as one blow. Each part is halved or magical on its own.
    pub fn strike(&mut self, id: Id, parts: &[Change]) {
        let mut damage = DamageInstance::default();
        for part in parts {
            damage.add(part.damage_type, part.amount >> u8::from(part.half));
            if part.qualities.contains(Quality::Magical) {
                damage.make_magical(part.damage_type);
            }
            damage.metals |= part.qualities - Quality::Magical;
            damage.is_critical |= part.is_critical;
        }
        self.remind_of_a_hit(Stage::AboutToBeHit, id);
        self.remind_of_a_hit(Stage::TakingDamage, id);
        self.hurt(&damage, &Moment { owner: id, ..Moment::default() });
        self.remind_of_a_hit(Stage::Hit, id);
    }

    /// Deals damage to the owner of `cause`, and returns what they took.
    #[inline]
    pub(super) fn hurt(&mut self, damage: &DamageInstance, cause: &Moment) -> DamageInstance {
        let id = cause.owner;
        if !self.listens(id, Stage::TakingDamage) || self[id].life != Life::Up {
            return self.take_damage(damage, cause);
        }
        let (mut damage, mut incoming) = (*damage, *cause);
        (incoming.damage, incoming.damage_types) = self.after_defences(id, &damage);
        let absorbed = self.lessen(&mut damage, &incoming);
        let taken = self.take_damage(&damage, cause);
        if absorbed > 0 && self[id].life == Life::Up {
            self.heal(id, absorbed);
        }
        self.trigger(Stage::TakingDamage, &incoming);
        taken
    }

    fn take_damage(&mut self, damage: &DamageInstance, cause: &Moment) -> DamageInstance {
        let id = cause.owner;
        let mut taken =
            Moment { is_critical: damage.is_critical, damage: 0, damage_types: EnumSet::empty(), ..*cause };
        let (mut by_type, mut left_over) = (DamageInstance::default(), 0);
        for (damage_type, dealt) in damage.parts() {
            let qualities = damage.qualities(damage_type);
            let mut protection = self.protection(id, damage_type, qualities);
            if !self[id].sheet.conditional_defences.is_empty() {
                self.add_conditional_defences(&mut protection, damage_type, qualities, cause);
            }
            let (amount, combatant) = (protection.of_roll(dealt), &mut self.combatants[id]);
            let absorbed = if combatant.base_max_hp.is_some() { amount.min(combatant.temp) } else { 0 };
            combatant.temp -= absorbed;
            let lost = if combatant.form.is_some() {
                self.damage_form(id, amount - absorbed)
            } else {
                amount - absorbed
            };
            let combatant = &mut self.combatants[id];
            if combatant.base_max_hp.is_some() {
                left_over += (lost - combatant.hp).max(0);
                combatant.hp = (combatant.hp - lost).max(0);
            }
            if amount > 0 {
                by_type.add(damage_type, amount);
                taken.damage += amount;
                taken.damage_types.extend(damage_type);
            }
            if D::LISTENS {
                // With no hit points of their own written down, only what got past a form is noted.
                let noted = if self[id].form.is_some() { lost } else { dealt };
                let change = &Change { amount: noted, damage_type, qualities, ..Change::default() };
                let ((hp, max_hp), target) = (self.health(id), self.name(id));
                let (damage_type, defence) = (damage_type.map(Into::into), protection.name());
                let told =
                    Damage { target, dealt, amount, damage_type, defence, absorbed, hp, max_hp, change };
                self.decider.hear(Event::Damage(told));
            }
        }
        if taken.damage > 0 {
            if self[id].form.is_some() {
                self.report_form(id);
            }
            self.stop_triggers(id, taken.damage_types);
            self.after_damage(&taken, left_over);
        }
        by_type
    }

    /// How much of some damage someone would take, and of which types.
    pub(super) fn after_defences(&self, id: Id, damage: &DamageInstance) -> (i32, EnumSet<DamageType>) {
        let (mut total, mut types) = (0, EnumSet::empty());
        for (damage_type, dealt) in damage.parts() {
            total += self.protection(id, damage_type, damage.qualities(damage_type)).of_roll(dealt);
            types.extend(damage_type);
        }
        (total, types)
    }

    #[inline(always)]
    fn protection(&self, id: Id, damage_type: Option<DamageType>, qualities: EnumSet<Quality>) -> Protection {
        let combatant = &self.combatants[id];
        let mut protection = if combatant.status.has_defences {
            combatant.defences().against(damage_type, qualities)
        } else {
            combatant.sheet.defences.against(damage_type, qualities)
        };
        protection.resists |= combatant.has(Consequence::ResistsAll);
        protection.is_immune |=
            damage_type == Some(DamageType::Poison) && combatant.has(Consequence::ImmuneToPoison);
        protection
    }

    fn add_conditional_defences(
        &mut self,
        protection: &mut Protection,
        damage_type: Option<DamageType>,
        qualities: EnumSet<Quality>,
        cause: &Moment,
    ) {
        for &defence in &self[cause.owner].sheet.conditional_defences {
            let more = Defences::of(&[Defence { circumstance: None, ..defence.clone() }])
                .against(damage_type, qualities);
            match self.applies(defence.circumstance.as_ref(), cause) {
                _ if more == Protection::default() => {}
                Some(true) => {
                    protection.resists |= more.resists;
                    protection.is_immune |= more.is_immune;
                    protection.is_vulnerable |= more.is_vulnerable;
                }
                Some(false) => {}
                None => self.leave_out_defence(cause.owner, defence),
            }
        }
    }

    pub(super) fn leave_out_defence(&mut self, id: Id, defence: &Defence) {
        if D::LISTENS
            && let Some(circumstance) = &defence.circumstance
        {
            let kind = defence.kind.noun();
            let what = &format!("its {kind}, which holds only if {circumstance}");
            self.decider.hear(Event::Skipped { action: &format!("{}'s defences", self.name(id)), what });
        }
    }

    fn after_damage(&mut self, taken: &Moment, left_over: i32) {
        let (id, combatant) = (taken.owner, &self.combatants[taken.owner]);
        match combatant.life {
            Life::Down | Life::Dead => {}
            _ if combatant.sheet.is_character && left_over >= combatant.status.max_hp => {
                self.die(id, "massive damage")
            }
            Life::Dying { .. } | Life::Stable => {
                self.tally_death_save(id, None, 0, 1 + i32::from(taken.is_critical))
            }
            Life::Up => {
                if combatant.hp == 0 && combatant.has(Consequence::SurvivesOnce) {
                    self.regain(id, 1);
                    let edition = self.edition;
                    self.end_effects(id, Ending::Broken, |own| {
                        own.brings(Consequence::SurvivesOnce, edition)
                    });
                } else if combatant.hp == 0 && self.listens(id, Stage::Dropping) {
                    self.try_to_survive(taken);
                }
                if self.combatants[id].hp == 0 {
                    self.remind_of_spells(Stage::Dropping, taken);
                    self.settle(id);
                } else if self.combatants[id].concentration.is_some() {
                    self.check_concentration(id, taken.damage);
                }
                self.end_on(id, Occasion::Damage);
                self.end_on_harm_by(id, taken.other);
                if self.combatants[id].status.has_rules_for_saves {
                    self.repeat_saves(id, true);
                }
                self.trigger(Stage::Damaged, taken);
            }
        }
    }

    fn check_concentration(&mut self, id: Id, taken: i32) {
        let throw = SavingThrow::new(Ability::Constitution, concentration_dc(taken, self.edition));
        let mut saving = Moment { owner: id, ability: Some(throw.ability), ..Moment::default() };
        if self[id].has(Consequence::ConcentrationHindered) {
            saving.save_modes |= Response::Disadvantage;
        }
        let save = self.own_save_as(throw, "concentration", &saving);
        self.tell(|_| Event::ConcentrationCheck(save));
        if save.success == Some(false) {
            self.end_concentration(id);
        }
    }

    pub(super) fn heal(&mut self, id: Id, amount: i32) {
        if !self[id].has(Consequence::NoHealing) {
            if self[id].form.is_none() || !self.heal_form(id, amount) {
                self.regain(id, amount);
            }
            self.end_on(id, Occasion::Healing);
        } else if D::LISTENS {
            let what = &format!("{amount} hit points, since {} cannot regain any", self.name(id));
            self.decider.hear(Event::Skipped { action: "the healing", what });
        }
    }

    /// Gives hit points back, even to someone who cannot be healed.
    pub(super) fn regain(&mut self, id: Id, amount: i32) {
        let combatant = &mut self.combatants[id];
        let room = match combatant.base_max_hp {
            _ if combatant.life == Life::Dead => 0,
            Some(_) => combatant.status.max_hp - combatant.hp,
            None => amount,
        };
        let amount = amount.min(room).max(0);
        // Hit points that are not written down are 1 for as long as there are any.
        combatant.hp = if combatant.base_max_hp.is_some() {
            combatant.hp + amount
        } else {
            combatant.hp.max(amount.min(1))
        };
        let (hp, max_hp) = self.health(id);
        self.tell(|combatants| Event::Heal { target: combatants[id].name, amount, hp, max_hp });
        if self.combatants[id].life != Life::Up {
            self.settle(id);
        }
    }

    fn health(&self, id: Id) -> (Option<i32>, Option<i32>) {
        let combatant = &self.combatants[id];
        combatant.base_max_hp.map(|_| (combatant.hp, combatant.status.max_hp)).unzip()
    }
}
