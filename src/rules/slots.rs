//! How many spell slots a character has.

use strum::{Display, EnumString};

use super::{Edition, Level};

/// How a class gains its slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum SlotTable {
    Full,
    Half,
    Third,
    /// A warlock's, which are all of one level and come back on a short rest.
    Pact,
}

/// The slots of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slots {
    pub count: i32,
    /// So many of them are pact slots.
    pub of_pact: i32,
}

/// For each level of slot, the caster levels that each bring one more.
const GAINED_AT: [&[i32]; 9] =
    [&[1, 1, 2, 3], &[3, 3, 4], &[5, 5, 6], &[7, 8, 9], &[9, 10, 18], &[11, 19], &[13, 20], &[15], &[17]];

const PACT_SLOT_GAINED_AT: [i32; 4] = [1, 2, 11, 17];
const HIGHEST_PACT_SLOT: i32 = 5;

impl Slots {
    /// Gives those of levels 1 to 9, for someone with these levels in the classes that have slots.
    pub fn of(classes: &[(SlotTable, Level)], edition: Edition) -> [Self; 9] {
        let reached = |gains: &[i32], level: i32| gains.iter().map(|&own| i32::from(own <= level)).sum();
        let levels = || classes.iter().map(|&(table, level)| (table, i32::from(level.get())));
        let is_alone =
            levels().filter(|&(table, level)| table.caster_level(level, true, edition) > 0).count() < 2;
        let caster_level = levels().map(|(table, level)| table.caster_level(level, is_alone, edition)).sum();
        let mut all = GAINED_AT.map(|gains| Self { count: reached(gains, caster_level), of_pact: 0 });
        for (_, level) in levels().filter(|&(table, _)| table == SlotTable::Pact) {
            let slots = &mut all[((level + 1) / 2).min(HIGHEST_PACT_SLOT) as usize - 1];
            let count = reached(&PACT_SLOT_GAINED_AT, level);
            *slots = Self { count: slots.count + count, of_pact: slots.of_pact + count };
        }
        all
    }
}

impl SlotTable {
    /// A class's own table rounds up, once it casts at all. Beside another class, only 2024's halves still do.
    fn caster_level(self, level: i32, is_alone: bool, edition: Edition) -> i32 {
        match self {
            Self::Full => level,
            Self::Half if edition == Edition::Of2024 || (is_alone && level >= 2) => (level + 1) / 2,
            Self::Half => level / 2,
            Self::Third if is_alone && level >= 3 => (level + 2) / 3,
            Self::Third => level / 3,
            Self::Pact => 0,
        }
    }
}

/// Whether one turn can have both spells, given their levels. The first takes the bonus action.
/// `None` is something that is no spell, and 2024 counts one that takes no slot as a cantrip.
pub fn fit_in_one_turn(bonus: Option<u8>, action: Option<u8>, edition: Edition) -> bool {
    match edition {
        Edition::Of2014 => bonus.is_none() || action <= Some(0),
        Edition::Of2024 => bonus <= Some(0) || action <= Some(0),
    }
}
