//! Asks for each player's initiative in turn.

use super::{Answers, Progress, Question, Topic};
use crate::dice::Roller;
use crate::model::{FightRow, File, RowNames, Source};
use crate::tracker::draft::Draft;
use crate::tracker::roll::{self, Who};
use crate::tracker::{Outcome, Reason, Record, Refused};

/// If there is no order yet, the monsters roll first.
pub fn enter_scores(
    file: &File,
    encounter: usize,
    answers: &Answers,
    seed: u64,
) -> Result<Progress, Refused> {
    let mut draft = Draft { file: file.clone(), encounter, record: Record::default() };
    let unrolled = file.analysis.encounters.get(encounter).filter(|own| own.rows().is_empty());
    if let Some(own) = unrolled {
        let rolled = roll::initiative(file, own, &Who::default(), &mut Roller::seeded(seed))
            .map_err(Refused::unreadable)?;
        draft.record = rolled.record;
        draft.write(rolled.edits)?;
    }
    let is_a_player = |row: &&FightRow| matches!(row.source, Some(Source::Character(_))) && !row.is_dead;
    let mut players: Vec<&FightRow> = draft.fight()?.1.rows.iter().filter(is_a_player).collect();
    if players.is_empty() {
        return Err(Refused::new(Reason::NoOneLeft, "No character is in this fight."));
    } else if players.iter().any(|row| row.score.is_none()) {
        players.retain(|row| row.score.is_none());
    }
    // The party's order is the one that the table knows.
    players.sort_by_key(|row| if let Some(Source::Character(index)) = row.source { index } else { 0 });
    let is_open = |row: &&&FightRow| !answers.scores.iter().any(|(name, _)| *name == row.name);
    if let Some(row) = players.iter().find(is_open).filter(|_| !answers.has_stopped) {
        let prompt = format!("{}'s initiative", row.name);
        return Ok(Progress::Ask(Question::number(prompt, Topic::Score(row.name.clone()), answers)));
    }
    for (name, score) in &answers.scores {
        if let (Some(row), &Some(score)) = (RowNames::of(draft.fight()?.1).exactly(name), score) {
            draft.set_score(row, score)?;
        }
    }
    let edits = file.document.edits_toward(&draft.file.document);
    Ok(Progress::Done(Outcome { edits, record: draft.record }))
}
