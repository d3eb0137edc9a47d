//! Marks an encounter as played. Its XP is written down, so that a later change to a monster never rewrites history.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::combat::{Event, Log};
use crate::model::{Encounter, File, Refusal};
use crate::rules::Level;
use crate::syntax::{Gain, Played};
use crate::text::{Edit, joined, list};

/// `missing` are the waves that never came.
pub fn mark(
    file: &File,
    line: usize,
    missing: &[usize],
    today: Date,
    log: &mut impl Log,
) -> Result<Edit, Refusal> {
    let (document, encounter) = (&file.document, file.encounter_for(line)?);
    let award = encounter.award_without(missing);
    if let Some(played) = encounter.played {
        return Err(Refusal(format!("This encounter is already marked as played, on {}.", played.date)));
    } else if !encounter.complete {
        return Err(file.unreadable(encounter, "marked"));
    } else if award.least_xp != award.xp {
        return Err(Refusal(
            "Nothing was marked, because a count is still uncertain. Roll it, or write how many there were."
                .to_owned(),
        ));
    }
    let edit = encounter.add_line(document, &Played { date: today, xp: Some(award.xp) }.to_string());
    log.hear(Event::Played { date: &today.to_string(), xp: award.xp.0, each: award.each.map(|each| each.0) });
    for (level, names) in new_levels(file, encounter, missing).unwrap_or_default() {
        names.iter().for_each(|target| log.hear(Event::LevelGained { target, level: level.get() }));
    }
    Ok(edit)
}

/// `Aria and Brom reach level 4`, if playing it would do that.
pub fn level_ups(file: &File, encounter: &Encounter) -> Option<String> {
    let reach = |(level, names): (&Level, &Vec<String>)| {
        format!("{} {} level {level}", list(names, "and"), if names.len() == 1 { "reaches" } else { "reach" })
    };
    Some(joined(new_levels(file, encounter, &[])?.iter().map(reach), "; "))
}

fn new_levels(file: &File, encounter: &Encounter, missing: &[usize]) -> Option<BTreeMap<Level, Vec<String>>> {
    let ledger = file.analysis.ledger.as_ref().filter(|ledger| ledger.advancement.counts_xp())?;
    let award = Some(encounter.award_without(missing))
        .filter(|award| encounter.complete && award.least_xp == award.xp)?;
    let gain = Gain::Xp(award.each?.0.try_into().ok()?);
    let mut by_level = BTreeMap::<Level, Vec<String>>::new();
    for (character, account) in
        encounter.characters.iter().filter_map(|character| Some((character, ledger.account(character)?)))
    {
        let reached = account.today().after(gain, &ledger.advancement).level;
        if reached > account.today().level {
            by_level.entry(reached).or_default().extend(character.names());
        }
    }
    (!by_level.is_empty()).then_some(by_level)
}
