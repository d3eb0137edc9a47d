//! Taking an action: its cost is paid, any casting time passes, its steps are taken, and then it is resolved.

use super::battle::Battle;
use super::combatant::{Casting, Id};
use super::decider::{Attempt, Decider};
use super::event::Event;
use super::sheet::{Action, Cost};
use crate::content::FeatureKind;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Does it, whether or not it would pass [`Self::validate`].
    pub fn act(&mut self, attempt: &Attempt) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.pay(actor, action);
        if action.casting_rounds == 0 {
            return self.perform(attempt, 0);
        }
        self.interrupt(actor);
        let until_round = self.after(action.casting_rounds);
        self.combatants[actor].casting = Some(Casting {
            name: action.name,
            action: Some(attempt.action),
            targets: attempt.targets.to_vec(),
            until_round: Some(until_round),
        });
        self.tell(|all| Event::Casting { actor: all[actor].name, action: action.name, until_round });
    }

    #[inline]
    pub fn action(&self, attempt: &Attempt) -> &'a Action<'a> {
        &self.combatants[attempt.actor].sheet[attempt.action]
    }

    #[inline]
    pub(super) fn pay(&mut self, actor: Id, action: &Action<'a>) {
        self.pay_and_tell(actor, action, true);
    }

    #[inline]
    pub(super) fn pay_and_tell(&mut self, actor: Id, action: &Action<'a>, tells: bool) {
        if let Some(limit) = action.once_a_turn {
            (self.combatants[actor].spent[limit.0], self.has_turn_limits_spent) = (1, true);
        }
        let own_use = action.uses.map(|uses| (Cost::Pool(uses), 1));
        for (cost, amount) in own_use.into_iter().chain(action.costs.iter().copied()) {
            let combatant = &mut self.combatants[actor];
            match cost {
                Cost::HitPoints if combatant.base_max_hp.is_none() => {
                    self.tell(|_| Event::Unapplied {
                        action: action.name,
                        amount,
                        damage_type: Some("hp of cost"),
                    });
                    continue;
                }
                Cost::HitPoints => combatant.hp = (combatant.hp - amount).max(0),
                Cost::Legendary => combatant.legendary_left = (combatant.legendary_left - amount).max(0),
                Cost::Pool(pool) => combatant.spent[pool.0] += amount.min(combatant.left_of(pool)),
            }
            if D::LISTENS && tells {
                let (pool, left) = self.balance(actor, cost);
                self.tell(|all| Event::Cost { actor: all[actor].name, amount, pool, left });
            }
            if cost == Cost::HitPoints {
                self.settle(actor);
            }
        }
    }

    /// `damage` is what set it off, if it is a trigger.
    pub(super) fn perform(&mut self, attempt: &Attempt, damage: i32) {
        self.dice_left -= Self::DICE_FOR_AN_ACTION;
        if self.has_passed_its_limit() {
            return;
        }
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.tell(|all| Event::Cast { actor: all[actor].name, action: action.name });
        if action.steps.is_empty() {
            if D::LISTENS
                && !action.is_aimed()
                && action.on_self.is_empty()
                && action.kind != FeatureKind::Trait
            {
                self.skip(action, &"what it does, since the stat block has no figures for it");
            }
            return self.resolve(attempt, damage);
        }
        self.take_steps(attempt, action);
        if action.does_more_than_its_steps()
            && let Some(targets) = D::choose_targets(self, attempt)
        {
            self.resolve(&Attempt { targets: &targets, ..*attempt }, damage);
        }
    }

    fn take_steps(&mut self, attempt: &Attempt, action: &Action<'a>) {
        let mut place = 0;
        for step in &action.steps {
            for _ in 0..step.count.roll(self.roller) {
                match D::choose_step(self, attempt, step, &mut place) {
                    Some(choice) => {
                        self.act(&Attempt { action: choice.action, targets: &choice.targets, ..*attempt })
                    }
                    None => self.dice_left -= Self::DICE_FOR_AN_ACTION,
                }
                if self.has_passed_its_limit() {
                    return;
                }
            }
        }
    }
}
