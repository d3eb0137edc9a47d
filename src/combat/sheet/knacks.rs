//! The traits that the engine follows. A stat block gives a trait's name alone, so this is where a name gets its rule.

use enumset::EnumSetType;

use crate::text::key;

#[derive(Debug, EnumSetType)]
pub enum Knack {
    /// Can turn a failed save into a success, as often as it has uses.
    LegendaryResistance,
    /// Has advantage on saves against spells.
    MagicResistance,
    /// Its attacks count as magical.
    MagicWeapons,
    /// Takes no damage on a Dexterity save for half, and half on a failure.
    Evasion,
    /// Has advantage while an ally is near its target. Only the simulator, which has no map, takes that for granted.
    PackTactics,
    /// Heals as its turn starts.
    Regeneration,
    /// Can stay at 1 hit point, by a Constitution save against 5 more than the damage.
    UndeadFortitude,
}

const NAMES: &[(&str, Knack)] = &[
    ("angelic weapons", Knack::MagicWeapons),
    ("evasion", Knack::Evasion),
    ("hellish weapons", Knack::MagicWeapons),
    ("legendary resistance", Knack::LegendaryResistance),
    ("magic resistance", Knack::MagicResistance),
    ("magic weapons", Knack::MagicWeapons),
    ("pack tactics", Knack::PackTactics),
    ("regeneration", Knack::Regeneration),
    ("undead fortitude", Knack::UndeadFortitude),
];

impl Knack {
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = key(name);
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, knack)| knack)
    }
}
