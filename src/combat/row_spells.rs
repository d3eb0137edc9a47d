//! Spells that stand on a row by name. Their bearer has no feature for them, so what they do later is left to the DM.

use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::Id;
use super::decider::{Decider, Moment};
use super::event::Event;
use crate::content::{Clause, Requirement, Spell, Stage};
use crate::describe;
use crate::text::is_same_name;

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Reminds the DM of each rule that waits for this stage, and is for whoever bears its spell.
    #[inline]
    pub(super) fn remind_of_spells(&mut self, stage: Stage, moment: &Moment) {
        if !D::LISTENS {
            return;
        }
        let bearer = &self[moment.owner];
        let is_its_own = |spell: &&Spell| {
            bearer.sheet.actions.iter().any(|own| is_same_name(own.name, &spell.feature.name))
        };
        let spells = bearer.effects.iter().filter_map(|active| active.effect.spell.as_deref());
        for spell in spells.filter(|spell| !is_its_own(spell)).collect::<SmallVec<[&'a Spell; 2]>>() {
            let needs_the_spell = |clause: &Clause| matches!(clause, Clause::Requires(Requirement::Named(name)) if is_same_name(name, &spell.feature.name));
            for part in &spell.feature.also {
                let circumstance = part.trigger().and_then(|trigger| trigger.circumstance.as_ref());
                if part.stages().contains(stage)
                    && part.has(needs_the_spell)
                    && self.applies(circumstance, moment) != Some(false)
                {
                    D::remind_of_spell(self, moment.owner, spell, Some(part));
                }
            }
        }
    }

    /// Says what a spell that the DM has just written on a row leaves to them, and whether its bearer is unfit for it.
    pub(super) fn introduce(&mut self, spell: &'a Spell, caster: Option<Id>, bearer: Id) {
        let moment = Moment { owner: caster.unwrap_or(bearer), other: Some(bearer), ..Moment::default() };
        if let Some(limit) = spell.feature.only_if()
            && self.holds(limit, &moment) == Some(false)
        {
            let cause = describe::limit(limit, "the caster");
            let message = &format!("{} is no target for {}: {cause}.", self.name(bearer), spell.feature.name);
            self.decider.hear(Event::Warning { message });
        }
        if spell.feature.has(|own| matches!(own, Clause::Heal(..))) {
            let (name, bearer) = (&spell.feature.name, self.name(bearer));
            let message =
                &format!("{name} also heals as it is cast. If {bearer} is yet to gain that, use `heal`.");
            self.decider.hear(Event::Warning { message });
        }
        if !spell.feature.words.text.is_empty() {
            D::remind_of_spell(self, bearer, spell, None);
        }
    }
}
