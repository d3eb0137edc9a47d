//! Rolls that are written into the text. Each gives edits, which the terminal and the editor apply alike.

mod count;
mod hit_points;
mod initiative;
mod table;

pub use count::has_uncertain_count;
pub use hit_points::has_hit_dice;
pub use initiative::{Rolled, Thrown, Who, arrivals, initiative};

use super::Outcome;
use crate::combat::{Event, Log};
use crate::dice::{Dice, Roller};
use crate::model::{Encounter, File, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub enum Roll {
    Initiative(Who),
    HitPoints,
    Count,
    /// It writes the row that comes up as an encounter.
    Table,
    /// Any dice. They are only told.
    Dice(Dice),
}

impl Roll {
    /// Hit points and counts are rolled for what stands on `line`, or for the whole encounter if nothing does.
    pub fn at(&self, file: &File, line: usize, roller: &mut Roller) -> Result<Outcome, Refusal> {
        let (edits, nothing) = match self {
            Self::Table => return table::roll(file, line, roller),
            Self::Dice(dice) => {
                let (rolled, mut outcome) = (dice.roll(roller), Outcome::default());
                let total =
                    i32::try_from(rolled.total).map_err(|_| Refusal("That roll is too large.".to_owned()))?;
                let (dice, rolls) = (&dice.to_string(), &rolled.throws);
                outcome.record.hear(Event::Roll { actor: "the DM", purpose: "the DM", dice, rolls, total });
                return Ok(outcome);
            }
            Self::Initiative(who) => {
                let Rolled { edits, record, .. } = initiative(file, file.encounter_for(line)?, who, roller)?;
                return Ok(Outcome { edits, record });
            }
            Self::HitPoints => (
                hit_points::roll(file, file.encounter_for(line)?, line, roller),
                "There are no hit dice to roll here.",
            ),
            Self::Count => (
                count::roll(file, file.encounter_for(line)?, line, roller),
                "There is no uncertain count to roll here.",
            ),
        };
        if edits.is_empty() {
            Err(Refusal(nothing.to_owned()))
        } else {
            Ok(Outcome { edits, ..Outcome::default() })
        }
    }
}

/// The roster's creatures on a line, or all of them if that line has no creature and no row.
fn creatures_meant(encounter: &Encounter, line: usize) -> std::ops::Range<usize> {
    let (here, is_row) = (
        encounter.creatures_on(line),
        encounter.fight.as_ref().is_some_and(|fight| fight.row_on(line).is_some()),
    );
    if here.is_empty() && !is_row { 0..encounter.roster().len() } else { here }
}
