//! Regeneration, and the damage that stops it.

use super::{Battle, Event, Id, Life, Log};
use crate::rules::DamageType;

impl<L: Log> Battle<'_, L> {
    #[inline]
    pub(super) fn stop_regeneration(&mut self, id: Id, damage_type: DamageType) {
        let fighter = &mut self.fighters[id];
        let stopped = fighter.sheet.regeneration().filter(|own| own.unless.contains(damage_type));
        if let Some(uses) = stopped.and_then(|own| own.uses) {
            fighter.spent[uses] = 1;
        }
    }

    /// As its turn comes round, even if that would be skipped.
    #[inline]
    pub(super) fn regenerate(&mut self, id: Id) {
        let fighter = &mut self.fighters[id];
        let Some(own) = fighter
            .sheet
            .regeneration()
            .filter(|own| fighter.life == Life::Up || (own.from_zero && fighter.life == Life::Down))
        else {
            return;
        };
        let was_stopped = own
            .uses
            .filter(|_| !own.unless.is_empty())
            .is_some_and(|uses| std::mem::take(&mut fighter.spent[uses]) > 0);
        match own.heal {
            _ if was_stopped && fighter.life == Life::Down => {
                self.die(id, "wounds that it cannot regenerate")
            }
            _ if was_stopped => {
                self.tell(|_| Event::Skipped { action: own.name, what: "this turn's healing" })
            }
            Some(dice) if fighter.hp < fighter.status.max_hp => {
                self.tell(|fighters| Event::Cast { actor: fighters[id].name, action: own.name });
                let amount = self.roll(id, dice, 1, own.name);
                self.heal(id, amount);
            }
            _ => {}
        }
    }
}
