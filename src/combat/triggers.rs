//! Lets features answer at a stage. No trait is known here by name: each is a stage, some conditions, and what follows.

use enumset::EnumSet;

use super::battle::Battle;
use super::combatant::{Id, Life};
use super::decider::{Attempt, Decider, Moment, Prompt, Targets};
use super::event::Event;
use super::sheet::Action;
use crate::content::{Circumstance, Stage};
use crate::rules::DamageType;

/// Two features that answer each other stop after this many exchanges.
const DEEPEST_TRIGGER: u8 = 8;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    #[inline]
    pub(super) fn listens(&self, id: Id, stage: Stage) -> bool {
        self.combatants[id].sheet.stages.contains(stage)
    }

    /// Someone's features that wait for a stage.
    pub(super) fn waiting(&self, id: Id, stage: Stage) -> impl Iterator<Item = &'a Action<'a>> + use<'a, D> {
        let sheet = self.combatants[id].sheet;
        sheet.triggers.iter().map(move |&id| &sheet[id]).filter(move |action| action.waits_for(stage))
    }

    #[inline]
    pub(super) fn remind(&mut self, action: &Action<'a>, moment: &Moment, prompt: Prompt<'a>) {
        if D::LISTENS {
            D::remind(self, action, moment, prompt);
        }
    }

    /// Whether a waiting feature's conditions hold, and its owner can use it and wants to.
    /// Where only the DM could have said so, they are reminded.
    pub(super) fn fires(&mut self, action: &Action<'a>, moment: &Moment) -> bool {
        let is_due = self.is_due(action, moment);
        if is_due == Some(false) {
            return false;
        } else if is_due.is_none() {
            if D::LISTENS
                && let Some(word) = action.circumstances().find(|word| self.is_worth_asking(word, moment))
            {
                self.remind(action, moment, Prompt::Unknown(word));
            }
            return false;
        }
        if (action.has_a_price() || !action.turn_limits.is_empty()) && !D::uses(self, action, moment) {
            self.remind(action, moment, Prompt::Passed);
            return false;
        }
        action.chance.is_none_or(|(times, out_of)| self.is_lucky(action, moment.owner, times, out_of))
    }

    /// Whether its conditions hold and its owner can use it, if that is known.
    pub(super) fn is_due(&self, action: &Action<'a>, moment: &Moment) -> Option<bool> {
        let holds = self.applies(action.trigger?.circumstance.as_ref(), moment);
        if holds == Some(false) || self.can_afford(moment.owner, action).is_err() {
            return Some(false);
        }
        let (mut has_figures, mut is_unsure) = (false, false);
        for circumstance in action.figure_circumstances() {
            match self.applies(circumstance, moment) {
                Some(true) => return holds,
                answer => (has_figures, is_unsure) = (true, is_unsure || answer.is_none()),
            }
        }
        if !has_figures { holds } else { (!is_unsure).then_some(false) }
    }

    fn is_worth_asking(&self, word: &Circumstance, moment: &Moment) -> bool {
        let needs_a_map = matches!(word, Circumstance::AllyAdjacent | Circumstance::SneakAttack);
        (needs_a_map || !word.is_seen_in_a_fight())
            && !word.is_about_the_surroundings()
            && self.holds(word, moment).is_none()
    }

    /// The high faces of the die are the lucky ones.
    fn is_lucky(&mut self, action: &Action<'a>, owner: Id, times: i32, out_of: i32) -> bool {
        let roll = self.roller.die(out_of.unsigned_abs()).cast_signed();
        let success = roll > out_of - times;
        self.tell(|all| Event::Chance {
            actor: all[owner].name,
            action: action.name,
            sides: out_of,
            roll,
            success,
        });
        success
    }

    /// Plays the features whose damage, healing or effects happen at a stage.
    #[inline]
    pub(super) fn trigger(&mut self, stage: Stage, moment: &Moment) {
        self.remind_of_spells(stage, moment);
        if self.listens(moment.owner, stage) {
            for action in self.waiting(moment.owner, stage) {
                self.play_trigger(action, stage, moment);
            }
        }
    }

    /// Lets someone's enemies answer the start or the end of their turn, and any ally whose feature spares no friend.
    #[inline]
    pub(super) fn trigger_for_enemies(&mut self, stage: Stage, id: Id) {
        if D::LISTENS {
            for owner in self.enemies_of(id).collect::<Targets>() {
                self.remind_of_spells(stage, &Moment { owner, other: Some(id), ..Moment::default() });
            }
        }
        if !self.stages.contains(stage) {
            return;
        }
        for place in 0..self.order.len() {
            let owner = self.order[place];
            if owner == id || !self.listens(owner, stage) {
                continue;
            }
            for action in self.waiting(owner, stage) {
                let is_exposed = self[owner].is_enemy != self[id].is_enemy || self.endangers_allies(action);
                if is_exposed && self[owner].life == Life::Up && !self[id].is_out() {
                    self.play_trigger(action, stage, &Moment { owner, other: Some(id), ..Moment::default() });
                }
            }
        }
    }

    /// Whether all that an aura does is give conditions, and the target is immune to them.
    fn is_wasted_on(&self, action: &Action, target: Id) -> bool {
        let outcome = &action.on_failure;
        action.only_hinders()
            && action.outright.is_empty()
            && outcome.riders.is_empty()
            && !outcome.effects.is_empty()
            && outcome.effects.iter().all(|effect| self.immunity(target, effect).is_some())
    }

    fn endangers_allies(&self, action: &Action) -> bool {
        action.catches_allies && !D::ALLIES_KEEP_CLEAR
    }

    fn play_trigger(&mut self, action: &Action<'a>, stage: Stage, moment: &Moment) {
        let owner = moment.owner;
        let life = self.combatants[owner].life;
        let is_able = life == Life::Up || stage == Stage::Slain || (action.from_zero && life == Life::Down);
        let was_played = action.is_a_response() || (stage == Stage::Hitting && action.adds_to_a_hit());
        if !is_able || was_played || self.was_stopped(owner, action) {
            return;
        }
        if let Some(tally) = action.tally {
            if self.is_due(action, moment) == Some(true) {
                let combatant = &mut self.combatants[owner];
                combatant.spent[tally.0] += moment.damage.min(combatant.left_of(tally));
                self.has_turn_limits_spent = true;
            }
            return;
        }
        if !action.has_figures() {
            return self.remind_of_text(action, moment);
        }
        if !action.requires.is_empty() && self.can_afford(owner, action).is_err() {
            return;
        }
        let combatant = &self.combatants[owner];
        let only_heals = action.is_a_cure() && action.on_self.is_empty();
        let is_idle =
            (only_heals && combatant.hp >= combatant.status.max_hp) || self.frees_no_one(action, owner);
        let is_for_the_other =
            action.area.is_none() || matches!(stage, Stage::EnemyTurnStarts | Stage::EnemyTurnEnds);
        let other = if is_for_the_other { moment.other } else { None };
        if is_idle
            || other.is_some_and(|other| {
                self.passes_over(action, owner, other) || self.is_wasted_on(action, other)
            })
            || !self.fires(action, moment)
        {
            return;
        }
        let targets = match other {
            _ if !action.is_harmful() && !action.needs_a_target() => Some(Targets::new()),
            Some(other) if matches!(stage, Stage::EnemyTurnStarts | Stage::EnemyTurnEnds) => {
                self.in_aura(action, moment, other)
            }
            Some(other) => Some([other].into_iter().collect()),
            None => self.caught(action, stage, moment),
        };
        if let Some(targets) = targets {
            self.answer(action, moment, &targets);
        }
    }

    /// Plays the features for which the turn that is ending has brought enough damage.
    pub(super) fn trigger_for_tallies(&mut self, actor: Id) {
        for owner in 0..self.combatants.len() {
            for action in self.waiting(owner, Stage::Damaged) {
                if action.tally.is_some_and(|tally| self[owner].left_of(tally) == 0)
                    && self[owner].life == Life::Up
                {
                    self.answer(action, &Moment { owner, other: Some(actor), ..Moment::default() }, &[]);
                }
            }
        }
    }

    /// Pays for a feature whose trigger has fired, and plays it.
    pub(super) fn answer(&mut self, action: &Action<'a>, moment: &Moment, targets: &[Id]) {
        if self.trigger_depth < DEEPEST_TRIGGER {
            self.trigger_depth += 1;
            self.pay(moment.owner, action);
            self.perform(&Attempt { actor: moment.owner, action: action.id, targets }, moment.damage);
            self.trigger_depth -= 1;
        }
    }

    /// A trigger with only words is a reminder at the right moment.
    pub(super) fn remind_of_text(&mut self, action: &Action<'a>, moment: &Moment) {
        if D::LISTENS && !action.text.is_empty() && self.is_due(action, moment) != Some(false) {
            self.remind(action, moment, Prompt::Text);
        }
    }

    fn in_aura(&mut self, aura: &Action<'a>, moment: &Moment, other: Id) -> Option<Targets> {
        let is_within = match (aura.furthest(), self.distance(moment.owner, other)) {
            (None, _) => Some(true),
            (Some(furthest), Some(distance)) => Some(distance <= furthest),
            (Some(_), None) => D::is_within(self, aura, moment),
        };
        if is_within.is_none() {
            self.remind(aura, moment, Prompt::WhoIsNear);
        }
        is_within?.then(|| [other].into_iter().collect())
    }

    /// The targets of a trigger that no one set off. What bursts as its owner dies spares no friend.
    fn caught(&mut self, action: &Action<'a>, stage: Stage, moment: &Moment) -> Option<Targets> {
        let owner = moment.owner;
        let is_exposed = |&other: &Id| {
            other != owner
                && !self[other].is_out()
                && (stage == Stage::Slain
                    || self.endangers_allies(action)
                    || self[other].is_enemy != self[owner].is_enemy)
                && !self.passes_over(action, owner, other)
        };
        let mut exposed: Targets = self.order.iter().copied().filter(is_exposed).collect();
        let are_placed = exposed.iter().all(|&other| self.distance(owner, other).is_some());
        match action.furthest() {
            None if action.only_if.is_some() => {}
            Some(furthest) if are_placed => {
                exposed.retain(|other| self.distance(owner, *other) <= Some(furthest))
            }
            _ if exposed.is_empty() => {}
            _ => {
                let chosen = D::choose_caught(self, action, moment);
                if chosen.is_none() {
                    self.remind(action, &Moment { other: None, ..*moment }, Prompt::WhoIsNear);
                }
                return chosen;
            }
        }
        (!exposed.is_empty()).then_some(exposed)
    }

    /// Lifts the stop that damage has put on a trigger. Someone at 0 hit points who needed it dies.
    fn was_stopped(&mut self, owner: Id, action: &Action<'a>) -> bool {
        let Some((_, stop)) = action.stopped_by else { return false };
        let combatant = &mut self.combatants[owner];
        if std::mem::take(&mut combatant.spent[stop.0]) == 0 {
            return false;
        }
        if combatant.life == Life::Down {
            self.die(owner, "wounds that it cannot regenerate");
        } else {
            let what = if action.is_a_cure() { "this turn's healing" } else { "what it would do this time" };
            self.tell(|_| Event::Skipped { action: action.name, what });
        }
        true
    }

    pub(super) fn stop_triggers(&mut self, id: Id, taken: EnumSet<DamageType>) {
        let combatant = &mut self.combatants[id];
        for &trigger in &combatant.sheet.triggers {
            if let Some((types, stop)) = combatant.sheet[trigger].stopped_by
                && !types.is_disjoint(taken)
            {
                combatant.spent[stop.0] = 1;
            }
        }
    }
}
