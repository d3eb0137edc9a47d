//! Effects coming and going, and the concentration that keeps some of them up.

use super::battle::Battle;
use super::combatant::{ActiveEffect, Concentration, EffectId, Expiry, Id, Life};
use super::decider::Decider;
use super::event::{Ending, Event};
use crate::content::{Duration, Effect, LAST_ROUND, Modifier, Occasion, Whose};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION};
use crate::text::is_same_name;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// An effect as it would stand on a bearer from now on. `turn_of` is whoever its text says that it ends with.
    pub fn activate(
        &self,
        bearer: Id,
        effect: &'a Effect,
        source: Option<Id>,
        turn_of: Option<Id>,
        sustained: bool,
    ) -> ActiveEffect<'a> {
        let turn_of = match effect.duration {
            Some(Duration::NextTurn { turn_of: Whose::Bearer, .. }) => bearer,
            Some(Duration::ThisTurn) => self.actor().unwrap_or(bearer),
            _ => turn_of.or(source).unwrap_or(bearer),
        };
        let expiry = effect.duration.as_ref().map(|duration| match *duration {
            Duration::For(length) => Expiry { round: self.after(length.rounds()), turn_of, through: false },
            Duration::Until { round, through, .. } => Expiry { round, turn_of, through },
            Duration::NextTurn { through, .. } => {
                Expiry { round: self.after(i32::from(!self.acts_later(turn_of))), turn_of, through }
            }
            Duration::ThisTurn => Expiry { round: self.round, turn_of, through: true },
        });
        let sustained_by = (sustained || effect.needs_concentration()).then_some(source.unwrap_or(bearer));
        ActiveEffect {
            id: EffectId::default(),
            effect,
            source,
            expiry,
            level: effect.level.unwrap_or(1),
            sustained_by,
            skips_a_save: effect.modifiers.iter().any(|own| matches!(own, Modifier::NoSaveThisTurn)),
        }
    }

    /// The round that it will be after so many.
    pub(super) fn after(&self, rounds: i32) -> i32 {
        self.round.saturating_add(rounds).min(LAST_ROUND)
    }

    /// The condition that would leave an effect with nothing to do to its bearer.
    pub fn immunity(&self, bearer: Id, effect: &Effect) -> Option<Condition> {
        let (combatant, conditions) = (&self.combatants[bearer], effect.conditions());
        let mut immune = if combatant.status.has_defences {
            combatant.defences().conditions
        } else {
            combatant.sheet.defences.conditions
        };
        if combatant.has(Consequence::CannotBePoisoned) {
            immune |= Condition::Poisoned;
        }
        let does_more =
            effect.modifiers.iter().any(|own| own.is_felt() && !matches!(own, Modifier::Condition(_)));
        match effect.condition {
            Some(own) => immune.contains(own).then_some(own),
            None if conditions.is_subset(immune) && !does_more => conditions.iter().next(),
            None => None,
        }
    }

    pub(super) fn apply(&mut self, bearer: Id, effect: &'a Effect, source: Option<Id>, sustained: bool) {
        match self.immunity(bearer, effect) {
            Some(condition) => self.tell(|combatants| Event::Immune {
                target: combatants[bearer].name,
                effect: condition.into(),
            }),
            None => {
                // The save that decides a second stage comes with the bearer's next turn, and not with this one.
                let skips_a_save = effect.next_stage.is_some() && self.actor() == Some(bearer);
                self.impose(
                    bearer,
                    ActiveEffect { skips_a_save, ..self.activate(bearer, effect, source, None, sustained) },
                )
            }
        }
    }

    /// The same effect from the same source is renewed, and exhaustion adds up.
    pub(super) fn impose(&mut self, bearer: Id, mut new: ActiveEffect<'a>) {
        let is_exhaustion = new.effect.condition == Some(Condition::Exhaustion);
        let effects = &mut self.combatants[bearer].effects;
        let is_same = |old: &ActiveEffect| {
            // What never ends by itself is the same whoever caused it, unless its source matters.
            let source_matters = old.source.is_some()
                && new.source.is_some()
                && new.effect.condition != Some(Condition::Prone);
            let is_open_ended = old.expiry.is_none() && new.expiry.is_none() && !source_matters;
            // One creature can give a condition in two ways, and each then ends by itself.
            let ends_otherwise = source_matters
                && new.effect.condition.is_some()
                && (old.effect.escape_dc != new.effect.escape_dc
                    || old.effect.save_ends != new.effect.save_ends
                    || old.expiry.is_some() != new.expiry.is_some());
            let is_renewed = old.source.unwrap_or(bearer) == new.source.unwrap_or(bearer) && !ends_otherwise;
            (is_renewed || is_exhaustion || is_open_ended) && is_same_name(&old.effect.name, &new.effect.name)
        };
        let old = effects.iter().position(is_same).map(|place| effects.remove(place));
        if is_exhaustion && let Some(old) = old {
            new.level = (new.level + old.level).min(DEADLY_EXHAUSTION);
        }
        self.put_effect(bearer, new);
        for &defence in &self[bearer].sheet.conditional_defences {
            if defence.conditions.iter().any(|&own| new.effect.conditions().contains(own)) {
                self.leave_out_defence(bearer, defence);
            }
        }
        self.tell(|combatants| Event::EffectApplied {
            target: combatants[bearer].name,
            effect: &new.effect.name,
            source: new
                .source
                .filter(|&source| source != bearer)
                .map(|source| combatants[source].name)
                .filter(|name| !name.is_empty()),
            level: is_exhaustion.then_some(new.level),
            round: new.expiry.map(|expiry| expiry.round),
        });
        for condition in new.effect.conditions() & self[bearer].sheet.defences.conditions {
            if new.effect.condition != Some(condition) {
                self.tell(|all| Event::Immune { target: all[bearer].name, effect: condition.into() });
            }
        }
        self.settle(bearer);
    }

    /// Returns whether there were any.
    #[inline]
    pub fn end_effects(
        &mut self,
        bearer: Id,
        cause: Ending,
        is_over: impl Fn(&ActiveEffect<'a>) -> bool,
    ) -> bool {
        let mut any = false;
        while let Some(place) = self.combatants[bearer].effects.iter().position(&is_over) {
            self.end_effect(bearer, place, cause);
            any = true;
        }
        any
    }

    /// Ends the effects that something has broken.
    #[inline]
    pub(super) fn end_on(&mut self, bearer: Id, occasion: Occasion) {
        if self.combatants[bearer].status.ends_on.contains(occasion) {
            self.end_effects(bearer, Ending::Broken, |own| own.effect.ends_on(occasion));
        }
    }

    /// Ends the charms that the dealer's side has laid on someone. With no dealer, it is whoever has the turn.
    #[inline]
    pub(super) fn end_on_harm_by(&mut self, bearer: Id, dealer: Option<Id>) {
        if !self[bearer].status.ends_on.contains(Occasion::HarmBySource) {
            return;
        }
        let Some(dealer) = dealer.or(self.actor()) else { return };
        let is_an_ally: Vec<bool> =
            self.combatants.iter().map(|one| one.is_enemy == self[dealer].is_enemy).collect();
        self.end_effects(bearer, Ending::Broken, |own| {
            own.effect.ends_on(Occasion::HarmBySource) && own.source.is_none_or(|source| is_an_ally[source])
        });
    }

    fn end_effect(&mut self, bearer: Id, place: usize, cause: Ending) {
        let ended = self.combatants[bearer].effects.remove(place);
        self.tell(|combatants| Event::EffectEnded {
            target: combatants[bearer].name,
            effect: &ended.effect.name,
            cause,
        });
        self.settle(bearer);
        self.end_dependents(bearer, ended);
        if self[bearer].form.is_some() && ended.holds_a_form(self.edition) {
            self.end_form(bearer);
        }
        if (ended.effect.conditions() - self[bearer].sheet.defences.conditions)
            .contains(Condition::Unconscious)
            && !self.combatants[bearer].is(Condition::Prone)
        {
            self.apply(bearer, Effect::of(Condition::Prone), None, false);
        }
        // With the last of its effects, a spell is over.
        if let Some(caster) = ended.sustained_by
            && matches!(cause, Ending::Expired | Ending::Saved | Ending::Broken)
            && !self.sustains_anything(caster)
        {
            self.end_concentration(caster);
        }
    }

    fn end_dependents(&mut self, bearer: Id, ended: ActiveEffect<'a>) {
        let depends = |own: &ActiveEffect| own.source == ended.source && own.effect.ends_with(ended.effect);
        while let Some(place) = self.combatants[bearer].effects.iter().position(depends) {
            self.end_effect(bearer, place, Ending::WithAnother);
        }
    }

    /// Someone who is prone gets up, if they can move.
    #[inline]
    pub fn stand_up(&mut self, id: Id) {
        if self.combatants[id].is(Condition::Prone) && !self.combatants[id].has(Consequence::NoSpeed) {
            self.end_effects(id, Ending::Removed, |active| active.effect.condition == Some(Condition::Prone));
        }
    }

    pub fn sustains_anything(&self, caster: Id) -> bool {
        self.combatants
            .iter()
            .flat_map(|combatant| &combatant.effects)
            .any(|active| active.sustained_by == Some(caster))
    }

    pub fn concentrate(&mut self, id: Id, on: Option<&'a str>) {
        self.end_concentration(id);
        self.combatants[id].concentration = Some(Concentration { on });
        self.tell(|combatants| Event::ConcentrationStarted { target: combatants[id].name, on });
    }

    pub fn end_concentration(&mut self, id: Id) {
        let Some(Concentration { on }) = self.combatants[id].concentration.take() else { return };
        self.tell(|combatants| Event::ConcentrationEnded { target: combatants[id].name, on });
        for bearer in 0..self.combatants.len() {
            self.end_effects(bearer, Ending::Concentration, |active| active.sustained_by == Some(id));
        }
    }

    pub(super) fn interrupt(&mut self, id: Id) {
        if let Some(casting) = self.combatants[id].casting.take() {
            self.tell(|combatants| Event::Interrupted { actor: combatants[id].name, action: casting.name });
        }
    }

    /// Ends all that someone who cannot act was keeping up.
    pub(super) fn end_all_that_it_keeps_up(&mut self, id: Id) {
        self.end_concentration(id);
        self.interrupt(id);
        let edition = self.edition;
        for bearer in 0..self.combatants.len() {
            if self[bearer].effects.is_empty() {
                continue;
            }
            // A row leaves out the source of its own effects. A condition with no source is still someone else's doing.
            let is_its_doing = |active: &ActiveEffect| match active.source {
                Some(source) => source == id,
                None => {
                    bearer == id && active.effect.source.is_none() && active.effect.conditions().is_empty()
                }
            };
            if self.combatants[bearer].has(Consequence::EndsWithSource) {
                self.end_effects(bearer, Ending::Released, |active| {
                    is_its_doing(active) && active.brings(Consequence::EndsWithSource, edition)
                });
            }
            if self[bearer].status.ends_on.contains(Occasion::SourceDrops) && self[id].life != Life::Up {
                self.end_effects(bearer, Ending::Released, |active| {
                    is_its_doing(active) && active.effect.ends_on(Occasion::SourceDrops)
                });
            }
        }
    }
}
