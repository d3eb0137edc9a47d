//! A change of form. Its hit points take damage first, and what is left over goes to its bearer.

use super::battle::Battle;
use super::combatant::{ActiveEffect, Form, Id};
use super::decider::Decider;
use super::event::{Ending, Event};
use crate::rules::{Consequence, Edition};

impl ActiveEffect<'_> {
    pub(super) fn holds_a_form(&self, edition: Edition) -> bool {
        self.brings(Consequence::NewForm, edition) || self.brings(Consequence::NewBody, edition)
    }
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Returns how much of the damage is left for its bearer.
    #[cold]
    pub(super) fn damage_form(&mut self, id: Id, amount: i32) -> i32 {
        let Some(Form { hit_points: Some((hp, _)), is_over: false, .. }) = &mut self.combatants[id].form
        else {
            return amount;
        };
        let taken = amount.min(*hp);
        *hp -= taken;
        amount - taken
    }

    /// Under the 2014 rules, healing goes to the form. Returns whether it did.
    #[cold]
    pub(super) fn heal_form(&mut self, id: Id, amount: i32) -> bool {
        let is_2014 = self.edition == Edition::Of2014;
        let Some(Form { hit_points: Some((hp, max)), is_over: false, .. }) =
            self.combatants[id].form.as_mut().filter(|_| is_2014)
        else {
            return false;
        };
        *hp = hp.saturating_add(amount.max(0)).min(*max);
        self.report_form(id);
        true
    }

    /// Says how a form stands, and ends it if it has no hit points left.
    #[cold]
    pub(super) fn report_form(&mut self, id: Id) {
        match self[id].form {
            Some(Form { hit_points: Some((0, _)), is_over: false, .. }) => self.end_form(id),
            Some(Form { hit_points: Some((hp, max_hp)), is_over: false, .. }) => {
                self.tell(|all| Event::Form { target: all[id].name, hp, max_hp })
            }
            _ => {}
        }
    }

    pub fn end_form(&mut self, id: Id) {
        let Some(form) = self.combatants[id].form.as_mut().filter(|form| !form.is_over) else { return };
        form.is_over = true;
        self.tell(|all| Event::FormEnded { target: all[id].name });
        let edition = self.edition;
        self.end_effects(id, Ending::Broken, |own| own.holds_a_form(edition));
        self.combatants[id].refresh(edition);
    }
}
