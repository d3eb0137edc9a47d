//! Rolls on a random table, and writes what comes up as an encounter.

use super::count;
use crate::combat::{Event, Log};
use crate::diagnostic::quoted;
use crate::dice::Roller;
use crate::model::{Encounter, File, Refusal, Table};
use crate::text::{Edit, is_same_name};
use crate::tracker::Outcome;

pub(super) fn roll(file: &File, line: usize, roller: &mut Roller) -> Result<Outcome, Refusal> {
    let table =
        file.analysis.table_at(line).ok_or_else(|| Refusal("Put the cursor in a table first.".to_owned()))?;
    let refusal =
        |cause: &str| Refusal(format!("Nothing was rolled, because {} {cause}.", quoted(table.name())));
    let dice = table.dice.as_ref().filter(|_| table.complete && !table.rows.is_empty());
    let roll = dice
        .ok_or_else(|| refusal(if table.complete { "has no rows" } else { "has an error" }))?
        .roll(roller)
        .total;
    let row = table.rows.iter().find(|row| row.rolls.contains(&roll));
    let row = row.ok_or_else(|| {
        Refusal(format!("The roll was {roll}, and {} has no row for it.", quoted(table.name())))
    })?;
    let mut outcome = Outcome::default();
    let result = if row.text.is_empty() { "nothing" } else { &row.text };
    outcome.record.hear(Event::TableRolled { table: table.name(), roll, result });
    if row.encounter.is_none() {
        return Ok(outcome);
    }
    let is_free =
        |title: &String| !file.analysis.encounters.iter().any(|one| is_same_name(one.name(), title));
    let mut titles = std::iter::once(table.name().to_owned())
        .chain((2..).map(|number| format!("{} #{number}", table.name())));
    let title = titles.find(is_free).unwrap_or_default();
    let mut draft = file.edited(vec![insertion(file, table, &title, &row.text)]);
    let new = draft.analysis.encounters.iter().find(|one| one.name() == title && one.complete);
    let new = new.ok_or_else(|| refusal("gave a row that would not read as an encounter"))?;
    let counts = count::roll(&draft, new, new.line(), roller);
    draft.document.apply_own(counts);
    outcome.edits = file.document.edits_toward(&draft.document);
    Ok(outcome)
}

/// In a day it goes where the party is, so that it follows the last fight and comes before the next.
fn insertion(file: &File, table: &Table, title: &str, roster: &str) -> Edit {
    let (document, history) = (&file.document, file.analysis.history());
    let text = |line: usize| {
        let margin = document.indentation(line);
        (format!("{margin}encounter {title}\n{margin}  {roster}"), margin.trim_end().to_owned())
    };
    let above = |line: usize| {
        let (text, gap) = text(line);
        document.insert_above(line, &format!("{text}\n{gap}"))
    };
    let latest = history.latest(|_| true).and_then(|latest| history.day_of(latest));
    let Some(day) =
        latest.or(history.days.iter().rfind(|day| day.line < table.lines.start)).or(history.days.first())
    else {
        return above(table.lines.start);
    };
    let rooms = &history.encounters[day.encounters.clone()];
    let mut last = rooms.iter().rfind(|one| !one.is_ahead()).map_or(day.line, Encounter::line);
    let next = rooms.iter().map(Encounter::line).find(|&line| line > last).unwrap_or(usize::MAX);
    // A rest with lines under it has been taken.
    last = day
        .rests
        .iter()
        .rfind(|rest| (last..next).contains(&rest.line) && !rest.rows.is_empty())
        .map_or(last, |rest| rest.line);
    let lines = document.block_at(last).map_or(last..last + 1, |block| block.lines.clone());
    let (text, gap) = text(last);
    document.insert_below(
        document.statements(lines).next_back().map_or(last, |(end, _)| end),
        &format!("{gap}\n{text}"),
    )
}
