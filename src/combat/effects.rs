//! Effects coming and going, and the concentration that keeps some of them up.

use super::{Active, Battle, Concentration, Ending, Event, Expiry, Id, Log};
use crate::rules::{Condition, Consequence, DEADLY_EXHAUSTION};
use crate::syntax::{Duration, Effect, LAST_ROUND};
use crate::text::is_same_name;

impl<'a, L: Log> Battle<'a, L> {
    /// An effect as it would stand on a bearer from now on. `turn_of` is whoever its text says that it ends with.
    pub fn activate(
        &self,
        bearer: Id,
        effect: &'a Effect,
        source: Option<Id>,
        turn_of: Option<Id>,
        sustained: bool,
    ) -> Active<'a> {
        let turn_of = turn_of.or(source).unwrap_or(bearer);
        let expiry = effect.duration.as_ref().map(|duration| match *duration {
            Duration::For(length) => Expiry { round: self.after(length.rounds()), turn_of, through: false },
            Duration::Until { round, through, .. } => Expiry { round, turn_of, through },
        });
        let sustained_by = (sustained || effect.needs_concentration()).then_some(source.unwrap_or(bearer));
        Active { effect, source, expiry, level: effect.level.unwrap_or(1), sustained_by }
    }

    /// The round that it will be after so many.
    pub(super) fn after(&self, rounds: i32) -> i32 {
        self.round.saturating_add(rounds).min(LAST_ROUND)
    }

    /// The condition that would leave an effect with nothing to do to its bearer.
    pub fn immunity(&self, bearer: Id, effect: &Effect) -> Option<Condition> {
        let (fighter, conditions) = (&self.fighters[bearer], effect.conditions());
        let mut immune = if fighter.status.is_modified {
            fighter.defences().conditions
        } else {
            fighter.sheet.defences.conditions
        };
        if fighter.has(Consequence::CannotBePoisoned) {
            immune |= Condition::Poisoned;
        }
        effect
            .condition
            .or(conditions.iter().next().filter(|_| conditions.is_subset(immune)))
            .filter(|&own| immune.contains(own))
    }

    pub(super) fn apply(&mut self, bearer: Id, effect: &'a Effect, source: Option<Id>, sustained: bool) {
        match self.immunity(bearer, effect) {
            Some(condition) => self
                .tell(|fighters| Event::Immune { target: fighters[bearer].name, effect: condition.into() }),
            None => self.impose(bearer, self.activate(bearer, effect, source, None, sustained)),
        }
    }

    /// The same effect from the same source is renewed, and exhaustion adds up.
    pub fn impose(&mut self, bearer: Id, mut new: Active<'a>) {
        let is_exhaustion = new.effect.condition == Some(Condition::Exhaustion);
        let effects = &mut self.fighters[bearer].effects;
        let is_same = |old: &Active| {
            // What never ends by itself is the same whoever caused it, unless its source matters.
            let is_open_ended = old.expiry.is_none()
                && new.expiry.is_none()
                && (old.source.is_none() || new.source.is_none());
            (old.source.unwrap_or(bearer) == new.source.unwrap_or(bearer) || is_exhaustion || is_open_ended)
                && is_same_name(&old.effect.name.text, &new.effect.name.text)
        };
        if let Some(old) =
            effects.iter().position(is_same).map(|place| effects.remove(place)).filter(|_| is_exhaustion)
        {
            new.level = (new.level + old.level).min(DEADLY_EXHAUSTION);
        }
        effects.push(new);
        self.tell(|fighters| Event::EffectApplied {
            target: fighters[bearer].name,
            effect: &new.effect.name.text,
            source: new.source.filter(|&source| source != bearer).map(|source| fighters[source].name),
            level: is_exhaustion.then_some(new.level),
            round: new.expiry.map(|expiry| expiry.round),
        });
        self.settle(bearer);
    }

    /// Returns whether there were any.
    #[inline]
    pub fn end_effects(&mut self, bearer: Id, cause: Ending, is_over: impl Fn(&Active<'a>) -> bool) -> bool {
        let mut any = false;
        while let Some(place) = self.fighters[bearer].effects.iter().position(&is_over) {
            self.end_effect(bearer, place, cause);
            any = true;
        }
        any
    }

    pub(super) fn end_effect(&mut self, bearer: Id, place: usize, cause: Ending) {
        let ended = self.fighters[bearer].effects.remove(place);
        self.tell(|fighters| Event::EffectEnded {
            target: fighters[bearer].name,
            effect: &ended.effect.name.text,
            cause,
        });
        self.settle(bearer);
        if ended.effect.conditions().contains(Condition::Unconscious)
            && !self.fighters[bearer].is(Condition::Prone)
        {
            self.apply(bearer, Effect::of(Condition::Prone), None, false);
        }
        // With the last of its effects, a spell is over.
        if let Some(caster) = ended.sustained_by.filter(|_| matches!(cause, Ending::Expired | Ending::Saved))
            && !self.sustains_anything(caster)
        {
            self.end_concentration(caster);
        }
    }

    pub fn sustains_anything(&self, caster: Id) -> bool {
        self.fighters
            .iter()
            .flat_map(|fighter| &fighter.effects)
            .any(|active| active.sustained_by == Some(caster))
    }

    pub fn concentrate(&mut self, id: Id, on: Option<&'a str>) {
        self.end_concentration(id);
        self.fighters[id].concentration = Some(Concentration { on });
        self.tell(|fighters| Event::ConcentrationStarted { target: fighters[id].name, on });
    }

    pub fn end_concentration(&mut self, id: Id) {
        let Some(Concentration { on }) = self.fighters[id].concentration.take() else { return };
        self.tell(|fighters| Event::ConcentrationEnded { target: fighters[id].name, on });
        for bearer in 0..self.fighters.len() {
            self.end_effects(bearer, Ending::Concentration, |active| active.sustained_by == Some(id));
        }
    }

    pub fn interrupt(&mut self, id: Id) {
        if let Some(casting) = self.fighters[id].casting.take() {
            self.tell(|fighters| Event::Interrupted { actor: fighters[id].name, action: casting.name });
        }
    }

    /// Ends all that someone who cannot act was keeping up.
    pub(super) fn let_go(&mut self, id: Id) {
        self.end_concentration(id);
        self.interrupt(id);
        let edition = self.edition;
        for bearer in 0..self.fighters.len() {
            if self.fighters[bearer].has(Consequence::EndsWithSource) {
                self.end_effects(bearer, Ending::Released, |active| {
                    active.source == Some(id) && active.brings(Consequence::EndsWithSource, edition)
                });
            }
        }
    }
}
