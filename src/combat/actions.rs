//! Taking an action: its cost is paid, any casting time passes, its steps are taken, and then it is resolved.

use super::battle::Battle;
use super::combatant::{Casting, Id};
use super::decider::{Attempt, Decider, Moment, Prompt};
use super::event::Event;
use super::sheet::{Action, Cost};
use crate::content::{FeatureKind, Occasion, Stage, Words};
use crate::rules::Consequence;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Does it, whether or not it would pass [`Self::validate`].
    pub fn act(&mut self, attempt: &Attempt) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.pay(actor, action);
        if action.spell_level.is_some() {
            self.end_on(actor, Occasion::Spell);
            if self.stages.contains(Stage::EnemyCasts) && self.is_countered(actor, action) {
                return;
            }
        }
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

    /// Does it before the fight, when no one can counter it and its casting time does not matter.
    pub fn act_beforehand(&mut self, attempt: &Attempt) {
        self.pay(attempt.actor, self.action(attempt));
        self.perform(attempt, 0);
    }

    /// Plays what no one does on a turn: a trap, or a spell that a player has described.
    pub fn befall(&mut self, attempt: &Attempt) {
        self.pay(attempt.actor, self.action(attempt));
        self.carry_out(attempt, 0);
    }

    #[inline]
    pub fn action(&self, attempt: &Attempt) -> &'a Action<'a> {
        &self.combatants[attempt.actor].sheet[attempt.action]
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, actor: Id, action: &Action<'a>) {
        if !action.is_at_will {
            self.pay_and_tell(actor, action, true);
        }
    }

    #[inline]
    pub(super) fn pay_and_tell(&mut self, actor: Id, action: &Action<'a>, tells: bool) {
        for limit in &action.turn_limits {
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
    #[inline(always)]
    pub(super) fn perform(&mut self, attempt: &Attempt, damage: i32) {
        let (actor, action) = (attempt.actor, self.action(attempt));
        self.tell(|all| Event::Cast { actor: all[actor].name, action: action.name });
        if let Some(throw) = action.own_save {
            let save = self.own_save(actor, throw, action.name);
            self.tell(|_| Event::Save(save));
            if save.success != Some(false) {
                return;
            }
        }
        self.carry_out(attempt, damage);
        if D::LISTENS {
            self.say_what_is_left(attempt);
        }
    }

    /// Tells the DM of whatever an action does that has not been played.
    fn say_what_is_left(&mut self, attempt: &Attempt) {
        let action = self.action(attempt);
        let moment =
            Moment { owner: attempt.actor, other: attempt.targets.first().copied(), ..Moment::default() };
        let sheet = self[attempt.actor].sheet;
        let follows = |other: &&Action| {
            other.trigger.is_none()
                && !other.requires.is_empty()
                && other.whole.zip(action.whole).is_some_and(|(one, own)| std::ptr::eq(one, own))
        };
        if action.spell_level.is_some() {
            for later in sheet.actions.iter().filter(follows).filter(|later| later.id != action.id) {
                self.remind(later, &Moment { other: None, ..moment }, Prompt::Available);
            }
        }
        let has_choices = action.feature.is_some_and(|feature| feature.known_spells().len() > 1);
        let has_words = action.whole.is_some_and(|feature| !feature.all_words().all(Words::is_empty));
        if action.is_a_response() || has_choices {
            self.remind(action, &moment, Prompt::Rule);
        } else if !action.text.is_empty() {
            self.remind(action, &moment, Prompt::Text);
        } else if !action.has_figures() && !has_words && action.kind != FeatureKind::Trait {
            self.skip(action, &"what it does, since the stat block has no figures for it");
        }
    }

    #[inline(always)]
    pub(super) fn carry_out(&mut self, attempt: &Attempt, damage: i32) {
        self.dice_left -= Self::DICE_FOR_AN_ACTION;
        if self.has_passed_its_limit() {
            return;
        }
        let action = self.action(attempt);
        if action.steps.is_empty() {
            return self.resolve(attempt, damage);
        }
        self.carry_out_in_steps(attempt, action, damage);
    }

    #[inline(never)]
    fn carry_out_in_steps(&mut self, attempt: &Attempt, action: &Action<'a>, damage: i32) {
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
                        let step = Attempt { action: choice.action, targets: &choice.targets, ..*attempt };
                        self.act(&step);
                        if self[attempt.actor].has(Consequence::OneAttack)
                            && self.action(&step).attack.is_some()
                        {
                            return self.skip(action, &"any further attack, since it can make only one");
                        }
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
