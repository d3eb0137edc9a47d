//! Resistance, immunity and vulnerability, laid out to be looked up quickly.

use enumset::EnumSet;

use crate::rules::{Condition, DamageType};
use crate::syntax::{Defence, DefenceKind, Qualifier, Quality};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defences {
    /// For each set of qualities that a blow can have, and then for each kind of defence.
    damage: [[EnumSet<DamageType>; 3]; 8],
    pub conditions: EnumSet<Condition>,
}

impl Defences {
    /// One that holds only in some circumstance is left to the DM.
    pub fn add(&mut self, defence: &Defence) {
        if defence.circumstance.is_some() {
            return;
        }
        if defence.kind == DefenceKind::Immune {
            self.conditions.extend(defence.conditions.iter().copied());
        }
        for (bits, kinds) in self.damage.iter_mut().enumerate() {
            let qualities = EnumSet::<Quality>::from_usize_truncated(bits);
            let holds = |qualifier: &Qualifier| match qualifier {
                Qualifier::Magical => qualities.contains(Quality::Magical),
                Qualifier::Nonmagical => !qualities.contains(Quality::Magical),
                Qualifier::Nonsilvered => !qualities.contains(Quality::Silvered),
                Qualifier::Nonadamantine => !qualities.contains(Quality::Adamantine),
            };
            if defence.qualifiers.iter().all(holds) {
                kinds[defence.kind as usize].extend(defence.damage.iter().copied());
            }
        }
    }

    pub fn has(&self, kind: DefenceKind, damage: Option<DamageType>, qualities: EnumSet<Quality>) -> bool {
        damage
            .is_some_and(|damage| self.damage[qualities.as_usize_truncated()][kind as usize].contains(damage))
    }
}
