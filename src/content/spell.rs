//! A spell, before anyone casts it.

use super::{Clause, Feature, Values};

/// The levels of its caster at which a cantrip grows.
const CANTRIP_LEVELS: [i32; 3] = [5, 11, 17];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spell {
    /// A cantrip's is 0.
    pub level: u8,
    /// It has the spell's name, the kind of action that casts it, and what it does.
    pub feature: Feature,
}

impl Spell {
    /// The spell as a feature of one caster's, from a slot of some level. It fails if it needs a figure that they lack.
    pub fn cast(&self, caster: &Values, slot: u8) -> Option<Feature> {
        let steps = if self.level == 0 {
            CANTRIP_LEVELS.iter().map(|&level| u16::from(caster.level >= level)).sum()
        } else {
            slot.saturating_sub(self.level).into()
        };
        let mut feature = self.feature.filled_in(caster, steps)?;
        for clause in &mut feature.clauses {
            if let Clause::Damage(damage) = clause {
                damage.magical = true;
            }
        }
        Some(feature)
    }
}
