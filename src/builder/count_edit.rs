//! Writes a new count into an entry, and keeps an uncertain one uncertain.

use crate::content::Amount;
use crate::model::counts::recount;
use crate::model::{CreatureEntry, File};
use crate::text::Edit;

/// `most` is the count in the hardest case. The whole spread moves with it.
pub(super) fn set(file: &File, creature: &CreatureEntry, most: u32) -> Option<Vec<Edit>> {
    let entry = file.document.entry(creature.at)?;
    let shift = i64::from(most) - i64::from(creature.count.most());
    let least = i64::from(creature.count.least()) + shift;
    let text = match &creature.count {
        Amount::Dice(dice) if least > 0 => shifted(&dice.to_string(), shift),
        Amount::Dice(_) | Amount::Range(..) if most > 1 => format!("{}-{most}", least.max(1)),
        _ => return recount(file, creature, entry, most),
    };
    Some(vec![Edit::replace(entry.count.as_ref()?.at.on(creature.at.line), text)])
}

/// `1d4+1` and 2 give `1d4+3`.
fn shifted(dice: &str, shift: i64) -> String {
    let split = dice.rfind(['+', '-']).map(|sign| dice.split_at(sign));
    let with_bonus = split.and_then(|(rolled, bonus)| Some((rolled, bonus.parse::<i64>().ok()?)));
    match with_bonus.unwrap_or((dice, 0)) {
        (rolled, bonus) if bonus + shift == 0 => rolled.to_owned(),
        (rolled, bonus) => format!("{rolled}{:+}", bonus + shift),
    }
}
