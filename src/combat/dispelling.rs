//! One spell undoing another.

use smallvec::SmallVec;

use super::battle::Battle;
use super::combatant::{ActiveEffect, Id};
use super::decider::Decider;
use super::event::{D20, Ending, Event};
use super::sheet::Action;
use crate::content::Modifier;
use crate::rules::RollMode;
use crate::text::is_same_name;

/// Undoing a spell of a higher level takes a check against this, plus that level.
const BASE_DC: i32 = 10;

/// The spell that an effect comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Origin<'a> {
    caster: Option<Id>,
    name: &'a str,
    level: u8,
}

impl<'a, D: Decider<'a>> Battle<'a, D> {
    /// Whether an action undoes a spell of some level. One that is no spell always does.
    pub(super) fn overpowers(&mut self, owner: Id, action: &Action<'a>, level: u8) -> bool {
        let Some(casting) = action.whole.and_then(|feature| feature.casting.as_ref()) else { return true };
        if level <= casting.level {
            return true;
        }
        let roll =
            D20::roll(RollMode::Straight, casting.caster.spell_modifier.unwrap_or_default(), self.roller);
        let dc = BASE_DC + i32::from(level);
        let success = roll.total >= dc;
        self.tell(|all| Event::Check { actor: all[owner].name, action: action.name, dc, roll, success });
        success
    }

    /// All the effects of one spell stand or fall together.
    pub(super) fn dispel(&mut self, action: &Action<'a>, owner: Id, bearer: Id) {
        let effects = self[bearer].effects.iter().map(|&active| (active, self.origin(bearer, active)));
        let effects: SmallVec<[_; 4]> = effects.collect();
        for (place, &(active, origin)) in effects.iter().enumerate() {
            let Some(spell) = origin else {
                if active.effect.condition.is_none() || active.sustained_by.is_some() {
                    self.skip(
                        action,
                        &format_args!("{}, which is no spell that we know", active.effect.name),
                    );
                }
                continue;
            };
            let is_first = effects[..place].iter().all(|(_, other)| *other != origin);
            if is_first && self.overpowers(owner, action, spell.level) {
                self.end_effects(bearer, Ending::Broken, |own| {
                    effects.iter().any(|(other, its)| other.id == own.id && *its == origin)
                });
            }
        }
    }

    fn origin(&self, bearer: Id, active: ActiveEffect<'a>) -> Option<Origin<'a>> {
        let (effect, caster) = (active.effect, active.source.unwrap_or(bearer));
        let held = active.sustained_by.and_then(|id| self[id].concentration?.on);
        let gives_it = |action: &&Action| {
            let mut given = action.effects().chain(action.on_self.iter().copied());
            given.any(|own| effect.was_given_as(own)) && action.is_sustained == active.sustained_by.is_some()
        };
        let wholes = self[caster].sheet.actions.iter().filter(gives_it).filter_map(|action| action.whole);
        let mut wholes = wholes.filter(|whole| held.is_none_or(|name| is_same_name(name, &whole.name)));
        let cast = wholes.find_map(|whole| Some((whole.name.as_str(), whole.casting.as_ref()?.level)));
        let (name, level) =
            cast.or(effect.spell.as_ref().map(|spell| (effect.name.as_str(), spell.level)))?;
        let slot = effect
            .modifiers
            .iter()
            .find_map(|own| if let Modifier::Level(slot) = own { Some(*slot) } else { None });
        (!effect.outlasts_any_spell()).then_some(Origin {
            caster: active.source,
            name,
            level: slot.unwrap_or(level),
        })
    }
}
